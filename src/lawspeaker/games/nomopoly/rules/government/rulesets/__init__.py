"""There are six rulesets. Everyone is subject to Alpha, which is public, and holds every rule but those enacted for
another. Those on a board who may cast Destruction, Creation or Travel spells are subject to the ruleset of that realm,
and those on a board to the A-Board's or the M-Board's. A player who is subject to none wins.

A proposal is for Alpha, unless it says "in the Travel ruleset" or the like, to which its author must be subject. Then
only that ruleset's subjects see it, vote on it, read its rules and are bound by them. Others see that its number is
taken, and what happens on the board. Whoever stops being subject loses their votes on its open proposals, and their own
are withdrawn.

A proposal changes only its own ruleset. Outside Alpha it may add rules in words, and enact only amendments that touch
nobody else and create nothing: monopoly-money-floor, one-die-at-a-time, reversed-digits and travel-direction, for which
travel-direction-b is there another name. Any number of rulesets may have one of these, and it binds a player once. It
keeps its wording, and gives way if Alpha enacts it or its rival, or does away with a rule that it needs. The rules
outside Alpha are numbered apart, and count as newer than Alpha's. Repeal of this rule discards all but Alpha."""

from collections.abc import Sequence
from typing import Literal

from lawspeaker.engine import OWNER, PLAYERS, Event, Game, Player, Rule, Sender, Standing, View, amending, core
from lawspeaker.engine.changes import named
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.needs import secrets_in_the_way
from lawspeaker.engine.references import RuleId, rule_named
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules.board import boards, null_space
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.government.rulesets import numbering
from lawspeaker.games.nomopoly.rules.magic import realms
from lawspeaker.procedure import admin, changes, closed_circles, proposals, revising
from lawspeaker.procedure.changes import Change, Enact, Repeal, Reword
from lawspeaker.procedure.proposals import AUTHOR, Proposal

rule = Rule(
    "nomopoly/rulesets",
    "Rulesets",
    needs=[realms.rule, boards.rule, game_end.rule],
    includes=[closed_circles.rule],
    revision=3,
)

Ruleset = Literal["Alpha", "Destruction", "Creation", "Travel", "A-Board", "M-Board"]
OF_REALMS: tuple[Ruleset, ...] = ("Destruction", "Creation", "Travel")
OF_BOARDS: dict[str, Ruleset] = {"a": "A-Board", "m": "M-Board"}
SELF_CONTAINED = tuple(
    f"nomopoly/{id}" for id in ("monopoly-money-floor", "one-die-at-a-time", "reversed-digits", "travel-direction")
)
# Rivals are never in force together, so one in another ruleset would shut out the other, and give itself away.
OTHER_NAMES = {"nomopoly/travel-direction-b": "nomopoly/travel-direction"}
WORDS_FROM = 100  # a rule in words is numbered so far above its proposal


def _its_subjects(game: View, ruleset: Ruleset) -> tuple[Player, ...]:
    return subjects(game, ruleset)


# An amendment is in force once, for all the rulesets that have it. So nothing in how it stands may tell of any one of
# them: it has a number of its own and no proposal, and it stays, binding nobody, when the last repeals it.
AMENDMENTS = rule.attribute("amendments", of=Ruleset, holds=tuple[RuleId, ...], default=(), seen_by=_its_subjects)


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


def _rulesets_of(game: View, standing: Standing) -> list[Ruleset]:
    if standing.members is None:
        return ["Alpha"]
    if standing.proposals:
        return [ruleset_for(game, standing.proposals[0])]
    return [ruleset for ruleset, amendments in game.items(AMENDMENTS) if standing.rule.id in amendments]


def _bound_by(game: View, amendment: Rule) -> tuple[Player, ...]:
    having = {ruleset for ruleset, amendments in game.items(AMENDMENTS) if amendment.id in amendments}
    return tuple(player for player in game.players if not having.isdisjoint(subject_to(game, player)))


def _secret_amendments(game: View) -> list[Rule]:
    standings = (game.law.rules.get(id) for id in (*SELF_CONTAINED, *OTHER_NAMES))
    return [standing.rule for standing in standings if standing and standing.members is not None]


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
        if wider := [new.short_id for new in enacting if OTHER_NAMES.get(new.id, new.id) not in SELF_CONTAINED]:
            return f'"{wider[0]}" could touch other players, so it is for Alpha.'
        alphas = [standing for standing in game.rules if standing.members is None]
        touched = [old for old in alphas if any(_exclude_each_other(old.rule, new) for new in enacting)]
    elif ruleset != "Alpha" and not _is_only_about_rules(change):
        return "That could touch other players, so it is for Alpha."
    for standing in touched:
        if ruleset not in (homes := _rulesets_of(game, standing)):
            home = f"the {homes[0]} ruleset" if homes else "another ruleset"
            return f'"{standing.rule.short_id}" is in {home}, so only a proposal for that may change it.'
    for id in change.amends() if ruleset != "Alpha" else ():
        if id in game.catalogue.by_id and not (isinstance(change, Repeal) and id in game[AMENDMENTS, ruleset]):
            return "Outside Alpha an amendment can only be enacted, or repealed by a ruleset that has it."
    return None


def _first_trespass(game: View, ruleset: Ruleset, proposed: list[Change]) -> str | None:
    return next(filter(None, (_trespass(game, ruleset, change) for change in proposed)), None)


