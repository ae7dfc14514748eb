"""Asking a game's bot to play the seats that no person has."""

from collections.abc import Callable, Sequence
from random import Random

from lawspeaker.engine import core
from lawspeaker.engine.attributes import Player
from lawspeaker.engine.catalogue import Bot
from lawspeaker.engine.dice import Dice, ScriptMismatch
from lawspeaker.engine.errors import Fault, Illegal, Malformed
from lawspeaker.engine.events import Action, Sender
from lawspeaker.engine.game import Game
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.view import View

MOST_TRIES = 5  # after the first: a rule may refuse half-way, for a reason that no view could foresee


class _Chance(Random):
    """Seeded at its first use. That is the dearest part of asking a bot, which mostly has nothing to do."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.seed_for: tuple[object, ...] = ()
        self.gauss_next = None

    def random(self) -> float:
        self._wake()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._wake()
        return super().getrandbits(k)

    def _wake(self) -> None:
        if self.seed_for:
            self.seed(self._dice.derive(" ".join(map(str, self.seed_for))))
            self.seed_for = ()


@remembered
def _seats(game: View) -> tuple[Player, ...]:
    """A bot that has left is still asked, if the rules have any command for a leaver."""
    seats = [player for player in game.players if game[core.IS_BOT, player]]
    gone = game.where(core.WAS_A_BOTS, True)
    if gone and any(kind.declared.sender is Sender.LEAVER for kind in game.law.actions):
        seats += gone
    return tuple(seats)


def let_one_act(game: Game, bot: Bot, command: Callable[[Sequence[Action]], None]) -> bool:
    """Carry out the submission of the first bot that has one. A bot that fails is a fault, and is passed over."""
    chance = _Chance(game._dice)
    for player in _seats(game):
        view = game.view(player)
        for attempt in range(MOST_TRIES + 1):
            game._state.oversight.usage.clear()
            chance.seed_for = ("bot", player, game._public_lines, attempt or 1)
            try:
                view.is_a_first_try = not attempt
                try:
                    actions = bot(view, chance)
                finally:
                    view.is_a_first_try = False
                if not actions:
                    break
                command(actions)
            except ScriptMismatch:
                raise
            except Exception as error:
                if isinstance(error, Illegal | Malformed) and attempt < MOST_TRIES:
                    continue
                fault = Fault(f"The bot of {player} failed: {error!r}")
                fault.__cause__ = error
                game._faults.append(fault)
                break
            else:
                return True
    return False
