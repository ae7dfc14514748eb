"""The Admin's own books: the seats, the rules in force, the timers, the clock and the result.

They are declared like any rule's, so they are tracked, stored and hidden in the same way.
"""

from collections.abc import Sequence
from typing import Any, Literal

from lawspeaker.engine.attributes import PLAYERS, Player
from lawspeaker.engine.audience import EVERYONE
from lawspeaker.engine.events import Event, OutsideTheRules, Packed
from lawspeaker.engine.notation import Hours
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.values import listed
from lawspeaker.engine.view import View

rule = Rule("engine/core", "The Admin's books")
rule.stored[PLAYERS.name] = PLAYERS

Outcome = Literal["won", "drawn", "lost", "paradox"]

IS_BOT = rule.attribute("is_bot", of=Player, holds=bool, default=False, seen_by=EVERYONE)
HOST_SEATS = rule.variable("host_seats", holds=tuple[Player, ...], default=(), seen_by=EVERYONE)  # that hosts play
IS_ON_OFFER = rule.attribute("is_on_offer", of=str, holds=bool, default=False, seen_by=EVERYONE)  # to a successor
# Seats that a host held when they left. Such a one is a playing host again if they come back.
WAS_A_HOSTS = rule.attribute("was_a_hosts", of=str, holds=bool, default=False, seen_by=EVERYONE)
WAS_A_BOTS = rule.attribute("was_a_bots", of=str, holds=bool, default=False, seen_by=EVERYONE)  # until it is back
SEED_HASH = rule.variable("seed_hash", holds=str, default="", seen_by=EVERYONE)
SPENT_SEEDS = rule.variable("spent_seeds", holds=tuple[str, ...], default=(), seen_by=EVERYONE)
REVEALED_SEED = rule.variable("revealed_seed", holds=str | None, default=None, seen_by=EVERYONE)
OUTCOME = rule.variable("outcome", holds=Outcome | None, default=None, seen_by=EVERYONE)
WINNERS = rule.variable("winners", holds=tuple[Player, ...], default=(), seen_by=EVERYONE)
# (wall time, the game time at that moment, game seconds to a wall second)
CLOCK = rule.variable("clock", holds=tuple[float, float, float], default=(0.0, 0.0, -1.0), seen_by=EVERYONE)
SPEED = rule.variable("speed", holds=float, default=1.0, seen_by=EVERYONE)  # of the clock, whenever it runs

LAST_ACTIVE = rule.attribute("last_active", of=Player, holds=float, default=0.0)  # to within a day
LAST_ID = rule.attribute("last_id", of=str, holds=int, default=0)
# (when it is due or, if it is stopped, the seconds left; its place among ties; its state)
TIMERS = rule.attribute("timers", of=Packed, holds=tuple[float, int, str] | None)

# The law. A viewer reads it through `View.law`, which knows whom each rule shows to.
NUMBER = rule.attribute("number", of=str, holds=int | None)
EDITION = rule.attribute("edition", of=str, holds=int, default=0)
PROPOSALS_BEHIND = rule.attribute("proposals_behind", of=str, holds=tuple[int, ...], default=())
MEMBERS = rule.attribute("members", of=str, holds=tuple[str, ...] | None)
WORDING = rule.attribute("wording", of=str, holds=tuple[str, str] | None)
DECLARED = rule.attribute("declared", of=str, holds=tuple[Any, ...], default=(), seen_by=EVERYONE)  # `house.Thing`s
BY_HAND = rule.attribute("by_hand", of=str, holds=bool, default=False)
REVISION = rule.attribute("revision", of=str, holds=int, default=1)
FIGURES = rule.attribute("figures", of=str, holds=tuple[Any] | None)
SCRIPT = rule.attribute("script", of=str, holds=tuple[str, tuple[str, ...], tuple[str, ...]] | None)  # `house.Compiled`
SUSPENDED = rule.attribute("suspended", of=str, holds=tuple[str, bool] | None)  # an `oversight.Failure`
AWAITS_SET_UP = rule.attribute("awaits_set_up", of=str, holds=bool, default=False)  # its script failed from the start
RANK = rule.attribute("rank", of=str, holds=tuple[Any, ...] | None)  # as a script's rule of precedence last gave it
# The figures that proposals had set, by parameter, before this rule set them otherwise.
DISPLACED = rule.attribute("displaced", of=str, holds=tuple[tuple[str, Any], ...], default=())
FACTS = rule.attribute("facts", of=str, holds=tuple[Any, ...] | None)  # `facts.Facts`
LAW = (
    NUMBER, EDITION, PROPOSALS_BEHIND, MEMBERS, WORDING, DECLARED, BY_HAND, REVISION, FIGURES, SCRIPT, SUSPENDED,
    AWAITS_SET_UP, RANK, DISPLACED, FACTS,
)  # fmt: skip
# For the next rule that the players write, in a game that brought rules of its own.
NEXT_NUMBER = rule.variable("next_number", holds=int | None, default=None, seen_by=EVERYONE)


@remembered
def people(game: View) -> tuple[Player, ...]:
    return tuple(player for player in game.players if not game[IS_BOT, player])


