"""A random vacant square of M is the Pizza Parlor. On it, or on a square sequential to it, a player may buy a pizza for
{pizza_price} or a slice for {slice_price}.

Eating a pizza gives a large belly for {belly_hours}, or until the player reaches the Null Space. The belly is on the
successor of their square, and they count as being there too, but it never lands or passes anything.

A slice may be thrown at another player on the same or a bordering square. Its stain is a wound in every way, except
that other wounds heal first, and that landing on the ominous cloud washes every stain away.

Each player gets one free pizza at the start of March 14 or, if that day of this year has begun, at once."""

from datetime import UTC, datetime
from typing import Literal

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, features, neighbours, null_space, ominous_cloud
from lawspeaker.games.nomopoly.rules.board.boards import NULL, SQUARE, Purpose, Square
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.things import items, money
from lawspeaker.games.nomopoly.rules.travel import landing
from lawspeaker.procedure.money import Dollars

rule = Rule("nomopoly/pizza", "Pizza", needs=[features.rule, wounds.rule, ominous_cloud.rule, items.rule, money.rule])
PIZZA_PRICE = rule.setting("pizza_price", Dollars, 1500)
SLICE_PRICE = rule.setting("slice_price", Dollars, 750)
BELLY_HOURS = rule.hours("belly_hours", 168)

PARLOR = rule.add(features.FEATURES, features.Feature("parlor", "Pizza Parlor", "m"))
PIZZA = rule.add(items.KINDS, items.ItemKind("pizza", "Pizza"))
SLICE = rule.add(items.KINDS, items.ItemKind("slice", "Slice"))
BELLY = rule.attribute("large_belly", of=Player, holds=bool, default=False, seen_by=EVERYONE)
STAINS = rule.attribute("stains", of=Player, holds=Count, default=0, seen_by=EVERYONE)  # among their wounds

BY_A_SLICE = "a slice of pizza"


@rule.action(
    "order [a] {food}",
    "order [a] {food} of pizza",
    "buy [a] {food} [of pizza]",
    text="{actor} buys a {food}.",
    seen_by=EVERYONE,
)
class Order(money.Purchase):
    """Buy from the Pizza Parlor."""

    food: Literal["pizza", "slice"]

    def listed_price(self, game: View) -> int:
        return game[PIZZA_PRICE if self.food == PIZZA else SLICE_PRICE]


@rule.action(
    "eat [a] pizza",
    "eat the pizza",
    "use [a] pizza",
    text="{actor} eats a pizza, and has a large belly.",
    seen_by=EVERYONE,
)
class Eat(items.Using):
    """Grow a belly that reaches the next square."""


@rule.action("throw [a] slice at {victim}", text="{actor} throws a slice of pizza at {victim}.", seen_by=EVERYONE)
class ThrowSlice(items.Using):
    """Stain a player on your square or a bordering one."""

    victim: Player


@rule.event("{player}'s belly goes down.", seen_by=EVERYONE, awaited="{player}'s belly goes down")
class Digested(calendar.Expiry):
    player: Player


@rule.event("The ominous cloud washes {player}'s stains away.", seen_by=EVERYONE)
class Washed(Event):
    player: Player


@rule.event("It is Pi Day, and every player gets a pizza.", seen_by=EVERYONE, awaited="Pi Day")
class PiDay(calendar.CalendarEvent):
    pass


@rule.on_enact
def the_parlor_opens(game: Game) -> None:
    features.site_at_random(game, PARLOR, "m")
    pi_day = datetime(datetime.fromtimestamp(game.now, UTC).year, 3, 14, tzinfo=UTC).timestamp()
    game.schedule(PiDay(), hours=(pi_day - game.now) / HOUR)


@rule.carry_out(PiDay)
def a_pizza_for_everyone(game: Game, pi_day: PiDay) -> None:
    for player in game.players:
        items.give(game, player, PIZZA)


