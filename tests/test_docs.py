"""The manual's examples work as written."""

import re
import shlex

import pytest
from typer.main import get_command

from lawspeaker import scripting
from lawspeaker.cli import app
from lawspeaker.engine import Admin
from lawspeaker.simulation.scenario import play
from tests.manual import ROOT, block, text_of
from tests.programs import Lawspeaker


def test_the_readmes_commands(tmp_path):
    lawspeaker = Lawspeaker(tmp_path)
    outputs = [lawspeaker(*shlex.split(line)[1:]) for line in block("README.md", "sh").splitlines()]
    assert "Bob: points 5" in outputs[-1]


def test_the_scenario_page(tmp_path):
    (tmp_path / "page.play").write_text(block("docs/scenarios.md", "play"))
    assert play(tmp_path / "page.play").expectations_met == 4


def test_the_engine_page():
    names = {}
    exec(block("docs/engine.md", "python"), names)
    assert names["admin"].game.players == ["Green", "Red"]


def test_every_change_in_the_players_tables_can_be_made():
    cells = re.findall(r"^\| (`.*?) \|", text_of("docs/proposals.md"), re.MULTILINE)
    changes = [change for cell in cells for change in re.findall(r"`(.*?)`", cell)]
    assert len(changes) > 20
    for change in changes:
        game = Admin.found(scripting.load_game("castle"), ["Green", "Red"], seed=1, clock_rate=0)
        game.submit("host", "decree Hats: text Wear hats.; place knight for Red at 1,1")
        game.submit("host", f"decree Test: {change}")
        assert not game.faults


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#\s]*)(?:#([^)]+))?\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert heading in ["-".join(re.findall(r"\w+", words.lower().replace("'", ""))) for words in headings]


def test_the_readme_links_to_every_page():
    readme = text_of("README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in readme] == []


def test_the_page_of_procedures(tmp_path):
    (tmp_path / "page.play").write_text(block("docs/procedures.md", "play"))
    assert play(tmp_path / "page.play").expectations_met == 1
    named = re.findall(r"^\| `([a-z-]+)` \|", text_of("docs/procedures.md"), re.MULTILINE)
    nomic = scripting.load_game("nomic")
    assert set(named) <= {*nomic.presets, *(rule.short_id for rule in nomic.rules)}


def test_every_test_that_a_promise_names_exists():
    named = re.findall(r"`(\S+\.(?:py|play))(?:::(\w+))?`", text_of("docs/trust.md"))
    assert len(named) > 40
    for path, test in named:
        assert (f"def {test}(" if test else "") in (ROOT / "tests" / path).read_text(), test


def test_the_page_of_commands_has_every_command_and_option_and_no_other():
    listed = {}
    for name, rest in re.findall(r"^\| `([a-z-]+) (.*?)` \|", text_of("docs/commands.md"), re.MULTILINE):
        listed.setdefault(name, set()).update(re.findall(r"--[a-z-]+", rest))
    commands = get_command(app).commands
    commands["mail"] = commands["mail"].commands["deliver"]
    assert listed == {
        name: {each.opts[0] for each in command.params if each.opts[0].startswith("--")}
        for name, command in commands.items()
    }
