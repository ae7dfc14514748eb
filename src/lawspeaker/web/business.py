"""What is before the players: proposals with their ballots, and other open questions."""

from typing import Any

from lawspeaker.engine import Action, View, core, emergency, syntax
from lawspeaker.procedure import admin, ballot_kinds, bots, offices, proposals, scripts, voting, words
from lawspeaker.procedure.changes import sources_of
from lawspeaker.procedure.votes.endorsements import Endorse
from lawspeaker.service import reports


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


def may(view: View, action: Action) -> bool:
    return not view[core.OUTCOME] and bots.allowed(view, action)
