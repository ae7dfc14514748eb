"""Free mercenaries: where they hide, and what happens to those who find them.

One in hiding is no piece, so that no number or count of units gives it away.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from lawspeaker.engine import EVERYONE, OWNER, Attribute, Count, Event, Game, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import move, units
from lawspeaker.games.risk.rules.armies.units import Particulars, Squad, Unit
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.figures import clamped
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.chance import comes_up, shuffled
from lawspeaker.procedure.money import Dollars, dollars

rule = Rule("risk/mercenaries-hiding", "Free mercenaries", needs=[attack.rule, harvesting.rule])
PERCENT = rule.parameter("mercenary_percent", 30, most=100)
PERCENT_PER_MERCENARY = rule.parameter("percent_per_mercenary", 20, most=100)
PERCENT_PER_UNIT = rule.parameter("percent_per_unit", 10, most=100)
STARTING_WAGE = rule.setting("starting_wage", Dollars, 250_000)

LURKING = rule.attribute("hidden_mercenaries", of=Territory, holds=Count, default=0)
VETERANS = rule.attribute("_veterans", of=Territory, holds=tuple[Particulars, ...], default=())  # the rest are fresh
SIGHTING = rule.attribute("sighting", of=tuple[Player, Territory], holds=Count, default=0, seen_by=OWNER)
ENCOUNTERS = rule.attribute("encounters", of=Player, holds=tuple[Territory, ...], default=(), seen_by=OWNER)
WAGE = rule.attribute("wage", of=Unit, holds=Dollars | None, seen_by=EVERYONE)  # None for a regular


class Settle(turns.Order):
    """An answer to an encounter."""


@rule.action("hire", seen_by=OWNER)
class Hire(Settle):
    """Take on the mercenaries that you have met. Their wages fall due from your next turn."""


@rule.action("fight", seen_by=OWNER)
class Fight(Settle):
    """Fight the mercenaries that you have met, until one side is dead."""


@rule.event("Mercenaries lie in wait in {territory}: {count}. Hire them or fight them.", seen_by=OWNER)
class Met(Event):
    player: Player
    territory: Territory
    count: int


@rule.event("{player} hires {units} in {territory}.", seen_by=EVERYONE)
class Hired(Event):
    player: Player
    units: Squad
    territory: Territory


@rule.event("{player} fights {units} in {territory}.", seen_by=EVERYONE)
class Fought(Event):
    player: Player
    units: Squad
    territory: Territory


@rule.query
def mercenary_chance(game: View, territory: Territory) -> int:
    borders = game[hex_map.BORDERS, territory]
    hiding = sum(game[LURKING, border] for border in borders)
    nearby = (group for border in borders for group in units.groups(game, border).items())
    troops = sum(len(squad) for (_, layer), squad in nearby if layer == units.SURFACE)
    return clamped(game[PERCENT] + game[PERCENT_PER_MERCENARY] * hiding - game[PERCENT_PER_UNIT] * troops)


@remembered
def encounter(game: View, player: Player) -> Territory | None:
    """Where this player must next hire or fight."""
    met = game[ENCOUNTERS, player]
    return min(met) if met else None


def hide(game: Game, squad: Iterable[Unit]) -> None:
    for unit in squad:
        territory = game[units.LOCATION, unit]
        game[LURKING, territory] += 1
        game[VETERANS, territory] += (units.particulars(game, unit),)
        game.destroy(units.UNITS, unit)


def _bring_out(game: Game, territory: Territory, player: Player | None) -> Squad:
    fresh: Particulars = ((units.KIND.id, units.SOLDIER), (WAGE.id, game[STARTING_WAGE]))
    count = min(game[LURKING, territory], units.MOST_AT_ONCE)
    band = [*game[VETERANS, territory], *[fresh] * count][:count]
    game[LURKING, territory], game[VETERANS, territory] = 0, ()
    return tuple(units.remake(game, particulars, player, territory) for particulars in band)


def _seed(game: Game, territories: Sequence[Territory]) -> None:
    for territory in shuffled(game, (t for t in territories if _is_empty_land(game, t))):
        game[LURKING, territory] = int(comes_up(game, mercenary_chance(game, territory)))


def _is_empty_land(game: View, territory: Territory) -> bool:
    return hex_map.terrain(game, territory) == hex_map.LAND and not units.holder(game, territory)


@rule.on_enact
def mercenaries_hide_everywhere(game: Game) -> None:
    _seed(game, hex_map.territories(game))


@rule.after(hex_map.Added, after=[harvesting.new_territories_have_resources])
def and_in_new_territories(game: Game, added: hex_map.Added) -> None:
    _seed(game, added.territories)


@rule.redraw(LURKING)
def they_could_be_wherever_nobody_has_looked(game: Game) -> None:
    for (_, territory), count in game.items(SIGHTING):
        game[LURKING, territory] = count if _is_empty_land(game, territory) else 0
    for player, met in game.items(ENCOUNTERS):
        for territory in met:
            game[LURKING, territory] = game[SIGHTING, (player, territory)] or 1
    known = {key[1] for key, _ in (*game.items(harvesting.SURVEY), *game.items(SIGHTING))}
    _seed(game, [territory for territory in hex_map.territories(game) if territory not in known])


@rule.adjust(units.is_vacant)
def their_territory_is_not_vacant(game: View, vacant: bool, territory: Territory) -> bool:
    return vacant and not game[LURKING, territory]


@rule.after(harvesting.Surveyed)
def a_survey_shows_them(game: Game, surveyed: harvesting.Surveyed) -> None:
    game[SIGHTING, (surveyed.player, surveyed.territory)] = game[LURKING, surveyed.territory]


@rule.adjust(move.halts)
def a_passing_unit_stops(game: View, halts: bool, squad: Squad, territory: Territory) -> bool:
    return halts or (game[LURKING, territory] > 0 and any(units.on_surface(game, unit) for unit in squad))


@rule.whenever(*units.DISPOSITIONS, LURKING)
def whoever_enters_meets_them(game: Game) -> None:
    for territory in sorted({*units.disturbed(game), *game.changed(LURKING)}):
        if game[LURKING, territory] and hex_map.terrain(game, territory) != hex_map.LAND:
            game[LURKING, territory], game[VETERANS, territory] = 0, ()  # their land has been flooded
        count, holder = game[LURKING, territory], units.holder(game, territory)
        for player in filter(None, (holder, *harvesting.watchers(game, territory))):
            game[SIGHTING, (player, territory)] = count
        if count and holder and territory not in game[ENCOUNTERS, holder]:
            game[ENCOUNTERS, holder] += (territory,)
            game.happen(Met(holder, territory, count))
    for player, met in game.items(ENCOUNTERS):
        game[ENCOUNTERS, player] = tuple(t for t in met if game[LURKING, t] and units.holder(game, t) == player)


@rule.bar(turns.Order, unless=(Settle, turns.EndTurn))
def an_encounter_is_settled_first(game: View, player: Player) -> str | None:
    met = encounter(game, player)
    return f'First "hire" or "fight" the mercenaries in {hex_map.called(game, met)}.' if met else None


@rule.bar(Settle)
def only_those_who_are_met(game: View, player: Player) -> str | None:
    return None if encounter(game, player) else "You have met no mercenaries."


@rule.adjust(core.owed)
def the_answer_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    met = None if game.bar(Fight, player) else encounter(game, player)
    return (*owed, f"Hire or fight the mercenaries in {hex_map.called(game, met)}") if met else owed


@rule.carry_out(Settle)
def hire_them_or_fight_them(game: Game, order: Settle) -> None:
    if territory := encounter(game, order.actor):
        game[ENCOUNTERS, order.actor] = tuple(other for other in game[ENCOUNTERS, order.actor] if other != territory)
        if isinstance(order, Hire):
            game.happen(Hired(order.actor, _bring_out(game, territory, order.actor), territory))
        else:
            game.happen(Fought(order.actor, _bring_out(game, territory, None), territory))


@rule.during(turns.LOOSE_ENDS)
def an_open_encounter_is_fought(game: Game) -> None:
    player = turns.player(game)
    for _ in game[ENCOUNTERS, player]:
        hire_them_or_fight_them(game, Fight(player))


@rule.carry_out(Fought)
def a_fight_is_to_the_death(game: Game, fought: Fought) -> None:
    player, territory = fought.player, fought.territory
    while (ours := units.group(game, player, territory)) and (theirs := units.group(game, None, territory)):
        battle = attack.Battle(
            player, None, territory, territory, units.SURFACE,
            attack.strongest(game, ours, "attack")[: game[attack.MOST_ATTACKERS]],
            attack.strongest(game, theirs, "defence")[: game[attack.MOST_DEFENDERS]],
        )  # fmt: skip
        if battle.attackers and battle.defenders:
            game.happen(battle)
        else:
            units.kill(game, *((theirs, player) if battle.attackers else (ours, None)))
    hide(game, units.group(game, None, territory))


@rule.adjust(units.lasting)
def a_wage_lasts(game: View, lasting: tuple[Attribute[int, Any], ...]) -> tuple[Attribute[int, Any], ...]:
    return (*lasting, WAGE)


@rule.adjust(units.title)
def its_title_shows_it(game: View, title: str, unit: Unit) -> str:
    return title if game[WAGE, unit] is None else f"Mercenary {title}"


@rule.adjust(units.notes)
def its_wage_is_shown(game: View, notes: tuple[str, ...], unit: Unit) -> tuple[str, ...]:
    wage = game[WAGE, unit]
    return notes if wage is None else (*notes, f"wage {dollars(wage)}")


@rule.adjust(hex_map.marks)
def sightings_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    viewer = game.viewer or ""
    count = game[SIGHTING, (viewer, territory)]
    if not count:
        return marks
    is_live = harvesting.is_watching(game, viewer, territory) or territory in game[ENCOUNTERS, viewer]
    when = "" if is_live else harvesting.age(game, viewer, territory)
    return (*marks, Mark("symbol", f"Mercenaries in hiding: {count}{when}", "☠", stale=not is_live))


@invariant(rule)
def nobody_stands_among_mercenaries_unawares(game: View) -> bool:
    holders = {territory: units.holder(game, territory) for territory, _ in game.items(LURKING)}
    return all(territory in game[ENCOUNTERS, holder] for territory, holder in holders.items() if holder)
