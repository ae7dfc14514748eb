"""The page on which a proposal is put together."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from lawspeaker.engine import HOST, Action, Admin, Malformed, Refusal, View, commands, forms, report, syntax
from lawspeaker.engine.changes import ChangeOfRules
from lawspeaker.engine.commands import Parts, tidy
from lawspeaker.engine.notation import Words
from lawspeaker.engine.references import known_rules
from lawspeaker.procedure import changes, proposals, words
from lawspeaker.procedure.changes import Change
from lawspeaker.web import action_forms
from lawspeaker.web.drafts import Draft
from lawspeaker.web.views import acting
from lawspeaker.web.visits import Visit, game_page, hall

TABS = {"rules": "Enact or repeal", "figures": "Figures", "words": "Words", "state": "Edit the game", "type": "Type"}
IN_WORDS = (changes.AddText, words.Declare, words.Entrust)


@game_page
def editor(visit: Visit) -> HttpResponse:
    if visit.seat is None:
        raise Http404
    if visit.request.method == "POST":
        try:
            return _submit(visit) if "make" in visit.request.POST else _edit(visit)
        except Refusal:
            acting.remember(visit)
            raise
    typed = acting.remembered(visit)
    tab = visit.request.GET.get("tab", "")
    tab = tab if tab in TABS else "rules"
    with hall.reading(visit.game) as admin:
        view = visit.view(admin)
        draft = Draft(view, visit.seat)
        compared, problem = draft.outlook("Your rule in words")
        proposing = proposals.Propose.declared.id in view.law.events and visit.player_seat
        barred = view.bar(proposals.Propose, visit.actor()) if proposing else None
        return visit.page(
            "propose.html",
            admin,
            tabs=TABS,
            tab=tab,
            tab_template=f"web/propose/{tab}.html",
            typed=typed,
            draft=[syntax.describe(view, change) for change in draft.changes],
            compared=compared,
            problem=problem,
            suggested_title=typed.get("title") or _suggested_title(view, draft),
            ways=_ways_to_make_it(visit, admin),
            barred=barred and barred.reason,
            **_TAB_CONTEXTS[tab](view, draft, {**visit.request.GET.dict(), **typed}),
        )


def _ways_to_make_it(visit: Visit, admin: Admin) -> list[dict[str, Any]]:
    """Proposing and whatever else takes a list of changes: a decree, a fix, a dispute."""
    return [
        {
            "value": f"{kind.declared.id} {seat.name == HOST:d}",
            "verb": syntax.verbs(kind)[0],
            "as_host": seat.name == HOST,
        }
        for seat in (visit.player_seat, visit.host_seat)
        if seat
        for kind in forms.available(admin.view(seat.name))
        if acting.takes_changes(kind)
    ]


def _edit(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    assert visit.seat is not None
    with hall.reading(visit.game) as admin:
        view = visit.view(admin)
        draft = Draft(view, visit.seat)
        if posted.get("remove", "").isdecimal():
            draft.remove(int(posted["remove"][:9]))
        elif "action" in posted:
            change = action_forms.read(view, action_forms.named(view, posted["action"]), posted)
            if not isinstance(change, Change):
                raise Malformed("That is no part of a proposal.")
            draft.add([change])
        elif "figures" in posted:
            draft.add(_changed_figures(view, posted))
        else:
            draft.add(Parts(Change).read(view, tidy(posted.get("add", ""))))
    return visit.back()


def _submit(visit: Visit) -> HttpResponse:
    posted = visit.request.POST
    action_id, _, as_host = posted["make"].partition(" ")
    actor, seat = visit.actor(as_host == "1"), visit.seat
    assert seat is not None

    def make(admin: Admin) -> tuple[Draft, list[int]]:
        view = admin.view(actor)
        kind: Any = action_forms.named(view, action_id)
        draft, before = Draft(view, seat), view.all(proposals.PROPOSALS)[-1:]
        if not acting.takes_changes(kind) or (not draft.changes and syntax.typed_fields(kind)[-1].required):
            raise Refusal("Add at least one change first.")
        title = Words().read(view, tidy(posted.get("title", "")))
        admin.act(kind(actor, title, tuple(change.but(actor=actor) for change in draft.changes)))
        return draft, [number for number in view.all(proposals.PROPOSALS)[-1:] if number not in before]

    draft, made = hall.change(visit.game, make)
    draft.discard()
    return redirect(visit.url("proposal", number=made[0]) if made else visit.url("game"))


def _suggested_title(view: View, draft: Draft) -> str:
    enacting = [rule for change in draft.changes if isinstance(change, changes.Enact) for rule in change.rules]
    known = known_rules(view)
    return known[enacting[0]].title if len(enacting) == 1 and enacting[0] in known else ""


def _changed_figures(view: View, posted: Mapping[str, Any]) -> list[Change]:
    changed: list[Change] = []
    for name, typed in posted.items():
        if name.startswith("figure-") and typed.strip() != posted.get(f"was-{name.removeprefix('figure-')}"):
            words = {"parameter": name.removeprefix("figure-"), "value": tidy(typed)}
            change = syntax.build(view, changes.SetParameter, words)
            assert isinstance(change, Change)
            changed.append(change)
    if not changed:
        raise Refusal("No figure is different from what is in force.")
    return changed


def _rules(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    drafted = {rule for change in draft.changes if isinstance(change, ChangeOfRules) for rule in change.rules}
    rules = [report.rule(view, rule) | {"drafted": id in drafted} for id, rule in known_rules(view).items()]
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
        "forms": acting.forms_for(view, [kind for kind in kinds if kind in known], typed),
        "rewording": standing,
        "standings": view.rules,
    }


def _state(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    elsewhere = (ChangeOfRules, changes.SetParameter, changes.Reword, *IN_WORDS)
    kinds = [k for k in commands.known_actions(view, Change) if not issubclass(k, elsewhere) and syntax.typed_fields(k)]
    return {"forms": acting.forms_for(view, kinds, typed)}


def _type(view: View, draft: Draft, typed: dict[str, str]) -> dict[str, Any]:
    return {"usages": [(syntax.usage(kind), kind.declared.help) for kind in commands.known_actions(view, Change)]}


_TAB_CONTEXTS: dict[str, Callable[[View, Draft, dict[str, str]], dict[str, Any]]] = {
    "rules": _rules,
    "figures": _figures,
    "words": _words,
    "state": _state,
    "type": _type,
}
