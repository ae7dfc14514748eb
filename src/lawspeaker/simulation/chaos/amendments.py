"""Random changes to the rules that could take effect as they stand."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any

import msgspec

from lawspeaker.engine import HOST, PLAYERS, Attribute, Malformed, Parameter, Rule, View, amending, commands, references
from lawspeaker.engine.needs import is_met
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.engine.values import checked
from lawspeaker.procedure import bots, edits
from lawspeaker.procedure.changes import Change, Enact, Repeal, SetParameter

MOST_TRIES = 8
SWEEPING = 4  # rules in one repeal. Larger ones are rare, as they leave little of a game to play.


def any_changes(view: View, chance: Random) -> list[Change]:
    """Changes in the host's name. There are none if no possible ones turned up."""
    for _ in range(MOST_TRIES):
        (draft,) = chance.choices((_enactment, _repeal, _figure, _gift, _edit), (4, 2, 3, 2, 1))
        if changes := draft(view, chance):
            return changes
    return []


def _enactment(view: View, chance: Random) -> list[Change]:
    absent = _absent(view)
    # A game's own rules get half the attention, however many rules of procedure there are.
    own = [rule for rule in absent if not rule.id.startswith(GOVERNING)]
    pool = own if own and chance.random() < 0.5 else absent
    enacting = chance.sample(pool, min(len(pool), chance.choice((1, 1, 3, 10))))
    return _enacting(view, chance, enacting)


def rivals(view: View, chance: Random) -> list[Change]:
    """Put in some rules that the preset passed over for others, so that they too get a whole game."""
    in_force, own = _in_force(view), [rule for rule in _absent(view) if not rule.id.startswith(GOVERNING)]
    ousting = [new for new in own if any(_clash(old, new) for old in in_force)]
    return _enacting(view, chance, [rule for rule in ousting if chance.random() < 0.4])


def _enacting(view: View, chance: Random, enacting: list[Rule]) -> list[Change]:
    in_force, absent = _in_force(view), _absent(view)
    for rule in enacting:
        for need in rule.needs:
            if not is_met(need, [*in_force, *enacting]):
                enacting.append(chance.choice([other for other in absent if is_met(need, [other])]))
    ousted = [old for old in in_force if any(_clash(old, new) for new in enacting)]
    changes = _amendment(view, enacting, _with_dependants(ousted, [*in_force, *enacting]))
    return changes + (_figure_in(view, chance, enacting) if changes and chance.random() < 0.4 else [])


def _repeal(view: View, chance: Random) -> list[Change]:
    in_force = _in_force(view)
    pool = in_force[-5:] if chance.random() < 0.4 else in_force  # or a late enactment would seldom be undone
    repealing = _with_dependants(chance.sample(pool, min(len(pool), 1)), in_force)
    if len(repealing) > SWEEPING and chance.random() < 0.85:
        return []
    return _amendment(view, repealing if chance.random() < 0.25 else [], repealing)  # some start afresh


def upheaval(view: View, chance: Random) -> tuple[list[Change], list[Change]]:
    """Repealing a rule with all that stands on it, however much that is, and the changes that bring them back."""
    in_force = _in_force(view)
    going = _with_dependants(chance.sample(in_force, min(len(in_force), 1)), in_force)
    return _amendment(view, [], going), [Enact(HOST, tuple(rule.id for rule in going))]


def undoing(view: View, founding: Collection[str]) -> list[Change]:
    """Repeal all that has been enacted in play."""
    in_force = _in_force(view)
    return _amendment(view, [], _with_dependants([rule for rule in in_force if rule.id not in founding], in_force))


def _amendment(view: View, enacting: Sequence[Rule], repealing: Sequence[Rule]) -> list[Change]:
    if amending.obstacle(view, enacting, repealing):
        return []
    wanted = ((Repeal, repealing), (Enact, enacting))
    return [kind(HOST, tuple(rule.id for rule in rules)) for kind, rules in wanted if rules]


def _in_force(view: View) -> list[Rule]:
    return [standing.rule for standing in view.rules]


def _absent(view: View) -> list[Rule]:
    in_force = set(_in_force(view))
    return [rule for rule in view.catalogue.rules if rule not in in_force]


def _clash(one: Rule, other: Rule) -> bool:
    return any(is_met(rival, [b]) for a, b in ((one, other), (other, one)) for rival in a.conflicts)


def _with_dependants(going: Sequence[Rule], rules: Sequence[Rule]) -> list[Rule]:
    going = list(going)
    while True:
        staying = [rule for rule in rules if rule not in going]
        needs = {need for rule in staying for need in rule.needs if is_met(need, going)}
        unmet = {need for need in needs if not is_met(need, staying)}
        if not unmet:
            return going
        going += [rule for rule in staying if not unmet.isdisjoint(rule.needs)]


def _figure(view: View, chance: Random) -> list[Change]:
    """Now and then it is set twice, since some figures may move only one way."""
    changes = _figure_in(view, chance, _in_force(view))
    for change in changes[: chance.random() < 0.3]:
        assert isinstance(change, SetParameter)
        _, parameter = references.parameter_named(view, change.parameter)
        changes.append(change.but(value=parameter.notation.write(view, parameter.default)))
    return changes


def _figure_in(view: View, chance: Random, rules: Sequence[Rule]) -> list[Change]:
    adjustable = [rule for rule in rules if rule.all_parameters]
    if not adjustable:
        return []
    rule = chance.choice(adjustable)
    name, parameter = chance.choice(list(rule.all_parameters.items()))
    try:
        value = checked(chance.choice(_values(view, parameter)), parameter.holds)
    except Malformed:
        return []
    return [SetParameter(HOST, f"{rule.id}.{name}", parameter.notation.write(view, value))]


def _values(view: View, parameter: Parameter[Any]) -> Sequence[Any]:
    """Faults gather at a figure's bounds, so those are always among the values."""
    now, holds = view[parameter], msgspec.inspect.type_info(parameter.holds)
    if offered := parameter.notation.options(view):
        return offered
    if isinstance(holds, msgspec.inspect.IntType | msgspec.inspect.FloatType):
        bounds = [bound for bound in (holds.ge, holds.le) if bound is not None]
        return [*bounds, 0, 1, 2, 3, now - 1, now + 1, now // 2, now * 2, parameter.default]
    return [now[:1], now[1:], now[::-1]] if isinstance(now, tuple) else [parameter.default]


def _edit(view: View, chance: Random) -> list[Change]:
    """A kind of change that some rule adds, such as putting a unit on the board or transmuting a rule."""
    kinds = [
        kind
        for kind in commands.known_actions(view, Change)
        if kind.declared.rule in view.catalogue.by_id or not kind.declared.rule.startswith(GOVERNING)
    ]
    change = bots.improvise(view, chance.choice(kinds), chance) if kinds else None
    return [change] if isinstance(change, Change) else []


def _gift(view: View, chance: Random) -> list[Change]:
    """Riches bring the dearest things in a game within reach."""
    holdings = [
        stored
        for stored in references.declarations(view)
        if isinstance(stored, Attribute) and stored.keys is PLAYERS and stored.notation.control == "number"
    ]
    if not (holdings and view.players and edits.rule.id in view.law.parts):
        return []
    player = chance.choice(view.players)
    name = PLAYERS.write(view, player)
    return [
        edits.Add(HOST, int(view[holding, player] or 0) * 3 + chance.choice((1, 5, 30)), holding.id, name)
        for holding in chance.sample(holdings, min(len(holdings), 3))
    ]
