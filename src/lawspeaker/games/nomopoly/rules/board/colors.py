"""A square has one colour or none. A player who lands on red loses {red_loss}, on yellow gains {yellow_gain}, and on
blue gains {blue_gain} ME. Green does nothing. At the start M5 is red, M15 blue, M25 green and M35 yellow."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.magic import mana
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.games.nomopoly.rules.travel import landing
from lawspeaker.procedure.money import Dollars, dollars, fine, grant

rule = Rule("nomopoly/colors", "Colours", needs=[landing.rule, money.rule, mana.rule])
RED_LOSS = rule.setting("red_loss", Dollars, 100)
YELLOW_GAIN = rule.setting("yellow_gain", Dollars, 100)
BLUE_GAIN = rule.parameter("blue_gain", 20)


class Paint(Kind):
    pass


COLOURS = rule.kinds("colour", Paint)
Colour = Annotated[str, COLOURS]
RED, BLUE, GREEN, YELLOW = (rule.add(COLOURS, Paint(name, name)) for name in ("red", "blue", "green", "yellow"))
AT_THE_START = {"m5": RED, "m15": BLUE, "m25": GREEN, "m35": YELLOW}

COLOUR = rule.attribute("colour", of=Square, holds=Colour | None, seen_by=EVERYONE)


@rule.event("{square} is painted {colour}.", seen_by=EVERYONE)
class Painted(Event):
    square: Square
    colour: Colour


@rule.event("{player} {effect} on {colour}.", seen_by=EVERYONE)
class Affected(Event):
    player: Player
    colour: Colour
    effect: str


@rule.query
def active_colour(game: View, square: Square) -> Colour | None:
    """The colour whose effects apply there."""
    return game[COLOUR, square]


def apply(game: Game, player: Player, square: Square) -> None:
    colour = active_colour(game, square)
    if colour == RED:
        game.happen(Affected(player, RED, f"loses {dollars(game[RED_LOSS])}"))
    elif colour == YELLOW:
        game.happen(Affected(player, YELLOW, f"gains {dollars(game[YELLOW_GAIN])}"))
    elif colour == BLUE:
        game.happen(Affected(player, BLUE, f"gains {game[BLUE_GAIN]} ME"))


@rule.on_enact
def the_first_coat(game: Game) -> None:
    for square, colour in AT_THE_START.items():
        if boards.exists(game, square):
            game[COLOUR, square] = colour


@rule.carry_out(Painted)
def it_takes_the_colour(game: Game, painted: Painted) -> None:
    game[COLOUR, painted.square] = painted.colour


@rule.after(landing.Touches)
def the_colour_acts(game: Game, touches: landing.Touches) -> None:
    apply(game, touches.player, touches.square)


@rule.carry_out(Affected)
def each_in_its_way(game: Game, affected: Affected) -> None:
    if affected.colour == RED:
        fine(game, affected.player, game[RED_LOSS])
    elif affected.colour == YELLOW:
        grant(game, affected.player, game[YELLOW_GAIN])
    elif affected.colour == BLUE:
        mana.gain(game, affected.player, game[BLUE_GAIN])


@rule.whenever(core.NUMBER)
def a_repealed_colour_fades(game: Game) -> None:
    for square, colour in game.items(COLOUR):
        if colour not in game[COLOURS]:
            game[COLOUR, square] = None


@rule.adjust(boards.notes)
def colours_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    colour = game[COLOUR, square]
    return (*notes, colour) if colour else notes
