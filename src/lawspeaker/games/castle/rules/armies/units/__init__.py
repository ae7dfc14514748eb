"""Units stand on the board, any number to a square. Each turn a unit may follow a path of up to its Movement in
steps, each to one of the eight squares around it, without coming back to a square.

A player may buy any number of units, after the turn's moves and fights. They appear at the player's castle,
unless their kind has a building of its own. Nothing is made in a square that holds an enemy fighter. Purchases
go by square, then by kind and name, and one that cannot be made is skipped at no cost."""

from lawspeaker.engine import Rule
from lawspeaker.games.castle.rules.armies.units import moving, recruiting, roster
from lawspeaker.games.castle.rules.armies.units.roster import (
    KIND,
    KINDS,
    NAME,
    OWNER,
    SQUARE,
    UNITS,
    Appeared,
    Died,
    Gone,
    KindOfUnit,
    Place,
    Rename,
    Task,
    Unit,
    UnitKind,
    UnitOrder,
    at,
    default_name,
    enemy_fighters,
    fighters,
    has_hostile,
    hostile,
    is_fighter,
    is_ordered,
    kind_of,
    make,
    obeys,
    occupied_squares,
    orders_for,
    owned_by,
    shared_squares,
    unless_own,
)
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board

rule = Rule(
    "castle/units", "Units", needs=[board.rule, turns.rule], includes=[roster.rule, moving.rule, recruiting.rule]
)

__all__ = [
    "KIND", "KINDS", "NAME", "OWNER", "SQUARE", "UNITS", "Appeared", "Died", "Gone", "KindOfUnit", "Place", "Rename",
    "Task", "Unit", "UnitKind", "UnitOrder", "at", "default_name", "enemy_fighters", "fighters", "has_hostile",
    "hostile", "is_fighter", "is_ordered", "kind_of", "make", "obeys", "occupied_squares", "orders_for", "owned_by",
    "rule", "shared_squares", "unless_own",
]  # fmt: skip
