"""The Admin records votes, but does not count them. The host resolves each proposal as the game's other rules require,
and says why. Its changes then take effect as usual. The Admin still counts an urgent matter, such as an appeal or a
ratification, so that the players can always overrule the host."""

from typing import Literal

from lawspeaker.engine import CANCEL, EVERYONE, HOST, Cancel, Event, Game, Player, Rule, Sender, View, core
from lawspeaker.procedure import admin, proposals, voting
from lawspeaker.procedure.proposals import URGENT, Proposal

rule = Rule("procedure/hand-tally", "Tallying by hand", needs=[voting.rule, admin.rule])
AWAITS_TALLY = rule.attribute("awaits_tally", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("resolve {proposal} as {outcome}[: {tally}]", seen_by=EVERYONE, sender=Sender.HOST)
class Resolve(admin.Power):
    """Say what became of a proposal, with the tally if you like."""

    proposal: Proposal
    outcome: Literal["accepted", "rejected"]
    tally: str = ""


@rule.event("Voting on {proposal} has ended, and the host is to tally it.", seen_by=proposals.those_concerned)
class AwaitsTally(Event):
    proposal: Proposal


@rule.replace(voting.VotingCloses)
def the_admin_does_not_count(game: Game, closes: voting.VotingCloses) -> Event | Cancel | None:
    if game[URGENT, closes.proposal] or proposals.unless_open(game, closes.proposal):
        return None
    return CANCEL if game[AWAITS_TALLY, closes.proposal] else AwaitsTally(closes.proposal)


@rule.carry_out(AwaitsTally)
def note_it(game: Game, awaits: AwaitsTally) -> None:
    game[AWAITS_TALLY, awaits.proposal] = True


@rule.after(proposals.Closed)
@rule.after(voting.VotingOpens)
def it_waits_no_longer(game: Game, event: proposals.Closed | voting.VotingOpens) -> None:
    game[AWAITS_TALLY, event.proposal] = False


@rule.adjust(voting.takes_votes)
def no_more_votes_are_taken(game: View, taken: bool, proposal: Proposal) -> bool:
    return taken and not game[AWAITS_TALLY, proposal]


@rule.adjust(voting.is_held_back)
def the_host_has_no_deadline(game: View, held: bool, proposal: Proposal) -> bool:
    return held or game[AWAITS_TALLY, proposal]


@rule.options(Resolve, "proposal")
def those_open(game: View, host: Player) -> list[Proposal]:
    return [proposal for proposal in proposals.open_ones(game) if not game[URGENT, proposal]]


@rule.refuse(Resolve)
def only_an_open_one_is_resolved(game: View, resolve: Resolve) -> str | None:
    if game[URGENT, resolve.proposal]:
        return "The Admin counts an urgent matter."
    return proposals.unless_open(game, resolve.proposal)


@rule.carry_out(Resolve)
def the_hosts_word_decides(game: Game, resolve: Resolve) -> None:
    proposal = resolve.proposal
    game[voting.YES_VOTES, proposal], game[voting.NO_VOTES, proposal] = voting.tally(game, proposal)
    words = f"by the host's tally{f' ({resolve.tally})' if resolve.tally else ''}"
    proposals.decide(game, proposal, resolve.outcome == "accepted", words)


@rule.adjust(core.owed)
def tallies_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, *(f"Resolve proposal {p}" for p in game.where(AWAITS_TALLY, True))) if player == HOST else owed


@rule.on_repeal
def the_admin_counts_what_was_waiting(game: Game) -> None:
    for proposal in game.where(AWAITS_TALLY, True):
        game.schedule(voting.VotingCloses(proposal))
