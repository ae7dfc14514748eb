"""Swapping a set of markers for its reward."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, count
from typing import Annotated

from lawspeaker.engine import EVERYONE, Ambiguous, Event, Game, Malformed, Notation, Player, Rule, View, listed
from lawspeaker.games.nomopoly.rules.things import items, money
from lawspeaker.games.nomopoly.rules.things.items import Item
from lawspeaker.games.nomopoly.rules.things.markers import holding
from lawspeaker.games.nomopoly.rules.things.markers.holding import RANK, SUIT, SUITS
from lawspeaker.procedure.money import Balance, Dollars, dollars, grant

rule = Rule("nomopoly/swapping-markers", "Swapping markers", needs=[money.rule], includes=[holding.rule])
PAIR_BONUS = rule.setting("pair_bonus", Dollars, 210)
STREET_BONUS = rule.setting("street_bonus", Dollars, 50)
MIX_BONUS = rule.setting("mix_bonus", Dollars, 1000)
EQUILIBRIUM_BONUS = rule.setting("equilibrium_bonus", Dollars, 5000)
FEWEST_IN_EQUILIBRIUM = rule.parameter("fewest_in_equilibrium", 3, least=1, most=30)
TWO_SUIT_MULTIPLIER = rule.parameter("two_suit_multiplier", 2, least=1, most=100)
ONE_SUIT_MULTIPLIER = rule.parameter("one_suit_multiplier", 4, least=1, most=100)

Value = tuple[int, holding.Suit | None]


class Sets(Notation[tuple[int, ...]]):
    """Some of the viewer's own markers, typed as "all", by suit, by rank or by number: hearts, -4, 7 of clubs, #12."""

    pattern = r"[^\n]{1,500}?"
    label_is_fixed = False
    ONE = re.compile(r"#(?P<number>\d{1,18})|(?P<rank>[-+]?\d{1,4})(?: (?:of )?(?P<suit>[a-z]+))?")

    def read(self, view: View, text: str) -> tuple[int, ...]:
        own = holding.held(view, view.viewer or "")
        chosen: list[Item] = []
        for words in re.split(r" ?, ?(?:and )?| and |(?<=\d) (?=[-+#\d])", text.lower()):
            chosen += self._meant(view, [marker for marker in own if marker not in chosen], words)
        return tuple(sorted(chosen))

    def _meant(self, view: View, own: list[Item], words: str) -> list[Item]:
        one = self.ONE.fullmatch(words)
        if one and one["number"]:
            found = [marker for marker in own if marker == int(one["number"])]
        else:
            suit = (one["suit"] or "all") if one else words
            found = [marker for marker in own if view[SUIT, marker] in (suit, f"{suit}s") or suit == "all"]
            found = [marker for marker in found if not one or view[RANK, marker] == int(one["rank"])]
        if not found:
            raise Malformed(f'You have no marker "{words[:40]}" to swap. Write, for example: swap 3, -4 of clubs, #12')
        if one and len({view[SUIT, marker] for marker in found}) > 1:
            raise Ambiguous(f'"{words}" could be {listed((_face(view, marker) for marker in found), "or")}.')
        return found[:1] if one else found

    def write(self, view: View, value: tuple[int, ...]) -> str:
        return ", ".join(f"#{marker}" for marker in value)

    def label(self, view: View, value: tuple[int, ...]) -> str:
        return f"{_faces(view, value)} ({dollars(reward(view, value))})"


@rule.action("swap [markers] {markers}", "swap {markers} markers", seen_by=EVERYONE)
class Swap(money.Purchase):
    """Swap markers for money. Name them by rank, by suit, or as "all": 3, 4 of hearts, clubs."""

    markers: Annotated[tuple[int, ...], Sets()]

    def listed_price(self, game: View) -> int:
        return max(-reward(game, self.markers), 0)


@rule.event("{player} swaps {markers}, with {bonus}, for {reward}.", seen_by=EVERYONE)
class Swapped(Event):
    player: Player
    markers: str
    bonus: str
    reward: Balance


