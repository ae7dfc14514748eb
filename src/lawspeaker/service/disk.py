"""How much a game may store in a day. Past that it rests: its clock stops, and it takes no command."""

import time
from math import ceil

from lawspeaker.engine import Action, Admin, Game, Refusal, core
from lawspeaker.engine.values import HOUR
from lawspeaker.service.rates import Rate, TooOften
from lawspeaker.service.reports import moment
from lawspeaker.storage.models import StoredGame

MEGABYTE = 1_000_000
# Each game has a little of its own, so that a game among people never rests for its host's other games.
OWN = Rate("megabytes of its own", 1, minutes=24 * 60)
HOSTS = Rate("megabytes stored", 300, minutes=24 * 60)
LEEWAY = 60  # seconds by which servers' clocks may differ


class RationedAdmin(Admin):
    """A rest is kept as a clock that starts at a later time."""

    @property
    def rests_until(self) -> float | None:
        start: float = self.game[core.CLOCK][0]
        return start if start > time.time() + LEEWAY else None

    def act(self, *actions: Action) -> None:
        self._refuse_at_rest()
        super().act(*actions)

    def set_clock(self, *, step: float = 0, rate: float | None = None) -> None:
        self._refuse_at_rest()
        super().set_clock(step=step, rate=rate)

    def rest(self, hours: int) -> None:
        def stop_the_clock(game: Game) -> None:
            game[core.CLOCK] = (time.time() + hours * HOUR, game.now, game[core.CLOCK][2])

        self.arrange(lambda game: game.happen(core.Rests(hours)))
        self.arrange(stop_the_clock)  # apart, or the notice would be dated at the end

    def _refuse_at_rest(self) -> None:
        if until := self.rests_until:
            raise Refusal(
                f"This game rests until {moment(until)}, as its host's games may store {HOSTS.most} MB a day. "
                "Its clock has stopped meanwhile."
            )


def charge(game: StoredGame, admin: RationedAdmin, added: int) -> bool:
    """Count each megabyte that these bytes complete, and say whether that has sent the game to rest."""
    megabytes = (game.size + added) // MEGABYTE - game.size // MEGABYTE
    if not megabytes or admin.rests_until:
        return False
    # The first host's or, until there is one, a player's. A game with no account in it is the operator's own.
    payer = game.seats.filter(account__isnull=False).order_by("pk").values_list("account", flat=True).first()
    try:
        for _ in range(megabytes if payer else 0):
            if not OWN.allows(game.pk):
                HOSTS.spend(payer)
    except TooOften as refusal:
        if not admin.game[core.OUTCOME]:
            admin.rest(ceil((refusal.wait + LEEWAY) / HOUR))
            return True
    return False
