"""Each rule has a power, from 0.1 to 4, which is 1 unless stated. A proposal's power is its adoption index, or 4 if
that is less. A proposal with less power than {sovereign_power} cannot change or repeal a rule with more power than
its own.

A proposal may give a rule a new power, and may say "power N" for the rules that it enacts. Either way, it cannot
give more power than it has."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import Game, Rule, Sender, Standing, View, adopting, amending, core
from lawspeaker.engine.references import RuleId
from lawspeaker.procedure import changes, proposals
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import TAKING_EFFECT, Rider
from lawspeaker.procedure.votes import adoption_index
from lawspeaker.procedure.votes.adoption_index import Index

GREATEST = 4
Power = Annotated[float, Meta(ge=0.1, le=GREATEST)]

rule = Rule("procedure/power", "The power of rules", brings=[adoption_index.rule])
SOVEREIGN_POWER = rule.setting("sovereign_power", Power, 3)


@rule.action("empower {rule} to {power}", sender=Sender.EITHER)
class Empower(Change):
    """Give a rule more power, or less."""

    rule: RuleId
    power: Power

    def amends(self) -> Sequence[str]:
        return [self.rule]


@rule.action("power {power}", "at power {power}", sender=Sender.EITHER)
class AtPower(Rider):
    """Say how much power the new rules have."""

    power: Power

    def described(self, view: View) -> str:
        return f"(new rules have power {self.power:g})"


def power_of(standing: Standing) -> float:
    return float(standing.facts.power or 1)


def overreach(game: View, proposed: Sequence[Change]) -> str | None:
    own = min(next((part.index for part in proposed if isinstance(part, Index)), 1), GREATEST)
    for change in proposed:
        if isinstance(change, Empower | AtPower) and change.power > own:
            return f'To give a power of {change.power:g}, a proposal must say "index {change.power:g}".'
        for standing in changes.rules_changed_by(game, change):
            if own < (needed := min(power_of(standing), game[SOVEREIGN_POWER])):
                return (
                    f"Rule {standing.cited_as} has power {power_of(standing):g}. "
                    f'To change it, a proposal must say "index {needed:g}".'
                )
    return None


@rule.refuse(Empower)
def it_must_be_in_force(game: View, empower: Empower) -> str | None:
    return None if changes.rules_changed_by(game, empower) else "Only a rule in force has a power."


@rule.after(proposals.Proposed)
@rule.after(proposals.Revised)
@rule.carry_out(proposals.TakesEffect, before=[proposals.make_its_changes])
def it_needs_the_power_when_made_and_when_it_takes_effect(
    game: Game, event: proposals.Proposed | proposals.Revised | proposals.TakesEffect
) -> None:
    proposed = [*proposals.riders(game, event.proposal, Rider), *proposals.changes_in(game, event.proposal)]
    if reason := overreach(game, proposed):
        game.refuse(reason)


@rule.carry_out(Empower)
def give_it_that_power(game: Game, empower: Empower) -> None:
    adopting.restate(game, empower.rule, power=f"{empower.power:g}")
    amending.touch(game, empower.rule, game[TAKING_EFFECT])
    game.happen(core.Amended(empower.rule, game.law.rules[empower.rule].title, f"its power is now {empower.power:g}"))


@rule.after(core.Enacted)
def a_new_rule_has_the_power_asked_for(game: Game, enacted: core.Enacted) -> None:
    asked = proposals.riders(game, proposal, AtPower) if (proposal := game[TAKING_EFFECT]) else []
    adopting.restate(game, enacted.rule, power=f"{asked[0].power if asked else 1:g}")
