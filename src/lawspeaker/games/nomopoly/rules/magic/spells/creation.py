"""Grow Tree, Mend and Create Square."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import SQUARES
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, Spell, Worked
from lawspeaker.games.nomopoly.rules.things import trees

rule = Rule(
    "nomopoly/creation-spells",
    "Creation",
    needs=[trees.rule, wounds.rule, square_changes.rule],
    includes=[casting.rule],
)
MOST_NUMBERS = rule.parameter("most_numbers", 50, most=200)
GROW_TREE = rule.add(SPELLS, Spell("grow-tree", "Grow Tree", 30, "Creation", aimed=True))
MEND = rule.add(SPELLS, Spell("mend", "Mend", 60, "Creation", aimed=True))
CREATE_SQUARE = rule.add(SPELLS, Spell("create-square", "Create Square", 300, "Creation"))


@rule.adjust(casting.targets)
def the_bare_and_the_wounded(game: View, targets: tuple[str, ...], player: Player, spell: str) -> tuple[str, ...]:
    if spell == GROW_TREE:
        return tuple(boards.name(square) for square in boards.every_square(game) if not game[trees.TREE, square])
    return tuple(other for other in game.players if game[wounds.WOUNDS, other]) if spell == MEND else targets


@rule.adjust(casting.hindrance)
def the_boards_grow_only_so_far(game: View, reason: str | None, player: Player, spell: str) -> str | None:
    is_full = spell == CREATE_SQUARE and boards.size(game) >= game[MOST_NUMBERS]
    return reason or (f"There are {boards.size(game)} numbers already." if is_full else None)


@rule.carry_out(Worked)
def they_take_effect(game: Game, worked: Worked) -> None:
    if worked.spell == GROW_TREE:
        trees.plant(game, SQUARES.read(game, worked.target))
    elif worked.spell == MEND:
        wounds.heal(game, worked.target)
    elif worked.spell == CREATE_SQUARE:
        square_changes.create(game, "a spell")
