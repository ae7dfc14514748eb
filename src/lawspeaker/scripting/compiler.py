"""From a script's source to a `Rule`, by way of a record of its declarations that a game can store."""

from collections.abc import Sequence
from functools import lru_cache
from time import thread_time
from typing import Any
from weakref import WeakValueDictionary

from lawspeaker.engine import Catalogue, Refusal, Rule, View, house
from lawspeaker.engine.errors import Fault, short_id
from lawspeaker.engine.house import Compiled, Draft, Problem, Unfit
from lawspeaker.engine.rule import unwrapped
from lawspeaker.engine.standing import HOUSE
from lawspeaker.scripting import limits, rewriting, stubs
from lawspeaker.scripting.declaring import Declarer, secrets_read
from lawspeaker.scripting.limits import Breach, at_most
from lawspeaker.scripting.running import Script

MOST_PROBLEMS = 20

# A rule is the same object for as long as any game holds it, since clauses name its events by identity.
_built: WeakValueDictionary[Any, Rule] = WeakValueDictionary()


def draft(view: View, source: str, rule_id: str | None) -> Draft:
    """Run a script's top level, as a new rule or for one that the players wrote."""
    words = house.words_of_rule(view, rule_id)
    others = tuple(s.rule for s in view.rules if s.rule.id.startswith(HOUSE) and s.rule.id != rule_id)
    drafted = _draft(view.catalogue, words, source, others if "house" in source else ())
    if isinstance(drafted, Problem):
        raise Unfit([drafted])
    return drafted


@lru_cache(maxsize=128)
def _draft(catalogue: Catalogue, words: Rule, source: str, others: tuple[Rule, ...]) -> Draft | Problem:
    available = {rule.id: rule for rule in (*others, words)}
    imported: dict[str, Rule] = {}

    def find(rule_id: str) -> Rule | None:
        if rule_id != words.id and rule_id in available:
            imported[rule_id] = available[rule_id]
        return available.get(rule_id)

    script = Script(catalogue, words, source, find)
    declarer = Declarer(script, words)
    started = thread_time()

    def answer(message: str) -> str:
        at_most(limits.CALL_REQUESTS, len(script.record) + 1, "requests to the game in one call")
        at_most(limits.COMMAND_SECONDS, thread_time() - started, "second in one command")
        return declarer.answer(message)

    try:
        script.prepare(answer)
    except Breach as breach:
        return _problem(breach)
    except Fault:
        raise
    except Refusal as refusal:
        return Problem(1, refusal.reason)
    rule = script.rule
    rule.text = rule.text or unwrapped(rewriting.program(source).doc)
    _depend(rule, tuple(imported.values()))
    compiled = Compiled(source, tuple(imported), tuple(request for request, _ in script.record))
    return Draft(rule, short_id(declarer.given_id or ""), tuple(secrets_read(rule)), compiled)


@lru_cache(maxsize=256)
def build(catalogue: Catalogue, words: Rule, compiled: Compiled, imported: tuple[Rule, ...]) -> Rule:
    """The rule of a stored script. None of its code runs until a clause is called."""
    key = (catalogue, words, compiled, imported)
    if rule := _built.get(key):
        return rule
    script = Script(catalogue, words, compiled.source, {rule.id: rule for rule in (*imported, words)}.get)
    declarer = Declarer(script, words)
    try:
        for request in compiled.requests:
            declarer.answer(request)
        if not declarer.is_finished:
            raise Breach("The record of its declarations is cut short")
    except (Breach, Refusal) as error:
        script.rule.broken = f"It no longer fits the rules that it imports. {error.reason}."
    _depend(script.rule, imported)
    script.rule.title = words.title
    return _built.setdefault(key, script.rule)


def problems(view: View, source: str, rule_id: str | None) -> Sequence[Problem]:
    try:
        rewriting.program(source)
    except Breach as breach:
        return [_problem(breach)]
    found: list[Problem] = []
    try:
        draft(view, source, rule_id)
    except Unfit as unfit:
        found += unfit.problems
    mistyped = _mistyped(source, tuple(stubs.for_script(view, source, rule_id).items()))
    found += [problem for problem in mistyped if problem.line not in [other.line for other in found]]
    return sorted(found)[:MOST_PROBLEMS]


@lru_cache(maxsize=128)
def _mistyped(source: str, modules: tuple[tuple[str, str], ...]) -> list[Problem]:
    from lawspeaker.scripting import sandbox

    errors = sandbox.type_errors(source, dict(modules), stubs.BUILTINS)
    # The checker does not know `__future__`, whose imports mean nothing in the sandbox.
    return [Problem(line, message) for line, message in dict.fromkeys(errors) if "__future__" not in message]


def _problem(breach: Breach) -> Problem:
    return Problem(breach.line or 1, breach.worded(in_full=True))


def _depend(rule: Rule, imported: tuple[Rule, ...]) -> None:
    rule.needs = tuple(dict.fromkeys([*rule.needs, *imported]))
