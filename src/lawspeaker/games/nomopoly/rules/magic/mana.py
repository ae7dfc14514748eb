"""Each player starts with {starting_mana} Mana Energy (ME), which has no limit and cannot be traded. Each hour, on the
hour, a player earns {hourly_income} ME and then pays all their upkeep. If that leaves them with less than nothing,
everything that has an upkeep ends. The balance may stay negative."""

from math import ceil, floor
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.engine.notation import Decimal
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.procedure import edits
from lawspeaker.procedure.standstill import STANDING_STILL

PLACES = 6  # of decimals, to which every sum is exact


class Energies(Decimal):
    def spell(self, value: float) -> str:
        return f"{value + 0:.15g}"


Energy = Annotated[float, Energies()]
Figure = Annotated[float, Meta(ge=0, le=1_000_000), Energies()]

rule = Rule("nomopoly/mana", "Mana", needs=[calendar.rule])
STARTING_MANA = rule.setting("starting_mana", Figure, 100)
HOURLY_INCOME = rule.setting("hourly_income", Figure, 0.5)

# Quiet hours are not struck. MANA is a balance as of the hour in the outlook, and the query `mana` adds those since.
MANA = rule.attribute("mana", of=Player, holds=Energy, default=0, seen_by=EVERYONE)
# (that hour, what a quiet hour adds to the balance, what it diverts, the next hour that will not be quiet)
Outlook = tuple[int, float, float, int | None]
OUTLOOK = rule.attribute("_outlook", of=Player, holds=Outlook, default=(0, 0, 0, None), seen_by=EVERYONE)


@rule.event(seen_by=EVERYONE)
class Hour(calendar.Upkeep):
    """One of a player's hours in which something changes."""

    player: Player


@rule.event("{player} runs out of mana.", seen_by=EVERYONE)
class RanDry(Event):
    """Each rule ends whatever of its own has an upkeep."""

    player: Player


@rule.event(seen_by=EVERYONE)
class Diverted(Event):
    player: Player
    amount: Energy


@rule.query
def mana(game: View, player: Player) -> Energy:
    return round(game[MANA, player] + game[OUTLOOK, player][1] * _quiet_hours(game, player), PLACES)


MANA.brought_up_to_date = mana


# A rule that changes the answer to one of the next three queries calls `look_ahead`.
@rule.query
def upkeep(game: View, player: Player) -> Energy:
    return 0


@rule.query
def diversion(game: View, player: Player) -> Energy | None:
    """Unless this is None, whatever is left after each hour's upkeep is `Diverted`. The hour in which as much as
    this has gone is an `Hour`."""
    return None


@rule.query
def watched(game: View, player: Player) -> bool:
    """Whether the next hour must be an `Hour`, however quiet."""
    return False


def yet_to_be_diverted(game: View, player: Player) -> float:
    """What quiet hours have diverted that no event has told of so far."""
    return round(game[OUTLOOK, player][2] * _quiet_hours(game, player), PLACES)


def gain(game: Game, player: Player, amount: float) -> None:
    """A loss, if negative."""
    settle(game, player)
    game[MANA, player] = round(game[MANA, player] + amount, PLACES)


def settle(game: Game, player: Player) -> None:
    """Bring the quiet hours to account."""
    hour, drift, diverted, due = game[OUTLOOK, player]
    if hours := _quiet_hours(game, player):
        gone, game[MANA, player] = yet_to_be_diverted(game, player), mana(game, player)
        game[OUTLOOK, player] = (hour + hours, drift, diverted, due)
        if gone:
            game.happen(Diverted(player, gone))


def look_ahead(game: Game, player: Player) -> None:
    """Work out what the coming hours do, and set a timer for the first that is not quiet."""
    settle(game, player)
    hour, _, _, was_due = game[OUTLOOK, player]
    drift, diverted, wait = (0, 0, None) if game[STANDING_STILL] else _coming_hours(game, player)
    due = None if wait is None else hour + wait
    game[OUTLOOK, player] = (hour, drift, diverted, due)
    if due is None:
        game.cancel(Hour(player))
    elif due != was_due:
        game.schedule(Hour(player), hours=calendar.hours_until(game, due))


def _coming_hours(game: View, player: Player) -> tuple[float, float, int | None]:
    """What each adds, what each diverts, and which of them is the first that is not quiet."""
    balance, cost, room = game[MANA, player], upkeep(game, player), diversion(game, player)
    net = round(game[HOURLY_INCOME] - cost, PLACES)
    if watched(game, player) or (cost and balance + net < 0) or (room is not None and (balance or room <= 0)):
        return 0, 0, 1
    if room is not None:
        return 0, net, ceil(round(room / net, PLACES)) or 1 if net else None
    return net, 0, floor(round(balance / -net, PLACES)) + 1 if net < 0 else None


def _quiet_hours(game: View, player: Player) -> int:
    hour, _, _, due = game[OUTLOOK, player]
    now = calendar.hour_now(game)
    return max((now if due is None else min(now, due - 1)) - hour, 0)


@rule.equip
def a_starting_balance(game: Game, player: Player) -> None:
    game[MANA, player] = game[STARTING_MANA]
    look_ahead(game, player)


@rule.carry_out(Hour)
def earn_and_then_pay(game: Game, struck: Hour) -> None:
    player = struck.player
    gain(game, player, game[HOURLY_INCOME] - upkeep(game, player))
    game[OUTLOOK, player] = (game[OUTLOOK, player][0] + 1, 0, 0, None)
    if game[MANA, player] < 0 and upkeep(game, player):
        game.happen(RanDry(player))
    if diversion(game, player) is not None and (left := game[MANA, player]) > 0:
        game[MANA, player] = 0
        game.happen(Diverted(player, left))
    look_ahead(game, player)


@rule.whenever(MANA, STANDING_STILL)
def the_outlook_is_kept_true(game: Game) -> None:
    changed = game.players if core.is_amended(game) or game.changed(STANDING_STILL) else game.changed(MANA)
    for player in game.players:
        if player in changed:
            look_ahead(game, player)


@rule.replace(edits.Edit)
def an_edit_sets_the_balance_as_of_now(game: Game, edit: edits.Edit) -> None:
    for player in game.players if edit.attribute == MANA.id else ():
        settle(game, player)
