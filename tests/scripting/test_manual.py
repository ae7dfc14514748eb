import pytest

from lawspeaker.scripting import reference
from lawspeaker.simulation.scenario import play
from tests.manual import EXAMPLES, blocks, example_script, text_of


@pytest.mark.parametrize("page", ["docs/scripts.md", "docs/api.md"])
def test_each_script_in_a_page_passes_its_scenario(page, tmp_path):
    for (name, source), (_, scenario) in zip(blocks(page, "python"), blocks(page, "play"), strict=True):
        (tmp_path / name).write_text(source, encoding="utf-8")
        (tmp_path / "it.play").write_text(scenario, encoding="utf-8")
        assert f"script {name}" in scenario
        assert play(tmp_path / "it.play").expectations_met > 0
    assert blocks(page, "python")


def test_the_reference_is_what_the_code_makes():
    assert reference.markdown() == text_of("docs/api.md"), "Run: python -m lawspeaker.scripting.reference > docs/api.md"


def test_the_tutorial_shows_the_examples_as_they_are():
    assert blocks("docs/scripts.md", "python")[0] == ("reward.py", example_script("reward"))
    for example in EXAMPLES.glob("scripts/*.py"):
        assert f"| `{example.name}` |" in text_of("docs/scripts.md")
        assert f"script {example.name}" in text_of(example.with_suffix(".play"))