def _make_way_for_alpha(game: Game, proposed: Sequence[Change]) -> None:
    by_hand = [change.rule for change in proposed if isinstance(change, Reword) and change.enforcement == "by hand"]
    stopping = [*named(game, proposed, Repeal), *(rule_named(game, rule_id) for rule_id in by_hand)]
    in_the_way = secrets_in_the_way(game, named(game, proposed, Enact), stopping)
    # A change to what Alpha does not have then fails, and is undone, just as if no other ruleset had it either.
    in_the_way += [each for each in _secret_amendments(game) if any(each.id in part.amends() for part in proposed)]
    if in_the_way:
        amending.amend(game, repeal=list(dict.fromkeys(in_the_way)))


def _announce(game: Game, kind: type[core.RuleEvent], amendment: Rule, was_bound: tuple[Player, ...]) -> None:
    """Only those for whom it makes a difference are told."""
    is_bound = _bound_by(game, amendment)
    amending.confine(game, amendment, (p for p in game.players if (p in is_bound) != (p in was_bound)))
    game.happen(kind(amendment.id, amendment.title))
    amending.confine(game, amendment, is_bound)
    amending.touch(game, amendment.id, None)  # standing conditions are checked, as after a first enactment


def _enact_for(game: Game, ruleset: Ruleset, amendment: Rule) -> None:
    if amendment.id in game[AMENDMENTS, ruleset]:
        game.refuse(f'"{amendment.short_id}" is already in force.')
    if amendment.id not in game.law.rules:
        with numbering.apart(game, 1 + SELF_CONTAINED.index(amendment.id)):
            amending.amend(game, enact=[amendment], members=())
    was_bound = _bound_by(game, amendment)
    game[AMENDMENTS, ruleset] += (amendment.id,)
    _announce(game, core.Enacted, amendment, was_bound)


def _repeal_for(game: Game, ruleset: Ruleset, amendment: Rule) -> None:
    was_bound = _bound_by(game, amendment)
    game[AMENDMENTS, ruleset] = tuple(id for id in game[AMENDMENTS, ruleset] if id != amendment.id)
    _announce(game, core.Repealed, amendment, was_bound)
    for timer, _ in game.timers(Event):
        if timer.declared.rule == amendment.id and getattr(timer, "player", None) not in _bound_by(game, amendment):
            game.cancel(timer)


def _carry_out_within(game: Game, ruleset: Ruleset, proposal: Proposal, proposed: list[Change]) -> None:
    words = [change for change in proposed if not isinstance(change, Enact | Repeal)]
    for repealed in named(game, proposed, Repeal):
        if repealed.id in game[AMENDMENTS, ruleset]:
            _repeal_for(game, ruleset, repealed)
        else:
            words.append(Repeal(game[AUTHOR, proposal], (repealed.id,)))
    for id in dict.fromkeys(OTHER_NAMES.get(new.id, new.id) for new in named(game, proposed, Enact)):
        _enact_for(game, ruleset, rule_named(game, id))
    with numbering.apart(game, WORDS_FROM + proposal):
        changes.apply(game, words, game[proposals.TITLE, proposal], proposal, subjects(game, ruleset))
    game[proposals.CHANGES, proposal] = ()  # none is left to make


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
    else:
        with numbering.ageless(game):
            _carry_out_within(game, ruleset, effect.proposal, proposed)


@rule.carry_out(admin.Decree, before=[admin.make_its_changes])
def a_decree_is_for_alpha(game: Game, decree: admin.Decree) -> None:
    _make_way_for_alpha(game, decree.changes)


@rule.adjust(proposals.binds)
def only_its_subjects(game: View, members: tuple[Player, ...] | None, proposal: Proposal) -> tuple[Player, ...] | None:
    ruleset = ruleset_for(game, proposal)
    return members if ruleset == "Alpha" else subjects(game, ruleset)


@rule.redraw(core.MEMBERS)
def each_rule_binds_its_subjects(game: Game) -> None:
    closed_circles.follow_the_members(game)
    secret = _secret_amendments(game)
    for ruleset, amendments in game.items(AMENDMENTS):
        game[AMENDMENTS, ruleset] = tuple(id for id in amendments if any(each.id == id for each in secret))
    for amendment in secret:
        amending.confine(game, amendment, _bound_by(game, amendment))


@rule.whenever(boards.SQUARE, realms.REALM, PLAYERS)
def subjects_come_and_go(game: Game) -> None:
    each_rule_binds_its_subjects(game)
    game_end.win(game, [player for player in game.players if not subject_to(game, player)], "being subject to no rules")


@rule.on_repeal
def the_other_rulesets_lose_their_amendments(game: Game) -> None:
    amending.amend(game, repeal=_secret_amendments(game))


@rule.migrate(to=3)
def each_amendment_was_one_rulesets(game: Game) -> None:
    for amendment in _secret_amendments(game):
        game[AMENDMENTS, ruleset_for(game, game[core.PROPOSALS_BEHIND, amendment.id][0])] += (amendment.id,)
        game[core.PROPOSALS_BEHIND, amendment.id] = ()
    compile_law(game)


@rule.after(proposals.Closed)
def an_author_who_can_no_longer_see_it_is_told(game: Game, closed: proposals.Closed) -> None:
    author, members = game[AUTHOR, closed.proposal], proposals.binds(game, closed.proposal)
    if closed.status == "withdrawn" and members is not None and author not in members:
        game.happen(Retracted(author, closed.proposal))
