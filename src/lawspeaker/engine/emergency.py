"""A way to repair the rules that no rule can block, because it runs none of their code.

Any person playing may open an emergency that enacts and repeals rules. It passes when more than half
of the people who were not idle support it within 72 hours.
"""

from typing import Annotated, Literal

from lawspeaker.engine import amending, core, needs
from lawspeaker.engine.attributes import Player
from lawspeaker.engine.audience import EVERYONE
from lawspeaker.engine.changes import ChangeOfRules, Enact, Repeal, named
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.errors import Refusal
from lawspeaker.engine.events import Action, Event, OutsideTheRules, Packed, pack
from lawspeaker.engine.game import Game
from lawspeaker.engine.notation import Prose
from lawspeaker.engine.values import HOUR
from lawspeaker.engine.view import View

HOURS_TO_PASS = 72
IDLE_AFTER = 14 * 24 * HOUR

rule = core.rule
EMERGENCIES = rule.pieces("emergency", seen_by=EVERYONE)
Emergency = Annotated[int, EMERGENCIES]
REASON = rule.attribute("reason", of=Emergency, holds=str, seen_by=EVERYONE)
OPENER = rule.attribute("opener", of=Emergency, holds=Player, seen_by=EVERYONE)
REPAIRS = rule.attribute("repairs", of=Emergency, holds=tuple[Packed, ...], default=(), seen_by=EVERYONE)
VOTERS = rule.attribute("voters", of=Emergency, holds=tuple[Player, ...], default=(), seen_by=EVERYONE)
ANSWER = rule.attribute("answer", of=tuple[Emergency, str], holds=Literal["yes", "no"] | None, seen_by=EVERYONE)


@rule.action("emergency {reason}: {repairs}", text="{actor} opens an emergency ({reason}): {repairs}", seen_by=EVERYONE)
class Open(Action, OutsideTheRules):
    """Ask to enact and repeal rules outside the rules, when they leave no way to repair the game."""

    reason: str
    repairs: Annotated[tuple[ChangeOfRules, ...], Parts(ChangeOfRules)]


@rule.action("emergency {answer} [on] {emergency}", text="{actor} votes {answer} on {emergency}.", seen_by=EVERYONE)
class Answer(Action, OutsideTheRules):
    """Support or oppose an emergency repair."""

    answer: Literal["yes", "no"]
    emergency: Emergency


@rule.event(seen_by=EVERYONE, awaited="Time runs out for {emergency}")
class TimeRunsOut(Event, OutsideTheRules):
    emergency: Emergency


@rule.event("The vote on {emergency} is over. {result}", seen_by=EVERYONE)
class Decided(Event, OutsideTheRules):
    emergency: Emergency
    result: Prose


@rule.event(seen_by=EVERYONE)
class Repaired(Event):
    """The rules take over again, as a command of their own, so that a failure cannot undo the repair."""

    parts: tuple[str, ...]


def unanswered(game: View, player: Player) -> list[Emergency]:
    return [e for e in game.all(EMERGENCIES) if player in game[VOTERS, e] and not game[ANSWER, (e, player)]]


@rule.bar(Open)
def one_at_a_time_from_each_person(game: View, player: Player) -> str | None:
    if game[core.IS_BOT, player]:
        return "Only people may open an emergency."
    return "You have an emergency open already." if game.where(OPENER, player) else None


@rule.refuse(Open)
def the_repair_must_be_possible(game: View, opening: Open) -> str | None:
    enacting = named(game, opening.repairs, Enact)
    if any(rule.id not in game.catalogue.by_id for rule in enacting):
        return "An emergency enacts only rules of the catalogue."
    return amending.obstacle(game, enacting, named(game, opening.repairs, Repeal))


@rule.carry_out(Open)
def call_the_vote(game: Game, opening: Open) -> None:
    emergency = game.create(EMERGENCIES)
    game[REASON, emergency], game[OPENER, emergency] = opening.reason, opening.actor
    game[REPAIRS, emergency] = tuple(pack(repair) for repair in opening.repairs)
    game[VOTERS, emergency] = tuple(p for p in core.people(game) if game.now - game[core.LAST_ACTIVE, p] < IDLE_AFTER)
    game.schedule(TimeRunsOut(emergency), hours=HOURS_TO_PASS)
    game.happen(Answer(opening.actor, "yes", emergency))


@rule.bar(Answer)
def only_people_answer(game: View, player: Player) -> str | None:
    if not game.all(EMERGENCIES):
        return "No emergency is open."
    return "Only people vote in an emergency." if game[core.IS_BOT, player] else None


@rule.carry_out(Answer)
def count_the_answers(game: Game, answer: Answer) -> None:
    emergency = answer.emergency
    if answer.actor not in game[VOTERS, emergency]:
        game[VOTERS, emergency] += (answer.actor,)  # whoever answers is idle no longer
    game[ANSWER, (emergency, answer.actor)] = answer.answer
    answers = [game[ANSWER, (emergency, voter)] for voter in game[VOTERS, emergency]]
    if answers.count("yes") * 2 > len(answers):
        _repair(game, emergency)
    elif answers.count("no") * 2 >= len(answers):
        game.happen(Decided(emergency, "It fails."))


def _repair(game: Game, emergency: Emergency) -> None:
    repairs = game.unpack(game[REPAIRS, emergency], ChangeOfRules)
    try:
        enacting, repealing = named(game, repairs, Enact), named(game, repairs, Repeal)
        repealing += needs.secrets_in_the_way(game, enacting, repealing)
        reason = amending.obstacle(game, enacting, repealing)
    except Refusal as refusal:
        reason = refusal.reason
    if reason:
        game.happen(Decided(emergency, f"It passes, but can no longer be carried out. {reason}"))
        return
    game.happen(Decided(emergency, "It passes."))
    game.schedule(Repaired(amending.amend_silently(game, enacting, repealing)))
    game.release(held=True)


@rule.carry_out(TimeRunsOut)
def too_few_supported_it(game: Game, timer: TimeRunsOut) -> None:
    game.happen(Decided(timer.emergency, "Too few supported it in time."))


@rule.carry_out(Decided)
def close_it(game: Game, decided: Decided) -> None:
    game.cancel(TimeRunsOut(decided.emergency))
    game.destroy(EMERGENCIES, decided.emergency)


@rule.carry_out(Repaired)
def new_rules_set_up(game: Game, repaired: Repaired) -> None:
    amending.set_up(game, [game.law.parts[part] for part in repaired.parts if part in game.law.parts])
    game._settle(0, amended=True)
