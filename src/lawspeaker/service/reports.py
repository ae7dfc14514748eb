"""A stored game as plain data, for one viewer."""

from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from lawspeaker.engine import Admin, View, report
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.journal import Line
from lawspeaker.procedure import elections, judgements, offices, proposals, scripts, shares, voting
from lawspeaker.storage.models import StoredGame


def moment(wall_time: float) -> str:
    return _second(int(wall_time))


@lru_cache(maxsize=1024)
def _second(wall_time: int) -> str:
    return datetime.fromtimestamp(wall_time, UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def whole(game: StoredGame, admin: Admin, view: View) -> dict[str, Any]:
    return report.whole(view, leaving_out=proposals.PROPOSALS) | {
        "name": game.name,
        "preset": game.preset,
        "deadlines": deadlines(admin, view),
        "attachments": [
            {"number": each.number, "summary": each.summary, "script": each.source}
            for each in scripts.attachments(view)
        ],
        "proposals": [proposal(view, number) for number in view.all(proposals.PROPOSALS)],
    }


def status(game: StoredGame, admin: Admin, view: View) -> dict[str, Any]:
    awaited = [] if game.awaits_players else deadlines(admin, view)
    return {"headline": report.headline(view), "owed": report.owed(view), "deadlines": awaited}


def deadlines(admin: Admin, view: View) -> list[dict[str, str | None]]:
    return [
        {"text": text, "due": moment(admin.wall_time(due)) if due else None} for text, due in report.deadlines(view)
    ]


def proposal(view: View, number: int) -> dict[str, Any]:
    compared = view[proposals.COMPARISONS, number]
    return {
        "number": number,
        "title": view[proposals.TITLE, number] or "A proposal for other players",
        "text": view[proposals.TEXT, number] or "",
        "status": view[proposals.STATUS, number] or "secret",
        "revision": view[proposals.REVISION, number],
        "author": view[proposals.AUTHOR, number],
        "remark": view[proposals.REMARK, number],
        "awaiting_effect": view[proposals.AWAITING_EFFECT, number],
        "needs": _needs(view, number),
        "votes": _votes(view, number),
        "rules": [{"title": title, "before": before, "after": after} for title, before, after in compared],
        "scripts": scripts.sources(view, number),
    }


def _needs(view: View, number: int) -> str:
    """Its terms in words, as far as they go beyond more Yes than No."""
    quorum, ratio = view[voting.VOTERS_NEEDED, number], view[voting.RATIO_NEEDED, number]
    start = view[voting.HEAD_START, number]
    needs = [f"a quorum of {quorum}"] if quorum else []
    for term, whole in ((voting.VOTES_SHARE, "the votes"), (voting.VOTERS_SHARE, "the voters")):
        if (share := view[term, number]) != shares.NONE:
            needs.append(f"Yes from {'over ' if share == shares.HALF else ''}{term.notation.spell(share)} of {whole}")
    needs += [f"{ratio:g} times as much Yes as No"] if ratio > 1 else []
    needs += [f"Yes {'plus' if start > 0 else 'less'} {abs(start)} to exceed No"] if start else []
    return ", and ".join(needs)


def case(view: View, number: int) -> dict[str, Any]:
    return {
        "number": number,
        "caller": view[judgements.CALLER, number],
        "statement": view[judgements.STATEMENT, number],
        "stage": view[judgements.STAGE, number],
        "judge": view[judgements.JUDGE, number],
        "verdict": view[judgements.VERDICT, number],
        "reasons": view[judgements.REASONS, number],
        "proposal": view[judgements.VOTE, number],
        "cites": view[judgements.CITES, number],
    }


def office(view: View, office_id: str) -> dict[str, Any]:
    kind = view[offices.OFFICES][office_id]
    return {
        "id": office_id,
        "name": kind.name,
        "duties": kind.duties,
        "holder": view[offices.HOLDER, office_id],
        "election": view[elections.STAGE, office_id],
        "nominees": elections.nominees(view, office_id),
    }


def _votes(view: View, number: int) -> dict[str, str]:
    """An electorate may hold the host, and may have lost players who voted."""
    cast = {voter: ballot for voter in view.players if (ballot := view[voting.BALLOT, (number, voter)])}
    return {**cast, **voting.ballots(view, number)}


def line(told: Line) -> dict[str, Any]:
    return {
        "number": told.number if told.public else None,
        "time": moment(told.time),
        "text": told.text,
        "rule": told.rule and short_id(told.rule),
        "clause": told.clause,
    }
