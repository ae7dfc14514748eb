"""A territory may commit Gnomes to support an attack, whoever makes it, on a territory next to itself. The
Support names the attack's origin and its target, and adds its Gnomes to the attack's strength. It cannot be
declined, and does nothing if no such attack is made. No Party supports an attack on its own land.

Supporting Gnomes stay where they are, and count in their territory's defence."""

from collections import Counter
from collections.abc import Iterable

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.unicycle.rules.combat import attacks
from lawspeaker.games.unicycle.rules.combat.attacks import Assault, Sortie
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land.board import GRAPH, HOLDER, NAMES, Territory
from lawspeaker.procedure.sealed_orders import given

rule = Rule("unicycle/support", "Support", needs=[attacks.rule])


@rule.action(
    "support {helped} into {target} from {origin} with {count}",
    "support {helped} into {target} from {origin} with {count} [gnome] [gnomes]",
)
class Support(Sortie):
    """Add to the strength of an attack from another territory, without leaving home."""

    helped: Territory

    def described(self, view: View) -> str:
        return f"support {NAMES[self.helped]} into {NAMES[self.target]} from {NAMES[self.origin]} with {self.count}"


@rule.event("{account}", seen_by=EVERYONE)
class Failed(attacks.Reported):
    pass


@rule.query
def hindrance(game: View, origin: Territory) -> str | None:
    """Why no Support comes from this territory, once the sheets are open."""
    return None


def hindrances(game: View, orders: Iterable[Support]) -> dict[Territory, str | None]:
    """Asked once for each origin, since the answer may go through every attack."""
    return {origin: hindrance(game, origin) for origin in dict.fromkeys(order.origin for order in orders)}


@rule.refuse(Support)
def from_a_third_territory_beside_the_target(game: View, order: Support) -> str | None:
    if order.helped == order.origin:
        return "A territory cannot support its own attack."
    if order.target not in GRAPH.neighbours[order.helped]:
        return f"{NAMES[order.helped]} is not next to {NAMES[order.target]}, so it cannot attack there."
    return attacks.unless_hostile(game, order)


@rule.options(Support, "target")
def adjacent_enemies(game: View, party: Player, origin: Territory) -> list[Territory]:
    return attacks.adjacent_enemies(game, party, origin)


@rule.options(Support, "helped")
def those_who_could_attack(game: View, party: Player, origin: Territory, target: Territory, count: int) -> list[str]:
    defender = game[HOLDER, target]
    return [helped for helped in GRAPH.neighbours[target] if helped != origin and game[HOLDER, helped] != defender]


@rule.adjust(attacks.assaults)
def it_adds_to_an_attack(game: View, assaults: tuple[Assault, ...]) -> tuple[Assault, ...]:
    lent: Counter[tuple[str, str]] = Counter()
    orders = given(game, Support)
    hindered = hindrances(game, orders)
    for order in orders:
        if not hindered[order.origin]:
            lent[order.helped, order.target] += order.count
    if not lent:
        return assaults
    return tuple(
        [a._replace(support=a.support + lent[a.origin, a.target]) if a.way == "attack" else a for a in assaults]
    )


@rule.during(turns.FIGHTING, before=[attacks.fight])
def say_what_came_of_it(game: Game) -> None:
    orders = sorted(given(game, Support), key=lambda order: (order.origin, order.target, order.helped))
    made = {(attack.origin, attack.target) for attack in given(game, attacks.Attack)} if orders else set()
    hindered = hindrances(game, orders)
    for order in orders:
        reason = hindered[order.origin]
        fate: attacks.Fate = "cut" if reason else "helped" if (order.helped, order.target) in made else "wasted"
        attacks.record(game, order, "support", fate)
        if fate != "helped":
            why = reason or f"does nothing, as no attack comes from {NAMES[order.helped]}"
            support = f"Support of {order.count} from {NAMES[order.origin]} into {NAMES[order.target]}"
            game.happen(Failed(order.actor, order.target, f"{order.actor}'s {support} {why}."))
