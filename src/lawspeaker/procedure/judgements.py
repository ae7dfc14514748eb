"""Any player may call for a judgement on a statement. A judge gives a verdict, and an appeal puts it to a vote."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    PLAYERS,
    Action,
    Event,
    Game,
    Malformed,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    core,
)
from lawspeaker.engine.references import RULES, RuleId
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/judgements", "Judgements")
JUDGE_HOURS = rule.hours("judge_hours", 96)
APPEAL_HOURS = rule.hours("appeal_hours", 96)
OPEN_CASES = rule.parameter("open_cases", 5, least=1, most=100)
MOST_CITED = 20

Verdict = Literal["true", "false", "irrelevant", "insufficient", "dismissed", "paradoxical"]
Stage = Literal["open", "judged", "put to a vote", "final"]

CASES = rule.pieces("case", seen_by=EVERYONE)
Case = Annotated[int, CASES]
CALLER = rule.attribute("caller", of=Case, holds=Player, seen_by=EVERYONE)
STATEMENT = rule.attribute("statement", of=Case, holds=Prose, seen_by=EVERYONE)
CITES = rule.attribute("cites", of=Case, holds=tuple[RuleId, ...], default=(), seen_by=EVERYONE)
STAGE = rule.attribute("case_stage", of=Case, holds=Stage, seen_by=EVERYONE)
JUDGE = rule.attribute("case_judge", of=Case, holds=Player | None, seen_by=EVERYONE)
RECUSED = rule.attribute("_recused", of=Case, holds=tuple[Player, ...], default=(), seen_by=EVERYONE)
VERDICT = rule.attribute("verdict", of=Case, holds=Verdict | None, seen_by=EVERYONE)
REASONS = rule.attribute("reasons", of=Case, holds=Prose, default="", seen_by=EVERYONE)
VOTE = rule.attribute("_vote", of=Case, holds=int | None, seen_by=EVERYONE)  # the proposal of its appeal
LAST_CASE = rule.attribute("_last_case", of=Player, holds=int, default=0, seen_by=EVERYONE)


@rule.action(
    "call for judgement [on {rules}]: {statement}",
    "call for judgment [on {rules}]: {statement}",
    "cfj [on {rules}]: {statement}",
    seen_by=EVERYONE,
)
class Call(Action, Business):
    """Ask whether a statement about the rules or the game is true. Write "rule 4" in it to cite that rule."""

    statement: Prose
    rules: tuple[RuleId, ...] = ()


class OfTheJudge(Action, Business):
    case: Case


@rule.action("judge {case} [as] {verdict}[: {reasons}]", seen_by=EVERYONE, sender=Sender.EITHER)
class Judge(OfTheJudge):
    """Give your verdict. Until it is appealed or final, you may reconsider it."""

    verdict: Verdict
    reasons: Prose = ""


@rule.action("recuse [myself] [from] {case}", text="{actor} stands aside from {case}.", seen_by=EVERYONE)
class Recuse(OfTheJudge):
    """Leave a case to another judge."""


@rule.action("appeal {case} to {verdict}[: {reasons}]", seen_by=EVERYONE)
class Appeal(Action, Business):
    """Ask the players to vote for another verdict."""

    case: Case
    verdict: Verdict
    reasons: Prose = ""


@rule.action("decide {case} as {verdict}[: {reasons}]", sender=Sender.EITHER)
class Decide(Change):
    """Give a case its final verdict, whatever its judge has said."""

    case: Case
    verdict: Verdict
    reasons: Prose = ""


@rule.event("{caller} calls for judgement, in {case}: {statement}", seen_by=EVERYONE)
class Called(Event):
    caller: Player
    case: Case
    statement: Prose


@rule.event(seen_by=EVERYONE)
class NeedsAJudge(Event):
    case: Case


@rule.event("The judge of {case} is {judge}.", seen_by=EVERYONE)
class Assigned(Event):
    judge: Player
    case: Case


@rule.event(seen_by=EVERYONE, awaited="Another judge takes {case}")
class JudgeIsLate(Event, Business):
    case: Case


@rule.event("The verdict of {judge} in {case}: {verdict}. {reasons}", seen_by=EVERYONE)
class Judged(Event):
    judge: Player
    case: Case
    verdict: Verdict
    reasons: Prose


@rule.event(seen_by=EVERYONE, awaited="The time to appeal {case} ends")
class AppealsEnd(Event, Business):
    case: Case


@rule.event("The verdict in {case} is final: {verdict}.", seen_by=EVERYONE)
class Settled(Event):
    case: Case
    verdict: Verdict


@rule.query
def bench(game: View, case: Case) -> tuple[Player, ...]:
    """Those who might judge a case, with the first choice first."""
    return tuple(sorted(core.people(game), key=lambda person: game[LAST_CASE, person]))


def citing(game: View, rule_id: str) -> list[Case]:
    return [case for case, cited in game.items(CITES) if rule_id in cited]


def put_to_a_vote(game: Game, author: Player, title: str, decide: Decide) -> Proposal:
    game.cancel(AppealsEnd(decide.case))
    game[STAGE, decide.case] = "put to a vote"
    game[VOTE, decide.case] = proposal = proposals.put_forward(game, author, title, [decide], urgent=True)
    return proposal


def _at(game: View, *stages: Stage) -> list[Case]:
    return sorted(case for stage in stages for case in game.where(STAGE, stage))


def _cited_in(game: View, text: str) -> list[str]:
    cited = []
    for number in list(dict.fromkeys(re.findall(r"(?i)\brules? (\w+(?:[.-]\w+)*)", text)))[:MOST_CITED]:
        with suppress(Malformed):  # "rule" is an ordinary word too
            cited.append(RULES.read(game, number))
    return cited


@rule.bar(Call)
def so_many_at_once(game: View, player: Player) -> str | None:
    waiting = sum(
        game[CALLER, case] == player and not game[VERDICT, case] for case in _at(game, "open", "put to a vote")
    )
    return f"You have {waiting} cases waiting for a verdict." if waiting >= game[OPEN_CASES] else None


@rule.carry_out(Call)
def open_a_case(game: Game, call: Call) -> None:
    case = game.create(CASES)
    game[CALLER, case], game[STATEMENT, case], game[STAGE, case] = call.actor, call.statement, "open"
    game[CITES, case] = tuple(dict.fromkeys([*call.rules, *_cited_in(game.view(None), call.statement)]))
    game.happen(Called(call.actor, case, call.statement))
    game.happen(NeedsAJudge(case))


@rule.carry_out(NeedsAJudge)
def the_first_who_is_free_or_else_the_host(game: Game, needs: NeedsAJudge) -> None:
    case = needs.case
    barred = {game[CALLER, case], *game[RECUSED, case]}
    free = (person for person in bench(game, case) if person not in barred and voting.is_present(game, person))
    game.happen(Assigned(next(free, HOST), case))


@rule.carry_out(Assigned)
def start_the_judges_clock(game: Game, assigned: Assigned) -> None:
    game[JUDGE, assigned.case] = assigned.judge
    game.cancel(JudgeIsLate(assigned.case))
    if assigned.judge != HOST:
        game[LAST_CASE, assigned.judge] = assigned.case
        game.schedule(JudgeIsLate(assigned.case), hours=game[JUDGE_HOURS])


def before_the_judge(game: View, judge: Player) -> list[Case]:
    return [case for case in _at(game, "open", "judged") if game[JUDGE, case] == judge]


rule.options(OfTheJudge, "case")(before_the_judge)


@rule.bar(OfTheJudge)
def only_a_judge_judges(game: View, player: Player) -> str | None:
    return None if before_the_judge(game, player) else "No case is before you."


@rule.refuse(OfTheJudge)
def and_only_their_own_cases(game: View, action: OfTheJudge) -> str | None:
    if action.case not in before_the_judge(game, action.actor):
        return f"Case {action.case} is not before you."
    return "You have judged it already." if isinstance(action, Recuse) and game[VERDICT, action.case] else None


@rule.carry_out(Recuse)
@rule.carry_out(JudgeIsLate)
def another_judge_takes_it(game: Game, event: Recuse | JudgeIsLate) -> None:
    game[RECUSED, event.case] += (game[JUDGE, event.case] or HOST,)
    game.happen(NeedsAJudge(event.case))


@rule.whenever(PLAYERS)
def so_too_when_the_judge_has_left(game: Game) -> None:
    judges = {*game.players, HOST}
    for case in game.where(STAGE, "open"):
        if game[JUDGE, case] not in judges:
            game.happen(NeedsAJudge(case))


@rule.carry_out(Judge)
def record_the_verdict(game: Game, judge: Judge) -> None:
    case = judge.case
    game[STAGE, case], game[VERDICT, case], game[REASONS, case] = "judged", judge.verdict, judge.reasons
    game.cancel(JudgeIsLate(case))
    game.schedule(AppealsEnd(case), hours=game[APPEAL_HOURS])
    game.happen(Judged(judge.actor, case, judge.verdict, judge.reasons))


@rule.bar(Appeal)
def there_must_be_a_verdict(game: View, player: Player) -> str | None:
    return proposals.unless_there_is_voting(game) if game.where(STAGE, "judged") else "No verdict is open to appeal."


@rule.options(Appeal, "case")
def those_judged(game: View, player: Player) -> list[Case]:
    return game.where(STAGE, "judged")


@rule.refuse(Appeal)
def once_and_for_another_verdict(game: View, appeal: Appeal) -> str | None:
    if game[STAGE, appeal.case] != "judged":
        return f"Case {appeal.case} is {game[STAGE, appeal.case]}, so it cannot be appealed."
    return "That is the verdict already." if appeal.verdict == game[VERDICT, appeal.case] else None


@rule.carry_out(Appeal)
def an_appeal_goes_to_a_vote(game: Game, appeal: Appeal) -> None:
    decide = Decide(appeal.actor, appeal.case, appeal.verdict, appeal.reasons)
    put_to_a_vote(game, appeal.actor, f"An appeal in case {appeal.case}", decide)


@rule.after(proposals.Closed)
def if_it_fails_the_verdict_stands(game: Game, closed: proposals.Closed) -> None:
    for case in game.where(VOTE, closed.proposal):
        if closed.status == "accepted" or game[STAGE, case] == "final":
            continue
        verdict = game[VERDICT, case]
        if closed.status == "withdrawn" and verdict:  # or one appellant could use up everyone's appeal
            game[STAGE, case] = "judged"
            game.schedule(AppealsEnd(case), hours=game[APPEAL_HOURS])
        else:
            game.happen(Settled(case, verdict or ("false" if closed.status == "rejected" else "dismissed")))


@rule.carry_out(Decide)
def the_players_have_the_last_word(game: Game, decide: Decide) -> None:
    game[REASONS, decide.case] = decide.reasons
    game.happen(Settled(decide.case, decide.verdict))


@rule.carry_out(AppealsEnd)
def with_no_appeal_it_stands(game: Game, end: AppealsEnd) -> None:
    if verdict := game[VERDICT, end.case]:
        game.happen(Settled(end.case, verdict))


@rule.carry_out(Settled)
def close_the_case(game: Game, settled: Settled) -> None:
    game[STAGE, settled.case], game[VERDICT, settled.case] = "final", settled.verdict
    game.cancel(JudgeIsLate(settled.case))
    game.cancel(AppealsEnd(settled.case))


@rule.adjust(core.owed)
def verdicts_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, *(f"Judge case {case}" for case in game.where(STAGE, "open") if game[JUDGE, case] == player))
