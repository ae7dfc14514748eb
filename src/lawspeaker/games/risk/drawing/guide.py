"""The buttons, odds and dice that go with the map."""

from collections import Counter
from collections.abc import Sequence

from lawspeaker.boards.guide import Decision, Die, Forecast, Guide, Rack, Throw
from lawspeaker.boards.panel import Choice
from lawspeaker.engine import Action, Event, Kinds, Player, View, core, counted, listed, syntax
from lawspeaker.games.risk.odds import odds
from lawspeaker.games.risk.rules.armies import attacks_first, move, unit_training, units
from lawspeaker.games.risk.rules.armies.mercenaries import bribes, hiding
from lawspeaker.games.risk.rules.combat import attack, undefended_capture
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.government import elimination, players, turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.games.risk.rules.space import space, space_shuttle
from lawspeaker.procedure.money import MILLION, MONEY, dollars


class RiskGuide(Guide):
    shown_elsewhere = (letters.RACK, hiding.ENCOUNTERS, elimination.OUT)
    always_shown = (units.RESERVE, MONEY)
    answers = (undefended_capture.Advance,)

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.me = view.viewer or ""

    def choices(self, action: Action) -> Sequence[Choice]:
        match action:
            case units.Place():
                reserve = min(self.view[units.RESERVE, self.me], units.MOST_AT_ONCE)
                counts = sorted({count for count in (1, 2, 3, 5, 10, reserve // 2, reserve) if 0 < count <= reserve})
                labels = {count: f"all {count}" if count == reserve > 1 else str(count) for count in counts}
                return [Choice(action.but(count=count), labels[count], group="Place") for count in counts]
            case harvesting.Harvest():
                return self._harvests(action)
            case unit_training.Train():
                return self._courses(action)
            case attack.Attack():
                return self._attacks(action)
            case space_shuttle.Ferry():
                aboard = tuple(unit for unit in action.units if units.on_surface(self.view, unit))
                trip = action.but(units=tuple(u for u in action.units if u not in aboard), passengers=aboard)
                return [Choice(trip, f"Ferry {self._squad(aboard) or 'a full load'}", then=trip.destination)]
            case move.Move():
                return self._moves(action)
        return [self._priced(choice) for choice in super().choices(action)]

    def _squad(self, squad: Sequence[int]) -> str:
        return listed(counted(n, name) for name, n in Counter(units.title(self.view, u) for u in squad).items())

    def _priced(self, choice: Choice) -> Choice:
        """An order for one kind of thing, such as a building, is named by that kind."""
        action, is_hostile = choice.action, isinstance(choice.action, attack.Offensive)
        for field in action.declared.fields:
            if isinstance(field.notation, Kinds):
                kind, verb = self.view[field.notation][getattr(action, field.name)], syntax.verbs(type(action))[0]
                price = _terms(kind.cost, kind.turns) if verb not in ("fire", "restore") else ""
                return Choice(action, kind.name, price, verb.capitalize(), is_hostile)
        return Choice(action, choice.in_full, is_hostile=is_hostile)

    def _harvests(self, order: harvesting.Harvest) -> list[Choice]:
        able = [unit for unit in harvesting.harvesters(self.view, order) if harvesting.harvest_rate(self.view, unit)]
        left = self.view[harvesting.SURVEY, (self.me, order.territory)]
        if left == 0:
            return []
        choices = []
        for crew in filter(None, [able] if order.units else [able, able[1:]]):
            rate = sum(harvesting.harvest_rate(self.view, unit) for unit in crew)
            income = _briefly(rate if left is None else min(rate, left))
            choices.append(Choice(order.but(units=tuple(crew)), f"with {self._squad(crew)}", income, "Harvest"))
        return choices

    def _courses(self, order: unit_training.Train) -> list[Choice]:
        kind, able = (
            self.view[units.KINDS][order.kind],
            unit_training.eligible(self.view, self.me, order.kind, order.territory),
        )
        squad = tuple(unit for unit in able if unit in order.units) if order.units else tuple(able[:1])
        price = _terms((kind.cost or 0) * len(squad), kind.turns)
        return [Choice(order.but(units=squad), counted(len(squad), kind.name), price, "Train")] if squad else []

    def _attacks(self, order: attack.Attack) -> list[Choice]:
        """Of the units selected, as many of the strongest go as may."""
        view = self.view
        if order.units:
            pool = [unit for unit in attack.attacker_pool(view, attack.front(view, order)) if unit in order.units]
            sizes = range(min(len(pool), view[attack.MOST_ATTACKERS]), 0, -1)
            squads = (order.but(units=tuple(pool[:size])) for size in sizes)
            order = next((squad for squad in squads if not view.objection(squad)), order)
        if view.objection(order):
            return [Choice(order, "Attack")]
        if isinstance(order, bribes.Bribe):
            return [
                Choice(
                    order.but(mercenary=unit),
                    f"Attack, and bribe {units.title(view, unit)} #{unit}",
                    f"{dollars(bribes.price(view, unit))} a turn",
                    is_hostile=True,
                )
                for unit in bribes.for_sale(view, order)[: view[attack.MOST_DEFENDERS]]
            ]
        verb = "Intercept" if isinstance(order, space.Intercept) else "Attack"
        return [Choice(order, f"{verb} with {self._squad(attack.battle_for(view, order).attackers)}", is_hostile=True)]

    def _moves(self, order: move.Move) -> list[Choice]:
        squad = move.movers(self.view, order)
        garrison = set(units.group(self.view, self.me, order.origin))
        trips = [(order, squad)]
        if not order.units and len(squad) > 1 and garrison.issuperset(squad):
            parts = dict.fromkeys([squad[1:], squad[-1:]])
            trips = [(order.but(units=part), part) for part in parts] + trips
        return [
            Choice(
                trip,
                f"Move {self._squad(going)}",
                "gives up this territory" if garrison and garrison <= set(going) else "",
                then=order.destination,
            )
            for trip, going in trips
        ]

    def reach(self, action: Action) -> set[int] | None:
        if not isinstance(action, move.Move):
            return None
        view, me = self.view, self.me
        ready = units.ready(view, me, action.origin)
        # Spacecraft range so far that their reach is marked only if they are selected, or alone.
        squad = action.units or [unit for unit in ready if units.on_surface(view, unit)] or ready
        if isinstance(action, space_shuttle.Ferry):
            squad = [unit for unit in squad if units.is_a(view, view[units.KIND, unit], space_shuttle.SHUTTLE)]
        if not squad or not move.moves_left(view, hex_map.map_of(action.origin)):
            return set()
        start, reaches = (action.origin, *action.via)[-1], []
        begun = action.but(destination=start, via=action.via[:-1])
        for unit in {(view[units.KIND, unit], move.range_of(view, unit)): unit for unit in squad}.values():
            so_far = move.route_for(view, begun, [unit]) if action.via else ()
            steps = 0 if so_far is None else move.range_of(view, unit) - len(so_far)
            ends = move.routes(view, me, view[units.KIND, unit], start, steps).keys() - {start}
            if isinstance(action, space_shuttle.Ferry):
                ends = {end for end in ends if hex_map.terrain(view, end) == hex_map.LAND}
            lands = isinstance(action, space_shuttle.Ferry) or units.on_surface(view, unit)
            reaches.append({end for end in ends if not (lands and units.entry_objection(view, me, end))})
        return set.intersection(*reaches) if action.units else set.union(*reaches)

    def route(self, action: Action) -> Sequence[int]:
        if type(action) is not move.Move:
            return ()
        return move.route_for(self.view, action, move.movers(self.view, action)) or ()

    def forecast(self, action: Action) -> Forecast | None:
        if not isinstance(action, attack.Attack) or isinstance(action, bribes.Bribe):
            return None
        known = odds(self.view, action)
        if not known.defenders:
            return Forecast(["No unit there can defend."])
        attackers, defenders = (", ".join(f"d{n}" for n in side) for side in (known.attack_dice, known.defence_dice))
        notes = [f"You roll {attackers} against {defenders}. The defender wins ties."]
        notes += ["Your odds are better if any of them is harvesting."] if known.may_be_better else []
        pairs = len(known.pairs_won) - 1
        outcomes = [(_outcome(won, pairs - won), chance) for won, chance in enumerate(known.pairs_won)]
        return Forecast(notes, outcomes[::-1])

    def _may(self, kind: type[Action]) -> bool:
        view = self.view
        return kind.declared.id in view.law.events and not view[core.OUTCOME] and not view.bar(kind, self.me)

    def decision(self, selected: tuple[int, ...] = ()) -> Decision | None:
        view, me = self.view, self.me
        if self._may(hiding.Fight) and (met := hiding.encounter(view, me)):
            band = view[hiding.SIGHTING, (me, met)]
            question = f"{'A mercenary lies' if band == 1 else f'{band} mercenaries lie'} in wait in "
            wage = f"from {dollars(view[hiding.STARTING_WAGE])} a turn each"
            answers = [Choice(hiding.Hire(me), "Hire", wage), Choice(hiding.Fight(me), "Fight", "to the death")]
            return Decision(f"{question}{hex_map.called(view, met)}.", met, answers)
        if self._may(undefended_capture.Advance) and (opening := view[undefended_capture.OPENING, me]):
            able = undefended_capture.as_a_move(view, undefended_capture.Advance(me, leaving=0)).units
            squads = filter(
                None, dict.fromkeys([tuple(sorted(selected)), able[1:], able[len(able) // 2 :], able[-1:], able])
            )
            answers = [
                Choice(undefended_capture.Advance(me, squad), f"Advance {self._squad(squad)}", then=opening[1])
                for squad in squads
            ]
            question = f"You have cleared {hex_map.called(view, opening[1])}. Advance now, or not at all."
            return Decision(question, opening[1], answers)
        return None

    def reminders(self) -> Sequence[str]:
        view = self.view
        if not self._may(turns.EndTurn):
            return ()
        if move.rule.id not in view.law.parts:
            return ["No rule lets units move yet. Propose one!"]
        left = listed(counted(move.moves_left(view, which), "move") for which in hex_map.maps(view))
        reminders = [f"{left} left{', map by map' if len(hex_map.maps(view)) > 1 else ''}."]
        if self._may(units.Place):
            reminders.append("To place your reserve, click where it should go.")
        if attack.rule.id in view.law.parts and (barred := view.bar(attack.Attack, self.me)) and not self.decision():
            reminders.append(barred.reason)
        elif attacks_first.rule.id in view.law.parts:
            reminders.append("Attack before you move.")
        return reminders

    def rack(self) -> Rack | None:
        view = self.view
        if letters.rule.id not in view.law.parts or view[core.OUTCOME] or self.me not in players.remaining(view):
            return None
        return Rack("Your letters", self.view[letters.RACK, self.me], letters.Spell)

    def verdicts(self, action: Action) -> Sequence[tuple[bool, str]]:
        assert isinstance(action, letters.Spell)
        view, word = self.view, letters.parts(action.word)[0]
        if len(word) < view[letters.SHORTEST_WORD]:
            return [(False, f"At least {view[letters.SHORTEST_WORD]} letters")]
        missing = Counter(action.word) - Counter(view[letters.RACK, self.me])
        makeable = (not missing, f"You lack {', '.join(missing.elements())}" if missing else "You have the letters")
        if not letters.is_word(word):
            return [(False, "Not in the word list"), makeable]
        if not missing and (refusal := view.objection(action)):
            return [(True, "In the word list"), (False, refusal.reason)]
        worth = counted(letters.reward(view, action.word), "Soldier")
        return [(True, "In the word list"), makeable, (True, f"Earns {worth}")]

    def throws(self, event: Event) -> Sequence[Throw]:
        if not isinstance(event, attack.Rolled):
            return ()
        pairs = list(zip(event.attack, event.defence, strict=False))[: self.view[attack.MOST_PAIRS]]
        wins = {rank: high > held for rank, ((_, _, high), (_, _, held)) in enumerate(pairs)}
        losses = {rank: not won for rank, won in wins.items()}
        return [
            Throw(side, player, [Die(shown, faces, won.get(rank)) for rank, (_, faces, shown) in enumerate(dice)])
            for side, player, dice, won in (
                ("Attack", event.attacker, event.attack, wins),
                ("Defence", event.defender, event.defence, losses),
            )
        ]

    def seats(self) -> dict[Player, str]:
        if players.rule.id not in self.view.law.parts:
            return super().seats()
        on_turn = None if self.view[core.OUTCOME] else self.view[turns.ON_TURN]
        playing = {player: "on turn" if player == on_turn else "" for player in players.remaining(self.view)}
        return playing | {player: "out" for player in self.view.players if player not in playing}

    def standings(self) -> dict[str, dict[Player, int]]:
        view = self.view
        if units.rule.id not in view.law.parts:
            return {}
        return {
            "territories": {player: len(units.realm(view, player)) for player in view.players},
            "units": {
                player: sum(units.counts(view, u) for u in units.owned_by(view, player)) for player in view.players
            },
        }


def _briefly(amount: int) -> str:
    """In millions, where that loses nothing."""
    return f"${amount / MILLION:,.1f}M".replace(".0", "") if amount and amount % 100_000 == 0 else dollars(amount)


def _terms(cost: int | None, wait: int | None) -> str:
    return f"{_briefly(cost or 0)}, {counted(wait, 'turn') if wait else 'at once'}"


def _outcome(dealt: int, taken: int) -> str:
    if dealt and taken:
        return f"You deal {counted(dealt, 'hit')} and take {taken}"
    return f"You deal {counted(dealt, 'hit')}" if dealt else f"You take {counted(taken, 'hit')}"
