"""A script that fails is rolled back and suspended in public, and play goes on without it."""

import threading

import pytest

from lawspeaker.engine import HOST, Illegal, core, forms, pack, report
from lawspeaker.engine.audit import Audit
from lawspeaker.engine.errors import Suspension
from lawspeaker.engine.suspending import BAD_KINDS
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import proposals
from lawspeaker.scripting import sandbox
from tests.scripting.tables import castle, enact, nomic, on_poke, script, state, suspension
from tests.small_games import reloaded, told

KEEPS = """
NOTES = rule.attribute("notes", of=int, holds=str, default="", seen_by=EVERYONE)
TALLY = rule.attribute("tally", of=Player, holds=Count, default=0, seen_by=EVERYONE)
CHIPS = rule.pieces("chip", seen_by=EVERYONE)
GIFT = rule.parameter("gift", 1)
SEEN = []
@rule.event(seen_by=EVERYONE)
class Ring(Event):
    number: int
"""

FAILURES = {
    "while True: pass": "Line 6, in it_pokes: Its `while` loops went round more than 100,000 times.",
    "for n in range(10**12): pass": "Line 2, in it_pokes: It ran for more than 0.25 seconds.",
    "def f(n): return f(n + 1)\nf(0)": "Line 6, in it_pokes: Its functions called each other more than 200 deep.",
    "x = [0] * 10**9": "more than 32 MB of memory",
    "x = 'a' * 10**10": "more than 32 MB of memory",
    "x = 10**10**10": "more than 32 MB of memory",
    "x = 1 // 0": "Line 6, in it_pokes: It raised ZeroDivisionError",
    "raise ValueError('no\\nhats')": "Line 6, in it_pokes: It raised ValueError: nohats.",
    "game[POINTS, 'Ann'] = 10**16": "no larger than 1,000,000,000,000,000",
    "game[POINTS, 'Ann'] = float('nan')": "no larger than",
    "game[POINTS, 'Ann'] = 'many'": "Line 6, in it_pokes: The value of points must be a whole number: it was 'many'.",
    "game[POINTS, 'Ann'] = True": "must be a whole number",
    "game[TALLY, 'Ann'] -= 1": "must be a whole number of at least 0",
    "game[POINTS, 'Zed'] = 1": "the points of a player that is not in the game",
    "game[GIFT] = 2": "A parameter is set by a proposal",
    "game[NOTES, 1] = 'a' * 20_001": "20,000 characters in one text",
    "game[NOTES, 1] = '\\x1b[2J'": "control characters",
    "game.pick(list(range(10**5)))": "100,000 characters in one value",
    "x = ()\nfor n in range(40): x = (x,)\ngame.pick([x])": "12 levels of nesting",
    "for n in range(200): game[NOTES, n] = 'a' * 2000": "200,000 stored bytes",
    "for n in range(2001): game.now": "2,000 requests to the game in one call",
    "for n in range(101): game.schedule(Ring(n), hours=1)": "100 timers set in one command",
    "for n in range(1001): game.happen(Ring(n))": "1,000 events in one command",
    "game.dice(10**9)": "1,000 dice at once",
    "game.roll(0)": "It made built-in code fail with ValueError",
    "SEEN.append(1)": "Line 6, in it_pokes: It changed something that is not kept",
    "poke.actor = 'Bob'": "It changed something that is not kept",
    "game.now = 0": "It changed something that is not kept",
    "try: game[POINTS, 'Ann'] = 'many'\nexcept Exception: pass": "must be a whole number",
    "return 3": "What this kind of clause returns must be None",
}


@pytest.mark.parametrize(("statements", "reason"), FAILURES.items(), ids=range(len(FAILURES)))
def test_the_game_is_unchanged_and_everyone_is_told_why(statements, reason):
    admin = enact(nomic(), on_poke(f"game[POINTS, 'Bob'] = 5\ngame[TALLY, 'Bob'] = 5\n{statements}", KEEPS))
    before = state(admin)
    with pytest.raises(Illegal, match="The script behind that command is suspended"):
        admin.submit("Ann", "poke")
    assert reason in suspension(admin)
    assert state(admin) == before
    assert told(admin)[-1] == (
        f'The script of the rule "Trial" is suspended, and play goes on without it. {suspension(admin)}'
    )
    assert [type(fault) for fault in admin.faults] == [Suspension]


