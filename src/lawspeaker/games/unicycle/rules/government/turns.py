"""All Parties move at once. Each turn, every Party sends one sealed sheet of orders, and may replace it
until all are in or {order_hours} have passed. A sheet with an illegal line is refused whole, and any earlier
one stands. The Admin then opens the sheets, carries them out together and begins the next turn. Neither the
time at which a sheet arrived nor the order of its lines makes any difference.

An order that has become illegal since it was sent is void."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View, core
from lawspeaker.engine.notation import Whole
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import HAS_SENT

rule = Rule("unicycle/turns", "Turns", needs=[board.rule], includes=[sealed_orders.rule])
ORDER_HOURS = rule.hours("order_hours", 24)

TURN = rule.variable("turn", holds=Count, default=0, seen_by=EVERYONE)
UNDER_WAY = rule.variable("turn_under_way", holds=bool, default=False, seen_by=EVERYONE)
DISTURBED = rule.variable("_disturbed", holds=bool, default=False, seen_by=EVERYONE)

OPENING = rule.step("opening")
RESOLUTION = rule.step("resolution")
PLACING = rule.step("placing", within=RESOLUTION)
FIGHTING = rule.step("fighting", within=RESOLUTION)
ROTATING = rule.step("rotating", within=RESOLUTION)
TURN_END = rule.step("the end of the turn", within=RESOLUTION)


class _Turns(Whole):
    def spell(self, value: int) -> str:
        return f"turn {value}" if value else "the setup"


Turn = Annotated[int, _Turns()]


@rule.event(seen_by=EVERYONE)
class Opens(Event):
    pass


@rule.event("Orders are open for {turn}.", seen_by=EVERYONE)
class Opened(Event):
    turn: Turn


@rule.event("The results of {turn}:", seen_by=EVERYONE, awaited="Orders for {turn} are due")
class OrdersDue(Event):
    turn: Turn


@rule.query
def next_turn(game: View) -> int:
    """A round of orders before the first turn is number 0."""
    return game[TURN] + 1


@rule.query
def may_open(game: View) -> bool:
    return bool(board.parties(game))


def ordinal(game: View) -> str:
    return _Turns().spell(game[TURN])


def note_a_disturbance(game: Game) -> None:
    """For a rule to call when something on which sealed orders may depend has changed."""
    if game[UNDER_WAY] and game.items(HAS_SENT):
        game[DISTURBED] = True


@rule.whenever()
def one_turn_follows_another(game: Game) -> None:
    if not game[UNDER_WAY] and not game.is_scheduled(Opens()) and may_open(game):
        game.schedule(Opens())


@rule.carry_out(Opens)
def call_for_orders(game: Game, _: Opens) -> None:
    if not game[UNDER_WAY] and may_open(game):
        game[TURN], game[UNDER_WAY] = next_turn(game), True
        game.schedule(OrdersDue(game[TURN]), hours=game[ORDER_HOURS])
        game.happen(Opened(game[TURN]))
        game.run(OPENING)


@rule.adjust(sealed_orders.closed)
def parties_send_orders_during_a_turn(game: View, closed: str | None, player: Player) -> str | None:
    if not game[UNDER_WAY]:
        return "No turn is open for orders."
    return closed if game.where(board.HOLDER, player) else "You hold no land, so you have no orders to give."


@rule.whenever(HAS_SENT, board.HOLDER)
def resolve_once_all_sheets_are_in(game: Game) -> None:
    awaited = (player for player in game.players if not game[HAS_SENT, player] and game.where(board.HOLDER, player))
    if game[UNDER_WAY] and not any(awaited):
        for due, _ in game.timers(OrdersDue):
            game.schedule(due)


@rule.whenever(board.HOLDER, board.GNOMES)
def the_board_may_change_under_sealed_orders(game: Game) -> None:
    note_a_disturbance(game)


@rule.carry_out(OrdersDue)
def resolve_the_turn(game: Game, _: OrdersDue) -> None:
    sealed_orders.open_sheets(game)
    if game[DISTURBED]:
        sealed_orders.void_the_illegal(game)
    game.run(RESOLUTION)
    sealed_orders.discard_sheets(game)
    game[UNDER_WAY] = game[DISTURBED] = False


@rule.adjust(core.headline)
def name_the_turn(game: View, headline: str) -> str:
    return (f"Turn {game[TURN]}" if game[TURN] else "Setting up") if game[UNDER_WAY] else headline


@rule.adjust(core.owed)
def orders_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    if game[HAS_SENT, player] or game.bar(sealed_orders.Send, player):
        return owed
    return (*owed, f"Send your orders for {ordinal(game)}")
