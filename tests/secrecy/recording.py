"""A game among bots that can be taken up again at any point."""

from contextlib import ExitStack
from functools import cache
from unittest.mock import patch

from lawspeaker import games
from lawspeaker.engine import Admin, Game
from lawspeaker.simulation.playing import play_on, seat_bots
from tests.secrecy.listing import secrets_of

PLAYERS = 3
SEEDS = (918_273_641, 918_273_642)  # long, so that a search for one finds nothing by accident
PRESETS = [
    (name, preset) for name in games.names() for preset, rules in games.load(name).presets.items() if rules.featured
]


class Recording:
    """A point is a number of journal entries after which the game is at rest, waiting for someone."""

    def __init__(self, catalogue, preset, seed, secrets, most_entries=250):
        self.catalogue, self.preset, self.seed = catalogue, preset, seed
        self.entries = []
        self._draws = []
        with ExitStack() as patches:
            for verb in ("roll", "dice", "pick"):
                patches.enter_context(patch.object(Game, verb, self._noted(getattr(Game, verb))))
            admin = self.found()
            self.players = admin.game.players
            self._founding = admin.snapshot()
            for secret in secrets:
                for example in secret.examples[:1] if secret.kept_in[0] in admin.game.law.stored else ():
                    admin.submit(self.players[0], example)
            admin.bot = catalogue.bot
            for entries in play_on(admin):
                self.entries += entries
                if len(self.entries) > most_entries:
                    break
        self.points = [at for at, entry in enumerate(self.entries) if at and entry.cause in ("command", "admin")]

    def found(self):
        seats = self.catalogue.players
        admin = seat_bots(self.catalogue, self.preset, min(max(PLAYERS, seats[0]), seats[-1]), self.seed)
        admin.bot = None
        return admin

    def at(self, point):
        admin = Admin(self.catalogue, self._founding)
        admin.apply(self.entries[1:point])
        admin.entries = self.entries[:point]
        return admin

    def replay(self, start, end, send=lambda admin, commands: admin.act(*commands)):
        """Run the rules again from one point, or from the founding if it is 0, to another."""
        admin = self.at(start) if start else self.found()
        admin.catch_up()
        for entry in self.entries[start:end]:
            if entry.cause == "command":
                send(admin, entry.commands)
            elif entry.cause == "admin":
                admin.apply([entry])
                admin.entries.append(entry)
                admin.catch_up()
        return admin

    def before(self, point):
        return max((earlier for earlier in self.points if earlier < point), default=0)

    def draws_behind(self, tables, start, end):
        """The dice counters of the draws between two points after which, before any other, these were written."""
        journal = {id(entry.changes) for entry in self.entries[start:end]}
        draws = [draw for draw in self._draws if id(draw[1]) in journal]
        found = []
        for (counter, changes, at), later in zip(draws, [*draws[1:], None], strict=False):
            until = later[2] if later and later[1] is changes else len(changes)
            if any(change[0] in tables for change in changes[at:until]):
                found.append(counter)
        return found

    def _noted(self, verb):
        def noted(game, *arguments, **named):
            self._draws.append((game._dice.counter, game._state.changes, len(game._state.changes)))
            return verb(game, *arguments, **named)

        return noted


@cache
def recorded(name, preset, seed):
    return Recording(games.load(name), preset, seed, secrets_of(name))
