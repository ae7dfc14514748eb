"""Calling a function of a script, and keeping it within its limits.

Each call gets a fresh interpreter, so what a script asks next follows from the answers so far and
from nothing else. Those steps are remembered, and a call that repeats them never enters the sandbox.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from time import thread_time
from typing import Any
from uuid import uuid4

from lawspeaker.engine import EVERYONE, Catalogue, Event, Pieces, Refusal, Rule
from lawspeaker.engine.attributes import Cell
from lawspeaker.engine.dice import ScriptMismatch
from lawspeaker.engine.errors import Endless, Fault, Misdeclared, ScriptFailed
from lawspeaker.engine.oversight import Oversight, Usage
from lawspeaker.engine.values import ABSENT
from lawspeaker.scripting import limits, rewriting
from lawspeaker.scripting.lens import NO_PEEKING, Clearance, Lens, ScriptGame, has_peeked
from lawspeaker.scripting.limits import Breach, at_most
from lawspeaker.scripting.surface import LOST, Surface
from lawspeaker.scripting.wire import Function, Wire
from lawspeaker.scripting.writes import check_writes

STEPS_REMEMBERED = 50_000  # for all scripts together: about 12 MB, and 35 at most
LONGEST_STEP_REMEMBERED = 500  # characters
_OWN_FAULTS = {
    "lost": LOST,
    "endless": f"Its `while` loops went round more than {limits.LOOP_ROUNDS:,} times",
    "strayed": "It no longer fits the rules that it imports",
}

_next_steps: dict[bytes, str] = {}  # by a digest of the script, the call and the answers so far


class Script:
    """A compiled script. It holds nothing of any one game, so games and threads may share it."""

    def __init__(self, catalogue: Catalogue, words: Rule, source: str, house: Callable[[str], Rule | None]) -> None:
        self.source = source
        self.rule = Rule(words.id, words.title, text="")
        self.clearance = Clearance()
        self.surface = Surface(catalogue, self.clearance, house)
        self.wire = Wire(self.clearance.check)
        self.record: list[tuple[str, str]] = []  # each request of its top level, and the answer
        self.image: bytes | None = None
        self.token = uuid4().bytes
        self.take_over(words)

    def take_over(self, words: Rule) -> None:
        """Keep what the rule declared in words."""
        rule = self.rule
        rule.module, rule.source = words.module, self.source
        rule.stored |= words.stored
        rule.exports |= {**words.exports, "rule": rule}
        rule.notes += words.notes

    def prepare(self, host: Callable[[str], str]) -> bytes:
        """Run the top level. Whatever is on record already is answered from there."""
        from lawspeaker.scripting import sandbox

        program = rewriting.program(self.source)
        with self._own_lines():
            return sandbox.prepare(rewriting.prelude(), program.code, {"_ls_known": list(self.record)}, host)

    def serve(self, request: str, *arguments: Any) -> Any:
        if request in _OWN_FAULTS:
            raise Breach(_OWN_FAULTS[request])
        surface = self.surface
        served: dict[str, Any] = {
            "get": surface.get,
            "item": surface.item,
            "set": surface.set_item,
            "call": surface.call,
        }
        if request not in served:
            raise Breach("Events, actions and kinds are declared at a script's top level")
        return served[request](*arguments)

    @contextmanager
    def blaming(self) -> Iterator[None]:
        """Whatever built-in code fails on a script's request, the fault is the script's."""
        try:
            yield
        except (ScriptFailed, Refusal, ScriptMismatch):
            raise
        except Endless:
            raise Breach("It set rules off without end") from None
        except Misdeclared as error:
            raise Breach("It declares something wrongly", str(error)) from None
        except Exception as error:
            raise Breach(f"It made built-in code fail with {type(error).__name__}", str(error)) from None

    @contextmanager
    def _own_lines(self) -> Iterator[None]:
        try:
            yield
        except Breach as breach:
            breach.line = breach.line or rewriting.program(self.source).lines.get(breach.line_of_code or 0)
            raise

    # Calls

    def is_running_in(self, oversight: Oversight) -> bool:
        return self.rule not in oversight.failed and self.rule.id not in oversight.suspended

    def call(
        self,
        function: Function,
        oversight: Oversight,
        arguments: tuple[Any, ...],
        check: Callable[[Any], Any],
        *,
        may_refuse: bool = False,
    ) -> Any:
        """The function's checked result. If it fails, the command is undone or, outside one, it gives ABSENT."""
        rule, usage = self.rule, oversight.usage[self.rule]
        game = arguments[0] if isinstance(arguments[0], ScriptGame) else None
        frame = _Frame(self, oversight, usage, game)
        oversight.ran.pop(rule, None)
        oversight.ran[rule] = _place(function, None)
        oversight.running.append(rule)
        try:
            at_most(limits.NESTING, len(oversight.running), "clauses of scripts that each set off the next")
            usage.calls += 1
            at_most(limits.COMMAND_CALLS, usage.calls, "calls of its clauses in one command")
            result = frame.run(function, arguments)
            with self.blaming():
                if game:
                    check_writes(game._game, frame.first_write, rule, self.clearance)
                return check(result)
        except Refusal as refusal:
            if isinstance(refusal, Fault) or (may_refuse and not (game and has_peeked(game, self.clearance))):
                raise
            breach = Breach(NO_PEEKING if game else "It refused in a clause that only gives an answer")
        except Breach as caught:
            breach = caught
        finally:
            oversight.running.pop()
            oversight.peeks += bool(game and has_peeked(game, self.clearance))
            frame.charge()
        in_full = not self._may_know_secrets(oversight, arguments)
        oversight.fail(rule, f"{_place(function, breach.line)}: {breach.worded(in_full=in_full)}")
        return ABSENT

    def _may_know_secrets(self, oversight: Oversight, arguments: tuple[Any, ...]) -> bool:
        """The reason for a suspension is public, so it then leaves out the script's words and values."""
        lens, own = arguments[0], self.clearance.own
        if not isinstance(lens, Lens):
            return False
        secret_state = any(isinstance(thing, Cell | Pieces) and not thing.public for thing in own)
        secret_events = any(kind.declared.seen_by is not EVERYONE for kind in self.rule.events)
        public_arguments = all(isinstance(a, Event) and lens._admin.audience_of(a) is None for a in arguments[1:])
        hidden = secret_state or secret_events or self.clearance.reads or not (lens.writes or public_arguments)
        return bool(hidden) or has_peeked(lens, self.clearance)


