"""The form for adding or altering an entry in any catalogue, made from the fields of its kind."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import msgspec

from lawspeaker.engine import Action, Kind, Kinds, Malformed, Notation, View, listed
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import OPAQUE, notation_for, unquoted, words_of
from lawspeaker.engine.references import Reference
from lawspeaker.engine.rule import LARGEST_FIGURE
from lawspeaker.procedure.changes import AddScript, SetParameter
from lawspeaker.procedure.edits import assignments
from lawspeaker.procedure.rule_forms.writing import Script, identifier, literal


class _Amounts(Notation[dict[str, int] | None]):
    """A price or the like: 2 gold 1 food."""

    def __init__(self, of: Sequence[str], optional: bool) -> None:
        self.of, self.optional = of, optional

    def read(self, view: View, text: str) -> dict[str, int] | None:
        if text.lower() in ("none", "nothing"):
            return None if self.optional and text.lower() == "none" else {}
        if not re.fullmatch(r"(?:\d{1,9} ?[a-z][\w-]*(?:,? (?:and )?|,|$))+", text.lower()):
            raise Malformed(f'Write amounts like "2 {self.of[0] if self.of else "gold"}", not "{text}".')
        amounts = {name: int(amount) for amount, name in re.findall(r"(\d+) ?([a-z][\w-]*)", text.lower())}
        for name in amounts.keys() - set(self.of):
            raise unknown("such thing as", name, self.of)
        return amounts

    def spell(self, value: dict[str, int] | None) -> str:
        return "none" if value is None else " ".join(f"{amount} {name}" for name, amount in value.items()) or "nothing"


@dataclass(frozen=True)
class Blank:
    """One field of a kind, to be filled in."""

    name: str
    notation: Notation[Any]
    default: Any  # NODEFAULT if it must be given


def blanks(view: View, kinds: Kinds[Any]) -> list[Blank]:
    """Where the values in use are the ids of another catalogue, such as resources, that one is the menu."""
    found = []
    for field in msgspec.structs.fields(kinds.entry)[1:]:
        in_use = [value for kind in view[kinds].values() if (value := getattr(kind, field.name)) is not None]
        optional = NoneType in get_args(field.type)
        holds = get_args(field.type)[0] if optional else field.type
        notation: Notation[Any] = notation_for(field.type)
        if get_origin(holds) is dict:
            keys = {key for amounts in in_use for key in amounts}
            menu = _catalogue_holding(view, keys)
            notation = _Amounts(list(view[menu]) if menu else sorted(keys), optional)
        elif holds is str and field.name != "name" and (menu := _catalogue_holding(view, set(in_use))):
            notation = notation_for(Annotated[str, menu] | None if optional else Annotated[str, menu])
        found.append(Blank(field.name, notation, field.default))
    return found


def catalogues(view: View) -> list[Kinds[Any]]:
    """Those whose kinds a form can fill in."""
    return [
        kinds
        for kinds in _all_catalogues(view)
        if all(blank.notation is not OPAQUE or blank.default is not msgspec.NODEFAULT for blank in blanks(view, kinds))
    ]


class _Catalogues(Reference):
    what = "catalogue"
    pattern = r"(?:kind of )?[\w./-]{1,80}"

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        return [(kinds.id, [noun(kinds), kinds.name]) for kinds in catalogues(view)]

    def spell(self, value: str) -> str:
        return value.rpartition(".")[2].removeprefix("kind of ")


CATALOGUES = _Catalogues()
CatalogueId = Annotated[str, CATALOGUES]


def noun(kinds: Kinds[Any]) -> str:
    return CATALOGUES.spell(kinds.id)


def named(view: View, catalogue_id: str) -> Kinds[Any]:
    return next(kinds for kinds in _all_catalogues(view) if kinds.id == catalogue_id)


def new(view: View, catalogue_id: str, name: str, model: str | None, typed: str) -> str:
    kinds = named(view, catalogue_id)
    kind_id = identifier(name, f"kind_{len(view[kinds]) + 1}").replace("_", "-")
    if any(kind.id == kind_id or words_of(kind.name) == words_of(name) for kind in view[kinds].values()):
        raise Malformed(f'The game has a {noun(kinds)} called {name} already. To change it, write "alter".')
    values = msgspec.structs.asdict(view[kinds][kinds.read(view, model)]) if model else {}
    values |= {"symbol": name[0].upper()} if "symbol" in kinds.entry.__struct_fields__ else {}
    values |= {"id": kind_id, "name": name} | _filled_in(view, kinds, typed)
    if missing := [b.name for b in blanks(view, kinds) if b.default is msgspec.NODEFAULT and b.name not in values]:
        raise Malformed(f"A new {noun(kinds)} needs its {listed(missing)}, like this: with {missing[0]} = 1")
    return _script(view, kinds, kinds.entry(**values), name, f"There is a new kind of {noun(kinds)}, the {name}.")


def altered(view: View, actor: str, catalogue_id: str, name: str, typed: str) -> list[Action]:
    """A kind's figures are parameters of its rule, and are set there. Anything else takes a script."""
    kinds = named(view, catalogue_id)
    old: Kind = view[kinds][kinds.read(view, name)]
    kind = old.but(**_filled_in(view, kinds, typed))
    if kind == old:
        raise Malformed(f"The {old.name} is just so already.")
    before, after = dict(old.figures()), dict(kind.figures())
    sources = [p for p in view.law.parts.values() if any(c is kinds and entry.id == old.id for c, entry in p.entries)]
    if sources and before.keys() == after.keys() and old.with_figures(after) == kind:
        rule = max((view.law.holders[part.id] for part in sources), key=lambda standing: standing.number).rule
        return [SetParameter(actor, f"{rule.id}.{n}", str(after[n])) for n in after if after[n] != before[n]]
    opening = f"Whatever an older rule says, the {noun(kinds)} {old.name} is now the {kind.name}."
    return [AddScript(actor, _script(view, kinds, kind, f"The new {kind.name}", opening))]


