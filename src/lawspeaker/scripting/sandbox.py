"""The one adapter to Monty, the interpreter that runs scripts in worker processes.

Only text crosses: the sandbox calls `host(text)` and gets text back.
"""

import atexit
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from importlib.util import find_spec
from typing import Any

import pydantic_monty as monty

from lawspeaker.engine import Fault
from lawspeaker.scripting import limits
from lawspeaker.scripting.limits import Breach

MOST_WORKERS = 128  # started on demand: one for each script that is running at this moment, in any game
_SCRIPT_FILE = "<python-input-1>"  # the prelude is fed first
_LIMITS: monty.ResourceLimits = {
    "max_feed_duration_secs": limits.CALL_SECONDS,
    "max_memory": limits.MEMORY_BYTES,
    "max_recursion_depth": limits.RECURSION,
    "max_suspensions": 2 * limits.CALL_REQUESTS,
}
_POLICY: monty.OSPolicy = {
    "datetime": datetime(2000, 1, 1, tzinfo=UTC),
    "sleep": "zero",
    "random_start": {"seed": 0},
    "process_time": "elapsed",  # for the prelude's accounts; a script cannot import `time`
}
_TOO_SLOW = f"It ran for more than {limits.CALL_SECONDS} seconds"
_OUTGROWN = {
    "TimeoutError": _TOO_SLOW,
    "MemoryError": f"It needed more than {limits.MEMORY_BYTES // 10**6} MB of memory",
    "RecursionError": f"Its functions called each other more than {limits.RECURSION} deep",
}

Host = Callable[[str], str]

# Monty tries to import this twice in each request. Noting that it is absent saves a search of the disk each time.
if find_spec("opentelemetry") is None:
    sys.modules["opentelemetry.context"] = None  # type: ignore[assignment]


@cache
def _pool(process: int) -> monty.Monty:
    pool = monty.Monty(
        max_processes=MOST_WORKERS,
        checkout_timeout=5,
        request_timeout=5,
        feed_duration_limit_grace=0.25,
        # A busy server must not count against a script. Only Linux can keep the two apart.
        execution_clock="cpu" if sys.platform == "linux" else "wall",
    ).__enter__()
    atexit.register(lambda: pool.__exit__(None, None, None) if os.getpid() == process else None)
    return pool


@contextmanager
def _session(**options: Any) -> Iterator[monty.MontySession]:
    try:
        with _pool(os.getpid()).checkout(os_policy=_POLICY, **options) as session:
            yield session
    except TimeoutError:
        raise Fault("The server is too busy to run scripts just now") from None


def prepare(prelude: str, script: str, inputs: dict[str, Any], host: Host) -> bytes:
    """Run a script's top level, and return the interpreter as that leaves it."""
    with _session(limits=_LIMITS) as session:
        _feed(session, prelude, inputs, host)
        _feed(session, script, {}, host)
        return session.dump()


def run(image: bytes, code: str, inputs: dict[str, Any], host: Host) -> Any:
    """Run some code in a fresh copy of a prepared interpreter."""
    with _session(limits=_LIMITS) as session:
        session.load_session(image)
        return _feed(session, code, inputs, host)


def _feed(session: monty.MontySession, code: str, inputs: dict[str, Any], host: Host) -> Any:
    stopped: list[Exception] = []

    def answer(message: str) -> str:
        # The script could catch what it is told, so the real exception waits out here.
        if not stopped:
            try:
                return host(message)
            except Exception as error:
                stopped.append(error)
        raise RuntimeError("stopped")

    result, line = None, None
    try:
        result = session.feed_run(
            code, inputs=inputs, external_lookup={"_ls_host": answer}, print_callback=lambda *printed: None
        )
    except monty.MontyCrashedError as crash:
        stopped.append(Breach(_TOO_SLOW if crash.timed_out else "It brought its interpreter down"))
    except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
        line = next((frame.line for frame in reversed(error.traceback()) if frame.filename == _SCRIPT_FILE), None)
        kind, _, message = error.display("type-msg").partition(": ")
        raised = Breach(f"It raised {kind}", message.replace("_ls_", ""))
        stopped.append(Breach(_OUTGROWN[kind]) if kind in _OUTGROWN else raised)
    if not stopped:
        return result
    if isinstance(stopped[0], Breach):
        stopped[0].line_of_code = line
    raise stopped[0]


def type_errors(source: str, stubs: Mapping[str, str], builtins: str) -> Sequence[tuple[int, str]]:
    """Each error's line and message, given the stub of each module by its dotted name."""

    def package(name: str) -> monty.ExternalModule:
        inner = {other.rpartition(".")[2]: package(other) for other in stubs if other.rpartition(".")[0] == name}
        return monty.ExternalModule(inner, stubs=stubs[name])

    modules = {name: package(name) for name in stubs if "." not in name}
    options = {"type_check_stubs": builtins, "type_check_format": "json", "external_modules": modules}
    with _session(type_check=True, limits={**_LIMITS, "max_memory": 8 * limits.MEMORY_BYTES}, **options) as session:
        try:
            # A first line stops the script from running, and names every stub, or the checker would skip some.
            session.feed_run(f"int(''); import {', '.join(f'{name} as _ls_{name}' for name in modules)}\n{source}")
        except monty.MontyTypingError as error:
            found = [report for report in json.loads(error.display()) if report["severity"] == "error"]
            return [(report["location"]["row"] - 1, report["message"]) for report in found]
        except monty.MontyCrashedError:
            return [(1, "It is too intricate for its types to be checked.")]
        except (monty.MontyRuntimeError, monty.MontySyntaxError):
            pass
    return []
