"""Each player, past or present, has a status: Active, Winner, Inactive, Withdrawn or Eliminated. A newcomer is Active.
One who is removed for absence is Inactive. One who posts a message that ends "Therefore, I Withdraw from Nomopoly V",
signed or not, is Withdrawn, and their letter is kept on show. One who leaves in any other way is Eliminated. These
keep only their name and status: their money, items, buildings, twins, offices, bets, votes and open proposals go.

An Inactive player may rejoin at any time, and a Withdrawn one after {withdrawal_hours}, which takes their letter down.
They start as a newcomer would.

Whoever would win becomes a Winner. The game ends, and the Winners win, once there is a Winner and also someone Active.
If everyone is a Winner, play goes on until that changes, or for {all_winners_hours}. A loss by all overrides this."""

import re
from typing import Literal

from lawspeaker.engine import (
    CANCEL,
    EVERYONE,
    PLAYERS,
    Action,
    Cancel,
    Event,
    Game,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    core,
)
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.government import game_end, history, players
from lawspeaker.procedure import disputes, ending, proposals, voting
from lawspeaker.procedure.players import Admit, most_seats

rule = Rule("nomopoly/player-status", "Player status", needs=[players.rule, game_end.rule, history.rule])
WITHDRAWAL_HOURS = rule.hours("withdrawal_hours", calendar.WEEK)
ALL_WINNERS_HOURS = rule.hours("all_winners_hours", calendar.WEEK)

Status = Literal["Active", "Winner", "Inactive", "Withdrawn", "Eliminated"]
PLAYING = ("Active", "Winner")
CLOSING_WORDS = "Therefore, I Withdraw from Nomopoly V"

# These are kept by name, so that they outlast the seat.
STATUS = rule.attribute("player_status", of=str, holds=Status | None, seen_by=EVERYONE)
LETTER = rule.attribute("letter_of_withdrawal", of=str, holds=Prose, default="", seen_by=EVERYONE)


@rule.action("rejoin", text="{actor} asks to come back.", seen_by=EVERYONE, sender=Sender.LEAVER)
class Rejoin(Action):
    """Come back to the game, as if you were new."""


@rule.event("{name} is now {status}.", seen_by=EVERYONE)
class Becomes(Event):
    name: str
    status: Status


@rule.event(seen_by=EVERYONE, awaited="{name} may rejoin")
class MayRejoin(calendar.Expiry):
    name: str


@rule.event(seen_by=EVERYONE, awaited="With nobody else to beat, the Winners win")
class NobodyCame(calendar.Expiry):
    pass


def winners(game: View) -> list[Player]:
    return [player for player in game.players if game[STATUS, player] == "Winner"]


def is_a_letter(message: str, writer: Player) -> bool:
    return bool(re.search(rf"{CLOSING_WORDS}\.?(?:[\s,\u2013\u2014-]{{1,10}}{re.escape(writer)}\.?)?\s*$", message))


@rule.on_enact
def those_who_have_gone_already(game: Game) -> None:
    for name, was_absent in game.items(players.LEFT_FOR_ABSENCE):
        game[STATUS, name] = "Inactive" if was_absent else "Eliminated"


@rule.equip
def a_player_starts_active(game: Game, player: Player) -> None:
    game[STATUS, player], game[LETTER, player] = "Active", ""
    game.cancel(MayRejoin(player))


@rule.carry_out(Becomes)
def it_is_their_status(game: Game, becomes: Becomes) -> None:
    game[STATUS, becomes.name] = becomes.status


@rule.carry_out(players.Lapsed, before=[players.they_are_removed])
def the_absent_are_inactive(game: Game, lapsed: players.Lapsed) -> None:
    game.happen(Becomes(lapsed.player, "Inactive"))


@rule.after(history.Post)
def a_letter_withdraws_its_writer(game: Game, post: history.Post) -> None:
    if is_a_letter(post.message, post.actor):
        game[LETTER, post.actor] = post.message
        game.schedule(MayRejoin(post.actor), hours=game[WITHDRAWAL_HOURS])
        game.happen(Becomes(post.actor, "Withdrawn"))


@rule.whenever(STATUS)
def only_the_active_and_winners_play(game: Game) -> None:
    for player in game.players:
        if game[STATUS, player] not in PLAYING:
            game.happen(core.Left(player))


@rule.after(core.Left)
def any_other_leaver_is_eliminated(game: Game, left: core.Left) -> None:
    if game[STATUS, left.player] in (*PLAYING, None):
        game.happen(Becomes(left.player, "Eliminated"))


@rule.after(core.Left, after=[voting.a_leavers_votes_go])
def their_proposals_go(game: Game, left: core.Left) -> None:
    for proposal in proposals.open_by(game, left.player):
        proposals.retract(game, proposal, "its author has left")


@rule.bar(Rejoin)
def only_the_inactive_and_in_time_the_withdrawn(game: View, name: Player) -> str | None:
    if game[STATUS, name] not in ("Inactive", "Withdrawn"):
        return "Only an Inactive or Withdrawn player may come back."
    if game.is_scheduled(MayRejoin(name)):
        return "You withdrew too recently."
    return "Every seat is taken." if len(game.players) >= most_seats(game) else None


@rule.carry_out(Rejoin)
def they_start_afresh(game: Game, rejoin: Rejoin) -> None:
    game.happen(core.Joined(rejoin.actor, game[core.WAS_A_BOTS, rejoin.actor]))


@rule.refuse(Admit)
def a_leaver_keeps_their_name(game: View, admit: Admit) -> str | None:
    for name, status in game.items(STATUS):
        if name.casefold() == admit.name.casefold() and status not in PLAYING:
            return f"{name} is {status}, and the name is still theirs."
    return None


@rule.replace(game_end.Wins)
def a_winner_need_not_win_twice(game: Game, wins: game_end.Wins) -> Cancel | None:
    return CANCEL if game[STATUS, wins.player] == "Winner" else None


@rule.carry_out(game_end.Victory, overrides=[game_end.the_game_ends])
def whoever_would_win_is_a_winner(game: Game, victory: game_end.Victory) -> None:
    for player in victory.winners:
        game.happen(Becomes(player, "Winner"))


@rule.whenever(STATUS, PLAYERS)
def the_winners_are_counted_again(game: Game) -> None:
    if not winners(game):
        game.cancel(NobodyCame())
    elif not game[ending.OUTCOME]:
        game.schedule(game_end.Reckoning())


@rule.after(game_end.Reckoning)
def some_but_not_all_end_the_game(game: Game, reckoning: game_end.Reckoning) -> None:
    if not (ahead := winners(game)) or game[ending.OUTCOME]:
        return
    if len(ahead) < len(game.players):
        ending.declare(game, "won", ahead)
    elif not game.is_scheduled(NobodyCame()):
        game.schedule(NobodyCame(), hours=game[ALL_WINNERS_HOURS])


@rule.carry_out(NobodyCame)
def they_all_win(game: Game, nobody_came: NobodyCame) -> None:
    ending.declare(game, "won", winners(game))


@rule.after(game_end.Backstop)
def so_is_whoever_leads_when_time_is_up(game: Game, backstop: game_end.Backstop) -> None:
    for player in game[ending.WINNERS]:
        if game[STATUS, player] != "Winner":
            game.happen(Becomes(player, "Winner"))


@rule.after(disputes.Overturned)
def an_overturned_win_is_no_win(game: Game, overturned: disputes.Overturned) -> None:
    for player in winners(game):
        game.happen(Becomes(player, "Active"))
