"""On their turn, a player may attack any adjacent territory that holds a rival's units, as often as they like. Each
attack is one round of dice.

The attacker sends up to {most_attackers} ready units, and leaves at least {left_behind} behind. Unless they are named,
the strongest go. Up to {most_defenders} ready units defend, those with the highest Defence. Each rolls a die with as
many faces as its Attack or Defence, and a unit with 0 never rolls.

Each side's dice are ranked, equal ones by the units' numbers, and up to {most_pairs} pairs are compared. The defender
wins ties, and the unit whose die lost is killed. If no unit can defend, nothing happens."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Notation, Player, Rule, View, listed
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.armies.units import SURFACE, KindOfUnit, Squad, Unit
from lawspeaker.games.risk.rules.combat.chances import pairs_won
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.land.hex_map import Territory

rule = Rule("risk/attack", "Attacking", needs=[units.rule])
MOST_ATTACKERS = rule.parameter("most_attackers", 3, least=1, most=10)
MOST_DEFENDERS = rule.parameter("most_defenders", 2, least=1, most=10)
MOST_PAIRS = rule.parameter("most_pairs", 2, least=1, most=10)
LEFT_BEHIND = rule.parameter("left_behind", 1)

Side = Literal["attack", "defence"]
Throw = tuple[tuple[int, int, int], ...]  # for each die, the best first: its unit, its faces and what it shows


class Throws(Notation[Throw]):
    label_is_fixed = False

    def label(self, view: View, value: Throw) -> str:
        return listed([f"{shown} ({units.title(view, unit)} #{unit}, d{faces})" for unit, faces, shown in value])


class Offensive(turns.BoardOrder):
    """Any order that counts as an attack."""

    origin: Territory


@rule.action(
    "attack {target} from {origin} [with {units}]", "attack [from] {origin} to {target} [with {units}]", seen_by=OWNER
)
class Attack(Offensive):
    """Fight one round of dice. Unless you name the attackers, as many of your strongest go as may."""

    target: Territory
    units: Squad = ()


class Clash(Event):
    attacker: Player
    defender: Player | None
    origin: Territory
    target: Territory
    layer: str


def the_two_sides(game: View, event: "Clash | Rolled") -> list[str]:
    return [event.attacker, *filter(None, [event.defender])]


@rule.event("{attacker} attacks {defender} in {target} from {origin}.", seen_by=EVERYONE)
class Attacked(Clash):
    pass


@rule.event(seen_by=the_two_sides)
class Battle(Clash):
    """One round, with its units chosen."""

    attackers: Squad = ()
    defenders: Squad = ()


@rule.event("No unit in {target} can defend.", seen_by=the_two_sides)
class Unopposed(Clash):
    pass


@rule.event("{attacker} clears {defender} out of {target}.", seen_by=EVERYONE)
class Cleared(Clash):
    """The attacked group is no more."""

    attackers: Squad


@rule.event("The attack rolls {attack}. The defence rolls {defence}.", seen_by=the_two_sides)
class Rolled(Event):
    attacker: Player
    defender: Player | None
    attack: Annotated[Throw, Throws()]
    defence: Annotated[Throw, Throws()]


@rule.event()
class Bested(Event):
    """One pair of dice has been compared."""

    winner: Unit
    losing_roll: int


@rule.query
def front(game: View, order: Attack) -> Battle:
    """Whom an order attacks, before any unit is chosen."""
    return Battle(order.actor, units.holder(game, order.target), order.origin, order.target, SURFACE)


@remembered
@rule.query
def reach(game: View, player: Player, kind: KindOfUnit, origin: Territory, layer: str) -> tuple[Territory, ...]:
    """Where a type of unit can attack groups of this layer."""
    if layer != SURFACE or game[units.KINDS][kind].layer != SURFACE:
        return ()
    return tuple(t for t in hex_map.adjacent(game, player, origin) if units.can_stand(game, kind, t))


@rule.query
def must_stay(game: View, battle: Battle) -> int:
    """How many of the attacker's surface units must keep out of it."""
    return game[LEFT_BEHIND]