BOX = "class Box:\n    shared = []\n    def __init__(self): self.own = []\nBOX = Box()"
COUNTER = "def counter():\n    n, seen = 0, []\n    def count():\n        {}\n    return count\ncount = counter()"


@pytest.mark.parametrize(
    ("statements", "declarations"),
    [
        ("alias = SEEN\nalias += [1]", "SEEN = []"),
        ("alias = SEEN['a']\nalias |= {1}", "SEEN = {'a': {0}}"),
        ("holder = [SEEN]\nholder[0] *= 2", "SEEN = [1]"),
        ("box = Box()\nbox.own = BOX.own\nbox.own += [1]", BOX),
        ("BOX.own.append(1)", BOX),
        ("Box().shared.append(1)", BOX),
        ("QUEUE.rotate()", "from collections import deque\nQUEUE = deque([1, 2])"),
        ("SEEN['a'].append(1)", "from collections import defaultdict\nSEEN = defaultdict(list)"),
        ("insort(SEEN, 1)", "from bisect import insort\nSEEN = []"),
        ("next(SERIAL)", "from itertools import count\nSERIAL = count()"),
        ("note()", "def note(seen=[]): seen.append(1)"),
        ("count()", COUNTER.format("nonlocal n; n += 1")),
        ("count()", COUNTER.format("seen.append(1)")),
    ],
)
def test_a_change_that_would_be_gone_at_the_next_call_is_a_failure(statements, declarations):
    admin = enact(nomic(), on_poke(statements, declarations))
    with pytest.raises(Illegal, match=r"Line \d+, in it_pokes: It changed something that is not kept"):
        admin.submit("Ann", "poke")


def test_the_line_is_known_when_the_failing_step_was_remembered():
    body = on_poke("game[TALLY, 'Ann'] += 0\ngame[POINTS, 'Zed'] = 'x'", KEEPS)
    for _ in range(2):
        admin = enact(nomic(), body)
        with pytest.raises(Illegal, match="Line 5, in it_pokes"):
            admin.submit("Ann", "poke")


BREAKS_VOTES = """
TALLY = rule.attribute("tally", of=Player, holds=int, default=0, seen_by=EVERYONE)
@rule.after(voting.Vote)
def count(game, vote):
    game[TALLY, vote.actor] += 10 // (2 - vote.proposal)
"""


def test_the_command_that_met_it_is_carried_out_and_a_vote_repairs_it():
    admin = enact(nomic(), BREAKS_VOTES)
    for title in ("One", "Two"):
        admin.submit("Ann", f'propose "{title}": text Hats.')
        admin.submit("Bob", f"vote yes {title}")
    assert admin.game[proposals.STATUS, 2] == "accepted"
    shown = report.whole(reloaded(admin).view(None))
    assert next(r for r in shown["rules"] if r["id"] == "trial")["suspended"].startswith("Line 5, in count")
    assert shown["players"][1]["attributes"]["tally"] == 10

    admin.submit("Ann", 'propose "Repair": rescript trial', script(admin, BREAKS_VOTES.replace("(2 -", "(9 -")))
    admin.submit("Bob", "vote yes 3")
    admin.submit("Ann", 'propose "Four": text Boots.')
    admin.submit("Bob", "vote no 4")
    assert suspension(admin) is None
    assert report.whole(admin.view(None))["players"][1]["attributes"]["tally"] == 10 + 10 // 5


