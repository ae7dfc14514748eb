"""The reference game, as ordinary rules: 42 territories on a ring, four players, and one move."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, OWNER, Action, Catalogue, Event, Game, Player, Preset, Rule, View, core

TERRITORIES = 42
PLAYERS = ["north", "east", "south", "west"]
NEIGHBOURS = [[(at + step) % TERRITORIES for step in (1, -1, 7, -7)] for at in range(TERRITORIES)]

rule = Rule("reference/attack", "Attack", text="The player on turn attacks an adjacent enemy territory.")
IDLE_UNITS = rule.parameter("idle_units", 0)

HOLDER = rule.attribute("holder", of=int, holds=Player, seen_by=EVERYONE)
ARMIES = rule.attribute("armies", of=int, holds=int, default=0, seen_by=EVERYONE)
HAND = rule.attribute("hand", of=Player, holds=tuple[int, ...], default=(), seen_by=OWNER)
NEXT = rule.attribute("next", of=Player, holds=Player, seen_by=EVERYONE)
ON_TURN = rule.variable("on_turn", holds=Player | None, default=None, seen_by=EVERYONE)

UNITS = rule.pieces("unit", seen_by=EVERYONE)
Unit = Annotated[int, UNITS]
UNIT_OWNER = rule.attribute("owner", of=Unit, holds=Player, seen_by=EVERYONE)
PLACE = rule.attribute("place", of=Unit, holds=int, seen_by=EVERYONE)
HIT_POINTS = rule.attribute("hit_points", of=Unit, holds=int, seen_by=EVERYONE)


@rule.action("attack {target} from {origin}", seen_by=EVERYONE)
class Attack(Action):
    origin: int
    target: int


@rule.event("{player} attacks {target} from {origin}: {attack} against {defence}.", seen_by=EVERYONE)
class Fought(Event):
    player: Player
    origin: int
    target: int
    attack: tuple[int, ...]
    defence: tuple[int, ...]


@rule.after(core.Founded)
def deal(game: Game, _: core.Founded) -> None:
    players = game.players
    game[ON_TURN] = players[0]
    for seat, player in enumerate(players):
        game[NEXT, player] = players[(seat + 1) % len(players)]
        game[HAND, player] = game.dice(5, 52)
    for territory in range(TERRITORIES):
        game[HOLDER, territory] = players[territory % len(players)]
        game[ARMIES, territory] = 1_000_000
    for number in range(game[IDLE_UNITS]):
        unit = game.create(UNITS)
        game[UNIT_OWNER, unit] = players[number % len(players)]
        game[PLACE, unit] = number % TERRITORIES
        game[HIT_POINTS, unit] = 2


@rule.refuse(Attack)
def on_turn_from_own_land_against_a_neighbour(game: View, attack: Attack) -> str | None:
    if game[ON_TURN] != attack.actor:
        return "It is not your turn."
    if game[HOLDER, attack.origin] != attack.actor:
        return "That territory is not yours."
    if attack.target not in NEIGHBOURS[attack.origin]:
        return "Those territories are not adjacent."
    if game[HOLDER, attack.target] == attack.actor:
        return "You cannot attack yourself."
    return None


@rule.carry_out(Attack)
def three_dice_against_two(game: Game, attack: Attack) -> None:
    dice = game.dice(5)
    attacking, defending = sorted(dice[:3]), sorted(dice[3:])
    wins = (attacking[2] > defending[1]) + (attacking[1] > defending[0])
    if wins:
        game[ARMIES, attack.target] = max(1, game[ARMIES, attack.target] - wins)
    if wins < 2:
        game[ARMIES, attack.origin] = max(1, game[ARMIES, attack.origin] - 2 + wins)
    game.happen(Fought(attack.actor, attack.origin, attack.target, dice[:3], dice[3:]))
    game[ON_TURN] = game[NEXT, attack.actor]


def other_rule(number: int) -> Rule:
    """It has state, a command, clauses and a standing condition, and none of them concerns an attack."""
    other = Rule(f"reference/other-{number}", f"Other {number}", text="A player may bow, but only three times.")
    bows = other.attribute(f"bows_{number}", of=Player, holds=int, default=0, seen_by=EVERYONE)

    @other.action(f"bow{number}", seen_by=EVERYONE)
    class Bow(Action):
        pass

    @other.carry_out(Bow)
    def a_bow_is_counted(game: Game, bow: Bow) -> None:
        game[bows, bow.actor] += 1

    @other.whenever(bows)
    def three_are_enough(game: Game) -> None:
        if any(count > 3 for _, count in game.items(bows)):
            game.refuse("That is enough bowing.")

    return other


def with_other_rules(count: int) -> Catalogue:
    rules = [rule, *map(other_rule, range(count))]
    return Catalogue("reference", "The reference game", rules, {"standard": Preset("One move.", rules)})


CATALOGUE = with_other_rules(0)
