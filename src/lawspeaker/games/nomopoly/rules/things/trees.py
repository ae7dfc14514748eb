"""A square has at most one tree, an oak, a pine or a birch, which is no obstacle. There are {starting_trees} at the
start, and another grows on a random square without one every {least_hours} to {most_hours} hours. Once between turns,
a player with an Ax may fell the tree on their square for a Log, and keeps the Ax."""

from typing import Literal, get_args

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel import turns

rule = Rule("nomopoly/trees", "Trees", needs=[boards.rule, items.rule, turns.rule])
STARTING_TREES = rule.parameter("starting_trees", 8, most=400)

Sort = Literal["oak", "pine", "birch"]
SORTS: tuple[Sort, ...] = get_args(Sort)
TREE = rule.attribute("tree", of=Square, holds=Sort | None, seen_by=EVERYONE)
HAS_FELLED = rule.attribute("_has_felled", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action(
    "fell [the] tree [on {square}]",
    "fell a tree",
    "chop [down] [a] [the] tree",
    "cut [down] [a] [the] tree",
    seen_by=EVERYONE,
)
class Fell(Action):
    """Cut down the tree on your square for a Log."""

    square: Square | None = None


@rule.event()
class NextTree(calendar.Recurring):
    every = calendar.at_random(rule, 24, 72)


@rule.event("A tree grows on {square}.", seen_by=EVERYONE)
class Grew(Event):
    square: Square


@rule.event("{player} fells the tree on {square}.", seen_by=EVERYONE)
class Felled(Event):
    player: Player
    square: Square


def plant(game: Game, square: Square) -> None:
    if not game[TREE, square]:
        game.happen(Grew(square))


def plant_at_random(game: Game) -> None:
    if bare := [square for square in boards.ground(game) if not game[TREE, square]]:
        plant(game, game.pick(bare))


def _wooded(game: View, player: Player, named: Square | None) -> Square | None:
    return boards.spot(game, player, named, lambda square: game[TREE, square])


@rule.on_enact
def the_first_trees(game: Game) -> None:
    for _ in range(game[STARTING_TREES]):
        plant_at_random(game)
    calendar.again(game, NextTree())


@rule.carry_out(NextTree)
def another_grows(game: Game, timer: NextTree) -> None:
    plant_at_random(game)
    calendar.again(game, timer)


@rule.carry_out(Grew)
def its_sort_follows_from_the_soil(game: Game, grew: Grew) -> None:
    game[TREE, grew.square] = SORTS[boards.number_of(grew.square) % len(SORTS)]


@rule.bar(Fell)
def an_ax_and_a_tree_once_between_turns(game: View, player: Player) -> str | None:
    if game[HAS_FELLED, player]:
        return "You have felled a tree since your last turn."
    return items.unless_carrying(game, player, items.AX) if _wooded(game, player, None) else "There is no tree here."


rule.options(Fell, "square")(boards.choice_of_spots)


@rule.refuse(Fell)
def only_a_tree_within_reach(game: View, fell: Fell) -> str | None:
    return None if _wooded(game, fell.actor, fell.square) else "You are not at a tree on that square."


@rule.carry_out(Fell)
def the_ax_swings(game: Game, fell: Fell) -> None:
    if square := _wooded(game, fell.actor, fell.square):
        game.happen(Felled(fell.actor, square))


@rule.carry_out(Felled)
def it_becomes_a_log(game: Game, felled: Felled) -> None:
    game[TREE, felled.square], game[HAS_FELLED, felled.player] = None, True
    items.give(game, felled.player, items.LOG)


@rule.after(turns.TurnBegan)
def a_turn_restores_the_arm(game: Game, began: turns.TurnBegan) -> None:
    game[HAS_FELLED, began.player] = False


@rule.adjust(boards.notes)
def trees_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    tree = game[TREE, square]
    return (*notes, tree) if tree else notes
