"""Small rulesets in the shapes that groups keep, and what each must give."""

import pytest

from lawspeaker import rulesets
from lawspeaker.engine import Malformed
from tests.counting import growth

LINE, BAR = "-" * 40, "=" * 40
HATS, TEA, SONG = "Everyone wears a hat.", "Tea is at four.\n\n1. Warm the pot.\n2. Pour.", "The loser sings."
INDENTED_TEA = "\n".join(f"      {line}" for line in TEA.split("\n"))
TITLED = [("Hats", HATS), ("Tea", TEA), ("Song", SONG)]
UNTITLED = [("", HATS), ("", TEA), ("", SONG)]

SHAPES = {
    "bold numbers": (
        f"# Club\n\n### *Immutable Rules*\n\n**101.** {HATS}\n\n### Mutable Rules\n\n**201.** {TEA}\n\n**202** {SONG}",
        ["101", "201", "202"],
        UNTITLED,
    ),
    "plain numbers": (
        f"IMMUTABLE RULES\n\n101. {HATS}\n\nMUTABLE RULES\n\n201. {TEA}\n\n202. {SONG}\n",
        ["101", "201", "202"],
        UNTITLED,
    ),
    "a plain list": (f"Our rules\n\n1. {HATS}\n2. {TEA}\n\n3. {SONG}\n", ["1", "2", "3"], UNTITLED),
    "headings with odd numbers": (
        f"# Club\n\nFrom the wiki.\n\n## Dress\n\n### Rule 4E1: Hats\n\n{HATS}\n\n## Meals\n\n### Rule 4E15: Tea\n\n"
        f"{TEA}\n\n**Rule 4E0: Song**\n\n{SONG}",
        ["4E1", "4E15", "4E0"],
        TITLED,
    ),
    "ruled, with contents and histories": (
        f"Table of Contents:\n\nDress\n   * Rule  7: Hats\nMeals\n   * Rule 12: Tea\n   * Rule  3: Song\n\n"
        f"{BAR}\nDress\n   What we wear.\n{LINE}\nRule 7/2 (Power=1.5)\nHats\n\n      {HATS}\n\nHistory:\n\n"
        f"Enacted by P1, 2 May 2020\n\n{LINE}\n{BAR}\nMeals\n{LINE}\nRule 12/0 (Power=3)\nTea\n\n{INDENTED_TEA}\n\n"
        f"{LINE}\nRule 3/1 (Power=1)\nSong\n\n      {SONG}\n\nAmended(1) by P9, 3 June 2021\n\n{LINE}\nTHE END\n",
        ["7", "12", "3"],
        TITLED,
    ),
    "reStructuredText": (
        f"====\nClub\n====\n\n.. contents::\n\nRule 1: Hats\n~~~~~~~~~~~~\n\n{HATS}\n\nRule 2: Tea\n~~~~~~~~~~~\n{TEA}"
        f"\n\nRule 3: Song\n~~~~~~~~~~~~\n\n{SONG}\n",
        ["1", "2", "3"],
        TITLED,
    ),
    "a wiki with no numbers": (
        f"__TOC__\n= Core =\n== Hats ==\n{HATS}\n=== Tea ===\n{TEA}\n= Extras =\n== Song ==\n{SONG}\n",
        ["1.1", "1.1.1", "2.1"],
        TITLED,
    ),
    "a wiki with bold numbers": (
        f"== Rules ==\n'''1. Hats.''' {HATS}\n\n'''2. Tea.''' {TEA}\n\n'''3. Song.''' {SONG}",
        ["1", "2", "3"],
        TITLED,
    ),
    "Markdown with no numbers": (
        f"# Club\n\nWelcome.\n\n## Preamble\n\nWe play.\n\n## Hats\n{HATS}\n\n## Tea\n{TEA}\n\n## Song\n{SONG}",
        ["1", "2", "3"],
        TITLED,
    ),
    "nested under contents": (
        "Contents\n\n1. Dress ..... 1\n   1.1 Hats ..... 1\n2. Meals ..... 2\n   2.1 Tea ..... 2\n   2.2 Song ... 3\n"
        f"\n1. Dress\n\n1.1 Hats\n{HATS}\n\n2. Meals\n\n2.1 Tea\n{TEA}\n\n2.2 Song\n{SONG}\n",
        ["1.1", "2.1", "2.2"],
        TITLED,
    ),
    "nested headings under links": (
        "- [1. Dress](#a)\n  - [1.1 Hats](#b)\n- [2. Meals](#c)\n  - [2.1 Tea](#d)\n\n## 1. Dress\n\n### 1.1 Hats\n\n"
        f"{HATS}\n\n## 2. Meals\n\n### 2.1 Tea\n\n{TEA}\n\n### 2.2 Song\n\n{SONG}\n\n## Change log\n\n### 1.0\nBegun.",
        ["1.1", "2.1", "2.2"],
        TITLED,
    ),
    "bold titles alone": (
        f"**Hats**\n\n{HATS}\n\n**Tea**\n\n{TEA}\n\n**Song**\n{SONG}\n\n*Amended by proposal 4.*\n\n---\n",
        ["1", "2", "3"],
        TITLED,
    ),
    "numbers last": (
        f"## Hats (Rule 5)\n{HATS}\n## Tea (Rule 9)\n{TEA}\n## Song (Rule 6)\n{SONG}",
        ["5", "9", "6"],
        TITLED,
    ),
    "roman numbers": (
        f"## Rule i.\n{HATS}\n## Rule ii.\n{TEA}\n## Rule iii.\n{SONG}\n# Repealed rules\n## Rule iv.\nNo dogs.",
        ["I", "II", "III"],
        UNTITLED,
    ),
}


