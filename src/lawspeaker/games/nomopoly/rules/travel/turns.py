"""A player may take a turn {rest_hours} after their last, and the first at once. One who has not done so
{grace_hours} later is fined {late_fine}, and it is taken for them. Buying, casting, using items and trading need no
turn."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure import choices
from lawspeaker.procedure.money import Dollars, fine

rule = Rule("nomopoly/turns", "Turns", needs=[calendar.rule, null_space.rule, money.rule])
REST_HOURS = rule.hours("rest_hours", 72)
GRACE_HOURS = rule.hours("grace_hours", 48)
LATE_FINE = rule.setting("late_fine", Dollars, 100)
TURN_DUE = rule.attribute("turn_due", of=Player, holds=bool, default=False, seen_by=EVERYONE)
UNDER_WAY = rule.attribute("_under_way", of=Player, holds=bool, default=False, seen_by=EVERYONE)


class UsesTurn(Action):
    """Its clause calls `begin`, and `finish` once it is done."""


@rule.action("roll", "roll [the] dice", "take [my] [a] turn", seen_by=EVERYONE)
class Roll(UsesTurn):
    """Take your turn: roll and move, or come back from the Null Space."""


@rule.event(seen_by=EVERYONE, awaited="{player} may take a turn")
class FallsDue(calendar.Expiry):
    player: Player


@rule.event(seen_by=EVERYONE, awaited="The turn of {player} is taken for them")
class Overdue(calendar.ForcedTurn):
    player: Player


@rule.event("{player} is fined {amount} for lateness, and their turn is taken for them.", seen_by=EVERYONE)
class Fined(Event):
    player: Player
    amount: Dollars


@rule.event(seen_by=EVERYONE)
class TurnBegan(Event):
    player: Player


@rule.event(seen_by=EVERYONE)
class SetsOut(Event):
    """The ordinary turn of a player who is on a board."""

    player: Player
    forced: bool


@rule.event(seen_by=EVERYONE)
class TurnEnded(Event):
    player: Player


def begin(game: Game, player: Player) -> None:
    if game[UNDER_WAY, player]:
        game.happen(TurnEnded(player))
    game.happen(TurnBegan(player))


def finish(game: Game, player: Player) -> None:
    """A turn lasts until every choice that it has raised is made."""
    if game[UNDER_WAY, player] and not choices.open_to(game, player):
        game.happen(TurnEnded(player))


def _take(game: Game, player: Player, *, forced: bool) -> None:
    begin(game, player)
    if null_space.holds(game, player):
        null_space.bring_back(game, player)
    else:
        game.happen(SetsOut(player, forced))
    finish(game, player)


@rule.equip
def the_first_turn_comes_at_once(game: Game, player: Player) -> None:
    game.happen(FallsDue(player))


@rule.carry_out(FallsDue)
def the_clock_starts(game: Game, due: FallsDue) -> None:
    game[TURN_DUE, due.player] = True
    game.schedule(Overdue(due.player), hours=game[GRACE_HOURS])


@rule.bar(UsesTurn)
def only_when_a_turn_is_due(game: View, player: Player) -> str | None:
    return None if game[TURN_DUE, player] else "Your next turn is not due yet."


@rule.carry_out(Roll)
def the_player_takes_it(game: Game, roll: Roll) -> None:
    _take(game, roll.actor, forced=False)


@rule.carry_out(Overdue)
def it_is_taken_for_them(game: Game, overdue: Overdue) -> None:
    game.happen(Fined(overdue.player, game[LATE_FINE]))
    _take(game, overdue.player, forced=True)


@rule.carry_out(Fined)
def the_fine_is_paid(game: Game, fined: Fined) -> None:
    fine(game, fined.player, fined.amount)


@rule.carry_out(TurnBegan)
def the_wait_for_the_next_begins(game: Game, began: TurnBegan) -> None:
    game[TURN_DUE, began.player], game[UNDER_WAY, began.player] = False, True
    game.cancel(Overdue(began.player))
    game.schedule(FallsDue(began.player), hours=game[REST_HOURS])


@rule.carry_out(TurnEnded)
def it_is_over(game: Game, ended: TurnEnded) -> None:
    game[UNDER_WAY, ended.player] = False


@rule.after(choices.Choice)
def the_last_choice_ends_it(game: Game, choice: choices.Choice) -> None:
    finish(game, choice.player)


@rule.whenever(core.NUMBER)
def so_does_the_repeal_of_that_choice(game: Game) -> None:
    for player in game.where(UNDER_WAY, True):
        finish(game, player)


@rule.adjust(core.owed)
def a_turn_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, "Take your turn") if game[TURN_DUE, player] else owed


@invariant(rule)
def every_player_has_a_turn_coming(game: View) -> bool:
    coming = (game[TURN_DUE, player] or game.is_scheduled(FallsDue(player)) for player in game.players)
    return bool(game[core.OUTCOME]) or all(coming)
