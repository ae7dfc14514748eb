"""Each player has a name of their own. The seats are shuffled as the game begins, and nobody joins after that. The
host may pass a seat to a new person with all that it holds, and a player may resign."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure import players
from lawspeaker.procedure.chance import shuffled

rule = Rule("risk/players", "Players", includes=[players.rule])
# Those who have left stay on it, since proposals close as their seats come up.
SEATS = rule.variable("seats", holds=tuple[str, ...], default=(), seen_by=EVERYONE)


@rule.event("The order of play is {seats}.", seen_by=EVERYONE)
class Seated(Event):
    seats: tuple[Player, ...]


@remembered
@rule.query
def remaining(game: View) -> tuple[Player, ...]:
    """Those who are still playing, in the order of play."""
    present = game.players
    return tuple(player for player in game[SEATS] if player in present)


@rule.on_enact
def shuffle_the_seats(game: Game) -> None:
    if game.players:
        game[SEATS] = tuple(shuffled(game, game.players))
        game.happen(Seated(game[SEATS]))


@rule.after(core.Founded)
def the_game_begins(game: Game, founded: core.Founded) -> None:
    shuffle_the_seats(game)


@rule.after(core.Joined)
def anyone_later_sits_last(game: Game, joined: core.Joined) -> None:
    if game[SEATS] and joined.player not in game[SEATS]:
        game[SEATS] += (joined.player,)


@rule.bar(players.Admit)
def nobody_joins_after_the_start(game: View, host: Player) -> str | None:
    return "Nobody may join a game that has begun."
