"""The tables beside the board. They show whatever the rules in force keep, built in or not."""

from typing import Any

from lawspeaker.boards.guide import guide_for
from lawspeaker.boards.picture import Picture, colour
from lawspeaker.engine import PLAYERS, Attribute, Pieces, Variable, View, core, emergency, report, syntax
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.law import HOUSE
from lawspeaker.engine.notation import OPAQUE
from lawspeaker.engine.references import declarations
from lawspeaker.procedure import admin, ballot_kinds, bots, judgements, offices, proposals, scripts, voting, words
from lawspeaker.procedure.changes import sources_of
from lawspeaker.procedure.votes.endorsements import Endorse
from lawspeaker.service import reports

MOST_LISTED = 30  # of one kind of thing


def standings(view: View) -> dict[str, Any]:
    """A column for each public number that is in use, and other facts in a line under each name."""
    cells = [cell for cell in declarations(view) if isinstance(cell, Attribute) and cell.keys is PLAYERS]
    numbers = [cell for cell in cells if type(cell.default) is int and cell.public]
    places = [cell for cell in cells if cell.notation.control == "place" and not _is_house(cell)]
    guide = guide_for(view)
    always = numbers if view.catalogue.board is None else guide.always_shown
    columns = [cell for cell in numbers if view.items(cell) or _is_house(cell) or cell in always]
    columns = [cell for cell in columns if cell not in guide.shown_elsewhere]
    worked_out = guide.standings()
    rows = [
        {
            "name": player,
            "colour": colour(view, player),
            "is_bot": view[core.IS_BOT, player],
            "numbers": [
                *(column[player] for column in worked_out.values()),
                *(cell.notation.label(view, cell.shown(view, player)) for cell in columns),
            ],
            "facts": facts(view, PLAYERS, player, leaving_out=[*numbers, *places, *guide.shown_elsewhere]),
            "status": status,
        }
        for player, status in guide.seats().items()
    ]
    return {"columns": [*worked_out, *map(_name, columns)], "rows": rows}


def facts(view: View, pieces: Pieces[Any], piece: Any, leaving_out: Any = ()) -> list[str]:
    return [
        fact(view, cell, cell.shown(view, piece))
        for cell in report.visible_attributes(view, pieces, piece)
        if cell not in leaving_out
        and cell.notation is not OPAQUE
        and (view[cell, piece] != cell.default or (_is_house(cell) and view[cell, piece] not in (None, False)))
    ]


def other_state(view: View, picture: Picture | None) -> list[str]:
    """Pieces that are not on the board, and whatever else the players' own rules keep."""
    drawn = {pieces for place in picture.places.values() for pieces, _ in place.pieces} if picture else set()
    lines, elsewhere = [], guide_for(view).shown_elsewhere
    for stored in declarations(view):
        if isinstance(stored, Pieces) and stored in elsewhere:
            built_in = [cell for cell in view.law.attributes_of.get(stored, ()) if not _is_house(cell)]
            added = ((piece, facts(view, stored, piece, built_in)) for piece in view.all(stored))
            lines += [f"{stored.label(view, piece)} ({', '.join(its)})" for piece, its in added if its][-MOST_LISTED:]
        elif isinstance(stored, Pieces):
            if stored not in (*drawn, proposals.PROPOSALS, judgements.CASES, admin.REQUESTS, scripts.ATTACHMENTS):
                listed = view.all(stored)[-MOST_LISTED:]
                lines += [f"{stored.label(view, piece)} ({', '.join(facts(view, stored, piece))})" for piece in listed]
        elif not _is_house(stored) or not isinstance(stored, Cell) or stored.notation is OPAQUE:
            continue
        elif isinstance(stored, Variable) and view.sees(stored, None):
            lines.append(f"{_name(stored)}: {stored.notation.label(view, view[stored])}")
        elif isinstance(stored, Attribute) and not isinstance(stored.keys, Pieces):
            cells = view.items(stored)[:MOST_LISTED]
            lines += [f"{stored.keys.label(view, key)}: {fact(view, stored, value)}" for key, value in cells]
    return lines


