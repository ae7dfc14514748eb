"""The `expect` lines of a scenario."""

import re
from collections.abc import Callable
from typing import Any, get_type_hints

from lawspeaker.engine import HOST, PLAYERS, Admin, Malformed, View, core
from lawspeaker.engine.clauses import Query, notations_asked
from lawspeaker.engine.notation import Notation, notation_for, words_of
from lawspeaker.engine.references import ATTRIBUTES, KINDS_OF_PIECE, PARAMETERS, RULES, parameter_named, stored_named
from lawspeaker.procedure.edits import locate, value_for


class Unmet(Exception):
    """The game is not as a scenario says."""


def check(admin: Admin, words: str) -> None:
    view: View = admin.game.readonly
    viewer: str | None = None
    if seen := re.fullmatch(r'([^"]+?) sees (.+)', words, re.IGNORECASE):
        named = {"host": HOST, "spectator": None, "a spectator": None}
        viewer = named[seen[1].lower()] if seen[1].lower() in named else PLAYERS.read(view, seen[1])
        view, words = admin.view(viewer), seen[2]
    if told := re.fullmatch(r'history (has|lacks) "(.+)"', words, re.IGNORECASE):
        history = [line.text for line in admin.history(viewer)]
        found = any(told[2].casefold() in line.casefold() for line in history)
        if found != (told[1].lower() == "has"):
            ending = "\n  ".join(history[-25:])
            raise Unmet(f'The history {"has" if found else "lacks"} "{told[2]}". It ends:\n  {ending}')
        return
    for pattern, compare in _FORMS:
        if found_form := re.fullmatch(pattern, words, re.IGNORECASE):
            actual, expected = compare(view, *found_form.groups())
            if actual != expected:
                raise Unmet(f"Expected {words}, but found {actual}.")
            return
    raise Malformed(f'"{words}" is no expectation. The commonest is: expect ATTRIBUTE [of KEY] is VALUE')


def _in_force(view: View, rule: str, negated: str | None) -> tuple[str, str]:
    in_force = RULES.read(view, rule) in {standing.rule.id for standing in view.rules}
    return "it in force" if in_force else "it not in force", "it not in force" if negated else "it in force"


def _players(view: View, names: str) -> tuple[Any, Any]:
    seated = ", ".join(view.players) or "none"
    return seated, seated if re.sub(r" ?, ?", ", ", names).casefold() == seated.casefold() else names


def _result(view: View, words: str) -> tuple[Any, Any]:
    outcome = view[core.OUTCOME]
    verdict = core.verdict(outcome, view[core.WINNERS]) if outcome else "none"
    return verdict, verdict if words_of(verdict) == words_of(words) else words


def _count(view: View, number: str, kind: str, conditions: str | None) -> tuple[Any, Any]:
    stored = stored_named(view, KINDS_OF_PIECE.read(view, kind))
    pieces, owned = view.all(stored), view.law.attributes_of[stored]
    for condition in re.split(r" and ", conditions, flags=re.IGNORECASE) if conditions else ():
        name, _, value = re.sub(r"(?i) is ", " is ", condition).partition(" is ")
        cell: Any = next((cell for cell in owned if words_of(cell.name) == words_of(name)), None)
        if cell is None:
            raise Malformed(f'A {kind} has no attribute "{name}".')
        wanted = value_for(view, cell, value)
        pieces = [piece for piece in pieces if view[cell, piece] == wanted]
    return len(pieces), 0 if number.lower() == "no" else int(number)


def _value(view: View, name: str, key: str | None, words: str) -> tuple[Any, Any]:
    notation: Notation[Any]
    queries = {f"{part.short_id}.{q.name}": q for part in view.law.parts.values() for q in part.queries}
    query = next((q for full, q in queries.items() if words_of(name) in (words_of(full), words_of(q.name))), None)
    if query:
        notation, actual = _ask(view, query, key)
    elif not key and "." in name and words_of(name) in [words_of(names[0]) for _, names in PARAMETERS.spellings(view)]:
        parameter = parameter_named(view, PARAMETERS.read(view, name))[1]
        notation, actual = parameter.notation, view[parameter]
    else:
        cell: Any
        cell, at = locate(view, ATTRIBUTES.read(view, name), key)
        notation, actual = cell.notation, view[cell, at]
    return notation.write(view, actual), notation.write(view, notation.read(view, words))


def _ask(view: View, query: Query[..., Any], key: str | None) -> tuple[Notation[Any], Any]:
    answer = notation_for(get_type_hints(query.answer, include_extras=True)["return"])
    wanted, typed = notations_asked(query), key.split("/") if key else []
    if len(typed) != len(wanted):
        raise Malformed(f'"{query.name}" is asked of {len(wanted)} things, with slashes between them.')
    return answer, query(view, *(each.read(view, words.strip()) for each, words in zip(wanted, typed, strict=True)))


_FORMS: list[tuple[str, Callable[..., tuple[Any, Any]]]] = [
    (r"(\S+) is (not )?in force", _in_force),
    (r"players are (.+)", _players),
    (r"result is (.+)", _result),
    (r"(no|\d{1,9}) (\w+)(?: where (.+))?", _count),
    (r"(.+?)(?: of (.+?))? is (.+)", _value),
]
