"""The same property through the site: a stored game and its twin give a viewer the same of everything."""

from contextlib import nullcontext
from dataclasses import replace
from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import HOST
from lawspeaker.games.castle.rules.wilds.dragon import LAIR
from lawspeaker.mail import news
from lawspeaker.service import feed
from lawspeaker.web import visits
from tests.secrecy import checking, twins
from tests.secrecy.checking import Leak, first_points_with
from tests.secrecy.front_ends import ROUNDS, compare
from tests.secrecy.listing import secrets_of
from tests.secrecy.recording import PRESETS, SEEDS, recorded

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("still_site")]


def check(recording, point, seat, luck):
    """The twin differs in every way at once: in play, in its hidden state and dice, and in its journal's length."""
    chance, real = Random(luck), recording.at(point)
    ways = list(checking.played_otherwise(recording, secrets_of(recording.catalogue.id), point, seat, chance).values())
    played = next(filter(None, chance.sample(ways, len(ways))), real)
    twin = twins.scrambled(recording, twins.imagined(played, seat, chance) if luck % 2 else played, seat, chance)
    twin.loading = getattr(played, "loading", nullcontext())
    start = next(at for at in reversed([1, *recording.points]) if at < min(point, _first_difference(real, twin) + 1))
    seen = compare(real, twin, start, seat, chance)
    checking.search_for_the_seed(seen, real.dice.seed, recording.seed)
    return seen


def _first_difference(real, twin):
    pairs = enumerate(zip(real.entries, twin.entries, strict=False))
    return next((at for at, (one, other) in pairs if one is not other), len(real.entries))


@pytest.mark.parametrize("name", games.names())
@pytest.mark.parametrize("round", range(ROUNDS))
def test_no_page_reply_message_feed_letter_or_file_depends_on_a_secret(name, round):
    chance = Random(f"{name} {round}")
    presets = [preset for game, preset in PRESETS if game == name]
    fullest = max(presets, key=lambda preset: len(games.load(name).presets[preset].rules))
    recording = recorded(name, chance.choice(presets) if round else fullest, chance.choice(SEEDS))
    for seat in (chance.choice(recording.players), chance.choice([HOST, None])):
        fresh = [list(first_points_with(secret, recording)) for secret in chance.sample(secrets_of(name), 1)]
        point = chance.choice(fresh[0] or recording.points)
        seen = check(recording, point, seat, chance.getrandbits(32))
        assert sum(answer[:1] == ["200"] for answer in seen.values()) > 30
        assert seen["socket"]
        assert bool(seen["mail"]) == bool(seat)


def a_page_counts_the_journal(monkeypatch):
    monkeypatch.setattr(visits.Visit, "cursor", lambda visit: str(visit.game.head))


def the_socket_stirs_at_every_entry(monkeypatch):
    tell = feed._Channel.news
    monkeypatch.setattr(feed._Channel, "news", lambda *arguments: tell(*arguments) or {"nothing": True})


def a_letter_names_the_lair(monkeypatch):
    gather = news.gather

    def gather_too_much(admin, *arguments, **named):
        return replace(gather(admin, *arguments, **named), reasons=[f"Beware of {admin.game[LAIR]}"])

    monkeypatch.setattr(news, "gather", gather_too_much)


@pytest.mark.parametrize(
    ("plant", "channel"),
    [
        (a_page_counts_the_journal, "/g/"),
        (the_socket_stirs_at_every_entry, "socket"),
        (a_letter_names_the_lair, "mail"),
    ],
)
def test_a_leak_that_is_planted_in_a_front_end_is_caught(monkeypatch, plant, channel):
    plant(monkeypatch)
    with pytest.raises(Leak, match=f"^{channel}"):
        check_an_opening()


def test_with_nothing_planted_that_same_game_passes():
    check_an_opening()


def check_an_opening():
    recording = recorded("castle", "classic", SEEDS[0])
    check(recording, recording.points[5], recording.players[0], luck=2)
