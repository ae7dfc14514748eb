"""Keeps a server's followers up to date with what other processes write, and dismisses those whose right has lapsed."""

import threading
import time
from functools import partial

from django.db import connection

from lawspeaker.service.desk import Desk, Job
from lawspeaker.service.feed import Follower, lapsed
from lawspeaker.service.hall import Hall, log
from lawspeaker.storage import news
from lawspeaker.storage.models import StoredGame
from lawspeaker.storage.talk import Remark

REST = 0.05  # seconds after each look, so that a busy database is not asked without end
CHECK_RIGHTS_EVERY = 0.5  # seconds, while there is news
LOOK_ANYWAY_EVERY = 10  # for what nobody announces, such as a session's running out
TALK_IS_NEW_FOR = 30  # seconds: a window, as rows need not be committed in the order of their ids


class Lookout:
    def __init__(self, hall: Hall, desk: Desk) -> None:
        self.followers: set[Follower] = set()
        self._hall = hall
        self._desk = desk
        self._catching_up: set[int] = set()
        self._mentioned: set[int] = set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_watch, name="lookout", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _keep_watch(self) -> None:
        listener, heard, checked = news.Listener(), 0.0, 0.0
        while not self._stopping.wait(REST):
            try:
                is_news, now = listener.heard(), time.monotonic()
                if is_news or self._catching_up or now - heard > LOOK_ANYWAY_EVERY:
                    heard = now
                    self._catch_up()
                if checked < heard and now - checked > CHECK_RIGHTS_EVERY:
                    checked = now
                    self._dismiss_the_lapsed()
            except Exception as error:
                log.error("The lookout could not read the database: %s", error)
                connection.close()
                self._stopping.wait(1)

    def _catch_up(self) -> None:
        games = {follower.admission.game.pk: follower.admission.game for follower in self.followers.copy()}
        for pk, head in StoredGame.objects.filter(pk__in=games).values_list("pk", "head"):
            game, table = games[pk], self._hall.table(games[pk])
            if head != table.feed.head and pk not in self._catching_up:
                self._catching_up.add(pk)
                prepare = partial(self._hall.prepare, game, lambda admin: None)
                self._desk.hand_in(Job(game, prepare, partial(self._caught_up, pk)))
        self._mention_talk(games)

    def _mention_talk(self, games: dict[int, StoredGame]) -> None:
        recent = Remark.objects.filter(time__gte=time.time() - TALK_IS_NEW_FOR)
        rows = list(recent.values_list("pk", "game_id", "reader", "thread"))
        for pk, game_id, reader, thread in rows:
            if pk not in self._mentioned and game_id in games:
                self._hall.table(games[game_id]).feed.mention(reader, thread)
        self._mentioned = {row[0] for row in rows}

    def _caught_up(self, game_id: int, _: object) -> None:
        self._catching_up.discard(game_id)

    def _dismiss_the_lapsed(self) -> None:
        for follower in lapsed(self.followers.copy()):
            follower.dismiss(for_good=True)
