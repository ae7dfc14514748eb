"""Looking back: why a line came about, and the game at any earlier moment."""

from typing import Any
from xml.etree.ElementTree import tostring

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from lawspeaker.engine import Malformed, View, core, report
from lawspeaker.engine.audience import ADMIN, includes
from lawspeaker.service import reasons
from lawspeaker.web.board import tables
from lawspeaker.web.visits import Visit, slow_game_page

MOST_TOLD = 300  # of one moment's lines


@require_safe
@slow_game_page
def why(visit: Visit, number: int, private: int = 0) -> HttpResponse:
    past, eyes, _ = visit.looking_back()
    # A private line is counted among the viewer's own, whatever else has been revealed since.
    context = {
        "steps": reasons.why(past, visit.viewer if private else eyes, number, private),
        "number": number,
        "is_public_line": not private,
    }
    if visit.request.headers.get("HX-Request"):
        return render(
            visit.request, "web/past/reasons.html", {"game": visit.game, "is_host": visit.host_seat, **context}
        )
    return visit.page_later("past/why.html", **context)


@require_safe
@slow_game_page
def replay(visit: Visit) -> HttpResponse:
    past, eyes, latest = visit.looking_back()
    asked = visit.request.GET
    line = asked.get("line", "").strip() or str(latest)
    if not line.isdecimal() or len(line) > 18:
        raise Malformed("Name a line of the history by its number.")
    sequence = past.telling(int(line))
    entry, then = past.entry(sequence), past.after(sequence)
    all_is_revealed = eyes is ADMIN
    if all_is_revealed and asked.get("as") in then.game.players:
        eyes = asked["as"]
    told = [event for event in entry.events if event.text and includes(event.audience, eyes)]
    first = min(event.number for event in told if event.audience is None)
    return visit.page_later(
        "past/replay.html",
        line=int(line),
        latest=latest,
        earlier=first - 1,
        later=entry.public_lines + 1 if entry.public_lines < latest else None,
        time=entry.wall_time,
        told=told[:MOST_TOLD],
        untold=max(len(told) - MOST_TOLD, 0),
        seed=visit.admin.game[core.REVEALED_SEED] if all_is_revealed else None,  # or the end may yet be undone
        viewers=then.game.players if all_is_revealed else (),
        eyes=None if eyes is ADMIN else eyes,
        then=then.read(eyes, _position),
    )


def _position(view: View) -> dict[str, Any]:
    picture = view.catalogue.board(view) if view.catalogue.board else None
    return {
        "headline": report.headline(view),
        "board": picture and mark_safe(tostring(picture.svg, encoding="unicode")),
        "is_a_map": picture and picture.home,
        "is_wide": picture and picture.is_wide,
        "legend": picture and picture.legend,
        "standings": tables.standings(view),
        "other_state": tables.other_state(view, picture),
        "secrets": tables.secrets(view) if view.viewer is ADMIN else (),
        "rules": [report.rule(view, standing.rule) for standing in view.rules],
    }
