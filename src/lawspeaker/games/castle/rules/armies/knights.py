"""A Knight has Movement {knight_movement} and Combat {knight_combat}, and costs {knight_cost_gold} gold and
{knight_cost_food} food. Each player starts with one, on their castle. Every Knight has a name that no other unit
of its owner has; the Admin finds one if the owner does not."""

from lawspeaker.engine import Game, Rule, View
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import Unit, UnitKind, recruiting, roster
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.procedure import sealed_orders

rule = Rule("castle/knights", "Knights", needs=[units.rule, resources.rule])
KNIGHT = rule.add(units.KINDS, UnitKind("knight", "Knight", "♞", movement=2, combat=2, cost={"gold": 2, "food": 2}))

NAMES = (
    "Sir Alder", "Dame Bryony", "Sir Cedar", "Dame Dahlia", "Sir Elm", "Dame Fern", "Sir Gorse", "Dame Hazel",
    "Sir Ivy", "Dame Juniper", "Sir Kale", "Dame Laurel", "Sir Moss", "Dame Nettle", "Sir Oak", "Dame Poppy",
    "Sir Quince", "Dame Rowan", "Sir Sorrel", "Dame Tansy", "Sir Vetch", "Dame Willow", "Sir Yew",
)  # fmt: skip


def is_knight(game: View, unit: Unit) -> bool:
    return game[units.KIND, unit] == KNIGHT


@rule.after(castles.Founded)
def each_player_starts_with_one(game: Game, founded: castles.Founded) -> None:
    units.make(game, KNIGHT, founded.player, founded.square)


@rule.adjust(units.default_name)
def every_knight_has_a_name(game: View, name: str | None, unit: Unit) -> str | None:
    if not is_knight(game, unit):
        return name
    owner = game[units.OWNER, unit]
    ordered = [buy.name for buy in sealed_orders.given_by(game, owner, recruiting.Buy)] if owner else []
    taken = roster.folded(game.each(units.NAME, game.where(units.OWNER, owner)) + ordered)
    name = NAMES[(unit - 1) % len(NAMES)]
    while name.casefold() in taken:
        name = f"{name} {unit}"
    return name
