"""Spending: land, repairs, buildings and recruits, the most urgent first."""

from math import ceil
from random import Random

from lawspeaker.engine import Action, View
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.bot import talents
from lawspeaker.games.castle.bot.position import Position, faith_bonus, works
from lawspeaker.games.castle.bot.purse import Purse
from lawspeaker.games.castle.rules.armies import combat, faith, units
from lawspeaker.games.castle.rules.armies.units import KindOfUnit, UnitKind, recruiting
from lawspeaker.games.castle.rules.economy import buildings, food_income, merchants_guild, resources
from lawspeaker.games.castle.rules.land import castle_defence, ownership_bids
from lawspeaker.games.castle.rules.land.board import Square
from lawspeaker.games.castle.rules.magic.wizardry import mana, research
from lawspeaker.procedure import bots

ORDERS = (
    ownership_bids.Bid,
    castle_defence.Repair,
    buildings.Build,
    buildings.Convert,
    recruiting.Buy,
    merchants_guild.Auction,
    merchants_guild.BidForLot,
    merchants_guild.Retract,
)

# A crowd rolls the lowest die more often than its enemy does, so more units than this add little.
LARGEST_ARMY = 24
MOST_RECRUITS = 4  # in one turn
MOST_REPAIRS = 20  # points in one turn
GUILDS = 1  # a second pays for itself too late
MINERS = 3
MAGES = 4
SALES = 0.2  # the chance of an auction in a turn; more would fill the history for little gain
WHIM = 0.1  # the chance, each turn, of a building or a unit that the plan has no use for


def orders(position: Position) -> list[Action]:
    if position.home is None:
        return []
    steward = _Steward(position, position.home)
    steward.bid_for_land()
    steward.repair()
    if mainstay := _mainstay(position.view, position.besieged):
        steward.provide_for(mainstay)
        steward.turn_to_magic(mainstay)
    steward.invest()
    steward.indulge_a_whim()
    steward.recruit()
    if position.chance.random() < SALES:
        steward.sell_what_is_over()
    return [*steward.orders, *steward.purse.conversions()]


def bid_for_a_lot(view: View, chance: Random) -> list[Action]:
    """Gold and food are worth about the same, so it offers no more than the lot holds."""
    me = view.viewer or ""
    lots = merchants_guild.others_lots(view, me)
    if not lots:
        return []
    lot = max(lots, key=lambda lot: view[merchants_guild.QUANTITY, lot])
    held = resources.stock(view, me, merchants_guild.PAID_IN[view[merchants_guild.WARE, lot]])
    bid = merchants_guild.BidForLot(me, lot, min(chance.randint(1, view[merchants_guild.QUANTITY, lot]), held))
    return [bid] if bots.allowed(view, bid) else []


@remembered
def _fighters_for_sale(view: View) -> tuple[UnitKind, ...]:
    """The best value first. Only the lowest roll in a fight is hit, so Combat counts for much more than numbers."""

    def worth(kind: UnitKind) -> float:
        power = max((kind.combat or 0) + faith_bonus(view, kind.id) + 1, 0.5)
        return float(power**2 * (min(kind.movement, 3) + 0.1) ** 0.5 / (sum((kind.cost or {}).values()) or 0.5))

    fighters = [kind for kind in view[units.KINDS].values() if kind.cost is not None and kind.combat is not None]
    return tuple(sorted(fighters, key=worth, reverse=True))


@remembered
def _mainstay(view: View, besieged: bool) -> UnitKind | None:
    """The best kind of fighter that gold and food can buy, and that no enemy on the castle can stop."""
    for kind in _fighters_for_sale(view):
        plain = all(name in ("gold", "food") or not amount for name, amount in (kind.cost or {}).items())
        if plain and (kind.made_at in view[buildings.KINDS] if kind.made_at else not besieged):
            return kind
    return None


