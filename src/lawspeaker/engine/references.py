"""Naming a rule, a parameter, an attribute or a kind of piece in a command."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

from lawspeaker.engine import core
from lawspeaker.engine.attributes import PLAYERS, Cell, Pieces, Stored
from lawspeaker.engine.errors import Ambiguous, Malformed, short_id, unknown
from lawspeaker.engine.notation import OPAQUE, Notation, unquoted, words_of
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.values import listed
from lawspeaker.engine.view import View


@remembered
def known_rules(view: View) -> Mapping[str, Rule]:
    """The catalogue and the players' own rules, by id."""
    return view.catalogue.by_id | {standing.rule.id: standing.rule for standing in view.rules}


def rule_named(view: View, rule_id: str) -> Rule:
    standing = view.law.rules.get(rule_id)
    rule = standing.rule if standing and standing.shows_to(view.viewer) else view.catalogue.by_id.get(rule_id)
    if rule is None:
        raise Malformed(f'There is no rule "{short_id(rule_id)}".')
    return rule


def parameter_named(view: View, reference: str) -> tuple[Rule, Parameter[Any]]:
    rule_id, _, name = reference.rpartition(".")
    rule = rule_named(view, rule_id)
    return rule, rule.all_parameters[name]


def declarations(view: View) -> list[Stored]:
    """The state of the rules that show to this viewer, leaving out the Admin's own books."""
    law = view.law
    return [
        stored
        for stored in law.stored.values()
        if stored.rule != core.rule.id and stored.name[0] != "_" and law.holders[stored.rule].shows_to(view.viewer)
    ]


def stored_named(view: View, stored_id: str) -> Any:
    stored = view.law.stored.get(stored_id)
    if stored is None:
        raise Malformed(f'No rule in force keeps "{stored_id.rpartition(".")[2]}".')
    return stored


class Reference(Notation[str]):
    control = "choice"
    what = ""

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        """Each id, with its full name and then any shorter ones."""
        raise NotImplementedError

    def read(self, view: View, text: str) -> str:
        in_full, briefly = _by_words(view, self)
        matches = in_full.get(words_of(text)) or briefly.get(words_of(text), {})
        if len(matches) > 1:
            raise Ambiguous(f'"{unquoted(text)}" could be {listed(matches.values(), "or")}.')
        if not matches:
            raise unknown(self.what, unquoted(text), (name for _, names in self.spellings(view) for name in names[:2]))
        return next(iter(matches))

    def spell(self, value: str) -> str:
        return short_id(value)

    def options(self, view: View) -> Sequence[str]:
        return [id for id, _ in self.spellings(view)]


_Index = dict[tuple[str, ...], dict[str, str]]  # by the words of a name: each id that has it, with its full name


@remembered
def _by_words(view: View, reference: Reference) -> tuple[_Index, _Index]:
    """By their full names, and by any."""
    in_full, briefly = _Index(), _Index()
    for id, names in reference.spellings(view):
        in_full.setdefault(words_of(names[0]), {})[id] = names[0]
        for name in (id, *names):
            briefly.setdefault(words_of(name), {})[id] = names[0]
    return in_full, briefly


class _Rules(Reference):
    what = "rule"

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        numbers = {standing.rule.id: (standing.cited_as, *standing.facts.formerly) for standing in view.rules}
        held = {each[0]: id for id, each in numbers.items()}
        for id, rule in known_rules(view).items():
            own = [number for number in numbers.get(id, ()) if held.get(number, id) == id]
            cited = [f"{word}{number}" for number in own for word in ("", "rule ", "r", "section ", "article ")]
            yield id, [rule.short_id, rule.short_id, rule.title or rule.short_id, *cited]


class _Parameters(Reference):
    what = "parameter"
    pattern = r"[\w./-]{1,120}"

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        for id, rule in known_rules(view).items():
            for name, parameter in rule.all_parameters.items():
                # An amendment shows a figure that it sets, but the bare name is the first rule's.
                # Of several rules that include the same part, it is that of the one in force.
                holder = view.law.holders.get(parameter.rule)
                is_anothers = parameter in rule.amended_parameters or (holder and holder.rule is not rule)
                bare = [] if is_anothers else [name]
                yield f"{id}.{name}", [f"{rule.short_id}.{name}", *bare]


class _Declared(Reference):
    label_is_fixed = False

    def admits(self, stored: Stored) -> bool:
        raise NotImplementedError

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        for stored in filter(self.admits, declarations(view)):
            holder = view.law.holders[stored.rule].rule
            yield stored.id, [f"{holder.short_id}.{stored.name}", stored.name, f"{stored.name}s"]

    def write(self, view: View, value: str) -> str:
        return _briefest(view, self).get(value) or self.spell(value)

    def label(self, view: View, value: str) -> str:
        return self.write(view, value)


@remembered
def _briefest(view: View, reference: Reference) -> Mapping[str, str]:
    """Each id's short name or, if another has the same, its full one."""
    spellings = dict(reference.spellings(view))
    uses = Counter(names[1] for names in spellings.values())
    return {id: short if uses[short] == 1 else full for id, (full, short, *_) in spellings.items()}


class _Cells(_Declared):
    what = "attribute"

    def admits(self, stored: Stored) -> bool:
        return isinstance(stored, Cell) and stored.notation is not OPAQUE


class _AllCells(_Cells):
    def admits(self, stored: Stored) -> bool:
        return isinstance(stored, Cell)


class _KindsOfPiece(_Declared):
    what = "kind of piece"

    def admits(self, stored: Stored) -> bool:
        return isinstance(stored, Pieces) and stored is not PLAYERS


RULES, PARAMETERS, ATTRIBUTES, KINDS_OF_PIECE = _Rules(), _Parameters(), _Cells(), _KindsOfPiece()

RuleId = Annotated[str, RULES]
ParameterId = Annotated[str, PARAMETERS]
AttributeId = Annotated[str, ATTRIBUTES]
AnyAttributeId = Annotated[str, _AllCells()]
PiecesId = Annotated[str, KINDS_OF_PIECE]
