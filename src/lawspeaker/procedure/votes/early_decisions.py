"""A proposal is counted early if more than half of the players are for it and it has been open for {least_hours}, or as
soon as half of them are against it. It is counted early for no other reason. Players who are away or idle are reckoned
with only if they vote."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, Stage, View
from lawspeaker.procedure import voting
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business
from lawspeaker.procedure.votes import full_period

rule = Rule("procedure/early-decisions", "Early decisions", needs=[voting.rule], conflicts=[full_period.rule])
LEAST_HOURS = rule.hours("least_hours", 12)
IS_FRESH = rule.attribute("_is_fresh", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)


@rule.event(seen_by=EVERYONE)
class Ripens(Event, Business):
    proposal: Proposal


@rule.after(voting.VotingOpens)
def it_must_be_seen_for_a_while(game: Game, opens: voting.VotingOpens) -> None:
    game[IS_FRESH, opens.proposal] = True
    game.schedule(Ripens(opens.proposal), hours=game[LEAST_HOURS])


@rule.carry_out(Ripens)
def then_it_may_pass(game: Game, ripens: Ripens) -> None:
    game[IS_FRESH, ripens.proposal] = False
    voting.close_early_if_settled(game, [ripens.proposal])


@rule.adjust(voting.is_settled, stage=Stage.SET)
def a_majority_settles_it(game: View, settled: bool, proposal: Proposal) -> bool:
    (yes, no), whole = voting.tally(game, proposal), voting.whole_weight(game, proposal)
    if 2 * yes > whole and not game[IS_FRESH, proposal]:
        return voting.shortfall(game, proposal) <= 0 and voting.passes(game, proposal, yes, no)
    return no > 0 and 2 * no >= whole
