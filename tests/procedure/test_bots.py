"""What bots do in any game, shown with rules that no bot has heard of."""

from dataclasses import replace
from itertools import islice
from random import Random
from typing import Annotated, Literal

import pytest
from msgspec import Meta

from lawspeaker import games, scripting
from lawspeaker.engine import EVERYONE, OWNER, Action, Admin, Preset, Rule
from lawspeaker.games.castle.rules.armies.units import moving
from lawspeaker.games.castle.rules.land.ownership_bids import Bid
from lawspeaker.games.risk.rules.combat.attack import Attack
from lawspeaker.procedure import bots, by_hand, choices, proposals, voting
from lawspeaker.procedure.sealed_orders import Order
from lawspeaker.simulation.playing import play_on, seat_bots
from tests.manual import example_script

singing = Rule("test/singing", "Singing", text="", includes=[choices.rule])
flags = Rule("test/flags", "Flags", text="")


@singing.action("sing {song} {verses}", text="{actor} sings.", seen_by=EVERYONE)
class Sing(Action):
    song: Literal["ballad", "dirge"]
    verses: Annotated[int, Meta(ge=2)]


@singing.refuse(Sing)
def no_dirges(game, sing):
    return "No dirges." if sing.song == "dirge" else None


@singing.event(seen_by=OWNER, awaited="A key is due")
class Key(choices.Choice):
    key: Literal["major", "minor"] = "major"


@flags.action("hoist {colour}")
class Hoist(Order):
    colour: Literal["red", "white"]


def with_rule(name, rule):
    game = games.load(name)
    rules = [*next(iter(game.presets.values())).rules, rule]
    return replace(game, rules=[*game.rules, rule], presets={"test": Preset("", rules)})


def commands_in_play(catalogue):
    batches = islice(play_on(seat_bots(catalogue, None, 3, seed=1)), 2)
    return [command for entries in batches for entry in entries for command in entry.commands]


def nomic_with(people):
    admin = Admin.found(with_rule("nomic", singing), [*people, "B1", "B2"], bots=["B1", "B2"], seed=1, clock_rate=0)
    admin.bot = admin.game.catalogue.bot
    return admin


def senders(admin):
    return [entry.commands[0].actor for entry in admin.entries if entry.cause == "command"]


def test_an_unknown_order_is_given_now_and_then():
    sheets = [command.orders for command in commands_in_play(with_rule("castle", flags)) if command.declared.gathers]
    assert 0 < sum(Hoist in map(type, sheet) for sheet in sheets) < len(sheets) / 2


@pytest.mark.parametrize(
    ("name", "kind", "is_banned"),
    [("castle", moving.Move, lambda move: move.unit % 2), ("risk", Attack, lambda attack: attack.target % 2)],
)
def test_a_bot_whose_first_try_is_refused_plays_as_if_it_had_checked(name, kind, is_banned):
    ban, refused = Rule("test/ban", "Ban", text=""), []
    ban.refuse(kind)(lambda game, order: refused.append(order) or "No." if is_banned(order) else None)
    catalogue = with_rule(name, ban)

    def always_checking(view, chance):
        view.is_a_first_try = False
        return catalogue.bot(view, chance)

    given = commands_in_play(catalogue)
    assert refused
    assert given == commands_in_play(replace(catalogue, bot=always_checking))


def test_an_unknown_command_is_given_with_values_that_the_rules_allow():
    for name in ("nomic", "castle"):
        songs = {(c.song, c.verses) for c in commands_in_play(with_rule(name, singing)) if isinstance(c, Sing)}
        assert songs == {("ballad", 2), ("ballad", 3)}


@pytest.mark.parametrize(
    ("name", "script", "kind", "means"),
    [
        ("castle", "catapult", "Bombard", "; ".join(f"place catapult for Bot{n} at {n},5" for n in [1, 2, 3] * 5)),
        ("nomic", "lottery", "Buy", "edit points of Bot1 to 10"),
    ],
    ids=["castle", "nomic"],
)
def test_a_command_from_a_players_script_is_used(name, script, kind, means):
    def is_used(seed):
        admin = seat_bots(scripting.load_game(name), None, 3, seed=seed)
        bot, admin.bot = admin.bot, None
        admin.submit("host", "decree Novelty: script", example_script(script))
        admin.submit("host", f"decree The means to use it: {means}")
        admin.bot = bot
        commands = (command for entries in play_on(admin) for entry in entries for command in entry.commands)
        given = (part.declared.id for command in commands for part in getattr(command, "orders", [command]))
        used = f"house/{script}.{kind}" in given
        assert not admin.faults
        return used

    # A bot tries a novelty only now and then, so one short game may pass without it.
    assert any(is_used(seed) for seed in range(3))


@pytest.mark.parametrize("name", games.names())
def test_no_bot_tries_out_the_commands_for_governing(name):
    admin = seat_bots(games.load(name), None, 3, seed=1)
    admin.bot = None
    admin.submit("host", "decree Coins: declare currency coins; text Coins are collected.")
    admin.submit("Bot1", "adjust coins by 5")
    admin.submit("Bot1", "seal Plan: attack at dawn")
    tried = [command for seed in range(30) for command in bots.new_command(admin.view("Bot1"), Random(seed))]
    assert all(command.declared.rule.startswith(f"{name}/") for command in tried)
    assert bots.improvise(admin.view("Bot1"), by_hand.Reveal, Random(0)), "it could have"


def test_beside_people_the_nomic_bot_sends_nothing_unasked():
    for people in (["Ann"], ["Ann", "Ben"]):
        admin = nomic_with(people)
        admin.submit("Ann", 'propose "Hats": text Hats are worn.')
        admin.set_clock(step=1_000_000)
        assert senders(admin) == ["Ann"]


def test_a_bot_that_gains_a_vote_beside_one_person_votes_yes():
    admin = nomic_with(["Ann", "Ben"])
    admin.submit("Ann", 'propose "Hats": text Hats are worn.')
    admin.submit("Ben", "resign")
    assert [admin.game[voting.BALLOT, (1, bot)] for bot in ("B1", "B2")] == ["yes", "yes"]
    assert admin.game[proposals.STATUS, 1] == "accepted"


def test_a_bot_answers_a_choice_at_once():
    admin = nomic_with(["Ann"])
    admin.intervene(lambda game: game.schedule(Key("B1"), hours=1))
    assert senders(admin) == ["B1"]
    assert choices.open_to(admin.game, "B1") is None


def test_orders_that_are_legal_alone_but_not_together_are_trimmed_from_the_end():
    admin = Admin.found(games.load("castle"), ["Green", "Red"], preset="classic", seed=1, clock_rate=0)
    admin.submit("Green", "castle at 2,2")
    admin.submit("Red", "castle at 3,3")
    view = admin.view("Green")
    north, south = moving.Move("Green", 1, ((2, 3),)), moving.Move("Green", 1, ((2, 1),))
    all_its_gold, one_more = Bid("Green", (2, 3), 2), Bid("Green", (3, 2), 1)
    assert all(bots.allowed(view, order) for order in (north, south, all_its_gold, one_more))

    not_in_force, not_its_unit = Hoist("Green", "red"), moving.Move("Green", 2, ((3, 4),))
    send = bots.sheet(view, [not_in_force, north, all_its_gold, not_its_unit, south, one_more])
    assert send.orders == (north, all_its_gold)
    admin.act(send)


def test_an_action_with_a_field_that_must_be_typed_is_not_improvised():
    assert bots.improvise(nomic_with(["Ann"]).view("B1"), proposals.Propose, Random(0)) is None
