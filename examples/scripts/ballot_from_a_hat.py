"""Votes are not counted. One ballot is drawn from a hat, and it decides the proposal."""

from lawspeaker.engine import Game, Rule
from lawspeaker.procedure import proposals, voting

rule = Rule("ballot-from-a-hat", "A ballot from a hat", needs=[voting.rule])


@rule.carry_out(voting.VotingCloses, overrides=[voting.count_the_votes])
def one_ballot_decides(game: Game, closes: voting.VotingCloses) -> None:
    if proposals.unless_open(game, closes.proposal):
        return
    ballots = list(voting.ballots(game, closes.proposal).items())
    if ballots:
        voter, ballot = ballots[game.roll(len(ballots)) - 1]
        proposals.decide(game, closes.proposal, ballot == "yes", f"on the ballot of {voter}")
    else:
        proposals.close(game, closes.proposal, "dead", "the hat was empty")
