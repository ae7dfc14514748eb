"""Making each command all or nothing, and writing down what came of it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from lawspeaker.engine import commands, core, peeking, suspending
from lawspeaker.engine.catalogue import Bot
from lawspeaker.engine.dice import ScriptMismatch
from lawspeaker.engine.errors import Endless, Fault, Illegal, Refusal, ScriptFailed
from lawspeaker.engine.events import Action, Event, OutsideTheRules, Packed
from lawspeaker.engine.game import BY_THE_ADMIN, Game
from lawspeaker.engine.journal import Cause, Entry
from lawspeaker.engine.state import TABLE_OF
from lawspeaker.engine.values import HOUR


class Clerk:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.entries: list[Entry] = []
        self.dice = game._dice
        self.faults = game._faults
        self._state = game._state
        self._oversight = game._state.oversight
        self._idle_bot: Bot | None = None  # a bot that is known to have nothing to do, until the next entry

    def wall_time(self, game_time: float) -> float:
        """When a moment of the game's time falls. A stopped clock shows its own time."""
        wall, then, rate = self._state.tables[core.CLOCK.id][None]
        return wall + (game_time - then) / rate if rate else game_time

    def _command(self, actions: Sequence[Action]) -> None:
        if self._state.tables[core.OUTCOME.id]:
            raise Illegal("The game is over.")
        self._oversight.usage.clear()
        try:
            if len(actions) == 1:
                self._transact("command", actions, None)
            else:
                self._in_order(commands.gathered(self._state.law, actions))
        except Endless as endless:
            self._report(core.Looped(actions[0].actor, endless.args))
            raise Illegal("That would set the rules off without end, so it was undone.") from None
        except Fault as fault:
            fault.reason = f"The code of a rule failed ({fault.reason}). Nothing has changed."
            raise

    def _in_order(self, actions: Sequence[Action]) -> None:
        """Several commands are all or nothing, except that one which rolls dice or meets a secret is final."""
        taken: list[Action] = []

        def perform(action: Action) -> None:
            mark = len(self._state.changes)
            try:
                self._perform([action])
            except Refusal as refusal:
                refusal.action = refusal.action or action
                raise
            if not isinstance(action, OutsideTheRules):
                self.game._settle(mark)

        def as_far_as_a_peek(game: Game) -> None:
            taken.clear()
            for action in waiting:
                if game[core.OUTCOME]:
                    raise Illegal("The game is over.", action=action)
                taken.append(action)
                if peeking.peeks(game, partial(perform, action)):
                    return

        waiting = list(actions)
        while waiting:
            try:
                self._transact("command", taken, as_far_as_a_peek, settle=False)
            except Refusal as refusal:
                if final := len(actions) - len(waiting):
                    stand = "command stands" if final == 1 else f"{final} commands stand"
                    refusal.reason += f" The first {stand}, as dice or secrets had come into play."
                raise
            del waiting[: len(taken)]

    def _perform(self, actions: Sequence[Any]) -> None:
        game = self.game
        actor, now = actions[0].actor, self._state.now
        if now - self._state.tables[core.LAST_ACTIVE.id].get(actor, now) > 24 * HOUR:
            game[core.LAST_ACTIVE, actor] = now
        for action in commands.gathered(self._state.law, actions):
            game._clause = self._state.law.plans[type(action)].origin
            game.require(action)
            game.happen(action)

    def _transact(
        self, cause: Cause, given: Sequence[Event], change: Callable[[Game], object] | None, settle: bool = True
    ) -> None:
        game, state, dice = self.game, self._state, self.dice
        try:
            self._try(given, change, settle)
        except suspending.TROUBLES as trouble:
            again = partial(self._try, given, change, settle)
            suspending.go_on(game, trouble, again, self._announce_suspensions, cause not in ("timer", "follow-up"))
        now = state.now
        self.entries.append(
            Entry(
                cause, tuple(given), now, self.wall_time(now), dice.draws, game._happenings, state.changes,
                dice.counter, game._public_lines,
            )
        )  # fmt: skip
        dice.draws, game._happenings = [], []
        state.end_the_command()
        game._clause = BY_THE_ADMIN
        self._idle_bot = None

    def _try(self, given: Sequence[Event], change: Callable[[Game], object] | None, settle: bool) -> None:
        game, state, oversight = self.game, self._state, self._oversight
        mark = game._mark()
        if oversight.ran:
            oversight.ran, oversight.consulted, oversight.peeks = {}, set(), 0
        oversight.in_command = True
        try:
            if change is None:
                self._perform(given)
            else:
                change(game)
            watched = settle and state.law.watched
            concerned = watched and not watched.isdisjoint(map(TABLE_OF, state.changes))
            if concerned and not (given and isinstance(given[0], OutsideTheRules)):
                game._settle(0)
        except (Refusal, Endless, ScriptMismatch, ScriptFailed):
            game._roll_back(mark)
            raise
        except Exception as error:
            fault = game._fault(error)
            game._roll_back(mark)
            raise fault from error
        finally:
            oversight.in_command = False

    def _report(self, trouble: Event, parking: Packed | None = None) -> None:
        """Say what went wrong and let the rules answer it, unless their answer goes wrong too."""

        def report(game: Game, rules_may_answer: bool) -> None:
            if parking:
                game._park(parking)
            if rules_may_answer:
                game.happen(trouble)
            else:
                game._tell(trouble)

        try:
            self._transact("follow-up", (), lambda game: report(game, True))
        except (Refusal, Endless):
            self._transact("follow-up", (), lambda game: report(game, False), settle=False)

    def _announce_suspensions(self) -> None:
        if suspending.unannounced(self.game):
            self._transact("admin", (), suspending.announce, settle=False)
            # An entry of its own, so that the command which follows replays as any other does.
            with suppress(Refusal, Endless):
                self._transact("admin", (), suspending.settle, settle=False)
