import re

import pytest

from lawspeaker import rulesets
from lawspeaker.engine import adopting, amending
from lawspeaker.rulesets.citing import Index
from lawspeaker.service import reports, rulebook
from lawspeaker.web.templatetags.words import markdown, with_links
from lawspeaker.web.visits import hall
from tests.web.tables import MARKUP, Table

RULESET = f"""## Dress
### Rule 101: Hats
Everyone wears a red hat, whatever rules 102 and 4E15 say. `Rule 102` is code. {MARKUP}
## Meals
### Rule 102
Tea is at four.
### Rule 4E15: Song
The loser sings.
"""
DAY = 24 * 3600


@pytest.fixture(scope="module")
def table():
    """A proposal on each of the game's second and third days, and then a rule that only Ann knows."""
    table = Table("nomic", move_in=lambda game: adopting.adopt(game, rulesets.read(RULESET).rules))
    table.days = [hall.history(table.game, None)[0].time + days * DAY for days in range(-1, 4)]
    for number, changes in enumerate(("set vote_hours 48; reword 102: Tea is at five.", "repeal 4E15"), 1):
        hall.change(table.game, lambda admin: admin.set_clock(step=DAY))
        table.do("ann", f'propose "Change {number}": {changes}')
        table.do("bob", f"vote yes {number}")

    def whisper(game):
        pact = amending.add_text(game, "Pact", "Never pour for Bob.")
        amending.confine(game, game.law.rules[pact].rule, ["ann"])

    hall.change(table.game, lambda admin: (admin.set_clock(step=DAY), admin.intervene(whisper)))
    return table


def history(table, viewer, rule_id):
    return [*rulebook.history(table.game, hall.load_catalogue("nomic"), viewer, rule_id)][::-1]


def on_day(table, day, who="bob"):
    return table.get(who, f"rules?as_of={reports.moment(table.days[day])[:10]}").text


def test_a_rules_history_has_each_change_and_the_proposal_behind_it(table):
    tea = history(table, None, "house/rule-102")
    assert [(v.kind, v.after.text, v.proposals) for v in tea] == [
        ("enacted", "Tea is at four.", ()),
        ("amended", "Tea is at five.", (1,)),
    ]
    assert [(v.kind, v.proposals) for v in history(table, None, "house/rule-4e15")] == [
        ("enacted", ()),
        ("repealed", (2,)),
    ]
    assert ["48 hours" in v.after.text for v in history(table, None, "procedure/voting")] == [False, True]
    assert "<del>four. </del><ins>five.</ins>" in table.get("bob", "rules/house/rule-102").text
    assert "<del>Rule 4E15: Song" in table.get("bob", "rules/house/rule-4e15").text
    assert "4E15. Song" in table.get("bob", "rules").text.partition("Repealed rules")[2]


def test_the_rulebook_of_any_day(table):
    assert "had not begun" in on_day(table, 0)
    said = [[words in on_day(table, day) for words in ("at four", "at five", "loser sings")] for day in (1, 2, 3)]
    assert said == [[True, False, True], [False, True, True], [False, True, False]]
    assert "is not a date" in table.get("bob", "rules?as_of=Tuesday").text


def test_a_secret_rule_is_in_no_other_viewers_rulebook(table):
    for page in ("rules", "rules?q=pour", "rules?as_of=2999-01-01", "rules?format=json", "rules/house/pact", "propose"):
        assert ["Never pour" in table.get(who, page).text for who in ("ann", "bob", "host")] == [True, False, False]


def test_citations_are_links_and_markup_stays_text(table):
    page = table.get("bob", "rules").text
    assert f'whatever rules <a href="{table.url}rules/house/rule-102"' in page
    assert "<code>Rule 102</code>" in page
    assert MARKUP not in page
    assert "101. Hats" in table.get("bob", "rules/house/rule-102").text.partition("cite or need it")[2]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("<b> & *X* &lt;", '<p>&lt;b&gt; &amp; <em><a href="/&quot;">X</a></em> &lt;</p>'),
        ("`X` X", '<p><code>X</code> <a href="/&quot;">X</a></p>'),
        ("```\nX\n```\nX", '<pre><code>X\n</code></pre>\n<p><a href="/&quot;">X</a></p>'),
    ],
)
def test_links_are_put_among_words_alone(text, linked):
    assert with_links(text, every_x).strip() == linked


def test_a_players_own_link_is_left_as_it_is():
    text = """[X](/X '"></a> X <a ')"""
    assert with_links(text, every_x) == markdown(text)


def every_x(words):
    return [(at, at + 1, '/"') for at, letter in enumerate(words) if letter == "X"]


def test_the_rulebook_follows_an_amendment_at_once():
    table = Table("nomic")
    assert "or after 96 hours" in table.get("bob", "rules").text
    table.do("host", "decree Haste: set vote_hours 47")
    assert "or after 47 hours" in table.get("bob", "rules").text


def test_search_and_citations_go_by_words_and_numbers():
    index = Index({rule.facts.number: rule for rule in rulesets.read(RULESET).rules})
    found = [index.search(query) for query in ("TEA", "rule 102", "sing loser", '"hat red"', "meals")]
    assert found == [["102"], ["102", "101"], ["4E15"], [], ["102", "4E15"]]
    text = 'See Rules 101-102, R101, rule 4e15. Not rule 7, but the rule "Song"; 101 hats.'
    cited = [(text[start:end], id) for start, end, id in index.citations(text)]
    assert cited == [("101", "101"), ("102", "102"), ("R101", "101"), ("4e15", "4E15"), ("Song", "4E15")]


@pytest.mark.parametrize("form", ["md", "txt", "json"])
def test_a_download_reads_back_as_the_games_own_rules(table, form):
    rules = rulesets.read(table.get("bob", f"rules?format={form}").text).rules
    hats, tea, _ = rulesets.read(RULESET).rules
    assert rules == [hats, tea._replace(text="Tea is at five.")]


def test_a_game_with_no_imported_rules_exports_them_all():
    table = Table("castle")
    with hall.reading(table.game) as admin:
        in_force = list(rulebook.in_force(admin.view("ann")).values())
    assert rulesets.read(table.get("ann", "rules?format=md").text).rules == in_force


def test_a_long_history_comes_a_page_at_a_time_with_every_change_once():
    table = Table("nomic")
    for hours in range(101, 116):
        hall.submit(table.game, "host", f"decree Slower: set vote_hours {hours}")
    pages = [table.get("bob", "rules/procedure/voting").text]
    while earlier := re.search(r'href="(\?before=\d+)', pages[-1]):
        pages.append(table.get("bob", f"rules/procedure/voting{earlier[1]}").text)
    assert len(pages) == 3
    assert re.findall(r"vote_hours is now (\d+)", "".join(pages)) == [str(hours) for hours in range(115, 100, -1)]
    assert "The game began with it." in pages[-1]
