"""Each twin on the square where a player lands beats them up, their own twin too. It deals a wound for each point of
Mojo above zero, takes {cut}% of the money that they then have for its gang, and wishes them a nice day. A twin with no
gang keeps the money. A player who carries a Dewrag is left alone. Stores sell Dewrags for {dewrag_price}."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, wishes
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, wounds
from lawspeaker.games.nomopoly.rules.things import items, stores
from lawspeaker.games.nomopoly.rules.travel import landing
from lawspeaker.procedure.money import MONEY, Dollars, fine
from lawspeaker.procedure.shares import share

rule = Rule(
    "nomopoly/twin-beatings",
    "Beatings by twins",
    needs=[evil_twins.rule, gangs.rule, wounds.rule, stores.rule],
    includes=[wishes.rule],
)
CUT = rule.parameter("cut", 10, most=100)
DEWRAG = rule.add(items.KINDS, items.ItemKind("dewrag", "Dewrag"))
rule.add(stores.STOCK, stores.Line(DEWRAG, "Dewrag", price=500))


@rule.event("{twin} beats up {player}.", seen_by=EVERYONE)
class BeatsUp(Event):
    twin: Creature
    player: Player


@rule.event("{twin} takes {amount} from {player}.", seen_by=EVERYONE)
class Robbed(Event):
    twin: Creature
    player: Player
    amount: Dollars


@rule.after(landing.Meets, before=[ax_duels.the_armed_pick_a_fight])
def each_twin_sets_upon_them(game: Game, meets: landing.Meets) -> None:
    for twin in evil_twins.on(game, meets.square):
        if landing.is_there(game, meets) and not items.carried(game, meets.player, DEWRAG):
            game.happen(BeatsUp(twin, meets.player))


@rule.carry_out(BeatsUp)
def wounds_then_money_then_a_wish(game: Game, beating: BeatsUp) -> None:
    twin, player = beating.twin, beating.player
    name = creatures.creature_name(game, twin)
    wounds.inflict(game, player, game[evil_twins.MOJO, twin], name)
    if (amount := share(game[MONEY, player], game[CUT], 100)) > 0:
        game.happen(Robbed(twin, player, amount))
    game.happen(wishes.Wished(name, player))


@rule.carry_out(Robbed)
def the_gang_gets_it(game: Game, robbed: Robbed) -> None:
    fine(game, robbed.player, robbed.amount)
    if gang := game[gangs.GANG, robbed.twin]:
        game[gangs.TREASURY, gang] += robbed.amount
    else:
        game[evil_twins.PURSE, robbed.twin] += robbed.amount
