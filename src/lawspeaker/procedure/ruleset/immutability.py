"""A rule is mutable unless it is marked immutable. An immutable rule cannot be reworded or repealed, and its figures
cannot be set. A proposal may transmute a rule from one sort into the other, and may then do nothing else. To make a
rule mutable, every voter must vote Yes."""

from lawspeaker.engine import Game, Rule, Sender, Stage, View, adopting, amending, core
from lawspeaker.engine.references import RuleId
from lawspeaker.procedure import changes, proposals, shares, voting
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import Proposal
from lawspeaker.procedure.shares import Share

rule = Rule("procedure/immutability", "Immutable rules", needs=[voting.rule])


@rule.action("transmute {rule}", sender=Sender.EITHER)
class Transmute(Change):
    """Make an immutable rule mutable, or a mutable one immutable."""

    rule: RuleId
    to_mutable: bool | None = None  # fixed when it is proposed, so that two such proposals cannot undo each other

    def pinned(self, game: View) -> Change:
        return self.but(to_mutable=is_immutable(game, self.rule))

    def described(self, view: View) -> str | None:
        standing = view.law.rules.get(self.rule)
        sort = "a mutable" if is_immutable(view, self.rule) else "an immutable"
        title = f" ({standing.given_title})" if standing and standing.given_title else ""
        return f"transmute rule {standing.cited_as}{title} into {sort} rule" if standing else None


def is_immutable(game: View, rule_id: str) -> bool:
    standing = game.law.rules.get(rule_id)
    return standing is not None and standing.facts.mutable is False


@rule.options(Transmute, "rule")
def those_in_force(game: View, actor: str) -> list[str]:
    return [standing.rule.id for standing in game.rules]


@rule.refuse(Change)
def an_immutable_rule_stays_as_it_is(game: View, change: Change) -> str | None:
    for standing in changes.rules_changed_by(game, change):
        if standing.facts.mutable is False:
            return f"Rule {standing.cited_as} is immutable. It must be transmuted first, by a proposal of its own."
    return None


@rule.refuse(Transmute)
def it_must_be_in_force_and_of_the_other_sort(game: View, transmute: Transmute) -> str | None:
    if transmute.rule not in [standing.rule.id for standing in game.rules]:
        return "Only a rule in force can be transmuted."
    is_as_proposed = transmute.to_mutable in (None, is_immutable(game, transmute.rule))
    return None if is_as_proposed else "That rule has been transmuted already."


@rule.after(proposals.Proposed)
@rule.after(proposals.Revised)
def a_transmutation_stands_alone(game: Game, made: proposals.Proposed | proposals.Revised) -> None:
    proposed = proposals.changes_in(game, made.proposal)
    if len(proposed) > 1 and any(isinstance(change, Transmute) for change in proposed):
        game.refuse("A proposal that transmutes a rule may do nothing else.")


@rule.adjust(voting.share_of_voters, stage=Stage.LIMIT)
def making_a_rule_mutable_takes_everyone(game: View, share: Share, proposal: Proposal) -> Share:
    loosens = any(isinstance(c, Transmute) and c.to_mutable for c in proposals.changes_in(game, proposal))
    return shares.ALL if loosens else share


@rule.carry_out(Transmute)
def change_its_sort(game: Game, transmute: Transmute) -> None:
    mutable = is_immutable(game, transmute.rule)
    adopting.restate(game, transmute.rule, mutable=mutable)
    amending.touch(game, transmute.rule, game[proposals.TAKING_EFFECT])
    title = game.law.rules[transmute.rule].title
    game.happen(core.Amended(transmute.rule, title, f"it is now {'mutable' if mutable else 'immutable'}"))
