"""Rules that players fill in instead of program. Each becomes a script as it is read, and voters see that script."""

from collections.abc import Sequence

from lawspeaker.engine import Action, Hours, Rule, Sender, View
from lawspeaker.engine.changes import Change
from lawspeaker.engine.notation import Verbatim
from lawspeaker.procedure import changes
from lawspeaker.procedure.changes import AddScript
from lawspeaker.procedure.rule_forms import kinds, triggers
from lawspeaker.procedure.rule_forms.kinds import CatalogueId
from lawspeaker.procedure.rule_forms.triggers import EventId

rule = Rule("procedure/rule-forms", "Forms for rules", includes=[changes.rule])


class Form(Change):
    pass


@rule.action("when {event}[,] [if {conditions}][,] then {effects} [named {title}]", sender=Sender.EITHER)
class When(Form):
    """Add a rule that acts whenever something happens."""

    event: EventId
    effects: Verbatim
    conditions: Verbatim = ""
    title: str | None = None

    def expanded(self, view: View) -> Sequence[Action]:
        event = view.law.events[self.event]
        return [AddScript(self.actor, triggers.script(view, event, self.conditions, self.effects, self.title))]


@rule.action(
    "every {period}[,] [if {conditions}][,] then {effects} [named {title}]",
    "every {period}[,] {effects} [named {title}]",
    sender=Sender.EITHER,
)
class Every(Form):
    """Add a rule that acts again and again, by the clock."""

    period: Hours
    effects: Verbatim
    conditions: Verbatim = ""
    title: str | None = None

    def expanded(self, view: View) -> Sequence[Action]:
        return [AddScript(self.actor, triggers.script(view, self.period, self.conditions, self.effects, self.title))]


@rule.action("new {catalogue} {name} [like {model}] [with {values}]", sender=Sender.EITHER)
class NewKind(Form):
    """Add a kind of unit, building, item or the like: with movement = 3, combat = 1, cost = 2 gold 1 food."""

    catalogue: CatalogueId
    name: str
    model: str | None = None
    values: Verbatim = ""

    def expanded(self, view: View) -> Sequence[Action]:
        return [AddScript(self.actor, kinds.new(view, self.catalogue, self.name, self.model, self.values))]


@rule.action("alter {catalogue} {kind} with {values}", sender=Sender.EITHER)
class AlterKind(Form):
    """Change a kind of unit, building, item or the like: with name = Paladin, combat = 3."""

    catalogue: CatalogueId
    kind: str
    values: Verbatim

    def expanded(self, view: View) -> Sequence[Action]:
        return kinds.altered(view, self.actor, self.catalogue, self.kind, self.values)


@rule.refuse(Form)
def only_its_script_is_proposed(game: View, form: Form) -> str | None:
    return "A form is proposed as the script that it produces."
