"""Where each unit goes.

Recruits pray at home, where they are the garrison, until they have Faith for a fight and a siege. Then
they march together on one rival. Whoever holds a castle's square stops its recruiting and its repairs.
"""

from collections import Counter
from functools import partial

from lawspeaker.engine import Action
from lawspeaker.games.castle.bot.position import Position
from lawspeaker.games.castle.rules.armies import combat, faith, units
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.economy import buildings
from lawspeaker.games.castle.rules.land import castle_defence
from lawspeaker.games.castle.rules.land.board import Path, Square
from lawspeaker.games.castle.rules.wilds import dragon

ORDERS = (moving.Move, faith.UseFaith, buildings.Raze)

FAITH_FOR_A_CAMPAIGN = 2
HOLDERS = 3  # fighters that stay on a castle that they cannot breach, while the rest go back to pray
RECALL_RANGE = 4  # steps from home, within which fighters turn back to lift a siege
STRIKING_RANGE = 3  # steps from which an enemy may arrive this turn


def orders(position: Position) -> list[Action]:
    view, me = position.view, position.me
    given: list[Action] = []
    for unit, goal in _goals(position).items():
        square = position.squares[unit]
        path = _path(position, square, goal, moving.movement(view, unit))
        if path:
            given.append(moving.Move(me, unit, path))
        elif position.own[unit].combat is not None and _stands_among_enemy_buildings(position, square):
            given.append(buildings.Raze(me, unit))
        # Faith is spent only if a combat begins, so the order costs nothing where none does.
        end = path[-1] if path else square
        may_fight = end in position.rivals or end == view[dragon.LAIR] or position.enemies_within(end, STRIKING_RANGE)
        if view[faith.FAITH, unit] and may_fight:
            given.append(faith.UseFaith(me, unit))
    return given


def _goals(position: Position) -> dict[Unit, Square]:
    view, home, distance = position.view, position.home, position.grid.distance
    target = _target(position)
    churches = buildings.working(view, position.me, faith.CHURCH)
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
        elif square == church and held_faith < FAITH_FOR_A_CAMPAIGN:
            goals[unit] = square
        elif church and target and not held_faith and not _is_of_use(position, unit, target):
            goals[unit] = church
        else:
            goals[unit] = target or home or square
    if home and position.enemies_within(home, STRIKING_RANGE):
        at_home = [u for u, kind in position.own.items() if position.squares[u] == home and kind.combat is not None]
        if at_home and all(goals[unit] != home for unit in at_home):
            goals[at_home[-1]] = home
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
        holders = [view[units.OWNER, unit] for unit in position.enemies.get(castle, ())]
        return march + (view[castle_defence.DEFENCE, position.rivals[castle]] + len(holders) / 2) / 2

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
