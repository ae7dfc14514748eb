"""How a script gets into a game: checked, voted on, attached, replaced and stored."""

import subprocess
import sys

import pytest

from lawspeaker import games, scripting
from lawspeaker.engine import HOST, Admin, Illegal, Malformed, Refusal, report
from lawspeaker.engine.imagining import imagine
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import changes, proposals, scripts
from lawspeaker.scripting import compiler, sandbox
from tests.manual import example_script
from tests.scripting.tables import castle, enact, nomic, on_poke, script, suspension
from tests.small_games import reloaded, told

REWARD = example_script("reward")


def shown(admin, name):
    return next(rule for rule in report.whole(admin.view(None))["rules"] if rule["id"] == name)


def test_a_script_is_proposed_voted_in_and_enforced():
    admin = nomic()
    admin.submit("Ann", 'propose "Pay": set voting.vote_hours 48', REWARD)
    assert scripts.sources(admin.view("Bob"), 1) == [REWARD]
    text = "The author of a proposal gains 10 points when it is accepted."
    assert admin.game[proposals.COMPARISONS, 1][-1] == ("Reward", "", text)
    admin.submit("Bob", "vote yes 1")
    rule = shown(admin, "reward")
    assert (rule["qualified_id"], rule["title"], rule["text"]) == ("house/reward", "Reward", text)
    assert (rule["proposals"], rule["scripted"], rule["by_hand"]) == ((1,), True, False)
    assert shown(admin, "voting")["parameters"]["vote_hours"] == 48
    admin.submit("Bob", 'propose "Hats": text Hats.')
    admin.submit("Ann", "vote yes 2")
    assert admin.game[POINTS, "Bob"] == 10


def test_the_source_arrives_as_it_was_written_but_for_line_ends():
    admin = nomic()
    source = script(admin, on_poke('game.happen(Said("\u201cTwo  spaces\u201d;\u00a0kept"))  \t'))
    admin.act(proposals.Propose("Ann", "Exact", (changes.AddScript("Ann", "\ufeff" + source.replace("\n", "\r\n")),)))
    admin.submit("Bob", "vote yes 1")
    assert scripting.source_of(admin.view(None), admin.game.law.rules["house/trial"].rule) == source
    admin.submit("Ann", "poke")
    assert told(admin)[-1] == "It says: \u201cTwo  spaces\u201d;\u00a0kept"


def test_a_built_in_rule_shows_its_source_with_its_parts():
    source = scripting.source_of(castle().view(None), units.rule)
    assert source.startswith('"""Units stand on the board')
    assert "def each_takes_its_step(" in source


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("game: Game, accepted", "game: Game accepted", 12, "This is not Python"),
        ("points.POINTS", "points.POINT", 14, "has no member `POINT`"),
        ("if accepted.author", "if accepted.autor", 13, "has no attribute `autor`"),
        ("game.players", "game.player", 13, "has no attribute `player`"),
        ("game.players", "game.finish('won', [])", 13, "has no attribute `finish`"),
        ("+= game[REWARD]", "= 'ten'", 14, "Invalid subscript assignment"),
        ("proposals.Accepted)\n", "proposals.Acepted)\n", 11, "there is `Accepted`"),
        ("import proposals", "import proposal", 5, "there is `proposals`"),
        ("nomic.rules import points", "castle.rules.land import board as points", 4, "its own game's rules"),
        ("from lawspeaker.procedure import proposals", "import os", 5, "cannot `import os`"),
        ("from lawspeaker.procedure import proposals", "from time import time", 5, "cannot import from time"),
        ("from lawspeaker.procedure import proposals", "import random", 5, "cannot `import random`"),
        ("import Game, Rule", "import Admin, Game, Rule", 3, "has no `Admin` for scripts"),
        ("game.players", "open('players.txt')", 13, "cannot use `open`"),
        ("game.players", "eval('[]')", 13, "cannot use `eval`"),
        ("game.players", "game.__class__", 13, "cannot use `__class__`"),
        ("game.players", "_ls_ask('x')", 13, "the sandbox's own"),
        ("    if accepted", "    global REWARD\n    if accepted", 13, "keeps nothing between calls"),
        ('"reward", 10)', '"reward", 10, most=5)', 8, "must be a whole number of at least 0 and at most 5"),
        ('"reward", 10)', '"reward", 10)\nwhile True: pass', 9, "went round more than"),
        ('"reward", 10)', '"reward", 10)\nrule.variable("x", holds=list[int], default=[])', 9, "can hold only"),
        ('"reward", 10)', '"reward", 10)\nRule("two", "Two")', 9, "declares one Rule"),
        ('"reward", 10)', '"reward", 10)\nrule.parameter("reward", 1)', 9, "declares reward twice"),
        ("game.players", "(" * 300 + ")" * 300, 13, "This is not Python"),
        ("game.players", "1" + "+1" * 9000, 1, "nested too deeply"),
        ("game.players", "'\0'", 13, "invisible character U+0000"),
        ("resigned since", "\u202e", 13, "invisible character U+202E"),
        ("game.players", "game.players #" + "x" * 30_000, 1, "at most 30,000 characters"),
    ],
    ids=lambda value: str(value)[:20].replace("\0", ""),
)
def test_a_problem_is_found_on_its_line_and_refuses_the_proposal(old, new, line, words):
    admin, source = nomic(), REWARD.replace(old, new)
    problems = scripting.check(admin.view("Ann"), source)
    assert any(problem.line == line and words in problem.message for problem in problems), problems
    with pytest.raises(Malformed, match=f"Line {line}: "):
        admin.submit("Ann", 'propose "Pay"', source)
    assert not admin.game.all(proposals.PROPOSALS)


