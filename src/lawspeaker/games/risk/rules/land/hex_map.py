"""The map is made of hexagonal territories. It starts with {starting_territories} of them, all land, numbered in a
spiral from the centre. A new territory takes the highest number ever used, plus one. Territories that share a side
border each other, and are adjacent."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Annotated, Literal, NamedTuple

from lawspeaker.boards import hexes
from lawspeaker.boards.hexes import Point
from lawspeaker.engine import EVERYONE, Count, Event, Game, Malformed, Notation, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.notation import unquoted
from lawspeaker.engine.remembering import remembered

rule = Rule("risk/hex-map", "The map")
STARTING_TERRITORIES = rule.parameter("starting_territories", 19, least=19, most=5_000)

LAND = "land"
# A game may come to have further maps. Territory 12 of the second is this plus 12, and is typed B12.
MAP_SPAN = 1_000_000


class Territories(Notation[int]):
    control = "place"
    pattern = r'[A-Za-z]?\d{1,6}|"[^"]{1,120}"'
    label_is_fixed = False

    def read(self, view: View, text: str) -> int:
        typed = unquoted(text)
        if numbered := re.fullmatch(r"([A-Z]?)([0-9]{1,6})", typed.upper()):
            territory = (ord(numbered[1] or "A") - ord("A")) * MAP_SPAN + int(numbered[2])
            found: Sequence[int] = [territory] if view[POSITION, territory] else []
        else:
            found = known_as(view, typed)
        if len(found) > 1:
            raise Malformed(f'More than one territory is called "{typed}". Give its number.', rule.id)
        if not found:
            raise Malformed(f"There is no territory {text[:40]}.", rule.id)
        return found[0]

    def spell(self, value: int) -> str:
        which, number = divmod(value, MAP_SPAN)
        return f"{chr(ord('A') + which) if which else ''}{number}"

    def label(self, view: View, value: int) -> str:
        return called(view, value)

    def options(self, view: View) -> Sequence[int]:
        return territories(view)


TERRITORIES = Territories()
Territory = Annotated[int, TERRITORIES]

POSITION = rule.attribute("_position", of=Territory, holds=tuple[int, int] | None, seen_by=EVERYONE)
BORDERS = rule.attribute("_borders", of=Territory, holds=tuple[Territory, ...], default=(), seen_by=EVERYONE)
HIGHEST = rule.attribute("_highest", of=int, holds=Count, default=0, seen_by=EVERYONE)  # number in use, by map


class Mark(NamedTuple):
    """Something that a rule shows of a territory. Its `meaning` is for hovering; the rest says what to draw."""

    style: Literal["terrain", "height", "route", "figure", "symbol", "note"]
    meaning: str
    value: str = ""  # the terrain, the height, a short figure or one symbol
    route: tuple[int, ...] = ()  # territories to join with a line
    stale: bool = False  # last seen so, and may have changed since


@rule.event(seen_by=EVERYONE)
class Added(Event):
    """New territories are settled by its clauses: their terrain as it is carried out, and all else after."""

    territories: tuple[Territory, ...]


@remembered
@rule.query
def terrain(game: View, territory: Territory) -> str:
    return LAND


@remembered
@rule.query
def adjacent(game: View, player: Player, territory: Territory) -> tuple[Territory, ...]:
    """The territories that are one step away, for this player."""
    return game[BORDERS, territory]


@remembered
@rule.query
def counts(game: View, territory: Territory) -> bool:
    """Whether holding or taking it matters to a player's standing."""
    return True


@rule.query
def may_exist(game: View, position: tuple[int, int]) -> bool:
    """Whether a territory may be added there."""
    return True


@remembered
@rule.query
def called(game: View, territory: Territory) -> str:
    """How a sentence names it."""
    return f"territory {TERRITORIES.spell(territory)}"


@rule.query
def known_as(game: View, name: str) -> tuple[Territory, ...]:
    """The territories that a word in an order could mean."""
    return ()


@rule.query
def caption(game: View, territory: Territory) -> str:
    """What the map writes on it."""
    return TERRITORIES.spell(territory)


@rule.query
def marks(game: View, territory: Territory) -> tuple[Mark, ...]:
    """All that the rules show of it to this viewer, besides its units."""
    return (Mark("terrain", terrain(game, territory).capitalize(), terrain(game, territory)),)


@rule.adjust(core.places)
def the_map_in_words(game: View, places: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    def words(territory: Territory) -> str:
        neighbours = ", ".join(map(TERRITORIES.spell, sorted(adjacent(game, game.viewer or "", territory))))
        return "; ".join([*dict.fromkeys(mark.meaning for mark in marks(game, territory)), f"next to {neighbours}"])

    return (*places, *((TERRITORIES.spell(territory), words(territory)) for territory in territories(game)))


def map_of(territory: Territory) -> int:
    return territory // MAP_SPAN


@remembered
def maps(game: View) -> Sequence[int]:
    return [which for which, _ in game.items(HIGHEST)]


def territories(game: View) -> list[Territory]:
    return [which * MAP_SPAN + number for which, highest in game.items(HIGHEST) for number in range(1, highest + 1)]


def position(game: View, territory: Territory) -> Point:
    return game[POSITION, territory] or (0, 0)


def at(game: View, point: Point, which: int = 0) -> Territory | None:
    return next((territory for territory in game.where(POSITION, point) if map_of(territory) == which), None)


def within(game: View, territory: Territory, distance: int) -> list[Territory]:
    """The territories at most so far away by air, itself included."""
    centre, which = position(game, territory), map_of(territory)
    found = (at(game, point, which) for radius in range(distance + 1) for point in hexes.ring(radius, centre))
    return sorted(filter(None, found))


def lay(game: Game, points: Iterable[Point], which: int = 0) -> tuple[Territory, ...]:
    """Number new territories at those of these points that are free and allowed, without settling them."""
    laid = []
    for point in points:
        if at(game, point, which) is None and may_exist(game, point):
            game[HIGHEST, which] += 1
            territory = which * MAP_SPAN + game[HIGHEST, which]
            game[POSITION, territory] = point
            game[BORDERS, territory] = tuple(sorted(filter(None, (at(game, p, which) for p in hexes.around(point)))))
            for neighbour in game[BORDERS, territory]:
                game[BORDERS, neighbour] += (territory,)
            laid.append(territory)
    return tuple(laid)


def add(game: Game, points: Iterable[Point], which: int = 0) -> tuple[Territory, ...]:
    if added := lay(game, points, which):
        game.happen(Added(added))
    return added


def first_free(game: View, count: int) -> list[Point]:
    """The first positions of the spiral that the first map has not filled."""
    return list(islice((point for point in hexes.spiral() if at(game, point) is None), count))


@rule.on_enact
def lay_out_the_map(game: Game) -> None:
    lay(game, first_free(game, game[STARTING_TERRITORIES]))


@invariant(rule)
def every_step_can_be_retraced(game: View) -> bool:
    steps = {
        (one, other)
        for player in game.players[:1]
        for one in territories(game)
        for other in adjacent(game, player, one)
    }
    return all((other, one) in steps for one, other in steps)
