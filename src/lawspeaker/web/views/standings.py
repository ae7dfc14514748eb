"""The standings, and any public number over time."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from lawspeaker.boards.picture import colour
from lawspeaker.engine import View
from lawspeaker.service import standings
from lawspeaker.web import line_chart
from lawspeaker.web.views.downloads import attachment
from lawspeaker.web.visits import Visit, slow_game_page


@require_safe
@slow_game_page
def page(visit: Visit) -> HttpResponse:
    """An old game's past takes a while to read. So a first look gets only the present, and its page asks for more."""
    course = visit.course()
    has_a_chart = "number" in visit.request.GET or "HX-Request" in visit.request.headers
    samples = course.over_time() if has_a_chart else [course.present]
    names = list(dict.fromkeys(name for sample in reversed(samples) for name in sample.numbers))
    series = {name: [(sample.line, sample.numbers.get(name, {})) for sample in samples] for name in names}
    changing = [name for name in names if len({v for _, values in series[name] for v in values.values()}) > 1]
    chosen = visit.request.GET.get("number")
    chosen = chosen if chosen in names else next(iter(changing or names), None)
    players, colours = visit.holding_still(lambda: _seats(visit.admin.view(None), samples))
    now = samples[-1].numbers
    columns = [name for name in dict.fromkeys([chosen, *changing]) if set(now.get(name or "", ())) & {*players}]
    ranked = sorted(players, key=lambda player: -now.get(chosen or "", {}).get(player, 0))
    return visit.page_later(
        "standings.html",
        names=[*changing, *(name for name in names if name not in changing)],
        chosen=chosen,
        has_a_chart=has_a_chart,
        chart=has_a_chart and chosen and line_chart.plot(series[chosen], colours.__getitem__),
        columns=columns,
        rows=[(player, colours[player], [now[name or ""].get(player) for name in columns]) for player in ranked],
    )


def _seats(view: View, samples: list[standings.Sample]) -> tuple[list[str], dict[str, str]]:
    """The players, and a colour for everyone who is on a chart."""
    charted = {who for sample in samples for values in sample.numbers.values() for who in values}
    return view.players, {who: colour(view, who) for who in {*charted, *view.players}}


@require_safe
@slow_game_page
def as_csv(visit: Visit) -> HttpResponse:
    headers = attachment(visit.game, "csv", visit.asker)
    text = standings.as_csv(visit.course().over_time(standings.MOST_EXPORTED))
    # Excel reads a file as UTF-8 only if it begins with the mark.
    return HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers)
