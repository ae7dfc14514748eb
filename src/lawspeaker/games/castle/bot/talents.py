"""Promotions and spells, chosen by what their catalogue entries add."""

from collections.abc import Mapping

from lawspeaker.engine import Action
from lawspeaker.games.castle.bot.position import Position
from lawspeaker.games.castle.rules.armies import experience
from lawspeaker.games.castle.rules.armies.units import Unit
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.games.castle.rules.magic.wizardry import casting, mana, research
from lawspeaker.games.castle.rules.magic.wizardry.research import Spell

ORDERS = (experience.Promote,)
WORTH = {"combat": 4, "hit_points": 4, "combat_at_rest": 2, "combat_on_castle": 1, "movement": 1}


def promotions(position: Position) -> list[Action]:
    view = position.view
    given: list[Action] = []

    def worth(promotion: str) -> float:
        adds = view[experience.KINDS][promotion].adds
        return sum(WORTH.get(to, 0) * amount for to, amount in adds.items()) + position.chance.random() * 3

    for unit, xp in zip(position.own, view.each(experience.XP, position.own), strict=True):
        if xp and (affordable := experience.affordable(view, position.me, unit)):
            given.append(experience.Promote(position.me, unit, max(affordable, key=worth)))
    return given


def power(spell: Spell, *, at_a_siege: bool) -> int:
    return spell.adds.get("combat", 0) + (spell.adds.get("siege", 0) if at_a_siege else 0)


def spells(position: Position, ends: Mapping[Unit, Square]) -> list[Action]:
    """Each Mage that is bound for a siege or a fight casts the strongest spell that the mana held will pay for."""
    view, me = position.view, position.me
    left = view[mana.MANA, me]
    given: list[Action] = []
    for mage in [unit for unit, kind in position.own.items() if kind.id == mana.MAGE]:
        at_a_siege = ends[mage] in position.rivals
        if not at_a_siege and not position.has_enemy_within(ends[mage], 2):
            continue
        known = [view[research.SPELLS][spell] for spell in research.known(view, me)]
        useful = [s for s in known if power(s, at_a_siege=at_a_siege) > 0 and s.cost.get("mana", 0) <= left]
        if useful:
            spell = max(useful, key=lambda spell: power(spell, at_a_siege=at_a_siege))
            escort = [u for u in position.own if (position.squares[u], ends[u]) == (position.squares[mage], ends[mage])]
            champion = max(escort, key=lambda unit: position.own[unit].combat or 0)
            given.append(casting.Cast(me, mage, spell.id, champion if spell.target in ("unit", "fighter") else None))
            left -= spell.cost.get("mana", 0)
    return given
