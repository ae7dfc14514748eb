"""Changing the rules of a running game."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lawspeaker.engine import core, house, needs, numbering
from lawspeaker.engine.attributes import Pieces, Player
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.game import Game
from lawspeaker.engine.notation import words_of
from lawspeaker.engine.parameters import Parameter
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import HOUSE, Standing
from lawspeaker.engine.values import ABSENT, checked, listed
from lawspeaker.engine.view import View


def obstacle(
    view: View, enacting: Sequence[Rule] = (), repealing: Sequence[Rule] = (), replacing: Sequence[Rule] = ()
) -> str | None:
    """Why the ruleset would not hold together after these changes. A new script is `replacing` its rule."""
    if not (enacting or repealing or replacing):
        return None
    in_force = {standing.rule.id: standing for standing in view.rules}
    for rule in repealing:
        if in_force.pop(rule.id, None) is None:
            return _not_in_force(rule)
    for rule in enacting:
        if rule.id in in_force:
            return f'"{rule.short_id}" is already in force.'
    for rule in replacing:
        if in_force.pop(rule.id, None) is None:
            return _not_in_force(rule)
        if needs.leans_on(rule, rule.id):
            return f'"{rule.short_id}" cannot use a rule that uses it in turn.'
    enacting = [*needs.with_brought(enacting, in_force), *replacing]
    staying = [standing.rule for standing in in_force.values() if not standing.by_hand]
    if reason := needs.left_stranded(staying, [rule for rule in repealing if rule in enacting]):
        return reason
    working = staying + enacting
    supplied = needs.supplied_by(working)
    for rule in working:
        missing = [need for need in rule.needs if needs.name_of(need) not in supplied]
        if missing:
            names = listed(needs.need_in_words(view, need) for need in missing)
            remedy = "Enact them together" if rule in enacting else "Repeal them together"
            return f'"{rule.short_id}" needs {names}. {remedy}.'
        for rival in rule.conflicts:
            if needs.name_of(rival) in supplied:
                return f'"{rule.short_id}" and "{rival.short_id}" cannot both be in force.'
    return None


def found(game: Game, rules: Sequence[Rule], figures: Mapping[Parameter[Any], Any]) -> None:
    """Put a new game's rules in force, all of one age."""
    if reason := obstacle(game, rules):
        game.refuse(reason)
    for rule in sorted(rules, key=game.catalogue.rules.index):
        _enter(game, rule)
    for parameter, value in figures.items():
        checked(value, parameter.holds)
        game[core.FIGURES, parameter.id] = (value,)
    compile_law(game)
    for part in needs.needs_first(list(game.law.parts.values())):
        game._call(game.law.clauses("enact", part))


def enact_in_turn(game: Game, rules: Sequence[Rule], figures: Mapping[Parameter[Any], Any]) -> None:
    """Give a new game its amendments, each younger than the last and with all that its enactment does."""
    for rule in rules:
        amend(game, enact=[rule], figures=figures)


def amend(
    game: Game,
    *,
    enact: Sequence[Rule] = (),
    repeal: Sequence[Rule] = (),
    figures: Mapping[Parameter[Any], Any] | None = None,
    proposal: int | None = None,
    members: Sequence[Player] | None = None,
) -> None:
    """Repeal some rules and enact others, in whatever order their needs call for.

    The new rules start at the given `figures` and, if `members` are given, bind only those players.
    """
    if reason := obstacle(game, enact, repeal):
        game.refuse(reason)
    for rule in reversed(needs.needs_first(repeal)):
        game.happen(core.Repealed(rule.id, game.law.rules[rule.id].title))
        _clean_up(game, rule)
        _strike_off(game, rule)
    for rule in needs.needs_first(needs.with_brought(enact, game.law.rules)):
        game[core.MEMBERS, rule.id] = None if members is None else tuple(members)
        _displace_figures(game, rule)
        for parameter in rule.all_parameters.values():
            if figures and parameter in figures:
                game[core.FIGURES, parameter.id] = (figures[parameter],)
        new_parts = _bring_in(game, rule, proposal)
        game.happen(core.Enacted(rule.id, rule.title))
        set_up(game, new_parts)


