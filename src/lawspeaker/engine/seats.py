"""Players arriving and leaving."""

import re
from collections.abc import Iterable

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
    game[core.IS_BOT, joined.player] = joined.is_bot
    game[core.LAST_ACTIVE, joined.player] = game.now
    game._call(game.law.clauses("equip", None), joined.player)


@core.rule.carry_out(core.Left)
def give_up_the_seat(game: Game, left: core.Left) -> None:
    game.destroy(PLAYERS, left.player)
    if game[core.HOST_SEAT] == left.player:
        game[core.HOST_SEAT] = None


@core.rule.carry_out(core.SeatTaken)
def note_who_sits_there(game: Game, taken: core.SeatTaken) -> None:
    if taken.by_host:
        game[core.HOST_SEAT] = taken.seat


@core.rule.carry_out(core.SeatOpened)
def await_a_person(game: Game, opened: core.SeatOpened) -> None:
    game[core.IS_BOT, opened.seat] = False
    if game[core.HOST_SEAT] == opened.seat:
        game[core.HOST_SEAT] = None


@core.rule.event("Nobody came for the seat of {seat}, so a bot plays it.", seen_by=EVERYONE)
class BotSeated(Event, OutsideTheRules):
    seat: Player


@core.rule.carry_out(BotSeated)
def a_bot_takes_over(game: Game, seated: BotSeated) -> None:
    game[core.IS_BOT, seated.seat] = True
