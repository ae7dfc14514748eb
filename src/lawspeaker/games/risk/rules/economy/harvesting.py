"""Every territory, now and later, holds resources: a random whole number of times {resource_step}, from 1 to
{most_steps}. Nothing grows back.

On their turn, a player may set ready units to harvest. A harvester is busy, and does not even defend, until its
owner's next turn starts. Each that still lives then takes its Harvest from the territory as money. If too little is
left, they share it in proportion. Only their owner knows that units are harvesting, and anyone who attacks them.

Whether a lone harvester always takes its full rate: {literal_harvest}. If so, and less than that is left, its owner's
turn cannot legally be completed.

A player learns a territory's resources by having a unit that surveys in it, or passing through. Once the unit has
gone, they know only what they last saw."""

from collections.abc import Iterable

from lawspeaker.engine import OWNER, Count, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.economy import money
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import altitude, hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.money import MILLION, MONEY, Dollars, dollars

rule = Rule("risk/harvesting", "Harvesting", needs=[units.rule, money.rule])
RESOURCE_STEP = rule.setting("resource_step", Dollars, MILLION)
MOST_STEPS = rule.parameter("most_steps", 20, least=1, most=1_000)
LITERAL_HARVEST = rule.setting("literal_harvest", bool, False)

RESOURCES = rule.attribute("resources", of=Territory, holds=Dollars, default=0)
HARVESTING = rule.attribute("harvesting", of=Unit, holds=Territory | None, seen_by=OWNER)
CAUGHT = rule.attribute("_seen_harvesting", of=Player, holds=tuple[Unit, ...], default=(), seen_by=OWNER)
SURVEY = rule.attribute("survey", of=tuple[Player, Territory], holds=Dollars | None, seen_by=OWNER)
# None while a surveyor is still there.
LAST_SEEN = rule.attribute("last_seen_in_round", of=tuple[Player, Territory], holds=Count | None, seen_by=OWNER)


@rule.action("harvest [at] {territory} [with {units}]", seen_by=OWNER)
class Harvest(turns.BoardOrder):
    """Set units to harvest until your next turn: all that can, unless you name them. They will not defend."""

    territory: Territory
    units: Squad = ()


@rule.event("You set {units} to harvest in {territory}.", seen_by=OWNER)
class SetToWork(Event):
    player: Player
    units: Squad
    territory: Territory


@rule.event("You harvest {amount} in {territory}.", seen_by=OWNER)
class Harvested(Event):
    player: Player
    territory: Territory
    amount: Dollars
    shares: tuple[tuple[int, int], ...]  # each unit, and what it brought in


@rule.event(seen_by=OWNER)
class Surveyed(Event):
    player: Player
    territory: Territory


@remembered
@rule.query
def harvest_rate(game: View, unit: Unit) -> Dollars:
    return units.kind_of(game, unit).harvest or 0


def is_harvesting(game: View, unit: Unit) -> bool:
    """As far as the viewer knows."""
    if game[HARVESTING, unit] is not None:
        return True
    return game[units.OWNER, unit] != game.viewer and unit in game[CAUGHT, game.viewer or ""]


def watchers(game: View, territory: Territory) -> list[Player | None]:
    """Those who have a unit there that surveys."""
    return [owner for (owner, _), squad in units.groups(game, territory).items() if _surveys(game, squad)]


def _surveys(game: View, squad: Squad) -> bool:
    return any(units.kind_of(game, unit).surveys for unit in squad)


def is_watching(game: View, player: Player, territory: Territory) -> bool:
    return player in watchers(game, territory)


def age(game: View, player: Player, territory: Territory) -> str:
    """Words to follow what a player knows of a territory, if it is stale."""
    last_seen = game[LAST_SEEN, (player, territory)]
    return "" if last_seen is None else f", as last seen in round {last_seen}"


def harvesters(game: View, order: Harvest) -> Squad:
    return order.units or tuple(u for u in units.ready(game, order.actor, order.territory) if harvest_rate(game, u))


def _stock(game: Game, territories: Iterable[Territory]) -> None:
    for territory in territories:
        game[RESOURCES, territory] = game.roll(game[MOST_STEPS]) * game[RESOURCE_STEP]


@rule.on_enact
def every_territory_has_resources(game: Game) -> None:
    _stock(game, hex_map.territories(game))


@rule.after(hex_map.Added, after=[altitude.so_does_new_land])
def new_territories_have_resources(game: Game, added: hex_map.Added) -> None:
    _stock(game, added.territories)


@rule.redraw(RESOURCES)
def what_was_never_surveyed_could_be_anything(game: Game) -> None:
    every_territory_has_resources(game)
    for (_, territory), amount in game.items(SURVEY):
        game[RESOURCES, territory] = amount or 0


@rule.options(Harvest, "territory")
def own_territories(game: View, player: Player) -> list[Territory]:
    return units.territories(game, player)


@rule.options(Harvest, "units")
def those_that_can(game: View, player: Player, territory: Territory) -> list[Squad]:
    return units.selections(harvesters(game, Harvest(player, territory)))


