"""Once in {queueing_hours}, a player on or adjacent to the Robot may put a card in its queue, which holds
{queue_limit}. The Robot runs the oldest first. Advance and Reverse move it by one die, and Flip to its sibling. Paint
paints its square the named colour, and Chop removes the tree there. Pay gives {robot_pay} to each player on or adjacent
to it, and Zap wounds each of them."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.engine.references import Reference
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors, neighbours, siblings
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Purpose
from lawspeaker.games.nomopoly.rules.creatures import creatures, robot
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION, Creature
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.things import money, trees
from lawspeaker.procedure.money import Dollars, grant


class Cards(Reference):
    what = "card"

    def spellings(self, view: View) -> Iterable[tuple[str, Sequence[str]]]:
        return ((card, [card]) for card in catalogue(view))


Card = Annotated[str, Cards()]

rule = Rule(
    "nomopoly/instruction-cards",
    "Instruction cards",
    needs=[robot.rule, siblings.rule, colors.rule, trees.rule, wounds.rule, money.rule],
)
QUEUEING_HOURS = rule.hours("queueing_hours", 24)
QUEUE_LIMIT = rule.parameter("queue_limit", 5, most=100)
ROBOT_PAY = rule.setting("robot_pay", Dollars, 200)
QUEUE = rule.variable("queue", holds=tuple[Card, ...], default=(), seen_by=EVERYONE)

VERBS = ("Advance", "Reverse", "Flip", "Paint", "Chop", "Pay", "Zap")


@rule.action("queue {card}", text="{actor} gives the Robot the card {card}.", seen_by=EVERYONE)
class Queue(Action):
    """Give the Robot an instruction."""

    card: Card


@rule.event(seen_by=EVERYONE, awaited="{player} may instruct the Robot again")
class MayQueueAgain(calendar.Expiry):
    player: Player


@rule.event("The Robot runs the card {card}.", seen_by=EVERYONE)
class Runs(Event):
    robot: Creature
    card: Card


@rule.event("The Robot pays {player} {amount}.", seen_by=EVERYONE)
class Paid(Event):
    player: Player
    amount: Dollars


@rule.query
def catalogue(game: View) -> tuple[str, ...]:
    return plain_instructions(game)


@rule.query
def program(game: View, card: Card) -> tuple[str, ...]:
    """A card's instructions. Each is one of the `VERBS`, and then any further words."""
    return (card,)


@rule.query
def is_affected(game: View, player: Player, words: str) -> bool:
    """Whether a Pay or a Zap with these further words reaches a player who is near."""
    return True


def plain_instructions(game: View) -> tuple[str, ...]:
    paints = (f"Paint {colour}" for colour in game[colors.COLOURS])
    return (*(verb for verb in VERBS if verb != "Paint"), *paints)


def is_near(game: View, player: Player, purpose: Purpose) -> bool:
    square = robot.square_of(game)
    near = () if square == NULL else (square, *neighbours.adjacent(game, square))
    return any(location in near for location in boards.locations(game, player, purpose))


def unless_near(game: View, player: Player) -> str | None:
    return None if is_near(game, player, "acting") else "You are not on or adjacent to the Robot."


@rule.bar(Queue)
def near_and_not_too_often(game: View, player: Player) -> str | None:
    if game.is_scheduled(MayQueueAgain(player)):
        return "You have given the Robot a card too recently."
    return "The Robot's queue is full." if len(game[QUEUE]) >= game[QUEUE_LIMIT] else unless_near(game, player)


@rule.carry_out(Queue)
def it_joins_the_queue(game: Game, queue: Queue) -> None:
    game[QUEUE] += (queue.card,)
    game.schedule(MayQueueAgain(queue.actor), hours=game[QUEUEING_HOURS])


@rule.replace(robot.Idles)
def a_card_comes_first(game: Game, idles: robot.Idles) -> Event | None:
    return Runs(idles.robot, game[QUEUE][0]) if game[QUEUE] else None


@rule.carry_out(Runs)
def each_instruction_in_turn(game: Game, runs: Runs) -> None:
    game[QUEUE] = game[QUEUE][1:]
    for instruction in program(game, runs.card):
        verb, _, words = instruction.partition(" ")
        if game[POSITION, runs.robot] != NULL:
            _obey(game, runs.robot, verb, words)


def _obey(game: Game, machine: Creature, verb: str, words: str) -> None:
    square = game[POSITION, machine]
    if verb in ("Advance", "Reverse"):
        creatures.walk(game, machine, game.roll() * (1 if verb == "Advance" else -1))
    elif verb == "Flip":
        creatures.put(game, machine, siblings.sibling(game, square))
        game.happen(robot.Trundled(game[POSITION, machine]))
    elif verb == "Paint" and words in game[colors.COLOURS]:
        game.happen(colors.Painted(square, words))
    elif verb == "Chop":
        game[trees.TREE, square] = None
    elif verb in ("Pay", "Zap"):
        for player in [p for p in game.players if is_near(game, p, "exposed") and is_affected(game, p, words)]:
            if verb == "Pay":
                game.happen(Paid(player, game[ROBOT_PAY]))
            else:
                wounds.inflict(game, player, 1, "the Robot")


@rule.carry_out(Paid)
def the_money_is_new(game: Game, paid: Paid) -> None:
    grant(game, paid.player, paid.amount)


@rule.after(robot.Rebooted)
def a_reboot_empties_the_queue(game: Game, rebooted: robot.Rebooted) -> None:
    game[QUEUE] = ()


@rule.whenever(core.NUMBER)
def a_card_that_is_no_more_leaves_the_queue(game: Game) -> None:
    game[QUEUE] = tuple(card for card in game[QUEUE] if card in catalogue(game))
