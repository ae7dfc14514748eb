"""The judge of a case is the player seated before the one whose turn it is or, if they cannot serve, the one before
them. The player whose turn it is does not judge. An appeal succeeds only if all the voters besides the judge are for
it."""

from lawspeaker.engine import Player, Rule, Stage, View
from lawspeaker.procedure import judgements, proposals, shares, voting
from lawspeaker.procedure.judgements import Case
from lawspeaker.procedure.pace import proposing_in_turn
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.shares import Share

rule = Rule("nomic/last-mover-judges", "The last mover judges", needs=[proposing_in_turn.rule, judgements.rule])


def judges_overruled(game: View, proposal: Proposal) -> list[Player | None]:
    return [game[judgements.JUDGE, d.case] for d in game.unpack(game[proposals.CHANGES, proposal], judgements.Decide)]


@rule.adjust(judgements.bench, stage=Stage.SET)
def backwards_from_the_mover(game: View, bench: tuple[Player, ...], case: Case) -> tuple[Player, ...]:
    seats, mover = game.players, game[proposing_in_turn.MOVER]
    if mover not in seats:
        return bench
    at, may_judge = seats.index(mover), set(bench)
    return tuple(player for player in reversed([*seats[at + 1 :], *seats[:at]]) if player in may_judge)


@rule.adjust(voting.electorate)
def the_judge_has_no_vote_on_an_appeal(
    game: View, voters: tuple[Player, ...], proposal: Proposal
) -> tuple[Player, ...]:
    # Only on an appeal itself, or any proposal could take a vote away by deciding some old case.
    judges = judges_overruled(game, proposal) if game.where(judgements.VOTE, proposal) else []
    return tuple(voter for voter in voters if voter not in judges)


@rule.adjust(voting.share_of_voters, stage=Stage.LIMIT)
def it_takes_all_the_others(game: View, share: Share, proposal: Proposal) -> Share:
    return shares.ALL if judges_overruled(game, proposal) else share