@rule.refuse(Harvest)
def ready_units_with_a_rate_harvest(game: View, order: Harvest) -> str | None:
    if reason := units.unless_ready(game, order.actor, order.units, order.territory):
        return reason
    for unit in order.units:
        if not harvest_rate(game, unit):
            return f"{units.UNITS.label(game, unit)} cannot harvest."
    if not harvesters(game, order):
        return f"You have no ready unit in {hex_map.called(game, order.territory)} that can harvest."
    return None


@rule.carry_out(Harvest)
def set_them_to_work(game: Game, order: Harvest) -> None:
    game.happen(SetToWork(order.actor, harvesters(game, order), order.territory))


@rule.carry_out(SetToWork)
def they_are_harvesting(game: Game, work: SetToWork) -> None:
    for unit in work.units:
        game[HARVESTING, unit] = work.territory


@rule.adjust(units.busy)
def a_harvester_is_busy(game: View, task: str | None, unit: Unit) -> str | None:
    return "harvesting" if is_harvesting(game, unit) else task


@rule.adjust(attack.may_be_off_guard)
def any_unit_with_a_rate_might_be(game: View, may_be: bool, unit: Unit) -> bool:
    return may_be or harvest_rate(game, unit) > 0


@rule.after(attack.Attacked)
def an_attacker_sees_who_is_harvesting(game: Game, attacked: attack.Attacked) -> None:
    seen = {unit for unit in attack.attacked(game, attacked) if game[HARVESTING, unit]}
    game[CAUGHT, attacked.attacker] = tuple(sorted(seen.union(game[CAUGHT, attacked.attacker])))


@rule.after(units.Relieved)
def a_relieved_unit_stops(game: Game, relieved: units.Relieved) -> None:
    game[HARVESTING, relieved.unit] = None
    _forget(game, [relieved.unit])


def _forget(game: Game, idle: list[Unit]) -> None:
    for player, seen in game.items(CAUGHT):
        game[CAUGHT, player] = tuple(unit for unit in seen if unit not in idle and game.exists(units.UNITS, unit))


@rule.during(turns.INCOME, before=[money.the_stipend_is_paid])
def harvests_are_paid(game: Game) -> None:
    player = turns.player(game)
    working = [unit for unit, _ in game.items(HARVESTING) if game[units.OWNER, unit] == player]
    crews: dict[Territory, list[Unit]] = {}
    for unit in working:
        game[HARVESTING, unit] = None
        crews.setdefault(game[units.LOCATION, unit], []).append(unit)
    _forget(game, working)
    is_impossible = False
    for territory, crew in sorted(crews.items()):
        rates, left = [harvest_rate(game, unit) for unit in crew], game[RESOURCES, territory]
        is_impossible |= game[LITERAL_HARVEST] and len(crew) == 1 and rates[0] > left
        amount = min(sum(rates), left)
        shares = [amount * rate // max(sum(rates), 1) for rate in rates]
        shares[0] += amount - sum(shares)
        game.happen(Harvested(player, territory, amount, tuple(zip(crew, shares, strict=True))))
    if is_impossible:
        reason = "a lone harvester must take more than is left, yet resources may not fall below nothing"
        game.happen(turns.Impasse(player, reason, (rule.id,), LITERAL_HARVEST.id))


@rule.carry_out(Harvested)
def resources_become_money(game: Game, harvested: Harvested) -> None:
    game[RESOURCES, harvested.territory] -= harvested.amount
    game[MONEY, harvested.player] += harvested.amount


@rule.whenever(*units.DISPOSITIONS, RESOURCES)
def surveyors_see_where_they_are(game: Game) -> None:
    everyone = game.players
    for territory in sorted({*units.disturbed(game), *game.changed(RESOURCES)}):
        watching = watchers(game, territory)
        for player in everyone:
            key = (player, territory)
            if player in watching:
                if game[SURVEY, key] != game[RESOURCES, territory] or game[LAST_SEEN, key] is not None:
                    game.happen(Surveyed(player, territory))
            elif game[SURVEY, key] is not None and game[LAST_SEEN, key] is None:
                game[LAST_SEEN, key] = game[turns.ROUND]


@rule.after(units.Passed)
def and_where_they_pass(game: Game, passed: units.Passed) -> None:
    if _surveys(game, passed.units):
        game.happen(Surveyed(passed.player, passed.territory))


@rule.carry_out(Surveyed)
def note_what_is_there(game: Game, surveyed: Surveyed) -> None:
    key = (surveyed.player, surveyed.territory)
    game[SURVEY, key] = game[RESOURCES, surveyed.territory]
    game[LAST_SEEN, key] = None if is_watching(game, *key) else game[turns.ROUND]


@rule.adjust(hex_map.marks)
def surveys_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    viewer = game.viewer or ""
    amount = game[SURVEY, (viewer, territory)]
    if amount is None:
        return (*marks, Mark("note", "Resources unknown"))
    when = age(game, viewer, territory)
    return (*marks, Mark("figure", f"Resources {dollars(amount)}{when}", f"{amount / MILLION:.3g}M", stale=bool(when)))
