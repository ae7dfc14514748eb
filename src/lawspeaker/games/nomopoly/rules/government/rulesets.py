"""There are six rulesets. Everyone is subject to Alpha, which is public, and holds every rule but those enacted for
another. Those on a board who may cast Destruction, Creation or Travel spells are subject to the ruleset of that realm,
and those on a board to the A-Board's or the M-Board's. A player who is subject to none wins.

A proposal is for Alpha, unless it says "in the Travel ruleset" or the like, to which its author must be subject. Then
only that ruleset's subjects see it, vote on it, read its rules and are bound by them. Others see that its number is
taken, and what happens on the board. Whoever stops being subject loses their votes on its open proposals, and their own
are withdrawn.

A proposal changes only its own ruleset. Outside Alpha it may add rules in words, and enact only rules that touch nobody
else and create nothing: monopoly-money-floor, one-die-at-a-time, reversed-digits and either travel-direction. Such a
rule stands in one ruleset at a time. It gives way if Alpha enacts it or its rival, or does away with a rule that it
needs. Repeal of this rule discards all but Alpha."""

from collections.abc import Sequence
from typing import Literal

from lawspeaker.engine import OWNER, PLAYERS, Event, Game, Player, Rule, Sender, Standing, View, amending
from lawspeaker.engine.changes import named
from lawspeaker.engine.needs import secrets_in_the_way
from lawspeaker.engine.references import rule_named
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules.board import boards, null_space
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.magic import realms
from lawspeaker.procedure import admin, changes, closed_circles, proposals, revising
from lawspeaker.procedure.changes import Change, Enact, Repeal, Reword
from lawspeaker.procedure.proposals import AUTHOR, Proposal

rule = Rule(
    "nomopoly/rulesets",
    "Rulesets",
    needs=[realms.rule, boards.rule, game_end.rule],
    includes=[closed_circles.rule],
    revision=2,
)

Ruleset = Literal["Alpha", "Destruction", "Creation", "Travel", "A-Board", "M-Board"]
OF_REALMS: tuple[Ruleset, ...] = ("Destruction", "Creation", "Travel")
OF_BOARDS: dict[str, Ruleset] = {"a": "A-Board", "m": "M-Board"}
SELF_CONTAINED = {
    "monopoly-money-floor", "one-die-at-a-time", "reversed-digits", "travel-direction", "travel-direction-b"
}  # fmt: skip


@rule.action("in [the] {ruleset} ruleset", sender=Sender.EITHER)
class InRuleset(proposals.Rider):
    """Make a proposal for one ruleset, whose subjects alone see it and are bound by it."""

    ruleset: Ruleset

    def described(self, view: View) -> str:
        return f"(in the {self.ruleset} ruleset)"


@rule.event("Your proposal {number} is withdrawn, as you are no longer subject to its ruleset.", seen_by=OWNER)
class Retracted(Event):
    author: Player
    number: int


@remembered
@rule.query
def subject_to(game: View, player: Player) -> tuple[Ruleset, ...]:
    if null_space.holds(game, player):
        return ("Alpha",)
    studied = (realm for realm in OF_REALMS if realms.may_cast(game, player, realm))
    return ("Alpha", *studied, OF_BOARDS[boards.board_of(game[boards.SQUARE, player])])


@remembered
def subjects(game: View, ruleset: Ruleset) -> tuple[Player, ...]:
    return tuple(player for player in game.players if ruleset in subject_to(game, player))


def ruleset_for(game: View, proposal: Proposal) -> Ruleset:
    return next((rider.ruleset for rider in proposals.riders(game, proposal, InRuleset)), "Alpha")


def ruleset_of(game: View, standing: Standing) -> Ruleset:
    return "Alpha" if standing.members is None else ruleset_for(game, standing.proposals[0])


def _is_only_about_rules(change: Change) -> bool:
    """A script could do anything, so it never is."""
    return bool(isinstance(change, changes.AddText) or change.amends()) and not changes.sources_of([change])


def _exclude_each_other(old: Rule, new: Rule) -> bool:
    return old is new or changes.are_rivals(old, new)


