import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lawspeaker import rulesets
from lawspeaker.engine import Malformed
from lawspeaker.engine.facts import Facts
from lawspeaker.rulesets import Written, exports

# Each W becomes a word that is used nowhere else, and each N a number.
LINES = [
    "", "", "", "", "W W.", "W W W.", "W", "    W W.", "N. W W.", "N. W", "N.N W", "N) W.", "**N.** W.", "**N. W** W.",
    "**N** *W*", "# W", "## W", "### W", "## N. W", "### N.N W", "### Rule N: W", "## Rule N", "Rule N/N (Power=N)",
    "Rule N: W", "* Rule N: W", "== W ==", "=== Rule N W ===", "-" * 30, "=" * 30, "---", "```", "History:", "> W",
    "Amended by W in N", "W rules", "## Repealed rules", "Contents", "Section N: W", "title: W", "author: W",
    "- W W", "# W W.", "N W", "W W of", "N. **W.** W W.", "N. W ..... N", "N. [W](#a)", "Rule N: Repealed", "Title: W",
    "| Rule | Text | Note |\n| N | W | W |\n| N | W W | W |", "===== W =====", "W\nRule N",
    "A. W\nB. W W.", "(a) W.\n(b) W.", "I. W\n\nII. W", "N(a) W.", "** W :W:", "#+TITLE: W",
]  # fmt: skip


def jumble(chance, words):
    def fill(found):
        return f"word{next(words)}x" if found[0] == "W" else str(chance.choice([1, 2, 3, 4, 101, 102]))

    kinds = LINES[:7] + chance.sample(LINES, chance.randint(2, 12))
    return re.sub(r"\b[WN]\b", fill, "\n".join(chance.choices(kinds, k=chance.randint(1, 40))))


@pytest.mark.parametrize("files", [1, 3])
def test_every_word_is_in_one_rule_or_one_leftover_or_in_a_sections_name(files):
    read = 0
    for seed in range(900 // files):
        chance, words = Random(seed), iter(range(10_000))
        texts = {f"rule{n}.md": chance.choice(["", "---\nid: 7\n"]) + jumble(chance, words) for n in range(files)}
        try:
            reading = rulesets.read_files({name: text.encode() for name, text in texts.items()})
        except Malformed:
            continue
        read += 1
        parts = [*(f"{rule.title} {rule.text}" for rule in reading.rules), *(each.text for each in reading.leftovers)]
        sections = set(re.findall(r"word\d+x", " ".join(rule.facts.section for rule in reading.rules)))
        found = [*re.findall(r"word\d+x", " ".join(parts)), *sections]
        assert sorted(found) == sorted(re.findall(r"word\d+x", " ".join(texts.values()))), seed
    assert read > 500 / files


AWKWARD = [
    "### Rule 5: Hats", "## Dress", "\\### x", "\\", "Rule 7", "== Dress ==", "(immutable)", "(power 2)",
    "History:", "```",
    "---", "1. ", "    ", "\t", " ", "\n", "\n\n", "**", ":", "#", "{hours}", '"', "<b>", "é雪\u2028", exports.MARK,
]  # fmt: skip
texts = st.lists(st.sampled_from(AWKWARD) | st.text("ab ", max_size=4), max_size=12).map("".join).map(str.strip)
lines = texts.map(lambda text: " ".join(text.split()))
numbers = st.sampled_from(["1", "07", "101", "4E15", "2.3", "6-10", "-216", "IV", "319b"])
facts = st.builds(
    Facts,
    numbers,
    lines,
    st.none() | st.booleans(),
    st.sampled_from([None, "0.1", "2.0", "3"]),
    st.none() | st.integers(0, 99),
    st.just(False),
    st.lists(numbers, max_size=2).map(tuple),
)
rulebooks = st.lists(
    st.builds(Written, lines, texts, facts), min_size=1, max_size=4, unique_by=lambda r: r.facts.number
)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(rulebooks)
def test_an_export_reads_back_unchanged(rules):
    working = [Written("Voting", "More Yes than No.", Facts("W1"))]
    for form in ("md", "txt", "json"):
        exported = exports.write(form, "Club", rules, working)
        assert rulesets.read(exported).rules == rules
        assert rulesets.read("\ufeff" + exported.replace("\n", "\r\n")).rules == rules
