"""The last player left wins, and the game ends. If the last ones fall together, they draw.

The round limit is {round_limit}. After that round, if there is one, the player with the most territories wins; between
equals, the one with the most units; and otherwise they draw.

Among people the result is provisional until all of them accept it or {accept_hours} pass. Any of them may dispute it,
which puts it to a vote."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import PLAYERS, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import elimination, players, turns, victory
from lawspeaker.procedure import ending

rule = Rule("risk/conquest", "Conquest", needs=[units.rule], includes=[victory.rule])
ROUND_LIMIT = rule.setting("round_limit", Annotated[int, Meta(ge=1)] | None, None)


@rule.query
def contenders(game: View) -> tuple[Player, ...]:
    """Those who may yet win."""
    return players.remaining(game)


@rule.whenever(elimination.OUT, PLAYERS)
def the_last_player_left_wins(game: Game) -> None:
    left, fallen = contenders(game), game[elimination.FALLEN]
    if len(left) < 2 and not game[ending.OUTCOME]:
        game.happen(victory.Decided("won", left) if left else victory.Decided("drawn", fallen[-1] if fallen else ()))


@rule.after(turns.RoundEnded)
def the_largest_realm_wins_at_the_limit(game: Game, ended: turns.RoundEnded) -> None:
    limit = game[ROUND_LIMIT]
    if limit is not None and ended.round >= limit:
        sizes = {player: _size(game, player) for player in contenders(game)}
        game.happen(victory.Decided(*ending.by_standing(sizes)))


def _size(game: View, player: Player) -> tuple[int, int]:
    return len(units.realm(game, player)), sum(units.counts(game, unit) for unit in units.owned_by(game, player))
