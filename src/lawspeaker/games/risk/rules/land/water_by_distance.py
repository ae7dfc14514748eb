"""The farther out a new territory lies, the likelier it is to be water: {percent_per_step}% more for each step from
the territory that never floods. Steps are counted over land and shipping paths, taking the new territory as land. With
no such route, they are counted by air."""

from collections import deque
from collections.abc import Iterable

from lawspeaker.boards import hexes
from lawspeaker.engine import EVERYONE, Count, Game, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.land.hex_map import MAP_SPAN, Territory

rule = Rule("risk/water-by-distance", "More water far out", needs=[water.rule])
PERCENT_PER_STEP = rule.parameter("percent_per_step", 2, most=100)

# Kept up as the map grows, so that a new territory needs no search of the whole map.
STEPS = rule.attribute("_steps", of=Territory, holds=Count | None, seen_by=EVERYONE)


@rule.query
def steps_from_the_centre(game: View, territory: Territory) -> int | None:
    """Over land and paths, taking the territory as land. None if there is no route."""
    known = [steps for other in water.overland(game, territory) if (steps := game[STEPS, other]) is not None]
    return 0 if territory == _centre(game, territory) else min(known) + 1 if known else None


@rule.adjust(water.water_chance)
def distance_adds_to_the_chance(game: View, chance: int, territory: Territory) -> int:
    steps = steps_from_the_centre(game, territory)
    if steps is None:
        steps = hexes.distance(hex_map.position(game, territory), hex_map.position(game, _centre(game, territory)))
    return chance + game[PERCENT_PER_STEP] * steps


@rule.on_enact
def measure_the_whole_map(game: Game) -> None:
    game.clear(STEPS)
    _shorten(game, [_centre(game, which * MAP_SPAN) for which in hex_map.maps(game)])


@rule.after(water.Formed)
def new_land_may_shorten_routes(game: Game, formed: water.Formed) -> None:
    _shorten(game, [formed.territory], formed_up_to=formed.territory)


@rule.after(hex_map.Added)
def so_may_new_paths(game: Game, added: hex_map.Added) -> None:
    _shorten(game, [end for territory in added.territories for end in game[water.PATH, territory]])


@rule.whenever(water.IS_WATER, water.PATH)
def a_map_that_is_edited_is_measured_again(game: Game) -> None:
    if core.is_amended(game) or not game.changed(hex_map.POSITION):
        measure_the_whole_map(game)


def _centre(game: View, territory: Territory) -> Territory:
    return hex_map.map_of(territory) * MAP_SPAN + game[water.DRY_TERRITORY]


def _shorten(game: Game, starts: Iterable[Territory], formed_up_to: Territory | None = None) -> None:
    waiting = deque(starts)
    while waiting:
        territory = waiting.popleft()
        if not game[water.IS_WATER, territory] and territory <= (formed_up_to or territory):
            steps, known = steps_from_the_centre(game, territory), game[STEPS, territory]
            if steps is not None and (known is None or steps < known):
                game[STEPS, territory] = steps
                waiting += water.overland(game, territory)


@invariant(rule)
def the_steps_kept_are_those_of_a_fresh_search(game: View) -> bool:
    centres = (_centre(game, which * MAP_SPAN) for which in hex_map.maps(game))
    steps = {centre: 0 for centre in centres if not game[water.IS_WATER, centre]}
    reached = list(steps)
    for territory in reached:
        for other in set(water.overland(game, territory)) - steps.keys():
            steps[other] = steps[territory] + 1
            reached.append(other)
    return dict(game.items(STEPS)) == steps
