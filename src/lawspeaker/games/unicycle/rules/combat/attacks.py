"""A Party may send Gnomes from a territory of its own against any adjacent one that it does not hold, with one
order for each target. Whatever a territory is ordered to do, at least one of its Gnomes, counted after
placement, must be left out of it.

All attacks are settled together, with no dice:
- The attackers leave. Those who stay are a territory's defence.
- Where two territories attack each other, the weaker attack is destroyed and the stronger goes on whole. Equal
  attacks are both destroyed.
- A Party's attacks on one target join in one force.
- A force takes its target if it is stronger than every rival force, and at least as strong as the defence.
- The winners lose nothing and move in. A beaten garrison is destroyed, and so is every other attacker.

An attack goes ahead even if its origin falls."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from lawspeaker.engine import EVERYONE, Event, Game, Player, Prose, Rule, View, counted, listed
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, GRAPH, HOLDER, NAMES, Territory
from lawspeaker.procedure.sealed_orders import Order, given, given_by

rule = Rule("unicycle/attacks", "Attacks", needs=[turns.rule])

Fate = Literal["won", "lost", "helped", "cut", "wasted", "arrived"]
# What the last turn's Gnomes did: who sent them, by what kind of order, from where, to where, how many, and their
# fate. Then what came of it, place by place: who gained, whether anything was gained, and why.
SORTIES = rule.variable(
    "_sorties", holds=tuple[tuple[str, str, Territory, Territory, int, Fate], ...], default=(), seen_by=EVERYONE
)
ACCOUNTS = rule.variable(
    "_accounts", holds=tuple[tuple[Territory, str, bool, Prose], ...], default=(), seen_by=EVERYONE
)


class Sortie(Order):
    """An order that commits some of a territory's Gnomes."""

    origin: Territory
    target: Territory
    count: int


@rule.action(
    "attack {target} from {origin} with {count}",
    "attack {target} from {origin} with {count} [gnome] [gnomes]",
    "attack from {origin} to {target} with {count}",
)
class Attack(Sortie):
    """Send Gnomes against an adjacent territory. They win a tie, and die if they lose."""

    def described(self, view: View) -> str:
        return f"attack {NAMES[self.target]} from {NAMES[self.origin]} with {self.count}"


class Assault(NamedTuple):
    party: str
    origin: str
    target: str
    gnomes: int
    support: int = 0
    way: str = "attack"  # only those that go along a link can meet head-to-head

    @property
    def strength(self) -> int:
        return self.gnomes + self.support


class Reported(Event):
    """Something that came of the fighting, in words that say why."""

    party: Player
    territory: Territory
    account: Prose


@rule.event("{account}", seen_by=EVERYONE)
class Captured(Reported):
    loser: Player | None


@rule.event("{account}", seen_by=EVERYONE)
class Repulsed(Reported):
    pass


@rule.query
def setting_out(game: View) -> tuple[Assault, ...]:
    """This turn's attacks, once the sheets are open."""
    return tuple([Assault(order.actor, order.origin, order.target, order.count) for order in given(game, Attack)])


@rule.query
def assaults(game: View) -> tuple[Assault, ...]:
    """Those attacks, with whatever strengthens them."""
    return setting_out(game)


def spare(game: View, party: Player, origin: Territory) -> int:
    """How many more Gnomes a Party could commit from here, by its sheet as it stands."""
    committed = sum([order.count for order in given_by(game, party, Sortie) if order.origin == origin])
    return placing.after_placement(game, party, origin) - 1 - committed


def record(game: Game, order: Sortie, way: str, fate: Fate) -> None:
    game[SORTIES] += ((order.actor, way, order.origin, order.target, order.count, fate),)


@rule.refuse(Sortie)
def one_gnome_stays_out_of_it(game: View, order: Sortie) -> str | None:
    if reason := board.unless_held(game, order.actor, order.origin):
        return reason
    if order.count < 1:
        return "Send at least 1 Gnome."
    from_here = [other for other in given_by(game, order.actor, Sortie) if other.origin == order.origin]
    # An order that is only being tried out would take the place of its like.
    others = [other for other in from_here if other is not order and other.but(count=order.count) != order]
    if len(from_here) > len(others) + 1:
        return "That order is on the sheet twice. Give it once, with all its Gnomes."
    committed = order.count + sum([other.count for other in others])
    if committed < game[GNOMES, order.origin]:
        return None
    there = placing.after_placement(game, order.actor, order.origin)
    if committed >= there:
        return f"{NAMES[order.origin]} has {counted(there, 'Gnome')} and must keep 1, so it cannot commit {committed}."
    return None


@rule.refuse(Attack)
def against_an_adjacent_enemy(game: View, order: Attack) -> str | None:
    return unless_hostile(game, order)