def test_a_game_with_suspensions_passes_its_audit():
    admin = enact(enact(nomic(), TICKING.replace("HOURS", "0"), "clock"), BREAKS_VOTES.replace("(2 -", "(1 -"))
    enact(admin, "@rule.after(proposals.Accepted)\ndef f(game, accepted): raise ValueError", "late")
    enact(admin, "@rule.on_enact\ndef f(game): raise ValueError", "early")
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Bob", "vote yes 1")
    admin.set_clock(step=3600)
    assert len(admin.faults) == 4
    audit = Audit(admin.game.catalogue, admin.dice.seed, tuple)
    for entry in admin.entries:
        audit.check(entry, [pack(command) for command in entry.commands])
    assert audit.replayed > 100


def test_two_scripts_that_trigger_each_other_are_a_fault_and_no_paradox():
    admin = castle()
    for name, heard, paid in (("ping", "gold", "food"), ("pong", "food", "gold")):
        body = f"""
        @rule.after(resources.Earned)
        def answer(game, earned):
            if earned.resource == "{heard}":
                resources.earn(game, earned.player, 1, "{paid}", "an echo")
        """
        enact(admin, body, name)
    admin.submit("Ann", "hold")
    admin.submit("Bob", "hold")
    reasons = [suspension(admin, name) for name in ("ping", "pong")]
    assert reasons.count(None) == 1
    assert "8 clauses of scripts that each set off the next" in max(reasons, key=bool)
    assert not admin.game[turns.UNDER_WAY]
    assert not any(isinstance(h.event, core.Looped | core.Faulted) for e in admin.entries for h in e.happenings)


def test_standing_conditions_that_undo_each_other():
    admin = nomic()
    for name, points in (("up", 1), ("down", 2)):
        enact(admin, f"@rule.whenever(POINTS)\ndef keep(game):\n    game[POINTS, 'Ann'] = {points}", name)
    reasons = [suspension(admin, name) for name in ("up", "down")]
    assert reasons.count(None) == 1
    assert "It set rules off without end" in max(reasons, key=bool)


TICKING = """
@rule.event(seen_by=EVERYONE)
class Tick(Event):
    pass
@rule.on_enact
def start(game):
    game.schedule(Tick(), hours=1)
@rule.carry_out(Tick)
def tick(game, tick):
    game[POINTS, "Ann"] -= 1
    game.schedule(Tick(), hours=HOURS)
"""


def test_a_timer_that_sets_itself_off_is_parked_until_the_script_is_replaced():
    admin = enact(nomic(), TICKING.replace("HOURS", "0"))
    admin.set_clock(step=3600)
    assert "100 timers set in one command" in suspension(admin)
    assert admin.game[POINTS, "Ann"] == -100
    admin.submit(HOST, "decree Repair: rescript trial", script(admin, TICKING.replace("HOURS", "1")))
    admin.set_clock(step=200 * 3600)
    assert (suspension(admin), admin.game[POINTS, "Ann"]) == (None, -100 - 1 - 200)


def test_a_script_that_fails_as_it_is_set_up_is_set_up_once_repaired():
    body = "@rule.equip\ndef gift(game, player):\n    game[POINTS, player] += 7 // ZERO"
    admin = enact(nomic(), body.replace("ZERO", "len(player[3:])"))
    assert "ZeroDivisionError" in suspension(admin)
    for _ in range(2):
        admin.submit(HOST, "decree Repair: rescript trial", script(admin, body.replace("ZERO", "1")))
        assert admin.game[POINTS, "Bob"] == 7


def test_a_script_whose_clean_up_fails_is_still_repealed():
    admin = enact(nomic(), "@rule.on_repeal\ndef cling(game):\n    raise ValueError")
    admin.submit(HOST, "decree Enough: repeal trial")
    assert "house/trial" not in admin.game.law.rules