def _place(function: Function, line: int | None) -> str:
    line = line or function.line
    return f"Line {line}, in {function.name}" if line else f"In {function.name}"


class _Frame:
    """One call."""

    def __init__(self, script: Script, oversight: Oversight, usage: Usage, game: ScriptGame | None) -> None:
        self._script = script
        self._usage = usage
        self._game = game
        self._is_outermost = script.rule not in oversight.running  # an inner call's work is part of the outer's
        self._started = thread_time()
        self.first_write = len(game._state.changes) if game else 0
        self._first_event = len(game._game._happenings) if game else 0
        self._wire = Wire(script.clearance.check, script.wire)
        self._steps: list[tuple[str, str]] = []
        self._digest = script.token

    def run(self, function: Function, arguments: tuple[Any, ...]) -> Any:
        opening = self._wire.write(arguments)
        self._note(f"{function.number}{opening}")
        self._check_usage()
        try:
            while (step := _next_steps.get(self._digest)) and not step.startswith('["return"'):
                self._answer(step)
        except Breach as breach:
            # Only the interpreter knows the line. Take it there again, with nothing done twice.
            self._enter(function, opening, _raising(breach))
            raise
        if not step:
            step = self._enter(function, opening, self._answer)
            self._remember(step)
        with self._script.blaming():
            return self._wire.read(step)[1]

    def _enter(self, function: Function, opening: str, host: Callable[[str], str]) -> str:
        from lawspeaker.scripting import sandbox

        script = self._script
        if script.image is None:
            started = thread_time()
            script.image = script.prepare(_raising(Breach(_OWN_FAULTS["strayed"])))
            self._started += thread_time() - started
        inputs = {"_ls_given": (function.number, opening, list(self._steps))}
        with script._own_lines():
            step, seconds = sandbox.run(script.image, "_ls_run(*_ls_given)", inputs, host)
        self._usage.seconds += seconds
        return str(step)

    def _answer(self, message: str) -> str:
        self._remember(message)
        self._usage.requests += 1
        self._usage.characters += len(message)
        at_most(limits.CALL_REQUESTS, len(self._steps) + 1, "requests to the game in one call")
        with self._script.blaming():
            answer = self._wire.write(self._script.serve(*self._wire.read(message)))
        self._check_usage()
        self._steps.append((message, answer))
        self._note(answer)
        return answer

    def _note(self, told: str) -> None:
        self._digest = blake2b(self._digest + told.encode(), digest_size=16).digest()

    def _remember(self, step: str) -> None:
        if len(_next_steps) > STEPS_REMEMBERED:
            _next_steps.clear()
        if len(step) <= LONGEST_STEP_REMEMBERED:
            _next_steps[self._digest] = step

    # Limits

    def _spent(self) -> tuple[float, int, int]:
        seconds, game = thread_time() - self._started, self._game
        if game is None:
            return seconds, 0, 0
        return seconds, len(game._state.changes) - self.first_write, len(game._game._happenings) - self._first_event

    def charge(self) -> None:
        if self._is_outermost:
            seconds, writes, events = self._spent()
            self._usage.seconds += seconds
            self._usage.writes += writes
            self._usage.events += events

    def _check_usage(self) -> None:
        usage, (seconds, writes, events) = self._usage, self._spent()
        at_most(limits.COMMAND_SECONDS, usage.seconds + seconds, "second in one command")
        at_most(limits.BACKLOG_SECONDS, usage.backlog + usage.seconds, "seconds for the timers that were due")
        at_most(limits.COMMAND_REQUESTS, usage.requests, "requests to the game in one command")
        at_most(limits.COMMAND_CHARACTERS, usage.characters, "characters sent to the game in one command")
        at_most(limits.COMMAND_WRITES, usage.writes + writes, "writes in one command")
        at_most(limits.COMMAND_EVENTS, usage.events + events, "events in one command")


def _raising(breach: Breach) -> Callable[[str], str]:
    def host(message: str) -> str:
        raise breach

    return host
