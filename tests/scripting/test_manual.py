import re
from pathlib import Path

import pytest

from lawspeaker.scripting import reference
from lawspeaker.simulation.scenario import play

ROOT = Path(__file__).parent.parent.parent
EXAMPLES = ROOT / "examples" / "scripts"
TUTORIAL = (ROOT / "docs" / "scripts.md").read_text(encoding="utf-8")
REFERENCE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language} ?(.*)\n((?s:.*?))^```", page, re.MULTILINE)


@pytest.mark.parametrize("page", [TUTORIAL, REFERENCE], ids=["scripts.md", "api.md"])
def test_each_script_in_a_page_passes_its_scenario(page, tmp_path):
    for (name, source), (_, scenario) in zip(blocks(page, "python"), blocks(page, "play"), strict=True):
        (tmp_path / name).write_text(source, encoding="utf-8")
        (tmp_path / "it.play").write_text(scenario, encoding="utf-8")
        assert f"script {name}" in scenario
        assert play(tmp_path / "it.play").expectations_met > 0
    assert blocks(page, "python")


def test_the_reference_is_what_the_code_makes():
    assert reference.markdown() == REFERENCE, "Run: python -m lawspeaker.scripting.reference > docs/api.md"


def test_the_tutorial_shows_the_examples_as_they_are():
    assert blocks(TUTORIAL, "python")[0] == ("reward.py", (EXAMPLES / "reward.py").read_text(encoding="utf-8"))
    for example in EXAMPLES.glob("*.py"):
        assert f"| `{example.name}` |" in TUTORIAL
        assert f"script {example.name}" in example.with_suffix(".play").read_text(encoding="utf-8")
