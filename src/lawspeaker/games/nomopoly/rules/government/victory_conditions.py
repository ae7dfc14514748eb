"""Laps alone no longer win. A player wins by meeting all of these at once:

- They have {laps_needed} or more laps.
- Their Monopoly Money is not negative.
- They are not bankrupt.
- They carry a Rare item.
- They are not on the Null Space.
- They have no wounds.
- Their Honor is above 0.
- A twin of theirs stands on their own number, on any board or level."""

from lawspeaker.engine import Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, null_space, square_conditions
from lawspeaker.games.nomopoly.rules.creatures import evil_twins
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION
from lawspeaker.games.nomopoly.rules.fighting import honor, wounds
from lawspeaker.games.nomopoly.rules.government import game_end, lap_victory
from lawspeaker.games.nomopoly.rules.things import items, monopoly_money, rare_items
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY
from lawspeaker.games.nomopoly.rules.travel import laps
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure.money import MONEY, bankrupt

rule = Rule(
    "nomopoly/victory-conditions",
    "Victory conditions",
    needs=[game_end.rule, laps.rule, monopoly_money.rule, rare_items.rule, wounds.rule, honor.rule, evil_twins.rule],
)
LAPS_NEEDED = rule.parameter("laps_needed", 20)


@rule.query
def unmet(game: View, player: Player) -> tuple[str, ...]:
    """The conditions that a player has yet to meet."""
    numbers = {boards.number_of(square) for square in boards.locations(game, player, "exposed")}
    met = {
        "laps": game[LAPS, player] >= game[LAPS_NEEDED],
        "Monopoly Money": game[MONOPOLY_MONEY, player] >= 0,
        "solvency": not bankrupt(game, player),
        "a Rare item": rare_items.carries_one(game, player),
        "a board": not null_space.holds(game, player),
        "health": not game[wounds.WOUNDS, player],
        "Honor": game[honor.HONOR, player] > 0,
        "a twin": any(boards.number_of(game[POSITION, twin]) in numbers for twin in evil_twins.twins_of(game, player)),
    }
    return tuple(condition for condition, is_met in met.items() if not is_met)


@rule.whenever(
    *(LAPS, MONOPOLY_MONEY, MONEY, items.HOLDER, boards.SQUARE, boards.NUMBERS, wounds.WOUNDS, honor.HONOR, POSITION),
    square_conditions.SNOWBLASTED,  # it moves what lies on a successor
    overrides=[lap_victory.enough_laps_win],
)
def meeting_all_eight_wins(game: Game) -> None:
    needed = game[LAPS_NEEDED]
    winners = [player for player in game.players if game[LAPS, player] >= needed and not unmet(game, player)]
    game_end.win(game, winners, "meeting the victory conditions")
