"""What it does wherever it finds itself: healing, shopping, banking, and keeping its papers in order."""

from collections.abc import Iterator

from lawspeaker.engine import Action
from lawspeaker.games.nomopoly.bot.racing import spare_mana
from lawspeaker.games.nomopoly.bot.seat import POCKET_MONEY, Seat
from lawspeaker.games.nomopoly.rules.board import boards, features
from lawspeaker.games.nomopoly.rules.creatures import pets
from lawspeaker.games.nomopoly.rules.creatures.timebomb import fuse, handling
from lawspeaker.games.nomopoly.rules.creatures.twin_beatings import DEWRAG
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.government import player_attributes as profiles
from lawspeaker.games.nomopoly.rules.government.offices import citizenship
from lawspeaker.games.nomopoly.rules.magic import realms
from lawspeaker.games.nomopoly.rules.magic.spells import casting, creation
from lawspeaker.games.nomopoly.rules.things import bank, inventory_slots, items, stores, trees, warp_bubbles
from lawspeaker.games.nomopoly.rules.things.casino import chips
from lawspeaker.games.nomopoly.rules.things.markers import swapping
from lawspeaker.games.nomopoly.rules.things.markers.holding import MARKER
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY

WORTH_A_SLOT = (MARKER, items.STAR, stores.FIRST_AID_KIT, DEWRAG, warp_bubbles.WARP_BUBBLE)  # besides Rare items
MARKERS_TO_SWAP = 9  # fewer seldom earn a bonus
LOGS_TO_KEEP = 3  # for building
REALMS: tuple[realms.Realm, ...] = ("Travel", "Travel", "Creation", "Destruction")
PROFILE: tuple[type[Action], ...] = (*profiles.PARTS, profiles.SetAssociation, profiles.SetInvention)


def errands(seat: Seat) -> Iterator[Action | None]:
    view, me = seat.view, seat.me
    if view[WOUNDS, me]:
        yield stores.UseFirstAidKit(me)
        if seat.laps_to_go <= 0 or spare_mana(seat) > 0:
            yield casting.Cast(me, creation.MEND, me) if creation.MEND in view[casting.SPELLS] else None
    if fuse.holder(view) == me:
        yield seat.improvise(seat.chance.choice([handling.ThrowTimebomb, handling.PutDownTimebomb]))
    yield from _papers(seat)
    yield from _income(seat)
    for square in boards.locations(view, me, "acting"):
        if view[features.FEATURE, square] == features.STORE:
            yield from _shopping(seat)
        elif view[features.FEATURE, square] == features.BANK:
            yield from _banking(seat)
        if view[trees.TREE, square] and seat.carried[items.AX] and seat.carried[items.LOG] < LOGS_TO_KEEP:
            yield None if items.no_room(view, me, (items.LOG,), ()) else trees.Fell(me)


def is_junk(seat: Seat, item: items.Item) -> bool:
    return not (seat.view[items.KIND, item] in WORTH_A_SLOT or items.kind_of(seat.view, item).rare)


def _papers(seat: Seat) -> Iterator[Action | None]:
    view, me = seat.view, seat.me
    if seat.knows(citizenship.rule) and not citizenship.is_secure(view, me):
        yield seat.improvise(citizenship.Request)
    if view[realms.REALM, me] == "Barbarism" and seat.sometimes(0.2):
        yield realms.Study(me, seat.chance.choice(REALMS))
    if seat.knows(pets.rule) and not view[pets.PET, me] and seat.sometimes(0.3):
        yield seat.improvise(pets.Adopt)
    if seat.knows(profiles.rule) and not view[profiles.CLOSED, me] and seat.sometimes(0.5):
        yield seat.improvise(seat.chance.choice(PROFILE))


def _income(seat: Seat) -> Iterator[Action]:
    view, me, markers = seat.view, seat.me, seat.carried[MARKER]
    is_short = seat.money < POCKET_MONEY
    if markers >= MARKERS_TO_SWAP or (markers > 2 and is_short):
        richest = swapping.promising_sets(view, me)[0]
        if swapping.reward(view, richest) > 0:
            yield swapping.Swap(me, richest)
    if (winnings := view[chips.CHIPS, me] // chips.CENTS) and seat.spare_money < 0:
        yield chips.CashChips(me, winnings)


def _shopping(seat: Seat) -> Iterator[Action]:
    view, me, carried = seat.view, seat.me, seat.carried
    missing = view[stores.STARS_FOR_A_RARE_ITEM] - carried[items.STAR]
    if missing <= 0 and seat.rarities < 2:
        yield stores.Redeem(me)
    if features.STORE in seat.wanted_features:
        if 0 < missing <= 100:
            yield from _buy(seat, items.STAR, missing)
        stacks = inventory_slots.stacks(view, me).values() if seat.knows(inventory_slots.rule) else ()
        if len(stacks) >= view[inventory_slots.SLOTS]:
            junk = (stack for stack in stacks if is_junk(seat, stack[0]))
            yield from (inventory_slots.Drop(me, f"all {view[items.KIND, stack[0]]}") for stack in junk)
    if not carried[stores.FIRST_AID_KIT] and (view[WOUNDS, me] or seat.money > POCKET_MONEY):
        yield from _buy(seat, stores.FIRST_AID_KIT)
    for kind in (DEWRAG, items.AX):
        line = view[stores.STOCK].get(kind)
        if line and not carried[kind] and (line.price or 0) <= seat.spare_money:
            yield from _buy(seat, kind)


def _buy(seat: Seat, kind: str, count: int = 1) -> list[Action]:
    return [stores.Buy(seat.me, kind, count)] if kind in seat.view[stores.STOCK] else []


def _banking(seat: Seat) -> Iterator[Action]:
    view, me = seat.view, seat.me
    saved = view[MONOPOLY_MONEY, me]
    if saved > 0 and seat.spare_money < POCKET_MONEY:
        yield bank.SellMonopolyMoney(me, saved)
    if saved < 0 and seat.needs_more_than_laps:
        yield bank.BuyMonopolyMoney(me, -saved)
    if seat.lacks_honor:
        lacking = min(1 - view[HONOR, me], 99)
        if (lacking + 1) * view[bank.HONOR_PRICE] <= seat.spare_money:
            yield bank.Donate(me, lacking + 1)  # one to spare, as a duel may take it
        yield bank.Donate(me, lacking)