def unless_hostile(game: View, order: Sortie) -> str | None:
    if order.target not in GRAPH.neighbours[order.origin]:
        return f"{NAMES[order.target]} is not next to {NAMES[order.origin]}."
    return f"{NAMES[order.target]} is your own." if game[HOLDER, order.target] == order.actor else None


@rule.options(Sortie, "origin")
def own_land(game: View, party: Player) -> list[Territory]:
    return board.land_of(game, party)


@rule.options(Attack, "target")
def adjacent_enemies(game: View, party: Player, origin: Territory) -> list[Territory]:
    return [target for target in GRAPH.neighbours[origin] if game[HOLDER, target] != party]


@rule.options(Sortie, "count")
def all_but_one(game: View, party: Player, origin: Territory, target: Territory) -> range:
    return board.up_to(placing.after_placement(game, party, origin) - 1)


@invariant(rule)
def no_more_is_committed_than_stands_there(game: View) -> bool:
    origins = () if game[turns.DISTURBED] else {(order.actor, order.origin) for order in given(game, Sortie)}
    return all(spare(game, party, origin) >= 0 for party, origin in origins)


@rule.during(turns.PLACING)
def forget_the_last_turn(game: Game) -> None:
    game[SORTIES], game[ACCOUNTS] = (), ()


@rule.during(turns.FIGHTING)
def fight(game: Game) -> None:
    everyone = sorted(assaults(game))
    for assault in everyone:
        game[GNOMES, assault.origin] -= assault.gnomes
    forces: dict[str, dict[str, list[Assault]]] = defaultdict(dict)
    for assault in _past_each_other(game, everyone):
        forces[assault.target].setdefault(assault.party, []).append(assault)
    # Each battle reads and writes only its own target, so their order decides nothing.
    won = {
        assault
        for target in sorted(forces, key=GRAPH.order.__getitem__)
        for assault in _battle(game, target, list(forces[target].values()))
    }
    game[SORTIES] += tuple(
        [(a.party, a.way, a.origin, a.target, a.gnomes, "won" if a in won else "lost") for a in everyone]
    )


@rule.carry_out(Reported)
def keep_the_account(game: Game, report: Reported) -> None:
    game[ACCOUNTS] += ((report.territory, report.party, isinstance(report, Captured), report.account),)


def _past_each_other(game: Game, everyone: list[Assault]) -> list[Assault]:
    marching = {(assault.origin, assault.target): assault for assault in everyone if assault.way == "attack"}
    going_on = []
    for assault in everyone:
        met = marching.get((assault.target, assault.origin)) if assault.way == "attack" else None
        if met is None or assault.strength > met.strength:
            going_on.append(assault)
            continue
        account = (
            f"{assault.party}'s attack on {NAMES[assault.target]} meets {met.party}'s head-to-head, and is destroyed: "
            f"{_reckoned([assault])} against {_reckoned([met])}."
        )
        tie = " Equal attacks destroy each other." if assault.strength == met.strength else ""
        game.happen(Repulsed(assault.party, assault.target, account + tie))
    return going_on


def _battle(game: Game, target: Territory, forces: list[list[Assault]]) -> list[Assault]:
    """Returns the force that takes the target, if any does."""
    defence, defender, name = game[GNOMES, target], game[HOLDER, target], NAMES[target]
    forces.sort(key=_strength, reverse=True)
    most, winners = _strength(forces[0]), []
    for force in forces:
        party, strength = force[0].party, _strength(force)
        rival = next((other for other in forces if other is not force), None)
        if most < defence:
            why = f"against a defence of {defence}"
        elif rival and _strength(rival) >= strength:
            why = f"against {rival[0].party}'s rival force of {_strength(rival)}"
            why += ", and when the strongest tie, nobody takes it" if strength == most else ""
        else:
            winners = force
            continue
        lost = counted(sum([assault.gnomes for assault in force]), "Gnome")
        game.happen(
            Repulsed(party, target, f"{party} fails to take {name}, and loses {lost}: {_reckoned(force)} {why}.")
        )
    if winners:
        party = winners[0].party
        game[HOLDER, target], game[GNOMES, target] = party, sum([assault.gnomes for assault in winners])
        whose = f" from {defender}" if defender else ""
        tie = " A tie goes to the attacker." if most == defence else ""
        account = f"{party} takes {name}{whose}: {_reckoned(winners)} against a defence of {defence}.{tie}"
        game.happen(Captured(party, target, account, defender))
    return winners


def _strength(force: Sequence[Assault]) -> int:
    return sum([assault.gnomes + assault.support for assault in force])


def _reckoned(force: Sequence[Assault]) -> str:
    terms = [f"{assault.gnomes} from {NAMES[assault.origin]}" for assault in force]
    if support := sum([assault.support for assault in force]):
        terms.append(f"{support} in support")
    return terms[0] if len(terms) == 1 else f"{_strength(force)} ({listed(terms)})"
