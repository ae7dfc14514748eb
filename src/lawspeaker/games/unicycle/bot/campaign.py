"""One turn's plan. A winning attack loses nothing and a losing one loses all, so it attacks only in strength."""

from random import Random

from lawspeaker.engine import View
from lawspeaker.games.unicycle.rules.combat.attacks import Attack
from lawspeaker.games.unicycle.rules.combat.support import Support
from lawspeaker.games.unicycle.rules.land import board, part_bonuses, placing
from lawspeaker.games.unicycle.rules.land.board import GRAPH
from lawspeaker.games.unicycle.rules.land.placing import Place
from lawspeaker.games.unicycle.rules.powers import rappel, torque
from lawspeaker.games.unicycle.rules.powers.brake import Brake
from lawspeaker.games.unicycle.rules.powers.rappel import BELOW_THE_FORK, THROAT, Rappel
from lawspeaker.games.unicycle.rules.powers.torque import RIMS, Torque
from lawspeaker.procedure import bots
from lawspeaker.procedure.sealed_orders import Order

ORDERS = (Place, Attack, Support, Torque, Brake, Rappel)
BESIDE = GRAPH.neighbours
CAUTION = 0.3  # the most of a defender's new Gnomes that it expects on any one territory
WHIM = 0.8  # how far its liking for a target strays. There are no dice, so without it every game would be the same


