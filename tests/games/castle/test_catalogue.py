"""The catalogue as a whole: its ids, presets, texts and symbols, and that any amendment can come and go."""

import re
from random import Random

import pytest

from lawspeaker.engine import Admin, Step, amending
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.catalogue import AMENDMENTS, BASE
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.economy import buildings, items
from lawspeaker.games.castle.rules.government import turns

BASE_IDS = """obey-rules proposal-prevails precedence admin-review admin players inactivity courtesy resources
    food-income board ownership-bids torus turns turn-order castles castle-income castle-defence units combat knights
    items proposals voting pause victory dragon princesses buildings faith"""
AMENDMENT_IDS = """leap merchants-guild mines-and-dwarves elves market-day chocolate experience chocolate-reward
    wizardry itemization diplomacy-school raiders"""


def sited(preset):
    admin = Admin.found(CATALOGUE, ["Green", "Red"], preset=preset, seed=1, clock_rate=0)
    admin.submit("Green", "castle 4,2")
    admin.submit("Red", "castle 8,6")
    return admin


def play_a_turn(admin):
    turn = admin.game[turns.TURN]
    for command in ("hold", "pass"):
        for player in admin.game.players:
            admin.submit(player, command)
    assert not admin.faults
    assert admin.game[turns.TURN] == turn + 1


def test_the_catalogue_is_exactly_the_42_rules_and_then_procedure():
    assert [rule.short_id for rule in BASE + AMENDMENTS] == BASE_IDS.split() + AMENDMENT_IDS.split()
    assert CATALOGUE.rules[:42] == BASE + AMENDMENTS
    assert all(rule.id.startswith("procedure/") for rule in CATALOGUE.rules[42:])


@pytest.mark.parametrize(("preset", "count"), [("classic", 30), ("recorded", 30), ("full", 42)])
def test_presets(preset, count):
    assert len(sited(preset).game.rules) == count


@pytest.mark.parametrize("rule", BASE + AMENDMENTS, ids=lambda rule: rule.short_id)
def test_a_text_shows_exactly_its_rules_parameters(rule):
    assert set(re.findall(r"{(\w+)}", rule.text)) == set(rule.all_parameters)


def test_symbols_are_single_and_distinct():
    game = sited("full").game
    symbols = [kind.symbol for kinds in (units.KINDS, buildings.KINDS, items.KINDS) for kind in game[kinds].values()]
    assert {len(symbol) for symbol in symbols} == {1}
    assert len(set(symbols)) == len(symbols)


STEPS = [
    "pillage", "bidding for land", "income", "trade", "new lots", "preparation", "promotions", "research",
    "using items", "spells", "leaps", "setting out", "moves", "arrivals", "fights", "duels", "captures", "spoils",
    "sieges", "victory by siege", "razing", "recruiting", "building", "the end of the turn", "removals", "victory",
]  # fmt: skip


def steps_within(game, step):
    handles = [binding.clause.handle for binding in game.law.clauses("during", step)]
    return [name for inner in handles if isinstance(inner, Step) for name in (inner.name, *steps_within(game, inner))]


@pytest.mark.parametrize("seed", range(5))
def test_the_steps_keep_their_order_whichever_rule_is_oldest(seed):
    admin = sited("full")

    def reword_every_rule(game):
        for rule in Random(seed).sample(BASE + AMENDMENTS, 42):
            amending.reword(game, rule, rule.text, by_hand=False)

    assert steps_within(admin.game, turns.RESOLUTION) == STEPS
    admin.intervene(reword_every_rule)
    assert steps_within(admin.game, turns.RESOLUTION) == STEPS


@pytest.mark.parametrize("seed", range(3))
def test_amendments_come_and_go_in_any_order_and_leave_nothing(seed):
    admin, chance = sited("classic"), Random(seed)
    tables = set(admin.game.law.stored)
    for direction, obstacle in (("enact", "enacting"), ("repeal", "repealing")):
        waiting = list(AMENDMENTS)
        while waiting:
            rule = chance.choice([r for r in waiting if not amending.obstacle(admin.game, **{obstacle: [r]})])
            waiting.remove(rule)
            change = {direction: [rule]}
            admin.intervene(lambda game, change=change: amending.amend(game, **change))
            play_a_turn(admin)
    assert len(admin.game.rules) == 30
    assert set(admin.snapshot().tables) <= tables
    assert {kind for _, kind in admin.game.items(units.KIND)} <= {"knight"}
