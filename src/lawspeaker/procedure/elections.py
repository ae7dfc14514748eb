"""When an office is vacant, players have {nomination_hours} in which to stand for it. Nobody may put another's name
forward. If nobody stands, that time starts again, and a lone candidate is elected at its end.

Among several candidates there is a public vote of {election_hours}. Each player has one vote, and may change it. The
most votes wins, and lots are drawn among those who tie.

The holder serves until they step down, leave the game or are replaced. A proposal may create an office, and may
appoint a player to one."""

from typing import Literal

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import polls, voting
from lawspeaker.procedure.offices import HOLDER, OFFICES, OfficeId
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/elections", "Elections", includes=[polls.rule], fills="elections")
NOMINATION_HOURS = rule.hours("nomination_hours", 96)
ELECTION_HOURS = rule.hours("election_hours", 96)

STAGE = rule.attribute("election", of=OfficeId, holds=Literal["nominations", "voting"] | None, seen_by=EVERYONE)
NOMINEES = rule.attribute("nominees", of=OfficeId, holds=tuple[Player, ...], default=(), seen_by=EVERYONE)


@rule.action(
    "stand for {office}",
    "nominate myself for {office}",
    "nominate myself as {office}",
    text="{actor} stands for election as {office}.",
    seen_by=EVERYONE,
)
class Stand(Action, Business):
    """Put yourself forward for a vacant office."""

    office: OfficeId


@rule.event("Nominations are open for {office}.", seen_by=EVERYONE)
class NominationsOpen(Event):
    office: OfficeId


@rule.event(seen_by=EVERYONE, awaited="Nominations close for {office}")
class NominationsClose(Event, Business):
    office: OfficeId


@rule.event("Voting opens for {office}, among {nominees}.", seen_by=EVERYONE)
class PollOpens(Event):
    office: OfficeId
    nominees: tuple[Player, ...]


@rule.event(seen_by=EVERYONE, awaited="Voting closes for {office}")
class PollCloses(Event, Business):
    office: OfficeId


def nominees(game: View, office: OfficeId) -> list[Player]:
    return [player for player in game[NOMINEES, office] if game.exists(PLAYERS, player)]


@rule.whenever(HOLDER, STAGE)
def a_vacancy_calls_an_election(game: Game) -> None:
    for office, _ in game.items(STAGE):
        if office not in game[OFFICES] or game[HOLDER, office]:
            _end_the_election(game, office)
    for office in game[OFFICES]:
        if not (game[HOLDER, office] or game[STAGE, office]):
            game.happen(NominationsOpen(office))


@rule.on_enact
def so_does_an_office_that_was_vacant_already(game: Game) -> None:
    a_vacancy_calls_an_election(game)


@rule.carry_out(NominationsOpen)
def start_the_clock(game: Game, opened: NominationsOpen) -> None:
    game[STAGE, opened.office] = "nominations"
    game.schedule(NominationsClose(opened.office), hours=game[NOMINATION_HOURS])


@rule.bar(Stand)
def there_must_be_a_vacancy(game: View, player: Player) -> str | None:
    return None if game.where(STAGE, "nominations") else "No office is open for nominations."


@rule.refuse(Stand)
def once_while_nominations_are_open(game: View, stand: Stand) -> str | None:
    if game[STAGE, stand.office] != "nominations":
        return f"Nominations for {OFFICES.label(game, stand.office)} are not open."
    return "You are standing already." if stand.actor in game[NOMINEES, stand.office] else None


@rule.carry_out(Stand)
def put_their_name_down(game: Game, stand: Stand) -> None:
    game[NOMINEES, stand.office] += (stand.actor,)


@rule.carry_out(NominationsClose)
def several_candidates_go_to_a_vote(game: Game, closes: NominationsClose) -> None:
    office, standing = closes.office, nominees(game, closes.office)
    if len(standing) > 1:
        game.happen(PollOpens(office, tuple(standing)))
    elif standing:
        polls.install_one_of(game, standing, office)
    else:  # with no line of history, since an office may go unwanted for years
        game.schedule(closes, hours=game[NOMINATION_HOURS])


@rule.carry_out(PollOpens)
def open_the_poll(game: Game, opens: PollOpens) -> None:
    game[STAGE, opens.office] = "voting"
    game.schedule(PollCloses(opens.office), hours=game[ELECTION_HOURS])


@rule.adjust(polls.candidates)
def the_nominees_are_voted_on(game: View, others: tuple[Player, ...], office: OfficeId) -> tuple[Player, ...]:
    return tuple(nominees(game, office)) if game[STAGE, office] == "voting" else others


@rule.carry_out(PollCloses)
def the_most_votes_wins(game: Game, closes: PollCloses) -> None:
    if leaders := polls.count(game, closes.office) or nominees(game, closes.office):
        polls.install_one_of(game, leaders, closes.office)
    _end_the_election(game, closes.office)


def _end_the_election(game: Game, office: OfficeId) -> None:
    game[STAGE, office], game[NOMINEES, office] = None, ()
    game.cancel(NominationsClose(office))
    game.cancel(PollCloses(office))
    for voter in game.players:
        game[polls.CHOICE, (office, voter)] = None


@rule.adjust(core.owed)
def votes_are_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    unanswered = [office for office in game.where(STAGE, "voting") if not game[polls.CHOICE, (office, player)]]
    if not unanswered or player not in polls.electors(game) or not voting.is_present(game, player):
        return owed
    return (*owed, *(f"Vote in the election for {OFFICES.label(game, office)}" for office in unanswered))
