"""What each tab of the proposal page shows."""

from collections.abc import Callable
from typing import Any

from lawspeaker.engine import Action, View, commands, report, syntax
from lawspeaker.engine.changes import ChangeOfRules
from lawspeaker.engine.references import known_rules
from lawspeaker.engine.standing import HOUSE
from lawspeaker.procedure import changes, rule_forms, words
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import Rider
from lawspeaker.web.composing import action_forms, rule_menus
from lawspeaker.web.composing.drafts import Draft
from lawspeaker.web.views.rulebook import displayed

IN_WORDS = (changes.AddText, words.Declare, words.Entrust)
STARTING_SCRIPT = '''\
"""Say here what the rule does. Voters read this as its text."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.procedure import proposals

rule = Rule("applause", "Applause")


@rule.event("Everyone applauds {player}.", seen_by=EVERYONE)
class Applauded(Event):
    player: Player


@rule.after(proposals.Accepted)
def the_author_is_applauded(game: Game, accepted: proposals.Accepted) -> None:
    game.happen(Applauded(accepted.author))
'''


def _rules(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    drafted = {rule for change in draft.changes if isinstance(change, ChangeOfRules) for rule in change.rules}
    rules = [{**displayed(view, rule, None), "drafted": id in drafted} for id, rule in known_rules(view).items()]
    return {"catalogue": [r for r in rules if not r["in_force"]], "in_force": [r for r in rules if r["in_force"]]}


def _figures(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    known = known_rules(view)
    enacting = [known[id] for c in draft.changes if isinstance(c, changes.Enact) for id in c.rules if id in known]
    groups = []
    for rule in [*enacting, *(standing.rule for standing in view.rules if not standing.by_hand)]:
        shown, figures = report.rule(view, rule), []
        for name, value in shown["parameters"].items():
            reference, now = f"{rule.short_id}.{name}", rule.all_parameters[name].notation.write(view, value)
            figures.append((reference, name.replace("_", " "), now, typed.get(f"figure-{reference}", now)))
        if figures:
            groups.append((shown["title"], figures))
    return {"groups": groups}


def _words(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    known = commands.known_actions(view, Change)
    standing = next((s for s in view.rules if s.rule.id == typed.get("reword")), None)
    if standing and "action" not in typed:
        text = standing.wording[1] if standing.wording else standing.rule.text
        typed = {"action": changes.Reword.declared.id, "field-rule": standing.rule.short_id, "field-text": text}
    kinds: list[type[Action]] = [changes.Reword] if standing else list(IN_WORDS)
    return {
        "forms": action_forms.forms_for(view, [kind for kind in kinds if kind in known], typed),
        "rewording": standing,
        "standings": view.rules,
    }


def _state(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    elsewhere = (
        ChangeOfRules,
        changes.SetParameter,
        changes.Reword,
        changes.Rescript,
        rule_forms.Form,
        Rider,
        *IN_WORDS,
    )
    kinds = [k for k in commands.known_actions(view, Change) if not issubclass(k, elsewhere) and syntax.typed_fields(k)]
    return {"forms": action_forms.forms_for(view, kinds, typed)}


def _type(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    return {"usages": [(syntax.usage(kind), kind.declared.help) for kind in commands.known_actions(view, Change)]}


def _forms(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    return {"kind_form": rule_menus.kind_form(view, typed), "trigger_form": rule_menus.trigger_form(view, typed)}


def _script(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    rules = [standing for standing in view.rules if standing.rule.id.startswith(HOUSE)]
    target = next((standing for standing in rules if standing.rule.id == typed.get("rescript")), None)
    kind = changes.Rescript if target else changes.AddScript
    source = typed.get("source") or (target and target.rule.source) or STARTING_SCRIPT
    form = action_forms.form_for(view, kind, {"source": source})
    return {"form": form, "house_rules": rules, "rescripting": target, "reference": rule_menus.reference(view)}


TABS: dict[str, tuple[str, Callable[[View, Draft, dict[str, str]], dict[str, Any]]]] = {
    "rules": ("Enact or repeal", _rules),
    "figures": ("Figures", _figures),
    "words": ("Words", _words),
    "forms": ("Forms", _forms),
    "script": ("Script", _script),
    "state": ("Edit the game", _state),
    "type": ("Type", _type),
}
