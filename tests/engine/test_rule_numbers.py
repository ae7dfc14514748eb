import pytest

from lawspeaker import games
from lawspeaker.engine import Admin, Malformed, adopting, report
from lawspeaker.engine.facts import Facts
from lawspeaker.engine.references import RULES

BROUGHT = [
    ("", "Be kind.", Facts("1", mutable=False)),
    ("Hats", "Wear one.", Facts("4E15", "Dress", power="1.5", revision=3)),
    ("", "Sing.", Facts("7")),
]


@pytest.fixture
def admin():
    return Admin.found(games.load("nomic"), ["Ann", "Bo"], clock_rate=0, move_in=lambda g: adopting.adopt(g, BROUGHT))


def passes(admin, changes, number=1):
    admin.submit("Ann", f'propose "New": {changes}')
    admin.submit("Bo", f"vote yes {number}")
    return {rule["number"]: rule for rule in report.whole(admin.view(None))["rules"]}


def test_imported_rules_keep_their_numbers_and_the_working_rules_stand_apart(admin):
    rules = passes(admin, "repeal 7; enact courtesy; reword rule 1: Be very kind.")
    assert [number for number, rule in rules.items() if rule["imported"]] == [1, "4E15"]
    assert all(number.startswith("W") for number, rule in rules.items() if not rule["imported"])
    assert (rules[1]["title"], rules[1]["text"], rules[1]["mutable"]) == ("Rule 1", "Be very kind.", False)
    assert [rules["4E15"][fact] for fact in ("section", "power", "revision")] == ["Dress", "1.5", 3]
    with pytest.raises(Malformed, match='no rule "2"'):
        admin.submit("Ann", 'propose "Second": repeal 2')


def test_a_new_rule_in_words_takes_a_number_that_was_never_used(admin):
    assert passes(admin, "repeal 7; text Dance.")[8]["text"] == "Dance."


def test_a_renumbered_rule_answers_to_both_numbers(admin):
    admin.intervene(lambda game: adopting.restate(game, "house/rule-7", number="301"))
    view = admin.view(None)
    assert {RULES.read(view, cited) for cited in ("7", "301", "Rule 301")} == {"house/rule-7"}
    assert view.law.rules["house/rule-7"].title == "Rule 301"
