"""Winning is checked once each action or timer has been wholly resolved. All who qualify together win together, and the
game ends. If fewer than {armageddon_size} numbers exist, everyone loses by Armageddon, which outranks any win. After
{backstop_hours} hours those with the most laps win.

Among people a result is provisional until all of them accept it or {accept_hours} pass."""

from collections.abc import Iterable

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure import ending

rule = Rule("nomopoly/game-end", "The end of the game", needs=[boards.rule], includes=[ending.rule])
ARMAGEDDON_SIZE = rule.parameter("armageddon_size", 10)
QUALIFIED = rule.attribute("_qualified", of=Player, holds=bool, default=False, seen_by=EVERYONE)
DOOMED = rule.variable("_doomed", holds=bool, default=False, seen_by=EVERYONE)


@rule.event("{player} wins by {feat}.", seen_by=EVERYONE)
class Wins(Event):
    player: Player
    feat: str


@rule.event("Everyone loses by {calamity}.", seen_by=EVERYONE)
class AllLose(Event):
    calamity: str


@rule.event(seen_by=EVERYONE)
class Reckoning(Event):
    """It follows at once, so that it knows of everyone who qualified in the same action."""

    place_among_ties = calendar.Expiry.place_among_ties - 1


@rule.event(seen_by=EVERYONE)
class Victory(Event):
    winners: tuple[Player, ...]


@rule.event("Time is up, and the most laps win.", seen_by=EVERYONE, awaited="The most laps win")
class Backstop(calendar.Recurring):
    every = calendar.regularly(rule, "backstop_hours", 1000 * calendar.DAY)


def win(game: Game, winners: Iterable[Player], feat: str) -> None:
    """For each way of winning to call, from a `whenever` clause as narrow as it can be."""
    for player in winners:
        if not (game[QUALIFIED, player] or game[ending.OUTCOME]):
            game.happen(Wins(player, feat))


def lose(game: Game, calamity: str) -> None:
    if not (game[DOOMED] or game[ending.OUTCOME]):
        game.happen(AllLose(calamity))


def leaders(game: View) -> list[Player]:
    most = max((game[LAPS, player] for player in game.players), default=0)
    return [player for player in game.players if game[LAPS, player] == most]


@rule.carry_out(Wins)
def they_qualify(game: Game, wins: Wins) -> None:
    game[QUALIFIED, wins.player] = True
    game.schedule(Reckoning())


@rule.carry_out(AllLose)
def all_are_doomed(game: Game, all_lose: AllLose) -> None:
    game[DOOMED] = True
    game.schedule(Reckoning())


@rule.carry_out(Reckoning)
def a_loss_outranks_any_win(game: Game, reckoning: Reckoning) -> None:
    winners = tuple(player for player in game.players if game[QUALIFIED, player])
    if game[DOOMED]:
        ending.declare(game, "lost", ())
    elif winners:
        game.happen(Victory(winners))
    game[DOOMED] = False
    game.clear(QUALIFIED)


@rule.carry_out(Victory)
def the_game_ends(game: Game, victory: Victory) -> None:
    ending.declare(game, "won", victory.winners)


@rule.whenever(boards.NUMBERS)
def too_few_squares_is_armageddon(game: Game) -> None:
    if boards.size(game) < game[ARMAGEDDON_SIZE]:
        lose(game, "Armageddon")


@rule.on_enact
def the_clock_starts(game: Game) -> None:
    calendar.again(game, Backstop())


@rule.carry_out(Backstop)
def the_most_laps_win(game: Game, backstop: Backstop) -> None:
    ending.declare(game, "won" if game.players else "lost", leaders(game))


@rule.adjust(core.headline)
def who_leads(game: View, headline: str) -> str:
    ahead = leaders(game)
    if headline or not ahead:
        return headline or "Nobody is playing"
    lead = f"{ahead[0]} leads" if len(ahead) == 1 else "The lead is shared"
    return f"{lead}, on lap {game[LAPS, ahead[0]] + 1}"
