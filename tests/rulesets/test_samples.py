"""Whole rulesets in the files under samples/, each followed by the rules that it must give.

A sample begins at "%%% its name", each file of a folder at "%% file its/path", and the rules at "%%". Each rule is
"number | title | text", with its spacing closed up. A lone * stands for any number or title, and … for any words.
"""

import re
from pathlib import Path

import pytest

from lawspeaker import rulesets


def samples():
    for path in sorted(Path(__file__).with_name("samples").iterdir()):
        for sample in path.read_text(encoding="utf-8").split("%%% ")[1:]:
            name, _, rest = sample.partition("\n")
            text, _, rules = rest.partition("%%\n")
            alone, *parts = re.split(r"%% file (.+)\n", text)
            files = dict(zip(parts[::2], parts[1::2], strict=True)) or {"rules": alone}
            expected = [[cell.strip() for cell in rule.split("|", 2)] for rule in rules.splitlines()]
            yield pytest.param(files, expected, id=name)


def fits(pattern, words):
    return pattern == "*" or re.fullmatch(".*".join(re.escape(part.strip()) for part in pattern.split("…")), words)


def told(files, saved=lambda text: text):
    reading = rulesets.read_files({name: saved(text).encode() for name, text in files.items()})
    return [[rule.facts.number, rule.title, " ".join(rule.text.split())] for rule in reading.rules]


@pytest.mark.parametrize(("files", "expected"), list(samples()))
def test_a_sample_gives_its_rules_however_it_was_saved(files, expected):
    rules = told(files)
    assert len(rules) == len(expected), rules
    assert all(all(map(fits, wanted, rule)) for wanted, rule in zip(expected, rules, strict=True)), rules
    assert told(files, lambda text: "\ufeff" + text.replace("\n", "\r\n")) == rules
    if len(files) == 1:
        assert told(files, lambda text: f"Our Club, 2027\n\n{text}") == rules