@rule.bar(Order)
def only_at_or_next_to_the_parlor(game: View, player: Player) -> str | None:
    for square in boards.locations(game, player, "acting"):
        near = (square, neighbours.successor(game, square), neighbours.predecessor(game, square))
        if any(game[features.FEATURE, counter] == PARLOR for counter in near):
            return None
    return "You are not at or next to the Pizza Parlor."


@rule.refuse(Order)
def only_with_room_for_it(game: View, order: Order) -> str | None:
    return items.no_room(game, order.actor, (order.food,), ())


@rule.carry_out(Order)
def it_is_served(game: Game, order: Order) -> None:
    money.charge(game, order)
    items.give(game, order.actor, order.food)


@rule.bar(Eat)
def a_pizza_and_a_board(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, PIZZA) or null_space.unless_on_a_board(game, player)


@rule.carry_out(Eat)
def the_belly_grows(game: Game, eat: Eat) -> None:
    items.use_up(game, eat.actor, PIZZA)
    game[BELLY, eat.actor] = True
    game.schedule(Digested(eat.actor), hours=game[BELLY_HOURS])


@rule.carry_out(Digested)
@rule.after(null_space.Banished)
def the_belly_goes(game: Game, event: Digested | null_space.Banished) -> None:
    game[BELLY, event.player] = False
    game.cancel(Digested(event.player))


@rule.adjust(boards.locations)
def the_belly_is_on_the_next_square(
    game: View, squares: tuple[Square, ...], player: Player, purpose: Purpose
) -> tuple[Square, ...]:
    if not game[BELLY, player] or game[SQUARE, player] == NULL:
        return squares
    return tuple(dict.fromkeys((*squares, neighbours.successor(game, game[SQUARE, player]))))


@rule.bar(ThrowSlice)
def only_with_a_slice(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, SLICE)


@rule.refuse(ThrowSlice)
def only_at_another_within_range(game: View, throw: ThrowSlice) -> str | None:
    own = boards.locations(game, throw.actor, "acting")
    within_range = {*own, *(near for square in own for near in neighbours.bordering(game, square))}
    if throw.victim == throw.actor or within_range.isdisjoint(boards.locations(game, throw.victim, "exposed")):
        return "Throw it at another player, on your square or a bordering one."
    return None


@rule.carry_out(ThrowSlice)
def it_leaves_a_stain(game: Game, throw: ThrowSlice) -> None:
    items.use_up(game, throw.actor, SLICE)
    wounds.inflict(game, throw.victim, 1, BY_A_SLICE)


@rule.after(wounds.Wounded)
def stains_are_counted(game: Game, wounded: wounds.Wounded) -> None:
    game[STAINS, wounded.player] += wounded.cause == BY_A_SLICE


@rule.after(wounds.Healed)
@rule.after(wounds.Died)
def other_wounds_heal_first(game: Game, event: wounds.Healed | wounds.Died) -> None:
    game[STAINS, event.player] = min(game[STAINS, event.player], game[WOUNDS, event.player])


@rule.after(landing.Touches)
def the_cloud_washes(game: Game, touches: landing.Touches) -> None:
    if game[STAINS, touches.player] and ominous_cloud.is_over(game, touches.square):
        game.happen(Washed(touches.player))


@rule.carry_out(Washed)
def the_stains_are_gone(game: Game, washed: Washed) -> None:
    _clean(game, washed.player)


@rule.on_repeal
def every_stain_fades(game: Game) -> None:
    for player in game.players:
        _clean(game, player)


def _clean(game: Game, player: Player) -> None:
    game[WOUNDS, player] = max(game[WOUNDS, player] - game[STAINS, player], 0)
    game[STAINS, player] = 0


@rule.adjust(boards.notes)
def bellies_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    bellies = (
        player for player in game.where(BELLY, True) if neighbours.successor(game, game[SQUARE, player]) == square
    )
    return (*notes, *(f"{player}'s belly" for player in bellies))
