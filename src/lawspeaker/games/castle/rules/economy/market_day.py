"""Every turn whose number is a multiple of {market_every} is a Market Day, on which players may trade any resources
or give them away. A trade needs the same terms on the sheets of both players.

Trades are made after income, all at once. If a player's stock cannot cover all of their agreed trades, every one of
those is void. What they would receive does not count as cover."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.economy.resources import Goods
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/market-day", "Market Day", needs=[resources.rule, turns.rule])
MARKET_EVERY = rule.parameter("market_every", 4, least=1)

MOST_OFFERED = 10  # of one resource in a menu; any amount may be typed


@rule.action("trade {gives} for {takes} with {partner}", "trade with {partner}[:] {gives} for {takes}")
class Trade(Order):
    """Offer a trade on Market Day, such as 2 gold for 3 food, or 1 gold for nothing. Your partner orders its mirror."""

    partner: Player
    gives: Goods
    takes: Goods


@rule.event("It is Market Day.", seen_by=EVERYONE)
class MarketOpened(Event):
    pass


@rule.event("{player} trades {gives} for {takes} with {partner}.", seen_by=EVERYONE)
class Traded(Event):
    player: Player
    partner: Player
    gives: Goods
    takes: Goods


@rule.event("{player} does not trade {gives} for {takes} with {partner}: {reason}.", seen_by=EVERYONE)
class FellThrough(Event):
    player: Player
    partner: Player
    gives: Goods
    takes: Goods
    reason: str


def is_market_day(game: View) -> bool:
    return game[turns.TURN] % game[MARKET_EVERY] == 0


@rule.after(turns.Opened)
def the_market_is_cried(game: Game, opened: turns.Opened) -> None:
    if is_market_day(game):
        game.happen(MarketOpened())


@rule.bar(Trade)
def trade_waits_for_market_day(game: View, player: Player) -> str | None:
    following = (game[turns.TURN] // game[MARKET_EVERY] + 1) * game[MARKET_EVERY]
    return None if is_market_day(game) else f"The next Market Day is turn {following}."


@rule.options(Trade, "partner")
def other_players(game: View, player: Player) -> list[Player]:
    return [other for other in game.players if other != player]


def goods_on_offer(game: View) -> list[Goods]:
    goods: list[Goods] = [()]
    for resource in game[resources.RESOURCES]:
        goods.extend([((resource, amount),) for amount in range(1, MOST_OFFERED + 1)])
    return goods


@rule.options(Trade, "gives")
def goods_to_give(game: View, player: Player, partner: Player) -> list[Goods]:
    return goods_on_offer(game)


@rule.options(Trade, "takes")
def goods_to_take(game: View, player: Player, partner: Player, gives: Goods) -> list[Goods]:
    return goods_on_offer(game)


@rule.refuse(Trade)
def a_trade_needs_a_partner_and_goods(game: View, trade: Trade) -> str | None:
    if trade.partner == trade.actor:
        return "You cannot trade with yourself."
    return None if trade.gives or trade.takes else "Nothing for nothing is no trade."


@rule.during(turns.TRADE)
def agreed_trades_are_made(game: Game) -> None:
    if not is_market_day(game):
        return
    agreed = match_offers(game)
    short = [player for player in game.players if not resources.can_afford(game, player, owed_by(player, agreed))]
    for player, partner, gives, takes in agreed:
        defaulters = [party for party in (player, partner) if party in short]
        if defaulters:
            game.happen(FellThrough(player, partner, gives, takes, f"{defaulters[0]} cannot cover their trades"))
        else:
            game.happen(Traded(player, partner, gives, takes))


def match_offers(game: Game) -> list[tuple[Player, Player, Goods, Goods]]:
    """Pair each offer with one mirror of it, and announce those left over."""
    agreed = []
    waiting: dict[tuple[Player, Player, Goods, Goods], int] = {}
    for offer in sorted([(t.actor, t.partner, t.gives, t.takes) for t in sealed_orders.given(game, Trade)]):
        mirror = (offer[1], offer[0], offer[3], offer[2])
        if waiting.get(mirror):
            waiting[mirror] -= 1
            agreed.append(mirror)
        else:
            waiting[offer] = waiting.get(offer, 0) + 1
    for (player, partner, gives, takes), times in waiting.items():
        for _ in range(times):
            game.happen(FellThrough(player, partner, gives, takes, f"{partner} did not order the same terms"))
    return agreed


def owed_by(debtor: Player, agreed: list[tuple[Player, Player, Goods, Goods]]) -> dict[str, int]:
    owed: dict[str, int] = {}
    for player, partner, gives, takes in agreed:
        if debtor in (player, partner):
            for resource, amount in gives if debtor == player else takes:
                owed[resource] = owed.get(resource, 0) + amount
    return owed


@rule.carry_out(Traded)
def the_goods_change_hands(game: Game, traded: Traded) -> None:
    hand_over(game, traded.player, traded.partner, traded.gives)
    hand_over(game, traded.partner, traded.player, traded.takes)


def hand_over(game: Game, giver: Player, taker: Player, goods: Goods) -> None:
    for resource, amount in goods:
        resources.add(game, giver, resource, -amount)
        resources.add(game, taker, resource, amount)
