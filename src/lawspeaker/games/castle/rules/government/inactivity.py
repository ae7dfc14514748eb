"""A player who sends no sheet for {missed_turns} turns in a row is removed, with all they own, at the end
of the last of those turns. A sheet with no orders on it counts as taking part, and a turn does not count
against a player who has said that they are away."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, core
from lawspeaker.games.castle.rules.government import players, turns
from lawspeaker.procedure import sealed_orders
from lawspeaker.procedure.players import excused

rule = Rule("castle/inactivity", "Absence", needs=[players.rule, turns.rule])
MISSED_TURNS = rule.parameter("missed_turns", 2, least=1)
MISSED = rule.attribute("turns_missed", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.event("{player} sent no orders.", seen_by=EVERYONE)
class Absent(Event):
    player: Player


REMOVALS = rule.step("removals", within=turns.RESOLUTION, after=[turns.TURN_END])


@rule.during(REMOVALS)
def the_absent_are_removed(game: Game) -> None:
    for player in game.players:
        if game[sealed_orders.HAS_SENT, player]:
            game[MISSED, player] = 0
        elif not excused(game, player):
            game.happen(Absent(player))


@rule.carry_out(Absent)
def count_the_absence(game: Game, absent: Absent) -> None:
    game[MISSED, absent.player] += 1
    if game[MISSED, absent.player] >= game[MISSED_TURNS]:
        game.happen(core.Left(absent.player))