def amend_silently(game: Game, enact: Sequence[Rule], repeal: Sequence[Rule]) -> tuple[str, ...]:
    """Amend the rules without running any clause. Returns the ids of the parts still to be set up."""
    for rule in repeal:
        game._tell(core.Repealed(rule.id, game.law.rules[rule.id].title))
        _strike_off(game, rule)
    new_parts = []
    for rule in needs.needs_first(needs.with_brought(enact, game.law.rules)):
        _displace_figures(game, rule)
        new_parts += _bring_in(game, rule, None)
        game._tell(core.Enacted(rule.id, rule.title))
    return tuple(part.id for part in new_parts)


def set_up(game: Game, parts: Sequence[Rule]) -> None:
    for part in parts:
        game._call(game.law.clauses("enact", part))
        equipping = [c for c in game.law.clauses("equip", None) if c.clause and c.clause.rule == part.id]
        for player in game.players:
            game._call(equipping, player)
    rank_by_script(game)


def figure_set(view: View, parameter: Parameter[Any], otherwise: Any) -> Any:
    """What a game has set a parameter to, though its rule may not be in force."""
    return (view._admin[core.FIGURES, parameter.id] or (otherwise,))[0]


def set_parameter(game: Game, rule: Rule, parameter: Parameter[Any], value: Any, proposal: int | None = None) -> None:
    standing = _standing(game, rule)
    checked(value, parameter.holds)
    game[core.FIGURES, parameter.id] = (value,)
    touch(game, rule.id, proposal)
    game.happen(core.Amended(rule.id, standing.title, f"{parameter.name} is now {parameter.notation.spell(value)}"))


def add_text(
    game: Game,
    title: str,
    text: str,
    things: Sequence[house.Thing] = (),
    proposal: int | None = None,
    members: Sequence[Player] | None = None,
) -> str:
    """Enact a rule that the players carry out themselves, and return its id."""
    rule_id = _enter_house_rule(game, title, title, text, things, proposal, members)
    game.happen(core.Enacted(rule_id, title))
    return rule_id


def add_script(game: Game, source: str, proposal: int | None = None, members: Sequence[Player] | None = None) -> str:
    """Enact a player's script as a new rule, and return its id."""
    draft = house.draft(game, source)
    rule_id = _enter_house_rule(game, draft.name, draft.rule.title, draft.rule.text, (), proposal, members)
    new_parts = _install_script(game, rule_id, source, proposal)
    game.happen(core.Enacted(rule_id, draft.rule.title))
    set_up(game, new_parts)
    return rule_id


def give_script(game: Game, rule_id: str, source: str, text: str | None, proposal: int | None = None) -> None:
    """Attach a script to a rule that the players wrote, or replace the one that it has."""
    house.words_of_rule(game, rule_id)
    title, revision = game.law.rules[rule_id].title, game[core.REVISION, rule_id]
    if text:
        game[core.WORDING, rule_id] = (game.law.rules[rule_id].given_title, text)
    new_parts = _install_script(game, rule_id, source, proposal)
    game.happen(core.Amended(rule_id, title, "it has a new script"))
    set_up(game, new_parts)
    rule = game.law.rules[rule_id].rule
    for clause in () if rule in new_parts else game.law.every("migrate"):
        if clause.clause and clause.clause.target[0] is rule and revision < clause.clause.target[1] <= rule.revision:
            game._call([clause])


def rank_by_script(game: Game) -> None:
    """If the rule of precedence is a script, ask it about the rules as they now stand."""
    ranking = game.law.ranking
    if ranking and ranking.rule.startswith(HOUSE):
        for rule_id, standing in game.law.rules.items():
            game[core.RANK, rule_id] = ranking.function(standing, game._state.oversight)
        compile_law(game)


