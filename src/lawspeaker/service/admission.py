"""Who is let in to a game, as which viewer, and for how long."""

from collections.abc import Collection
from dataclasses import dataclass

from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from lawspeaker.engine import HOST, Refusal
from lawspeaker.storage.models import Account, Seat, StoredGame, Token

SPECTATOR = "spectator"


class Unknown(Refusal):
    """There is no such thing, as far as this caller may know."""


class Stranger(Refusal):
    """The caller has not shown who they are."""


class Forbidden(Refusal):
    """It is not this caller's to do."""


@dataclass(frozen=True)
class Caller:
    account: Account | None = None
    token: Token | None = None
    session_key: str | None = None


@dataclass(frozen=True, eq=False)
class Admission:
    caller: Caller
    game: StoredGame
    viewer: str | None
    seat_id: int | None  # a seat that lets the caller in: the viewer's own, unless they only watch

    @property
    def actor(self) -> str:
        if self.viewer is None:
            raise Forbidden("You are watching this game, not playing it.")
        return self.viewer

    def seat(self) -> Seat:
        seat = self.game.seats.filter(pk=self.seat_id or 0, name=self.actor, account=self.caller.account).first()
        if seat is None:
            raise Forbidden("The seat is no longer yours.")
        return seat

    def confirm_seat(self) -> None:
        """For whoever holds the game still, in case the seat changed hands while they waited for it."""
        if self.seat_id and not Seat.objects.filter(pk=self.seat_id, account=self.caller.account).exists():
            raise Forbidden("The seat is no longer yours.")


def seats_of(caller: Caller) -> QuerySet[Seat]:
    """Those that the caller may use."""
    seats = Seat.objects.filter(account=caller.account) if caller.account else Seat.objects.none()
    if caller.token and caller.token.game_id:
        seats = seats.filter(game_id=caller.token.game_id)
    return seats.order_by("game_id", "pk")


def admit(caller: Caller, name: str, role: str | None = None) -> Admission:
    """As a player if the caller is one, else as the host, else as a spectator, unless they ask for a `role`."""
    game = StoredGame.objects.filter(name=name.lower()).first() if name.isprintable() else None
    seats = list(seats_of(caller).filter(game=game)) if game else []
    if game is None or not (seats or game.is_public):
        raise Unknown(f'There is no game "{name[:60]}" that you may see.')
    if not role:
        role = min(seats, key=lambda seat: seat.name == HOST).name if seats else SPECTATOR
    if role.casefold() == SPECTATOR:
        return Admission(caller, game, None, None if game.is_public else seats[0].pk)
    for seat in seats:
        if seat.name.casefold() == role.casefold():
            return Admission(caller, game, seat.name, seat.pk)
    raise Forbidden(f'You do not hold the seat "{role[:60]}" in this game.')


def lapsed(admissions: Collection[Admission]) -> set[Admission]:
    """Those whose token, session or seat has gone since they were let in."""
    callers = [admission.caller for admission in admissions]
    accounts = Account.objects.filter(pk__in={c.account.pk for c in callers if c.account}, is_active=True)
    current = {account.pk: account for account in accounts}
    tokens = set(Token.objects.filter(pk__in={c.token.pk for c in callers if c.token}).values_list("pk", flat=True))
    sessions = Session.objects.filter(pk__in={c.session_key for c in callers if c.session_key})
    session_keys = set(sessions.filter(expire_date__gt=timezone.now()).values_list("pk", flat=True))
    seats = Seat.objects.filter(pk__in={each.seat_id for each in admissions if each.seat_id})
    holders = dict(seats.values_list("pk", "account_id"))
    watched = StoredGame.objects.filter(pk__in={each.game.pk for each in admissions if not each.seat_id})
    public = set(watched.filter(is_public=True).values_list("pk", flat=True))

    def stands(admission: Admission) -> bool:
        caller, account = admission.caller, admission.caller.account
        if account is not None:
            if account.pk not in current or (caller.token and caller.token.pk not in tokens):
                return False
            if caller.session_key and (
                caller.session_key not in session_keys
                or current[account.pk].get_session_auth_hash() != account.get_session_auth_hash()
            ):
                return False
            if admission.seat_id:
                return holders.get(admission.seat_id) == account.pk
        return admission.game.pk in public

    return {admission for admission in admissions if not stands(admission)}
