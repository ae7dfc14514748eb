"""A player is a citizen of A, of M or, at first, of neither. They may ask a board's President, who grants or denies it.
It is granted without them if the office is vacant, or they say nothing for {request_hours}. A President may revoke it,
and it then ends after {notice_hours}, unless the player has been granted citizenship since.

Each Saturday, whoever has no citizenship is sent to the Null Space, unhurt. A player is spared for {settling_hours}
from when this rule was enacted or, if later, from when they joined."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.government.offices import presidents
from lawspeaker.games.nomopoly.rules.government.offices.presidents import PRESIDENT, Board, Presiding, presided_over
from lawspeaker.procedure.offices import HOLDER

rule = Rule("nomopoly/citizenship", "Citizenship", needs=[null_space.rule], includes=[presidents.rule])
REQUEST_HOURS = rule.hours("request_hours", 72)
NOTICE_HOURS = rule.hours("notice_hours", 72)
SETTLING_HOURS = rule.hours("settling_hours", 14 * calendar.DAY)
CITIZENSHIP = rule.attribute("citizenship", of=Player, holds=Board | None, seen_by=EVERYONE)


@rule.action(
    "request citizenship [of] {board}",
    "request {board} citizenship",
    "request citizenship of [the] {board} board",
    "request citizenship of [the] {board}-board",
    text="{actor} asks to be a citizen of {board}.",
    seen_by=EVERYONE,
)
class Request(Action):
    """Ask to be a citizen of a board, which keeps you from exile."""

    board: Board


class Reply(Presiding):
    player: Player


@rule.action("grant citizenship to {player}", seen_by=EVERYONE)
class Grant(Reply):
    """Grant a request for citizenship of your board."""


@rule.action("deny citizenship to {player}", text="{actor} denies citizenship to {player}.", seen_by=EVERYONE)
class Deny(Reply):
    """Turn down a request for citizenship of your board."""


@rule.action(
    "revoke [the] citizenship of {player}",
    text="{actor} revokes the citizenship of {player}, with notice.",
    seen_by=EVERYONE,
)
class Revoke(Presiding):
    """Give a citizen of your board notice that their citizenship will end."""

    player: Player


@rule.event(
    "{player} is now a citizen of {board}.",
    seen_by=EVERYONE,
    awaited="{player} becomes a citizen of {board} unless denied",
)
class Naturalised(calendar.Expiry):
    """While it is on the clock, it is the player's request."""

    player: Player
    board: Board


@rule.event("{player} is no longer a citizen.", seen_by=EVERYONE, awaited="The citizenship of {player} ends")
class NoticeEnds(calendar.Expiry):
    player: Player


@rule.event(seen_by=EVERYONE, awaited="{player} needs a citizenship on Saturdays")
class Settled(calendar.Expiry):
    player: Player


@rule.event("{player} is a citizen of neither board, and is exiled.", seen_by=EVERYONE)
class Exiled(Event):
    player: Player


def request_of(game: View, player: Player) -> Naturalised | None:
    return next((asked for board in PRESIDENT if game.is_scheduled(asked := Naturalised(player, board))), None)


def is_secure(game: View, player: Player) -> bool:
    """Whether they are a citizen, and under no notice."""
    return game[CITIZENSHIP, player] is not None and not game.is_scheduled(NoticeEnds(player))


@rule.options(Reply, "player")
def applicants(game: View, president: Player) -> list[Player]:
    boards = presided_over(game, president)
    return [player for board in boards for player in game.players if game.is_scheduled(Naturalised(player, board))]


@rule.options(Revoke, "player")
def citizens(game: View, president: Player) -> list[Player]:
    theirs = (player for board in presided_over(game, president) for player in game.where(CITIZENSHIP, board))
    return [player for player in theirs if is_secure(game, player)]


def exile_the_stateless(game: Game) -> None:
    for player in game.where(CITIZENSHIP, None):
        if not (game.is_scheduled(Settled(player)) or null_space.holds(game, player)):
            game.happen(Exiled(player))


@rule.equip
def time_to_settle(game: Game, player: Player) -> None:
    game.schedule(Settled(player), hours=game[SETTLING_HOURS])


@rule.bar(Request)
def one_request_at_a_time(game: View, player: Player) -> str | None:
    return "Your request is waiting for an answer." if request_of(game, player) else None


@rule.refuse(Request)
def not_for_what_one_has(game: View, request: Request) -> str | None:
    has_it = game[CITIZENSHIP, request.actor] == request.board and is_secure(game, request.actor)
    return f"You are a citizen of {request.board} already." if has_it else None


@rule.carry_out(Request)
def it_waits_on_the_president(game: Game, request: Request) -> None:
    if game[HOLDER, PRESIDENT[request.board]] in (None, request.actor):
        game.happen(Naturalised(request.actor, request.board))
    else:
        game.schedule(Naturalised(request.actor, request.board), hours=game[REQUEST_HOURS])


@rule.bar(Reply, after=[presidents.only_a_president])
def someone_must_have_asked(game: View, president: Player) -> str | None:
    return None if applicants(game, president) else "Nobody is asking you for citizenship."


@rule.refuse(Reply)
def only_to_an_applicant(game: View, reply: Reply) -> str | None:
    return None if reply.player in applicants(game, reply.actor) else f"{reply.player} has not asked you."


@rule.carry_out(Reply)
def the_request_is_answered(game: Game, reply: Reply) -> None:
    if request := request_of(game, reply.player):
        game.cancel(request)
        if isinstance(reply, Grant):
            game.happen(request)


@rule.carry_out(Naturalised)
def it_ends_any_notice(game: Game, naturalised: Naturalised) -> None:
    game[CITIZENSHIP, naturalised.player] = naturalised.board
    game.cancel(NoticeEnds(naturalised.player))


@rule.bar(Revoke, after=[presidents.only_a_president])
def there_must_be_a_citizen(game: View, president: Player) -> str | None:
    return None if citizens(game, president) else "Your board has no citizen to give notice to."


@rule.refuse(Revoke)
def only_ones_own_citizens_and_once(game: View, revoke: Revoke) -> str | None:
    is_theirs = revoke.player in citizens(game, revoke.actor)
    return None if is_theirs else f"{revoke.player} is no citizen of your board, or has had notice already."


@rule.carry_out(Revoke)
def notice_is_given(game: Game, revoke: Revoke) -> None:
    game.schedule(NoticeEnds(revoke.player), hours=game[NOTICE_HOURS])


@rule.carry_out(NoticeEnds)
def they_are_stateless(game: Game, notice: NoticeEnds) -> None:
    game[CITIZENSHIP, notice.player] = None


@rule.carry_out(Exiled)
def to_the_null_space(game: Game, exiled: Exiled) -> None:
    null_space.banish(game, exiled.player)


@rule.adjust(core.owed)
def answers_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, *(f"Grant or deny citizenship to {applicant}" for applicant in applicants(game, player)))
