"""What a script may use. The API reference lists these."""

from lawspeaker.engine.errors import ScriptFailed

SOURCE_CHARACTERS = 30_000
DECLARED_CHARACTERS = 200_000

# One call of a clause
CALL_SECONDS = 0.25  # of processor time inside the sandbox
MEMORY_BYTES = 32_000_000
RECURSION = 200
LOOP_ROUNDS = 100_000
CALL_REQUESTS = 2_000
NESTING = 8  # clauses of scripts, each set off from within the one before
BUILT_IN_STEPS = 500_000  # function calls and returns in the built-in code behind one request

# One script in one command with its follow-ups, or in one reading of the game
COMMAND_SECONDS = 1.0
COMMAND_CALLS = 5_000
COMMAND_REQUESTS = 20_000
COMMAND_CHARACTERS = 2_000_000
COMMAND_WRITES = 5_000
COMMAND_EVENTS = 1_000
COMMAND_TIMERS = 100
BACKLOG_SECONDS = 5.0  # for all the timers that one move of the clock fires

# What it keeps
PENDING_TIMERS = 100
STORED_BYTES = 200_000
PIECES_OF_A_KIND = 2_000

# One value
MESSAGE_CHARACTERS = 100_000
TEXT_CHARACTERS = 20_000
LARGEST_NUMBER = 10**15
DEEPEST_VALUE = 12
DICE_AT_ONCE = 1_000
FURTHEST_HOURS = 100_000

TABLE = (
    ("Source", f"{SOURCE_CHARACTERS:,} characters, whose declarations come to at most {DECLARED_CHARACTERS:,}"),
    ("One call", f"{CALL_SECONDS} s of processor time, {MEMORY_BYTES // 10**6} MB, {RECURSION} calls deep, "
        f"{LOOP_ROUNDS:,} rounds of `while`, {CALL_REQUESTS:,} requests to the game"),
    ("One request", f"{BUILT_IN_STEPS:,} steps of built-in code, {DICE_AT_ONCE:,} dice, "
        f"{FURTHEST_HOURS:,} hours ahead"),
    ("One command, timer or page", f"{COMMAND_SECONDS:g} s of processor time, {COMMAND_CALLS:,} calls, "
        f"{COMMAND_REQUESTS:,} requests of {COMMAND_CHARACTERS:,} characters in all, {COMMAND_WRITES:,} writes, "
        f"{COMMAND_EVENTS:,} events, {COMMAND_TIMERS} timers set"),
    ("Timers that fall due together", f"{BACKLOG_SECONDS:g} s of processor time"),
    ("Nesting", f"{NESTING} clauses of scripts, each set off by the one before"),
    ("Kept", f"{STORED_BYTES:,} bytes, {PENDING_TIMERS} timers, {PIECES_OF_A_KIND:,} pieces of a kind"),
    ("One value", f"{MESSAGE_CHARACTERS:,} characters, {TEXT_CHARACTERS:,} in one text, {DEEPEST_VALUE} levels deep, "
        f"numbers up to {LARGEST_NUMBER:,}"),
)  # fmt: skip


class Breach(ScriptFailed):
    """A script did what it may not. Only the detail may hold values, which could be secret."""

    def __init__(self, reason: str, detail: str = "", *, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.detail = detail
        self.line = line
        self.line_of_code: int | None = None  # in the script as it was rewritten for the sandbox

    def worded(self, *, in_full: bool) -> str:
        detail = "".join(letter for letter in self.detail[:200] if letter.isprintable())
        return f"{self.reason}: {detail.rstrip('.')}." if detail and in_full else f"{self.reason}."


def at_most(limit: float, used: float, what: str) -> None:
    if used > limit:
        raise Breach(f"It went past its limit of {limit:,} {what}")
