"""Storing a game from a portable file, wholly or not at all."""

import time
from collections.abc import Iterator
from itertools import islice
from secrets import token_hex
from typing import TextIO

from django.db import Error as DatabaseError
from django.db import IntegrityError, transaction
from msgspec.structs import asdict

from lawspeaker.engine import HOST, Admin, Catalogue, Refusal, core, imagining, report
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.audit import Audit, Discrepancy
from lawspeaker.service import standings, uptime
from lawspeaker.service.hall import Hall, game_name, log, name_is_taken
from lawspeaker.storage import archive, journal
from lawspeaker.storage.models import UNFINISHED, Seat, StoredGame
from lawspeaker.storage.talk import Remark

MOST_SEATS = 10_000
PATIENCE = 10 * 60  # seconds for which an import may write nothing before it is taken for dead


def bring_in(hall: Hall, file: TextIO, name: str | None = None) -> StoredGame:
    """The game is written a page at a time, so as to hold up no other, under a name that nobody can guess."""
    discard_abandoned()
    records = archive.records_in(file)
    heading = next(records)
    assert isinstance(heading, archive.Game)
    name = game_name(name or heading.name)
    if StoredGame.objects.filter(name=name).exists():
        raise name_is_taken(name)
    catalogue = hall.load_catalogue(heading.catalogue)
    game = StoredGame.objects.create(
        name=UNFINISHED + token_hex(16),
        catalogue=catalogue.id,
        preset=heading.preset[:60],
        format=heading.format,
        excused_until=time.time(),
    )
    try:
        seats, admin = _read(game, catalogue, heading, records)
        _open_it(game, name, heading, seats, admin)
    except BaseException as error:
        if not game.delete()[0] and isinstance(error, Exception):
            raise Refusal("The import stood still for so long that it was cleared away. Run it again.") from error
        raise
    hall.change(game, lambda admin: None)
    try:
        with hall.reading(game) as admin:
            course = standings.Course(game, admin)
        course.make_up()
    except Exception:  # the game is whole without them
        log.exception("The standings of the game %s could not be worked out", name)
    return game


def discard_abandoned() -> None:
    """An import that was killed could not clear up after itself."""
    abandoned = StoredGame.objects.filter(name__startswith=UNFINISHED, excused_until__lt=time.time() - PATIENCE)
    if abandoned.exists():
        with transaction.atomic():
            for game in abandoned.select_for_update():
                game.delete()


def _read(
    game: StoredGame, catalogue: Catalogue, heading: archive.Game, records: Iterator[archive.Record]
) -> tuple[list[archive.Seat], Admin]:
    seats: list[archive.Seat] = []
    try:
        while isinstance(record := next(records, None), archive.Seat) and len(seats) < MOST_SEATS:
            seats.append(record)
        record = _store_talk(game, record, records)
        if isinstance(record, archive.Seeds):
            opened = _store_journal(game, catalogue, record, records)
            if time.time() - heading.exported > uptime.LONGEST_GAP:
                opened.admin.excuse(heading.exported, time.time())
        elif isinstance(record, archive.Known):
            for _ in records:
                pass  # its history is for people to read, but must be undamaged too
            opened = journal.Journal(game, _redrawn(catalogue, heading, record))
        else:
            raise archive.damaged("it holds no game")
        opened.admin.upgrade()
        opened.admin.catch_up()
        opened.admin.read(None, report.whole)
    except (Refusal, DatabaseError, OSError, UnicodeError):
        raise
    except Exception as error:
        raise archive.damaged("its hash is right, but no game could be in that state") from error
    with transaction.atomic():
        journal.write([opened.unwritten(game)])
    return seats, opened.admin


def _store_talk(
    game: StoredGame, record: archive.Record | None, records: Iterator[archive.Record]
) -> archive.Record | None:
    """Returns the first record that is no message."""
    rows = []
    while isinstance(record, archive.Said):
        rows.append(Remark(game=game, **asdict(record)))
        record = next(records, None)
    Remark.objects.bulk_create(rows, batch_size=500)
    return record


def _store_journal(
    game: StoredGame, catalogue: Catalogue, seeds: archive.Seeds, records: Iterator[archive.Record]
) -> journal.Journal:
    audit = Audit(catalogue, bytes.fromhex(seeds.first), tuple, bytes.fromhex(seeds.reserve), replaying=False)
    opened = journal.Journal(game, audit.admin)
    # The founding is a page by itself, so that every moment of the game has a snapshot before it.
    while page := list(islice(records, journal.SNAPSHOT_EVERY if opened.head else 1)):
        append = opened.begin(game)
        for record in page:
            if not isinstance(record, archive.Entry):
                raise archive.damaged(f"entry {append.head + 1} is missing")
            body = bytes(record.body).decode()
            try:
                append.add(audit.check_stored(body), body)
            except Discrepancy as problem:
                raise archive.damaged(f"entry {append.head + 1} fails the audit, as {problem}") from None
        append.close(audit.admin)
        game.excused_until = time.time()  # which also shows that the import is alive
        with transaction.atomic():
            journal.write([append])
        opened.written(append)
    if not opened.head:
        raise archive.damaged("it holds no game")
    return journal.Journal.load(game, catalogue)


def _redrawn(catalogue: Catalogue, heading: archive.Game, known: archive.Known) -> Admin:
    position = imagining.redrawn(catalogue, Snapshot(b"", 0, 0, known.time, known.tables), None).snapshot()
    notice = core.Redrawn(heading.name, heading.viewer or "a spectator")
    return imagining.refounded(catalogue, position, notice, clock_rate=known.clock_rate)


def _open_it(game: StoredGame, name: str, heading: archive.Game, seats: list[archive.Seat], admin: Admin) -> None:
    """Accounts do not travel: a name on this server may be someone else's."""
    players = [seat.name for seat in seats if seat.name != HOST]
    if len(set(players)) < len(players):
        raise archive.damaged("two seats have one name")
    game.name, game.is_public, game.awaits_players = name, heading.is_public, heading.awaits_players
    try:
        with transaction.atomic():
            game.save(update_fields=("name", "is_public", "awaits_players"))
            for seat in seats:
                closed = {"invitation": ""} if admin.game[core.IS_BOT, seat.name] else {}
                Seat.objects.create(game=game, **asdict(seat), **closed)
    except IntegrityError:
        raise name_is_taken(name) from None
