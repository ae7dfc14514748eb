"""Every land territory, now and later, has a height from 1 to 5. The chances of each are {height_1_percent}%,
{height_2_percent}%, {height_3_percent}%, {height_4_percent}% and {height_5_percent}%. One of height {raising_height}
or more then has a {raise_percent}% chance to raise each bordering territory of height 1 to one below its own, and that
one may raise others in turn.

When land units fight, those on the higher ground add the difference in height to the size of their dice."""

from collections import deque
from collections.abc import Iterable

from lawspeaker.engine import EVERYONE, Count, Game, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.chance import comes_up, weighted

rule = Rule("risk/altitude", "Altitude", needs=[attack.rule])
PERCENTS = [rule.parameter(f"height_{at}_percent", share, most=100) for at, share in enumerate((40, 25, 15, 12, 8), 1)]
RAISING_HEIGHT = rule.parameter("raising_height", 3, least=3)
RAISE_PERCENT = rule.parameter("raise_percent", 30, most=100)

HEIGHT = rule.attribute("height", of=Territory, holds=Count, default=0, seen_by=EVERYONE)


def height_of(game: View, territory: Territory) -> int:
    """0 for anything but land."""
    return max(game[HEIGHT, territory], 1) if hex_map.terrain(game, territory) == hex_map.LAND else 0


@rule.on_enact
def the_land_rises(game: Game) -> None:
    _raise(game, hex_map.territories(game))


@rule.after(hex_map.Added)
def so_does_new_land(game: Game, added: hex_map.Added) -> None:
    _raise(game, added.territories)


def _raise(game: Game, territories: Iterable[Territory]) -> None:
    land = [territory for territory in territories if height_of(game, territory)]
    for territory in land:
        game[HEIGHT, territory] = weighted(game, [game[percent] for percent in PERCENTS]) + 1
    sources = deque(territory for territory in land if game[HEIGHT, territory] > 1)
    while sources:
        source = sources.popleft()
        for neighbour in game[hex_map.BORDERS, source] if game[HEIGHT, source] >= game[RAISING_HEIGHT] else ():
            if height_of(game, neighbour) == 1 and comes_up(game, game[RAISE_PERCENT]):
                game[HEIGHT, neighbour] = game[HEIGHT, source] - 1
                sources.append(neighbour)


@rule.adjust(attack.die)
def the_higher_side_has_larger_dice(game: View, faces: int, unit: Unit, side: attack.Side, foes: Squad) -> int:
    theirs = max((_footing(game, foe) for foe in foes), default=0)
    return faces + max(_footing(game, unit) - theirs, 0) if faces and theirs else faces


def _footing(game: View, unit: Unit) -> int:
    return height_of(game, game[units.LOCATION, unit]) if units.on_surface(game, unit) else 0


@rule.adjust(hex_map.marks)
def heights_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    height = height_of(game, territory)
    return (*marks, Mark("height", f"Height {height}", str(height))) if height else marks
