"""How any spell is cast, kept up and ended."""

from typing import Annotated, Literal

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Count, Event, Game, Kind, Malformed, Player, Rule, View, core
from lawspeaker.engine.notation import Verbatim, words_of
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.magic import mana, realms
from lawspeaker.games.nomopoly.rules.magic.mana import Energy

rule = Rule("nomopoly/casting", "Casting", needs=[mana.rule, realms.rule, null_space.rule])


class Spell(Kind):
    cost: int
    realm: str = realms.GENERAL
    aimed: bool = False  # whether it takes one of the `targets`
    variable: bool = False  # whether the caster adds X to its cost
    upkeep: int | None = None  # an hour; None unless it is continuous
    cast_from: Literal["a board", "the Null Space"] = "a board"


SPELLS = rule.kinds("spell", Spell)
SpellKind = Annotated[str, SPELLS]
# Each continuous spell, by caster, with the cost that Dispel must match.
SUSTAINED = rule.attribute("sustained", of=tuple[Player, SpellKind], holds=Count | None, seen_by=EVERYONE)


class Casting(Action):
    """Any way of casting a spell."""

    spell: SpellKind
    target: Verbatim | None = None
    x: Annotated[int, Meta(ge=0, le=1_000_000_000)] = 0


@rule.action("cast {spell} [on {target}] [with {x}]", seen_by=EVERYONE)
class Cast(Casting):
    """Cast a spell. The number after "with" is the X in its cost."""


@rule.action("end {spell}", seen_by=EVERYONE)
class End(Action):
    """End a continuous spell of your own."""

    spell: SpellKind


@rule.event("{player} casts {spell}{aim}, for {paid} ME.", seen_by=EVERYONE)
class Worked(Event):
    """A spell's rule carries this out, or reacts to it."""

    player: Player
    spell: SpellKind
    target: str  # as `targets` has it
    x: int
    paid: Energy
    aim: str = ""


@rule.event("{player}'s {spell} ends.", seen_by=EVERYONE)
class Ended(Event):
    player: Player
    spell: SpellKind


@rule.query
def targets(game: View, player: Player, spell: SpellKind) -> tuple[str, ...]:
    """What a player could aim a spell at, each as people write it."""
    return ()


@rule.query
def hindrance(game: View, player: Player, spell: SpellKind) -> str | None:
    """Why a player cannot cast a spell just now, whatever it costs."""
    kind = game[SPELLS][spell]
    if not realms.may_cast(game, player, kind.realm):
        return f"{game[realms.REALM, player]} does not cast {kind.name}."
    if null_space.holds(game, player) != (kind.cast_from == "the Null Space"):
        return f"{kind.name} is cast only from {kind.cast_from}."
    return f"Your {kind.name} is still at work." if is_sustained(game, player, spell) else None


@rule.query
def mana_cost(game: View, casting: Casting) -> Energy:
    return game[SPELLS][casting.spell].cost + casting.x


def is_sustained(game: View, player: Player, spell: str) -> bool:
    return game[SUSTAINED, (player, spell)] is not None


def sustained_by(game: View, player: Player) -> list[str]:
    return [spell for (caster, spell), _ in game.items(SUSTAINED) if caster == player]


def end(game: Game, player: Player, spell: str) -> None:
    if is_sustained(game, player, spell):
        game.happen(Ended(player, spell))


def target_of(game: View, casting: Casting) -> str | None:
    typed = words_of(casting.target or "")
    possible = targets(game, casting.actor, casting.spell) if typed else ()
    if casting.target in possible:
        return casting.target
    return next((target for target in possible if words_of(target) == typed), None)


@rule.options(Casting, "spell")
def those_within_ones_powers(game: View, player: Player) -> list[str]:
    return [spell for spell in game[SPELLS] if not hindrance(game, player, spell)]


@rule.options(Casting, "target")
def its_targets(game: View, player: Player, spell: str) -> tuple[str, ...]:
    return targets(game, player, spell)


@rule.bar(Cast)
def some_spell_must_be_within_ones_powers(game: View, player: Player) -> str | None:
    if realms.may_cast(game, player, realms.GENERAL):
        return None
    return f"{game[realms.REALM, player]} casts no spells. Study another realm."


@rule.refuse(Casting)
def the_power_and_the_whole_cost(game: View, casting: Casting) -> str | None:
    kind = game[SPELLS][casting.spell]
    if reason := hindrance(game, casting.actor, kind.id):
        return reason
    if casting.x and not kind.variable:
        return f"{kind.name} has no X in its cost."
    cost, in_hand = mana_cost(game, casting), mana.mana(game, casting.actor)
    return f"That costs {cost:.15g} ME, and you have {in_hand:.15g}." if cost and cost > in_hand else None


@rule.refuse(Casting)
def a_valid_target(game: View, casting: Casting) -> str | None:
    kind = game[SPELLS][casting.spell]
    if not kind.aimed:
        return f"{kind.name} takes no target." if casting.target else None
    if target_of(game, casting):
        return None
    possible = targets(game, casting.actor, kind.id)
    if not possible:
        return f"{kind.name} has nothing to be cast on."
    if casting.target is None:
        raise Malformed(f"{kind.name} needs a target. Write, for example: cast {kind.name} on {possible[0]}")
    return f"{kind.name} cannot be cast on {casting.target}."


@rule.carry_out(Casting)
def pay_and_work_it(game: Game, casting: Casting) -> None:
    player, kind, cost = casting.actor, game[SPELLS][casting.spell], mana_cost(game, casting)
    target = target_of(game, casting) or ""
    mana.gain(game, player, -cost)
    if kind.upkeep is not None:
        game[SUSTAINED, (player, kind.id)] = kind.cost + casting.x
    game.happen(Worked(player, kind.id, target, casting.x, cost, f" on {target}" if target else ""))


@rule.bar(End)
def only_with_a_spell_at_work(game: View, player: Player) -> str | None:
    return None if sustained_by(game, player) else "You have no spell at work."


@rule.refuse(End)
def only_that_spell(game: View, ending: End) -> str | None:
    return None if is_sustained(game, ending.actor, ending.spell) else "That spell of yours is not at work."


@rule.carry_out(End)
def the_caster_ends_it(game: Game, ending: End) -> None:
    end(game, ending.actor, ending.spell)


@rule.carry_out(Ended)
def it_is_over(game: Game, ended: Ended) -> None:
    mana.settle(game, ended.player)
    game[SUSTAINED, (ended.player, ended.spell)] = None


def _upkeep_of(game: View, spell: str) -> int:
    kind = game[SPELLS].get(spell)
    return (kind and kind.upkeep) or 0


@rule.adjust(mana.upkeep)
def spells_need_upkeep(game: View, upkeep: float, player: Player) -> float:
    return upkeep + sum(_upkeep_of(game, spell) for spell in sustained_by(game, player))


@rule.after(mana.RanDry)
def unpaid_spells_end(game: Game, ran_dry: mana.RanDry) -> None:
    for spell in sustained_by(game, ran_dry.player):
        if _upkeep_of(game, spell):
            end(game, ran_dry.player, spell)


@rule.whenever(SUSTAINED)
def upkeep_follows_the_spells(game: Game) -> None:
    for player, spell in [key for key, _ in game.items(SUSTAINED)] if core.is_amended(game) else ():
        if spell not in game[SPELLS]:
            game[SUSTAINED, (player, spell)] = None
    for player in game.players:
        mana.look_ahead(game, player)