@pytest.mark.parametrize(
    ("command", "source", "words"),
    [
        ('propose "Pay"', "", "The script is empty"),
        ('propose "Pay"', "x = 1", "A script declares its rule"),
        ('propose "Pay": script', None, "Send a script with that"),
        ('propose "Pay": enact nonsense', REWARD, 'There is no rule "nonsense"'),
        ("resign", REWARD, "A script goes with one command"),
        ('propose "Pay": repeal winning, points', REWARD, '"the script" needs "points"'),
        ('propose "Pay": rescript voting', REWARD, "Only a rule that the players wrote"),
    ],
)
def test_a_script_in_the_wrong_place_is_refused(command, source, words):
    with pytest.raises(Refusal, match=words):
        nomic().submit("Ann", command, source)


def test_a_game_loaded_without_the_sandbox_says_so():
    with pytest.raises(Illegal, match="without the sandbox"):
        Admin.found(games.load("nomic"), ["Ann"]).submit("Ann", 'propose "Pay"', REWARD)


def with_hats():
    admin = nomic()
    admin.submit(HOST, 'decree "Top hats": declare number hats; declare private number purse; text Wear hats.')
    return admin, example_script("top_hats")


def test_an_objection_sends_the_hosts_script_to_a_vote_and_the_rule_keeps_its_words():
    admin, source = with_hats()
    admin.submit(HOST, "decree Rich: edit points of Ann to 30; edit purse of Ann to 4")
    before = shown(admin, "top-hats")
    admin.submit(HOST, "attach top-hats", source)
    (waiting,) = scripts.attachments(admin.view("Bob"))
    assert waiting == (1, "house/top-hats", waiting.summary, source, admin.now() + 48 * 3600)
    with pytest.raises(Illegal, match="waiting already"):
        admin.submit(HOST, "attach top-hats", source)
    admin.submit("Bob", "object 1")
    assert (scripts.attachments(admin.view("Bob")), scripts.sources(admin.view("Bob"), 1)) == ([], [source])
    admin.submit("Ann", "vote yes 1")
    admin.submit("Bob", "vote yes 1")
    after = shown(admin, "top-hats")
    assert (after["text"], after["title"], after["scripted"]) == (before["text"], "Top hats", True)
    assert report.whole(admin.view("Ann"))["players"][0]["attributes"].items() >= {"hats": 3, "purse": 4}.items()
    with pytest.raises(Illegal, match="No rule in words is without a script"):
        admin.submit(HOST, "attach top-hats", source)


def test_an_attached_script_declares_the_private_things_that_it_reads():
    admin, source = with_hats()
    admin.submit(HOST, "attach top-hats", source.replace('"Top hats")', '"Top hats", reads=[top_hats.PURSE])'))
    assert told(admin)[-1].endswith("It reads these secrets: top-hats.purse.")


def test_rewording_can_attach_a_script():
    admin, source = with_hats()
    admin.submit("Ann", 'propose "Exactly": reword top-hats (with a script): One for ten points.', source)
    admin.submit("Bob", "vote yes 1")
    assert shown(admin, "top-hats")["text"].startswith("One for ten points.")
    assert shown(admin, "top-hats")["scripted"]

    admin.submit("Ann", 'propose "Pay": reword points (with a script): Authors score.', REWARD)
    admin.submit("Bob", "vote yes 2")
    assert (shown(admin, "points")["text"], shown(admin, "reward")["scripted"]) == ("Authors score.", True)


FIRST = """
KEPT = rule.variable("kept", holds=int, default=0, seen_by=EVERYONE)
RETYPED = rule.variable("retyped", holds=int, default=0, seen_by=EVERYONE)
DROPPED = rule.variable("dropped", holds=int, default=0, seen_by=EVERYONE)
@rule.on_enact
def start(game):
    game[KEPT], game[RETYPED], game[DROPPED] = 1, 2, 3
"""
SECOND = """
KEPT = rule.variable("kept", holds=int, default=0, seen_by=EVERYONE)
RETYPED = rule.variable("retyped", holds=str, default="", seen_by=EVERYONE)
@rule.migrate(to=2)
def tenfold(game):
    game[KEPT] *= 10
"""


