"""A fighter that takes a hit does not die the first time. It becomes the ghost of its kind, with {haste} more
Movement and a Combat of 0."""

from lawspeaker.engine import EVERYONE, Event, Figures, Game, Rule
from lawspeaker.games.castle.rules.armies import combat, units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind

rule = Rule("ghosts", "Ghosts", needs=[combat.rule])
HASTE = rule.parameter("haste", 2)


@rule.event("{unit} gives up the ghost, and fights on.", seen_by=EVERYONE)
class Haunts(Event):
    unit: Unit


@rule.derive(units.KINDS)
def each_fighter_has_its_ghost(figures: Figures, kind: UnitKind) -> list[UnitKind]:
    if kind.combat is None:
        return []
    movement = kind.movement + figures[HASTE]
    return [kind.but(id=f"ghost-{kind.id}", name=f"Ghost {kind.name}", movement=movement, combat=0, cost=None)]


@rule.replace(combat.Hit)
def the_first_death_does_not_take(game: Game, hit: combat.Hit) -> Haunts | None:
    return Haunts(hit.unit) if f"ghost-{game[units.KIND, hit.unit]}" in game[units.KINDS] else None


@rule.carry_out(Haunts)
def it_fades(game: Game, haunts: Haunts) -> None:
    game[units.KIND, haunts.unit] = f"ghost-{game[units.KIND, haunts.unit]}"
