"""Lazy mana against a ledger that strikes every hour, the order of timers, and what is secret about them."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, HOST, Admin, Player, Rule, amending, report
from lawspeaker.engine.imagining import imagine
from lawspeaker.engine.values import HOUR
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.magic import mana
from lawspeaker.games.nomopoly.rules.things.casino import wagers

START = 946_684_800.0  # a Saturday at midnight

well = Rule("test/well", "A well", text="It drinks mana until it is full, and a lamp costs upkeep.", needs=[mana.rule])
ROOM = well.attribute("room", of=Player, holds=float | None, seen_by=EVERYONE)
LAMP = well.attribute("lamp", of=Player, holds=float, default=0, seen_by=EVERYONE)
well.adjust(mana.upkeep)(lambda game, upkeep, player: upkeep + game[LAMP, player])
well.adjust(mana.diversion)(lambda game, room, player: game[ROOM, player])


@well.after(mana.Diverted)
def it_fills(game, diverted):
    game[ROOM, diverted.player] -= diverted.amount


@well.after(mana.Hour)
def it_stops_once_full(game, hour):
    if game[ROOM, hour.player] is not None and game[ROOM, hour.player] <= 0:
        game[ROOM, hour.player] = None
        mana.look_ahead(game, hour.player)


@well.after(mana.RanDry)
def the_lamp_goes_out(game, ran_dry):
    game[LAMP, ran_dry.player] = 0


def start(preset="still", seed=1, **named):
    nomopoly = games.load("nomopoly")
    catalogue = replace(nomopoly, rules=[*nomopoly.rules, well])
    return Admin.found(
        catalogue, ["Ann", "Bob"], preset=preset, seed=seed, clock_rate=0, wall_clock=lambda: START, **named
    )


@pytest.mark.parametrize("seed", range(5))
def test_mana_is_what_striking_every_hour_would_give(seed):
    chance, admin = Random(seed), start()
    admin.intervene(lambda game: amending.amend(game, enact=[well]))
    balance, lamp, room, minutes = Fraction(100), 0, None, 0
    for _ in range(60):
        gain = chance.choice([0, 20, -float(balance), 3 - float(balance), -2])
        lamp, room = chance.choice([lamp, 0, 0.25, 0.5, 1, 2]), chance.choice([room, room, None, 0, 7, 150])

        def change(game, gain=gain, lamp=lamp, room=room):
            mana.gain(game, "Ann", gain)
            game[LAMP, "Ann"], game[ROOM, "Ann"] = lamp, room
            mana.look_ahead(game, "Ann")

        admin.intervene(change)
        balance += Fraction(gain)
        step = chance.choice([10, 60, 170, 1500, 6000])
        for _ in range((minutes + step) // 60 - minutes // 60):
            balance += Fraction(1, 2) - Fraction(lamp)
            lamp = 0 if balance < 0 else lamp
            if room is not None:
                room, balance = room - float(max(balance, 0)), min(balance, 0)
                room = room if room > 0 else None
        minutes += step
        admin.set_clock(step=step * 60)
        game = admin.game
        left = game[ROOM, "Ann"] and game[ROOM, "Ann"] - mana.yet_to_be_diverted(game, "Ann")
        assert (mana.mana(game, "Ann"), game[LAMP, "Ann"], left) == (balance, lamp, room)


def test_a_quiet_month_costs_only_its_midnights_and_shows_the_true_balance():
    admin = start()
    admin.entries.clear()
    admin.set_clock(step=720 * HOUR)
    fired = [entry.commands[0] for entry in admin.entries if entry.commands]
    assert [type(event) for event in fired] == [calendar.Midnight] * 30
    assert [event.weekday for event in fired[:7]] == [*calendar.WEEKDAYS[6:], *calendar.WEEKDAYS[:6]]
    assert not admin.history(None)
    assert report.whole(admin.view(None))["players"][0]["attributes"]["mana"] == 460


def test_what_falls_due_together_comes_in_the_order_of_the_rules():
    admin = start()
    # Each is set before the one that must come before it.
    admin.submit(HOST, "decree Test: set turns.rest_hours 24; set turns.grace_hours 96; edit realm of Ann to Travel")
    admin.submit("Bob", "roll")
    admin.submit(HOST, "decree Test: set robot.least_hours 120; set robot.most_hours 120; edit mana of Ann to 159.5")
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Ann", "cast haste")
    admin.set_clock(step=48 * HOUR)
    admin.submit("Ann", "offer $1 to Bob")
    admin.set_clock(step=72 * HOUR)
    last = [e.commands[0] for e in admin.entries if e.commands and e.time == START + 120 * HOUR]
    names = [type(event).__name__ for event in last]
    assert names == ["Lapses", "Hour", "VotingCloses", "Midnight", "NextAct", "Overdue"]


def test_nobody_knows_when_a_random_timer_is_due():
    admin = start("classic")
    random = [(t, due) for t, due in admin.game.timers(calendar.Recurring) if t.every.least is not t.every.most]
    assert len(random) == 7  # two twins, the Robot, Dweebles, Stars, trees and paint
    assert all(24 * HOUR <= due - START <= 96 * HOUR for _, due in random)
    for viewer in ("Ann", HOST, None):
        assert not any(admin.view(viewer).is_scheduled(timer) for timer, _ in random)
    copy = dict(imagine(admin, "Ann", 5).game.timers(calendar.Recurring))
    assert copy.keys() == dict(admin.game.timers(calendar.Recurring)).keys()
    assert copy == dict(imagine(start("classic", seed=2), "Ann", 5).game.timers(calendar.Recurring))


def test_a_pace_speeds_up_the_clock_and_leaves_the_rules_alone():
    catalogue, wall = games.load("nomopoly"), [START]
    preset = catalogue.presets["still"]
    assert not catalogue.paced(preset, 1 / 60)
    speed = catalogue.speed(preset, 1 / 60)
    admin = Admin.found(catalogue, ["Ann"], preset="still", speed=speed, wall_clock=lambda: wall[0])
    admin.submit("Ann", "roll")
    wall[0] += 60
    admin.submit("Ann", "roll")
    assert admin.now() == START + 72 * HOUR


def test_a_pause_does_not_move_midnight():
    admin = start()
    admin.submit(HOST, "decree Test: enact pause")
    admin.submit(HOST, "pause")
    admin.set_clock(step=30 * HOUR)
    admin.submit(HOST, "resume")
    assert admin.game.timers(calendar.Midnight) == [(calendar.Midnight("Monday"), START + 48 * HOUR)]


def test_wagers_follow_the_games_calendar_and_not_the_one_on_the_wall():
    wall = [START]
    admin = Admin.found(games.load("nomopoly"), ["Ann", "Bob"], preset="still", speed=86400, wall_clock=lambda: wall[0])
    admin.submit(HOST, "decree trial: enact casino")
    wall[0] += 10  # to 11 January
    admin.submit("Ann", "wager on paint ball strikes from 13 January to 14 January minimum $10")
    admin.submit("Ann", "bet $10 for 1")
    admin.submit("Bob", "bet $10 against 1")
    statuses = []
    for _ in range(4):
        wall[0] += 1
        admin.catch_up()
        statuses.append(admin.game[wagers.STATUS, 1])
    assert statuses == ["Open for Bets", "In Progress", "In Progress", "Dead"]
