"""Getting round the board: jumps, cards, spells, and the turn itself."""

from collections.abc import Iterable, Iterator

from lawspeaker.engine import Action
from lawspeaker.games.nomopoly.bot.seat import Seat
from lawspeaker.games.nomopoly.rules.board import boards, features, neighbours, siblings
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import evil_twins, unholy_alliance
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION
from lawspeaker.games.nomopoly.rules.magic import spell_of_mastery
from lawspeaker.games.nomopoly.rules.magic.spells import casting, general, travel
from lawspeaker.games.nomopoly.rules.things import items, rare_items, warp_bubbles
from lawspeaker.games.nomopoly.rules.things.cards import effects, piles
from lawspeaker.games.nomopoly.rules.travel import compass_movement, ladders, one_die_at_a_time, reversed_digits, turns
from lawspeaker.procedure import bots

# Worth is reckoned in squares gained.
AN_ERRAND, A_WIN, A_TRAPDOOR = 30, 1000, -20
A_FREE_JUMP, A_TURN, A_JUMP_ANYWHERE = 5, 10, 20  # the least gain that each is spent on
MANA_FOR_HASTE = 250  # enough to cast it, and to keep it up for four turns
MANA_FOR_AN_ALLY = 150  # kept back besides, since an ally gains more laps for its upkeep


def worth_of_a_jump(seat: Seat, aimed_at: Square) -> int:
    view = seat.view
    square = reversed_digits.destination(view, aimed_at) if seat.knows(reversed_digits.rule) else aimed_at
    number, feature = boards.number_of(square), view[features.FEATURE, square]
    if feature == features.TRAPDOOR:
        return A_TRAPDOOR
    twins = evil_twins.twins_of(view, seat.me) if seat.needs_only_a_twin else ()
    if any(boards.number_of(view[POSITION, twin]) == number for twin in twins):
        return A_WIN
    if seat.needs_more_than_laps and seat.laps_to_go <= 0:
        return AN_ERRAND * (feature in seat.wanted_features and view[features.FEATURE, seat.square] != feature)
    return number - boards.number_of(seat.square)


def spare_mana(seat: Seat) -> float:
    return seat.mana - MANA_FOR_AN_ALLY * seat.knows(unholy_alliance.rule)


def _best(seat: Seat, squares: Iterable[Square], least: int) -> Square | None:
    worth, square = max(((worth_of_a_jump(seat, square), square) for square in squares), default=(0, None))
    return square if worth >= least else None


def shortcuts(seat: Seat) -> Iterator[Action | None]:
    view, me, here = seat.view, seat.me, seat.square
    if here == boards.NULL:
        yield casting.Cast(me, general.RETURN)
        return
    hand = view[piles.HAND, me]
    may_fly = seat.carried[rare_items.JETPACK] and not view.is_scheduled(rare_items.Refuelled(me))
    if may_fly and (square := _best(seat, neighbours.adjacent(view, here), A_FREE_JUMP)):
        yield rare_items.Fly(me, square)
    if effects.WARP in hand and _best(seat, [siblings.sibling(view, here)], A_FREE_JUMP):
        yield piles.Play(me, effects.WARP)
    if _a_far_jump_could_pay(seat):
        track = boards.track_of(view, here) if seat.carried[warp_bubbles.WARP_BUBBLE] else ()
        if square := _best(seat, track, A_JUMP_ANYWHERE):
            yield warp_bubbles.Warp(me, square)
        both_boards = piles.destinations(view, me, effects.TELEPORT) if effects.TELEPORT in hand else ()
        if square := _best(seat, both_boards, A_JUMP_ANYWHERE):
            yield piles.Play(me, effects.TELEPORT, square)
    if hand:
        yield from _cards(seat, hand)
    if spare_mana(seat) >= MANA_FOR_HASTE and not casting.is_sustained(view, me, travel.HASTE):
        yield casting.Cast(me, travel.HASTE)
    yield from _mastery(seat)


def _a_far_jump_could_pay(seat: Seat) -> bool:
    squares_ahead = seat.view[boards.NUMBERS][-1] - boards.number_of(seat.square)
    return squares_ahead >= A_JUMP_ANYWHERE or seat.laps_to_go <= 0


def _cards(seat: Seat, hand: piles.Cards) -> Iterator[Action | None]:
    view, me = seat.view, seat.me
    if effects.DASH in hand and boards.number_of(seat.square) + 1 >= view[boards.NUMBERS][-1]:
        yield piles.Play(me, effects.DASH)
    if effects.AX in hand and not seat.carried[items.AX]:
        yield piles.Play(me, effects.AX)
    if effects.FAST_WORLD in hand and effects.FAST_WORLD not in view[piles.FIELD]:
        yield piles.Play(me, effects.FAST_WORLD)
    if len(hand) >= view[piles.HAND_LIMIT] and seat.sometimes(0.3):
        card = seat.chance.choice(hand)
        yield None if card == effects.TELEPORT else piles.Play(me, card)  # to make room for a better one


def _mastery(seat: Seat) -> Iterator[Action]:
    """It dispels a pool that is nearly full, and starts one when it could half fill it."""
    view, me = seat.view, seat.me
    enough = view[spell_of_mastery.WINNING_POOL] / 2
    for (caster, spell), cost in view.items(casting.SUSTAINED):
        is_a_threat = spell == spell_of_mastery.MASTERY and (spell_of_mastery.pooled_energy(view, caster) or 0) > enough
        if is_a_threat and caster != me:
            yield casting.Cast(me, general.DISPEL, f"{caster}'s {casting.SPELLS.label(view, spell)}", cost or 0)
    if seat.mana > enough and spell_of_mastery.MASTERY in view[casting.SPELLS]:
        yield casting.Cast(me, spell_of_mastery.MASTERY)


def turn(seat: Seat) -> Iterator[Action]:
    view, me = seat.view, seat.me
    for foot in boards.locations(view, me, "acting"):
        ladder = ladders.ladder_on(view, foot)
        is_cheap = ladder and view[ladders.TOLL, ladder] <= max(seat.spare_money, 0)
        if ladder and is_cheap and _best(seat, [ladders.other_end(view, ladder, foot)], A_TURN):
            yield ladders.Climb(me, foot)
    if bots.may(view, compass_movement.RollTowards):
        yield compass_movement.RollTowards(me, "up")
    if seat.wanted_features and seat.sometimes(0.5):
        yield one_die_at_a_time.RollSingly(me)  # each landing is a chance to get there
    yield turns.Roll(me)
