"""Why a line of history came about, as plain data for one viewer."""

from contextlib import suppress
from typing import Any

from lawspeaker.engine import Malformed, View, codec, explaining
from lawspeaker.engine.audience import includes
from lawspeaker.engine.audit import Discrepancy, can_replay
from lawspeaker.engine.values import freeze
from lawspeaker.service.past import Past

MOST_LISTED = 12  # of one event's modifiers, and of its rolls
MOST_STEPS = 7


def why(past: Past, viewer: str | None, number: int, private: int = 0) -> list[dict[str, Any]]:
    """The line's event, then what set that off, and so on back. `private` counts the viewer's lines after a number."""
    sequence, place = _find(past, viewer, number, private)
    stored = past.entry(sequence)
    before = past.after(sequence - 1)
    rules_before = _rules(before.view(viewer))
    entry, commands, cause = stored.outcome(), [freeze(command) for command in stored.commands], None
    if can_replay(before, entry, commands):
        with suppress(Discrepancy):
            causes = explaining.causes(past.catalogue, before.snapshot(), entry, commands, viewer)
            cause = causes[place] if len(causes) == len(stored.events) else None
    rules = _rules(past.after(sequence).view(viewer)) | rules_before

    def cited(rule: str, clause: str) -> dict[str, Any]:
        # An event that a command or a timer began has no clause behind it, and is cited by its own name.
        words = clause.replace("_", " ") if clause.islower() else None
        return {"rule": rules[rule], "clause": words} if rule in rules else {"rule": None, "clause": None}

    def step(event: codec.StoredEvent, cause: explaining.Cause | None) -> dict[str, Any]:
        return {
            "text": event.text,
            **cited(event.rule, event.clause),
            "dice": [roll._asdict() for roll in cause.rolls[-MOST_LISTED:]] if cause else [],
            "modifiers": [
                {**modifier._asdict(), **cited(modifier.rule, modifier.clause)}
                for modifier in (cause.modifiers[:MOST_LISTED] if cause else ())
            ],
        }

    steps = [step(stored.events[place], cause)]
    while cause and (cause := cause.parent):
        if cause.is_seen and cause.happening:
            earlier = step(codec.StoredEvent.of(cause.happening), cause)
            is_news = earlier["rule"] not in (None, steps[-1]["rule"])
            if is_news or earlier["text"] or earlier["dice"] or earlier["modifiers"]:
                steps.append(earlier)
    return steps[:MOST_STEPS]


def _find(past: Past, viewer: str | None, number: int, private: int) -> tuple[int, int]:
    """The line's entry, and its place among that entry's events."""
    for sequence in range(past.telling(number), past.head + 1):
        entry = past.entry(sequence)
        for place, event in enumerate(entry.events):
            if event.text and event.number == number and includes(event.audience, viewer):
                if not private:
                    return sequence, place
                private -= 1
        if entry.public_lines > number:
            break
    raise Malformed("Your history has no such line.")


def _rules(view: View) -> dict[str, dict[str, Any]]:
    return {
        id: {"id": id, "number": standing.cited_as, "title": standing.title, "proposals": standing.proposals}
        for standing in view.rules
        if (id := standing.rule.id)
    }