def _filled_in(view: View, kinds: Kinds[Any], typed: str) -> dict[str, Any]:
    known = {blank.name: blank for blank in blanks(view, kinds) if blank.notation is not OPAQUE}
    values = {name: known[name].notation.read(view, words) for name, words in assignments(typed, known).items()}
    if any(type(value) is int and abs(value) > LARGEST_FIGURE for value in values.values()):
        raise Malformed(f"A figure may be at most {LARGEST_FIGURE:,}.")
    return values


def _script(view: View, kinds: Kinds[Any], kind: Kind, title: str, opening: str) -> str:
    script, arguments, facts = Script(view), [literal(kind.id), literal(kind.name)], []
    prefix = kind.id.replace("-", "_")
    for blank in blanks(view, kinds)[1:]:
        value = getattr(kind, blank.name)
        if value == blank.default and type(value) is not int:
            continue
        if blank.notation is OPAQUE:
            raise Malformed(f"A form cannot copy the {blank.name} of that kind. Write a script instead.")
        arguments.append(f"{blank.name}={literal(value)}")
        if type(value) is int:
            said = f"{{{prefix}_{blank.name}}}"
        elif type(value) is dict and value:
            said = listed(f"{{{prefix}_{blank.name}_{key.replace('-', '_')}}} {key}" for key in value)
        else:
            said = unquoted(blank.notation.label(view, value))
        facts.append(f"{blank.name.replace('_', ' ').capitalize()}: {said}.")
    catalogue, entry = script.name_of(kinds, kinds.rule), script.name_of(kinds.entry, kinds.rule)
    script.declarations.append(f"KIND = rule.add(\n    {catalogue},\n    {entry}({', '.join(arguments)}),\n)")
    return script.source(title, " ".join([opening, *facts]))


def _all_catalogues(view: View) -> list[Kinds[Any]]:
    law = view.law
    return [kinds for p in law.parts.values() if law.holders[p.id].shows_to(view.viewer) for kinds in p.catalogues]


def _catalogue_holding(view: View, ids: set[str]) -> Kinds[Any] | None:
    return next((kinds for kinds in _all_catalogues(view) if ids and ids <= view[kinds].keys()), None)
