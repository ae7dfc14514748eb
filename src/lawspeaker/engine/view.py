"""Reading a game. A view is a lens on the one state, and what it may not see reads as unset."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeVar, overload

from lawspeaker.engine.attributes import HOST, PLAYERS, Attribute, Pieces, Player, Stored, Variable
from lawspeaker.engine.audience import ADMIN, EVERYONE, NOBODY, OWNER, Audience, Crowd, includes
from lawspeaker.engine.errors import Illegal
from lawspeaker.engine.events import Action, Event, Packed, Sender, pack, unpack
from lawspeaker.engine.law import Law
from lawspeaker.engine.memory import TIMERS_TABLE
from lawspeaker.engine.parameters import Kind, Kinds, Parameter
from lawspeaker.engine.standing import Standing
from lawspeaker.engine.state import State, Table
from lawspeaker.engine.values import ABSENT

if TYPE_CHECKING:
    from lawspeaker.engine.catalogue import Catalogue

E = TypeVar("E", bound=Event)
K = TypeVar("K")
T = TypeVar("T", bound=Kind)
V = TypeVar("V")

# A view's reach, in remembered answers: none, those that are the same for everyone, or its viewer's own too.
NONE, COMMON, OWN = range(3)


class View:
    """What one viewer can read: a player, the host, a spectator (None), or the Admin."""

    def __init__(self, catalogue: Catalogue, state: State, viewer: str | None, admin: View | None = None) -> None:
        self.catalogue = catalogue
        self.viewer = viewer
        self.readonly: View = self
        self.is_a_first_try = False  # a bot need not check its orders then: if refused, it is asked again
        self._state = state
        self._admin = admin or self
        self._open = state.tables if viewer is ADMIN else state.public_tables
        self._supposed: dict[tuple[Any, Any], Any] = {}  # secrets that read otherwise, and pieces yet to be made
        self._answers: dict[object, Any] = {}  # of `remembered` functions
        # Each look of the Admin's at a secret must be noticed, so none is remembered.
        self._reach = NONE if not state.memory.is_used else COMMON if viewer is ADMIN else OWN

    @overload
    def __getitem__(self, reference: tuple[Attribute[K, V], K]) -> V: ...
    @overload
    def __getitem__(self, reference: Variable[V] | Parameter[V]) -> V: ...
    @overload
    def __getitem__(self, reference: Kinds[T]) -> Mapping[str, T]: ...
    def __getitem__(self, reference: Any) -> Any:
        if type(reference) is tuple:
            attribute, key = reference
        elif type(reference) is Variable:
            attribute, key = reference, None
        else:
            return reference.value_in(self)
        table = self._open.get(attribute.id)
        if table is None:
            if self._supposed and (attribute, key) in self._supposed:
                return self._supposed[attribute, key]
            if not self.sees(attribute, key):
                return attribute.default
            table = self._state.tables[attribute.id]
        return table.get(key, attribute.default)

    @property
    def now(self) -> float:
        """The game's time, in seconds. It stands still during a command."""
        return self._state.now

    @property
    def law(self) -> Law:
        return self._state.law

    @property
    def players(self) -> list[Player]:
        """In seat order."""
        seats = self._open[PLAYERS.id]
        return sorted(seats, key=seats.__getitem__)

    @property
    def rules(self) -> list[Standing]:
        """The rules in force, by number."""
        rules = self.law.rules.values()
        return [standing for standing in rules if standing.shows_to(self.viewer)] if self.law.confined else list(rules)

    def all(self, pieces: Pieces[K]) -> list[K]:
        """Every piece of a kind, oldest first."""
        table = self._state.tables.get(pieces.id, {})
        return self._seen(pieces, sorted(table, key=table.__getitem__))

    def exists(self, pieces: Pieces[K], piece: K) -> bool:
        """Whether a piece is in the game."""
        return piece in self._state.tables.get(pieces.id, ()) and (pieces.id in self._open or self.sees(pieces, piece))

    def items(self, attribute: Attribute[K, V]) -> list[tuple[K, V]]:
        """Each key whose value is not the default, with that value, in order of key."""
        table = self._state.tables.get(attribute.id, {})
        cells = sorted(table.items())
        return cells if attribute.id in self._open else [cell for cell in cells if self.sees(attribute, cell[0])]

    def where(self, attribute: Attribute[K, V], value: V) -> list[K]:
        """The keys that hold a value, in order, found by an index."""
        name, state = attribute.id, self._state
        if name not in state.tables:
            return []
        if value == attribute.default and isinstance(attribute.keys, Pieces):
            return [piece for piece in self.all(attribute.keys) if self[attribute, piece] == value]
        keys = sorted((state.followers[name].index or state.index(name)).get(value, ()))
        return keys if name in self._open else self._seen(attribute, keys)

    def each(self, attribute: Attribute[K, V], keys: Iterable[K]) -> list[V]:
        """The values of many keys at once."""
        table, default = self._open.get(attribute.id), attribute.default
        if table is None:
            return [self[attribute, key] for key in keys]
        return list(map(table.get, keys, repeat(default)))

    def changed(self, stored: Stored) -> dict[Any, Any]:
        """The keys that the command under way has written, each with the value that it had before."""
        cells = self._written().get(stored.id)
        if not cells:
            return {}
        keys = cells if stored.id in self._open else self._seen(stored, list(cells))
        return {key: stored.default if cells[key] is ABSENT else cells[key] for key in keys}

    def unpack(self, stored: tuple[Packed, ...], kind: type[E]) -> list[E]:
        """Those stored events that are of this kind and whose rules are still in force."""
        return self._state.law.unpacked(stored, kind) if stored else []

    def timers(self, kind: type[E]) -> list[tuple[E, float | None]]:
        """Scheduled events, soonest first, each with its time, or None while it is stopped."""
        law, table = self._state.law, self._state.tables[TIMERS_TABLE]
        found, wanted = [], law.ids_of(kind)
        for packed in sorted([packed for packed in table if packed[0] in wanted], key=table.__getitem__):
            due, _, state = table[packed]
            event = unpack(packed, law.events)
            if isinstance(event, kind) and self._would_see(event):
                found.append((event, due if state == "running" else None))
        return found

    def is_scheduled(self, event: Event) -> bool:
        """Whether an event with just these fields is on the clock."""
        return pack(event) in self._state.tables[TIMERS_TABLE] and self._would_see(event)

    def bar(self, kind: type[Action], actor: Player) -> Illegal | None:
        """Why the actor may take no action of this kind just now."""
        plan = self._state.law.plans[kind]
        sender, origin = kind.declared.sender, plan.origin
        if actor in self._open[PLAYERS.id]:
            allowed = sender is Sender.PLAYER or sender is Sender.EITHER
        elif actor == HOST:
            allowed = sender is Sender.HOST or sender is Sender.EITHER
        else:
            allowed = sender is Sender.LEAVER
        if origin.members is not None and actor not in origin.members:
            return Illegal("There is no such command.")
        if not allowed:
            return Illegal(f"Only {sender.value} may do that.", origin.rule)
        for clause in plan.bars:
            if reason := clause.run(self.readonly, actor):
                return Illegal(reason, clause.rule)
        return None

    def objection(self, action: Action) -> Illegal | None:
        """Why the rules refuse this action, whoever may take its kind."""
        for clause in self._state.law.plans[type(action)].refusals:
            if reason := clause.run(self.readonly, action):
                return Illegal(reason, clause.rule, action)
        return None

    def sees(self, stored: Stored, key: Any) -> bool:
        """Whether this viewer may see a value. A variable's key is None."""
        if stored.id in self._open:
            return True
        law = self._state.law
        if kept_about := law.owners_secrets.get(stored.id):
            return self.viewer == self._owner(kept_about, key) and self.viewer is not None
        holder = law.holders.get(stored.rule)
        if stored.id not in self._state.tables or holder is None or not holder.shows_to(self.viewer):
            return False
        parts = key if len(stored.pieces) > 1 else (key,)
        owner = None
        for pieces, part in zip(stored.pieces, parts, strict=False):
            if pieces is not None:
                holder_of_piece = self._owner(pieces, part)
                if not includes(self._audience(pieces.seen_by, part, holder_of_piece), self.viewer):
                    return False
                owner = owner or holder_of_piece
        return includes(self._veiled(self._audience(stored.seen_by, key, owner), stored, key, owner), self.viewer)

    def audience_of(self, event: Event) -> tuple[str, ...] | None:
        """Who would see this event now. None means everyone."""
        declared = event.declared
        subject = declared.subject if declared.seen_by is OWNER else None
        audience = self._audience(declared.seen_by, event, getattr(event, subject) if subject else None)
        if type(event) in self._state.law.veils:
            audience = self._veiled(audience, type(event), event, getattr(event, declared.subject or "", None))
        members = self.law.holders[declared.rule].members
        if members is None:
            return audience
        return members if audience is None else tuple(viewer for viewer in audience if viewer in members)

    def _twin(self) -> View:
        """Another view of the same sight, in which something may be supposed."""
        twin = View(self.catalogue, self._state, self.viewer, self._admin)
        twin._reach, twin._answers = self._admin._reach, self._admin._answers  # those that rest on no secret
        return twin

    def _written(self) -> Mapping[str, Table]:
        return self._state.written()

    def _keep_nothing(self) -> None:
        """Whatever is being worked out through this view must not be remembered."""

    def _audience(self, seen_by: Audience, about: Any, owner: str | None) -> tuple[str, ...] | None:
        audience = seen_by if isinstance(seen_by, Crowd) else seen_by(self._admin, about)
        if not isinstance(audience, Crowd):
            return tuple(audience)
        if audience is EVERYONE:
            return None
        return () if audience is NOBODY or owner is None else (owner,)

    def _veiled(
        self, audience: tuple[str, ...] | None, shown: object, about: Any, owner: str | None
    ) -> tuple[str, ...] | None:
        for veil in self._state.law.veils.get(shown, ()):
            allowed = self._audience(veil.function, about, owner)
            if allowed is not None:
                audience = allowed if audience is None else tuple(viewer for viewer in audience if viewer in allowed)
        return audience

    def _owner(self, pieces: Pieces[Any], piece: Any) -> str | None:
        if pieces is PLAYERS:
            return str(piece)
        return self._admin[pieces.owner, piece] if pieces.owner else None

    def _would_see(self, event: Event) -> bool:
        return self.viewer is ADMIN or includes(self.audience_of(event), self.viewer)

    def _seen(self, stored: Stored, keys: list[K]) -> list[K]:
        return keys if stored.id in self._open else [key for key in keys if self.sees(stored, key)]


def supposing(view: View, stored: Stored, key: Any, value: Any) -> View:
    """The view as it would be if a secret of its viewer's held this value, or if a piece had been made."""
    twin = view._twin()
    twin._supposed = view._supposed | {(stored, key): value}
    return twin
