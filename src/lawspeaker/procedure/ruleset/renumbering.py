"""A rule that a proposal enacts, amends or transmutes takes that proposal's number. If that is taken, as when one
proposal changes several rules, it takes the number with .2 after it, or .3, and so on. A rule's earlier numbers still
lead to it."""

from itertools import count

from lawspeaker.engine import EVERYONE, Event, Game, Rule, adopting, core
from lawspeaker.procedure import proposals

rule = Rule("procedure/renumbering", "Rules take their proposals' numbers", needs=[proposals.rule])


@rule.event("Rule {old} is now rule {new}.", seen_by=EVERYONE)
class Renumbered(Event):
    old: str
    new: str


@rule.after(core.Enacted)
@rule.after(core.Amended)
def it_takes_the_proposals_number(game: Game, changed: core.Enacted | core.Amended) -> None:
    proposal, standing = game[proposals.TAKING_EFFECT], game.law.rules.get(changed.rule)
    if proposal is None or standing is None:
        return
    taken = {other.cited_as for other in game.rules if other is not standing}
    new = next(number for n in count(1) if (number := f"{proposal}.{n}".removesuffix(".1")) not in taken)
    if new == standing.cited_as:
        return
    was_cited = isinstance(changed, core.Amended)
    formerly = (*standing.facts.formerly, standing.cited_as) if was_cited else ()
    adopting.restate(game, changed.rule, number=new, formerly=formerly)
    if was_cited and standing.members is None:
        game.happen(Renumbered(standing.cited_as, new))
