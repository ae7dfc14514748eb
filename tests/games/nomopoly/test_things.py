"""Markers' rewards against a search of every subset, what a copy of a game may invent about cards, and heaps."""

from itertools import combinations
from unittest.mock import Mock

from hypothesis import given, settings
from hypothesis import strategies as st

from lawspeaker import games
from lawspeaker.engine import Admin
from lawspeaker.engine.imagining import imagine
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.cards.piles import HAND
from lawspeaker.games.nomopoly.rules.things.markers import swapping
from lawspeaker.games.nomopoly.rules.things.markers.holding import RANK, SUIT, SUITS


class Table:
    """Just enough of a view to show some markers, under the rule's own figures."""

    def __init__(self, markers):
        self.markers = markers

    def __getitem__(self, reference):
        if not isinstance(reference, tuple):
            return reference.default
        return self.markers[reference[1]][(RANK, SUIT).index(reference[0])]


def searched(markers):
    total = sum(rank for rank, _ in markers)
    bonuses = [5000 if total == 0 and len(markers) in (3, 5, 7) else 0]
    for n in range(2, len(markers) + 1):
        for subset in combinations(sorted(markers), n):
            ranks, m = [rank for rank, _ in subset], len({suit for _, suit in subset})
            bonuses.append(210 * (n == 2 and sum(ranks) == 0))
            bonuses.append(50 * n**3 * (ranks == list(range(ranks[0], ranks[0] + n))))
            bonuses.append((2 * n) ** m * (len(set(ranks)) == 1))
            bonuses.append(1000 * (n == m == 4))
    return (total + max(bonuses)) * {1: 8, 2: 2}.get(len({suit for _, suit in markers}), 1)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(-3, 4), st.sampled_from(SUITS)), min_size=1, max_size=7))
def test_a_reward_has_the_best_bonus_of_any_subset(markers):
    assert swapping.reward(Table(markers), range(len(markers))) == searched(markers)


def test_an_invented_hand_keeps_its_size_and_the_card_on_offer():
    admin = Admin.found(games.load("nomopoly"), ["Ann", "Bob"], preset="still", clock_rate=0)
    admin.submit("host", 'decree "Set-up": enact cards')
    admin.submit("host", 'decree "Set-up": deal Earthquake to Ann; deal Teleport to Ann')
    admin.submit("Ann", "offer Earthquake card to Bob")
    hands = {imagine(admin, "Bob", seed).game[HAND, "Ann"] for seed in range(6)}
    assert len(hands) > 1
    assert all(len(hand) == 2 and hand.count("earthquake") == 1 for hand in hands)


def test_a_heap_is_picked_up_without_sorting_the_slots_for_each_item(monkeypatch):
    admin = Admin.found(games.load("nomopoly"), ["Ann"], preset="still", clock_rate=0)
    admin.submit("host", 'decree "Set-up": enact inventory-slots; give 100 log to Ann')
    admin.submit("Ann", "drop all logs")
    monkeypatch.setattr(items, "stack", stack := Mock(wraps=items.stack))
    admin.submit("Ann", "pick up all logs")
    assert items.carried(admin.game, "Ann", items.LOG) == 100
    assert stack.call_count < 10 * 100
