"""The manual's pages and the examples, for the tests that run them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    """Each fenced block of a page, with the file name that follows its language."""
    return re.findall(rf"^```{language}\b ?(.*)\n((?s:.*?))^```", text_of(page), re.MULTILINE)


def block(page, language):
    return blocks(page, language)[0][1]


def example_script(name):
    return text_of(f"examples/scripts/{name}.py")
