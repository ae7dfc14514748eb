from lawspeaker.engine import Rule
from tests.small_games import start


def order_of(claims):
    """Run one step with a clause from each of the rules a, b and c, oldest first, and these claims."""
    base, ran = Rule("test/base", "Base", text=""), []
    step = base.step("step")
    clauses = {name: (lambda game, name=name: ran.append(name)) for name in "abc"}
    rules = [Rule(f"test/{name}", name, text="") for name in "abc"]
    for rule, name in zip(rules, "abc", strict=True):
        named = {claim: [clauses[other]] for who, claim, other in claims if who == name}
        rule.during(step, **named)(clauses[name])
    start([base, *rules]).intervene(lambda game: game.run(step))
    return "".join(ran)


def test_with_no_claim_precedence_decides():
    assert order_of([]) == "abc"


def test_a_claim_beats_precedence():
    assert order_of([("c", "before", "a")]) == "cab"
    assert order_of([("a", "after", "b")]) == "bac"


def test_opposed_claims_cancel():
    assert order_of([("b", "before", "a"), ("a", "before", "b")]) == "abc"


def test_a_clause_is_overridden_by_name():
    assert order_of([("c", "overrides", "a")]) == "bc"
