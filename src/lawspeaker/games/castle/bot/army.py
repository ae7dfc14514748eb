"""Where each unit goes.

Recruits pray at home, where they are the garrison, until they have Faith. Then they march together on
one rival, in waves. Whoever holds a castle's square stops its recruiting and its repairs.
"""

from collections import Counter
from functools import lru_cache, partial

from lawspeaker.boards.grid import Grid
from lawspeaker.engine import Action
from lawspeaker.games.castle.bot import talents
from lawspeaker.games.castle.bot.position import Position, faith_bonus, works
from lawspeaker.games.castle.rules.armies import combat, faith, knights, leap
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.economy import buildings, mines_and_dwarves
from lawspeaker.games.castle.rules.land import castle_defence
from lawspeaker.games.castle.rules.land.board import Path, Square

ORDERS = (moving.Move, faith.UseFaith, buildings.Raze, leap.Leap)

FAITH_FOR_AN_ASSAULT = 1
FAITH_FOR_A_SIEGE = 2
HOLDERS = 3  # fighters that stay on a castle that they cannot breach, while the rest go back to pray
RECALL_RANGE = 4  # steps from home, within which fighters turn back to lift a siege
STRIKING_RANGE = 3  # steps from which an enemy may arrive this turn


def orders(position: Position) -> list[Action]:
    view, me = position.view, position.me
    given: list[Action] = []
    paths: dict[tuple[Square, Square, int], Path] = {}  # shared, so that those who set out together stay together
    razers, sally, ends = _razers(position), _sally(position), {}
    for unit, goal in _goals(position).items():
        end = square = position.squares[unit]
        if goal != square:
            journey = (square, goal, moving.movement(view, unit))
            if journey not in paths:
                paths[journey] = _path(position, *journey)
            if path := paths[journey]:
                end = path[-1]
                if not (sally and sally[0].unit == unit):
                    given.append(moving.Move(me, unit, path))
        if end == square and unit in razers:
            given.append(buildings.Raze(me, unit))
        # Faith is spent only if a combat begins, so the order costs nothing where none does.
        if position.faith[unit] and _may_fight(position, end):
            given.append(faith.UseFaith(me, unit))
        ends[unit] = end
    return [*sally, *given, *talents.spells(position, ends)]


def _may_fight(position: Position, square: Square) -> bool:
    return square in position.rivals or square == position.lair or position.has_enemy_within(square, STRIKING_RANGE)


def _razers(position: Position) -> set[Unit]:
    view, squares = position.view, position.squares
    targets = {square for square in set(squares.values()) if buildings.others_have_built(view, position.me, square)}
    return {unit for unit in position.fighters if squares[unit] in targets}


def _sally(position: Position) -> list[leap.Leap]:
    """One fighter leaps on the largest force beside the castle. Alone, it can expect to kill about half."""
    if not position.home or len(position.garrison) < 2 or not works(position.view, leap.rule):
        return []
    beside = [square for square in position.grid.neighbours(position.home) if square in position.enemies]
    if not beside:
        return []
    return [leap.Leap(position.me, position.garrison[0], max(beside, key=position.enemies.__getitem__))]


def _goals(position: Position) -> dict[Unit, Square]:
    view, home, distance = position.view, position.home, position.grid.distance
    target, lair, churches = _target(position), position.lair, _churches(position)
    at_target = list(position.squares.values()).count(target) if target else 0
    # Until a castle's square is taken, speed matters most. After that, a point must be left for the walls.
    faith_wanted = FAITH_FOR_A_SIEGE if at_target else FAITH_FOR_AN_ASSAULT
    holding: Counter[Square] = Counter()
    goals = {}
    for unit, kind in position.own.items():
        square, held_faith = position.squares[unit], position.faith[unit]
        church = churches.get(square) if kind.id == knights.KNIGHT else None
        if kind.combat is None:
            goals[unit] = home or square
        elif square in position.rivals:
            spent = not held_faith and not _can_breach(position, unit, square)
            holding[square] += spent
            goals[unit] = church if church and spent and holding[square] > HOLDERS else square
        elif home and position.besieged and distance(square, home) <= RECALL_RANGE:
            goals[unit] = home
        elif position.mines and mines_and_dwarves.digs(view, unit):
            goals[unit] = min(position.mines, key=partial(distance, square))
        elif square == church and held_faith < faith_wanted:
            goals[unit] = square
        elif lair and held_faith and 0 < distance(square, lair) <= kind.movement:
            goals[unit], lair = lair, None
        elif church and target and not held_faith and at_target >= HOLDERS and not _can_breach(position, unit, target):
            goals[unit] = church  # it is needed neither to hold the square nor for a breach
        else:
            goals[unit] = target or home or square
    garrison = position.garrison
    if home and garrison and home not in map(goals.get, garrison) and position.has_enemy_within(home, STRIKING_RANGE):
        goals[garrison[-1]] = home
    return goals


def _churches(position: Position) -> dict[Square, Square]:
    """For each square with a unit on it, the nearest Church at which a Knight would gain by praying."""
    view, distance = position.view, position.grid.distance
    churches = buildings.working(view, position.me, faith.CHURCH)
    if not churches or not faith_bonus(view, knights.KNIGHT):
        return {}
    return {square: min(churches, key=partial(distance, square)) for square in set(position.squares.values())}


def _can_breach(position: Position, unit: Unit, castle: Square) -> bool:
    view = position.view
    best_roll = view[combat.DIE_SIDES] + combat.strength(view, unit, castle_defence.A_CASTLE)
    return best_roll > view[castle_defence.DEFENCE, position.rivals[castle]]


def _target(position: Position) -> Square | None:
    """The nearest and weakest rival. Fighters on their way count for it, which keeps the choice steady."""
    view, distance = position.view, position.grid.distance
    army = Counter(map(position.squares.__getitem__, position.fighters))

    def difficulty(castle: Square) -> float:
        march = sum([distance(square, castle) * force for square, force in army.items()]) / len(position.fighters)
        return march + view[castle_defence.DEFENCE, position.rivals[castle]] / 2 + position.enemies.get(castle, 0) / 4

    return min(position.rivals, key=difficulty) if position.rivals and army else None


def _path(position: Position, start: Square, goal: Square, movement: int) -> Path:
    """A shortest way, as far as the unit can go, that keeps out of other fights and castles if it can."""
    steps: list[Square] = []
    while start != goal and len(steps) < movement:
        nearer = _steps_towards(position.grid, start, goal)
        clear = [square for square in nearer if square not in position.enemies and square not in position.rivals]
        start = position.chance.choice(clear or nearer)
        steps.append(start)
    return tuple(steps)


@lru_cache(maxsize=10_000)
def _steps_towards(grid: Grid, start: Square, goal: Square) -> tuple[Square, ...]:
    left = grid.distance(start, goal)
    return tuple(square for square in grid.neighbours(start) if grid.distance(square, goal) < left)
