"""Auditing a stored game from its first entry."""

from itertools import islice

import msgspec

from lawspeaker.engine import Catalogue, Refusal, codec
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audit import Audit, Discrepancy
from lawspeaker.engine.values import freeze
from lawspeaker.storage import journal, law_writes
from lawspeaker.storage.models import StoredGame


def verify(game: StoredGame, catalogue: Catalogue) -> dict[str, int]:
    """Check every hash, draw, snapshot and line of history, and replay what today's rules wrote."""
    snapshots = set(game.snapshots.values_list("sequence", flat=True))
    lines = game.lines.order_by("number", "pk").values_list(*journal.Told.__struct_fields__).iterator(500)
    writes = iter(law_writes.stored(game.pk))
    sequence = 0
    try:
        first = journal.first_snapshot(game)
        audit = Audit(catalogue, first.seed, lambda: journal.outcomes_before(game.pk, sequence), first.reserve)
        entries = game.entries.filter(sequence__lte=game.head).order_by("sequence")
        for number, digest, body in entries.values_list("sequence", "digest", "body").iterator(500):
            sequence += 1
            if (number, digest) != (sequence, codec.digest(body)):
                raise Discrepancy("it does not match the chain of hashes")
            stored = audit.check_stored(body)
            told, written = journal.told_in(stored), law_writes.made_by(sequence, stored)
            if told != [journal.Told(*map(freeze, line)) for line in islice(lines, len(told))]:
                raise Discrepancy("the history that players read does not match it")
            if written != list(islice(writes, len(written))):
                raise Discrepancy("the rulebook's history does not match it")
            if sequence in snapshots:
                taken = journal.snapshot_in(game.snapshots.get(sequence=sequence))
                if _cells(taken) != _cells(audit.admin.snapshot()):
                    raise Discrepancy("the snapshot taken after it does not match the journal")
        if sequence < game.head:
            sequence += 1
            raise Discrepancy("it is missing")
    except (Discrepancy, msgspec.DecodeError) as problem:
        raise Refusal(f'Entry {sequence} of "{game.name}" fails the audit: {problem}.') from problem
    return {"entries": sequence, "draws": audit.draws, "replayed": audit.replayed, "not_replayed": audit.not_replayed}


def _cells(snapshot: Snapshot) -> object:
    cells = {(name, freeze(key)): freeze(value) for name, table in snapshot.tables.items() for key, value in table}
    return snapshot.seed, snapshot.reserve, snapshot.dice_counter, cells
