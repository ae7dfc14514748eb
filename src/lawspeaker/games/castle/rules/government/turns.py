"""Each turn, every player sends one sealed sheet of orders. A sheet may be replaced until all are in or
{order_hours} have passed, and a player who sends none holds still and buys nothing. The Admin then opens
the sheets, carries them all out together and posts the results. Neither the time at which a sheet
arrived nor the order of its lines makes any difference."""

from lawspeaker.engine import EVERYONE, PLAYERS, Count, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/turns", "Turns", includes=[sealed_orders.rule])
ORDER_HOURS = rule.hours("order_hours", 96)

TURN = rule.variable("turn", holds=Count, default=0, seen_by=EVERYONE)
UNDER_WAY = rule.variable("turn_under_way", holds=bool, default=False, seen_by=EVERYONE)

OPENING = rule.step("opening")
SETTLING = rule.step("settling accounts", within=OPENING)
ENACTING = rule.step("enacting", within=OPENING)
SETTING_UP = rule.step("setting up", within=OPENING)

RESOLUTION = rule.step("resolution")
BIDDING = rule.step("bidding for land", within=RESOLUTION)
INCOME = rule.step("income", within=RESOLUTION)
TRADE = rule.step("trade", within=RESOLUTION)
PREPARATION = rule.step("preparation", within=RESOLUTION)
SETTING_OUT = rule.step("setting out", within=RESOLUTION)
MOVES = rule.step("moves", within=RESOLUTION)
FIGHTS = rule.step("fights", within=RESOLUTION)
SIEGES = rule.step("sieges", within=RESOLUTION)
RAZING = rule.step("razing", within=RESOLUTION)
RECRUITING = rule.step("recruiting", within=RESOLUTION)
BUILDING = rule.step("building", within=RESOLUTION)
TURN_END = rule.step("the end of the turn", within=RESOLUTION)

RECESS = rule.step("the recess begins")


@rule.event(seen_by=EVERYONE)
class RecessEnds(Event):
    pass


@rule.event("Turn {turn} begins.", seen_by=EVERYONE)
class Opened(Event):
    turn: int


@rule.event("The results of turn {turn}:", seen_by=EVERYONE, awaited="Orders for turn {turn} are due")
class OrdersDue(Event):
    turn: int


@rule.query
def prepared(game: View) -> bool:
    """Whether every player has what they need to play a turn."""
    return True


@rule.query
def settled(game: View) -> bool:
    """Whether the business of the recess is done."""
    return True


def _next_turn_may_open(game: View) -> bool:
    return not game[UNDER_WAY] and settled(game) and prepared(game)


@rule.whenever()
def the_recess_ends_when_all_is_ready(game: Game) -> None:
    if _next_turn_may_open(game) and not game.is_scheduled(RecessEnds()):
        game.schedule(RecessEnds())


@rule.carry_out(RecessEnds)
def the_next_turn_opens(game: Game, _: RecessEnds) -> None:
    if _next_turn_may_open(game):
        game.run(OPENING)


@rule.during(OPENING)
def call_for_orders(game: Game) -> None:
    game[TURN] += 1
    game[UNDER_WAY] = True
    game.schedule(OrdersDue(game[TURN]), hours=game[ORDER_HOURS])
    game.happen(Opened(game[TURN]))


@rule.adjust(sealed_orders.closed)
def orders_belong_to_a_turn(game: View, closed: str | None, player: Player) -> str | None:
    return closed if game[UNDER_WAY] else "No turn is open for orders yet."


@rule.whenever(sealed_orders.HAS_SENT, PLAYERS)
def resolve_once_all_sheets_are_in(game: Game) -> None:
    if game[UNDER_WAY] and game.players and all(game[sealed_orders.HAS_SENT, player] for player in game.players):
        for due, _ in game.timers(OrdersDue):
            game.schedule(due)


@rule.carry_out(OrdersDue)
def resolve_the_turn(game: Game, _: OrdersDue) -> None:
    sealed_orders.open_sheets(game)
    game.run(RESOLUTION)
    sealed_orders.discard_sheets(game)
    game[UNDER_WAY] = False
    game.run(RECESS)


@rule.adjust(core.headline)
def name_the_turn(game: View, headline: str) -> str:
    if game[UNDER_WAY]:
        return f"Turn {game[TURN]}"
    return f"After turn {game[TURN]}" if game[TURN] else "Before the first turn"


@rule.adjust(core.owed)
def orders_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    if game[sealed_orders.HAS_SENT, player] or game.bar(sealed_orders.Send, player):
        return owed
    return (*owed, f"Send your orders for turn {game[TURN]}")
