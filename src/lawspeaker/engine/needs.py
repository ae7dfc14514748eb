"""What rules need of each other."""

from collections.abc import Container, Iterable, Sequence

from lawspeaker.engine.rule import Rule
from lawspeaker.engine.values import listed
from lawspeaker.engine.view import View


def with_brought(enacting: Sequence[Rule], in_force: Container[str]) -> list[Rule]:
    rules = list(enacting)
    for rule in rules:
        rules += [brought for brought in rule.brings if brought.id not in in_force and brought not in rules]
    return rules


def need_in_words(view: View, need: Rule | str) -> str:
    if isinstance(need, Rule):
        return f'"{need.short_id}"'
    fillers = [f'"{rule.short_id}"' for rule in view.catalogue.rules if is_met(need, [rule])]
    return f"a rule for {need}" + (f" ({listed(fillers, 'or')})" if len(fillers) > 1 else "")


def supplied_by(rules: Iterable[Rule]) -> set[str | None]:
    """The ids of their parts, and the roles that those fill."""
    return {name for rule in rules for part in rule.parts for name in (part.id, part.fills)}


def name_of(need: Rule | str) -> str:
    return need if isinstance(need, str) else need.id


def is_met(need: Rule | str, rules: Iterable[Rule]) -> bool:
    return name_of(need) in supplied_by(rules)


def secrets_in_the_way(game: View, enacting: Sequence[Rule], stopping: Container[Rule]) -> list[Rule]:
    """The rules of a few players that must give way to a change for everyone, or they would give themselves away."""
    staying = [standing for standing in game.rules if standing.rule not in stopping]
    supplied = supplied_by([*enacting, *(standing.rule for standing in staying if not standing.by_hand)])
    shut_out = {name_of(rival) for rule in enacting for rival in rule.conflicts}
    return [
        rule
        for rule in (standing.rule for standing in staying if standing.members is not None)
        if rule in enacting
        or not supplied.issuperset(map(name_of, rule.needs))
        or not supplied.isdisjoint(map(name_of, rule.conflicts))
        or not shut_out.isdisjoint(supplied_by([rule]))
    ]


def left_stranded(staying: Sequence[Rule], restarting: Sequence[Rule]) -> str | None:
    """A rule that is repealed and enacted again loses all that it kept, which those that need it rest on."""
    for rule in staying if restarting else ():
        for need in rule.needs:
            if isinstance(need, Rule) and need in restarting and not is_met(need, staying):
                return f'"{rule.short_id}" needs "{need.short_id}", which would start afresh. Repeal them together.'
    return None


def leans_on(rule: Rule, rule_id: str) -> bool:
    needed: set[Rule] = set()
    waiting = [rule]
    while waiting:
        fresh = {need for need in waiting.pop().needs if isinstance(need, Rule)} - needed
        needed |= fresh
        waiting += fresh
    return any(need.id == rule_id for need in needed)


def needs_first(rules: Sequence[Rule]) -> list[Rule]:
    ordered: list[Rule] = []
    seen: set[Rule] = set()
    suppliers: dict[str | None, set[int]] = {}
    for at, rule in enumerate(rules):
        for name in supplied_by([rule]):
            suppliers.setdefault(name, set()).add(at)

    def place(rule: Rule) -> None:
        if rule not in seen:
            seen.add(rule)
            for at in sorted({at for need in rule.needs for at in suppliers.get(name_of(need), ())}):
                place(rules[at])
            ordered.append(rule)

    for rule in rules:
        place(rule)
    return ordered
