"""A step forward onto the first square of either board gains a player a lap and {lap_pay}. A step backward onto the
last square loses a lap, and no Monopoly Money. Laps may be negative. Jumps never count."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.things import monopoly_money
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY, MonopolyDollars
from lawspeaker.games.nomopoly.rules.travel import movement

rule = Rule("nomopoly/laps", "Laps", needs=[movement.rule, monopoly_money.rule])
LAP_PAY = rule.setting("lap_pay", MonopolyDollars, 200)
LAPS = rule.attribute("laps", of=Player, holds=int, default=0, seen_by=EVERYONE)


@rule.event("{player} completes lap {laps}, and is paid {pay}.", seen_by=EVERYONE)
class LapGained(Event):
    player: Player
    laps: int
    pay: MonopolyDollars


@rule.event("{player} loses a lap.", seen_by=EVERYONE)
class LapLost(Event):
    player: Player


@rule.query
def crossings(game: View, origin: Square, path: tuple[Square, ...], heading: str) -> int:
    """The laps that a path gains or, if negative, loses."""
    track = boards.track_of(game, origin)
    return {movement.FORWARD: path.count(track[0]), movement.BACKWARD: -path.count(track[-1])}.get(heading, 0)


def count(game: Game, player: Player, origin: Square, path: tuple[Square, ...], heading: str) -> None:
    crossed = crossings(game, origin, path, heading)
    for _ in range(abs(crossed)):
        game.happen(LapGained(player, game[LAPS, player] + 1, game[LAP_PAY]) if crossed > 0 else LapLost(player))


@rule.after(movement.Moved)
def laps_are_counted(game: Game, moved: movement.Moved) -> None:
    count(game, moved.player, moved.origin, moved.path, moved.heading)


@rule.carry_out(LapGained)
def a_lap_pays(game: Game, gained: LapGained) -> None:
    game[LAPS, gained.player] += 1
    game[MONOPOLY_MONEY, gained.player] += gained.pay


@rule.carry_out(LapLost)
def a_lost_lap_costs_nothing_more(game: Game, lost: LapLost) -> None:
    game[LAPS, lost.player] -= 1
