"""Finding the script behind a failure, and suspending it in public."""

from collections.abc import Callable

from lawspeaker.engine import core
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.errors import Endless, Fault, Illegal, Malformed, Refusal, ScriptFailed, Suspension
from lawspeaker.engine.game import Game
from lawspeaker.engine.oversight import REFUSED_AFTER_A_PEEK, Failure
from lawspeaker.engine.rule import Rule

Trouble = Refusal | Endless | ScriptFailed
TROUBLES = (Refusal, Endless, ScriptFailed)
ENDLESS = "It set rules off without end."
OBSTRUCTIVE = "What it did, or gave back, stopped the other rules working."
BAD_KINDS = Failure("A kind that it adds stopped the other rules working, so its kinds are withdrawn.", True)


def _is_a_failure(trouble: Exception, may_be_refused: bool) -> bool:
    if isinstance(trouble, Fault):
        return trouble.__cause__ is not None
    return not (may_be_refused and isinstance(trouble, Refusal))


def go_on(
    game: Game, trouble: Trouble, run: Callable[[], None], journal: Callable[[], None], may_be_refused: bool
) -> None:
    """Suspend whichever scripts are to blame, one after another, until the command goes through."""
    oversight = game._state.oversight
    while isinstance(trouble, ScriptFailed) or blame(game, trouble, run, may_be_refused=may_be_refused):
        journal()
        oversight.usage.clear()
        try:
            run()
        except TROUBLES as again:
            trouble = again
        else:
            announce(game)  # those that this very command brought into force
            return
    oversight.failed.clear()
    raise Illegal(REFUSED_AFTER_A_PEEK) if oversight.peeks and isinstance(trouble, Illegal | Malformed) else trouble


def blame(game: Game, trouble: Exception, run: Callable[[], object], *, may_be_refused: bool) -> bool:
    """Mark as failed the fewest scripts without which built-in rules would not have failed, if any."""
    if not _is_a_failure(trouble, may_be_refused):
        return False
    oversight = game._state.oversight
    in_a_command = isinstance(trouble, Refusal | Endless)  # a page fails with some other error
    failed, faults = dict(oversight.failed), list(game._faults)
    reason = ENDLESS if isinstance(trouble, Endless) else OBSTRUCTIVE
    # Withdrawing kinds costs players their pieces, so those charges are the first to be dropped.
    charges = [(s.rule, BAD_KINDS) for s in game.rules if s.rule.source and s.rule.entries and not s.kinds_withdrawn]
    charges += [(rule, Failure(f"{place}: {reason}")) for rule, place in oversight.ran.items() if rule not in failed]

    def works_without(charged: list[tuple[Rule, Failure]]) -> bool:
        oversight.failed = failed | dict(reversed(charged))
        oversight.usage.clear()
        mark = game._mark()
        try:
            compile_law(game)
            if in_a_command:
                settle(game)
            run()
        except ScriptFailed:
            return False
        except Exception as again:
            return not _is_a_failure(again, may_be_refused)
        finally:
            oversight.failed, game._faults[:] = dict(failed), faults
            game._roll_back(mark)
        return True

    if not charges or not works_without(charges):
        return False
    for charge in list(charges):
        others = [other for other in charges if other is not charge]
        if others and works_without(others):
            charges = others
    game._faults[:] = [fault for fault in faults if fault is not trouble]
    oversight.failed |= dict(reversed(charges))
    return True


def blame_the_busiest(game: Game, least_calls: int) -> bool:
    """For timers that set each other off: the script that took part in the most of them."""
    oversight = game._state.oversight
    busy = [rule for rule, used in oversight.usage.items() if used.calls >= least_calls]
    busy = [rule for rule in busy if rule.id not in oversight.suspended]
    if busy:
        oversight.failed[max(busy, key=lambda rule: oversight.usage[rule].calls)] = Failure(ENDLESS)
    return bool(busy)


def unannounced(game: Game) -> list[Rule]:
    failed = game._state.oversight.failed
    return [standing.rule for standing in game.law.rules.values() if standing.rule in failed]


def announce(game: Game) -> None:
    """Suspend each failed script that is in force. No rule's code runs."""
    for rule in unannounced(game):
        failure = game._state.oversight.failed.pop(rule)
        game[core.SUSPENDED, rule.id] = (failure.reason, failure.withdraws_kinds)
        game._tell(core.Suspended(rule.id, game.law.rules[rule.id].title, failure.reason))
        game._faults.append(Suspension(failure.reason, rule.id))
    compile_law(game)


def settle(game: Game) -> None:
    """Check every standing condition, as after a repeal."""
    game._settle(0, amended=True)
