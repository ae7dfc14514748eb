"""What a proposal, or a decree of the host, can do to the rules."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal

from lawspeaker.engine import Action, Game, Illegal, Malformed, Player, Prose, Rule, Sender, View, amending
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.notation import Verbatim
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.references import ParameterId, RuleId, known_rules, parameter_named, rule_named
from lawspeaker.engine.values import checked
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/changes", "Changes")


class Change(Action, Business):
    """One part of a proposal. Any rule may declare more kinds."""

    stands_alone: ClassVar[bool] = False

    def pinned(self, game: View) -> "Change":
        """The change with its names made exact, so that it cannot come to mean something else."""
        return self


Changes = Annotated[tuple[Change, ...], Parts(Change)]


@rule.action("enact {rules}", sender=Sender.EITHER)
class Enact(Change):
    """Bring rules of the catalogue into force."""

    rules: tuple[RuleId, ...]


@rule.action("repeal {rules}", sender=Sender.EITHER)
class Repeal(Change):
    """Take rules out of force, with all that they keep."""

    rules: tuple[RuleId, ...]


@rule.action("set {parameter} [to] {value}", "set {parameter} = {value}", sender=Sender.EITHER)
class SetParameter(Change):
    """Change a figure in a rule."""

    parameter: ParameterId
    value: Verbatim


@rule.action("text {text}", sender=Sender.EITHER)
class AddText(Change):
    """Add a rule in words, which the players carry out themselves. It takes the proposal's title."""

    text: Prose


@rule.action("reword {rule} ({enforcement}): {text}", sender=Sender.EITHER)
class Reword(Change):
    """Give a rule a new text, and say whether the Admin goes on enforcing it as before."""

    rule: RuleId
    enforcement: Literal["wording only", "by hand"]
    text: Prose


def figure_of(game: View, change: SetParameter) -> tuple[Rule, Parameter[Any], Any]:
    amended, parameter = parameter_named(game, change.parameter)
    value = parameter.notation.read(game, change.value)
    checked(value, parameter.holds)
    return amended, parameter, value


@rule.refuse(SetParameter)
def a_figure_must_fit(game: View, change: SetParameter) -> None:
    figure_of(game, change)


@rule.options(Enact, "rules")
def rules_not_in_force(game: View, actor: Player) -> list[tuple[str]]:
    in_force = {standing.rule.id for standing in game.rules}
    return [(rule_id,) for rule_id in known_rules(game) if rule_id not in in_force]


@rule.options(Repeal, "rules")
def rules_in_force(game: View, actor: Player) -> list[tuple[str]]:
    return [(standing.rule.id,) for standing in game.rules]


def check(game: View, changes: Sequence[Change], pending: Sequence[Change] = ()) -> str | None:
    """Why these changes could not take effect, whether or not the pending ones do first."""
    for change in changes:
        if refusal := game.objection(change):
            raise refusal
    reason = _obstacle(game, changes)
    if reason and pending:
        known = known_rules(game)
        earlier = [
            c for c in pending if isinstance(c, Enact | Repeal) and c not in changes and set(c.rules) <= set(known)
        ]
        return reason if _obstacle(game, [*earlier, *changes]) else None
    return reason


def apply(game: Game, changes: Sequence[Change], title: str, proposal: int | None = None) -> None:
    """Make changes: repeals, then enactments, then the rest as they were written."""
    enacting, repealing = _named(game, changes, Enact), _named(game, changes, Repeal)
    others = [change for change in changes if not isinstance(change, Enact | Repeal)]
    try:
        settings = {change: figure_of(game, change) for change in others if isinstance(change, SetParameter)}
        starting = {parameter: value for amended, parameter, value in settings.values() if amended in enacting}
        amending.amend(game, enact=enacting, repeal=repealing, figures=starting, proposal=proposal)
        for change in others:
            if change.declared.id not in game.law.events:
                game.refuse("One of its changes belongs to a rule that is no longer in force.")
            if refusal := game.objection(change):
                raise refusal
            if isinstance(change, SetParameter):
                amending.set_parameter(game, *settings[change], proposal)
            elif isinstance(change, AddText):
                amending.add_text(game, title, change.text, proposal)
            elif isinstance(change, Reword):
                by_hand = change.enforcement == "by hand"
                amending.reword(game, rule_named(game, change.rule), change.text, by_hand=by_hand, proposal=proposal)
            else:
                game.happen(change)
    except Malformed as error:
        raise Illegal(error.reason) from None
    game.release()  # whatever failed under the old rules may work now


def _named(game: View, changes: Sequence[Change], kind: type[Enact | Repeal]) -> list[Rule]:
    ids = dict.fromkeys(rule_id for change in changes if isinstance(change, kind) for rule_id in change.rules)
    return [rule_named(game, rule_id) for rule_id in ids]


def _obstacle(game: View, changes: Sequence[Change]) -> str | None:
    enacting, repealing = _named(game, changes, Enact), _named(game, changes, Repeal)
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
