"""Bots play on from a position while time passes, and what goes wrong is noted."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count, takewhile
from random import Random

from lawspeaker.engine import Admin, Fault, Prose, Refusal, View, core, listed, pack
from lawspeaker.engine.errors import Endless, Suspension, short_id
from lawspeaker.engine.events import Field
from lawspeaker.engine.journal import Entry, Happening
from lawspeaker.engine.standing import HOUSE
from lawspeaker.engine.values import HOUR
from lawspeaker.procedure import bots, proposals
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.simulation import pages
from lawspeaker.simulation.playing import COMMANDS_IN_A_GO
from lawspeaker.simulation.previews.case import decide

PARADOX = "The game ends in a paradox."
USUAL_TURN_HOURS = 96
BOARDLESS_ENTRIES_PER_SEAT = 60
TIMERS_IN_A_WHILE = 12  # so that a script's quick timer does not fire thousands of times between moves


class OutOfTime(Exception):
    """Scripts within their limits can still make a game too slow to try."""


class Run:
    """One game on a stopped clock. The same position always gives the same run."""

    def __init__(self, admin: Admin, seconds: float = math.inf) -> None:
        self.admin = admin
        self.trouble: str | None = None  # the first fault or paradox
        self.bot_failed = False
        self.on_entries: Callable[[list[Entry]], None] = lambda entries: None
        self._deadline = time.monotonic() + seconds

    def decide(self, proposal: Proposal, *, accepted: bool) -> None:
        game = self.admin.game
        try:
            decide(self.admin, proposal, accepted=accepted)
        except Refusal as refusal:
            self._note(refusal.reason)
        except Endless as loop:
            self._note(_endless(loop.args))
        self.read(self.admin.entries)
        if proposals.rule.id in game.law.parts and game[proposals.STATUS, proposal] == "lapsed":
            self._note(f"It cannot take effect. {game[proposals.REMARK, proposal]}")

    def settle(self) -> None:
        """Let what is due at once happen, before anybody moves."""
        self.admin.bot = None
        self.admin.catch_up()
        self.read(self.admin.entries)

    def draw_pages(self) -> None:
        """A script may fail at nothing but being shown."""
        if any(standing.rule.source for standing in self.admin.game.rules):
            pages.draw(self.admin)
            self.settle()

    def play(self, goes_per_seat: int | None = None, *, until_trouble: bool = False) -> None:
        """To the end of the game, or to the bound of any bots' game, or for so many goes of each player."""
        admin, game = self.admin, self.admin.game
        self.settle()
        self.on_entries(admin.entries)
        boardless, seats, last_sender = not has_board(game), max(len(game.players), 1), None
        bound = BOARDLESS_ENTRIES_PER_SEAT if boardless else game.catalogue.entries_per_seat
        left = (goes_per_seat or bound) * COMMANDS_IN_A_GO * seats
        admin.bot, admin.most_bot_commands, admin.entries = game.catalogue.bot, seats, []
        for batch in count():
            if left <= 0 or game[core.OUTCOME] or (until_trouble and self.trouble):
                return
            self.check_the_time()
            admin.catch_up()
            if boardless:
                use_new_commands(admin, Random(admin.dice.derive(f"curiosity {batch}")))
            self._let_time_pass()
            entries, admin.entries = admin.entries, []
            self.read(entries)
            self.on_entries(entries)
            left = left - 1 if entries else 0
            for entry in entries:
                if entry.cause == "command":
                    sender = getattr(entry.commands[0], "actor", None)
                    left -= 1 if sender == last_sender else COMMANDS_IN_A_GO
                    last_sender = sender
                elif entry.commands and not goes_per_seat and HOUSE not in entry.commands[0].declared.rule:
                    left, last_sender = left - COMMANDS_IN_A_GO, None

    def read(self, entries: Iterable[Entry]) -> None:
        """Note what went wrong in these entries."""
        admin = self.admin
        for fault in admin.faults:
            if isinstance(fault, Suspension):
                self._note(f'The script of "{short_id(fault.rule or "")}" fails, and is suspended. {fault.reason}')
            elif not fault.reason.startswith("The bot of"):
                self._note(_failed(fault))
            elif not isinstance(fault.__cause__, Fault):
                self.bot_failed = True
        admin.faults.clear()
        happenings = [happening for entry in entries for happening in entry.happenings]
        for happening in happenings:
            event = happening.event
            if type(event) is core.Looped:
                self._note(_endless(event.rules))
            elif type(event) is core.Faulted:
                self._note(f"A deadline cannot be carried out. {event.reason}")
            elif type(event) is core.Ended and admin.game[core.OUTCOME] == "paradox":
                self._note(" ".join([PARADOX, *_its_cause(happenings), event.verdict]))

    def check_the_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise OutOfTime

    def _note(self, trouble: str) -> None:
        self.trouble = self.trouble or trouble

    def _let_time_pass(self) -> None:
        """Bots would play in no time at all, and no script's timer would ever fire. So each turn takes a while."""
        admin, game = self.admin, self.admin.game
        if game[core.OUTCOME]:
            return
        if admin.bots_are_idle:
            if (due := admin.next_due()) is not None:
                step_clock(admin, due - game.now)
            return
        pace = game.catalogue.turn_hours
        turn = HOUR * (game.law.values.get(pace.id, USUAL_TURN_HOURS) if pace else USUAL_TURN_HOURS)
        timers = game._state.tables[core.TIMERS.id].items()
        deadlines = [due for packed, (due, _, state) in timers if state == "running" and HOUSE not in packed[0]]
        if min(deadlines, default=math.inf) - game.now > turn * 0.75:
            end = game.now + turn / 2
            for _ in range(TIMERS_IN_A_WHILE):
                if game.now < end and not game[core.OUTCOME]:
                    step_clock(admin, min(admin.next_due() or end, end) - game.now)


def has_board(view: View) -> bool:
    return view.catalogue.board is not None or core.places.id in view.law.adjustments


def step_clock(admin: Admin, seconds: float) -> None:
    """With no bot acting meanwhile."""
    bot, admin.bot = admin.bot, None
    admin.set_clock(step=max(seconds, 0))
    admin.bot = bot


def use_new_commands(admin: Admin, chance: Random) -> None:
    """Each player tries one of the commands that scripts have added."""
    for player in admin.game.players:
        view = admin.view(player)
        with suppress(Refusal):  # a fault among these is in the Admin's own list
            kinds = [k for k in view.law.actions if k.declared.rule.startswith(HOUSE) and bots.may(view, k)]
            if kinds and (action := bots.improvise(view, chance.choice(kinds), chance, _guesses)):
                admin.act(action)


def _guesses(field: Field) -> Sequence[object]:
    """For a field that offers no values."""
    return ["hello"] if field.holds in (str, Prose) else bots.small_numbers(field, (0, 1, 2, 3, 10))


def _its_cause(happenings: Sequence[Happening]) -> list[str]:
    """The last public line before an event gave a paradox as the outcome."""
    before = takewhile(lambda happening: ("outcome", "paradox") not in pack(happening.event), happenings)
    return [happening.text for happening in before if happening.audience is None and happening.text][-1:]


def _failed(fault: Fault) -> str:
    reason = fault.reason.removeprefix("The code of a rule failed (").removesuffix("). Nothing has changed.")
    return f"The code of a rule fails: {reason}."


def _endless(rules: Iterable[str]) -> str:
    names = listed(f'"{short_id(rule)}"' for rule in rules)
    return f"The rules set each other off without end{f': {names}' if names else ''}."