def told(reading):
    return [(rule.facts.number, rule.title, rule.text) for rule in reading.rules]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_its_rules(shape):
    text, numbers, words = SHAPES[shape]
    assert told(rulesets.read(text)) == [(number, *each) for number, each in zip(numbers, words, strict=True)]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_way_that_a_file_was_saved_changes_nothing(shape):
    text = SHAPES[shape][0]
    rules = rulesets.read(text).rules
    titled = [f"{title}\n\n{text}" for title in ("The Tea Club, 2027", "# The Tea Club", "Tea Club\n========")]
    for saved in (text.replace("\n", "\r\n"), f"\ufeff{text}", f"\n\n{text}\n\n", text.replace("\n", " \n"), *titled):
        assert rulesets.read_files({"rules.txt": saved.encode()}).rules == rules
    for case in (str.upper, str.lower):
        assert repr(rulesets.read(case(text)).rules).lower() == repr(rules).lower()


def test_sections_mutability_power_and_revision_are_kept():
    facts = [rule.facts[1:5] for rule in rulesets.read(SHAPES["ruled, with contents and histories"][0]).rules]
    assert facts == [("Dress", None, "1.5", 2), ("Meals", None, "3", 0), ("Meals", None, "1", 1)]
    for shape in ("bold numbers", "plain numbers"):
        assert [rule.facts.mutable for rule in rulesets.read(SHAPES[shape][0]).rules] == [False, True, True]
    asides = f"**1.** *immutable.* {HATS}\n\n**2. Tea (Mutable)**\nPower: 2\n\n{TEA}"
    assert [(r.title, r.text, *r.facts[2:4]) for r in rulesets.read(asides).rules] == [
        ("", HATS, False, None),
        ("Tea", TEA, True, "2"),
    ]


def test_what_looks_like_a_heading_inside_a_rule_stays_there():
    body = "As is said in\nRule 2, hats count.\n\n#### Sizes\n\n```\n## Rule 9: Sample\n```\n\nRule 2 says more."
    assert told(rulesets.read(f"## Rule 1\n{body}\n## Rule 2\n{SONG}")) == [("1", "", body), ("2", "", SONG)]


def test_duplicates_are_reported_and_different_texts_both_kept():
    reading = rulesets.read(f"101. {HATS}\n\n101. {HATS}\n\n102. {SONG}\n\n102. Nobody sings.")
    assert told(reading) == [("101", "", HATS), ("102", "", SONG), ("102-2", "", "Nobody sings.")]
    assert reading.remarks == [
        "Rule 101 appears twice, word for word. It is kept once.",
        "Two different rules have the number 102. The later is kept as 102-2.",
    ]


def test_a_folder_gives_a_rule_for_each_file():
    files = {
        "README.md": "# About\nOur rules.",
        "rule10.md": f"---\nrule: 10\ntitle: Song\ntype: Mutable\nauthor: Ann\n---\n\n# Rule\n\n{SONG}\n",
        "immutable/9_Hats.md": HATS,
        "rule2.md": f"# Tea\n\n{TEA}\n\n## History\n\nFrom the start.",
        "rule3.md": "---\nstatus: repealed\n---\nNo dogs.",
    }
    reading = rulesets.read_files({name: text.encode() for name, text in files.items()})
    assert told(reading) == [("9", "Hats", HATS), ("2", "Tea", TEA), ("10", "Song", SONG)]
    assert [rule.facts.mutable for rule in reading.rules] == [False, None, True]
    assert [(each.place, each.kind) for each in reading.leftovers] == [
        ("README.md", "a file with no rule"),
        ("rule2.md, lines 8-10", "note"),
        ("rule3.md", "a file with no rule"),
        ("rule10.md, line 5", "front matter"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "is empty"),
        (b"Dear Ann,\n\nWe met on the 3rd.\n", "no line reads as a rule's heading"),
        (b"# A letter\n\nDear Ann.\n", "no line reads as a rule's heading"),
        ("1. Tea.\n2. Caf\xe9.".encode("latin-1"), r"not UTF-8 text \(see line 2\)"),
        ("1. Tea.\n2. Cake.".encode("utf-16-le"), "not UTF-8"),
        (b"%PDF-1.7", "is a PDF"),
        (b"number,text\n1,Tea.\n2,Cake, then more tea.", "Line 3 of the rules has more cells"),
        (b"text,#\nTea.,1\nCake.,n/a", '"n/a" is not a rule\'s number'),
        (b"| No | Text | Text |\n| 1 | Tea. |\n| 2 | Cake. |", "no line reads as a rule's heading"),
        (b'{"rules": [', "JSON"),
        (b'{"rules": [{"number": 1}]}', 'no "text"'),
        (b"a" * (rulesets.LARGEST + 1), "The limit is 1,000,000 bytes"),
        ("".join(f"Rule {n}: Tea.\n" for n in range(1001)).encode(), "The limit is 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_ruleset_is_refused_with_the_cause(content, cause):
    with pytest.raises(Malformed, match=cause):
        rulesets.read_files({"rules.txt": content})


def test_a_wide_header_is_read_once_and_not_for_each_row():
    def prepare(size):
        wide = "| No |" + "".join(f" Column {n} |" for n in range(size)) + "\n" + "| 1 | Tea. |\n" * size
        text = wide + "| No | Text |\n" + "".join(f"| {n} | {HATS * 3} |\n" for n in range(1, size + 1))

        def read():
            assert len(rulesets.read(text).rules) == size

        return read

    assert growth(prepare, 20) < 12