class _Steward:
    def __init__(self, position: Position, home: Square) -> None:
        self.position, self.view, self.me, self.home = position, position.view, position.me, home
        self.purse = Purse(position.view, position.me)
        self.orders: list[Action] = []

    def bid_for_land(self) -> None:
        """A square is worth its crop, and the price goes to a rival, so it pays to bid about half of that."""
        view, held = self.view, self.view[resources.GOLD, self.me]
        if not (works(view, ownership_bids.rule) and works(view, food_income.rule)):
            return
        for square in ownership_bids.disputed(view, self.me):
            gold = min(self.position.chance.randint(0, ceil(food_income.crop(view, square) / 2)), held)
            if gold and self.purse.spend({"gold": gold}):
                held -= gold
                self.orders.append(ownership_bids.Bid(self.me, square, gold))

    def repair(self) -> None:
        view = self.view
        if self.position.besieged or not works(view, castle_defence.rule):
            return
        damage = min(view[castle_defence.FULL_DEFENCE] - view[castle_defence.DEFENCE, self.me], MOST_REPAIRS)
        # With an enemy at the gate, fighters matter more than walls.
        wanted = 1 if damage > 1 and self.position.has_enemy_within(self.home, 2) else damage
        if points := sum(self.purse.spend({"gold": view[castle_defence.REPAIR_COST]}) for _ in range(wanted)):
            self.orders.append(castle_defence.Repair(self.me, points))

    def provide_for(self, kind: UnitKind) -> None:
        """Plantations enough to pay for such fighters, a place to make them, and a Church if they pray."""
        cost, crops = kind.cost or {}, self.purse.crops.values()
        gold_wanted = (sum(crops) + self.purse.rent) * cost.get("gold", 0) / (sum(cost.values()) or 1)
        plantations = ceil((gold_wanted - self.purse.rent) / max(crops)) if any(crops) else 0
        if faith_bonus(self.view, kind.id):
            self._have(faith.CHURCH, 1, self.home)
        if kind.made_at:
            self._have(kind.made_at, 1)
        self._have(buildings.PLANTATION, plantations)

    def turn_to_magic(self, mainstay: UnitKind) -> None:
        """If the best fighter can never breach a whole castle, a spell is the only way to win."""
        view = self.view
        best_roll = view[combat.DIE_SIDES] + (mainstay.combat or 0) + faith_bonus(view, mainstay.id)
        if best_roll > view[castle_defence.FULL_DEFENCE] or self.position.besieged or not view[research.SPELLS]:
            return
        self._have(mana.GUILD, 1)
        spell = max(view[research.SPELLS].values(), key=lambda spell: talents.power(spell, at_a_siege=True))
        if spell.id in research.known(view, self.me):
            self._keep(mana.MAGE, MAGES)
        elif self.purse.spend(spell.research or {}):
            self.orders.append(research.Research(self.me, spell.id))

    def invest(self) -> None:
        if self.position.has_enemy_within(self.home, 2):
            return
        if self.view[merchants_guild.GUILD_GOLD]:
            self._have(merchants_guild.GUILD, GUILDS)
        if self.position.mines:
            self._have(buildings.MILITIA_HALL, 1)
            self._keep(buildings.PEASANT, MINERS)

    def sell_what_is_over(self) -> None:
        """A lot of one can never fetch less than it is worth."""
        ware = max(merchants_guild.PAID_IN, key=self.purse.left.__getitem__)
        spare = self.purse.left[ware] > self.purse.left[merchants_guild.PAID_IN[ware]]
        if spare and bots.may(self.view, merchants_guild.Auction) and self.purse.spend({ware: 1}):
            self.orders.append(merchants_guild.Auction(self.me, ware, 1))

    def indulge_a_whim(self) -> None:
        """Other rules give their buildings and units uses that no figure shows."""
        view, chance = self.view, self.position.chance
        if view[buildings.KINDS] and chance.random() < WHIM:
            self._have(chance.choice(list(view[buildings.KINDS])), 1)
        if chance.random() < WHIM * 2:
            makeable = [kind for kind in recruiting.kinds_for_sale(view, self.me) if self._site_for(kind)]
            if makeable:
                self._keep(chance.choice(makeable), 1)

    def recruit(self) -> None:
        wanted = min(MOST_RECRUITS, LARGEST_ARMY - len(self.position.own))
        for kind in _fighters_for_sale(self.view):
            if wanted > 0 and self.purse.covers(kind.cost or {}) and self._buy(kind, wanted):
                return

    def _have(self, kind: str, wanted: int, best_site: Square | None = None) -> None:
        view, me = self.view, self.me
        if kind not in view[buildings.KINDS]:
            return
        cost, land, enemies = view[buildings.KINDS][kind].cost, self.position.land, self.position.enemies
        missing = wanted - len([s for s in buildings.built_by(view, me, kind) if s in land and s not in enemies])
        if missing <= 0 or not self.purse.covers(cost):
            return
        ordered = [o.square for o in self.orders if isinstance(o, buildings.Build) and o.kind == kind]
        # Whoever takes the castle razes what stands with it, so it is the last place to build.
        squares = sorted(land, key=lambda square: (square != best_site, square == self.home))
        free = [s for s in squares if s not in ordered and not buildings.obstacle(view, me, kind, s)]
        for square in free[: max(missing - len(ordered), 0)]:
            if self.purse.spend(cost):
                self.orders.append(buildings.Build(me, kind, square))

    def _keep(self, kind: str, wanted: int) -> None:
        if entry := self.view[units.KINDS].get(kind):
            self._buy(entry, wanted - sum(own.id == kind for own in self.position.own.values()))

    def _site_for(self, kind: KindOfUnit) -> Square | None:
        sites = recruiting.sites(self.view, self.me, kind)
        return next((site for site in sites if not recruiting.hindrance(self.view, self.me, kind, site)), None)

    def _buy(self, kind: UnitKind, wanted: int) -> int:
        site, bought = self._site_for(kind.id), 0
        while site and bought < wanted and self.purse.spend(kind.cost or {}):
            bought += 1
        self.orders += [recruiting.Buy(self.me, kind.id, site)] * bought
        return bought
