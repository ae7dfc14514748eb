"""What those who follow a game are told as it changes. A viewer with nothing new to see is told nothing."""

import threading
from collections.abc import Collection
from typing import Any, Protocol

from lawspeaker.engine import Admin, View
from lawspeaker.engine.journal import Line
from lawspeaker.engine.sight import Sight, Written, written_by
from lawspeaker.service import admission, cursors, reports
from lawspeaker.service.admission import Admission
from lawspeaker.service.cursors import Cursor
from lawspeaker.storage.journal import Append, Told
from lawspeaker.storage.models import StoredGame

Message = dict[str, Any]


class Follower(Protocol):
    """Its methods are called from any thread, and must not wait."""

    admission: Admission
    wants_state: bool
    has_left: bool

    def send(self, message: Message) -> None: ...
    def dismiss(self, *, for_good: bool) -> None: ...


class _Channel:
    """All that one viewer has been told, for the followers who share it."""

    def __init__(self, viewer: str | None, cursor: Cursor, wants_state: bool) -> None:
        self.viewer = viewer
        self.cursor = cursor
        self.followers: list[Follower] = []
        self.sight = Sight() if wants_state else None
        self.status: object = None

    def news(self, game: StoredGame, admin: Admin, written: Written | None) -> Message:
        message: Message = {}

        def look(view: View) -> None:
            status = reports.status(game, admin, view)
            if self.sight and (changes := self.sight.changes(view, written)):
                message["changes"] = changes
            if status != self.status:
                message["status"] = self.status = status

        admin.read(self.viewer, look)
        return message


class Feed:
    """One game's followers. Only `remove` and `mention` may be called without holding its table."""

    def __init__(self) -> None:
        self.head = 0  # the entry up to which they have been told
        self._channels: dict[tuple[str | None, bool], _Channel] = {}
        self._newcomers: dict[Follower, Cursor | None] = {}
        self._lock = threading.Lock()  # for coming and going

    def welcome(self, follower: Follower, after: Cursor | None) -> None:
        """The next telling sends them the game as it stands, and their lines since `after`."""
        self._newcomers[follower] = after

    def remove(self, follower: Follower) -> None:
        key = (follower.admission.viewer, follower.wants_state)
        with self._lock:
            if channel := self._channels.get(key):
                channel.followers = [other for other in channel.followers if other is not follower]
                if not channel.followers:
                    del self._channels[key]

    def tell(self, admin: Admin, append: Append, *, reseated: bool) -> None:
        """Call it once an append is durable, while its entries are still in memory."""
        told_to, self.head = self.head, append.head
        if told_to != append.head and self._channels:
            self._update(admin, append, told_to == append.after, reseated)
        for follower, after in list(self._newcomers.items()):
            self._add(follower, append.game, admin, after)
            del self._newcomers[follower]

    def mention(self, reader: str, thread: str) -> None:
        """Say that a thread of talk has something new, to its reader or, with none, to all."""
        for follower in self._followers():
            if reader in ("", follower.admission.viewer):
                follower.send({"talk": thread})

    def break_off(self) -> None:
        """Have everyone connect again."""
        self._dismiss([*self._followers(), *self._newcomers], for_good=False)
        self._newcomers.clear()

    def _update(self, admin: Admin, append: Append, is_all_ours: bool, reseated: bool) -> None:
        game = append.game
        channels = list(self._channels.values())
        if is_all_ours:
            untold = _shared_out(append.told, channels)
        else:
            untold = [_telling(cursors.lines_after(game.pk, c.viewer, c.cursor), c.cursor) for c in channels]
        if reseated or not is_all_ours:
            # After reading the lines, so that none of them was written for a seat's next holder.
            self._dismiss(lapsed(self._followers()), for_good=True)
        written = written_by(admin.entries) if is_all_ours else None
        for channel, (cursor, lines) in zip(channels, untold, strict=True):
            channel.cursor = cursor
            if message := channel.news(game, admin, written) | lines:
                for follower in channel.followers:
                    follower.send(message)

    def _add(self, follower: Follower, game: StoredGame, admin: Admin, after: Cursor | None) -> None:
        viewer = follower.admission.viewer
        channel = self._channels.get((viewer, follower.wants_state))
        if channel is None:
            channel = _Channel(viewer, cursors.latest(game.pk, viewer, admin.public_lines), follower.wants_state)
            channel.news(game, admin, None)
        lines = []
        if after is not None:
            # Another process may have written more, which the channel will be told in its turn.
            for line in cursors.lines_after(game.pk, viewer, after):
                if (after := after.past([line])) <= channel.cursor:
                    lines.append(reports.line(line))
        if lapsed([follower]):
            follower.dismiss(for_good=True)
            return
        with self._lock:
            if follower.has_left:
                return
            self._channels[viewer, follower.wants_state] = channel
            channel.followers = [*channel.followers, follower]
        first = {"viewer": viewer, "status": channel.status, "lines": lines, "cursor": str(channel.cursor)}
        follower.send(first | {"state": channel.sight.cells()} if channel.sight else first)

    def _followers(self) -> list[Follower]:
        return [follower for channel in list(self._channels.values()) for follower in channel.followers]

    def _dismiss(self, followers: list[Follower], *, for_good: bool) -> None:
        for follower in followers:
            follower.dismiss(for_good=for_good)
            self.remove(follower)


def _telling(lines: list[Line], cursor: Cursor) -> tuple[Cursor, Message]:
    """The cursor past some lines, and their part of a message."""
    cursor = cursor.past(lines)
    return cursor, {"lines": [reports.line(line) for line in lines], "cursor": str(cursor)} if lines else {}


def _shared_out(told: list[Told], channels: list[_Channel]) -> list[tuple[Cursor, Message]]:
    """Each channel's telling. One serves all who are at the same place, and whom no line singles out."""
    singled_out = {name for each in told for name in (each.reader, *(each.cited_to or ()))}
    tellings: dict[tuple[str | None, Cursor], tuple[Cursor, Message]] = {}
    places = [(channel.viewer if channel.viewer in singled_out else None, channel.cursor) for channel in channels]
    for viewer, cursor in set(places):
        lines = [each.line(viewer) for each in told if each.reader in ("", viewer)]
        tellings[viewer, cursor] = _telling(lines, cursor)
    return [tellings[place] for place in places]


def lapsed(followers: Collection[Follower]) -> list[Follower]:
    gone = admission.lapsed([follower.admission for follower in followers])
    return [follower for follower in followers if follower.admission in gone]
