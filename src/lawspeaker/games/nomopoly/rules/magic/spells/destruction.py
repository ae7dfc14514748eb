"""Snowblast and Disintegrate."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, square_changes, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import NUMBERS, SQUARES
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, Spell, Worked

rule = Rule(
    "nomopoly/destruction-spells",
    "Destruction",
    needs=[square_changes.rule, square_conditions.rule],
    includes=[casting.rule],
)
FEWEST_NUMBERS = rule.parameter("fewest_numbers", 20)
SNOWBLAST = rule.add(SPELLS, Spell("snowblast", "Snowblast", 80, "Destruction", aimed=True))
DISINTEGRATE = rule.add(SPELLS, Spell("disintegrate", "Disintegrate", 400, "Destruction", aimed=True))


@rule.adjust(casting.targets)
def any_but_the_first(game: View, targets: tuple[str, ...], player: Player, spell: str) -> tuple[str, ...]:
    if spell == SNOWBLAST:
        tracks = (boards.track(game, b, level + 1) for level in range(boards.levels(game)) for b in boards.BOARDS)
        return tuple(boards.name(square) for track in tracks for square in track[1:])
    if spell == DISINTEGRATE and boards.size(game) > game[FEWEST_NUMBERS]:
        return tuple(str(number) for number in square_changes.destructible(game) if number != game[NUMBERS][0])
    return targets


@rule.carry_out(Worked)
def they_take_effect(game: Game, worked: Worked) -> None:
    if worked.spell == SNOWBLAST:
        game.happen(square_conditions.Snowblasted(SQUARES.read(game, worked.target)))
    elif worked.spell == DISINTEGRATE:
        game.happen(square_changes.Destroyed(int(worked.target), "a spell"))