def secrets(view: View) -> list[str]:
    """What the Admin's view holds besides all that is public, and besides what stands by a player or a piece."""
    lines = []
    for cell in declarations(view):
        if not isinstance(cell, Cell) or cell.notation is OPAQUE or view.law.is_public(cell):
            continue
        if isinstance(cell, Variable) and view[cell] != cell.default:
            lines.append(fact(view, cell, view[cell]))
        elif isinstance(cell, Attribute) and cell.keys not in (PLAYERS, OPAQUE):
            cells = view.items(cell)[:MOST_LISTED]
            lines += [f"{cell.keys.label(view, key)}: {fact(view, cell, value)}" for key, value in cells]
    return lines


def proposal(view: View, number: int) -> dict[str, Any]:
    shown = reports.proposal(view, number)
    me = view.viewer or ""
    votes = {kind: voting.vote_for(view, me, kind.id, number) for kind in view[ballot_kinds.KINDS].values()}
    is_open = shown["status"] == "voting"
    voters = voting.electorate(view, number) if is_open else ()
    seen = [voter for voter in voters if view.sees(voting.BALLOT, (number, voter))]
    endorsements = [Endorse(me, voter, number, shown["revision"]) for voter in voters]
    return shown | {
        "my_vote": shown["votes"].get(me),
        "ballots": [(kind, syntax.write(view, vote)) for kind, vote in votes.items() if is_open and may(view, vote)],
        "may_withdraw": shown["author"] == me and may(view, proposals.Withdraw(me, number)),
        "waiting_for": [voter for voter in seen if voter not in shown["votes"] and voting.is_present(view, voter)],
        "endorsements": [(each.voter, syntax.write(view, each)) for each in endorsements if may(view, each)],
        "is_secret": len(seen) < len(voters),
    }


def has_offices(view: View) -> bool:
    return bool(view[offices.OFFICES]) or any(thing.shape == "office" for _, thing in words.tracked(view))


def questions(view: View) -> list[dict[str, Any]]:
    """Open matters other than proposals, each with the commands that answer it."""
    me, asked = view.viewer or "", []
    for number in view.all(emergency.EMERGENCIES):
        repairs = "; ".join(syntax.write_stored(view, view[emergency.REPAIRS, number]))
        answers = [(word, f"emergency {word} {number}") for word in ("yes", "no")]
        asked.append(
            {
                "heading": f"Emergency {number}: {view[emergency.REASON, number]}",
                "words": repairs,
                "answers": answers if may(view, emergency.Answer(me, "yes", number)) else [],
            }
        )
    for number in view.all(admin.REQUESTS):
        answers = [(word, f"{word} {number}") for word in ("approve", "decline")]
        asked.append(
            {
                "heading": "The host asks for approval",
                "words": view[admin.ASKED_FOR, number],
                "sources": [
                    s for d in view.unpack(view[admin.POWER, number], admin.Decree) for s in sources_of(d.changes)
                ],
                "answers": answers if may(view, admin.Approve(me, number)) else [],
            }
        )
    for waiting in scripts.attachments(view):
        answers = [("object", f"object {waiting.number}")]
        asked.append(
            {
                "heading": "The host has a script for a rule in words. It takes effect unless someone objects.",
                "words": waiting.summary,
                "sources": [waiting.source],
                "answers": answers if may(view, scripts.Object(me, waiting.number)) else [],
            }
        )
    return asked


def may(view: View, action: Any) -> bool:
    return not view[core.OUTCOME] and bots.allowed(view, action)


def _is_house(stored: Any) -> bool:
    return bool(stored.rule.startswith(HOUSE))


def _name(cell: Cell[Any]) -> str:
    return cell.name.replace("_", " ")


def fact(view: View, cell: Cell[Any], value: Any) -> str:
    return _name(cell) if value is True else f"{_name(cell)}: {cell.notation.label(view, value)}"
