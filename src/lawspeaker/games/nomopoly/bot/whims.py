"""Whatever else the rules allow, now and then, with what it can spare."""

from collections.abc import Callable, Iterator

from lawspeaker.engine import Action
from lawspeaker.games.nomopoly.bot import answers, errands, racing
from lawspeaker.games.nomopoly.bot.seat import VICTORY_FUND, Seat
from lawspeaker.games.nomopoly.rules.board import band_aid, paint_balls
from lawspeaker.games.nomopoly.rules.creatures import dweebles, instruction_cards, pets, unholy_alliance, zombie
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards import writing
from lawspeaker.games.nomopoly.rules.creatures.timebomb import fuse, handling
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.magic import realms, spell_of_mastery
from lawspeaker.games.nomopoly.rules.magic.scrolls_and_books import shops, writings
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import (
    bank,
    buildings,
    inventory_slots,
    items,
    money,
    pizza,
    stores,
    tattoos,
    trading,
)
from lawspeaker.games.nomopoly.rules.things.casino import chips, payouts, wagers
from lawspeaker.games.nomopoly.rules.travel import ladders, one_die_at_a_time
from lawspeaker.procedure import bots

KINDS_CONSIDERED = 8  # for one whim. Most are barred at any moment, and asking about all would be slow.
# These need the right place or item, so it takes the chance when it comes.
OPENINGS: tuple[type[Action], ...] = (
    band_aid.Stick, bank.BuyMonopolyMoney, bank.SellMonopolyMoney, buildings.Build, buildings.Fetch, buildings.Store,
    dweebles.Squash, handling.PickUpTimebomb, instruction_cards.Queue, inventory_slots.PickUp, pizza.Eat, pizza.Order,
    pizza.ThrowSlice, shops.BuyWriting, stores.Buy, stores.Sell, stores.UsePaintCan, tattoos.Swing, wagers.Bet,
    writing.WriteCard, zombie.UseOrb,
)  # fmt: skip
# These are open to it for long spells, or are seldom wise, so it mostly passes them up.
PASTIMES: tuple[type[Action], ...] = (
    buildings.CopyKey, buildings.Demolish, casting.End, chips.BuyChips, chips.CashChips, inventory_slots.Drop,
    ladders.BuildLadder, one_die_at_a_time.RollSingly, payouts.CancelWager, pets.Lead, realms.Study, shops.Select,
    unholy_alliance.CancelAlliance,
)  # fmt: skip
READINGS: dict[str, type[casting.Casting]] = {writings.SCROLL: writings.ReadScroll, writings.BOOK: writings.ReadBook}
WAGERED_ON = (dweebles.Squashed, fuse.Detonated, paint_balls.Struck, wounds.Died)


def whims(seat: Seat) -> Iterator[Action]:
    chance = seat.chance
    plans: list[Callable[[Seat], Iterator[Action]]] = [_spell, _spell, _wager, _offer, _pastime]
    ideas = (*(_of_kind(seat, kind) for kind in chance.sample(OPENINGS, KINDS_CONSIDERED)), chance.choice(plans)(seat))
    return (whim for idea in ideas for whim in idea if _can_afford(seat, whim))


def _of_kind(seat: Seat, kind: type[Action]) -> Iterator[Action]:
    if whim := seat.improvise(kind):
        yield whim


def _pastime(seat: Seat) -> Iterator[Action]:
    for kind in seat.chance.sample(PASTIMES, 2):
        yield from _of_kind(seat, kind)


def _can_afford(seat: Seat, whim: Action) -> bool:
    """Whether it leaves the road to a win open."""
    view, me = seat.view, seat.me
    if isinstance(whim, casting.Casting):
        cost = casting.mana_cost(view, whim)
        return whim.spell != spell_of_mastery.MASTERY and cost <= max(racing.spare_mana(seat), 0)
    if isinstance(whim, band_aid.Stick | zombie.UseOrb):
        return seat.rarities > 1 or not seat.needs_more_than_laps or seat.spare_money > VICTORY_FUND
    if isinstance(whim, dweebles.Squash):
        return view[HONOR, me] > 1 or not seat.needs_more_than_laps or not seat.is_past_halfway
    if isinstance(whim, inventory_slots.Drop | buildings.Store):
        return all(errands.is_junk(seat, item) for item in items.matching(view, items.held(view, me), whim.item))
    if isinstance(whim, stores.Sell):
        return whim.kind != items.STAR or not seat.lacks_a_rarity
    if isinstance(whim, handling.PickUpTimebomb | unholy_alliance.CancelAlliance):
        return not seat.is_past_halfway
    return money.price(view, whim) <= max(seat.spare_money, 0)


def _spell(seat: Seat) -> Iterator[Action]:
    view, me, chance = seat.view, seat.me, seat.chance
    written = [(view[items.KIND, item], view[writings.INSCRIBED, item]) for item in items.held(view, me)]
    ways = [(READINGS[kind], spell) for kind, spell in written if spell and kind in READINGS]
    known = casting.those_within_ones_powers(view, me)
    ways += [(casting.Cast, spell) for spell in chance.sample(known, min(len(known), 2))]
    for way, spell in ways:
        targets = casting.targets(view, me, spell)
        yield way(me, spell, chance.choice(targets) if targets else None)


def _wager(seat: Seat) -> Iterator[Action]:
    view, me, chance = seat.view, seat.me, seat.chance
    event = chance.choice(WAGERED_ON).declared.id
    if event in view.law.events and bots.may(view, wagers.OpenWager) and seat.sometimes(0.4):
        first_day = wagers.days_with_enough_notice(view, me)[-1]  # so that everyone has a turn in which to bet
        last_day = chance.choice(wagers.days_within_the_range(view, me, event, first_day))
        yield wagers.OpenWager(me, event, first_day, last_day, 100 * chips.CENTS)


def _offer(seat: Seat) -> Iterator[Action]:
    """People are not pestered."""
    view, me, chance = seat.view, seat.me, seat.chance
    others = [player for player in view.players if player != me]
    if not (others and seat.among_bots and seat.sometimes(0.4)):
        return
    partner, ware = chance.choice(others), chance.choice([items.AX, items.LOG, stores.FIRST_AID_KIT])
    price = ((trading.DOLLARS, answers.price_of(view, ware, chance.random() < 0.5) or 1),)
    if seat.carried[ware] > 1:
        yield trading.Offer(me, partner, ((ware, 1),), price)
    elif items.carried(view, partner, ware) and price[0][1] <= seat.spare_money:
        yield trading.Offer(me, partner, price, ((ware, 1),))