@rule.query
def is_on_guard(game: View, unit: Unit) -> bool:
    """Whether it is free to defend, as far as the viewer knows."""
    return not units.busy(game, unit)


@rule.query
def may_be_off_guard(game: View, unit: Unit) -> bool:
    """Whether something that other players cannot see could keep it from defending."""
    return False


@rule.query
def defender_pool(game: View, battle: Battle) -> Squad:
    return tuple([unit for unit in attacked(game, battle) if is_on_guard(game, unit)])


@remembered
@rule.query
def prowess(game: View, unit: Unit, side: Side) -> int:
    """Units are chosen by it, the highest first."""
    return strength(game, unit, side)


@rule.query
def die(game: View, unit: Unit, side: Side, foes: Squad) -> int:
    """The number of faces that it rolls against these units."""
    return strength(game, unit, side)


@rule.query
def casualty(game: View, roller: Unit, battle: Battle) -> Unit | None:
    """Who is hit when this defender's die loses."""
    return roller


@rule.query
def imperilled(game: View, order: Offensive) -> Squad:
    """Other players' units that the order could take all together, at the worst."""
    if not isinstance(order, Attack):
        return ()
    battle = battle_for(game, order)
    group = attacked(game, battle)
    chances = pairs_won(*dice(game, battle), game[MOST_PAIRS])
    return group if any(chances[len(group) :]) and all(units.hits_to_kill(game, u) == 1 for u in group) else ()


def strength(game: View, unit: Unit, side: Side) -> int:
    kind = units.kind_of(game, unit)
    return kind.attack if side == "attack" else kind.defence


def strongest(game: View, pool: Iterable[Unit], side: Side) -> Squad:
    """Those that can roll, in the order in which they are chosen."""
    return tuple([unit for unit in _by_prowess(game, pool, side) if strength(game, unit, side)])


def _by_prowess(game: View, pool: Iterable[Unit], side: Side) -> list[Unit]:
    return [unit for _, unit in sorted([(-prowess(game, unit, side), unit) for unit in pool])]


def attacked(game: View, clash: Clash) -> Squad:
    return units.group(game, clash.defender, clash.target, clash.layer)


def attacker_pool(game: View, battle: Battle) -> Squad:
    return tuple(_able(game, battle))


def _able(game: View, battle: Battle) -> Iterator[Unit]:
    """Those that could attack, the strongest first. In a large stack, few need be asked."""
    for unit in _by_prowess(game, units.stationed(game, battle.attacker, battle.origin), "attack"):
        if not units.busy(game, unit) and _can_strike(game, battle, unit):
            yield unit


def _can_strike(game: View, battle: Battle, unit: Unit) -> bool:
    kind = units.kind_of(game, unit)
    return kind.attack > 0 and battle.target in reach(game, battle.attacker, kind.id, battle.origin, battle.layer)


def _default_attackers(game: View, battle: Battle) -> Squad:
    spare, most = _spare(game, battle), game[MOST_ATTACKERS]
    sent: list[Unit] = []
    for unit in _able(game, battle):
        on_surface = units.on_surface(game, unit)
        spare -= on_surface
        if spare >= 0 or not on_surface:
            sent.append(unit)
        if len(sent) == most:
            break
    return tuple(sent)


def _spare(game: View, battle: Battle) -> int:
    return max(len(units.group(game, battle.attacker, battle.origin)) - must_stay(game, battle), 0)


def battle_for(game: View, order: Attack) -> Battle:
    """The round that an order would start, with the defenders that this view expects."""
    battle = front(game, order)
    attackers = order.units or _default_attackers(game, battle)
    defenders = strongest(game, defender_pool(game, battle), "defence")[: game[MOST_DEFENDERS]]
    return battle.but(attackers=attackers, defenders=defenders)


