"""Finding a rulebook's rules by their words, and the places where one cites another."""

import re
from collections.abc import Iterator, Mapping

from lawspeaker.engine.notation import words_of
from lawspeaker.rulesets.model import Written

_NUMBER = r"-?\w{1,20}(?:[.-]\w{1,20}){0,6}"
_CITATION = re.compile(
    rf"\b(?:rules?\s{{1,20}}#?(?P<numbers>{_NUMBER}(?:(?:,|,?\s(?:and|or|to|through))\s(?=\d){_NUMBER}){{0,20}})"
    rf"|rules?\s[\"\u201c](?P<title>[^\"\u201d]{{1,120}})[\"\u201d])"
    rf"|(?:\bR(?=\d)|§ ?|\barticle )(?P<short>{_NUMBER})",
    re.IGNORECASE,
)


class Index:
    """`rules` are by their ids."""

    def __init__(self, rules: Mapping[str, Written]) -> None:
        self.rules = rules
        self._by_title = {words_of(rule.title): id for id, rule in rules.items() if rule.title}
        self._by_number = {old.upper(): id for id, rule in rules.items() for old in rule.facts.formerly}
        self._by_number |= {(rule.facts.number or "").upper(): id for id, rule in rules.items()}

    def citations(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Where each starts and ends, and the id of the rule that it cites."""
        for found in _CITATION.finditer(text):
            if found["title"] and (id := self._by_title.get(words_of(found["title"]))):
                yield *found.span("title"), id
            elif id := found["short"] and self._by_number.get(found["short"].upper()):
                yield *found.span(), id
            for number in re.finditer(_NUMBER, found["numbers"] or ""):
                # 101-116 is a range, unless a rule has just that number.
                ends = re.finditer(".+" if number[0].upper() in self._by_number else r"[^-]+", number[0])
                at = found.start("numbers") + number.start()
                for end in ends:
                    if id := self._by_number.get(end[0].upper()):
                        yield at + end.start(), at + end.end(), id

    def citing(self, rule_id: str) -> list[str]:
        others = ((id, rule) for id, rule in self.rules.items() if id != rule_id)
        return [id for id, rule in others if any(cited == rule_id for _, _, cited in self.citations(rule.text))]

    def search(self, query: str) -> list[str]:
        """The rules that hold every word and "quoted phrase". Those whose number or title matches come first."""
        terms = [" ".join(words_of(term)) for term in re.findall(r'"[^"]+"|\S+', query[:200])]

        def holds(words: str) -> bool:
            spaced = f" {' '.join(words_of(words))}"
            return all(f" {term}" in spaced for term in terms)

        numbered = self._by_number.get(re.sub(r"(?i)^rule\s+", "", query.strip()).upper())
        titled = [id for id, rule in self.rules.items() if holds(rule.title)]
        others = [id for id, rule in self.rules.items() if holds(f"{rule.title} {rule.facts.section} {rule.text}")]
        return list(dict.fromkeys([*filter(None, [numbered]), *titled, *others]))
