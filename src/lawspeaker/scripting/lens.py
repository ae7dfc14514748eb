"""The game as a script, and any built-in function that it calls, may see and change it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any, NoReturn, TypeVar

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    Action,
    Attribute,
    Event,
    Game,
    Pieces,
    Rule,
    Standing,
    Step,
    View,
    core,
    peeking,
)
from lawspeaker.engine.attributes import Cell, Stored
from lawspeaker.engine.audience import ADMIN
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.events import OutsideTheRules
from lawspeaker.engine.notation import OPAQUE
from lawspeaker.engine.view import NONE
from lawspeaker.procedure import players
from lawspeaker.scripting import limits
from lawspeaker.scripting.conforming import conform, plain
from lawspeaker.scripting.limits import Breach, at_most

E = TypeVar("E", bound=Event)
V = TypeVar("V")

UNLISTED = "is a secret, which the script's Rule does not list in `reads`"
NO_PEEKING = "It tried to undo what it had begun after dice were rolled or a secret came into play"


class Clearance:
    """What one script declared, and which secrets of other rules it said that it reads."""

    def __init__(self) -> None:
        self.own: set[Stored | type] = set()
        self.reads: set[Stored | type[Event]] = set()

    def covers(self, thing: Stored | type) -> bool:
        return thing in self.own or thing in self.reads

    def check(self, stored: Stored) -> None:
        """For state that the script names itself. A built-in function just finds a secret unset."""
        if self.covers(stored):
            return
        if stored.name[0] == "_" or stored is core.REVEALED_SEED or (stored.rule == core.rule.id and not stored.public):
            raise Breach(f"{short_id(stored.id)} is private to its own rule")
        if not stored.public:
            raise Breach(f"{short_id(stored.id)} {UNLISTED}")

    def shows(self, view: View, event: Event) -> bool:
        if isinstance(event, core.Ended | OutsideTheRules):
            return False
        return self.covers(type(event)) or view._admin.audience_of(event) is None


class Lens(View):
    """A view, less every secret that the script has not declared."""

    writes = False

    def __init__(self, seen: View, clearance: Clearance) -> None:
        seen = seen.readonly
        seen._keep_nothing()
        super().__init__(seen.catalogue, seen._state, None if seen.viewer is ADMIN else seen.viewer, seen._admin)
        self.is_the_admins: bool = seen.viewer is ADMIN or (isinstance(seen, Lens) and seen.is_the_admins)
        self.withheld = False  # whether anything has been kept from it yet
        self._seen_by_viewer = seen
        self._clearance = clearance
        self._reach = NONE  # what a script asks, in values of its own making, is kept for nobody

    def __getitem__(self, reference: Any) -> Any:
        if type(reference) is not tuple:
            return reference.value_in(self)
        if reference in self._supposed:
            return self._supposed[reference]
        cell = reference[0]
        if cell is core.REVEALED_SEED:
            return None
        if cell.id in self._open or self._clearance.covers(cell):
            return self._seen_by_viewer[reference]
        self.withheld = True
        if cell.notation is not OPAQUE or cell.default != () or cell.rule == core.rule.id:
            return cell.default
        # Stored commands, such as a sealed sheet: those that the script declared are its own to read.
        own = {kind.declared.id for kind in self._clearance.own if hasattr(kind, "declared")}
        stored: tuple[Any, ...] = self._seen_by_viewer[reference]
        return tuple(part for part in stored if type(part) is tuple and part[0] in own)

    @property
    def rules(self) -> list[Standing]:
        return [standing for standing in self.law.rules.values() if standing.members is None]

    def sees(self, stored: Stored, key: Any) -> bool:
        if stored.id in self._open or self._clearance.covers(stored):
            return self._seen_by_viewer.sees(stored, key)
        self.withheld = True
        return False

    def timers(self, kind: type[E]) -> list[tuple[E, float | None]]:
        scheduled = self._seen_by_viewer.timers(kind)
        shown = [timer for timer in scheduled if self._clearance.shows(self, timer[0])]
        self.withheld |= len(shown) < len(scheduled)
        return shown

    def is_scheduled(self, event: Event) -> bool:
        if self._clearance.shows(self, event):
            return self._seen_by_viewer.is_scheduled(event)
        self.withheld = True
        return False

    def _twin(self) -> View:
        self.withheld = True  # for all that this one will know
        return Lens(self, self._clearance)


class ScriptGame(Lens):
    """Has the verbs of `Game`. What they set off runs under the real game, with all its secrets."""

    writes = True

    def __init__(self, game: Game, clearance: Clearance, rule: Rule) -> None:
        super().__init__(game, clearance)
        self.readonly = Lens(game, clearance)
        self._game = game
        self._usage = game._state.oversight.usage[rule]

    def view(self, viewer: str | None) -> View:
        return Lens(self._game.view(viewer if viewer in (*self.players, HOST) else None), self._clearance)

    # State

    def __setitem__(self, reference: Any, value: Any) -> None:
        cell, key = reference if type(reference) is tuple else (reference, None)
        if not isinstance(cell, Cell):
            raise Breach("Only attributes and variables can be written. A parameter is set by a proposal")
        self._may_write(cell)
        key = plain(conform(key, cell.of if isinstance(cell, Attribute) else None, f"The key of {cell.name}"), "A key")
        if value != cell.default or type(value) is not type(cell.default):
            value = plain(conform(value, cell.holds, f"The value of {cell.name}"), cell.name)
            if cell.notation is OPAQUE and cell not in self._clearance.own and "Any" in repr(cell.holds):
                raise Breach("A script cannot store commands in anyone's name")
        self._game[cell, key] = value  # type: ignore[index]

    def clear(self, attribute: Attribute[Any, Any]) -> None:
        self._may_write(attribute)
        self._game.clear(attribute)

    def create(self, pieces: Pieces[int]) -> int:
        self._may_write(pieces)
        if pieces.rule.startswith("procedure/"):
            raise Breach(f"A script cannot make a {pieces.name} in anyone's name")
        return self._game.create(pieces)

    def destroy(self, pieces: Pieces[Any], piece: Any) -> None:
        self._may_write(pieces)
        self._game.destroy(pieces, piece)

    def _may_write(self, stored: Stored) -> None:
        name = short_id(stored.id)
        if stored.rule == core.rule.id:
            raise Breach(f"Only the Admin writes {name}")
        if stored.id not in self.law.stored:
            raise Breach(f"{name} belongs to no rule in force")
        if stored.id not in self._open and not self._clearance.covers(stored):
            raise Breach(f"{name} {UNLISTED}")

    # Events

    def happen(self, event: Event) -> Event | None:
        self.may_cause(event)
        with self._watching():
            happened = self._game.happen(event)
        return happened if happened is None or self._clearance.shows(self, happened) else event

    def run(self, step: Step) -> None:
        with self._watching():
            self._game.run(step)

    def require(self, action: Action) -> None:
        Game.require(self, action)  # type: ignore[arg-type]

    def refuse(self, reason: str) -> NoReturn:
        self._game.refuse(reason)

    def attempt(self, event: Event) -> str | None:
        self.may_cause(event)
        oversight = self._state.oversight
        outer, drawn = (oversight.consulted, oversight.first_draw), len(oversight.dice.draws)
        oversight.consulted, oversight.first_draw, oversight.furthest_draw = set(), drawn, drawn
        try:
            with self._watching():
                reason = self._game.attempt(event)
            if reason is not None and (oversight.furthest_draw > drawn or has_peeked(self, self._clearance)):
                raise Breach(NO_PEEKING)
            return reason
        finally:
            oversight.consulted, oversight.first_draw = outer[0] | oversight.consulted, outer[1]

    def may_cause(self, event: Event) -> None:
        name = type(event).__name__
        if isinstance(event, Action):
            raise Breach(f"{name} is a command, and a script cannot give one in anyone's name")
        if "declared" not in vars(type(event)) or event.declared.id not in self.law.events:
            raise Breach(f"{name} is not an event of any rule in force")
        is_in_its_books = event.declared.rule == core.rule.id and not isinstance(event, core.Left)
        if is_in_its_books or isinstance(event, players.Arrives | OutsideTheRules):
            raise Breach(f"Only the Admin makes {name} happen")
        if isinstance(event, core.Left) and event.player not in self.players:
            raise Breach("Only a player can leave the game")
        if event.declared.seen_by is not EVERYONE and not self._clearance.covers(type(event)):
            raise Breach(f"{name} {UNLISTED}")

    def _watching(self) -> AbstractContextManager[None]:
        oversight = self._state.oversight
        return peeking.watching(self._game, lambda name: oversight.consulted.add(name), writes_too=True)

    # Chance

    def roll(self, faces: int = 6) -> int:
        return self._game.roll(faces)

    def dice(self, count: int, faces: int = 6) -> tuple[int, ...]:
        at_most(limits.DICE_AT_ONCE, abs(count), "dice at once")
        return self._game.dice(max(count, 0), faces)

    def pick(self, options: Sequence[V]) -> V:
        return self._game.pick(options)

    # Time

    def schedule(self, event: Event, *, hours: float = 0) -> None:
        self.may_cause(event)
        self._usage.timers += 1
        at_most(limits.COMMAND_TIMERS, self._usage.timers, "timers set in one command")
        at_most(limits.FURTHEST_HOURS, hours, "hours ahead for a timer")
        self._game.schedule(event, hours=hours)

    def cancel(self, event: Event) -> None:
        self.may_cause(event)
        self._game.cancel(event)

    def hold(self, event: Event) -> None:
        self.may_cause(event)
        self._game.hold(event)

    def release(self, *, held: bool = False) -> None:
        self._game.release(held=held)


def has_peeked(view: View, clearance: Clearance) -> bool:
    """Whether undoing the command would let the script carry off what it had no right to keep."""
    oversight = view._state.oversight
    consulted = (view.law.stored.get(name) for name in oversight.consulted)
    secrets = [stored for stored in consulted if stored and stored.rule != core.rule.id]
    return len(oversight.dice.draws) > oversight.first_draw or not all(map(clearance.covers, secrets))
