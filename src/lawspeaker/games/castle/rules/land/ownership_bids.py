"""A square that the castles of two or more players claim is in dispute, anew each turn. Each of them may bid
gold for it on their sheet, and all of a player's bids must be covered by the gold that they hold as the turn
opens. The highest bidder owns the square for that turn and pays the bid, which the other claimants share
equally; any remainder is lost. With no single highest bid, nobody owns it. A castle's own square is never in
dispute."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.economy.resources import GOLD
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/ownership-bids", "Bidding for disputed land", needs=[castles.rule, resources.rule, turns.rule])
WON_BY = rule.attribute("won_by", of=Square, holds=Player | None, seen_by=EVERYONE)


@rule.action("bid {gold} [gold] for {square}", "bid {gold} [gold] on {square}")
class Bid(Order):
    """Bid gold for a square that another castle claims too."""

    square: Square
    gold: Count


@rule.event("{player} wins {square} for this turn with a bid of {gold} gold.", seen_by=EVERYONE)
class Won(Event):
    player: Player
    square: Square
    gold: int


@rule.event("The bids for {square} are tied, so nobody owns it this turn.", seen_by=EVERYONE)
class Tied(Event):
    square: Square


@rule.options(Bid, "square")
def disputed(game: View, player: Player) -> list[Square]:
    return [square for square in castles.in_dispute(game) if player in castles.claimants(game, square)]


@rule.options(Bid, "gold")
def up_to_the_gold_held(game: View, player: Player, square: Square) -> range:
    return range(1, min(game[GOLD, player], 20) + 1)


@rule.refuse(Bid)
def one_covered_bid_for_each_disputed_square(game: View, bid: Bid) -> str | None:
    bids = sealed_orders.given_by(game, bid.actor, Bid)
    if bid.square not in disputed(game, bid.actor):
        return "You are in no dispute over that square."
    if sum(other.square == bid.square for other in bids) > 1:
        return "You have bid twice for that square."
    if sum(other.gold for other in bids) > game[GOLD, bid.actor]:
        return f"Your bids come to more than the {game[GOLD, bid.actor]} gold that you hold."
    return None


@rule.during(turns.BIDDING)
def the_highest_bid_wins(game: Game) -> None:
    # An edit of the game may have taken away the gold that covered a player's bids.
    covered = [bid for bid in sealed_orders.given(game, Bid) if not game.objection(bid)]
    offered = {(bid.actor, bid.square): bid.gold for bid in covered}
    for square in castles.in_dispute(game):
        bids = {player: offered.get((player, square), 0) for player in castles.claimants(game, square)}
        winner = resources.highest_bidder(bids)
        game.happen(Won(winner, square, bids[winner]) if winner else Tied(square))


@rule.carry_out(Won)
def the_winner_pays_the_losers(game: Game, won: Won) -> None:
    losers = [player for player in castles.claimants(game, won.square) if player != won.player]
    game[WON_BY, won.square] = won.player
    game[GOLD, won.player] -= won.gold
    for loser in losers:
        game[GOLD, loser] += won.gold // len(losers)


@rule.adjust(castles.owner)
def the_winner_owns_it(game: View, owner: Player | None, square: Square) -> Player | None:
    winner = game[WON_BY, square]
    return winner if winner and winner in castles.claimants(game, square) else owner


@rule.during(turns.RECESS)
def disputes_begin_anew(game: Game) -> None:
    game.clear(WON_BY)
