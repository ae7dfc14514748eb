"""Each square that a player owns yields them {food_per_square} food a turn, even with an enemy on it. Income
comes before spending, from the first turn on."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.economy import resources
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import castles
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/food-income", "Food from the land", needs=[resources.rule, castles.rule, turns.rule])
FOOD_PER_SQUARE = rule.parameter("food_per_square", 2)


@rule.event(seen_by=EVERYONE)
class Harvested(Event):
    player: Player
    square: Square
    food: int


@remembered
@rule.query
def crop(game: View, square: Square) -> int:
    return game[FOOD_PER_SQUARE]


@rule.during(turns.INCOME)
def the_land_yields_food(game: Game) -> None:
    for player in game.players:
        harvests = [game.happen(Harvested(player, s, crop(game, s))) for s in castles.territory(game, player)]
        food = sum(harvest.food for harvest in harvests if isinstance(harvest, Harvested))
        resources.earn(game, player, food, "food", "the land")
