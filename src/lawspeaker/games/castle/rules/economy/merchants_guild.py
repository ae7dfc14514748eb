"""A Merchant's Guild costs {merchants_guild_cost_gold} gold and {merchants_guild_cost_food} food, and pays
{guild_gold} gold a turn.

Each turn, each working Guild may put up one lot of gold or of food. The lot is set aside after income and trade, and
announced with the results. Until the next turn opens, the other players may make sealed bids for it in the other
resource. A bid is at least {least_bid}, and a player's stock must cover all of their bids.

All lots are settled together, before any proposal takes effect. The highest bidder gets the lot and pays the seller,
and the others pay nothing. With no bid, or a tie for the highest, the lot goes back. Losing the Guild does not
cancel it."""

from typing import Annotated, Literal

from msgspec import Meta

from lawspeaker.engine import EVERYONE, OWNER, Action, Count, Event, Game, Player, Rule, View, core, counted, listed
from lawspeaker.games.castle.rules.economy import buildings, resources
from lawspeaker.games.castle.rules.economy.buildings import BuildingKind
from lawspeaker.games.castle.rules.government import proposals, turns
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/merchants-guild", "The Merchant's Guild", needs=[buildings.rule, proposals.rule])
GUILD = rule.add(
    buildings.KINDS, BuildingKind("merchants-guild", "Merchant's Guild", "🏦", cost={"gold": 2, "food": 2})
)
GUILD_GOLD = rule.parameter("guild_gold", 1)
LEAST_BID = rule.parameter("least_bid", 1, least=1)

Ware = Literal["gold", "food"]
Amount = Annotated[int, Meta(ge=1)]
PAID_IN: dict[Ware, Ware] = {"gold": "food", "food": "gold"}

LOTS = rule.pieces("lot", seen_by=EVERYONE)
Lot = Annotated[int, LOTS]
SELLER = rule.attribute("seller", of=Lot, holds=Player, seen_by=EVERYONE, is_owner=True)
WARE = rule.attribute("ware", of=Lot, holds=Ware, seen_by=EVERYONE)
QUANTITY = rule.attribute("quantity", of=Lot, holds=Amount, seen_by=EVERYONE)
BID = rule.attribute("lot_bid", of=tuple[Player, Lot], holds=Count, default=0, seen_by=OWNER)

NEW_LOTS = rule.step("new lots", within=turns.RESOLUTION, after=[turns.TRADE], before=[turns.PREPARATION])


@rule.action("auction {amount} {ware}")
class Auction(Order):
    """Put up a lot of gold or food. The other players bid for it after this turn."""

    ware: Ware
    amount: Amount


class Bidding(Action):
    lot: Lot


@rule.action(
    "bid {amount} [{ware}] for lot {lot}",
    "bid {amount} [{ware}] on lot {lot}",
    text="You bid {amount} for lot {lot}.",
    seen_by=OWNER,
)
class BidForLot(Bidding):
    """Make a sealed bid between turns, or change yours. Food is paid for in gold, and gold in food."""

    amount: Count
    ware: Ware | None = None


@rule.action("retract [my] bid for lot {lot}", text="You retract your bid for lot {lot}.", seen_by=OWNER)
class Retract(Bidding):
    """Take back your bid for a lot."""


@rule.event("Lot {lot} is up for auction. Bids are in {paid_in}.", seen_by=EVERYONE)
class Offered(Event):
    lot: Lot
    paid_in: Ware


@rule.event("The bids for lot {lot}: {bids}.", seen_by=EVERYONE)
class BidsOpened(Event):
    lot: Lot
    bids: str


@rule.event("{buyer} buys lot {lot} for {price} {paid_in}.", seen_by=EVERYONE)
class Sold(Event):
    buyer: Player
    lot: Lot
    price: int
    paid_in: Ware


@rule.event("Lot {lot} is not sold, and goes back.", seen_by=EVERYONE)
class Unsold(Event):
    lot: Lot


@rule.names(LOTS)
def by_number_and_contents(game: View, lot: Lot) -> str:
    return f"{lot} ({game[QUANTITY, lot]} {game[WARE, lot]} from {game[SELLER, lot]})"


@rule.during(turns.INCOME)
def each_guild_pays(game: Game) -> None:
    for player in game.players:
        gold = game[GUILD_GOLD] * len(buildings.working(game, player, GUILD))
        resources.earn(game, player, gold, "gold", "their merchants")


# Putting up lots


@rule.bar(Auction)
def an_auction_needs_a_guild(game: View, player: Player) -> str | None:
    return None if buildings.built_by(game, player, GUILD) else "You have no Merchant's Guild."


@rule.options(Auction, "amount")
def more_than_is_held_as_income_comes_first(game: View, player: Player, ware: Ware) -> range:
    return range(1, 21)


@rule.refuse(Auction)
def one_lot_for_each_guild(game: View, auction: Auction) -> str | None:
    guilds = len(buildings.built_by(game, auction.actor, GUILD))
    if len(sealed_orders.given_by(game, auction.actor, Auction)) > guilds:
        return f"Each Guild puts up one lot a turn, and you have {counted(guilds, 'Guild')}."
    return None


