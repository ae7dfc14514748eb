"""A lottery ticket costs {price} points. Every {period} one ticket is drawn, its holder takes all that was paid,
and the rest are torn up."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Count, Event, Game, Player, Rule, View
from lawspeaker.games.nomic.rules.points import POINTS

rule = Rule("lottery", "The lottery")
PRICE = rule.parameter("price", 2)
PERIOD = rule.hours("period", 168)

TICKETS = rule.pieces("ticket", seen_by=EVERYONE)
Ticket = Annotated[int, TICKETS]
HOLDER = rule.attribute("holder", of=Ticket, holds=Player, seen_by=EVERYONE, is_owner=True)
POT = rule.variable("pot", holds=Count, default=0, seen_by=EVERYONE)


@rule.action("buy [a] ticket", text="{actor} buys a lottery ticket.", seen_by=EVERYONE)
class Buy(Action):
    """Take a chance in the next draw."""


@rule.event(seen_by=EVERYONE, awaited="The lottery is drawn")
class Draw(Event):
    pass


@rule.event("Out comes {ticket}, which wins {prize} points.", seen_by=EVERYONE)
class Won(Event):
    ticket: Ticket
    prize: int


@rule.names(TICKETS)
def by_its_holder(game: View, ticket: Ticket) -> str:
    return f"{game[HOLDER, ticket]}'s ticket {ticket}"


@rule.bar(Buy)
def no_credit(game: View, player: Player) -> str | None:
    return None if game[POINTS, player] >= game[PRICE] else f"A ticket costs {game[PRICE]} points."


@rule.carry_out(Buy)
def sell_a_ticket(game: Game, buy: Buy) -> None:
    game[POINTS, buy.actor] -= game[PRICE]
    game[POT] += game[PRICE]
    game[HOLDER, game.create(TICKETS)] = buy.actor


@rule.on_enact
def announce_the_next_draw(game: Game) -> None:
    game.schedule(Draw(), hours=game[PERIOD])


@rule.carry_out(Draw)
def draw_a_ticket(game: Game, draw: Draw) -> None:
    valid = [ticket for ticket in game.all(TICKETS) if game[HOLDER, ticket] in game.players]
    if valid:
        game.happen(Won(game.pick(valid), game[POT]))
    for ticket in game.all(TICKETS):
        game.destroy(TICKETS, ticket)
    announce_the_next_draw(game)


@rule.carry_out(Won)
def pay_out(game: Game, won: Won) -> None:
    game[POINTS, game[HOLDER, won.ticket]] += won.prize
    game[POT] = 0


@rule.on_repeal
def refund_the_tickets(game: Game) -> None:
    for player in game.players:
        game[POINTS, player] += game[PRICE] * len(game.where(HOLDER, player))