@pytest.mark.parametrize(
    ("clause", "reason"),
    [
        ("@rule.adjust(core.headline)\ndef f(game, words): return words[99]", "IndexError"),
        ("@rule.adjust(core.owed)\ndef f(game, owed, player): return 3", "The owed must be a tuple of (a text, ...)"),
        ("@rule.bar(proposals.Propose)\ndef f(game, player): game[POINTS, player] = 1", "only reads"),
        ("@rule.bar(proposals.Propose)\ndef f(game, player): return str(game.roll())", "only reads"),
        ("@rule.options(voting.Vote, 'ballot')\ndef f(game, player): return [7]", "The options must be"),
    ],
)
def test_a_page_still_draws_and_the_suspension_is_journalled_at_the_next_chance(clause, reason):
    def page(admin):
        view = admin.view("Ann")
        shown = report.whole(view)
        kind = next(kind for kind in forms.available(view) if kind.__name__ == "Vote")
        return shown["headline"], shown["owed"], shown["commands"], bool(forms.options(view, kind) is not None)

    admin = enact(nomic(), clause)
    assert page(admin) == page(nomic())
    assert "suspended" not in told(admin)[-1]
    admin.catch_up()
    assert reason in told(admin)[-1]
    assert reason in suspension(reloaded(admin))


def test_a_page_that_fails_on_what_a_script_gave_is_drawn_without_it():
    admin = enact(castle(), "@rule.adjust(board.marks)\ndef f(game, marks): return [board.Mark((0, 0), 'x', 'Off')]")
    cells = dict.fromkeys(board.grid(admin.view(None)).squares, ".")
    assert admin.read("Ann", lambda view: [cells[mark.square] for mark in board.marks(view)]) == []
    admin.catch_up()
    assert "stopped the other rules working" in suspension(admin)


def test_a_value_that_makes_a_built_in_rule_fail_is_the_fault_of_the_script_that_gave_it():
    admin = enact(castle(), "@rule.after(turns.OrdersDue)\ndef f(game, due): pass", "bystander")
    enact(admin, "@rule.during(turns.INCOME)\ndef f(game): pass", "onlooker")
    body = """
    @rule.replace(resources.Earned)
    def f(game, earned):
        return earned.but(resource="silver")
    """
    enact(admin, body)
    admin.submit("Ann", "hold")
    admin.submit("Bob", "hold")
    assert suspension(admin) == "Line 3, in f: What it did, or gave back, stopped the other rules working."
    assert (suspension(admin, "bystander"), suspension(admin, "onlooker")) == (None, None)
    assert not admin.game[turns.UNDER_WAY]
    assert [type(fault) for fault in admin.faults] == [Suspension]


def test_a_kind_that_makes_a_built_in_rule_fail_is_withdrawn():
    body = "rule.add(units.KINDS, units.UnitKind('{0}', '{0}', 'X', movement=1, combat=1, cost={{'{1}': 1}}))"
    fame = "\nrule.add(resources.RESOURCES, resources.Resource('fame', 'fame', NAME))"
    admin = enact(castle(), body.format("ogre", "gold"), "sound")
    enact(admin, "from typing import Any\nNAME: Any = castles.NAME\n" + body.format("imp", "fame") + fame)
    admin.submit(HOST, "decree Muster: place ogre for Ann at 1,1; place imp for Ann at 1,1")
    admin.submit("Ann", "buy imp")
    admin.submit("Bob", "hold")
    assert (suspension(admin, "sound"), suspension(admin)) == (None, BAD_KINDS.reason)
    assert sorted(kind for _, kind in admin.game.items(units.KIND)) == ["knight", "knight", "ogre"]
    assert not admin.game[turns.UNDER_WAY]


def test_a_suspended_script_keeps_its_kinds_but_derives_none():
    body = """
    rule.add(units.KINDS, units.UnitKind("ogre", "Ogre", "X", movement=1, combat=1))
    @rule.derive(units.KINDS)
    def ghosts(figures, kind): return [kind.but(id=f"ghost-{kind.id}", name=f"Ghost {kind.name}")]
    @rule.during(turns.INCOME)
    def fail(game): raise ValueError
    """
    admin = enact(castle(), body)
    admin.submit(HOST, "decree Muster: place ogre for Ann at 1,1; place ghost-ogre for Ann at 1,1")
    admin.submit("Ann", "hold")
    admin.submit("Bob", "hold")
    assert sorted(kind for _, kind in admin.game.items(units.KIND)) == ["knight", "knight", "ogre"]
    assert [type(fault) for fault in admin.faults] == [Suspension]


