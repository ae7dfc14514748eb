"""A player who explores finds a mercenary, and has {choice_hours} to hire it or fight it. The default is to fight."""

from typing import Literal

from lawspeaker.engine import EVERYONE, OWNER, Action, Count, Player, Rule
from lawspeaker.procedure import choices

rule = Rule("test/mercenaries", "Mercenaries", includes=[choices.rule])
CHOICE_HOURS = rule.hours("choice_hours", 48)
SOLDIERS = rule.attribute("soldiers", of=Player, holds=Count, default=10, seen_by=EVERYONE)


@rule.action("explore {place}", seen_by=EVERYONE)
class Explore(Action):
    place: int


@rule.event("You {answer} at {place}.", seen_by=OWNER, awaited="Hire or fight the mercenary at {place}")
class Encounter(choices.Choice):
    place: int
    answer: Literal["hire", "fight"]


@rule.carry_out(Explore)
def a_mercenary_is_found(game, explore):
    game.schedule(Encounter(explore.actor, explore.place, "fight"), hours=game[CHOICE_HOURS])


@rule.carry_out(Encounter)
def hire_it_or_lose_a_soldier(game, encounter):
    game[SOLDIERS, encounter.player] += 1 if encounter.answer == "hire" else -1
