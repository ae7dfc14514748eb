"""Checking a game's entries against its seed and, where the rules' code is unchanged, against the rules."""

from collections.abc import Callable, Iterable, Sequence

from lawspeaker.engine import codec, core, upgrading
from lawspeaker.engine.admin import Admin, Snapshot
from lawspeaker.engine.catalogue import Catalogue
from lawspeaker.engine.dice import DRAWS_TO_A_SEED, Dice, commitment
from lawspeaker.engine.errors import Refusal
from lawspeaker.engine.events import Action, Event, Packed
from lawspeaker.engine.journal import Entry
from lawspeaker.engine.values import freeze


class Discrepancy(Exception):
    """An entry is not what the seed or the rules would have made."""


class Audit:
    """Takes a game's entries in order, from the first. Unless `replaying`, it checks only hashes and dice."""

    def __init__(
        self,
        catalogue: Catalogue,
        seed: bytes,
        earlier: Callable[[], Iterable[Entry]],
        reserve: bytes = b"",
        *,
        replaying: bool = True,
    ) -> None:
        self._replaying = replaying
        self.admin = Admin(catalogue, Snapshot(seed, 0, 0, 0.0, {}, reserve))
        self.admin.stored_entries = earlier
        self._dice = Dice(seed, 0, reserve)
        self.digest = ""  # of the latest entry
        self.draws = self.replayed = self.not_replayed = 0

    def check_stored(self, body: str) -> codec.StoredEntry:
        stored = codec.decode_entry(body)
        if stored.previous != self.digest:
            raise Discrepancy("it does not match the chain of hashes")
        self.digest = codec.digest(body)
        self.check(stored.outcome(), [freeze(command) for command in stored.commands])
        return stored

    def check(self, entry: Entry, commands: Sequence[Packed]) -> None:
        self._check_dice(entry)
        if self._replaying and can_replay(self.admin, entry, commands):
            replay(self.admin, entry, commands)
            self.replayed += 1
        else:
            self.not_replayed += 1
        self.admin.apply([entry], compiling=self._replaying)
        if self.admin.game[core.SEED_HASH] != commitment(self.admin.dice.seed):
            raise Discrepancy("the seed does not match the hash that was published")

    def _check_dice(self, entry: Entry) -> None:
        dice, before = self._dice, self.admin.dice.counter
        dice.counter, dice.draws = before, []
        if entry.dice_counter // DRAWS_TO_A_SEED != before // DRAWS_TO_A_SEED:
            dice.take_the_next_seed()
        for _, faces, results in entry.draws:
            dice.roll(len(results), faces)
        if (dice.draws, dice.counter) != (entry.draws, entry.dice_counter):
            raise Discrepancy("its dice do not follow from the seed")
        self.draws += len(entry.draws)


def can_replay(admin: Admin, entry: Entry, commands: Sequence[Packed]) -> bool:
    # A script's time limit does not trip the same way twice.
    suspends = any(change[0] == core.SUSPENDED.id for change in entry.changes)
    return bool(commands) and not suspends and not upgrading.outdated(admin.game)


def replay(admin: Admin, entry: Entry, commands: Sequence[Packed]) -> Entry:
    """Make an entry again, on the game as it stood just before."""
    admin._state.now = entry.time
    try:
        if entry.cause == "command":
            admin._command([c for c in admin.game.unpack(tuple(commands), Event) if isinstance(c, Action)])
        else:
            admin._fire(commands[0], at_once=entry.cause == "follow-up", endless=False)
    except Refusal as refusal:
        raise Discrepancy(f"the rules refuse its command ({refusal})") from refusal
    made, admin.entries = admin.entries, []
    outcomes = [({change[:2]: change[3] for change in each.changes}, each.draws) for each in (*made, entry)]
    if outcomes != [outcomes[-1]] * 2:
        raise Discrepancy("the rules give its command another outcome")
    return made[0]
