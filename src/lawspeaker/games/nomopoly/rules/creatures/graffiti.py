"""The gang that wins a fight tags the square, over any tag that was there. Its members add {tag_bonus} in fights on
that square."""

from lawspeaker.engine import EVERYONE, Game, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import gang_fights, gangs
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG

rule = Rule("nomopoly/graffiti", "Graffiti", needs=[gang_fights.rule])
TAG_BONUS = rule.parameter("tag_bonus", 2)
TAG = rule.attribute("tag", of=Square, holds=Colour | None, seen_by=EVERYONE)


def bonus(game: View, twin: Creature, square: Square) -> int:
    return game[TAG_BONUS] if game[TAG, square] and game[TAG, square] == game[GANG, twin] else 0


@rule.adjust(gang_fights.ground_bonus)
def a_tag_helps(game: View, added: int, twin: Creature, square: Square) -> int:
    return added + bonus(game, twin, square)


@rule.after(gang_fights.FightWon)
def the_winners_tag_it(game: Game, won: gang_fights.FightWon) -> None:
    game[TAG, won.square] = game[GANG, won.winner]


@rule.whenever(core.NUMBER)
def the_tags_of_a_disbanded_gang_fade(game: Game) -> None:
    for square, gang in game.items(TAG):
        if gang not in gangs.gang_colours(game):
            game[TAG, square] = None


@rule.adjust(boards.notes)
def tags_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, f"{game[TAG, square]} graffiti") if game[TAG, square] else notes