def _face(game: View, marker: Item) -> str:
    return f"{game[RANK, marker]} of {game[SUIT, marker] or 'some suit'}"


def _faces(game: View, markers: Sequence[Item]) -> str:
    return listed(_face(game, marker) for marker in markers)


def _values(game: View, markers: Sequence[Item]) -> list[Value]:
    return [(game[RANK, marker] or 0, game[SUIT, marker]) for marker in markers]


def _best_bonus(game: View, values: Sequence[Value]) -> tuple[int, str]:
    ranks = [rank for rank, _ in values]
    copies = Counter(ranks)
    street = max((next(n for n in count(1) if rank + n not in copies) for rank in copies), default=0)
    bonuses = [(0, "no bonus")]
    if any(copies[-rank] > (rank == 0) for rank in copies):
        bonuses.append((game[PAIR_BONUS], "a Pair"))
    if street > 1:
        bonuses.append((street**3 * game[STREET_BONUS], f"a Street of {street}"))
    for rank, n in copies.items():
        if n > 1:
            m = len({suit for other, suit in values if other == rank})
            bonuses.append(((2 * n) ** m, f"{n} Identical"))
    if len({suit for _, suit in values}) == len(SUITS):
        bonuses.append((game[MIX_BONUS], "a Mix"))
    if sum(ranks) == 0 and len(ranks) % 2 and len(ranks) >= game[FEWEST_IN_EQUILIBRIUM]:
        bonuses.append((game[EQUILIBRIUM_BONUS], "Equilibrium"))
    return max(bonuses)


def reward(game: View, markers: Sequence[Item]) -> int:
    return _reward(game, _values(game, markers))


def _reward(game: View, values: Sequence[Value]) -> int:
    suits = len({suit for _, suit in values})
    multiplier = (game[TWO_SUIT_MULTIPLIER] if suits <= 2 else 1) * (game[ONE_SUIT_MULTIPLIER] if suits == 1 else 1)
    return (sum(rank for rank, _ in values) + _best_bonus(game, values)[0]) * multiplier


@rule.bar(Swap)
def only_with_markers(game: View, player: Player) -> str | None:
    return None if holding.held(game, player) else "You have no marker."


@rule.options(Swap, "markers")
def promising_sets(game: View, player: Player) -> list[tuple[int, ...]]:
    """The richest first. Fourteen markers have too many sets to list, and any other can be typed."""
    own = holding.held(game, player)
    value = dict(zip(own, _values(game, own), strict=True))
    groups = (*combinations(SUITS, 1), *combinations(SUITS, 2), SUITS)
    by_suit = [tuple(marker for marker in own if value[marker][1] in group) for group in groups]
    on_a = [tuple(marker for marker in markers if value[marker][0] >= 0) for markers in by_suit]
    balanced = [(a, b, c) for a, b, c in combinations(own, 3) if value[a][0] + value[b][0] + value[c][0] == 0]
    sets = {*by_suit, *on_a, *balanced, *combinations(own, 1)} - {()}
    return sorted(sets, key=lambda markers: (-_reward(game, [value[m] for m in markers]), len(markers), markers))


@rule.refuse(Swap)
def only_ones_own_and_each_once(game: View, swap: Swap) -> str | None:
    own = set(swap.markers) & set(holding.held(game, swap.actor))
    return None if own and len(own) == len(swap.markers) else "Name markers of your own, each once."


@rule.carry_out(Swap)
def they_are_shown_and_paid_for(game: Game, swap: Swap) -> None:
    markers = swap.markers
    _, bonus = _best_bonus(game, _values(game, markers))
    swapped = Swapped(swap.actor, _faces(game, markers), bonus, reward(game, markers))
    money.charge(game, swap)
    items.destroy(game, markers)
    game.happen(swapped)


@rule.carry_out(Swapped)
def the_reward_is_paid(game: Game, swapped: Swapped) -> None:
    grant(game, swapped.player, max(swapped.reward, 0))
