"""What a proposal, or a decree of the host, can do to the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from lawspeaker.engine import Game, Illegal, Malformed, Prose, Rule, Sender, View, amending
from lawspeaker.engine.changes import Change, ChangeOfRules, Enact, Repeal, named
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.law import wording
from lawspeaker.engine.notation import Verbatim
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.references import ParameterId, RuleId, known_rules, parameter_named, rule_named
from lawspeaker.engine.values import checked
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


@rule.action("text {text}", "text: {text}", sender=Sender.EITHER)
class AddText(Change):
    """Add a rule in words, which the players carry out themselves. It takes the proposal's title."""

    text: Prose


@rule.action("reword {rule} [({enforcement})]: {text}", "amend {rule} [({enforcement})]: {text}", sender=Sender.EITHER)
class Reword(Change):
    """Give a rule a new text. If the Admin enforces it, say whether that goes on as before."""

    rule: RuleId
    text: Prose
    enforcement: Literal["wording only", "by hand"] | None = None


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
        f'does now, or "reword {name} (by hand): ..." to leave it to the players.'
    )


def check(game: View, changes: Sequence[Change], pending: Sequence[Change] = ()) -> str | None:
    """Why these changes could not take effect, whether or not the pending ones do first."""
    for change in changes:
        if refusal := game.objection(change):
            raise refusal
    words.declared_by(game, changes)
    reason = _obstacle(game, changes)
    if reason and pending:
        known = known_rules(game).keys()
        earlier = [c for c in pending if isinstance(c, ChangeOfRules) and c not in changes and set(c.rules) <= known]
        return reason if _obstacle(game, [*earlier, *changes]) else None
    return reason


def apply(game: Game, changes: Sequence[Change], title: str, proposal: int | None = None) -> None:
    """Make changes: repeals, enactments, the rule in words, then the rest as they were written."""
    try:
        enacting, repealing = named(game, changes, Enact), named(game, changes, Repeal)
        settings = {change: figure_of(game, change) for change in changes if isinstance(change, SetParameter)}
        starting = {parameter: value for amended, parameter, value in settings.values() if amended in enacting}
        amending.amend(game, enact=enacting, repeal=repealing, figures=starting, proposal=proposal)
        text, declared = _text_of(changes), words.declared_by(game, changes)
        if text or declared:
            amending.add_text(game, title, text, declared, proposal)
        for change in changes:
            if not isinstance(change, ChangeOfRules | AddText | words.Declaration):
                _make(game, change, proposal)
    except Malformed as error:
        raise Illegal(error.reason) from None
    game.release()  # whatever failed under the old rules may work now


def comparisons(game: View, changes: Sequence[Change], title: str) -> Iterator[Comparison]:
    """The text of each rule that the changes touch, as it is and as it would be."""
    enacting, repealing = named(game, changes, Enact), named(game, changes, Repeal)
    settings = [figure_of(game, change) for change in changes if isinstance(change, SetParameter)]
    rewordings = {rule_named(game, c.rule): c for c in changes if isinstance(c, Reword)}
    for touched in dict.fromkeys([*repealing, *enacting, *(amended for amended, _, _ in settings), *rewordings]):
        now = game.law.rules.get(touched.id)
        kept = None if touched in enacting else now
        values = game.law.parameters(touched, kept) | {p.name: v for amended, p, v in settings if amended is touched}
        if kept and touched in rewordings:
            change = rewordings[touched]
            kept = replace(kept, wording=("", change.text), by_hand=kept.by_hand or change.enforcement == "by hand")
        after = "" if touched in repealing and touched not in enacting else wording(touched, kept, values)
        yield now.title if now else touched.title, game.law.text(touched, now) if now else "", after
    notes = [thing.described() for thing in words.declared_by(game, changes)]
    if new_text := "\n\n".join([_text_of(changes), *notes]).strip():
        yield title, "", new_text


def _make(game: Game, change: Change, proposal: int | None) -> None:
    if change.declared.id not in game.law.events:
        game.refuse("One of its changes belongs to a rule that is no longer in force.")
    if refusal := game.objection(change):
        raise refusal
    if isinstance(change, SetParameter):
        amending.set_parameter(game, *figure_of(game, change), proposal)
    elif isinstance(change, Reword):
        by_hand = change.enforcement == "by hand"
        amending.reword(game, rule_named(game, change.rule), change.text, by_hand=by_hand, proposal=proposal)
    else:
        game.happen(change)


def _text_of(changes: Sequence[Change]) -> str:
    return "\n\n".join(change.text for change in changes if isinstance(change, AddText))


def _obstacle(game: View, changes: Sequence[Change]) -> str | None:
    enacting, repealing = named(game, changes, Enact), named(game, changes, Repeal)
    remaining = {standing.rule.id for standing in game.rules} - {r.id for r in repealing} | {r.id for r in enacting}
    switched_off = []
    for change in changes:
        if isinstance(change, SetParameter | Reword):
            amended = rule_named(game, change.rule) if isinstance(change, Reword) else figure_of(game, change)[0]
            if amended.id not in remaining:
                return f'"{amended.short_id}" is not in force. Enact it in the same proposal.'
            if isinstance(change, Reword) and change.enforcement == "by hand" and amended not in enacting:
                switched_off.append(amended)
    return amending.obstacle(game, enacting, repealing + list(dict.fromkeys(switched_off)))
