"""A Party that ends a turn with no land is out of the board game, and still votes. The last Party left wins,
whether the others were conquered or resigned.

The turn limit is {turn_limit}. After that turn, if there is one, the Party with the most territories wins;
between equals, the one with the most Gnomes; and otherwise they draw.

Among people the result is provisional until all of them accept it or {accept_hours} pass. Any of them may
dispute it, which puts it to a vote."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, core
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board
from lawspeaker.procedure import ending

rule = Rule("unicycle/conquest", "Conquest", needs=[board.rule, turns.rule], includes=[ending.rule])
TURN_LIMIT = rule.setting("turn_limit", Annotated[int, Meta(ge=1)] | None, None)

STARTERS = rule.variable("_starters", holds=tuple[str, ...], default=(), seen_by=EVERYONE)  # of this turn


@rule.event("{party} holds no land, and is out of the board game.", seen_by=EVERYONE)
class Eliminated(Event):
    party: Player


@rule.during(turns.OPENING)
def count_the_parties(game: Game) -> None:
    game[STARTERS] = tuple(board.parties(game))


@rule.during(turns.TURN_END)
def the_landless_are_out(game: Game) -> None:
    for party in game[STARTERS]:
        if party in game.players and not game.where(board.HOLDER, party):
            game.happen(Eliminated(party))


@rule.during(turns.TURN_END)
def the_last_party_wins(game: Game) -> None:
    if len(parties := board.parties(game)) == 1:
        ending.declare(game, "won", parties)


@rule.after(core.Left)
def a_departure_may_decide_it(game: Game, left: core.Left) -> None:
    the_last_party_wins(game)


@rule.during(turns.TURN_END)
def the_strongest_wins_at_the_turn_limit(game: Game) -> None:
    limit = game[TURN_LIMIT]
    if limit is None or game[turns.TURN] < limit:
        return
    lands = {party: board.land_of(game, party) for party in board.parties(game)}
    standing = {party: (len(land), sum(game[board.GNOMES, t] for t in land)) for party, land in lands.items()}
    ending.declare(game, *ending.by_standing(standing))
