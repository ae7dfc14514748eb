"""The rulebook: searched, as of a date or exported, and each rule with its history."""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Any
from urllib.parse import urlencode

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from lawspeaker import scripting
from lawspeaker.engine import Malformed, Rule, View, report
from lawspeaker.engine.references import known_rules
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import judgements
from lawspeaker.rulesets import exports
from lawspeaker.rulesets.citing import Index
from lawspeaker.service import reports, rulebook
from lawspeaker.web.templatetags.words import as_markdown, with_links
from lawspeaker.web.visits import Visit, game_page

VERSIONS_A_PAGE = 6
MEDIA_TYPES: dict[exports.Form, str] = {"md": "text/markdown", "txt": "text/plain", "json": "application/json"}


@require_safe
@game_page
def rules(visit: Visit) -> HttpResponse:
    query, date = (visit.request.GET.get(name, "").strip() for name in ("q", "as_of"))
    view, problem = visit.view, ""
    try:
        view = rulebook.as_of(visit.game, view.catalogue, visit.viewer, rulebook.moment_in(date)) if date else view
    except Malformed as refusal:
        date, problem = "", f"{refusal.reason} These are the rules as they are now."
    index = _index(view)
    if (form := visit.request.GET.get("format")) in MEDIA_TYPES and not problem:
        return _download(visit.game.name, index, form)

    found = index.search(query) if query else index.rules
    others = {rule.id: rule for rule in view.catalogue.rules if rule.id not in index.rules and not (date or query)}
    gone = {} if date or query else rulebook.repealed(visit.game, view.catalogue, visit.viewer)

    def shown(wanted: Iterable[Rule]) -> list[Mapping[str, Any]]:
        return [displayed(view, rule, None if date and not query else visit.home) for rule in wanted]

    return visit.page(
        "rules.html",
        query=query,
        as_of=date,
        problem=problem,
        download=f"?{urlencode({'as_of': date})}&format=" if date else "?format=",
        rules=shown(view.law.rules[id].rule for id in found if not rulebook.stands_apart(index.rules[id])),
        working=shown(view.law.rules[id].rule for id in found if rulebook.stands_apart(index.rules[id])),
        repealed=[(id, *known) for id, known in gone.items() if id not in index.rules],
        catalogue=shown(others.values()),
    )


@require_safe
@game_page
def rule(visit: Visit, rule_id: str) -> HttpResponse:
    view = visit.view
    known = known_rules(view)
    changes = _changes(visit, rule_id)
    cases = [reports.case(view, case) for case in judgements.citing(view, rule_id)]
    if rule_id not in known:
        return visit.page("rule.html", gone=rule_id, cases=cases, **changes)
    index, shown = _index(view), displayed(view, known[rule_id], visit.home)
    by_short_id = {rule.short_id: rule for rule in known.values()}
    citing = {*index.citing(rule_id), *(s.rule.id for s in view.rules if known[rule_id] in s.rule.needs)}
    return visit.page(
        "rule.html",
        rule=shown,
        source=scripting.source_of(view, known[rule_id]),
        needs=[by_short_id[need] for need in shown["needs"] if need in by_short_id],
        cited_by=[standing for standing in view.rules if standing.rule.id in citing],
        cases=cases,
        **changes,
    )


def _changes(visit: Visit, rule_id: str) -> dict[str, Any]:
    """A page of a rule's history. It ends between two public lines, so that the next can be named by one."""
    asked = visit.request.GET.get("before", "")
    before = int(asked[:18]) if asked.isdecimal() else inf
    versions: list[rulebook.Version] = []
    for version in rulebook.history(visit.game, visit.view.catalogue, visit.viewer, rule_id, before):
        if len(versions) >= VERSIONS_A_PAGE and version.line < versions[-1].line:
            return {"versions": versions, "earlier": versions[-1].line}
        versions.append(version)
    return {"versions": versions}


@remembered
def _index(view: View) -> Index:
    return Index(rulebook.in_force(view))


@remembered
def displayed(view: View, rule: Rule, home: str | None) -> Mapping[str, Any]:
    """With no `home` its links stay on the page, as in a past rulebook, where the rules read as they did then."""
    index = _index(view)

    def address(cited: str) -> str:
        return f"{home}rules/{cited}" if home else f"#rule-{view.law.rules[cited].rule.short_id}"

    def links(text: str) -> list[tuple[int, int, str]]:
        return [(start, end, address(cited)) for start, end, cited in index.citations(text)]

    shown, written = report.rule(view, rule), index.rules.get(rule.id)
    text = as_markdown(shown["text"]) if written and written.facts.imported else shown["text"]
    return shown | {
        "html": with_links(text, links),
        "facts": written and exports.described(written.facts),
        "is_untitled": bool(written and not written.title),
    }


def _download(name: str, index: Index, form: exports.Form) -> HttpResponse:
    return HttpResponse(
        rulebook.exported(name, index.rules, form),
        content_type=f"{MEDIA_TYPES[form]}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}-rules.{form}")},
    )
