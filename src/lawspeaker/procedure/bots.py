"""What a bot does in any game: answer what it is asked, keep within the rules, and try out unknown commands."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import Any

from lawspeaker.engine import Action, Malformed, Refusal, View, commands, core, forms, syntax
from lawspeaker.engine.events import Field
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.engine.values import checked
from lawspeaker.engine.view import supposing
from lawspeaker.procedure import choices, voting
from lawspeaker.procedure.sealed_orders import LONGEST_SHEET, SHEET, Order, Send, as_stored
from lawspeaker.procedure.standstill import Business

SMALL_NUMBERS = (1, 2, 3)  # tried where a rule offers no values


def may(view: View, kind: type[Action]) -> bool:
    """Whether this kind of action is in force, and open to the viewer just now."""
    return kind.declared.id in view.law.events and view.bar(kind, view.viewer or "") is None


def allowed(view: View, action: Action) -> bool:
    try:
        return may(view, type(action)) and _meets_no_objection(view, action)
    except Refusal:
        return False


def is_worth_sending(view: View, action: Action) -> bool:
    """For an action of a kind that is open to the viewer, and that is seldom refused."""
    return view.is_a_first_try or _meets_no_objection(view, action)


def _meets_no_objection(view: View, action: Action) -> bool:
    try:
        return view.objection(action) is None
    except Refusal:
        return False


def answers(view: View, chance: Random) -> list[Action]:
    """The choice or the votes that the game awaits. Beside people a bot votes Yes, and so decides nothing."""
    if not _is_asked(view):
        return []
    me = view.viewer or ""
    if may(view, choices.Choose) and (choice := improvise(view, choices.Choose, chance)):
        return [choice]
    votes = [
        voting.vote_for(view, me, "yes" if core.people(view) or chance.random() < 0.5 else "no", proposal)
        for proposal in voting.awaiting(view, me)
    ]
    return [vote for vote in votes if allowed(view, vote)]


@remembered
def _is_asked(view: View) -> bool:
    return may(view, choices.Choose) or bool(voting.awaiting(view, view.viewer or ""))


def improvise(
    view: View, kind: type[Action], chance: Random, guesses: Callable[[Field], Sequence[Any]] | None = None
) -> Action | None:
    """A random action of this kind, filled in as a form would be, if that leads to one that is allowed.
    `guesses` gives values for a field that is typed freely."""
    chosen: list[Any] = []
    fields = syntax.typed_fields(kind)
    for at, field in enumerate(fields):
        if not field.required and any(later.required for later in fields[at:]):
            chosen.append(field.default)
            continue
        offered = forms.options(view, kind, chosen)
        if offered is None:
            offered = list((guesses or small_numbers)(field))
        if not offered and field.required:
            return None
        if not offered or (not field.required and _will_do(view, kind, chosen) and chance.random() < 0.5):
            break
        chosen.append(chance.choice(offered))
    return forms.completed(view, kind, chosen) if _will_do(view, kind, chosen) else None


def _will_do(view: View, kind: type[Action], values: Sequence[Any]) -> bool:
    return allowed(view, forms.completed(view, kind, values))


def small_numbers(field: Field, numbers: Sequence[int] = SMALL_NUMBERS) -> list[int]:
    fitting = []
    for number in numbers if field.notation.control == "number" else ():
        try:
            fitting.append(checked(number, field.holds))
        except Malformed:
            continue
    return fitting


def new_order(view: View, chance: Random, familiar: Collection[type[Action]] = ()) -> list[Action]:
    """At most one order for a sheet, of a kind that the bot knows nothing about."""
    return _one_of(view, chance, _unfamiliar(view, familiar, orders=True))


def new_command(view: View, chance: Random, familiar: Collection[type[Action]] = ()) -> list[Action]:
    """At most one command that is no order, of a kind that the bot knows nothing about.

    Send it only with something that is owed. A bot is asked again after every command, its own too,
    so one that acts unprompted never stops. Beside people there is none: such a command takes effect
    at once, and a rule that refused it half-way would take what is owed down with it.
    """
    if core.people(view):
        return []
    return _one_of(view, chance, _unfamiliar(view, familiar, orders=False))


def _unfamiliar(view: View, familiar: Collection[type[Action]], *, orders: bool) -> list[type[Action]]:
    return [kind for kind in _for_playing(view, orders) if kind not in familiar and may(view, kind)]


@remembered
def _for_playing(view: View, orders: bool) -> tuple[type[Action], ...]:
    """Governing is left out: a bot does not resign, open an emergency or keep the players' own tallies."""
    return tuple(
        kind
        for kind in commands.known_actions(view)
        if issubclass(kind, Order) == orders and not issubclass(kind, Business)
        if not kind.declared.rule.startswith(GOVERNING)
    )


def _one_of(view: View, chance: Random, kinds: list[type[Action]]) -> list[Action]:
    """Each form is filled in only once, because asking uses up the allowance of the script behind it."""
    chance.shuffle(kinds)
    return next(([action] for kind in kinds if (action := improvise(view, kind, chance))), [])


def sheet(view: View, wanted: Sequence[Action]) -> Send:
    """As many of these orders as the rules allow together. Where two clash, the earlier stays.
    A bot's first try keeps them all, as the Admin is about to judge them and nearly every plan is sound."""
    me = view.viewer or ""
    in_force = view.law.events
    orders = [order for order in wanted if isinstance(order, Order) and order.declared.id in in_force][:LONGEST_SHEET]
    while orders and not view.is_a_first_try:
        count, draft = len(orders), with_sheet(view, orders)
        if barred := {kind for kind in set(map(type, orders)) if draft.bar(kind, me)}:  # a bar holds for a whole kind
            orders = [order for order in orders if type(order) not in barred]
            continue
        for at in reversed(range(count)):
            if not _meets_no_objection(draft, orders[at]):
                del orders[at]
                draft = with_sheet(view, orders)
        # An order may have leant on one that has gone, so only a pass that drops nothing is the last.
        if len(orders) == count:
            if _meets_no_objection(view, Send(me, tuple(orders))):
                break
            orders.pop()
    return Send(me, tuple(orders))


def with_sheet(view: View, orders: Sequence[Action]) -> View:
    """A player's view as it would be with this sheet sent, which is how its orders will be judged."""
    return supposing(view, SHEET, view.viewer, as_stored(view.law, tuple(orders)))
