"""What a proposal, or a decree of the host, can do to the rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, Literal, TypeGuard

from msgspec.structs import replace

from lawspeaker.engine import (
    HOST,
    Action,
    Game,
    Illegal,
    Kinds,
    Malformed,
    Pieces,
    Prose,
    Rule,
    Sender,
    Standing,
    View,
    amending,
    house,
    syntax,
)
from lawspeaker.engine.changes import Change, ChangeOfRules, Enact, Repeal, named
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.notation import Verbatim, certain
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.references import ParameterId, RuleId, known_rules, parameter_named, rule_named
from lawspeaker.engine.standing import HOUSE, starting_values, wording
from lawspeaker.engine.values import checked, listed
from lawspeaker.procedure import words

__all__ = ["Change", "Enact", "Repeal"]

rule = Rule("procedure/changes", "Changes", includes=[words.rule])

Changes = Annotated[tuple[Change, ...], Parts(Change)]
Comparison = tuple[str, str, str]  # a rule's title, and its text before and after


@rule.action("set {parameter} [to] {value}", "set {parameter} = {value}", sender=Sender.EITHER)
class SetParameter(Change):
    """Change a figure in a rule."""

    parameter: ParameterId
    value: Verbatim

    def amends(self) -> Sequence[str]:
        return [self.parameter.rpartition(".")[0]]


@rule.action("text {text}", "text: {text}", sender=Sender.EITHER)
class AddText(Change):
    """Add a rule in words, which the players carry out themselves. It takes the proposal's title."""

    text: Prose


@rule.action("reword {rule} [({enforcement})]: {text}", "amend {rule} [({enforcement})]: {text}", sender=Sender.EITHER)
class Reword(Change):
    """Give a rule a new text. If the Admin enforces it, say whether that goes on as before."""

    rule: RuleId
    text: Prose
    enforcement: Literal["wording only", "by hand", "with a script"] | None = None
    source: str = ""

    def amends(self) -> Sequence[str]:
        return [self.rule]

    def described(self, view: View) -> str | None:
        if not (self.source and _takes_a_script(self)):
            return None
        return f"reword {short_id(self.rule)} (with a script): {self.text}\n\n{_script_notice(view, self)}"


@rule.action("script", sender=Sender.EITHER)
class AddScript(Change):
    """Add the script that is sent with this, as a new rule."""

    source: str = ""

    def described(self, view: View) -> str | None:
        return _script_notice(view, self) if self.source else None


@rule.action("rescript {rule}", sender=Sender.EITHER)
class Rescript(Change):
    """Give a rule that the players wrote the script that is sent with this, in place of any that it has."""

    rule: RuleId
    source: str = ""

    def amends(self) -> Sequence[str]:
        return [self.rule]

    def described(self, view: View) -> str | None:
        return f"Give {short_id(self.rule)} a new script. {_script_notice(view, self)}" if self.source else None


Scripted = AddScript | Rescript | Reword


def _takes_a_script(change: Change) -> TypeGuard[Scripted]:
    return isinstance(change, AddScript | Rescript) or getattr(change, "enforcement", None) == "with a script"


def with_script(changes: Sequence[Change], source: str, actor: str) -> tuple[Change, ...]:
    """The changes with a script given to the one that asks for it or, if none does, added as a new rule."""
    asking = [change for change in changes if _takes_a_script(change) and not change.source]
    if not source.strip():
        raise Malformed("The script is empty.")
    if len(asking) > 1:
        raise Malformed("Only one script is sent, so only one change can take it.")
    given = tuple(change.but(source=source) if change in asking else change for change in changes)
    return given if asking else (*given, AddScript(actor, source))


class Bundle(Action):
    """A command with a field of `Changes`. A script that is sent with it goes to them."""

    def with_script(self, source: str) -> Action:
        name = next(field.name for field in self.declared.fields if field.holds == Changes)
        return self.but(**{name: with_script(getattr(self, name), source, self.actor)})


def sources_of(changes: Sequence[Change]) -> list[str]:
    return [house.normalised(change.source) for change in changes if _takes_a_script(change)]


def _rule_scripted(change: Scripted) -> str | None:
    """None if the script founds a rule of its own, as it does when it comes with a built-in rule's new text."""
    if isinstance(change, AddScript) or (isinstance(change, Reword) and not change.rule.startswith(HOUSE)):
        return None
    return change.rule


def _draft(game: View, change: Scripted) -> house.Draft:
    return house.draft(game, change.source, _rule_scripted(change))


def _text_given(game: View, change: Scripted) -> str | None:
    """A script's docstring is the text of its rule, unless that is a rule in words."""
    if isinstance(change, AddScript):
        return _draft(game, change).rule.text
    if isinstance(change, Reword):
        return change.text
    standing = game.law.rules[change.rule]
    return _draft(game, change).rule.text if standing.rule.source and not standing.by_hand else None