def dice(game: View, battle: Battle) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The faces of each attacker's die, and of each defender's."""
    return (
        tuple([max(die(game, unit, "attack", battle.defenders), 1) for unit in battle.attackers]),
        tuple([max(die(game, unit, "defence", battle.attackers), 1) for unit in battle.defenders]),
    )


def targets(game: View, player: Player, origin: Territory, layer: str = SURFACE) -> list[Territory]:
    """Where other players have groups that some ready unit here could attack."""
    kinds = {game[units.KIND, unit] for unit in units.ready(game, player, origin) if strength(game, unit, "attack")}
    reached = sorted({target for kind in kinds for target in reach(game, player, kind, origin, layer)})
    return [target for target in reached if foes_in(game, player, target, layer)]


def foes_in(game: View, player: Player, territory: Territory, layer: str) -> list[Player]:
    owners = (owner for owner, its_layer in units.groups(game, territory) if its_layer == layer)
    return [owner for owner in owners if owner and owner != player]


@rule.options(Attack, "origin")
def wherever_an_enemy_is_in_reach(game: View, player: Player) -> list[Territory]:
    return [origin for origin in units.stations(game, player) if targets(game, player, origin)]


@rule.options(Attack, "target")
def enemies_in_reach(game: View, player: Player, origin: Territory) -> list[Territory]:
    return targets(game, player, origin)


@rule.options(Attack, "units")
def the_strongest_or_each_alone(game: View, player: Player, origin: Territory, target: Territory) -> list[Squad]:
    return squads_for(game, Attack(player, origin, target))


def squads_for(game: View, order: Attack) -> list[Squad]:
    battle = battle_for(game, order)
    return units.selections(battle.attackers, attacker_pool(game, battle))


@rule.refuse(Attack)
def ready_units_attack_an_enemy_in_reach(game: View, order: Attack) -> str | None:
    battle = front(game, order)
    if battle.defender in (None, order.actor) or not attacked(game, battle):
        return f"There is no enemy to attack in {hex_map.called(game, order.target)}."
    if reason := units.unless_ready(game, order.actor, order.units, order.origin):
        return reason
    for unit in order.units:
        if not _can_strike(game, battle, unit):
            return f"{units.UNITS.label(game, unit)} cannot attack that group from there."
    sent = order.units or _default_attackers(game, battle)
    if not sent and not attacker_pool(game, battle):
        origin, target = hex_map.called(game, order.origin), hex_map.called(game, order.target)
        return f"You have no ready unit in {origin} that can attack that group in {target}."
    if len(order.units) > game[MOST_ATTACKERS]:
        return f"At most {game[MOST_ATTACKERS]} units may attack at once."
    if not sent or sum(units.on_surface(game, unit) for unit in sent) > _spare(game, battle):
        origin = hex_map.called(game, order.origin)
        return f"At least {must_stay(game, battle)} of your units must stay behind in {origin}."
    return None


@rule.carry_out(Attack)
def one_round_is_fought(game: Game, order: Attack) -> None:
    battle = battle_for(game, order)
    sides = (battle.attacker, battle.defender, battle.origin, battle.target, battle.layer)
    game.happen(Attacked(*sides))
    game.happen(battle)
    if not attacked(game, battle):
        game.happen(Cleared(*sides, battle.attackers))


@rule.carry_out(Battle)
def the_dice_are_compared(game: Game, battle: Battle) -> None:
    if not battle.defenders:
        game.happen(Unopposed(battle.attacker, battle.defender, battle.origin, battle.target, battle.layer))
        return
    attack_dice, defence_dice = dice(game, battle)
    attack, defence = _throw(game, battle.attackers, attack_dice), _throw(game, battle.defenders, defence_dice)
    game.happen(Rolled(battle.attacker, battle.defender, attack, defence))
    for (attacker, _, high), (defender, _, held) in list(zip(attack, defence, strict=False))[: game[MOST_PAIRS]]:
        by: Player | None
        if high > held:
            game.happen(Bested(attacker, held))
            loser, by = casualty(game, defender, battle), battle.attacker
        else:
            game.happen(Bested(defender, high))
            loser, by = attacker, battle.defender
        if loser and game.exists(units.UNITS, loser):
            game.happen(units.Hit(loser, by))


def _throw(game: Game, squad: Squad, sizes: tuple[int, ...]) -> Throw:
    thrown = [(unit, faces, game.roll(faces)) for unit, faces in zip(squad, sizes, strict=True)]
    return tuple(sorted(thrown, key=lambda one: (-one[2], one[0])))
