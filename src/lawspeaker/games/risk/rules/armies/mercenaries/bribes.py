"""Buying an enemy's mercenary in the middle of a battle."""

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.mercenaries import hiding
from lawspeaker.games.risk.rules.armies.mercenaries.hiding import WAGE
from lawspeaker.games.risk.rules.armies.units import Squad, Unit
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.land.hex_map import Territory
from lawspeaker.procedure.money import MONEY, Dollars, pay, unless_affordable

rule = Rule("risk/mercenaries-bribes", "Bribes", includes=[hiding.rule])
BRIBE_FACTOR = rule.parameter("bribe_factor", 2, least=1, most=100)

STANDING_OFFER = rule.attribute("standing_offer", of=Player, holds=Dollars, default=0, seen_by=OWNER)
WANTED = rule.variable("_wanted", holds=Unit | None, default=None)  # by the attacker, while an order is carried out


@rule.action("bribe [{mercenary}] at {target} from {origin} [with {units}]", seen_by=OWNER)
class Bribe(attack.Attack):
    """Attack, and buy a mercenary (the cheapest, unless you name one) if it is chosen to defend. Otherwise, roll."""

    mercenary: Unit | None = None


@rule.action("offer [up to] {wage}", text="You will buy an attacking mercenary for up to {wage}.", seen_by=OWNER)
class Offer(Action):
    """Set the most that you will pay for a mercenary who attacks you. 0 buys none."""

    wage: Dollars


@rule.event("{player} buys {unit} for {wage} a turn, and no dice are rolled.", seen_by=EVERYONE)
class Bribed(Event):
    player: Player
    unit: Unit
    wage: Dollars
    territory: Territory


def price(game: View, unit: Unit) -> int:
    return (game[WAGE, unit] or 0) * game[BRIBE_FACTOR]


def for_sale(game: View, order: Bribe) -> list[Unit]:
    """The mercenaries that could defend against this order and join its player, the cheapest first."""
    battle = attack.battle_for(game, order)
    able = (unit for unit in attack.defender_pool(game, battle) if _could_cross(game, unit, battle.attackers))
    return sorted(able, key=lambda unit: price(game, unit))


def wanted_by(game: View, order: Bribe) -> Unit | None:
    return order.mercenary or next(iter(for_sale(game, order)), None)


def _could_cross(game: View, unit: Unit, buyers: Squad) -> bool:
    """Whether it is a mercenary of the same domain as one of the buyer's units in the battle."""
    return game[WAGE, unit] is not None and any(_alike(game, unit, buyer) for buyer in buyers)


def _alike(game: View, unit: Unit, other: Unit) -> bool:
    return units.kind_of(game, unit).domain == units.kind_of(game, other).domain


@rule.bar(Bribe)
def someone_must_have_a_mercenary(game: View, player: Player) -> str | None:
    theirs = any(game[units.OWNER, unit] != player for unit, _ in game.items(WAGE))
    return None if theirs else "No other player has a mercenary."


@rule.options(Bribe, "mercenary")
def mercenaries_there(game: View, player: Player, origin: Territory, target: Territory, squad: Squad) -> list[Unit]:
    return for_sale(game, Bribe(player, origin, target, squad))


@rule.refuse(Bribe, after=[attack.ready_units_attack_an_enemy_in_reach])
def a_defending_mercenary_is_paid_at_once(game: View, order: Bribe) -> str | None:
    wanted = wanted_by(game, order)
    if wanted is None or wanted not in for_sale(game, order):
        return "That takes a mercenary there who could defend against you, and then join you."
    return unless_affordable(game, order.actor, price(game, wanted))


@rule.carry_out(Bribe, before=[attack.one_round_is_fought])
def the_attacker_names_one(game: Game, order: Bribe) -> None:
    game[WANTED] = wanted_by(game.view(order.actor), order)


@rule.options(Offer, "wage")
def nothing_or_the_price_of_any_mercenary(game: View, player: Player) -> list[int]:
    return sorted({0, *(price(game, unit) for unit, _ in game.items(WAGE))} - {game[STANDING_OFFER, player]})


@rule.carry_out(Offer)
def the_defender_leaves_word(game: Game, offer: Offer) -> None:
    game[STANDING_OFFER, offer.actor] = offer.wage


@rule.replace(attack.Battle)
def a_bribe_comes_before_the_dice(game: Game, battle: attack.Battle) -> Event | None:
    wanted, defender = game[WANTED], battle.defender
    game[WANTED] = None
    if wanted and wanted in battle.defenders:
        return Bribed(battle.attacker, wanted, price(game, wanted), battle.origin)
    if defender and game[STANDING_OFFER, defender]:
        most = min(game[STANDING_OFFER, defender], game[MONEY, defender])
        holders = attack.attacked(game, battle) if battle.defenders else ()
        for unit in sorted(battle.attackers):
            if _could_cross(game, unit, holders) and price(game, unit) <= most:
                return Bribed(defender, unit, price(game, unit), battle.target)
    return None


@rule.carry_out(Bribed)
def it_crosses_over(game: Game, bribed: Bribed) -> None:
    unit = bribed.unit
    pay(game, bribed.player, bribed.wage)
    game.happen(units.Relieved(unit))
    game[WAGE, unit], game[units.OWNER, unit], game[units.LOCATION, unit] = bribed.wage, bribed.player, bribed.territory


@rule.adjust(attack.imperilled)
def a_bribe_may_take_the_last_unit(game: View, losses: Squad, order: attack.Offensive) -> Squad:
    if not isinstance(order, Bribe):
        return losses
    group = attack.attacked(game, attack.front(game, order))
    return (*losses, *group) if group == (wanted_by(game, order),) else losses
