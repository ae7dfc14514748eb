"""Whether the rules can still be changed, found by making a proposal that everyone supports."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from lawspeaker.engine import HOST, Action, Admin, Refusal, core
from lawspeaker.procedure import bots, changes, ending, proposals, voting
from lawspeaker.procedure.votes import hand_tally
from lawspeaker.simulation.previews.running import Run, step_clock, use_new_commands

MOST_TRIES = 6  # proposals, since a rule may leave the count to chance
WITH_SCRIPTS = 4  # proposals to pass, as bots on a board make none, and a script may fail at any of them
STEPS_PER_SEAT = 200
WORDS = "The rules can still be changed."
UNPROPOSED = "Nobody could make one."


@dataclass
class Attempt:
    run: Run
    has_passed: bool = False
    obstacle: str = ""
    moves: int = 0  # of the players and the clock, until one passed or the attempt was given up


def try_amending(run: Run) -> Attempt:
    """People keep their seats, as the electorate depends on who they are."""
    admin, game, attempt = run.admin, run.admin.game, Attempt(run, obstacle=UNPROPOSED)
    if proposals.rule.id not in game.law.parts:
        return attempt
    before = set(game.all(proposals.PROPOSALS))
    wanted = WITH_SCRIPTS if any(standing.rule.source for standing in game.rules) else 1
    made: list[int] = []
    idle = 0
    for step in range(STEPS_PER_SEAT * len(game.players)):
        run.check_the_time()
        run.settle()
        admin.entries.clear()
        passed = sum(WORDS in standing.wording[1] for standing in game.rules if standing.wording)
        attempt.has_passed |= passed > 0
        made = [number for number in game.all(proposals.PROPOSALS) if number not in before]
        made = [number for number in made if game[proposals.TEXT, number] == WORDS]
        under_way = [n for n in made if not proposals.unless_open(game, n) or game[proposals.AWAITING_EFFECT, n]]
        if passed >= wanted or result_of(admin) or not game.players or (not under_way and len(made) >= MOST_TRIES):
            break
        if not under_way:
            if (refusal := _propose(admin, len(made))) is None:
                continue
            attempt.obstacle = f"{UNPROPOSED} {refusal}"
        elif _vote_yes(admin, under_way) or _tally(admin, under_way):
            continue
        else:
            use_new_commands(admin, Random(step))  # a script may have brought its own way of voting
        attempt.moves += not attempt.has_passed
        if not _move_on(admin, Random(step)) and (idle := idle + 1) > MOST_TRIES:
            break
    if made:
        status, remark = game[proposals.STATUS, made[0]], game[proposals.REMARK, made[0]]
        fate = f"was {status} ({remark.rstrip('.')})" if remark else "was never decided"
        fate = "never took effect" if game[proposals.AWAITING_EFFECT, made[0]] else fate
        attempt.obstacle = f"One that everyone supported {fate}."
    return attempt


def result_of(admin: Admin) -> str | None:
    """How the game has ended, even if the players have yet to accept that."""
    game = admin.game
    if outcome := game[core.OUTCOME]:
        return core.verdict(outcome, game[core.WINNERS])
    outcome = game[ending.OUTCOME]
    return core.verdict(outcome, game[ending.WINNERS]) if outcome else None


def _propose(admin: Admin, tried: int) -> str | None:
    """None if somebody could, or else why the first could not."""
    authors = list(core.people(admin.game) or admin.game.players)
    first = tried % len(authors)
    reasons = []
    for author in authors[first:] + authors[:first]:
        reason = _refused(admin, proposals.Propose(author, "A test", (changes.AddText(author, WORDS),)))
        if reason is None:
            return None
        reasons.append(reason)
    return reasons[0]


def _vote_yes(admin: Admin, under_way: list[int]) -> bool:
    if voting.rule.id not in admin.game.law.parts:
        return False
    votes = [
        voting.vote_for(admin.game, voter, "yes", number)
        for number in under_way
        for voter in voting.electorate(admin.game, number)
        if number in voting.awaiting(admin.view(voter), voter)
    ]
    return any(bots.may(admin.view(vote.actor), voting.Vote) and not _refused(admin, vote) for vote in votes)


def _tally(admin: Admin, under_way: list[int]) -> bool:
    """Where the host counts the votes, a willing host is assumed, who needs nobody's approval."""
    waiting = [number for number in under_way if admin.game[hand_tally.AWAITS_TALLY, number]]
    if waiting:
        admin.intervene(lambda game: game.__setitem__(core.HOST_SEATS, ()))
    return any(not _refused(admin, hand_tally.Resolve(HOST, number, "accepted")) for number in waiting)


def _move_on(admin: Admin, chance: Random) -> bool:
    """Someone plays as a bot would or, if nobody has anything to do, the next deadline comes."""
    bot = admin.game.catalogue.bot
    for player in admin.game.players:
        with suppress(Exception):  # a bot at a loss is passed over
            if bot and (actions := bot(admin.view(player), chance)) and not _refused(admin, *actions):
                return True
    if (due := admin.next_due()) is not None:
        step_clock(admin, due - admin.game.now)
    return due is not None


def _refused(admin: Admin, *actions: Action) -> str | None:
    try:
        admin.act(*actions)
    except Refusal as refusal:
        return refusal.reason
    return None