def test_a_new_script_keeps_what_still_fits_and_migrates_it():
    admin = enact(nomic(), FIRST)
    admin.submit(HOST, "decree Better: rescript trial", '"""Second."""\n' + script(admin, SECOND, rule="revision=2"))
    assert {name: cells for name, cells in admin.snapshot().tables.items() if name.startswith("house/")} == {
        "house/trial.kept": [(None, 10)]
    }
    assert shown(admin, "trial")["text"] == "Second."
    admin.submit(HOST, "decree Enough: repeal trial")
    assert not [name for name in admin.snapshot().tables if "house/" in name or name.endswith(".script")]


def test_a_script_needs_the_players_rules_that_it_imports():
    admin = enact(nomic(), FIRST)
    uses = on_poke("game[trial.DROPPED] += 1", "from lawspeaker.house import trial")
    enact(admin, uses, "user")
    admin.submit("Ann", "poke")
    assert report.whole(admin.view(None))["values"]["dropped"] == 4
    with pytest.raises(Illegal, match='"user" needs "trial"'):
        admin.submit(HOST, "decree Enough: repeal trial")
    with pytest.raises(Illegal, match="uses it in turn"):
        admin.submit(HOST, "decree Round: rescript trial", script(admin, "from lawspeaker.house import user"))

    admin.submit(HOST, "decree Same: rescript trial", script(admin, FIRST + "EXTRA = 1"))
    admin.submit("Ann", "poke")
    assert report.whole(admin.view(None))["values"]["dropped"] == 5
    admin.submit(HOST, "decree Less: rescript trial", script(admin, SECOND))
    with pytest.raises(Illegal, match="suspended"):
        reloaded(admin).submit("Ann", "poke")


def test_a_script_can_be_the_rule_of_precedence():
    admin = nomic()
    for name in ("old", "new"):
        enact(admin, f"@rule.bar(proposals.Propose)\ndef f(game, player): return '{name}'", name)
    assert admin.view("Ann").bar(proposals.Propose, "Ann").reason == "old"
    enact(admin, "@rule.precedence\ndef newest_first(standing): return -standing.number")
    assert reloaded(admin).view("Ann").bar(proposals.Propose, "Ann").reason == "new"


def test_loading_a_game_runs_no_script(monkeypatch):
    admin = enact(nomic(), "@rule.precedence\ndef newest_first(standing): return -standing.number")
    for name in ("lottery", "safe", "underdog"):
        admin.submit(HOST, "decree More", example_script(name))
    compiler.build.cache_clear()
    monkeypatch.setattr(compiler, "_built", {})
    with monkeypatch.context() as patched:
        patched.setattr(sandbox, "_session", None)
        twin = reloaded(admin)
    assert twin.game.law.rules["house/safe"].rule is not admin.game.law.rules["house/safe"].rule
    assert report.whole(twin.view("Ann")) == report.whole(admin.view("Ann"))
    assert not twin.faults


def test_a_preview_redraws_a_scripts_secret():
    admin = nomic()
    admin.submit(HOST, "decree More", example_script("safe"))
    drawn = {dict(imagine(admin, "Ann", seed).snapshot().tables["house/safe.combination"])[None] for seed in range(4)}
    assert len(drawn) > 1


def test_a_clause_is_called_only_for_what_it_names(monkeypatch):
    admin = nomic()
    admin.submit(HOST, "decree Pay", REWARD)
    monkeypatch.setattr(sandbox, "_session", None)
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Bob", "vote no 1")
    assert (admin.game[proposals.STATUS, 1], suspension(admin, "reward")) == ("rejected", None)


def test_a_call_that_repeats_an_earlier_one_of_the_same_script_does_not_enter_the_sandbox(monkeypatch):
    five, again, six = (enact(nomic(), on_poke(f"game[POINTS, 'Ann'] += {points}")) for points in (5, 5, 6))
    five.submit("Ann", "poke")
    six.submit("Ann", "poke")
    monkeypatch.setattr(sandbox, "_session", None)
    again.submit("Ann", "poke")
    assert [admin.game[POINTS, "Ann"] for admin in (five, again, six)] == [5, 5, 6]


def test_a_game_without_scripts_never_imports_the_sandbox():
    code = (
        "import sys; from lawspeaker import scripting; from lawspeaker.engine import Admin; "
        "Admin.found(scripting.load_game('nomic'), ['Ann']).submit('Ann', 'propose Hats: text Hats.'); "
        "print('pydantic_monty' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
