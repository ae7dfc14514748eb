"""A player who occupies another's finished buildings pays {capture_fee} to keep each, the oldest first. One that they
cannot pay for implodes.

A finished building that is destroyed leaves a ruin, for that round and {ruin_rounds} more. A player who has succeeded
another as the territory's owner may restore it at once, for {restore_percent}% of its price."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.buildings.buildings import KINDS, KindOfBuilding
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Mark, Territory
from lawspeaker.procedure.money import Dollars, pay, unless_affordable

rule = Rule("risk/structure-capture", "Captured buildings and ruins", needs=["buildings"])
CAPTURE_FEE = rule.setting("capture_fee", Dollars, 25_000)
RUIN_ROUNDS = rule.parameter("ruin_rounds", 2)
RESTORE_PERCENT = rule.parameter("restore_percent", 50, most=1_000)

# Its type, the round in which it fell, and its last owner until another player has held the territory.
Ruin = tuple[str, Count, str]
RUINS = rule.attribute("_ruins", of=Territory, holds=tuple[Ruin, ...], default=(), seen_by=EVERYONE)


@rule.action("restore {kind} at {territory}", text="{actor} restores the {kind} in {territory}.", seen_by=EVERYONE)
class Restore(buildings.Construction):
    """Bring back a ruin in a territory that you have taken from another player."""

    kind: KindOfBuilding
    territory: Territory


def restoring_cost(game: View, kind: str) -> int:
    return game[KINDS][kind].cost * game[RESTORE_PERCENT] // 100


@rule.replace(buildings.Captured)
def a_building_that_is_not_paid_for_implodes(game: Game, captured: buildings.Captured) -> Event | None:
    if unless_affordable(game, captured.player, game[CAPTURE_FEE]):
        return buildings.Destroyed(captured.building, f"implodes, as {captured.player} cannot pay to keep it")
    return None


@rule.after(buildings.Captured)
def the_fee_is_paid(game: Game, captured: buildings.Captured) -> None:
    pay(game, captured.player, game[CAPTURE_FEE])


@rule.carry_out(buildings.Destroyed, before=[buildings.it_is_gone])
def it_leaves_a_ruin(game: Game, destroyed: buildings.Destroyed) -> None:
    building = destroyed.building
    if not game[buildings.TURNS_LEFT, building] and game[buildings.TYPE, building] in game[KINDS]:
        ruin = (game[buildings.TYPE, building], game[turns.ROUND], game[buildings.KEEPER, building])
        game[RUINS, game[buildings.SITE, building]] += (ruin,)


@rule.whenever(*units.DISPOSITIONS, RUINS, turns.ROUND)
def ruins_change_hands_and_crumble(game: Game) -> None:
    for territory, ruins in game.items(RUINS):
        holder = units.holder(game, territory)
        game[RUINS, territory] = tuple(
            (kind, fell, owner if holder in (None, owner) else "")
            for kind, fell, owner in ruins
            if game[turns.ROUND] <= fell + game[RUIN_ROUNDS] and kind in game[KINDS]
        )


def _restorable(game: View, territory: Territory, kind: str) -> Ruin | None:
    return next((ruin for ruin in game[RUINS, territory] if ruin[0] == kind and not ruin[2]), None)


@rule.bar(Restore)
def it_takes_a_ruin(game: View, player: Player) -> str | None:
    held = any(units.holder(game, territory) == player for territory, _ in game.items(RUINS))
    return None if held else "You hold no ruin."


@rule.options(Restore, "territory")
def ruined_sites(game: View, player: Player, kind: KindOfBuilding) -> list[Territory]:
    return [territory for territory, _ in game.items(RUINS)]


@rule.refuse(Restore)
def a_successor_pays_part_of_the_price(game: View, order: Restore) -> str | None:
    if not any(ruin[0] == order.kind for ruin in game[RUINS, order.territory]):
        return f"There is no ruined {KINDS.label(game, order.kind)} in {hex_map.called(game, order.territory)}."
    if not _restorable(game, order.territory, order.kind):
        return "Only an owner who has succeeded another player there may restore it."
    return (
        units.unless_held(game, order.actor, order.territory)
        or buildings.site_objection(game, order.kind, order.territory)
        or unless_affordable(game, order.actor, restoring_cost(game, order.kind))
    )


@rule.carry_out(Restore)
def it_stands_again(game: Game, order: Restore) -> None:
    ruins = list(game[RUINS, order.territory])
    ruins.remove(_restorable(game, order.territory, order.kind) or ruins[0])
    game[RUINS, order.territory] = tuple(ruins)
    pay(game, order.actor, restoring_cost(game, order.kind))
    buildings.erect(game, order.actor, order.kind, order.territory)


@rule.adjust(hex_map.marks)
def ruins_are_shown(game: View, marks: tuple[Mark, ...], territory: Territory) -> tuple[Mark, ...]:
    for kind, fell, _ in game[RUINS, territory]:
        marks += (Mark("symbol", f"Ruined {KINDS.label(game, kind)}, through round {fell + game[RUIN_ROUNDS]}", "▨"),)
    return marks