@rule.during(NEW_LOTS)
def lots_are_set_aside(game: Game) -> None:
    for player in game.players:
        auctions = sealed_orders.given_by(game, player, Auction)
        idle_guilds = len(buildings.working(game, player, GUILD)) if auctions else 0
        for ware, amount in sorted([(auction.ware, auction.amount) for auction in auctions]):
            hindrance = None if idle_guilds else "no working Guild is free to hold it"
            if resources.buy(game, player, f"an auction of {amount} {ware}", {ware: amount}, hindrance):
                idle_guilds -= 1
                lot = game.create(LOTS)
                game[SELLER, lot], game[WARE, lot], game[QUANTITY, lot] = player, ware, amount
                game.happen(Offered(lot, PAID_IN[ware]))


# Bidding


def pledged(game: View, player: Player, ware: Ware, but_for: Lot | None = None) -> int:
    """How much of a resource a player's bids come to."""
    return sum(game[BID, (player, lot)] for lot in game.where(WARE, PAID_IN[ware]) if lot != but_for)


def _most_to_bid(game: View, player: Player, lot: Lot) -> int:
    ware = PAID_IN[game[WARE, lot]]
    return max(resources.stock(game, player, ware) - pledged(game, player, ware, but_for=lot), 0)


@rule.bar(Bidding)
def bids_need_a_lot(game: View, player: Player) -> str | None:
    return None if others_lots(game, player) else "No other player has a lot up for auction."


@rule.options(Bidding, "lot")
def others_lots(game: View, player: Player) -> list[Lot]:
    return [lot for lot in game.all(LOTS) if game[SELLER, lot] != player]


@rule.options(BidForLot, "amount")
def up_to_what_is_not_pledged(game: View, player: Player, lot: Lot) -> range:
    return range(game[LEAST_BID], _most_to_bid(game, player, lot) + 1)[:20]


@rule.refuse(BidForLot)
def a_bid_is_covered_and_in_the_other_resource(game: View, bid: BidForLot) -> str | None:
    ware, most = PAID_IN[game[WARE, bid.lot]], _most_to_bid(game, bid.actor, bid.lot)
    if game[SELLER, bid.lot] == bid.actor:
        return "You cannot bid for your own lot."
    if bid.ware not in (None, ware):
        return f"Bids for that lot are in {ware}."
    if bid.amount < game[LEAST_BID]:
        return f"A bid is at least {game[LEAST_BID]}."
    return f"You have only {most} {ware} left to bid." if bid.amount > most else None


@rule.refuse(Retract)
def only_a_bid_is_retracted(game: View, retract: Retract) -> str | None:
    return None if game[BID, (retract.actor, retract.lot)] else "You have made no bid for that lot."


@rule.carry_out(Bidding)
def seal_the_bid(game: Game, bidding: Bidding) -> None:
    game[BID, (bidding.actor, bidding.lot)] = bidding.amount if isinstance(bidding, BidForLot) else 0


# Settling


@rule.during(turns.SETTLING)
def all_lots_are_settled_together(game: Game) -> None:
    # Every bid is judged before any lot changes hands, so that no sale can cover another.
    for lot, bids in [(lot, _covered_bids(game, lot)) for lot in game.all(LOTS)]:
        ware = PAID_IN[game[WARE, lot]]
        if bids:
            game.happen(BidsOpened(lot, listed(f"{amount} {ware} from {player}" for player, amount in bids.items())))
        buyer = resources.highest_bidder(bids)
        game.happen(Sold(buyer, lot, bids[buyer], ware) if buyer else Unsold(lot))


def _covered_bids(game: View, lot: Lot) -> dict[Player, int]:
    """An edit of the game may have taken away the stock that covered a bid."""
    bids = {player: game[BID, (player, lot)] for player in game.players}
    return {player: amount for player, amount in bids.items() if 0 < amount <= _most_to_bid(game, player, lot)}


@rule.carry_out(Sold)
def the_lot_and_the_bid_change_hands(game: Game, sold: Sold) -> None:
    resources.add(game, sold.buyer, sold.paid_in, -sold.price)
    resources.add(game, game[SELLER, sold.lot], sold.paid_in, sold.price)
    _hand_over(game, sold.lot, sold.buyer)


@rule.carry_out(Unsold)
def the_seller_takes_it_back(game: Game, unsold: Unsold) -> None:
    _hand_over(game, unsold.lot, game[SELLER, unsold.lot])


def _hand_over(game: Game, lot: Lot, player: Player) -> None:
    resources.add(game, player, game[WARE, lot], game[QUANTITY, lot])
    game.destroy(LOTS, lot)


@rule.after(core.Left)
def lots_go_with_their_seller(game: Game, left: core.Left) -> None:
    for lot in game.where(SELLER, left.player):
        game.destroy(LOTS, lot)
