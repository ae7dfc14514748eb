"""When voting opens, the quorum is fixed at {share} of the number who voted on the last proposal to be counted, to the
nearest whole number, and at no less than {least_quorum}. It counts people, the author among them, whatever their votes
weigh. A proposal that is short of it when its time is up stays open for {extension_hours} more, once. While it is
short, it is counted early only if everyone has voted."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Rule, Stage, View
from lawspeaker.procedure import proposals, shares, voting
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.shares import Share
from lawspeaker.procedure.votes import proportional_quorum

rule = Rule(
    "procedure/turnout-quorum",
    "A quorum that follows turnout",
    needs=[voting.rule],
    conflicts=[proportional_quorum.rule],
    revision=2,
)
SHARE = rule.setting("share", Share, (2, 3))
LEAST_QUORUM = rule.parameter("least_quorum", 2)
EXTENSION_HOURS = rule.hours("extension_hours", 168)

LAST_TURNOUT = rule.variable("last_turnout", holds=Count, default=0, seen_by=EVERYONE)
EXTENDED = rule.attribute("_extended", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)

rule.adjust(voting.turnout, stage=Stage.SET)(proportional_quorum.every_voter_counts)


@rule.event("Too few have voted on {proposal}, so it stays open for longer.", seen_by=proposals.those_concerned)
class Extended(Event):
    proposal: Proposal


@rule.adjust(voting.quorum, stage=Stage.SET)
def a_share_of_the_last_turnout(game: View, quorum: int, proposal: Proposal) -> int:
    return max(game[LEAST_QUORUM], shares.share(game[LAST_TURNOUT], *game[SHARE]))


def needs_more_voters(game: View, proposal: Proposal) -> bool:
    everyone_has_voted = len(voting.ballots(game, proposal)) == len(voting.electorate(game, proposal))
    return not everyone_has_voted and voting.shortfall(game, proposal) > 0


@rule.adjust(voting.is_settled, stage=Stage.LIMIT)
def one_that_is_short_has_all_its_time(game: View, settled: bool, proposal: Proposal) -> bool:
    return settled and not needs_more_voters(game, proposal)


@rule.after(voting.VotingOpens)
def a_revision_may_be_extended_anew(game: Game, opens: voting.VotingOpens) -> None:
    game[EXTENDED, opens.proposal] = False


@rule.replace(voting.VotingCloses)
def one_extension(game: Game, closes: voting.VotingCloses) -> Event | None:
    proposal = closes.proposal
    may_be_extended = not (proposals.unless_open(game, proposal) or game[EXTENDED, proposal])
    return Extended(proposal) if may_be_extended and needs_more_voters(game, proposal) else None


@rule.carry_out(Extended)
def set_the_clock_again(game: Game, extended: Extended) -> None:
    game[EXTENDED, extended.proposal] = True
    game.schedule(voting.VotingCloses(extended.proposal), hours=game[EXTENSION_HOURS])


@rule.after(proposals.Closed)
def note_the_turnout(game: Game, closed: proposals.Closed) -> None:
    if closed.status in ("accepted", "rejected", "dead") and proposals.binds(game, closed.proposal) is None:
        game[LAST_TURNOUT] = len(voting.ballots(game, closed.proposal))