def _trespass(game: View, ruleset: Ruleset, change: Change) -> str | None:
    """Why a change reaches beyond a ruleset."""
    touched = changes.rules_changed_by(game, change)
    if ruleset != "Alpha" and isinstance(change, Enact):
        enacting = named(game, [change], Enact)
        if wider := [new.short_id for new in enacting if new.short_id not in SELF_CONTAINED]:
            return f'"{wider[0]}" could touch other players, so it is for Alpha.'
        touched = [old for old in game.rules if any(_exclude_each_other(old.rule, new) for new in enacting)]
    elif ruleset != "Alpha" and not _is_only_about_rules(change):
        return "That could touch other players, so it is for Alpha."
    for standing in touched:
        if (home := ruleset_of(game, standing)) != ruleset:
            return f'"{standing.rule.short_id}" is in the {home} ruleset, so only a proposal for that may change it.'
    return None


def _first_trespass(game: View, ruleset: Ruleset, proposed: list[Change]) -> str | None:
    return next(filter(None, (_trespass(game, ruleset, change) for change in proposed)), None)


def _make_way_for_alpha(game: Game, proposed: Sequence[Change]) -> None:
    by_hand = [change.rule for change in proposed if isinstance(change, Reword) and change.enforcement == "by hand"]
    stopping = [*named(game, proposed, Repeal), *(rule_named(game, rule_id) for rule_id in by_hand)]
    if in_the_way := secrets_in_the_way(game, named(game, proposed, Enact), stopping):
        amending.amend(game, repeal=in_the_way)


@rule.options(InRuleset, "ruleset")
def ones_own(game: View, player: Player) -> tuple[Ruleset, ...]:
    return subject_to(game, player) if player in game.players else ()


@rule.refuse(InRuleset)
def only_a_subject_proposes(game: View, rider: InRuleset) -> str | None:
    is_subject = rider.ruleset in ones_own(game, rider.actor)
    return None if is_subject else f"You are not subject to the {rider.ruleset} ruleset."


@rule.refuse(revising.Revise)
def a_revision_stays_in_its_ruleset(game: View, revise: revising.Revise) -> str | None:
    ruleset = ruleset_for(game, revise.proposal)
    moves = any(isinstance(part, InRuleset) and part.ruleset != ruleset for part in revise.changes)
    return f"That proposal is for the {ruleset} ruleset, and cannot be moved." if moves else None


@rule.adjust(proposals.out_of_order)
def it_keeps_to_its_ruleset(game: View, reason: str | None, proposed: tuple[Change, ...]) -> str | None:
    ruleset: Ruleset = next((part.ruleset for part in proposed if isinstance(part, InRuleset)), "Alpha")
    return reason or _first_trespass(game, ruleset, [p for p in proposed if not isinstance(p, proposals.Rider)])


@rule.carry_out(proposals.TakesEffect, before=[proposals.make_its_changes])
def it_still_does_or_alpha_takes_over(game: Game, effect: proposals.TakesEffect) -> None:
    ruleset, proposed = ruleset_for(game, effect.proposal), proposals.changes_in(game, effect.proposal)
    if ruleset == "Alpha":
        _make_way_for_alpha(game, proposed)
    elif _first_trespass(game, ruleset, proposed):
        game.refuse("By now it would reach beyond its ruleset.")


@rule.carry_out(admin.Decree, before=[admin.make_its_changes])
def a_decree_is_for_alpha(game: Game, decree: admin.Decree) -> None:
    _make_way_for_alpha(game, decree.changes)


@rule.adjust(proposals.binds)
def only_its_subjects(game: View, members: tuple[Player, ...] | None, proposal: Proposal) -> tuple[Player, ...] | None:
    ruleset = ruleset_for(game, proposal)
    return members if ruleset == "Alpha" else subjects(game, ruleset)


@rule.whenever(boards.SQUARE, realms.REALM, PLAYERS)
def subjects_come_and_go(game: Game) -> None:
    closed_circles.follow_the_members(game)
    game_end.win(game, [player for player in game.players if not subject_to(game, player)], "being subject to no rules")


@rule.after(proposals.Closed)
def an_author_who_can_no_longer_see_it_is_told(game: Game, closed: proposals.Closed) -> None:
    author, members = game[AUTHOR, closed.proposal], proposals.binds(game, closed.proposal)
    if closed.status == "withdrawn" and members is not None and author not in members:
        game.happen(Retracted(author, closed.proposal))