def _script_notice(game: View, change: Scripted) -> str:
    draft, rule_id = _draft(game, change), _rule_scripted(change)
    if rule_id is None:
        return f'Enact the script "{draft.rule.title}": {draft.text}'
    old = game.law.rules[rule_id].rule
    inherited = [s.name for s in old.stored.values() if not s.public and s not in draft.rule.stored.values()]
    secrets = [*draft.secrets, *(f"{old.short_id}.{name}" for name in inherited if name in draft.rule.stored)]
    return f"It reads these secrets: {listed(secrets)}." if secrets else "It reads no secrets."


def rules_changed_by(game: View, change: Change) -> list[Standing]:
    """Those in force that it would change or repeal."""
    return [standing for standing in game.rules if standing.rule.id in change.amends()]


def figure_of(game: View, change: SetParameter) -> tuple[Rule, Parameter[Any], Any]:
    amended, parameter = parameter_named(game, change.parameter)
    value = parameter.notation.read(game, change.value)
    checked(value, parameter.holds)
    return amended, parameter, value


@rule.refuse(SetParameter)
def a_figure_must_fit(game: View, change: SetParameter) -> None:
    figure_of(game, change)


@rule.refuse(Reword)
def say_what_becomes_of_a_working_rule(game: View, change: Reword) -> str | None:
    standing = game.law.rules.get(change.rule)
    if change.enforcement or (standing and not standing.is_enforced):
        return None
    name = rule_named(game, change.rule).short_id
    return (
        f'The Admin enforces "{name}". Write "reword {name} (wording only): ..." to keep it doing just what it '
        f'does now, "reword {name} (by hand): ..." to leave it to the players, or "reword {name} (with a script): '
        '..." and send a script.'
    )


@rule.refuse(Change)
def a_script_must_be_sound(game: View, change: Change) -> str | None:
    if not _takes_a_script(change):
        return None
    if not change.source.strip():
        return "Send a script with that."
    compiler = house.compiler_of(game.catalogue)
    if problems := compiler.problems(game, house.normalised(change.source), _rule_scripted(change)):
        raise house.Unfit(problems)
    return None


@rule.query
def rivals_give_way(game: View) -> bool:
    """Whether enacting a rule repeals those that conflict with it. If not, it cannot be enacted beside them."""
    return False


def check(game: View, changes: Sequence[Change], pending: Iterable[Change] = ()) -> str | None:
    """Why these changes could not take effect, whether or not the pending ones do first."""
    for change in changes:
        if refusal := game.objection(change):
            raise refusal
    words.declared_by(game, changes)
    if not (reason := _obstacle(game, changes)):
        return None
    known = known_rules(game).keys()
    earlier = [c for c in pending if isinstance(c, ChangeOfRules) and c not in changes and set(c.rules) <= known]
    return None if earlier and not _obstacle(game, [*earlier, *changes]) else reason


def apply(
    game: Game, changes: Sequence[Change], title: str, proposal: int | None = None, members: Sequence[str] | None = None
) -> None:
    """Make changes: repeals, enactments, the rule in words, then the rest as they were written.

    The new rules bind only the `members`, if those are given.
    """
    try:
        enacting, repealing = _enacted_and_repealed(game, changes)
        settings = {change: figure_of(game, change) for change in changes if isinstance(change, SetParameter)}
        starting = {parameter: value for amended, parameter, value in settings.values() if amended in enacting}
        if repealing and (refusal := game.objection(Repeal(HOST, tuple(each.id for each in repealing)))):
            raise refusal
        amending.amend(game, enact=enacting, repeal=repealing, figures=starting, proposal=proposal, members=members)
        text, declared = _text_of(changes), words.declared_by(game, changes)
        if text or declared:
            amending.add_text(game, title, text, declared, proposal, members)
        for change in changes:
            if not isinstance(change, ChangeOfRules | AddText | words.Declaration):
                _make(game, change, proposal, members)
    except Malformed as error:
        raise Illegal(error.reason) from None
    amending.rank_by_script(game)
    game.release()  # whatever failed under the old rules may work now


