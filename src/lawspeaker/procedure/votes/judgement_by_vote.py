"""A call for judgement has no judge. It goes straight to a vote, as an urgent matter: accepted, the statement is
true, and rejected, it is false."""

from lawspeaker.engine import CANCEL, Cancel, Game, Rule
from lawspeaker.procedure import judgements, voting

rule = Rule("procedure/judgement-by-vote", "Judgement by vote", needs=[voting.rule, judgements.rule])


@rule.replace(judgements.NeedsAJudge)
def the_players_judge(game: Game, needs: judgements.NeedsAJudge) -> Cancel:
    case, caller = needs.case, game[judgements.CALLER, needs.case]
    game.cancel(judgements.JudgeIsLate(case))
    decide = judgements.Decide(caller, case, "true", game[judgements.STATEMENT, case])
    judgements.put_to_a_vote(game, caller, f"The statement in case {case}", decide)
    return CANCEL
