"""When a player lands, these happen in order: any change of destination; whatever follows from arriving; the first
relocation that applies, such as a trapdoor or a slide, which ends this landing and begins another; the square's own
effects; meetings and fights; and offers. Each relocation fires at most once on a square in one chain of landings. Death
ends the chain. Other pieces land with no effect unless a rule names them, and the oldest of them acts first."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.travel import movement
from lawspeaker.games.nomopoly.rules.travel.movement import Chain

rule = Rule("nomopoly/landing", "Landing", needs=[movement.rule])


class Landing(Event):
    """A stage of a landing. A clause of one in which a player can die begins by asking `is_there`."""

    player: Player
    square: Square


@rule.event(seen_by=EVERYONE)
class Arrives(Landing):
    cause: str


@rule.event(seen_by=EVERYONE)
class Stays(Landing):
    """A relocation replaces this with a move or a jump, whose chain it gets from `once`."""

    chain: Chain


@rule.event(seen_by=EVERYONE)
class Touches(Landing):
    """The square's own effects."""


@rule.event(seen_by=EVERYONE)
class Meets(Landing):
    """Whoever and whatever else is there."""


@rule.event(seen_by=EVERYONE)
class Lingers(Landing):
    """Offers."""


def is_there(game: View, landing: Landing) -> bool:
    return game[SQUARE, landing.player] == landing.square


def once(stays: Stays, relocation: str) -> Chain | None:
    """The chain with this relocation in it, or None if it has fired here already."""
    link = f"{relocation} {stays.square}"
    return None if link in stays.chain else (*stays.chain, link)


@rule.carry_out(movement.Lands)
def first_they_arrive(game: Game, lands: movement.Lands) -> None:
    arrives = Arrives(lands.player, lands.square, lands.cause)
    if is_there(game, arrives):
        game.happen(arrives)
    if is_there(game, arrives):
        game.happen(Stays(lands.player, lands.square, lands.chain))


@rule.carry_out(Stays)
def the_rest_follows_in_order(game: Game, stays: Stays) -> None:
    for stage in (Touches, Meets, Lingers):
        if is_there(game, stays):
            game.happen(stage(stays.player, stays.square))
