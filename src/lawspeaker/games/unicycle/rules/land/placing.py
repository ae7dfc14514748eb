"""A Party places new Gnomes on its own land, as part of its sealed orders. Any that it leaves unplaced go to
its first territory in board order."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View, counted
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.games.unicycle.rules.land.board import GNOMES, NAMES, Territory
from lawspeaker.procedure.sealed_orders import Order, given_by

rule = Rule("unicycle/placing", "Placing Gnomes", needs=[turns.rule])
TO_PLACE = rule.attribute("to_place", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.action("place {count} on {territory}", "place {count} [gnome] [gnomes] [on] [at] {territory}")
class Place(Order):
    """Put some of your new Gnomes on a territory of your own. They can fight at once."""

    territory: Territory
    count: int

    def described(self, view: View) -> str:
        return f"place {self.count} on {NAMES[self.territory]}"


@rule.event("{party} left {count} unplaced, to go to {territory}.", seen_by=EVERYONE)
class LeftUnplaced(Event):
    party: Player
    territory: Territory
    count: int


@rule.query
def new_gnomes(game: View, party: Player) -> int:
    """How many a Party gets as a turn opens."""
    return 0


def unplaced(game: View, party: Player) -> int:
    return game[TO_PLACE, party] - sum([order.count for order in given_by(game, party, Place)])


def arrivals(game: View, party: Player) -> dict[Territory, int]:
    """Where a Party's new Gnomes will go, by its sheet as it stands."""
    arriving = {order.territory: order.count for order in given_by(game, party, Place)}
    rest = game[TO_PLACE, party] - sum(arriving.values())
    for first in board.land_of(game, party)[:1] if rest > 0 else ():
        arriving[first] = arriving.get(first, 0) + rest
    return arriving


def after_placement(game: View, party: Player, territory: Territory) -> int:
    """The Gnomes that will stand on a Party's territory, before any of them leaves."""
    return game[GNOMES, territory] + arrivals(game, party).get(territory, 0)


@rule.during(turns.OPENING)
def hand_out_gnomes(game: Game) -> None:
    for party in board.parties(game):
        game[TO_PLACE, party] = max(new_gnomes(game, party), 0)


@rule.bar(Place)
def only_with_gnomes_in_hand(game: View, party: Player) -> str | None:
    return None if game[TO_PLACE, party] else "You have no Gnomes to place."


@rule.refuse(Place)
def on_own_land_and_no_more_than_you_have(game: View, order: Place) -> str | None:
    if order.count < 1:
        return "Place at least 1 Gnome."
    sheet = given_by(game, order.actor, Place)
    others = [other.count for other in sheet if other.territory != order.territory]
    total, most = order.count + sum(others), game[TO_PLACE, order.actor]
    if total > most:
        return f"You have {counted(most, 'Gnome')} to place, not {total}."
    if len(sheet) > len(others) + 1:
        return f"Place on {NAMES[order.territory]} with one order."
    return board.unless_held(game, order.actor, order.territory)


@rule.options(Place, "territory")
def own_land(game: View, party: Player) -> list[Territory]:
    return board.land_of(game, party)


@rule.options(Place, "count")
def up_to_all_in_hand(game: View, party: Player, territory: Territory) -> range:
    return board.up_to(game[TO_PLACE, party])


@rule.whenever(TO_PLACE)
def the_allowance_may_change_under_sealed_orders(game: Game) -> None:
    turns.note_a_disturbance(game)


@rule.during(turns.PLACING)
def the_gnomes_arrive(game: Game) -> None:
    for party, _ in game.items(TO_PLACE):
        if (rest := unplaced(game, party)) > 0 and (land := board.land_of(game, party)):
            game.happen(LeftUnplaced(party, land[0], rest))
        for territory, count in sorted(arrivals(game, party).items()):
            game[GNOMES, territory] += count
    game.clear(TO_PLACE)