def comparisons(game: View, changes: Sequence[Change], title: str) -> Iterator[Comparison]:
    """The text of each rule that the changes touch, as it is and as it would be."""
    enacting, repealing = _enacted_and_repealed(game, changes)
    settings = [figure_of(game, change) for change in changes if isinstance(change, SetParameter)]
    scripts = [change for change in changes if _takes_a_script(change)]
    rescripted = [change for change in scripts if _rule_scripted(change)]
    rewordings = {rule_named(game, c.rule): c for c in changes if isinstance(c, Reword) and c not in rescripted}
    in_force = {standing.rule.id: standing for standing in game.rules}
    for touched in dict.fromkeys([*repealing, *enacting, *(amended for amended, _, _ in settings), *rewordings]):
        now = in_force.get(touched.id)
        kept = None if touched in enacting else now
        values = game.law.parameters(touched, kept) | {p.name: v for amended, p, v in settings if amended is touched}
        if kept and touched in rewordings:
            change = rewordings[touched]
            kept = replace(kept, wording=("", change.text), by_hand=kept.by_hand or change.enforcement == "by hand")
        after = "" if touched in repealing and touched not in enacting else wording(touched, kept, values)
        yield now.title if now else touched.title, game.law.text(touched, now) if now else "", after
    for script in scripts:
        yield _comparison_for(game, script)
    notes = [thing.described() for thing in words.declared_by(game, changes)]
    if new_text := "\n\n".join([_text_of(changes), *notes]).strip():
        yield title, "", new_text


def _comparison_for(game: View, change: Scripted) -> Comparison:
    draft, now = _draft(game, change), game.law.rules.get(_rule_scripted(change) or "")
    if now is None or now.wording is None:
        return draft.rule.title, "", draft.text
    then = replace(now, wording=("", _text_given(game, change) or now.wording[1]), by_hand=False)
    starting = starting_values(draft.rule)
    values = {name: amending.figure_set(game, p, starting[p.id]) for name, p in draft.rule.all_parameters.items()}
    return now.title, game.law.text(now.rule, now), wording(draft.rule, then, values)


def _make(game: Game, change: Change, proposal: int | None, members: Sequence[str] | None) -> None:
    if change.declared.id not in game.law.events:
        game.refuse("One of its changes belongs to a rule that is no longer in force.")
    for field in syntax.typed_fields(type(change)):
        named_thing, notation = getattr(change, field.name), certain(field.notation)
        if named_thing is not None and isinstance(notation, Pieces | Kinds):
            notation.read(game, str(named_thing))  # it may have gone since the change was proposed
    if refusal := game.objection(change):
        raise refusal
    if isinstance(change, SetParameter):
        amending.set_parameter(game, *figure_of(game, change), proposal)
    elif _takes_a_script(change) and (rule_id := _rule_scripted(change)):
        amending.give_script(game, rule_id, change.source, _text_given(game, change), proposal)
    elif isinstance(change, Reword | AddScript):
        if isinstance(change, Reword):
            by_hand = change.enforcement == "by hand"
            amending.reword(game, rule_named(game, change.rule), change.text, by_hand=by_hand, proposal=proposal)
        if _takes_a_script(change):
            amending.add_script(game, change.source, proposal, members)
    else:
        game.happen(change)


def _text_of(changes: Sequence[Change]) -> str:
    return "\n\n".join(change.text for change in changes if isinstance(change, AddText))


def _enacted_and_repealed(game: View, changes: Sequence[Change]) -> tuple[list[Rule], list[Rule]]:
    enacting, repealing = named(game, changes, Enact), named(game, changes, Repeal)
    in_force = [standing.rule for standing in game.rules] if enacting and rivals_give_way(game) else []
    rivals = [old for old in in_force if any(are_rivals(old, new) for new in enacting)]
    return enacting, list(dict.fromkeys([*repealing, *rivals]))


def are_rivals(rule: Rule, other: Rule) -> bool:
    return _conflicts(rule, other) or _conflicts(other, rule)


def _conflicts(rule: Rule, other: Rule) -> bool:
    return any(rival in other.parts for part in rule.parts for rival in part.conflicts)


def _obstacle(game: View, changes: Sequence[Change]) -> str | None:
    enacting, repealing = _enacted_and_repealed(game, changes)
    remaining = {standing.rule.id for standing in game.rules} - {r.id for r in repealing} | {r.id for r in enacting}
    switched_off = []
    for change in changes:
        if isinstance(change, SetParameter | Reword):
            amended = rule_named(game, change.rule) if isinstance(change, Reword) else figure_of(game, change)[0]
            if amended.id not in remaining:
                return f'"{amended.short_id}" is not in force. Enact it in the same proposal.'
            if isinstance(change, Reword) and change.enforcement == "by hand" and amended not in enacting:
                switched_off.append(amended)
    scripts = [change for change in changes if _takes_a_script(change)]
    enacting += [_draft(game, change).rule for change in scripts if not _rule_scripted(change)]
    replacing = [_draft(game, change).rule for change in scripts if _rule_scripted(change)]
    return amending.obstacle(game, enacting, repealing + list(dict.fromkeys(switched_off)), replacing)
