"""One person holds one seat. The host may admit a newcomer at any time, up to the number that the game
can seat, and may pass a seat to a new person with all that it holds. A player may resign, or hand
their seat over to someone of their choice. A host may invite others to share the hosting."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, Sender, View, core, seats
from lawspeaker.engine.seats import name_objection
from lawspeaker.procedure import admin, away
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/players", "Players")


@rule.action("admit {name}", text="The host admits {name}.", seen_by=EVERYONE, sender=Sender.HOST)
class Admit(admin.Power):
    """Make a seat for a newcomer."""

    name: str


@rule.action("reopen {seat}", seen_by=EVERYONE, sender=Sender.HOST)
class Reopen(admin.Power):
    """Free a seat, a bot's too, so that a new person can take it over."""

    seat: Player


@rule.action("invite a host", "invite another host", seen_by=EVERYONE, sender=Sender.HOST)
class InviteHost(admin.Power):
    """Get a link that lets one more person host beside you."""


@rule.action("hand over my seat", "hand over", seen_by=EVERYONE)
class HandOver(Action, Business):
    """Get a link that gives your seat, with all that it holds, to whoever you send it to."""


@rule.action("keep my seat", seen_by=EVERYONE)
class KeepSeat(Action, Business):
    """Cancel the link that would hand your seat over."""


@rule.action("resign", text="{actor} resigns.", seen_by=EVERYONE)
class Resign(Action, Business):
    """Leave the game for good."""


@rule.event(seen_by=EVERYONE)
class Arrives(Event):
    name: str


@rule.query
def expected(game: View) -> tuple[str, ...]:
    """Newcomers who have been admitted, and are yet to join."""
    return ()


@rule.query
def excused(game: View, player: Player) -> bool:
    """Whether a player is safe from removal for absence."""
    return away.is_away(game, player)


@rule.query
def most_seats(game: View) -> int:
    return game.catalogue.players[-1]


@rule.refuse(Admit)
def a_free_name_and_a_free_seat(game: View, admit: Admit) -> str | None:
    taken = [*game.players, *expected(game)]
    if len(taken) >= most_seats(game):
        return f"This game seats at most {most_seats(game)}."
    return name_objection(admit.name, taken)


@rule.carry_out(Admit)
def let_them_in(game: Game, admit: Admit) -> None:
    game.happen(Arrives(admit.name))


@rule.carry_out(Arrives)
def seat_them(game: Game, arrives: Arrives) -> None:
    game.happen(core.Joined(arrives.name))


@rule.carry_out(Reopen)
def open_the_seat(game: Game, reopen: Reopen) -> None:
    game.happen(core.SeatOpened(reopen.seat))


@rule.carry_out(InviteHost)
def make_room_for_a_host(game: Game, invite: InviteHost) -> None:
    game.happen(seats.HostInvited())


@rule.bar(HandOver)
def one_offer_at_a_time(game: View, player: Player) -> str | None:
    if game[core.IS_BOT, player]:
        return "It is for the host to reopen a bot's seat."
    return "Your seat is on offer already." if game[core.IS_ON_OFFER, player] else None


@rule.carry_out(HandOver)
def offer_the_seat(game: Game, hand_over: HandOver) -> None:
    game.happen(seats.SeatOffered(hand_over.actor))


@rule.bar(KeepSeat)
def only_an_offer_is_taken_back(game: View, player: Player) -> str | None:
    return None if game[core.IS_ON_OFFER, player] else "Your seat is not on offer."


@rule.carry_out(KeepSeat)
def take_it_back(game: Game, keep: KeepSeat) -> None:
    game.happen(seats.SeatKept(keep.actor))


@rule.carry_out(Resign)
def let_them_go(game: Game, resign: Resign) -> None:
    game.happen(core.Left(resign.actor))
