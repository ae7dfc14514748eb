"""Starting a stored game."""

import re
import secrets
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any

from lawspeaker.engine import HOST, Admin, Game, Malformed, Parameter, Refusal, View
from lawspeaker.engine.commands import Parts, tidy
from lawspeaker.procedure import changes
from lawspeaker.service import seating
from lawspeaker.service.hall import Hall, game_name
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import Account, StoredGame

SHORTEST_TURN, LONGEST_TURN = 1 / 3600, 24 * 365  # hours
MOST_HOSTED = 200  # games for one account
NEW_GAMES = Rate("new games", 60, minutes=60)


def found(
    hall: Hall,
    name: str,
    game: str,
    people: Sequence[str],
    *,
    preset: str | None = None,
    bots: int = 0,
    turn_hours: float | None = None,
    figures: Sequence[str] = (),
    seed: int | None = None,
    manual_clock: bool = False,
    awaits_players: bool = False,
    is_public: bool = False,
    move_in: Callable[[Game], None] | None = None,
) -> StoredGame:
    """A game that `awaits_players` keeps its clock stopped until every seat is taken."""
    game_name(name)
    catalogue = hall.load_catalogue(game)
    if bots and catalogue.bot is None:
        raise Malformed(f"{catalogue.title} has no bot.")
    if turn_hours is not None and not SHORTEST_TURN <= turn_hours <= LONGEST_TURN:
        raise Malformed("A turn may take from one second to one year.")
    taken = {person.casefold() for person in people}
    bot_names = list(islice((f"Bot {n}" for n in count(1) if f"bot {n}" not in taken), bots))
    chosen = catalogue.presets[catalogue.preset_name(preset)]
    seats = [*people, *bot_names]
    parameters = catalogue.paced(chosen, turn_hours) if turn_hours else {}
    if figures:
        parameters |= _read_figures(Admin.found(catalogue, seats, preset=preset).view(HOST), figures)
    rate, speed = 0 if manual_clock or awaits_players else 1, catalogue.speed(chosen, turn_hours)
    admin = Admin.found(
        catalogue,
        seats,
        preset=preset,
        bots=bot_names,
        seed=seed,
        parameters=parameters,
        clock_rate=rate,
        speed=speed,
        move_in=move_in,
    )
    return hall.found(name, admin, preset, awaits_players=awaits_players, is_public=is_public)


def host(
    hall: Hall,
    account: Account,
    game: str,
    preset: str | None,
    name: str,
    friends: Sequence[str],
    *,
    bots: int,
    turn_hours: float,
    plays: bool,
    is_public: bool,
) -> StoredGame:
    """Start a game for an account, with a name that is free. Its clock waits for the friends."""
    people = [account.username, *friends] if plays else friends
    if not people:
        raise Refusal("A game needs a person in it. Play yourself, or invite a friend.")
    game = hall.load_catalogue(game).id
    stored = found(
        hall,
        free_name(account, name, game),
        game,
        people,
        preset=preset,
        bots=bots,
        turn_hours=turn_hours,
        awaits_players=True,
        is_public=is_public,
    )
    for seat in (HOST, account.username) if plays else (HOST,):
        seating.claim(hall, stored.seats.get(name=seat), account)
    return stored


def free_name(account: Account, name: str, game: str) -> str:
    """A name for a new game, if this account may host another."""
    if account.seats.filter(name=HOST).count() >= MOST_HOSTED:
        raise Refusal(f"One account may host at most {MOST_HOSTED} games.")
    NEW_GAMES.spend(account.pk)
    slug = "-".join(re.findall(r"[a-z0-9]+", name.lower())) or game
    if slug == game or StoredGame.objects.filter(name=slug).exists():
        slug += f"-{secrets.token_hex(3)}"
    return slug


def _read_figures(view: View, figures: Sequence[str]) -> dict[Parameter[Any], Any]:
    """Each is typed as it would be after "set" in a proposal."""
    typed = [change for words in figures for change in Parts(changes.SetParameter).read(view, tidy(f"set {words}"))]
    if reason := changes.check(view, typed):
        raise Malformed(reason)
    return {parameter: value for _, parameter, value in (changes.figure_of(view, change) for change in typed)}
