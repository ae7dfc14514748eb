"""The form for "when EVENT, if CONDITIONS, then EFFECTS", and its twin that goes by the clock."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Event, Malformed, Sender, View, core, listed
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.references import Reference
from lawspeaker.engine.values import BLANK, duration
from lawspeaker.procedure.rule_forms.sentences import EACH_PLAYER, Sentences
from lawspeaker.procedure.rule_forms.writing import Script, exported_as

SHORTEST_PERIOD = 1 / 60  # hours
_OF_THE_ENGINE = (core.Joined, core.Left, core.Enacted, core.Repealed, core.Amended)


def events(view: View) -> list[type[Event]]:
    """What a form can wait for: whatever everyone is told of in the history."""
    law = view.law
    return [
        kind
        for kind in law.events.values()
        if kind.declared.seen_by is EVERYONE
        and kind.declared.text
        and law.holders[kind.declared.rule].members is None
        and (kind.declared.rule != core.rule.id or kind in _OF_THE_ENGINE)
        and exported_as(law.parts[kind.declared.rule], kind)
        and not (issubclass(kind, Action) and kind.declared.sender is Sender.HOST)
    ]


def telling(kind: type[Event]) -> str:
    """An event's line of history, with the names of its blanks."""
    return BLANK.sub(r"[\1]", kind.declared.text or "").rstrip(".:")


class _Events(Reference):
    what = "event"
    pattern = r"[\w./-]{1,120}"

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        return [(kind.declared.id, [short_id(kind.declared.id), kind.__name__]) for kind in events(view)]


EVENTS = _Events()
EventId = Annotated[str, EVENTS]


def script(view: View, trigger: type[Event] | float, conditions: str, effects: str, title: str | None) -> str:
    """The rule file for an event, or for a period in hours."""
    file = Script(view)
    file.engine_names.add("Game")
    event = trigger if isinstance(trigger, type) else None
    sentences = Sentences(file, event)
    tests = [sentences.condition(words) for words in _split(conditions)]
    deeds = [sentences.effect(words) for words in _split(effects)]
    if any(test.for_each for test in tests):
        body = _each(_guarded([t.code for t in tests], [line for deed in deeds for line in deed.lines]))
    else:
        lines = [line for deed in deeds for line in (_each(deed.lines) if deed.for_each else deed.lines)]
        body = _guarded([test.code for test in tests], lines)
    body = [*sentences.look_ups, *body]

    if event:
        name = file.name_of(event, event.declared.rule)
        opening, default_title = f"Whenever the history says '{telling(event)}'", f"When {event.__name__}"
        hook = f"after({name})"
        if sentences.looks_at_a_piece and not sentences.changes_a_piece:
            # The event may be the end of that piece, so the rule looks before it is carried out.
            carrying_out = [
                b.clause for b in view.law.plans[event].effects if b.clause and b.clause.role == "carry out"
            ]
            first = ", ".join(file.name_of(clause.handle, clause.rule) for clause in carrying_out)
            hook = f"carry_out({name}, before=[{first}])" if first else hook
    else:
        assert not isinstance(trigger, type)
        if trigger < SHORTEST_PERIOD:
            raise Malformed("A rule can act at most once a minute.")
        name, hook = "TimeHasCome", "carry_out(TimeHasCome)"
        opening, default_title = "Every {period}", f"Every {duration(trigger)}"
        again = "game.schedule(TimeHasCome(), hours=game[PERIOD])"
        body.insert(0, again)
        file.engine_names |= {"EVERYONE", "Event"}
        file.declarations.append(f'PERIOD = rule.hours("period", {trigger!r})')
        file.clauses.append("@rule.event(seen_by=EVERYONE)\nclass TimeHasCome(Event):\n    pass")
        file.clauses.append(f"@rule.on_enact\ndef the_clock_starts(game: Game) -> None:\n    {again}")

    code = "\n".join(f"    {line}" for line in body)
    file.clauses.append(f"@rule.{hook}\ndef the_rule_acts(game: Game, event: {name}) -> None:\n{code}")
    provided = f", if {listed(test.text for test in tests)}" if tests else ""
    text = f"{opening}{provided}, then {listed(deed.text for deed in deeds)}."
    if any(test.for_each for test in tests):
        text = text.replace(EACH_PLAYER, "a player", 1).replace(EACH_PLAYER, "that player")
    return file.source(title or default_title, text)


def _split(words: str) -> list[str]:
    """At each "and" that is not in quotes."""
    parts = re.sub(r'(?i)("[^"]*")| and ', lambda found: found[1] or "\n", words).split("\n")
    return [part.strip(" ,") for part in parts if part.strip(" ,")]


def _guarded(tests: list[str], lines: list[str]) -> list[str]:
    return [f"if {' and '.join(tests)}:", *(f"    {line}" for line in lines)] if tests else lines


def _each(lines: list[str]) -> list[str]:
    return ["for player in game.players:", *(f"    {line}" for line in lines)]
