"""A player may vote Gamble, which counts for neither side. At the count each who did, in the order in which they
joined, moves forward by the Yes votes if the proposal is accepted, or backward by the No votes if it is rejected. That
is not a turn, and does nothing on the Null Space."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.travel import movement
from lawspeaker.procedure import ballot_kinds, proposals, voting

rule = Rule("nomopoly/gamble-votes", "Gamble votes", needs=[voting.rule, movement.rule])
GAMBLE = rule.add(ballot_kinds.KINDS, ballot_kinds.BallotKind("gamble", "Gamble"))


@rule.after(proposals.Closed)
def gamblers_move(game: Game, closed: proposals.Closed) -> None:
    if closed.status not in ("accepted", "rejected"):
        return
    won = closed.status == "accepted"
    steps = game[voting.YES_VOTES if won else voting.NO_VOTES, closed.proposal]
    for voter, ballot in voting.ballots(game, closed.proposal).items():
        if ballot == GAMBLE:
            game.happen(movement.Move(voter, steps, "a gamble", movement.FORWARD if won else movement.BACKWARD))