def reword(game: Game, rule: Rule, text: str, *, by_hand: bool, proposal: int | None = None) -> None:
    """Change a rule's text. `by_hand` also switches its clauses off, and drops what they kept."""
    standing = _standing(game, rule)
    game[core.WORDING, rule.id] = (standing.given_title, text)
    by_hand = by_hand and standing.is_enforced
    if by_hand:
        if reason := obstacle(game, repealing=[rule]):
            game.refuse(reason)
        _clean_up(game, rule)
        _drop_state(game, rule)
        game[core.BY_HAND, rule.id] = True
    touch(game, rule.id, proposal)
    change = "the players now enforce it by hand" if by_hand else "its wording has changed"
    game.happen(core.Amended(rule.id, standing.title, change))


def confine(game: Game, rule: Rule, members: Iterable[Player] | None) -> None:
    """Make a rule bind, and show to, only these players. None is everyone."""
    _standing(game, rule)
    wanted = None if members is None else tuple(members)
    if game[core.MEMBERS, rule.id] != wanted:
        game[core.MEMBERS, rule.id] = wanted
        compile_law(game)


def _standing(game: Game, rule: Rule) -> Standing:
    return game.law.rules.get(rule.id) or game.refuse(_not_in_force(rule))


def _not_in_force(rule: Rule) -> str:
    return f'"{rule.short_id}" is not in force.'


def _enter(game: Game, rule: Rule) -> None:
    game[core.NUMBER, rule.id] = game._count("rule")
    numbering.number_a_new_rule(game, rule.id)
    for part in rule.parts:
        game[core.REVISION, part.id] = part.revision


def _enter_house_rule(
    game: Game,
    name: str,
    title: str,
    text: str,
    things: Sequence[house.Thing],
    proposal: int | None,
    members: Sequence[Player] | None,
) -> str:
    slug = "-".join(words_of(name))[:40].strip("-") or "rule"
    built_in = {rule.short_id for rule in game.catalogue.rules}
    number = game._count("rule")
    slug = f"rule-{slug}" if slug[0].isdecimal() else slug
    if members is not None:
        slug = f"{slug}--{number}"  # which no title gives, or a guess at a secret title could be put to the test
    while slug in built_in or f"{HOUSE}{slug}" in game.law.rules:
        slug = f"{slug}-{number}"
    rule_id = f"{HOUSE}{slug}"
    game[core.NUMBER, rule_id], game[core.MEMBERS, rule_id] = number, None if members is None else tuple(members)
    numbering.number_a_new_rule(game, rule_id)
    game[core.WORDING, rule_id] = (title, text)
    game[core.DECLARED, rule_id] = tuple(tuple(thing) for thing in things)
    touch(game, rule_id, proposal)
    return rule_id


def _install_script(game: Game, rule_id: str, source: str, proposal: int | None) -> list[Rule]:
    """Returns the parts that are yet to be set up. What the rule keeps stays, wherever it still fits."""
    standing, draft = game.law.rules[rule_id], house.draft(game, source, rule_id)
    old, new = standing.rule, draft.rule
    if reason := obstacle(game, replacing=[new]):
        game.refuse(reason)
    is_set_up = old.source is not None and not standing.by_hand and not game[core.AWAITS_SET_UP, rule_id]
    working = set(game.law.parts) - (set() if is_set_up else {rule_id})
    going = [part for part in _parts_going_with(game, old) if part is not old and not needs.is_met(part, [new])]
    for part in reversed(going):
        game._call(game.law.clauses("repeal", part))
    for part in going:
        _drop_state_of(game, part)
    _drop_state_of(game, old, keeping=set(_shapes(old).items()) & set(_shapes(new).items()))
    game[core.SCRIPT, rule_id] = (draft.compiled.source, draft.compiled.imports, draft.compiled.requests)
    game[core.SUSPENDED, rule_id], game[core.BY_HAND, rule_id] = None, False
    for part in new.parts:
        game[core.REVISION, part.id] = part.revision
    touch(game, rule_id, proposal)
    standing = game.law.rules[rule_id]
    game[core.AWAITS_SET_UP, rule_id] = not is_set_up and standing.suspended is not None
    return [part for part in standing.rule.parts if part.id not in working]


