"""Once two castles have stood, the only player left with one wins, and the game ends. If the last castles
fall together, their owners draw. A player with no castle keeps their units and their vote.

The turn limit is {turn_limit}. After that turn, if there is one, the castle with the highest Defence wins;
between equals, the most gold and food together; and otherwise they draw.

Among people the result is provisional until all of them accept it or {accept_hours} pass. Any of them may
dispute it, which puts it to a vote."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, PLAYERS, Count, Game, Player, Rule
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import inactivity, turns
from lawspeaker.games.castle.rules.land import castle_defence, castles
from lawspeaker.procedure import ending

rule = Rule("castle/victory", "Victory", needs=[castles.rule, turns.rule], includes=[ending.rule])
TURN_LIMIT = rule.setting("turn_limit", Annotated[int, Meta(ge=1)] | None, None)

MOST_CASTLES = rule.variable("_most_castles", holds=Count, default=0, seen_by=EVERYONE)
LORDS = rule.variable("_lords", holds=tuple[Player, ...], default=(), seen_by=EVERYONE)

AFTER_SIEGES = rule.step("victory by siege", within=turns.RESOLUTION, after=[turns.SIEGES], before=[turns.RAZING])
LAST_OF_ALL = rule.step("victory", within=turns.RESOLUTION, after=[turns.TURN_END, inactivity.REMOVALS])


@rule.during(AFTER_SIEGES)
@rule.during(LAST_OF_ALL)
def the_last_castle_wins(game: Game) -> None:
    before, lords = game[LORDS], castles.lords(game)
    game[LORDS] = tuple(lords)
    game[MOST_CASTLES] = max(game[MOST_CASTLES], len(lords))
    if game[MOST_CASTLES] < 2 or not turns.prepared(game):
        return
    if len(lords) == 1:
        ending.declare(game, "won", lords)
    elif not lords:
        ending.declare(game, "drawn", before)


@rule.after(castles.Sited)
def count_the_new_castles(game: Game, sited: castles.Sited) -> None:
    the_last_castle_wins(game)


@rule.on_enact
def count_the_castles_standing(game: Game) -> None:
    game[LORDS] = tuple(castles.lords(game))
    game[MOST_CASTLES] = len(game[LORDS])


@rule.whenever(PLAYERS)
def a_departure_may_decide_it(game: Game) -> None:
    if not set(game[LORDS]) <= set(game.players):
        the_last_castle_wins(game)


@rule.during(LAST_OF_ALL)
def the_strongest_wins_at_the_turn_limit(game: Game) -> None:
    limit = game[TURN_LIMIT]
    if limit is None or game[turns.TURN] < limit:
        return
    standing = {
        lord: (game[castle_defence.DEFENCE, lord], game[resources.GOLD, lord] + game[resources.FOOD, lord])
        for lord in castles.lords(game)
    }
    ending.declare(game, *ending.by_standing(standing))
