"""A character sheet: a player's figures, what they carry, their spells, and how near they are to winning."""

from collections import defaultdict
from dataclasses import replace

from lawspeaker.boards import ways
from lawspeaker.boards.panel import Blank, Choice, Panel, Row
from lawspeaker.engine import PLAYERS, Player, View, report
from lawspeaker.engine.notation import OPAQUE
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.games.nomopoly.drawing import marks
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.government import lap_victory, victory_conditions
from lawspeaker.games.nomopoly.rules.magic import mana, realms
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import inventory_slots, items
from lawspeaker.games.nomopoly.rules.things.cards import piles
from lawspeaker.games.nomopoly.rules.things.markers import holding
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure.money import MONEY

FIGURES = {
    LAPS: "Laps",
    MONEY: "Money",
    MONOPOLY_MONEY: "Monopoly $",
    mana.MANA: "Mana",
    WOUNDS: "Wounds",
    HONOR: "Honor",
}
CONDITIONS = {
    "Monopoly Money": "No debt in Monopoly Money",
    "solvency": "Not bankrupt",
    "a Rare item": "Carry a Rare item",
    "a board": "Be on a board",
    "health": "No wounds",
    "Honor": "Honor above 0",
    "a twin": "Stand on your twin's number",
}


def character(view: View, player: Player, leaving_out: str = "") -> Panel:
    """Any attribute that a rule gives players is listed, once it is set."""
    cells = report.visible_attributes(view, PLAYERS, player)
    said = {cell: cell.notation.label(view, cell.shown(view, player)) for cell in cells if cell.notation is not OPAQUE}
    facts = [
        cell.name.replace("_", " ") + ("" if view[cell, player] is True else f": {words}")
        for cell, words in said.items()
        if cell not in (*FIGURES, SQUARE, turns.TURN_DUE, piles.HAND)
        and not cell.rule.startswith(GOVERNING)
        and view[cell, player] != cell.default
    ]
    return Panel(
        f"character-{view.players.index(player) + 1}",
        f"{player}, on {boards.name(view[SQUARE, player])}",
        figures=[(name, said[cell]) for cell, name in FIGURES.items() if cell in said],
        rows=carried(view, player, leaving_out),
        note=" · ".join(map(ways.capital, facts)),
        is_own=True,
    )


def carried(view: View, holder: items.Holder, leaving_out: str = "") -> list[Row]:
    by_kind = defaultdict(list)
    for item in items.held(view, holder):
        by_kind[items.kind_of(view, item).id].append(item)
    kinds = view[items.KINDS]
    return [
        Row(", ".join(items.tally(view, held)), "Rare" * kinds[kind].rare, marks.of_kind(kinds[kind]).emblem)
        for kind, held in by_kind.items()
        if kind != leaving_out
    ]


def own_character(view: View, me: Player, offers: Offers) -> Panel:
    panel = character(view, me, leaving_out=holding.MARKER)
    rows = [*panel.rows, *offers.of_kinds(items.Using)]
    if offers.claim(inventory_slots.Drop):
        slots = f"{inventory_slots.slots_used(view, me)} of {view[inventory_slots.SLOTS]} slots in use"
        rows.append(Row(note=slots, blank=Blank(inventory_slots.Drop, "Drop")))
    return replace(panel, id="character", rows=rows or [Row(note="You carry nothing.")])


def spells(view: View, me: Player, offers: Offers) -> Panel:
    offers.claim(casting.Cast, casting.End)
    rows = [_spell(view, me, offers, spell) for spell in view[casting.SPELLS].values() if _is_known(view, me, spell)]
    rows += offers.of_kinds(casting.Casting, realms.Study)
    return Panel("spells", f"Spells: {view[realms.REALM, me]}", rows, rule=casting.rule.id, is_own=True)


def _is_known(view: View, me: Player, spell: casting.Spell) -> bool:
    return casting.is_sustained(view, me, spell.id) or not casting.hindrance(view, me, spell.id)


def _spell(view: View, me: Player, offers: Offers, spell: casting.Spell) -> Row:
    if casting.is_sustained(view, me, spell.id):
        endings = offers.legal(casting.End(me, spell.id))
        return Row(spell.name, "at work", choices=[Choice(end, "End", in_full=f"End {spell.name}") for end in endings])
    cast = casting.Cast(me, spell.id)
    fixed = casting.mana_cost(view, cast)
    for_each_x = casting.mana_cost(view, cast.but(x=1)) - fixed
    cost = f"{fixed:g} + {for_each_x:g}X ME".replace(" 1X", " X") if spell.variable else f"{fixed:g} ME"
    row = Row(spell.name, f"{cost}, and {spell.upkeep} an hour" if spell.upkeep else cost)
    aimed = [cast.but(target=target) for target in casting.targets(view, me, spell.id)] if spell.aimed else [cast]
    # The rules judge every target alike, and a spell may have hundreds.
    if not offers.legal(*aimed[:1]):
        return row
    if spell.variable:
        return replace(row, blank=Blank(casting.Cast, "Cast", {"spell": spell.id}, typed=["x"]))
    choices = [
        Choice(each, f"Cast on {each.target}", in_full=f"Cast {spell.name} on {each.target}")
        if each.target
        else Choice(each, "Cast", in_full=f"Cast {spell.name}")
        for each in aimed
    ]
    return replace(row, choices=choices)


def goal(view: View, me: Player) -> Panel:
    laps = view[LAPS, me]
    if victory_conditions.rule.id in view.law.holders:
        unmet = victory_conditions.unmet(view, me)
        wording = {"laps": f"{view[victory_conditions.LAPS_NEEDED]} laps (you have {laps})"} | CONDITIONS
        conditions = {**wording, **{name: name for name in unmet if name not in wording}}
        rows = [Row(words, tone="unmet" if name in unmet else "met") for name, words in conditions.items()]
        met = len(conditions) - len(unmet)
        return Panel("goal", f"To win: {met} of {len(conditions)} met", rows, is_folded=True)
    if lap_victory.rule.id in view.law.holders:
        row = Row(f"{view[lap_victory.LAPS_TO_WIN]} laps (you have {laps})", tone="unmet")
        return Panel("goal", "To win", [row])
    return Panel("goal", "")
