"""Each player has a name of their own. The founders start on the first square of A. The host may admit a newcomer at
any time, who starts on the Null Space with their twin on a random square of M. A player may resign, and one who sends
no command for {absence_hours} hours is removed, with their twin and their buildings, unless they have said that they
are away."""

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.procedure import players

rule = Rule("nomopoly/players", "Players", needs=[boards.rule], includes=[players.rule])
LEFT_FOR_ABSENCE = rule.attribute("_left_for_absence", of=str, holds=bool | None, seen_by=EVERYONE)  # for each leaver
BEGUN = rule.variable("_begun", holds=bool, default=False, seen_by=EVERYONE)


@rule.event()
class Absence(calendar.Recurring):
    """It is secret because a secret command puts it back."""

    place_among_ties = calendar.Expiry.place_among_ties
    every = calendar.regularly(rule, "absence_hours", 21 * calendar.DAY)

    player: Player

    @classmethod
    def running(cls, game: View) -> list["Absence"]:
        return [cls(player) for player in game.players]


@rule.event("{player} has been away too long.", seen_by=EVERYONE)
class Lapsed(Event):
    player: Player


@rule.query
def starts_on_a_board(game: View) -> bool:
    """Whether a player who joined now would start on the first square of A, and their twin on that of M."""
    return not game[BEGUN]


@rule.after(core.Founded)
@rule.after(core.Enacted)
def whoever_comes_next_is_late(game: Game, event: Event) -> None:
    game[BEGUN] = True


@rule.equip
def a_place_to_start(game: Game, player: Player) -> None:
    if starts_on_a_board(game) and game[boards.SQUARE, player] == boards.NULL:
        game[boards.SQUARE, player] = boards.first(game, "a")
    game[LEFT_FOR_ABSENCE, player] = None
    calendar.again(game, Absence(player))


@rule.after(Action)
def any_command_shows_presence(game: Game, action: Action) -> None:
    if action.stands_alone and game.exists(PLAYERS, action.actor):
        calendar.again(game, Absence(action.actor))


@rule.carry_out(Absence)
def the_absent_lapse(game: Game, absence: Absence) -> None:
    if players.excused(game, absence.player):
        calendar.again(game, absence)
    else:
        game.happen(Lapsed(absence.player))


@rule.carry_out(Lapsed)
def they_are_removed(game: Game, lapsed: Lapsed) -> None:
    game.happen(core.Left(lapsed.player))
    game[LEFT_FOR_ABSENCE, lapsed.player] = True


@rule.after(core.Left)
def a_leaver_is_remembered(game: Game, left: core.Left) -> None:
    game[LEFT_FOR_ABSENCE, left.player] = False
