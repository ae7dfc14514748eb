"""Auditing a stored game from its first entry."""

import msgspec

from lawspeaker.engine import Catalogue, Refusal, codec
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audit import Audit, Discrepancy
from lawspeaker.engine.values import freeze
from lawspeaker.storage import journal
from lawspeaker.storage.models import StoredGame


def verify(game: StoredGame, catalogue: Catalogue) -> dict[str, int]:
    """Check every hash, draw and snapshot, and replay what today's rules wrote. Names the first bad entry."""
    snapshots = set(game.snapshots.values_list("sequence", flat=True))
    sequence, previous = 0, ""
    try:
        seed = _snapshot(game, min(snapshots)).seed
        audit = Audit(catalogue, seed, lambda: journal.outcomes_before(game.pk, sequence))
        for row in game.entries.filter(sequence__lte=game.head).order_by("sequence").iterator(500):
            sequence += 1
            stored = codec.decode_entry(row.body)
            if (row.sequence, row.digest, stored.previous) != (sequence, codec.digest(row.body), previous):
                raise Discrepancy("it does not match the chain of hashes")
            previous = row.digest
            audit.check(stored.outcome(), [freeze(command) for command in stored.commands])
            if sequence in snapshots and _cells(_snapshot(game, sequence)) != _cells(audit.admin.snapshot()):
                raise Discrepancy("the snapshot taken after it does not match the journal")
        if sequence < game.head:
            sequence += 1
            raise Discrepancy("it is missing")
    except (Discrepancy, msgspec.DecodeError) as problem:
        raise Refusal(f'Entry {sequence} of "{game.name}" fails the audit: {problem}.') from problem
    return {"entries": sequence, "draws": audit.draws, "replayed": audit.replayed, "not_replayed": audit.not_replayed}


def _snapshot(game: StoredGame, sequence: int) -> Snapshot:
    return msgspec.json.decode(game.snapshots.get(sequence=sequence).body, type=Snapshot)


def _cells(snapshot: Snapshot) -> object:
    cells = {(name, freeze(key)): freeze(value) for name, table in snapshot.tables.items() for key, value in table}
    return snapshot.seed, snapshot.dice_counter, cells
