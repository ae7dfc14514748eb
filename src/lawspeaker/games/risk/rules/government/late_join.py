"""The host may admit a newcomer to a running game, until it has had {most_players} players. The newcomer takes the
last seat, and starts as the others did, on a random vacant land territory. One is added if there is none. Nobody who
has been in the game may join it again."""

from lawspeaker.engine import Game, Rule, View, core
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import players
from lawspeaker.procedure import players as seating

rule = Rule("risk/late-join", "Joining late", needs=[players.rule, units.rule])
MOST_PLAYERS = rule.parameter("most_players", 8, most=100)


@rule.adjust(seating.most_seats, overrides=[players.nobody_joins_after_the_start])
def more_may_sit(game: View, seats: int) -> int:
    return game[MOST_PLAYERS]


@rule.refuse(seating.Admit)
def every_seat_is_used_once(game: View, admit: seating.Admit) -> str | None:
    seats = game[players.SEATS]
    if admit.name.casefold() in map(str.casefold, seats):
        return f"{admit.name} has been in this game already."
    return f"This game has had its {game[MOST_PLAYERS]} players." if len(seats) >= game[MOST_PLAYERS] else None


@rule.after(core.Joined)
def a_newcomer_lands(game: Game, joined: core.Joined) -> None:
    if game[players.SEATS]:
        territory = units.find_room(game) or game.refuse("There is no room on the map for a newcomer.")
        units.enlist(game, joined.player, units.SOLDIER, territory, game[units.STARTING_SOLDIERS])
