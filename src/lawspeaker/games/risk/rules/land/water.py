"""The map gains {extra_territories} territories. Then each empty territory but number {dry_territory}, in random
order, becomes water with a chance of {water_percent}%, plus {percent_per_water}% for each bordering water. Every later
territory takes the same chance. Land units cannot enter water.

Each water territory on a shore has a {path_percent}% chance of a shipping path, and carries at most one. The path
starts on a random bordering land, and wanders at random through free water until it meets other land; at a dead end it
is discarded. Later water far from any shore takes that chance too, and its path grows at both ends. The two ends of a
path are adjacent.

In a game that starts with this rule, the flood is drawn again until land and paths join every player to territory
{dry_territory}."""

from collections.abc import Iterable

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.figures import clamped
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import BORDERS, Mark, Territory
from lawspeaker.procedure.chance import comes_up, shuffled

rule = Rule("risk/water", "Water", needs=[units.rule])
EXTRA_TERRITORIES = rule.parameter("extra_territories", 25, most=2_000)
WATER_PERCENT = rule.parameter("water_percent", 30, most=100)
PERCENT_PER_WATER = rule.parameter("percent_per_water", 10, most=100)
PATH_PERCENT = rule.parameter("path_percent", 30, most=100)
DRY_TERRITORY = rule.parameter("dry_territory", 3, least=1, most=19)

WATER = "water"
MOST_FLOODS = 1_000  # so that figures under which no flood is fair still give a game

IS_WATER = rule.attribute("water", of=Territory, holds=bool, default=False, seen_by=EVERYONE)
# From land to land, and kept on each water territory that it crosses.
PATH = rule.attribute("shipping_path", of=Territory, holds=tuple[Territory, ...], default=(), seen_by=EVERYONE)
HAS_FLOODED = rule.variable("_has_flooded", holds=bool, default=False, seen_by=EVERYONE)


@rule.event(seen_by=EVERYONE)
class Formed(Event):
    """A later territory has become land or water."""

    territory: Territory


@rule.query
def water_chance(game: View, territory: Territory) -> int:
    """For a new territory, in percent, before it is clamped."""
    return _flood_chance(game, territory)


def bordering_water(game: View, territory: Territory) -> list[Territory]:
    return [neighbour for neighbour in game[BORDERS, territory] if game[IS_WATER, neighbour]]


def paths_beside(game: View, territory: Territory) -> list[tuple[Territory, ...]]:
    paths = [game[PATH, neighbour] for neighbour in game[BORDERS, territory]]
    return [path for path in paths if path]


@remembered
def links(game: View, territory: Territory) -> tuple[Territory, ...]:
    """The far ends of the paths that end here."""
    paths = paths_beside(game, territory)
    return tuple(path[-1] if path[0] == territory else path[0] for path in paths if territory in (path[0], path[-1]))


def overland(game: View, territory: Territory) -> list[Territory]:
    """The land that is one step away, for everyone alike."""
    return [other for other in (*game[BORDERS, territory], *links(game, territory)) if not game[IS_WATER, other]]


@rule.adjust(hex_map.terrain)
def some_territories_are_water(game: View, terrain: str, territory: Territory) -> str:
    return WATER if game[IS_WATER, territory] else terrain


@rule.adjust(hex_map.adjacent)
def the_ends_of_a_path_are_adjacent(
    game: View, adjacent: tuple[Territory, ...], player: Player, territory: Territory
) -> tuple[Territory, ...]:
    linked = links(game, territory)
    return tuple(sorted({*adjacent, *linked})) if linked else adjacent


@rule.on_enact
def the_flood(game: Game) -> None:
    added = hex_map.lay(game, hex_map.first_free(game, game[EXTRA_TERRITORIES]))
    everywhere = hex_map.territories(game)
    empty = [t for t in everywhere if t % hex_map.MAP_SPAN != game[DRY_TERRITORY] and not units.holder(game, t)]
    for _ in range(MOST_FLOODS):
        game.clear(IS_WATER)
        game.clear(PATH)
        for territory in shuffled(game, empty):
            game[IS_WATER, territory] = comes_up(game, _flood_chance(game, territory))
        _lay_paths(game, [territory for territory in everywhere if _shores(game, territory)])
        if game[turns.ROUND] or _joins_everyone(game):
            break
    game.happen(hex_map.Added(added))
    game[HAS_FLOODED] = True


@rule.carry_out(hex_map.Added)
def later_territories_take_their_chance(game: Game, added: hex_map.Added) -> None:
    if game[HAS_FLOODED]:
        for territory in added.territories:
            game[IS_WATER, territory] = comes_up(game, clamped(water_chance(game, territory)))
            game.happen(Formed(territory))
        _lay_paths(game, added.territories)


@rule.adjust(hex_map.marks)
def paths_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    path = game[PATH, territory]
    if not path:
        return marks
    ends = " to ".join(hex_map.called(game, end) for end in (path[0], path[-1]))
    return (*marks, Mark("route", f"Shipping path from {ends}", route=path))


def _flood_chance(game: View, territory: Territory) -> int:
    return game[WATER_PERCENT] + game[PERCENT_PER_WATER] * len(bordering_water(game, territory))


def _shores(game: View, territory: Territory) -> list[Territory]:
    return [neighbour for neighbour in game[BORDERS, territory] if not game[IS_WATER, neighbour]]


def _lay_paths(game: Game, territories: Iterable[Territory]) -> None:
    for territory in territories:
        if game[IS_WATER, territory] and not game[PATH, territory] and comes_up(game, game[PATH_PERCENT]):
            shores = _shores(game, territory)
            begun = [game.pick(shores), territory] if shores else _wander(game, [territory])[::-1]
            path = _wander(game, begun) if begun else []
            for crossed in path[1:-1]:
                game[PATH, crossed] = tuple(path)


def _wander(game: Game, begun: list[Territory]) -> list[Territory]:
    """The path carried on until it meets land, or nothing at a dead end."""
    path = list(begun)
    while game[IS_WATER, path[-1]]:
        ways = [way for way in game[BORDERS, path[-1]] if way not in path and not game[PATH, way]]
        if not ways:
            return []
        path.append(game.pick(ways))
    return path


def _joins_everyone(game: View) -> bool:
    reached = [game[DRY_TERRITORY]]
    for territory in reached:
        reached += set(overland(game, territory)).difference(reached)
    return all(game[units.LOCATION, unit] in reached for unit in game.all(units.UNITS))
