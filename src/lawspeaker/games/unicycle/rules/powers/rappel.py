"""The Power of the Throat is Rappel. Up to one in {one_in} of all the Gnomes in the Throat, counted after
placement and rounded down, go straight to one territory of the Wheel, the Axle or the Pedals. There is one
order for each territory that they leave.

On the Party's own land they arrive in time to defend it. Anywhere else they are an attack, which joins the
Party's other attacks there, but can be neither supported nor met head-to-head."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, counted
from lawspeaker.games.unicycle.rules.combat import attacks
from lawspeaker.games.unicycle.rules.combat.attacks import Assault, Sortie
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, GRAPH, HOLDER, NAMES, Territory
from lawspeaker.games.unicycle.rules.powers import powers
from lawspeaker.procedure.sealed_orders import given, given_by

rule = Rule("unicycle/rappel", "Rappel", needs=[powers.rule, attacks.rule])
ONE_IN = rule.parameter("one_in", 3, least=1)

THROAT = GRAPH.members["throat"]
BELOW_THE_FORK = (*GRAPH.members["wheel"], *GRAPH.members["axle"], *GRAPH.members["pedals"])


@rule.action(
    "rappel to {target} from {origin} with {count}",
    "rappel to {target} from {origin} with {count} [gnome] [gnomes]",
    "rappel from {origin} to {target} with {count}",
)
class Rappel(Sortie):
    """Drop Gnomes from the Throat onto any territory below the Fork."""

    def described(self, view: View) -> str:
        return f"rappel to {NAMES[self.target]} from {NAMES[self.origin]} with {self.count}"


@rule.event("{party} lowers {count} from {origin} to {target}.", seen_by=EVERYONE)
class Lowered(Event):
    party: Player
    origin: Territory
    target: Territory
    count: int


def most(game: View, party: Player) -> int:
    arriving = placing.arrivals(game, party)
    return sum([game[GNOMES, territory] + arriving.get(territory, 0) for territory in THROAT]) // game[ONE_IN]


@rule.bar(Rappel)
def it_is_the_power_of_the_throat(game: View, party: Player) -> str | None:
    return powers.unless_usable(game, party, "throat")


@rule.refuse(Rappel)
def a_share_of_the_throat_to_one_place_below(game: View, order: Rappel) -> str | None:
    if order.origin not in THROAT:
        return f"{NAMES[order.origin]} is not in the Throat."
    if order.target not in BELOW_THE_FORK:
        return f"{NAMES[order.target]} is not below the Fork."
    sheet = given_by(game, order.actor, Rappel)
    if any(other.target != order.target for other in sheet):
        return "All who rappel must go to one territory."
    going = order.count + sum(other.count for other in sheet if other.origin != order.origin)
    cap = most(game, order.actor)
    return f"At most {counted(cap, 'Gnome')} may rappel, not {going}." if going > cap else None


@rule.options(Rappel, "target")
def anywhere_below(game: View, party: Player, origin: Territory) -> tuple[Territory, ...]:
    return BELOW_THE_FORK if origin in THROAT else ()


@rule.adjust(attacks.setting_out)
def on_other_land_they_attack(game: View, assaults: tuple[Assault, ...]) -> tuple[Assault, ...]:
    hostile = [order for order in given(game, Rappel) if game[HOLDER, order.target] != order.actor]
    return (*assaults, *[Assault(o.actor, o.origin, o.target, o.count, way="rappel") for o in hostile])


@rule.during(turns.FIGHTING, before=[attacks.fight])
def on_own_land_they_arrive(game: Game) -> None:
    if powers.use(game, "throat", Rappel):
        for order in sorted(given(game, Rappel), key=lambda order: order.origin):
            if game[HOLDER, order.target] == order.actor:
                game[GNOMES, order.origin] -= order.count
                game[GNOMES, order.target] += order.count
                attacks.record(game, order, "rappel", "arrived")
                game.happen(Lowered(order.actor, order.origin, order.target, order.count))
