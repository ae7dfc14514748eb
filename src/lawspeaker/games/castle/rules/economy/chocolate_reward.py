"""When a proposal takes effect, one of its author's units gets {reward_blocks} Chocolate Block: the unit that the
author has named for it, or else their oldest. An author with no unit gets none. The proposal that enacts this rule
earns nothing by it, but those that take effect after it do."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, counted
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import Unit
from lawspeaker.games.castle.rules.economy import chocolate, items
from lawspeaker.procedure import proposals
from lawspeaker.procedure.proposals import Proposal

rule = Rule("castle/chocolate-reward", "Chocolate for lawmakers", needs=[chocolate.rule, "voting"])
REWARD_BLOCKS = rule.parameter("reward_blocks", 1, least=1, most=100)

FAVOURITE = rule.attribute("favourite", of=Player, holds=Unit | None, seen_by=EVERYONE)


@rule.action("reward {unit}", text="{actor} names {unit} to get their chocolate.", seen_by=EVERYONE)
class NameFavourite(Action):
    """Name the unit that gets the chocolate whenever a proposal of yours takes effect."""

    unit: Unit


@rule.event("{unit} gets {reward} for {proposal}.", seen_by=EVERYONE)
class Rewarded(Event):
    unit: Unit
    reward: str
    proposal: Proposal


@rule.options(NameFavourite, "unit")
def own_units(game: View, player: Player) -> list[Unit]:
    return units.owned_by(game, player)


@rule.refuse(NameFavourite)
def a_favourite_is_ones_own(game: View, named: NameFavourite) -> str | None:
    return units.unless_own(game, named.actor, named.unit)


@rule.carry_out(NameFavourite)
def note_the_favourite(game: Game, named: NameFavourite) -> None:
    game[FAVOURITE, named.actor] = named.unit


@rule.whenever(units.UNITS)
def a_lost_favourite_is_forgotten(game: Game) -> None:
    for player, unit in game.items(FAVOURITE):
        if unit not in units.owned_by(game, player):
            game[FAVOURITE, player] = None


@rule.after(proposals.TakesEffect)
def its_author_is_rewarded(game: Game, effect: proposals.TakesEffect) -> None:
    if not game[proposals.URGENT, effect.proposal] and (candidates := units.owned_by(game, effect.author)):
        unit = next((unit for unit in candidates if unit == game[FAVOURITE, effect.author]), candidates[0])
        game.happen(Rewarded(unit, counted(game[REWARD_BLOCKS], "Chocolate Block"), effect.proposal))


@rule.carry_out(Rewarded)
def hand_over_the_chocolate(game: Game, rewarded: Rewarded) -> None:
    for _ in range(game[REWARD_BLOCKS]):
        items.make(game, chocolate.BLOCK, bearer=rewarded.unit)
