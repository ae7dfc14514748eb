"""A stored game as the lines of a portable file."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain

from django.db.models import QuerySet
from msgspec import Raw

from lawspeaker.engine import codec, core, imagining
from lawspeaker.engine.dice import DRAWS_TO_A_SEED
from lawspeaker.service import talk
from lawspeaker.service.hall import Hall, stored_history
from lawspeaker.storage import archive, journal
from lawspeaker.storage.models import StoredGame
from lawspeaker.storage.talk import Remark


def whole(hall: Hall, game: StoredGame) -> Iterator[bytes]:
    """For the operator alone: it holds every secret."""
    with hall.reading(game):
        held = game.seats.order_by("pk")
        seats = [archive.Seat(seat.name, seat.draft, seat.proposal_draft, seat.talk_read) for seat in held]
        said = _said(game.remarks.order_by("pk"))
        return archive.lines_for(chain([_heading(game, True, None)], seats, said, _journal(game, game.head)))


def as_known_to(hall: Hall, game: StoredGame, viewer: str | None) -> Iterator[bytes]:
    """Once a game has ended, that is the whole of it, but for other people's private messages."""
    with hall.reading(game) as admin:
        is_over = bool(admin.game[core.OUTCOME])
        seats = [archive.Seat(name) for name in game.seats.order_by("pk").values_list("name", flat=True)]
        rest: Iterable[archive.Record]
        if is_over:
            rest = _journal(game, game.head)
        else:
            known = imagining.known_to(admin, viewer)
            rest = chain(
                [archive.Known(known.time, admin.game[core.CLOCK][2], known.tables)],
                map(archive.Told, stored_history(game, viewer)),
                _revealed_dice(game, game.head, len(admin.game[core.SPENT_SEEDS])),
            )
        return archive.lines_for(
            chain([_heading(game, is_over, viewer)], seats, _said(talk.heard_by(game, viewer)), rest)
        )


def _said(remarks: QuerySet[Remark]) -> list[archive.Said]:
    return [archive.Said(*row) for row in remarks.values_list(*archive.Said.__struct_fields__)]


def _heading(game: StoredGame, is_whole: bool, viewer: str | None) -> archive.Game:
    return archive.Game(
        game.format, game.name, game.catalogue, game.preset, time.time(), game.is_public, game.awaits_players,
        is_whole, viewer,
    )  # fmt: skip


def _journal(game: StoredGame, head: int) -> Iterator[archive.Record]:
    first = journal.first_snapshot(game)
    yield archive.Seeds(first.seed.hex(), first.reserve.hex())
    for body in journal.bodies(game.pk, 1, head):
        yield archive.Entry(Raw(body))


def _revealed_dice(game: StoredGame, head: int, spent_seeds: int) -> Iterator[archive.Rolled]:
    for entry in map(codec.decode_entry, journal.bodies(game.pk, 1, head if spent_seeds else 0)):
        if entry.dice_counter >= spent_seeds * DRAWS_TO_A_SEED:
            return
        if entry.draws:
            yield archive.Rolled(entry.public_lines, entry.draws)
