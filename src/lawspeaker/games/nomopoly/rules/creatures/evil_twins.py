"""Each player has an evil twin on the M board, with a purse that starts empty, and Mojo that starts at 0 and stays
within {mojo_limit} of that. Every {least_hours} to {most_hours} hours a twin takes a turn, and moves forward by two
dice. Twins are not players: they have no wounds or laps, and landing affects them only as other rules say."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, SPECIES, Creature
from lawspeaker.games.nomopoly.rules.government import players
from lawspeaker.procedure.money import Balance

rule = Rule("nomopoly/evil-twins", "Evil twins", needs=[creatures.rule, players.rule])
MOJO_LIMIT = rule.parameter("mojo_limit", 5, most=50)
TWIN = rule.add(creatures.SPECIES_KINDS, creatures.Species("twin", "twin"))
MOJO = rule.attribute("mojo", of=Creature, holds=int, default=0, seen_by=EVERYONE)
PURSE = rule.attribute("purse", of=Creature, holds=Balance, default=0, seen_by=EVERYONE)


@rule.event()
class NextTurn(creatures.Turn):
    species = TWIN
    every = calendar.at_random(rule, 48, 96)


@rule.event(seen_by=EVERYONE)
class TakesTurn(Event):
    twin: Creature
    steps: int | None = None  # backward if negative; None is left to the dice


@rule.event("{twin} moves to {square}.", seen_by=EVERYONE)
class Prowled(Event):
    twin: Creature
    square: Square


def is_twin(game: View, creature: Creature) -> bool:
    return game[SPECIES, creature] == TWIN


def twins_of(game: View, player: Player) -> list[Creature]:
    return [creature for creature in game.where(KEEPER, player) if is_twin(game, creature)]


def player_of(game: View, twin: Creature) -> Player:
    return game[KEEPER, twin] or ""


def on(game: View, square: Square) -> list[Creature]:
    return creatures.on(game, square, TWIN)


def change_mojo(game: Game, twin: Creature, change: int) -> None:
    game[MOJO, twin] = max(-game[MOJO_LIMIT], min(game[MOJO, twin] + change, game[MOJO_LIMIT]))


@rule.equip
def a_twin_for_each_player(game: Game, player: Player) -> None:
    square = boards.first(game, "m") if players.starts_on_a_board(game) else boards.random_square(game, "m")
    creatures.spawn(game, TWIN, square, player)


@rule.after(creatures.Appeared)
def a_new_twin_awaits_its_turn(game: Game, appeared: creatures.Appeared) -> None:
    if appeared.species == TWIN:
        calendar.again(game, NextTurn(appeared.creature))


@rule.carry_out(NextTurn)
def a_twin_takes_its_turn(game: Game, turn: NextTurn) -> None:
    game.happen(TakesTurn(turn.creature))


@rule.after(NextTurn)
def another_turn_will_come(game: Game, turn: NextTurn) -> None:
    calendar.again(game, turn)


@rule.carry_out(TakesTurn)
def it_moves(game: Game, turn: TakesTurn) -> None:
    creatures.walk(game, turn.twin, sum(game.dice(2)) if turn.steps is None else turn.steps)


@rule.after(creatures.Walked)
def its_move_is_told(game: Game, walked: creatures.Walked) -> None:
    if is_twin(game, walked.creature):
        game.happen(Prowled(walked.creature, walked.path[-1]))
