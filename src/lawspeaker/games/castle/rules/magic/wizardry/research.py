"""The catalogue of spells, and how a player comes to know them."""

from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, View
from lawspeaker.games.castle.rules.armies import experience
from lawspeaker.games.castle.rules.economy import buildings, items, resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castle_defence
from lawspeaker.games.castle.rules.magic.wizardry import mana
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("castle/wizardry/research", "Research")


class Spell(Kind):
    cost: dict[str, int]
    research: dict[str, int] | None  # None for a spell that everyone knows
    adds: dict[str, int]  # to its target's combat, movement or siege, or to its owner's gold
    target: Literal["unit", "fighter", "Mage"] | None = None


SPELLS = rule.kinds("spell", Spell)
KindOfSpell = Annotated[str, SPELLS]

RESEARCHED = rule.attribute("researched", of=Player, holds=tuple[KindOfSpell, ...], default=(), seen_by=EVERYONE)

STUDY = rule.step(
    "research",
    within=turns.PREPARATION,
    after=[castle_defence.repairs_are_made, experience.PROMOTING],
    before=[items.USING],
)


@rule.action("research {spell}")
class Research(Order):
    """Have your Wizard's Guild research a spell. Your Mages can cast it from the next turn."""

    spell: KindOfSpell


@rule.event("{player} researches {spell}.", seen_by=EVERYONE)
class Researched(Event):
    player: Player
    spell: KindOfSpell


def known(game: View, player: Player) -> list[KindOfSpell]:
    return [id for id, spell in game[SPELLS].items() if spell.research is None or id in game[RESEARCHED, player]]


@rule.bar(Research)
def research_needs_a_guild(game: View, player: Player) -> str | None:
    return None if buildings.built_by(game, player, mana.GUILD) else "You have no Wizard's Guild."


@rule.options(Research, "spell")
def unknown_spells(game: View, player: Player) -> list[KindOfSpell]:
    return [spell for spell in game[SPELLS] if spell not in known(game, player)]


@rule.refuse(Research)
def a_spell_is_researched_once(game: View, order: Research) -> str | None:
    name = SPELLS.label(game, order.spell)
    if order.spell in known(game, order.actor):
        return f"You know {name} already."
    twice = sealed_orders.given_by(game, order.actor, Research).count(order) > 1
    return f"{name} need be researched only once." if twice else None


@rule.during(STUDY)
def spells_are_researched(game: Game) -> None:
    for player in game.players:
        wanted = {order.spell for order in sealed_orders.given_by(game, player, Research)}
        for name, spell in sorted((game[SPELLS][s].name, s) for s in wanted if s in unknown_spells(game, player)):
            hindrance = None if buildings.working(game, player, mana.GUILD) else "they have no working Guild"
            if resources.buy(game, player, f"to research {name}", game[SPELLS][spell].research or {}, hindrance):
                game.happen(Researched(player, spell))


@rule.carry_out(Researched)
def it_is_known_for_good(game: Game, researched: Researched) -> None:
    game[RESEARCHED, researched.player] += (researched.spell,)
