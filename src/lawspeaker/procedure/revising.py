"""The author of a proposal may revise it while it is being voted on. It keeps its number, every vote on it is
dropped, and voting starts afresh. A vote on a revised proposal names the revision that it is meant for."""

from lawspeaker.engine import OWNER, Game, Player, Rule, View
from lawspeaker.procedure import proposals
from lawspeaker.procedure.changes import Bundle, Change, Changes
from lawspeaker.procedure.proposals import Proposal, Rider

rule = Rule("procedure/revising", "Revising a proposal", needs=[proposals.rule])


@rule.action("revise {proposal}: {changes}", seen_by=OWNER)
class Revise(Bundle):
    """Put new changes in place of those in a proposal of your own."""

    proposal: Proposal
    changes: Changes


def revisable(game: View, player: Player) -> list[Proposal]:
    """An urgent proposal holds up play, so its clock is not for its author to set back."""
    return [proposal for proposal in proposals.open_by(game, player) if not game[proposals.URGENT, proposal]]


def as_revised(game: View, revise: Revise) -> list[Change]:
    """What a revision leaves unsaid stays: the changes, if it has only riders, and riders of other kinds."""
    given = {type(part) for part in revise.changes}
    riders = [rider for rider in proposals.riders(game, revise.proposal, Rider) if type(rider) not in given]
    only_riders = all(issubclass(kind, Rider) for kind in given)
    return [*riders, *revise.changes, *(proposals.changes_in(game, revise.proposal) if only_riders else ())]


@rule.bar(Revise)
def there_must_be_something_to_revise(game: View, player: Player) -> str | None:
    return None if revisable(game, player) else "You have no open proposal to revise."


@rule.options(Revise, "proposal")
def ones_own(game: View, player: Player) -> list[Proposal]:
    return revisable(game, player)


@rule.refuse(Revise)
def only_its_author_revises_it(game: View, revise: Revise) -> str | None:
    if revise.proposal not in revisable(game, revise.actor):
        return proposals.unless_open(game, revise.proposal) or f"Proposal {revise.proposal} is not yours to revise."
    return proposals.impossibility(game, as_revised(game, revise), besides=revise.proposal)


@rule.carry_out(Revise)
def put_the_new_text_in(game: Game, revise: Revise) -> None:
    proposals.revise(game, revise.proposal, as_revised(game, revise))
