"""What is worth telling a player, judged from their own view and from what they were last told."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from msgspec import Struct

from lawspeaker.engine import Admin, View, report
from lawspeaker.procedure import proposals

LONGEST_WARNING = 24 * 3600  # seconds before a deadline; a short one is near in its last quarter


class Told(Struct):
    """Stored between looks. It begins with the viewer's own `Cursor`."""

    line: int = 0
    lines_there: int = 0
    seats: Sequence[str] = ()
    headline: str = ""
    owed: Sequence[str] = ()
    last_proposal: int = 0
    voting: Sequence[int] = ()
    warnings: dict[str, float] = {}


@dataclass
class News:
    told: Told  # as it will be, but for the cursor
    reasons: list[str]  # to write at once, the most pressing first
    deadlines: list[str]
    next_warning: float | None  # by the wall clock


def gather(admin: Admin, view: View, seats: Sequence[str], before: Told) -> News:
    headline = report.headline(view)
    owed = [task for seat in seats for task in report.owed(admin.view(seat))]
    numbers = view.all(proposals.PROPOSALS)
    voting = proposals.open_ones(view)
    told = Told(seats=seats, headline=headline, owed=owed, last_proposal=max(numbers, default=0), voting=voting)
    fresh = [number for number in numbers if number > before.last_proposal]
    news = News(told, [], [], None)
    for text, due in report.deadlines(view):
        news.deadlines.append(f"{text}: {_moment(admin.wall_time(due)) if due else 'on hold'}")
        if due:
            _watch(admin, news, text, due, before.warnings.get(text) if _goes_on(text, before, told) else None)
    news.reasons += [
        f"{_proposal(view, number)} is {view[proposals.STATUS, number]}"
        for number in (*before.voting, *fresh)
        if number not in voting and view.exists(proposals.PROPOSALS, number)
    ]
    news.reasons += [
        f"{_proposal(view, number)} is open for voting"
        for number in fresh
        if number in voting and view[proposals.AUTHOR, number] != view.viewer
    ]
    # As when a revision has dropped the votes.
    news.reasons += [task for task in owed if task not in before.owed and _proposal_in(task) in before.voting]
    has_moved_on = headline != before.headline
    more = Counter(map(_sort_of, owed)) - Counter(map(_sort_of, () if has_moved_on else before.owed))
    news.reasons += [task for task in owed if _sort_of(task) in more and not _proposal_in(task)][:1]
    if has_moved_on and headline:
        news.reasons.append(headline)
    return news


def _watch(admin: Admin, news: News, text: str, due: float, warning: float | None) -> None:
    left = due - admin.now()
    if warning is None:
        warning = min(left / 4, LONGEST_WARNING)
    if warning and any(_proposal_in(task) == _proposal_in(text) for task in news.told.owed):
        if left <= warning:
            news.reasons.append(f"A deadline is near: {text}")
            warning = 0
        elif not admin.clock_is_manual:
            at = admin.wall_time(due - warning)
            news.next_warning = min(at, news.next_warning or at)
    news.told.warnings[text] = warning


def _goes_on(deadline: str, before: Told, now: Told) -> bool:
    """Each turn's deadline may have the same words."""
    return bool(_proposal_in(deadline)) or before.headline == now.headline


def _sort_of(task: str) -> str:
    """Having 2 Soldiers to place, after placing one of 3, is no news."""
    return re.sub(r"\d+|s\b", "", task)


def _proposal_in(words: str) -> int | None:
    found = re.search(r"\bproposal (\d{1,15})", words)
    return int(found[1]) if found else None


def _proposal(view: View, number: int) -> str:
    return f'Proposal {number} "{view[proposals.TITLE, number]}"'


def _moment(wall_time: float) -> str:
    return datetime.fromtimestamp(wall_time, UTC).strftime("%a %d %b, %H:%M UTC")
