"""Finding the script behind a failure, and suspending it in public."""

from collections.abc import Callable

from lawspeaker.engine import core
from lawspeaker.engine.amending import compile_law
from lawspeaker.engine.emergency import Repaired
from lawspeaker.engine.errors import Endless, Fault, Refusal, ScriptFailed, Suspension
from lawspeaker.engine.game import Game
from lawspeaker.engine.rule import Rule

Trouble = Refusal | Endless | ScriptFailed
TROUBLES = (Refusal, Endless, ScriptFailed)
ENDLESS = "It set rules off without end."


def is_a_failure(trouble: Exception, *, may_be_refused: bool) -> bool:
    if isinstance(trouble, Fault):
        return trouble.__cause__ is not None
    return not (may_be_refused and isinstance(trouble, Refusal))


def blame(game: Game, trouble: Exception, run: Callable[[], object], *, may_be_refused: bool) -> bool:
    """Mark as failed the fewest scripts without which built-in rules would not have failed, if any."""
    oversight = game._state.oversight
    failed, suspects = dict(oversight.failed), dict(oversight.ran)
    faults = [fault for fault in game._faults if fault is not trouble]

    def works_without(absent: list[Rule]) -> bool:
        oversight.failed = failed | dict.fromkeys(absent, "on trial")
        oversight.usage.clear()
        mark = game._mark()
        try:
            compile_law(game)
            run()
        except ScriptFailed:
            return False
        except Exception as again:
            return not is_a_failure(again, may_be_refused=may_be_refused)
        finally:
            oversight.failed = dict(failed)
            game._roll_back(mark)
        return True

    culprits = [rule for rule in suspects if rule not in failed]
    if not culprits or not works_without(culprits):
        game._faults[:] = [*faults, *([trouble] if isinstance(trouble, Fault) else [])]
        return False
    for suspect in list(culprits):
        others = [rule for rule in culprits if rule is not suspect]
        if others and works_without(others):
            culprits = others
    game._faults[:] = faults
    for rule in culprits:
        reason = (
            ENDLESS if isinstance(trouble, Endless) else "What it did, or gave back, stopped the other rules working."
        )
        oversight.failed[rule] = f"{suspects[rule]}: {reason}"
    return True


def blame_the_busiest(game: Game, least_calls: int) -> bool:
    """For timers that set each other off: the script that took part in the most of them."""
    oversight = game._state.oversight
    busy = [rule for rule, used in oversight.usage.items() if used.calls >= least_calls]
    busy = [rule for rule in busy if rule.id not in oversight.suspended]
    if busy:
        oversight.failed[max(busy, key=lambda rule: oversight.usage[rule].calls)] = ENDLESS
    return bool(busy)


def unannounced(game: Game) -> list[Rule]:
    failed = game._state.oversight.failed
    return [standing.rule for standing in game.law.rules.values() if standing.rule in failed]


def announce(game: Game) -> None:
    """Suspend each failed script that is in force. No rule's code runs."""
    for rule in unannounced(game):
        reason = game[core.SUSPENDED, rule.id] = game._state.oversight.failed.pop(rule)
        game._tell(core.Suspended(rule.id, game.law.rules[rule.id].title, reason))
        game._faults.append(Suspension(reason, rule.id))
        if not game[core.OUTCOME]:
            game.schedule(Repaired(()))  # so that the standing conditions are checked without it
    compile_law(game)
