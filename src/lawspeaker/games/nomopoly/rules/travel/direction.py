"""A player's direction of travel is that of their last step, if it was to a bordering square. After a wrap, a gap or a
jump they have none."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.nomopoly.rules.board import neighbours
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.board.neighbours import Direction
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/direction", "Direction of travel", needs=[movement.rule])
DIRECTION = rule.attribute("direction", of=Player, holds=Direction | None, seen_by=EVERYONE)


@rule.event(seen_by=EVERYONE)
class Disoriented(Event):
    player: Player
    origin: Square
    square: Square
    by_a_step: bool


@rule.after(movement.Moved)
def the_last_step_sets_it(game: Game, moved: movement.Moved) -> None:
    before = (moved.origin, *moved.path)[-2]
    if direction := neighbours.direction_between(before, moved.square):
        game[DIRECTION, moved.player] = direction
    else:
        game.happen(Disoriented(moved.player, before, moved.square, by_a_step=True))


@rule.after(movement.Jumped)
def a_jump_has_none(game: Game, jumped: movement.Jumped) -> None:
    game.happen(Disoriented(jumped.player, jumped.origin, jumped.square, by_a_step=False))


@rule.carry_out(Disoriented)
@rule.after(movement.Placed)
def it_is_lost(game: Game, event: Disoriented | movement.Placed) -> None:
    game[DIRECTION, event.player] = None
