"""Votes for an office: one each, which may be changed. The most votes wins, and a draw of lots settles a tie."""

from collections import Counter

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Prose, Rule, View, core
from lawspeaker.procedure import offices
from lawspeaker.procedure.offices import OFFICES, OfficeId
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/polls", "Polls", includes=[offices.rule])
CHOICE = rule.attribute("office_vote", of=tuple[OfficeId, Player], holds=Player | None, seen_by=EVERYONE)


@rule.action(
    "elect {candidate} as {office}",
    "vote for {candidate} as {office}",
    text="{actor} votes for {candidate} as {office}.",
    seen_by=EVERYONE,
)
class Elect(Action, Business):
    """Vote for someone to hold an office, or change your vote."""

    candidate: Player
    office: OfficeId


@rule.event("The votes for {office}: {totals}.", seen_by=EVERYONE)
class Counted(Event):
    office: OfficeId
    totals: Prose


@rule.query
def candidates(game: View, office: OfficeId) -> tuple[Player, ...]:
    """Those who may be voted for just now."""
    return ()


@rule.query
def electors(game: View) -> tuple[Player, ...]:
    return tuple(core.people(game) or game.players)


def count(game: Game, office: OfficeId) -> list[Player]:
    """Publish the totals, and return the candidates with the most votes. With no votes, that is nobody."""
    chosen = Counter(game[CHOICE, (office, voter)] for voter in electors(game))
    totals = {candidate: chosen[candidate] for candidate in candidates(game, office) if chosen[candidate]}
    if totals:
        game.happen(Counted(office, ", ".join(f"{candidate} {votes}" for candidate, votes in totals.items())))
    most = max(totals.values(), default=0)
    return [candidate for candidate, votes in totals.items() if votes == most]


def install_one_of(game: Game, leaders: list[Player], office: OfficeId) -> None:
    winner = leaders[0] if len(leaders) == 1 else game.pick(leaders)
    if game[offices.HOLDER, office] != winner:
        game.happen(offices.Installed(winner, office))


@rule.bar(Elect)
def there_must_be_a_poll(game: View, voter: Player) -> str | None:
    if not any(candidates(game, office) for office in game[OFFICES]):
        return "No office is being voted on."
    return None if voter in electors(game) else "You have no vote in elections."


@rule.refuse(Elect)
def only_for_a_candidate(game: View, elect: Elect) -> str | None:
    if elect.candidate in candidates(game, elect.office):
        return None
    return f"{elect.candidate} is not up for election as {OFFICES.label(game, elect.office)}."


@rule.carry_out(Elect)
def record_it(game: Game, elect: Elect) -> None:
    game[CHOICE, (elect.office, elect.actor)] = elect.candidate


@rule.whenever(PLAYERS)
def a_vote_goes_with_its_office_or_its_candidate(game: Game) -> None:
    players = set(game.players)
    for key, candidate in game.items(CHOICE):
        if key[0] not in game[OFFICES] or candidate not in players:
            game[CHOICE, key] = None
