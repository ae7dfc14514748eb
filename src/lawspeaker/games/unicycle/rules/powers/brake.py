"""The Power of the Wheel is the Brake. It ends any revolution before the Wheel rolls that turn, even one that was
ordered the same turn. The Wheel stays where it is."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.powers import powers, torque
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("unicycle/brake", "The Brake", needs=[torque.rule])


@rule.action("brake")
class Brake(Order):
    """Stop the Wheel before it rolls this turn."""


@rule.event("{party} uses the Brake, and the Wheel stands still.", seen_by=EVERYONE)
class Braked(Event):
    party: Player


@rule.bar(Brake)
def it_is_the_power_of_the_wheel(game: View, party: Player) -> str | None:
    return powers.unless_usable(game, party, "wheel")


@rule.refuse(Brake)
def once_is_enough(game: View, order: Brake) -> str | None:
    return powers.unless_once(game, order)


@rule.during(turns.ROTATING, after=[torque.a_revolution_begins], before=[torque.the_wheel_rolls])
def the_wheel_stops(game: Game) -> None:
    if party := powers.use(game, "wheel", Brake):
        game[torque.STEPS_LEFT] = 0
        game.happen(Braked(party))
