"""Each colour has a gang, which exists while it has members, and a treasury that outlasts them. A twin with no gang
that lands on a coloured square joins that colour's gang. Every joining costs {joining_fee}: the twin's whole purse goes
to the gang, and its player pays any shortfall. The member with the most Mojo leads, and those who tie all lead."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import colors
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.creatures.evil_twins import MOJO, PURSE
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure.money import Balance, Dollars, fine

rule = Rule("nomopoly/gangs", "Gangs", needs=[evil_twins.rule, colors.rule, money.rule])
JOINING_FEE = rule.setting("joining_fee", Dollars, 200)
GANG = rule.attribute("gang", of=Creature, holds=Colour | None, seen_by=EVERYONE)
TREASURY = rule.attribute("treasury", of=Colour, holds=Balance, default=0, seen_by=EVERYONE)


@rule.event("{twin} joins the {gang} gang.", seen_by=EVERYONE)
class Joins(Event):
    twin: Creature
    gang: Colour


@rule.event("{player} pays {amount} towards the joining fee.", seen_by=EVERYONE)
class Charged(Event):
    player: Player
    amount: Dollars


@rule.query
def gang_colours(game: View) -> tuple[Colour, ...]:
    return tuple(game[colors.COLOURS])


@rule.query
def fee(game: View, twin: Creature) -> Dollars | None:
    """What joining would cost this twin. With None, it keeps its purse too."""
    return game[JOINING_FEE]


@rule.query
def leaders(game: View, gang: Colour) -> tuple[Creature, ...]:
    return foremost(game, gang)


def foremost(game: View, gang: Colour) -> tuple[Creature, ...]:
    """The members with the most Mojo."""
    twins = members(game, gang)
    most = max((game[MOJO, twin] for twin in twins), default=0)
    return tuple(twin for twin in twins if game[MOJO, twin] == most)


def members(game: View, gang: Colour) -> list[Creature]:
    return game.where(GANG, gang)


def members_on(game: View, square: Square) -> list[Creature]:
    """Of any gang, oldest first."""
    return [twin for twin in creatures.on(game, square) if game[GANG, twin]]


@rule.after(creatures.Alighted)
def a_colour_recruits(game: Game, alighted: creatures.Alighted) -> None:
    twin = alighted.creature
    if evil_twins.is_twin(game, twin) and not game[GANG, twin]:
        colour = colors.active_colour(game, alighted.square)
        if colour and colour in gang_colours(game):
            game.happen(Joins(twin, colour))


@rule.carry_out(Joins)
def the_fee_is_paid(game: Game, joins: Joins) -> None:
    twin, owed = joins.twin, fee(game, joins.twin)
    if owed is not None:
        shortfall = max(owed - game[PURSE, twin], 0)
        if shortfall and (player := evil_twins.player_of(game, twin)):
            game.happen(Charged(player, shortfall))
            fine(game, player, shortfall)
        game[TREASURY, joins.gang] += game[PURSE, twin] + shortfall
        game[PURSE, twin] = 0
    game[GANG, twin] = joins.gang


@rule.whenever(core.NUMBER)
def a_gang_without_a_colour_disbands(game: Game) -> None:
    colours = gang_colours(game)
    for twin, gang in game.items(GANG):
        if gang not in colours:
            game[GANG, twin] = None
    for colour, _ in game.items(TREASURY):
        if colour not in colours:
            game[TREASURY, colour] = 0
