"""When a proposal has been counted, its author scores its number, less {offset}, times the share of the votes that
were Yes, to the nearest point. If it was not accepted, they then lose {defeat_cost}. If it was, each player who voted
No on it gains {dissent_reward}. An urgent matter, such as an appeal, scores nothing."""

from lawspeaker.engine import PLAYERS, Event, Game, Player, Rule
from lawspeaker.procedure import points, proposals, shares, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/proposal-scores", "Scoring for proposals", needs=[voting.rule, points.rule])
OFFSET = rule.parameter("offset", 0)
DEFEAT_COST = rule.parameter("defeat_cost", 10)
DISSENT_REWARD = rule.parameter("dissent_reward", 10)


@rule.event("{player} scores {points} on {proposal}.", seen_by=proposals.those_concerned)
class Scored(Event):
    player: Player
    points: int
    proposal: Proposal


@rule.after(proposals.Accepted)
@rule.after(proposals.Rejected)
def the_count_scores(game: Game, counted: proposals.Accepted | proposals.Rejected) -> None:
    proposal, accepted = counted.proposal, isinstance(counted, proposals.Accepted)
    if game[proposals.URGENT, proposal]:
        return
    yes = game[voting.YES_VOTES, proposal]
    cast = max(yes + game[voting.NO_VOTES, proposal], 1)
    earned = shares.share(max(proposal - game[OFFSET], 0), yes, cast)
    scores = [(counted.author, earned if accepted else earned - game[DEFEAT_COST])]
    scores += [(voter, game[DISSENT_REWARD]) for voter in voting.voters_on(game, proposal, "no") if accepted]
    for player, score in scores:
        if score and game.exists(PLAYERS, player):
            game.happen(Scored(player, score, proposal))


@rule.carry_out(Scored)
def add_it_up(game: Game, scored: Scored) -> None:
    game[points.POINTS, scored.player] += scored.points
