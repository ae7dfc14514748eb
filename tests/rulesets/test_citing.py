from lawspeaker.engine.facts import Facts
from lawspeaker.rulesets import Written
from lawspeaker.rulesets.citing import Index


def test_each_way_of_citing_a_number_is_a_link():
    index = Index({f"id-{number}": Written("", "", Facts(number)) for number in ("12", "2a", "IV", "2.3")})
    text = "See R12, § 2a, Article IV and rule 2.3. But not R13, an article of faith or 12 hats."
    assert [(text[start:end], id) for start, end, id in index.citations(text)] == [
        ("R12", "id-12"),
        ("§ 2a", "id-2a"),
        ("Article IV", "id-IV"),
        ("2.3", "id-2.3"),
    ]