class Campaign:
    def __init__(self, view: View, chance: Random) -> None:
        self.view, self.chance = view, chance
        self.me = me = view.viewer or ""
        self.holder = holder = dict.fromkeys(BESIDE) | dict(view.items(board.HOLDER))
        self.gnomes = dict.fromkeys(BESIDE, 0) | dict(view.items(board.GNOMES))
        self.land = [territory for territory in BESIDE if holder[territory] == me]
        self.fronts = {here: foes for here in self.land if (foes := [t for t in BESIDE[here] if holder[t] != me])}
        self.worth = self._worth_of_each_part()
        margins = {party: int(count * CAUTION * chance.random()) for party, count in view.items(placing.TO_PLACE)}
        self.needed = {
            foe: max(self.gnomes[foe] + margins.get(holder[foe] or "", 0), 1)
            for foes in self.fronts.values()
            for foe in foes
        }
        self.value = {foe: self.worth[GRAPH.nodes[foe].region] * chance.lognormvariate(0, WHIM) for foe in self.needed}
        self.spare = {territory: self.gnomes[territory] - 1 for territory in self.land}
        self.sheet: list[Order] = []

    def orders(self) -> list[Order]:
        self._place()
        if bots.may(self.view, Attack):
            self._rappel()
            self._attack()
        self._work_the_wheel()
        return self.sheet

    def _worth_of_each_part(self) -> dict[str, float]:
        """Of one more territory there: for completing the Part, or for breaking another's hold on it."""
        worth = {}
        for part, members in GRAPH.members.items():
            holders = [self.holder[territory] for territory in members]
            share = (holders.count(self.me) + 1) / len(members)
            is_anothers = holders.count(holders[0]) == len(members)
            worth[part] = 1 + self.view[part_bonuses.BONUS[part]] * (0.7 if is_anothers else share**2)
        return worth

    def _place(self) -> None:
        """First just enough for the conquests that pay best, then all the rest behind the best of them."""
        left = self.view[placing.TO_PLACE, self.me]
        if not left or not bots.may(self.view, Place):
            return
        prospects = sorted(
            (-self.value[foe] / (2 + max(self.needed[foe] - self.spare[here], 0)), here, foe)
            for here, foes in self.fronts.items()
            for foe in foes
        )
        placed: dict[str, int] = {}
        aimed_at, reserve = set(), left // 3
        for _, here, foe in prospects:
            short = max(self.needed[foe] - self.spare[here], 0)
            if here not in placed and foe not in aimed_at and short <= left - reserve:
                placed[here] = short
                aimed_at.add(foe)
                left -= short
        strongest = max(placed or self.fronts or self.land, key=self._promise)
        placed[strongest] = placed.get(strongest, 0) + left
        for territory, count in placed.items():
            if count:
                self.spare[territory] += count
                self.sheet.append(Place(self.me, territory, count))

    def _promise(self, here: str) -> float:
        return (self.spare[here] + 3 * self.worth[_part(here)]) * self.chance.lognormvariate(0, WHIM)

    def _attack(self) -> None:
        spare, needed, may_support = self.spare, self.needed, bots.may(self.view, Support)
        ready = sorted((here for here in self.fronts if spare[here] > 0), key=spare.__getitem__, reverse=True)
        attackers: dict[str, str] = {}  # by target
        for here in ready:
            if spare[here] <= 0:
                continue
            sent: dict[str, int] = {}
            for foe in sorted(self.fronts[here], key=self.value.__getitem__, reverse=True):
                if foe not in attackers and needed[foe] <= spare[here]:
                    sent[foe] = needed[foe]
                    spare[here] -= needed[foe]
            if sent:
                # Gnomes that stay behind a moving front can never catch up with it.
                sent[max(sent, key=self._onward)] += spare[here]
            elif may_support:
                sent = self._attack_with_support(here, attackers)
            for foe, count in sent.items():
                attackers[foe], spare[here] = here, 0
                self.sheet.append(Attack(self.me, here, foe, count))
        for here in ready:
            if spare[here] > 0 and (target := next((foe for foe in self.fronts[here] if foe in attackers), None)):
                is_still_a_front = may_support and any(other not in attackers for other in self.fronts[here])
                self.sheet.append(
                    Support(self.me, here, target, spare[here], attackers[target])
                    if is_still_a_front
                    else Attack(self.me, here, target, spare[here])
                )

    def _attack_with_support(self, here: str, attackers: dict[str, str]) -> dict[str, int]:
        for foe in self.fronts[here]:
            helpers = {t: self.spare[t] for t in BESIDE[foe] if t != here and self.spare.get(t, 0) > 0}
            if foe not in attackers and self.spare[here] + sum(helpers.values()) >= self.needed[foe]:
                for helper, count in helpers.items():
                    self.spare[helper] = 0
                    self.sheet.append(Support(self.me, helper, foe, count, here))
                return {foe: self.spare[here]}
        return {}

    def _onward(self, foe: str) -> float:
        """How much a force that took this territory would find to do next."""
        return sum([self.worth[_part(beyond)] for beyond in BESIDE[foe] if self.holder[beyond] != self.me])

    def _rappel(self) -> None:
        """It frees the Gnomes that are stranded in the Throat."""
        if not (self._holds("throat") and bots.may(self.view, Rappel)):
            return
        stranded = {territory: self.spare[territory] for territory in THROAT if territory not in self.fronts}
        cap = sum([self.spare[territory] + 1 for territory in THROAT]) // self.view[rappel.ONE_IN]
        force = min(cap, sum([max(count, 0) for count in stranded.values()]))
        weak = [t for t in BELOW_THE_FORK if self.holder[t] != self.me and self.gnomes[t] < force]
        targets = weak or [territory for territory in BELOW_THE_FORK if territory in self.fronts]
        target = max(targets, key=self._onward, default=None)
        for territory, count in stranded.items():
            if target and (going := min(count, force)) > 0:
                force -= going
                self.spare[territory] -= going
                self.sheet.append(Rappel(self.me, territory, target, going))

    def _work_the_wheel(self) -> None:
        view = self.view
        own = sum([self.gnomes[rim] for rim in RIMS if self.holder[rim] == self.me])
        if self._holds("pedals") and bots.may(view, Torque) and sum([self.gnomes[rim] for rim in RIMS]) > 2 * own:
            self.sheet.append(Torque(self.me))
        if self._holds("wheel") and bots.may(view, Brake):
            may_roll = view[torque.STEPS_LEFT] or board.controller(view, "pedals") not in (None, self.me)
            self.sheet += [Brake(self.me)] if may_roll else []

    def _holds(self, part: str) -> bool:
        return self.spare.keys() >= set(GRAPH.members[part])


def _part(territory: str) -> str:
    return GRAPH.nodes[territory].region