def test_a_script_cannot_hold_a_turn_up_by_refusing_it():
    admin = enact(castle(), "@rule.during(turns.BIDDING)\ndef f(game): game.refuse('Never')")
    admin.submit("Ann", "hold")
    admin.submit("Bob", "hold")
    assert suspension(admin)
    assert not admin.game[turns.UNDER_WAY]


@pytest.mark.parametrize(
    ("statements", "reason"),
    [
        ("board.grid_of(10**6)", "It asked too much of a built-in function"),
        ("board.grid(game).path((1, 1), (99, 99))", "It asked too much of a built-in function"),
        ("game[units.SQUARE, 1] = (0, 11)", "The value of square must be a place on the board"),
        ("game[units.KIND, 1] = 'unicorn'", "The value of kind must be a kind of unit"),
        ("game.create(units.UNITS)", "It made a unit with no kind"),
        ("resources.add(game, 'Ann', 'gold', -99)", "The value of gold must be a whole number of at least 0"),
        ("game.happen(resources.Earned('Ann', -99, 'gold', 'tax'))", "The value of gold must be"),
        ("moving.halt(game, 1)\ngame[moving.TRAIL, 77] = ((1, 1),)", "that is not in the game"),
        ("game[units.KINDS]['knight'].cost['gold'] = 0", "It changed something that is not kept"),
        ("units.at(game, getattr(poke, 'actor'))", "The square of at must be a place on the board"),
    ],
)
def test_built_in_code_is_no_way_round_the_checks(statements, reason):
    admin = enact(castle(), on_poke(statements))
    before = state(admin)
    with pytest.raises(Illegal):
        admin.submit("Ann", "poke")
    assert reason in suspension(admin)
    assert state(admin) == before


def test_a_command_has_one_allowance_of_time_for_all_its_calls():
    admin = enact(nomic(), on_poke("game[POINTS, 'Ann'] -= 1\nfor n in range(200_000 + game[POINTS, 'Ann']): pass"))
    with pytest.raises(Illegal):
        admin.submit("Ann", "poke\n" * 1000)
    assert "1.0 second in one command" in suspension(admin)
    assert admin.game[POINTS, "Ann"] == 0


def test_one_game_plays_on_while_another_is_inside_a_script(monkeypatch):
    stuck, free = (
        enact(nomic(), on_poke("game[POINTS, 'Ann'] = 71")),
        enact(nomic(), on_poke("game[POINTS, 'Bob'] = 72")),
    )
    inside, released, run = threading.Event(), threading.Event(), sandbox.run

    def run_and_linger(image, code, inputs, host):
        def lingering(message):
            if threading.current_thread() is thread:
                inside.set()
                released.wait(30)
            return host(message)

        return run(image, code, inputs, lingering)

    monkeypatch.setattr(sandbox, "run", run_and_linger)
    thread = threading.Thread(target=stuck.submit, args=("Ann", "poke"))
    thread.start()
    assert inside.wait(30)
    free.submit("Ann", "poke")
    assert (stuck.game[POINTS, "Ann"], free.game[POINTS, "Bob"]) == (0, 72)
    released.set()
    thread.join()
    assert stuck.game[POINTS, "Ann"] == 71


def test_an_emergency_runs_no_script():
    body = """
    @rule.bar(Action)
    def nobody_moves(game, player): return "No."
    @rule.after(Event)
    def hears_all(game, event): game[POINTS, "Ann"] += 1
    @rule.on_repeal
    def cling(game): game[POINTS, "Bob"] = 99
    @rule.precedence
    def newest_first(standing): return -standing.number
    """
    admin = enact(nomic(), body)
    before = admin.game[POINTS, "Ann"]
    with pytest.raises(Illegal, match="No"):
        admin.submit("Ann", "resign")
    admin.submit("Ann", "emergency Stuck: repeal trial")
    admin.submit("Bob", "emergency yes 1")
    assert "house/trial" not in admin.game.law.rules
    assert (admin.game[POINTS, "Ann"], admin.game[POINTS, "Bob"]) == (before, 0)
