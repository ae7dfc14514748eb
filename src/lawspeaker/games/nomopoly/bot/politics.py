"""Proposals, votes, elections and leaving. It keeps out of all this beside people, whose game it is."""

from collections.abc import Iterator

from lawspeaker.engine import Action
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.board import colors
from lawspeaker.games.nomopoly.rules.creatures import dweebles
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards import petitions
from lawspeaker.games.nomopoly.rules.creatures.mafia import dons
from lawspeaker.games.nomopoly.rules.government import history, lap_victory, player_status, rulesets, victory_conditions
from lawspeaker.games.nomopoly.rules.magic import spell_of_mastery
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure import (
    ballot_kinds,
    changes,
    days_to_vote,
    judiciary,
    players,
    polls,
    proposals,
    revising,
    voting,
)
from lawspeaker.procedure.changes import Change

# Its proposals are small, so that a simulation is still of the game that was asked for.
FIGURES = (colors.RED_LOSS, colors.YELLOW_GAIN, dweebles.BOUNTY)
SUMS = ("100", "150", "200")
CUSTOMS = ("Players bow to the Robot.", "Nobody mocks a pet rock.", "Twins are to be spoken of kindly.")
REMARKS = ("Good luck, all.", "Has anyone seen my twin?", "Mind the trapdoors.")
STANCES: tuple[type[Action], ...] = (petitions.SupportPetition, petitions.OpposePetition)
HOPELESS = 8  # laps behind the leader


def votes(seat: Seat) -> Iterator[Action]:
    view, me = seat.view, seat.me
    for proposal in voting.awaiting(view, me):
        kinds = list(view[ballot_kinds.KINDS])
        is_a_friend = not seat.among_bots or view[proposals.AUTHOR, proposal] == me
        is_a_coup = any(victory_conditions.rule.id in part.amends() for part in proposals.changes_in(view, proposal))
        ballot = "yes" if is_a_friend else "no" if is_a_coup else seat.chance.choice(kinds)
        vote = voting.vote_for(view, me, ballot, proposal)
        if seat.among_bots and seat.sometimes(0.3):
            yield dons.Spoof(me, ballot, proposal, vote.revision, pretence=seat.chance.choice(kinds))
        yield vote
        yield vote.but(ballot="no" if seat.among_bots else "yes")  # not every ballot is taken on every proposal


def coup(seat: Seat) -> Action | None:
    """With laps enough to win by the base rule, it moves to repeal what stands in the way, on the easiest terms."""
    view, me = seat.view, seat.me
    has_the_laps = seat.needs_more_than_laps and view[LAPS, me] >= view[lap_victory.LAPS_TO_WIN]
    if not (has_the_laps and seat.among_bots) or proposals.open_by(view, me):
        return None
    terms = [days_to_vote.Days(me, str(view[days_to_vote.MOST_DAYS]))] if seat.knows(days_to_vote.rule) else []
    return _propose(seat, "Laps are enough", *terms, changes.Repeal(me, (victory_conditions.rule.id,)))


def initiatives(seat: Seat) -> Iterator[Action | None]:
    view, me, chance = seat.view, seat.me, seat.chance
    if seat.laps_behind >= HOPELESS and seat.sometimes(0.5):
        yield chance.choice([_leaving, _long_shot])(seat)
    for proposal in proposals.open_by(view, me):
        yield proposals.Withdraw(me, proposal) if seat.sometimes(0.3) else None
        yield revising.Revise(me, proposal, (small_change(seat)[1],)) if seat.sometimes(0.3) else None
    yield chance.choice([_proposal, _proposal, _election, _election, _election, _grievance])(seat)


def small_change(seat: Seat) -> tuple[str, Change]:
    """With a title for it."""
    me, chance = seat.me, seat.chance
    return chance.choice(
        [
            ("A small gift", items.Give(me, chance.choice([items.AX, items.LOG, items.STAR]), me)),
            ("A new price", changes.SetParameter(me, chance.choice(FIGURES).id, chance.choice(SUMS))),
            ("Good manners", changes.AddText(me, chance.choice(CUSTOMS))),
        ]
    )


def _propose(seat: Seat, title: str, *parts: Change) -> Action | None:
    is_known = all(part.declared.id in seat.view.law.events for part in parts)
    return proposals.Propose(seat.me, title, parts) if is_known else None


def _proposal(seat: Seat) -> Action | None:
    view, me, (title, change) = seat.view, seat.me, small_change(seat)
    riders: list[Change] = []
    if seat.knows(days_to_vote.rule) and (days := days_to_vote.those_allowed(view, me)):
        riders.append(days_to_vote.Days(me, seat.chance.choice(days)))
    if seat.knows(rulesets.rule) and isinstance(change, changes.AddText):
        riders.append(rulesets.InRuleset(me, seat.chance.choice(rulesets.subject_to(view, me))))
    return _propose(seat, title, *riders, change)


def _election(seat: Seat) -> Action | None:
    return seat.improvise(polls.Elect)


def _grievance(seat: Seat) -> Action | None:
    if seat.sometimes(0.1):
        return history.Post(seat.me, seat.chance.choice(REMARKS))
    if seat.sometimes(0.4):
        return judiciary.FileDispute(seat.me, "The dice have been unfair to me.")
    is_open = seat.view.where(petitions.PETITIONED, True)
    return seat.improvise(seat.chance.choice(STANCES) if is_open else petitions.Petition)


def _leaving(seat: Seat) -> Action | None:
    """It comes back if it may. With fewer rivals its going could decide the game."""
    if len(seat.view.players) < 4:
        return None
    if not seat.knows(player_status.rule):
        return players.Resign(seat.me)
    return history.Post(seat.me, f"I shall do better with a fresh start. {player_status.CLOSING_WORDS}")


def _long_shot(seat: Seat) -> Action | None:
    is_known = spell_of_mastery.MASTERY in seat.view[casting.SPELLS]
    return casting.Cast(seat.me, spell_of_mastery.MASTERY) if is_known else None
