"""The Admin: founds a game, takes its commands, keeps its time and fires its timers."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import heappop
from typing import Any, TypeVar

from msgspec import Struct

from lawspeaker.engine import amending, bot_seats, commands, core, seats, suspending, upgrading
from lawspeaker.engine.catalogue import Bot, Catalogue
from lawspeaker.engine.clerk import Clerk
from lawspeaker.engine.compiling import NO_OBSERVER, Observer, compile_law
from lawspeaker.engine.dice import Dice, commitment, seed_from
from lawspeaker.engine.errors import Endless, Illegal, Malformed, Refusal
from lawspeaker.engine.events import Action, Event, Packed, unpack
from lawspeaker.engine.game import Game
from lawspeaker.engine.journal import Entry, Line
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.state import State, table_of
from lawspeaker.engine.values import HOUR
from lawspeaker.engine.view import View

V = TypeVar("V")

MOST_FOLLOW_UPS = 1_000  # timers that set each other for "at once"
FOLLOW_UPS_EACH = 4  # more are allowed for each timer that was waiting, as any number may fall due together
MOST_BOT_COMMANDS = 1_000  # in a row: more than a round of bots' turns, and a bound on a game of bots alone


class Snapshot(Struct):
    """A whole game as plain data."""

    seed: bytes
    dice_counter: int
    public_lines: int
    time: float
    tables: dict[str, list[tuple[Any, Any]]]
    reserve: bytes = b""


class Admin(Clerk):
    """Runs one game in memory. What it does piles up in `entries` until someone stores them."""

    def __init__(
        self,
        catalogue: Catalogue,
        snapshot: Snapshot,
        wall_clock: Callable[[], float] = time.time,
        observer: Observer = NO_OBSERVER,
    ) -> None:
        self.stored_entries: Callable[[], Iterable[Entry]] = tuple  # newest first, for reverts
        self.bot: Bot | None = None  # plays the bots' seats, if set
        self.most_bot_commands = MOST_BOT_COMMANDS
        self._wall_clock = wall_clock
        state = State()
        state.now = snapshot.time
        for name, cells in snapshot.tables.items():
            state.tables[name] = table_of(cells)
        game = Game(catalogue, state, Dice(snapshot.seed, snapshot.dice_counter, snapshot.reserve), observer)
        super().__init__(game)
        game._public_lines = snapshot.public_lines
        game._recall = self._recall
        compile_law(game)
        game._requeue_timers()

    @classmethod
    def found(
        cls,
        catalogue: Catalogue,
        players: Sequence[str],
        *,
        preset: str | None = None,
        bots: Sequence[str] = (),
        seed: int | None = None,
        parameters: Mapping[Parameter[Any], Any] | None = None,
        host_seat: str | None = None,
        clock_rate: float = 1.0,
        speed: float = 1.0,
        wall_clock: Callable[[], float] = time.time,
        observer: Observer = NO_OBSERVER,
        move_in: Callable[[Game], None] | None = None,
    ) -> Admin:
        """A new game. `bots` are those of the players that no person plays; rate 0 is a manual clock.
        `move_in` brings in what the game had before it came here, as the last part of its founding."""
        chosen = catalogue.presets[catalogue.preset_name(preset)]
        allowed = catalogue.players
        if len(players) not in allowed:
            raise Malformed(f"{catalogue.title} is for {allowed[0]} to {allowed[-1]} players, not {len(players)}.")
        for seat, name in enumerate(players):
            if reason := seats.name_objection(name, players[:seat]):
                raise Malformed(reason)
        secret = seed_from(seed)
        start = wall_clock()
        admin = cls(catalogue, Snapshot(secret, 0, 0, start, {}, seed_from(seed, "reserve")), wall_clock, observer)

        def found(game: Game) -> None:
            game[core.CLOCK] = (start, start, clock_rate * speed)
            game[core.SPEED] = speed
            game[core.SEED_HASH] = commitment(secret)
            game[core.HOST_SEATS] = (host_seat,) if host_seat else ()
            figures = {**chosen.parameters, **(parameters or {})}
            amending.found(game, chosen.founding_rules, figures)
            for name in players:
                game.happen(core.Joined(name, name in bots))
            game.happen(core.Founded(commitment(secret)))
            if seed is not None:
                game.happen(core.SeedChosen())
            amending.enact_in_turn(game, chosen.amendments, figures)
            if chosen.opening:
                chosen.opening(game)
            if move_in:
                move_in(game)

        admin._transact("founding", (), found)
        return admin

    def snapshot(self) -> Snapshot:
        tables = {name: list(table.items()) for name, table in self._state.tables.items() if table}
        dice = self.dice
        return Snapshot(dice.first_seed, dice.counter, self.game._public_lines, self._state.now, tables, dice.reserve)

    def apply(self, entries: Iterable[Entry], *, compiling: bool = True) -> None:
        """Take in entries that were made elsewhere, as outcomes, running no rule.
        Without `compiling` the law falls behind, and the game is good only for a snapshot."""
        written = set()
        self._oversight.begin_reading()
        for entry in entries:
            for name, key, _, new in entry.changes:
                self._state.put(name, key, new)
                written.add(name)
            self._state.now, self.dice.counter = entry.time, entry.dice_counter
            self.game._public_lines = entry.public_lines
            self._idle_bot = None
        if compiling and any(attribute.id in written for attribute in core.LAW):
            compile_law(self.game)
        if core.TIMERS.id in written:
            self.game._timer_queue.clear()
            self.game._requeue_timers()

    @property
    def bots_are_idle(self) -> bool:
        return self._idle_bot is self.bot or self.bot is None

    @property
    def public_lines(self) -> int:
        """The number of the latest public line of history."""
        return self.game._public_lines

    def view(self, viewer: str | None) -> View:
        """The game as a player, the host or a spectator (None) sees it. Scripts get a fresh allowance."""
        self._oversight.begin_reading()
        return self.game.view(viewer)

    def read(self, viewer: str | None, reading: Callable[[View], V]) -> V:
        """Draw a page. If that fails on what a script gave, it is drawn again without the script."""
        self._oversight.ran.clear()
        try:
            return reading(self.view(viewer))
        except Refusal:
            raise
        except Exception as error:
            if not suspending.blame(self.game, error, lambda: reading(self.view(viewer)), may_be_refused=True):
                raise
        compile_law(self.game)
        return reading(self.view(viewer))

    def history(self, viewer: str | None) -> list[Line]:
        """One viewer's lines from the entries that are still in memory."""
        lines = (happening.line(entry.wall_time, viewer) for entry in self.entries for happening in entry.happenings)
        return [line for line in lines if line]

    # Commands

    def submit(self, actor: str, text: str, script: str | None = None) -> None:
        """Carry out typed commands, all or none. A script goes with the one that takes it."""
        self.catch_up()
        view = self.view(actor)
        try:
            typed = commands.read(view, text) if script is None else commands.read_with_script(view, text, script)
        except Malformed as refusal:
            refusal.rule = refusal.rule or core.rule_against_nonsense(view)
            raise
        try:
            self.act(*(line.action for line in typed))
        except Refusal as refusal:
            commands.locate(refusal, typed)
            raise

    def act(self, *actions: Action) -> None:
        """Carry out one sender's actions, all or none, after any timers that are overdue."""
        busy = self.game._timer_queue or self.bot or self._oversight.failed
        now = self.now()
        if busy:
            self._run_until(now)
        self._state.now = now
        self._command(actions)
        if self.game._timer_queue or self.bot:
            self._run_until(now)

    def rehearse(self, actor: str, text: str) -> list[Action]:
        """Check a sheet of orders without sending it. Nothing else may be tried, as it could roll dice."""
        game, typed = self.game, commands.read(self.view(actor), text)
        actions = [line.action for line in typed]
        mark = game._mark()
        try:
            for action in actions:
                if not (game.law.plans[type(action)].gatherer or action.declared.gathers):
                    raise Illegal("That is a command by itself, and no order for a sheet.", action=action)
            self._perform(actions)
        except Refusal as refusal:
            commands.locate(refusal, typed)
            raise
        finally:
            game._roll_back(mark)
        return actions

    def intervene(self, change: Callable[[Game], object]) -> None:
        """Change the game from outside its rules, as one entry, such as a test's set-up."""
        self.catch_up()
        self._transact("admin", (), change)
        self._run_until(self._state.now)

    def arrange(self, change: Callable[[Game], object], *, settle: bool = False) -> None:
        """As `intervene`, but no timer fires, and the standing conditions are checked only if it is to `settle`."""
        self._transact("admin", (), change, settle=settle)

    def announce(self, event: Event) -> None:
        """Make one of the engine's events happen, with no rule's code run."""
        self.catch_up()
        self.arrange(lambda game: game.happen(event))

    def upgrade(self) -> None:
        if upgrading.outdated(self.game):
            self._transact("admin", (), upgrading.upgrade)

    # Time

    def now(self) -> float:
        """The game's time by the clock. It never runs backwards."""
        wall, then, rate = self._state.tables[core.CLOCK.id][None]
        now: float = then + (self._wall_clock() - wall) * rate
        return now if now > self._state.now else self._state.now

    @property
    def clock_is_manual(self) -> bool:
        return not self.game[core.CLOCK][2]

    def next_due(self) -> float | None:
        """The game time of the next timer."""
        queue, timers = self.game._timer_queue, self._state.tables[core.TIMERS.id]
        while queue and timers.get(queue[0][2]) != (queue[0][0], queue[0][1], "running"):
            heappop(queue)
        return queue[0][0] if queue else None

    def catch_up(self) -> None:
        """Fire every overdue timer, each at its own time, and let the bots answer each."""
        now = self.now()
        self._run_until(now)
        self._state.now = now

    def set_clock(self, *, step: float = 0, rate: float | None = None) -> None:
        """Move the clock on by some seconds, or change its speed. Rate 0 stops it."""
        self.catch_up()
        clock = (self._wall_clock(), self._state.now + step, self.game[core.CLOCK][2] if rate is None else float(rate))
        idle = self._idle_bot
        self._transact("admin", (), lambda game: game.__setitem__(core.CLOCK, clock))
        self._idle_bot = idle  # nothing has happened yet that it could answer
        self.catch_up()

    def excuse(self, start: float, end: float) -> None:
        """Count the wall time of an outage as a pause, as far as nobody has played on through it."""
        wall, then, rate = self.game[core.CLOCK]
        start = max(start, wall, self.wall_time(self._state.now))
        if not rate or start >= end or self.game[core.OUTCOME]:
            return
        stopped_at = then + (start - wall) * rate
        self._run_until(stopped_at)
        self._state.now = stopped_at

        def pause(game: Game) -> None:
            game[core.CLOCK] = (end, stopped_at, rate)
            game.happen(core.Outage(round((end - start) / 60) * 60 / HOUR or (end - start) / HOUR))

        self._transact("admin", (), pause)

    def _run_until(self, now: float) -> None:
        timers = self._state.tables[core.TIMERS.id]
        follow_ups, bot_commands = -FOLLOW_UPS_EACH * len(timers), 0
        self._oversight.usage.clear()
        while True:
            if follow_ups >= MOST_FOLLOW_UPS and suspending.blame_the_busiest(self.game, MOST_FOLLOW_UPS // 10):
                follow_ups = 0
            if self._oversight.failed:
                self._announce_suspensions()
                self._oversight.failed.clear()
            due = self.next_due()
            at_once = due is not None and due <= self._state.now
            if not at_once and bot_commands < self.most_bot_commands and self._let_a_bot_act():
                bot_commands += 1
                follow_ups = -FOLLOW_UPS_EACH * len(timers)
            elif due is not None and due <= max(now, self._state.now):
                follow_ups = follow_ups + 1 if at_once else -FOLLOW_UPS_EACH * len(timers)
                if due > self._state.now and self.bots_are_idle:
                    bot_commands = 0  # they stopped by themselves, so a long step of the clock never silences them
                self._state.now = max(due, self._state.now)
                self._fire(self.game._timer_queue[0][2], at_once, endless=follow_ups > MOST_FOLLOW_UPS)
            else:
                return

    def _fire(self, packed: Packed, at_once: bool, endless: bool) -> None:
        event = unpack(packed, self._state.law.events)
        self._oversight.next_timer(self._state.now)

        def fire(game: Game) -> None:
            if event is not None and event.declared.rule in game.law.suspended:
                game._park(packed)  # until its script is replaced
                return
            game[core.TIMERS, packed] = None
            if endless:
                raise Endless
            if event is not None:
                game._clause = game.law.plans[type(event)].origin
                game.happen(event)

        try:
            self._transact("follow-up" if at_once else "timer", (event,) if event else (), fire)
        except Endless as loop:
            self._report(core.Looped(None, loop.args), parking=packed)
        except Refusal as refusal:
            self._report(core.Faulted(refusal.reason), parking=packed)

    def _let_a_bot_act(self) -> bool:
        if self.bot is None or self._idle_bot is self.bot:
            return False
        acted = not self.game[core.OUTCOME] and bot_seats.let_one_act(self.game, self.bot, self._command)
        self._idle_bot = None if acted else self.bot
        return acted

    def _recall(self) -> Iterator[Entry]:
        yield from reversed(self.entries)
        yield from self.stored_entries()