def is_amended(game: View) -> bool:
    """Whether the command under way has changed the rules."""
    written = game._written()
    return NUMBER.id in written or EDITION.id in written


def verdict(outcome: Outcome, winners: Sequence[Player]) -> str:
    names, one = listed(winners), len(winners) == 1
    if outcome == "lost":
        return "Everyone loses."
    if outcome == "drawn":
        return f"{names} draw." if len(winners) > 1 else "It is a draw."
    return f"{names} {'wins' if one else 'win'}{' by paradox' if outcome == 'paradox' else ''}."


@rule.query
def headline(game: View) -> str:
    """Where the game stands, in a few words."""
    return ""


@rule.query
def owed(game: View, player: Player) -> tuple[str, ...]:
    """What the game is waiting for this player to do."""
    return ()


@rule.query
def places(game: View) -> tuple[tuple[str, str], ...]:
    """The board in words, for those with no picture: each place as it is typed, and what is known of it."""
    return ()


@rule.query
def rule_against_nonsense(game: View) -> str | None:
    """The rule to cite when a command is not understood."""
    return None


def _those_bound(game: View, event: "RuleEvent") -> Any:
    members = game[MEMBERS, event.rule]
    return EVERYONE if members is None else members


@rule.event("The game begins. Its dice come from a secret seed whose hash is {seed_hash}.", seen_by=EVERYONE)
class Founded(Event):
    seed_hash: str


@rule.event("The operator chose the seed of the dice, and so could know them.", seen_by=EVERYONE)
class SeedChosen(Event, OutsideTheRules):
    pass


@rule.event(
    'This is a practice copy of the game {original}, in which "{title}" passes. Bots play the other seats, and what '
    "you could not see there has been invented. Nothing here touches the real game.",
    seen_by=EVERYONE,
)
class Forked(Event, OutsideTheRules):
    original: str
    title: str


@rule.event(
    "This game is made from what {viewer} knew of the game {original}. The rest has been drawn afresh.",
    seen_by=EVERYONE,
)
class Redrawn(Event, OutsideTheRules):
    original: str
    viewer: str


@rule.event(
    "The seed of the dice was {seed}. They now come from a new one, whose hash is {seed_hash}.", seen_by=EVERYONE
)
class Reseeded(Event, OutsideTheRules):
    seed: str
    seed_hash: str


@rule.event("{player} joins the game.", seen_by=EVERYONE)
class Joined(Event):
    player: Player
    is_bot: bool = False


@rule.event("{player} is out of the game.", seen_by=EVERYONE)
class Left(Event):
    player: Player


@rule.event("The game brings rules of its own, {count} in all, which the players carry out.", seen_by=EVERYONE)
class Imported(Event):
    count: int


class RuleEvent(Event):
    rule: str
    title: str


@rule.event('The rule "{title}" is now in force.', seen_by=_those_bound)
class Enacted(RuleEvent):
    pass


@rule.event('The rule "{title}" is repealed.', seen_by=_those_bound)
class Repealed(RuleEvent):
    pass


@rule.event('The rule "{title}" is amended: {change}.', seen_by=_those_bound)
class Amended(RuleEvent):
    change: str


@rule.event('The software behind the rule "{title}" is now at revision {revision}.', seen_by=_those_bound)
class Revised(RuleEvent):
    revision: int


@rule.event(
    'The script of the rule "{title}" is suspended, and play goes on without it. {reason}', seen_by=_those_bound
)
class Suspended(RuleEvent):
    reason: str


@rule.event("The code of a rule failed ({reason}), and what it had begun was undone.", seen_by=EVERYONE)
class Faulted(Event):
    reason: str


@rule.event("The rules set each other off without end, and what they had begun was undone.", seen_by=EVERYONE)
class Looped(Event):
    actor: Player | None
    rules: tuple[str, ...] = ()  # those that took part


@rule.event("The server was down for {gap}. Every deadline has moved back by as much.", seen_by=EVERYONE)
class Outage(Event, OutsideTheRules):
    gap: Hours


@rule.event(
    "The game has stored all that one day allows, and rests for {gap}. Every deadline has moved back by as much.",
    seen_by=EVERYONE,
)
class Rests(Event, OutsideTheRules):
    gap: Hours


@rule.event("The server's operator {deed} {seat}.", seen_by=EVERYONE)
class OperatorStoodIn(Event, OutsideTheRules):
    deed: Literal[
        "acted as", "looked at the game as", "made a sign-in link for the account of", "made a token for the account of"
    ]
    seat: Player


@rule.event("The seat of {seat} is taken by {account}.", seen_by=EVERYONE)
class SeatTaken(Event, OutsideTheRules):
    seat: Player
    account: str
    by_host: bool


@rule.event("The seat of {seat} is open for someone new, with all that it holds.", seen_by=EVERYONE)
class SeatOpened(Event, OutsideTheRules):
    seat: Player


@rule.event("The game is over. {verdict} The seed of its dice was {seed}.", seen_by=EVERYONE)
class Ended(Event, OutsideTheRules):
    verdict: str
    seed: str
