"""Players arriving and leaving."""

import re
from collections.abc import Iterable
from typing import Literal

from lawspeaker.engine import core
from lawspeaker.engine.attributes import HOST, PLAYERS, Player
from lawspeaker.engine.audience import EVERYONE
from lawspeaker.engine.events import Event, OutsideTheRules
from lawspeaker.engine.game import Game

LONGEST_PLAYER_NAME = 30
_RESERVED = {HOST, "the host", "admin", "the admin", "none", "nobody", "everyone", "spectator"}


def name_objection(name: str, taken: Iterable[str]) -> str | None:
    if not re.fullmatch(rf"\w[\w .'-]{{0,{LONGEST_PLAYER_NAME - 1}}}", name) or name != " ".join(name.split()):
        return (
            f'"{name[:40]}" cannot be a player\'s name. Use up to {LONGEST_PLAYER_NAME} letters, digits, '
            "single spaces, hyphens, apostrophes and full stops."
        )
    if name.casefold() in _RESERVED:
        return f'"{name}" is a word of the game, so no player may be called that.'
    if name.casefold() in (other.casefold() for other in taken):
        return f'Two players cannot both be called "{name}".'
    return None


@core.rule.carry_out(core.Joined)
def take_a_seat(game: Game, joined: core.Joined) -> None:
    game._state.write(PLAYERS.id, joined.player, game._count(PLAYERS.id))
    game[core.IS_BOT, joined.player], game[core.WAS_A_BOTS, joined.player] = joined.is_bot, False
    game[core.LAST_ACTIVE, joined.player] = game.now
    if game[core.WAS_A_HOSTS, joined.player]:
        _note_whether_a_host_plays(game, joined.player, True)
    game._call(game.law.clauses("equip", None), joined.player)


@core.rule.carry_out(core.Left)
def give_up_the_seat(game: Game, left: core.Left) -> None:
    game[core.WAS_A_BOTS, left.player] = game[core.IS_BOT, left.player]
    game.destroy(PLAYERS, left.player)
    game[core.WAS_A_HOSTS, left.player] = left.player in game[core.HOST_SEATS]
    game[core.IS_ON_OFFER, left.player] = False
    _note_whether_a_host_plays(game, left.player, False)


@core.rule.carry_out(core.SeatTaken)
def note_who_sits_there(game: Game, taken: core.SeatTaken) -> None:
    game[core.IS_ON_OFFER, taken.seat] = False
    _note_whether_a_host_plays(game, taken.seat, taken.by_host)


@core.rule.carry_out(core.SeatOpened)
def await_a_person(game: Game, opened: core.SeatOpened) -> None:
    game[core.IS_BOT, opened.seat] = game[core.IS_ON_OFFER, opened.seat] = False
    _note_whether_a_host_plays(game, opened.seat, False)


def _note_whether_a_host_plays(game: Game, seat: Player, does: bool) -> None:
    others = tuple(other for other in game[core.HOST_SEATS] if other != seat)
    game[core.HOST_SEATS] = (*others, seat) if does else others


@core.rule.event("{seat} offers their seat to a successor.", seen_by=EVERYONE)
class SeatOffered(Event, OutsideTheRules):
    seat: Player


@core.rule.event("{seat} keeps their seat after all.", seen_by=EVERYONE)
class SeatKept(Event, OutsideTheRules):
    seat: Player


@core.rule.carry_out(SeatOffered)
@core.rule.carry_out(SeatKept)
def note_the_offer(game: Game, event: SeatOffered | SeatKept) -> None:
    game[core.IS_ON_OFFER, event.seat] = isinstance(event, SeatOffered)


@core.rule.event("Another host is invited.", seen_by=EVERYONE)
class HostInvited(Event, OutsideTheRules):
    pass


@core.rule.event("{account} {change} a host of the game.", seen_by=EVERYONE)
class HostsChanged(Event, OutsideTheRules):
    account: str
    change: Literal["is now", "is no longer"]
    seat: Player | None  # that they play


@core.rule.carry_out(HostsChanged)
def note_which_seat_they_play(game: Game, changed: HostsChanged) -> None:
    if changed.seat:
        _note_whether_a_host_plays(game, changed.seat, changed.change == "is now")


@core.rule.event("Nobody came for the seat of {seat}, so a bot plays it.", seen_by=EVERYONE)
class BotSeated(Event, OutsideTheRules):
    seat: Player


@core.rule.carry_out(BotSeated)
def a_bot_takes_over(game: Game, seated: BotSeated) -> None:
    game[core.IS_BOT, seated.seat] = True


@core.rule.event("The host lets {who} watch the game.", seen_by=EVERYONE)
class WatchingChanged(Event, OutsideTheRules):
    who: Literal["anyone with its address", "only those with a seat"]
