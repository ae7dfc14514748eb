"""Changing a game: the verbs that a rule's clauses use."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappush
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from lawspeaker.engine import core
from lawspeaker.engine.attributes import Attribute, Pieces, Player, Variable
from lawspeaker.engine.audience import ADMIN, EVERYONE
from lawspeaker.engine.clauses import Binding, Step
from lawspeaker.engine.dice import Dice, ScriptMismatch, commitment
from lawspeaker.engine.errors import Endless, Fault, Illegal, Refusal, ScriptFailed, short_id
from lawspeaker.engine.events import CANCEL, Action, Event, OutsideTheRules, Packed, pack
from lawspeaker.engine.journal import Entry, Happening
from lawspeaker.engine.oversight import REFUSED_AFTER_A_PEEK
from lawspeaker.engine.register import Register
from lawspeaker.engine.state import TABLE_OF, State
from lawspeaker.engine.values import ABSENT, HOUR
from lawspeaker.engine.view import View

if TYPE_CHECKING:
    from lawspeaker.engine.catalogue import Catalogue
    from lawspeaker.engine.compiling import Observer

K = TypeVar("K")
V = TypeVar("V")

MOST_EVENTS = 50_000  # in one command
DEEPEST_CHAIN = 100  # of events that each set off the next
MOST_TIMERS = 10**12  # ever set in one game
MOST_ROUNDS = 100  # of standing conditions that undo each other

BY_THE_ADMIN = Binding(core.rule.id, "admin", print)


class Game(View):
    """The Admin's view, with the power to write. Every write is recorded and can be undone."""

    def __init__(self, catalogue: Catalogue, state: State, dice: Dice, observer: Observer) -> None:
        state.memory.is_used = not observer.sees_every_call
        super().__init__(catalogue, state, ADMIN)
        self.readonly = self._admin = View(catalogue, state, ADMIN)
        self._dice = state.oversight.dice = dice
        self._observer = observer
        self._register = Register(catalogue)
        self._views: dict[str | None, View] = {}
        self._clause = BY_THE_ADMIN
        self._happenings: list[Happening] = []
        self._public_lines = 0
        self._depth = 0
        self._replacing: tuple[Binding, ...] = ()
        self._timer_queue: list[tuple[float, int, Packed]] = []
        self._faults: list[Fault] = []
        self._recall: Callable[[], Iterable[Entry]] = tuple

    def view(self, viewer: str | None) -> View:
        """The game as a player, the host or a spectator (None) sees it."""
        view = self._views.get(viewer)
        if view is None:
            view = self._views[viewer] = View(self.catalogue, self._state, viewer, self._admin)
        return view

    # State

    @overload
    def __setitem__(self, reference: tuple[Attribute[K, V], K], value: V) -> None: ...
    @overload
    def __setitem__(self, reference: Variable[V], value: V) -> None: ...
    def __setitem__(self, reference: Any, value: Any) -> None:
        attribute, key = reference if type(reference) is tuple else (reference, None)
        name, state = attribute.id, self._state
        table = self._open[name]
        old = table.get(key, ABSENT)
        if value == attribute.default:
            if old is ABSENT:
                return
            value = ABSENT
            del table[key]
        elif value == old:
            return
        else:
            table[key] = value
        state.changes.append((name, key, old, value))
        if name in state.followers:
            state.followers[name].follow(key, old, value)

    def clear(self, attribute: Attribute[Any, Any]) -> None:
        """Put every key back to the default."""
        for key in list(self._open[attribute.id]):
            self[attribute, key] = attribute.default

    def create(self, pieces: Pieces[int]) -> int:
        """A new piece. Public ones count up from 1; others get ids that give no count away."""
        serial = self._count(pieces.id)
        piece = serial
        if pieces.seen_by is not EVERYONE:
            piece = self._dice.derive(f"{pieces.id} {serial}") % 10**12
        self._state.write(pieces.id, piece, serial)
        return piece

    def destroy(self, pieces: Pieces[K], piece: K) -> None:
        """Remove a piece, and whatever any rule keeps about it."""
        state = self._state
        for stored in state.law.attributes_of[pieces]:
            table = state.tables[stored.id]
            if len(stored.pieces) > 1:
                places = [at for at, named in enumerate(stored.pieces) if named is pieces]
                for key in [key for key in table if any(key[at] == piece for at in places)]:
                    state.erase(stored.id, key)
            elif piece in table:
                state.erase(stored.id, piece)

    # Events

    def happen(self, event: Event) -> Event | None:
        """Make an event happen. Returns what happened in the end, or None if it was cancelled."""
        state = self._state
        law = state.law
        plan = law.plans[type(event)]
        caller = self._clause
        self._depth = depth = self._depth + 1
        if depth > DEEPEST_CHAIN or len(self._happenings) > MOST_EVENTS:
            raise self._endless()
        if plan.replacements:
            replacement = self._replace(event)
            if replacement is None:
                self._clause, self._depth = caller, depth - 1
                return None
            event = replacement
            plan = law.plans[type(event)]
        audience: tuple[str, ...] | None = None
        if plan.only_for and (owner := getattr(event, plan.only_for)) is not None:
            audience = (owner,)
        elif not plan.public:
            audience = self.audience_of(event)
        if audience is None and plan.told:
            self._public_lines += 1
        labels = None
        if plan.labelled:
            onlooker = self.view(audience[0] if audience and len(audience) == 1 else None)
            labels = {}
            for field in plan.labelled:
                labels[field.name] = field.notation.label(onlooker, getattr(event, field.name))
        self._happenings.append(Happening(event, self._clause, self._public_lines, audience, labels))
        for clause in plan.effects:
            if state.law is law or state.law.still_runs(clause):
                self._clause = clause
                clause.run(self, event)
        self._clause, self._depth = caller, depth - 1
        return event

    def run(self, step: Step) -> None:
        """Run every clause and smaller step that belongs to a step."""
        self._call(self._state.law.clauses("during", step))

    def require(self, action: Action) -> None:
        """Refuse the whole command unless the rules allow this part of it."""
        view = self.view(action.actor)
        if refusal := view.bar(type(action), action.actor) or view.objection(action):
            refusal.action = action
            raise refusal

    def refuse(self, reason: str) -> NoReturn:
        """Undo the whole command. Prefer a `refuse` clause, which cannot give a secret away."""
        raise Illegal(reason, self._clause.rule)

    def attempt(self, event: Event) -> str | None:
        """Make an event happen wholly or not at all. Returns the reason if it could not."""
        mark, written, oversight = self._mark(), len(self._state.changes), self._state.oversight
        peeks = oversight.peeks
        try:
            self.happen(event)
            self._settle(written)
        except Refusal as refusal:
            reason = refusal.reason if oversight.peeks == peeks else REFUSED_AFTER_A_PEEK
        except Endless:
            reason = "The rules would set each other off without end."
        except (ScriptMismatch, ScriptFailed):
            raise
        except Exception as error:
            reason = self._fault(error).reason
        else:
            return None
        oversight.furthest_draw = len(self._dice.draws)
        self._roll_back(mark)
        return reason

    def finish(self, outcome: core.Outcome, winners: Sequence[Player]) -> None:
        """End the game for good, and publish its seed."""
        self[core.OUTCOME] = outcome
        self[core.WINNERS] = tuple(winners)
        self[core.REVEALED_SEED] = self._dice.seed.hex()
        self.clear(core.TIMERS)
        self.happen(core.Ended(core.verdict(outcome, winners), self._dice.seed.hex()))

    # Chance

    def roll(self, faces: int = 6) -> int:
        """One die."""
        return self._dice.roll(1, faces)[0]

    def dice(self, count: int, faces: int = 6) -> tuple[int, ...]:
        """Several dice at once."""
        return self._dice.roll(count, faces)

    def pick(self, options: Sequence[V]) -> V:
        """One of these, each as likely as the next."""
        picked: V = self._dice.pick(options)
        return picked

    # Time

    def schedule(self, event: Event, *, hours: float = 0) -> None:
        """Have an event happen later, as a command of its own. Scheduling it again moves it."""
        self._start(pack(event), max(hours, 0) * HOUR)

    def cancel(self, event: Event) -> None:
        """Take a scheduled event off the clock."""
        self[core.TIMERS, pack(event)] = None

    def hold(self, event: Event) -> None:
        """Stop a timer with the time that it has left."""
        packed = pack(event)
        timer = self[core.TIMERS, packed]
        if timer and timer[2] == "running" and not isinstance(event, OutsideTheRules):
            self[core.TIMERS, packed] = (max(timer[0] - self.now, 0.0), timer[1], "held")

    def release(self, *, held: bool = False) -> None:
        """Restart the timers that were parked after a fault and, if asked, those on hold."""
        states = ("parked", "held") if held else ("parked",)
        stopped = [item for item in self._open[core.TIMERS.id].items() if item[1][2] in states]
        for packed, (left, _, _) in sorted(stopped, key=lambda item: item[1][1]):
            self._start(packed, left)

    # The engine's own

    def _start(self, packed: Packed, seconds: float) -> None:
        kind = self._state.law.events.get(packed[0], Event)
        due, serial = self.now + seconds, self._count("timer") + kind.place_among_ties * MOST_TIMERS
        self[core.TIMERS, packed] = (due, serial, "running")
        heappush(self._timer_queue, (due, serial, packed))

    def _park(self, packed: Packed) -> None:
        self[core.TIMERS, packed] = (0.0, self._count("timer"), "parked")

    def _requeue_timers(self) -> None:
        """Stale items are skipped when they come up, and a rollback may yet make them right again."""
        timers = self._state.tables[core.TIMERS.id].items()
        self._timer_queue += [(due, serial, packed) for packed, (due, serial, state) in timers if state == "running"]
        heapify(self._timer_queue)

    def reseed(self) -> None:
        """Publish the seed of the dice so far, and commit to the next."""
        spent = self._dice.seed.hex()
        self._dice.take_the_next_seed()
        self[core.SPENT_SEEDS] += (spent,)
        self[core.SEED_HASH] = commitment(self._dice.seed)
        self._tell(core.Reseeded(spent, self[core.SEED_HASH]))

    def _count(self, counter: str) -> int:
        count = self[core.LAST_ID, counter] = self[core.LAST_ID, counter] + 1
        return count

    def _tell(self, event: Event) -> None:
        """Put one of the engine's events in the history, and let no rule answer it."""
        audience = self.audience_of(event)
        self._public_lines += audience is None
        self._happenings.append(Happening(event, BY_THE_ADMIN, self._public_lines, audience, None))

    def _call(self, clauses: Iterable[Binding], *arguments: Any) -> None:
        caller, state = self._clause, self._state
        for clause in clauses:
            if state.law.still_runs(clause):
                self._clause = clause
                clause.run(self, *arguments)
        self._clause = caller

    def _replace(self, event: Event) -> Event | None:
        """Each replacement applies once to a chain, and never to what it makes happen itself."""
        outer = spent = self._replacing
        behind = self._clause
        while True:
            for clause in self._state.law.plans[type(event)].replacements:
                if not (spent and any(clause.clause is used.clause for used in spent)):
                    self._clause, self._replacing = clause, (*outer, clause)
                    instead = clause.run(self, event)
                    self._clause, self._replacing = behind, outer
                    if instead is CANCEL:
                        return None
                    if instead is not None:
                        event, spent = instead, (*spent, clause)
                        self._clause = behind = clause
                        break
            else:
                return event

    def _settle(self, mark: int, *, amended: bool = False) -> None:
        """Check the standing conditions that the writes since `mark` concern, until they rest."""
        state, restless = self._state, []
        changes = state.changes
        for round_number in range(MOST_ROUNDS):
            written = state.law.watched.intersection(map(TABLE_OF, changes[mark:]))
            if not (written or amended) or state.tables[core.OUTCOME.id]:
                return
            mark, law, caller = len(changes), state.law, self._clause
            for condition in law.conditions if amended else law.conditions_on(written):
                if state.law is law or state.law.still_runs(condition):
                    self._clause, before = condition, len(changes)
                    condition.run(self)
                    if round_number > MOST_ROUNDS // 2 and len(changes) > before:
                        restless.append(condition)
            self._clause = caller
            amended = False
        raise self._endless(*(condition.rule for condition in restless))

    def _endless(self, *also: str) -> Endless:
        """Its arguments are the ids of the rules that took part, as far as everyone may know of them."""
        clauses = [happening.clause for happening in self._happenings[-DEEPEST_CHAIN // 2 :]]
        rules = {*also, *(clause.rule for clause in clauses)}
        return Endless(*(id for id, standing in self.law.rules.items() if id in rules and standing.members is None))

    def _mark(self) -> tuple[Any, ...]:
        dice, state = self._dice, self._state
        return (
            len(state.changes), len(self._happenings), len(dice.draws), self._public_lines, state.law, state.adoptions,
            dice.counter, dice.scripted_faces, dice.scripted_picks, self._clause, self._depth, self._replacing,
        )  # fmt: skip

    def _roll_back(self, mark: tuple[Any, ...]) -> None:
        dice, state = self._dice, self._state
        changes, happenings, draws, self._public_lines, law, adoptions = mark[:6]
        dice.counter, dice.scripted_faces, dice.scripted_picks, self._clause, self._depth, self._replacing = mark[6:]
        state.undo_to(changes)
        del self._happenings[happenings:], dice.draws[draws:]
        if state.adoptions != adoptions:
            state.adopt(law)

    def _fault(self, error: Exception) -> Fault:
        """Name the failing clause, and keep the exception's own words, which may be secret, apart."""
        clause = self._clause
        culprit = f"{short_id(clause.rule)}: {clause.name}" if clause.members is None else "a secret rule"
        fault = Fault(f"{type(error).__name__} in {culprit}")
        fault.__cause__ = error
        self._faults.append(fault)
        return fault