def _shapes(rule: Rule) -> dict[str, str]:
    """The type of each thing that a rule keeps, by id."""
    shapes = {p.id: repr(p.holds) for p in rule.parameters.values()}
    shapes |= {s.id: repr([getattr(s, part, None) for part in ("of", "holds")]) for s in rule.stored.values()}
    return shapes | {kind.declared.id: repr([(f.name, f.holds) for f in kind.declared.fields]) for kind in rule.events}


def touch(game: Game, rule_id: str, proposal: int | None) -> None:
    """A changed rule is young again, and remembers the proposal behind the change."""
    game[core.EDITION, rule_id] = game._count("edition")
    if proposal is not None and proposal not in game[core.PROPOSALS_BEHIND, rule_id]:
        game[core.PROPOSALS_BEHIND, rule_id] += (proposal,)
    compile_law(game)


def _bring_in(game: Game, rule: Rule, proposal: int | None) -> list[Rule]:
    """Put a rule in force, and return those of its parts that were not working already."""
    new_parts = [part for part in rule.parts if part.id not in game.law.parts]
    _enter(game, rule)
    touch(game, rule.id, proposal)
    return new_parts


def _parts_going_with(game: Game, rule: Rule) -> list[Rule]:
    others = [s.rule for s in game.rules if s.rule.id != rule.id and not s.by_hand]
    return [part for part in rule.parts if part.id in game.law.parts and not needs.is_met(part, others)]


def _clean_up(game: Game, rule: Rule) -> None:
    for part in reversed(_parts_going_with(game, rule)):
        game._call(game.law.clauses("repeal", part))


def _strike_off(game: Game, rule: Rule) -> None:
    _drop_state(game, rule)
    for attribute in core.LAW:
        game._state.write(attribute.id, rule.id, ABSENT)
    compile_law(game)


def _displace_figures(game: Game, rule: Rule) -> None:
    """What a new rule sets in another prevails over what earlier proposals set there."""
    for parameter in rule.amended_parameters:
        game[core.DISPLACED, rule.id] += ((parameter.id, game[core.FIGURES, parameter.id]),)
        game[core.FIGURES, parameter.id] = None


def _put_back_figures(game: Game, rule: Rule) -> None:
    """They return, unless a later rule has set them too. That one then holds them for its own repeal."""
    later = [standing.rule.id for standing in game.rules if standing.number > game.law.rules[rule.id].number]
    for name, figure in game[core.DISPLACED, rule.id]:
        heir = next((other for other in later if name in dict(game[core.DISPLACED, other])), None)
        if heir is None:
            game[core.FIGURES, name] = figure
        else:
            game[core.DISPLACED, heir] = tuple((dict(game[core.DISPLACED, heir]) | {name: figure}).items())
    game[core.DISPLACED, rule.id] = ()


def _drop_state(game: Game, rule: Rule) -> None:
    _put_back_figures(game, rule)
    for part in _parts_going_with(game, rule):
        _drop_state_of(game, part)


def _drop_state_of(game: Game, part: Rule, keeping: Iterable[tuple[str, str]] = ()) -> None:
    state, kept = game._state, dict(keeping)

    def goes(name: str) -> bool:
        return name.rpartition(".")[0] == part.id and name not in kept

    for pieces in [stored for stored in part.stored.values() if isinstance(stored, Pieces) and goes(stored.id)]:
        for piece in game.all(pieces):
            game.destroy(pieces, piece)  # with what other rules keep about it
    for name in filter(goes, list(state.tables)):
        for key in list(state.tables[name]):
            state.write(name, key, ABSENT)
    for name in filter(goes, list(state.tables[core.FIGURES.id])):
        game[core.FIGURES, name] = None
    for timer in [timer for timer in state.tables[core.TIMERS.id] if goes(timer[0])]:
        game[core.TIMERS, timer] = None
    game[core.REVISION, part.id] = 1
