"""Who holds which seat: invitations, and the operator standing in."""

from typing import Any

from django.db.models import Q

from lawspeaker.engine import HOST, Admin, Game, Refusal, core, seats
from lawspeaker.engine.errors import unknown
from lawspeaker.service import uptime
from lawspeaker.service.bookkeeping import clear_for_a_successor
from lawspeaker.service.hall import Hall
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import Account, Seat, StoredGame

WATCHING = Rate("changes of who may watch", 20, minutes=60)


def invitation_link(seat: Seat, site: str | None = None) -> str:
    return f"{site or uptime.public_url()}/join/{seat.invitation}"


def open_seats(game: StoredGame) -> list[Seat]:
    """Not those that their players are handing over, whose links are theirs alone to pass on."""
    return list(game.seats.filter(account=None).exclude(invitation="").order_by("pk"))


def hosts(game: StoredGame) -> list[Seat]:
    """The longest serving first."""
    return list(game.seats.filter(name=HOST, account__isnull=False).select_related("account").order_by("pk"))


def host_names(game: StoredGame) -> list[str]:
    return [str(seat.account) for seat in hosts(game)]


def host_named(game: StoredGame, typed: str) -> Seat:
    for seat in hosts(game):
        if str(seat.account).casefold() == typed.strip().casefold():
            return seat
    raise unknown(f'host of "{game.name}" called', typed, host_names(game))


def seat_named(game: StoredGame, typed: str) -> Seat:
    held = {seat.name.casefold(): seat for seat in game.seats.order_by("-pk")}
    seat = held.get(" ".join(typed.casefold().split()))
    if seat is None:
        raise unknown(f'player in "{game.name}" called', typed, (seat.name for seat in reversed(held.values())))
    return seat


def claim(hall: Hall, seat: Seat, account: Account) -> None:
    """Give an invited seat to an account. One person may host, and play one seat."""
    game = seat.game

    def announce(admin: Admin) -> None:
        held = list(game.seats.filter(account=account).values_list("name", flat=True))
        playing = [name for name in (*held, seat.name) if name != HOST]
        if len(playing) > 1:
            raise Refusal(f"You play this game as {playing[0]} already, and one person holds one seat.")
        if not game.seats.filter(pk=seat.pk, invitation=seat.invitation).exists():
            raise Refusal("Someone has just taken that seat.")
        if seat.name == HOST and HOST in held:
            raise Refusal("You host this game already.")
        played = playing[0] if playing and playing[0] in admin.game.players else None
        by_host = HOST in (*held, seat.name)
        others = set(core.people(admin.game)) - {played}
        if played and by_host and others and others <= set(admin.game[core.HOST_SEATS]):
            raise Refusal("At least one player must be no host, to approve what the hosts do.")
        if seat.name == HOST and hosts(game):
            admin.announce(seats.HostsChanged(account.username, "is now", played))
        elif played:
            admin.announce(core.SeatTaken(played, account.username, by_host))

    def seat_them() -> None:
        if seat.account_id not in (None, account.pk):
            clear_for_a_successor(game, seat.name)
        game.seats.filter(pk=seat.pk).update(account=account, invitation="")

    hall.change(game, announce, seat_them)
    if game.awaits_players and all(each.name == HOST for each in open_seats(game)):
        start(hall, game)


def dismiss(hall: Hall, host: Seat, by: Seat) -> None:
    """A host may step down if another remains, and may dismiss those who came after them."""
    game = host.game

    def announce(admin: Admin) -> None:
        serving = hosts(game)
        if host not in serving or by not in serving or by.pk > host.pk:
            raise Refusal("A host can be dismissed only by one who has served for longer.")
        if len(serving) == 1:
            raise Refusal("The game needs a host. Invite another before you step down.")
        played = game.seats.filter(account=host.account, name__in=admin.game.players).first()
        admin.announce(seats.HostsChanged(str(host.account), "is no longer", played.name if played else None))

    # An unused link for a host goes too, or they could come back by it.
    hall.change(game, announce, lambda: game.seats.filter(Q(pk=host.pk) | Q(name=HOST, account=None)).delete())


def start(hall: Hall, game: StoredGame) -> None:
    """Start the clock of a game that was waiting for its players, with bots in any seats still empty."""

    def begin(admin: Admin) -> None:
        if not game.awaits_players:
            raise Refusal("The game has started already.")
        empty = [seat.name for seat in open_seats(game) if seat.name in admin.game.players]

        def seat_bots(state: Game) -> None:
            for name in empty:
                state.happen(seats.BotSeated(name))

        admin.set_clock(rate=admin.game[core.SPEED])
        admin.intervene(seat_bots)

    hall.change(game, begin, lambda: StoredGame.objects.filter(pk=game.pk).update(awaits_players=False))


def let_anyone_watch(hall: Hall, game: StoredGame, may: bool) -> None:
    if may != game.is_public:
        WATCHING.spend(game.pk)
        notice = seats.WatchingChanged("anyone with its address" if may else "only those with a seat")
        stored = StoredGame.objects.filter(pk=game.pk)
        hall.change(game, lambda admin: admin.announce(notice), lambda: stored.update(is_public=may))


def stand_in(hall: Hall, seat: Seat, deed: Any) -> None:
    """Tell the players that the operator used a seat, if it is someone's."""
    if seat.account_id is not None:
        notice = core.OperatorStoodIn(deed, seat.name)
        hall.change(seat.game, lambda admin: admin.announce(notice))
