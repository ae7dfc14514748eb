"""Players jump to numbered squares and land on them. Landing on a trapdoor jumps on to square 30."""

from lawspeaker.engine import EVERYONE, Action, Event, Player, Rule

rule = Rule("test/track", "The track")
TRAPDOOR = rule.parameter("trapdoor", 13)
POSITION = rule.attribute("position", of=Player, holds=int, default=1, seen_by=EVERYONE)


@rule.action("jump to {square}", seen_by=EVERYONE)
class Jump(Action):
    square: int


@rule.event("{player} lands on {square}.", seen_by=EVERYONE)
class Lands(Event):
    player: Player
    square: int


@rule.carry_out(Jump)
def a_jump_lands(game, jump):
    game.happen(Lands(jump.actor, jump.square))


@rule.carry_out(Lands)
def stand_there(game, lands):
    game[POSITION, lands.player] = lands.square


@rule.after(Lands)
def a_trapdoor_drops(game, lands):
    if lands.square == game[TRAPDOOR]:
        game.happen(Lands(lands.player, 30))
