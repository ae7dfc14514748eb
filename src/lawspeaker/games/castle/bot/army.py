"""Where each unit goes.

Recruits pray at home, where they are the garrison, until they have Faith. Then they march together on
one rival, in waves. Whoever holds a castle's square stops its recruiting and its repairs.
"""

from collections import Counter
from functools import partial

from lawspeaker.engine import Action
from lawspeaker.games.castle.bot import talents
from lawspeaker.games.castle.bot.position import Position
from lawspeaker.games.castle.rules.armies import combat, faith, leap
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.economy import buildings, mines_and_dwarves
from lawspeaker.games.castle.rules.land import castle_defence
from lawspeaker.games.castle.rules.land.board import Path, Square
from lawspeaker.games.castle.rules.wilds import dragon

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
    ends = {}
    for unit, goal in _goals(position).items():
        square = position.squares[unit]
        journey = (square, goal, moving.movement(view, unit))
        if journey not in paths:
            paths[journey] = _path(position, *journey)
        ends[unit] = end = (square, *paths[journey])[-1]
        if end != square:
            given.append(moving.Move(me, unit, paths[journey]))
        elif position.own[unit].combat is not None and _stands_among_enemy_buildings(position, square):
            given.append(buildings.Raze(me, unit))
        # Faith is spent only if a combat begins, so the order costs nothing where none does.
        if view[faith.FAITH, unit] and _may_fight(position, end):
            given.append(faith.UseFaith(me, unit))
    return [*_sally(position), *given, *talents.spells(position, ends)]


def _may_fight(position: Position, square: Square) -> bool:
    lair = position.view[dragon.LAIR]
    return square in position.rivals or square == lair or position.enemies_within(square, STRIKING_RANGE) > 0


def _sally(position: Position) -> list[Action]:
    """One fighter leaps on the largest force beside the castle. Alone, it can expect to kill about half."""
    garrison = position.garrison()
    if not position.home or len(garrison) < 2 or not position.works(leap.rule):
        return []
    beside = [square for square in position.grid.neighbours(position.home) if square in position.enemies]
    if not beside:
        return []
    return [leap.Leap(position.me, garrison[0], max(beside, key=lambda square: len(position.enemies[square])))]


def _goals(position: Position) -> dict[Unit, Square]:
    view, home, distance = position.view, position.home, position.grid.distance
    target, lair = _target(position), view[dragon.LAIR]
    churches = buildings.working(view, position.me, faith.CHURCH)
    # Until a castle's square is taken, speed matters most. After that, a point must be left for the walls.
    faith_wanted = FAITH_FOR_A_SIEGE if target in position.squares.values() else FAITH_FOR_AN_ASSAULT
    holding: Counter[Square] = Counter()
    goals = {}
    for unit, kind in position.own.items():
        square, held_faith = position.squares[unit], view[faith.FAITH, unit]
        church = min(churches, key=partial(distance, square)) if churches and position.faith_bonus(kind) else None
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
        elif church and target and not held_faith and not _is_of_use(position, unit, target):
            goals[unit] = church
        else:
            goals[unit] = target or home or square
    garrison = position.garrison()
    if home and garrison and position.enemies_within(home, STRIKING_RANGE) and home not in map(goals.get, garrison):
        goals[garrison[-1]] = home
    return goals


def _can_breach(position: Position, unit: Unit, castle: Square) -> bool:
    view = position.view
    best_roll = view[combat.DIE_SIDES] + combat.strength(view, unit, castle_defence.A_CASTLE)
    return best_roll > view[castle_defence.DEFENCE, position.rivals[castle]]


def _is_of_use(position: Position, unit: Unit, castle: Square) -> bool:
    """Whether a fighter with no Faith could help there: by a breach, or by taking and holding the square."""
    return _can_breach(position, unit, castle) or sum(at == castle for at in position.squares.values()) < HOLDERS


def _target(position: Position) -> Square | None:
    """The nearest and weakest rival. Fighters on their way count for it, which keeps the choice steady."""
    view, distance = position.view, position.grid.distance
    army = [position.squares[unit] for unit, kind in position.own.items() if kind.combat is not None]

    def difficulty(castle: Square) -> float:
        march = sum(distance(square, castle) for square in army) / len(army)
        garrison = len(position.enemies.get(castle, ()))
        return march + view[castle_defence.DEFENCE, position.rivals[castle]] / 2 + garrison / 4

    return min(position.rivals, key=difficulty) if position.rivals and army else None


def _path(position: Position, start: Square, goal: Square, movement: int) -> Path:
    """A shortest way, as far as the unit can go, that keeps out of other fights and castles if it can."""
    grid = position.grid
    steps: list[Square] = []
    while start != goal and len(steps) < movement:
        left = grid.distance(start, goal)
        nearer = [square for square in grid.neighbours(start) if grid.distance(square, goal) < left]
        clear = [square for square in nearer if square not in position.enemies and square not in position.rivals]
        start = position.chance.choice(clear or nearer)
        steps.append(start)
    return tuple(steps)


def _stands_among_enemy_buildings(position: Position, square: Square) -> bool:
    view = position.view
    return any(view[buildings.BUILDER, building] != position.me for building in buildings.at(view, square))
