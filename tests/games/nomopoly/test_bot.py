from functools import cache
from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import Admin, View, core
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomopoly.rules.government import game_end, player_status
from lawspeaker.games.nomopoly.rules.government.offices import citizenship
from lawspeaker.games.nomopoly.rules.things import items, trading
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure import bots, proposals, voting
from lawspeaker.simulation.playing import play_on, seat_bots

CATALOGUE = games.load("nomopoly")
DAY = 24 * HOUR


@cache
def played(preset, seed, players=4, bot=None):
    admin = seat_bots(CATALOGUE, preset, players, seed)
    admin.bot = bot or admin.bot
    events = [h.event for entries in play_on(admin) for entry in entries for h in entry.happenings]
    assert not admin.faults
    return admin.game, events


def table(people, preset="full"):
    robots = ["B1", "B2", "B3"]
    admin = Admin.found(CATALOGUE, [*people, *robots], bots=robots, preset=preset, seed=1, clock_rate=0)
    admin.bot = CATALOGUE.bot
    return admin


def sent(admin):
    return [command for entry in admin.entries if entry.cause == "command" for command in entry.commands]


@pytest.mark.parametrize(("preset", "feat"), [("classic", "laps"), ("full", "meeting the victory conditions")])
def test_a_game_is_won_by_play_and_no_turn_is_late(preset, feat):
    game, events = played(preset, 1)
    assert game[core.OUTCOME] == "won"
    assert {event.feat for event in events if isinstance(event, game_end.Wins)} == {feat}
    assert not any(isinstance(event, turns.Fined) for event in events)


def test_beside_people_it_plays_on_and_leaves_the_governing_to_them():
    admin = table(["Ann"])
    for week in range(8):
        admin.submit("Ann", f"post Week {week}.")
        for _ in range(7):
            admin.set_clock(step=DAY)
    theirs = {command.declared.id for command in sent(admin) if command.actor != "Ann"}
    assert turns.Roll.declared.id in theirs
    assert {id for id in theirs if id.startswith("procedure/")} <= {"procedure/choices.Choose"}
    assert not {id for id in theirs if id.startswith(("nomopoly/trading", "nomopoly/history", "nomopoly/card-petit"))}


def test_bots_take_every_turn_however_far_the_clock_is_stepped_at_once():
    admin = seat_bots(CATALOGUE, "classic", 4, seed=1)
    admin.most_bot_commands = 50
    admin.set_clock(step=60 * DAY)
    assert sum(isinstance(command, turns.Roll) for command in sent(admin)) == 4 * 21  # on days 0, 3 and so on


def test_it_votes_yes_beside_one_person():
    admin = table(["Ann", "Ben"], "still")
    admin.submit("Ann", 'propose "Hats": text Hats are worn.')
    admin.submit("Ben", "resign")
    for _ in range(5):
        admin.set_clock(step=DAY)
    assert (admin.game[proposals.STATUS, 1], admin.game[voting.YES_VOTES, 1]) == ("accepted", 3)


@pytest.mark.parametrize(
    ("offer", "is_taken"),
    [
        ("log to B1 for $100", True),  # what a Store pays
        ("log to B1 for $101", False),
        ("$2000 to B1 for ax", True),
        ("$1400 to B1 for ax", False),  # a Store asks $1,500
        ("$2000 to B1 for star", False),
        ("nothing to B1 for $1", False),
    ],
)
def test_it_answers_an_offer_at_once_and_never_at_a_loss(offer, is_taken):
    admin = table(["Ann"], "still")
    admin.submit("host", "decree Goods: give log to Ann; give ax to B1; give star to B1")
    admin.submit("Ann", f"offer {offer}")
    assert type(sent(admin)[-1]) is (trading.AcceptOffer if is_taken else trading.Decline)
    assert bool(items.carried(admin.game, "Ann", items.AX)) == (is_taken and "ax" in offer)


def test_as_president_it_makes_a_person_a_citizen_at_once():
    admin = table(["Ann"])
    admin.submit("host", "decree Office: appoint B1 as a-president")
    admin.submit("Ann", "request citizenship of A")
    assert admin.game[citizenship.CITIZENSHIP, "Ann"] == "A"


def test_a_bot_that_has_withdrawn_comes_back_as_a_bot():
    admin = table(["Ann"])
    admin.submit("B1", f"post {player_status.CLOSING_WORDS}")
    admin.set_clock(step=6 * DAY)
    assert "B1" not in admin.game.players
    admin.set_clock(step=DAY)
    assert core.people(admin.game) == ("Ann",)
    assert admin.game[player_status.STATUS, "B1"] == "Active"


def endgame(*edits):
    """Bot1 stands on M7 with its twin five squares behind, and has all else that a win takes."""
    admin = seat_bots(CATALOGUE, "full", 4, seed=1)
    bot, admin.bot = admin.bot, None
    means = "edit laps of Bot1 to 20; edit honor of Bot1 to 1; give jetpack to Bot1; edit square of Bot1 to M7"
    admin.submit("host", f"decree Endgame: {'; '.join([means, *edits])}; edit position of Bot1's twin to M2")
    return admin, bot


def test_it_steers_its_twin_onto_its_number_to_win():
    admin, bot = endgame()
    (steer,) = bot(admin.view("Bot1"), Random(0))
    assert (steer.heading, steer.steps) == ("forward", 5)
    admin.act(steer)
    assert admin.game[core.WINNERS] == ("Bot1",)


def test_with_25_laps_and_no_honor_it_moves_to_repeal_the_victory_conditions_and_the_rest_vote_no():
    admin, bot = endgame("edit laps of Bot1 to 25", "edit honor of Bot1 to -99", "set mafia.don_votes 1")
    admin.bot = bot
    for _ in range(20):
        admin.set_clock(step=DAY)
    assert "repeal victory-conditions" in admin.game[proposals.TEXT, 1]
    assert voting.voters_on(admin.game, 1, "yes") == ["Bot1"]
    assert admin.game[core.WINNERS] == ("Bot1",)  # eight days are worth three votes


def only_rolls(view, chance: Random):
    return bots.answers(view, chance) or ([turns.Roll(view.viewer)] if bots.may(view, turns.Roll) else [])


@pytest.mark.slow
def test_one_bot_beats_three_that_only_roll():
    def table(view, chance):
        return (CATALOGUE.bot if view.viewer == "Bot1" else only_rolls)(view, chance)

    assert [played("full", seed, bot=table)[0][core.WINNERS] for seed in range(3)] == [("Bot1",)] * 3


def test_an_idle_bot_looks_through_no_timers_when_another_is_set(monkeypatch):
    admin = table(["Ann"])
    admin.catch_up()
    looks, timers = [], View.timers
    monkeypatch.setattr(View, "timers", lambda view, kind: looks.append(kind) or timers(view, kind))
    admin.arrange(lambda game: game.schedule(turns.FallsDue("Ann"), hours=1))
    assert CATALOGUE.bot(admin.view("B1"), Random(0)) == ()
    assert looks == []
