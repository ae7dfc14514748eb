"""When a player fells a tree, there is a {spirit_chance}% chance that a Tree Spirit rises there, unless {spirit_limit}
are about already. Every {least_hours} to {most_hours} hours a Spirit moves forward by two dice.

One that lands on the Star Capture Portal is gone, and leaves {portal_logs} Logs in it. One that lands on the Robot is
gone, and the Robot reboots. Anywhere else it plants a tree if there is none, and duels a random player there, armed or
not. It fights as if with {spirit_axes} Axes, and any that it wins is destroyed. A player who beats it gains a Log and
no Ax. It takes wounds as a player does, and is gone for good if it dies.

Green now has an effect. A green square always has a tree, felling that tree is twice as likely to raise a Spirit, and
a Spirit there fights with {green_axes} more Axes."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors, features, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, robot
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION, Creature
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, wounds
from lawspeaker.games.nomopoly.rules.fighting.ax_duels import Fighter
from lawspeaker.games.nomopoly.rules.things import items, stars, trees
from lawspeaker.procedure.chance import comes_up

rule = Rule(
    "nomopoly/tree-spirits", "Tree Spirits", needs=[trees.rule, ax_duels.rule, stars.rule, robot.rule, colors.rule]
)
SPIRIT_CHANCE = rule.parameter("spirit_chance", 25, most=100)
SPIRIT_LIMIT = rule.parameter("spirit_limit", 5, most=100)
PORTAL_LOGS = rule.parameter("portal_logs", 3, most=100)
SPIRIT_AXES = rule.parameter("spirit_axes", 3, most=100)
GREEN_AXES = rule.parameter("green_axes", 2, most=100)
SPIRIT = rule.add(creatures.SPECIES_KINDS, creatures.Species("tree-spirit", "Tree Spirit"))
SPIRIT_WOUNDS = rule.attribute("spirit_wounds", of=Creature, holds=Count, default=0, seen_by=EVERYONE)


@rule.event()
class NextDrift(creatures.Turn):
    species = SPIRIT
    every = calendar.at_random(rule, 48, 96)


@rule.event("A Tree Spirit rises on {square}.", seen_by=EVERYONE)
class Rose(Event):
    square: Square


@rule.event("A Tree Spirit drifts to {square}.", seen_by=EVERYONE)
class Drifted(Event):
    square: Square


@rule.event("{player} wounds the Tree Spirit, and gains a Log.", seen_by=EVERYONE)
class Hewn(Event):
    player: Player
    spirit: Creature


@rule.event("The Tree Spirit {fate}, and is gone.", seen_by=EVERYONE)
class Perished(Event):
    spirit: Creature
    fate: str


def _is_green(game: View, square: Square) -> bool:
    return colors.active_colour(game, square) == colors.GREEN


@rule.after(trees.Felled)
def felling_may_raise_one(game: Game, felled: trees.Felled) -> None:
    chance = game[SPIRIT_CHANCE] * (2 if _is_green(game, felled.square) else 1)
    if len(creatures.of_species(game, SPIRIT)) < game[SPIRIT_LIMIT] and comes_up(game, chance):
        game.happen(Rose(felled.square))


@rule.carry_out(Rose)
def rising_is_no_landing(game: Game, rose: Rose) -> None:
    calendar.again(game, NextDrift(creatures.spawn(game, SPIRIT, rose.square)))


@rule.carry_out(NextDrift)
def it_takes_its_turn(game: Game, turn: NextDrift) -> None:
    creatures.walk(game, turn.creature, sum(game.dice(2)))
    if game.exists(creatures.CREATURES, turn.creature):
        calendar.again(game, turn)


@rule.after(creatures.Walked)
def its_move_is_told(game: Game, walked: creatures.Walked) -> None:
    if game[creatures.SPECIES, walked.creature] == SPIRIT:
        game.happen(Drifted(walked.path[-1]))


@rule.after(creatures.Alighted)
def the_portal_the_robot_or_a_tree_and_a_duel(game: Game, alighted: creatures.Alighted) -> None:
    spirit, square = alighted.creature, alighted.square
    if game[creatures.SPECIES, spirit] != SPIRIT:
        return
    if game[features.FEATURE, square] == features.PORTAL:
        game.happen(Perished(spirit, "falls into the Portal"))
        items.give(game, stars.in_the_portal(square), items.LOG, game[PORTAL_LOGS])
    elif robots := creatures.on(game, square, robot.ROBOT):
        game.happen(Perished(spirit, "jams the Robot"))
        game.happen(robot.Rebooted(robots[0]))
    else:
        trees.plant(game, square)
        if players := boards.players_on(game, square):
            game.happen(ax_duels.Duel(spirit, game.pick(players), square))


@rule.adjust(ax_duels.axes)
def it_fights_as_if_armed(game: View, axes: int, fighter: Fighter) -> int:
    if not ax_duels.is_a(game, fighter, SPIRIT):
        return axes
    return game[SPIRIT_AXES] + game[GREEN_AXES] * _is_green(game, game[POSITION, int(fighter)])


@rule.after(ax_duels.Beaten)
def a_player_may_beat_it(game: Game, beaten: ax_duels.Beaten) -> None:
    if isinstance(beaten.winner, str) and ax_duels.is_a(game, beaten.loser, SPIRIT):
        game.happen(Hewn(beaten.winner, int(beaten.loser)))


@rule.carry_out(Hewn)
def a_log_and_a_wound(game: Game, hewn: Hewn) -> None:
    items.give(game, hewn.player, items.LOG)
    game[SPIRIT_WOUNDS, hewn.spirit] += 1
    if game[SPIRIT_WOUNDS, hewn.spirit] >= game[wounds.FATAL_WOUNDS]:
        game.happen(Perished(hewn.spirit, "dies of its wounds"))


@rule.carry_out(Perished)
def it_never_returns(game: Game, perished: Perished) -> None:
    creatures.remove(game, perished.spirit)


@rule.whenever(trees.TREE, colors.COLOUR, square_conditions.DIRTY)
def green_always_has_a_tree(game: Game) -> None:
    for square in game.where(colors.COLOUR, colors.GREEN):
        if not game[trees.TREE, square] and _is_green(game, square):
            trees.plant(game, square)
