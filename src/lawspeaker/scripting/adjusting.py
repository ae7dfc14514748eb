"""Working out an answer that scripts adjust, so that none is handed a secret in it.

A script is given the answer so far only if each step towards it would have come out the same with no more than that
script may know. Nearly every step needs no secret at all, and is checked once for all the scripts.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lawspeaker.engine import EVERYONE, Rule, View
from lawspeaker.engine.audience import ADMIN
from lawspeaker.engine.clauses import Binding, Query
from lawspeaker.scripting.clauses import Handle
from lawspeaker.scripting.lens import Clearance, Lens
from lawspeaker.scripting.running import Script

_NO_SECRETS = Clearance()


class _Step(NamedTuple):
    run: Callable[..., Any]
    arguments: tuple[Any, ...]
    named: dict[str, Any]
    result: Any

    def is_known_with(self, view: View, clearance: Clearance) -> bool:
        lens = Lens(view, clearance)
        try:
            result = self.run(lens, *self.arguments, **self.named)
        except (LookupError, TypeError, ValueError):
            if lens.withheld:
                return False  # the built-in code cannot even do without the secret
            raise
        return not lens.withheld or bool(result == self.result)


def in_turn(query: Query[..., Any], bindings: Sequence[Binding]) -> Callable[..., Any]:
    """What runs all of a query's adjustments."""
    scripts = [_script_of(binding) for binding in bindings]

    def adjust(view: View, value: Any, /, *arguments: Any, **named: Any) -> Any:
        # A player's own view answers only that player.
        holds_secrets = view.viewer is ADMIN or (isinstance(view, Lens) and view.is_the_admins)
        unchecked, secret = [_Step(query.answer, arguments, named, value)], []
        for binding, script in zip(bindings, scripts, strict=True):
            if script and holds_secrets:
                secret += [step for step in unchecked if not step.is_known_with(view, _NO_SECRETS)]
                unchecked.clear()
                if not all(step.is_known_with(view, script.clearance) for step in secret):
                    continue
            given = (value, *arguments)
            value = binding.run(view, *given, **named)
            if not script or _may_know_a_secret(script.rule):
                unchecked.append(_Step(binding.run, given, named, value))
        return value

    return adjust


def _script_of(binding: Binding) -> Script | None:
    handle = binding.clause and binding.clause.handle
    return handle.script if isinstance(handle, Handle) else None


def _may_know_a_secret(rule: Rule) -> bool:
    has_secret_events = any(kind.declared.seen_by is not EVERYONE for kind in rule.events)
    return bool(rule.reads) or has_secret_events or not all(stored.public for stored in rule.stored.values())
