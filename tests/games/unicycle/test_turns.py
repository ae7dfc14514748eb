"""Properties of whole turns, over positions and sheets drawn at random."""

from collections import Counter
from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import HOST, Admin, report
from lawspeaker.games.unicycle.rules.combat.attacks import Attack
from lawspeaker.games.unicycle.rules.combat.support import Support
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, GRAPH, HOLDER
from lawspeaker.games.unicycle.rules.powers.brake import Brake
from lawspeaker.games.unicycle.rules.powers.rappel import BELOW_THE_FORK, THROAT, Rappel
from lawspeaker.games.unicycle.rules.powers.torque import Torque
from lawspeaker.procedure import bots, offices, sealed_orders
from lawspeaker.procedure.sealed_orders import Send
from tests.counting import growth

CATALOGUE = games.load("unicycle")
PARTIES = ["A", "B", "C", "D"]


def found(players=PARTIES, seed=1):
    admin = Admin.found(CATALOGUE, players, seed=seed, clock_rate=0, wall_clock=lambda: 0.0)
    admin.catch_up()
    return admin


def position(admin):
    return {territory: (admin.game[HOLDER, territory], admin.game[GNOMES, territory]) for territory in GRAPH.nodes}


def in_turn_one(chance):
    """A mixed board, on which some Parts are held whole, so that their Powers come into play."""

    def scatter(game):
        for members in GRAPH.members.values():
            whole = chance.choice(PARTIES) if chance.random() < 0.4 else None
            for territory in members:
                game[HOLDER, territory] = whole or chance.choice(PARTIES)
                game[GNOMES, territory] = chance.randint(0, 6)
        game.clear(placing.TO_PLACE)

    admin = found()
    admin.intervene(scatter)
    admin.set_clock(step=24 * 3600)
    return admin


def random_sheet(view, chance):
    me, land = view.viewer, board.land_of(view, view.viewer)
    below = chance.choice(BELOW_THE_FORK)
    wanted = [Torque(me), *[Brake(me)] * chance.randint(0, 1), *(Rappel(me, t, below, 1) for t in THROAT[:3])]
    wanted += [placing.Place(me, chance.choice(land), chance.randint(1, 2)) for _ in range(2)]
    for origin in land * 2:
        target, count = chance.choice(GRAPH.neighbours[origin]), chance.randint(1, 3)
        helped = chance.choice(GRAPH.neighbours[target])
        wanted.append(chance.choice([Attack(me, origin, target, count), Support(me, origin, target, count, helped)]))
    return bots.sheet(view, wanted)


def resolved(admin, sheets):
    """The position after these sheets, and what was said of it besides the sheets themselves."""
    twin = Admin(CATALOGUE, admin.snapshot(), lambda: 0.0)
    for sheet in sheets:
        twin.act(sheet)
    tables = {name: dict(cells) for name, cells in twin.snapshot().tables.items() if name.startswith("unicycle/")}
    assert not twin.faults
    assert tables["unicycle/turns.turn"] == {None: 2}
    return tables, [
        line.text for line in twin.history(None) if " ordered: " not in line.text and "sent" not in line.text
    ]


def test_shuffling_sheets_and_lines_never_changes_a_turn():
    kinds, said = set(), ""
    for seed in range(40):
        chance = Random(seed)
        admin = in_turn_one(chance)
        sheets = [random_sheet(admin.view(party), chance) for party in board.parties(admin.game)]
        expected = resolved(admin, sheets)
        for _ in range(3):
            shuffled = [Send(s.actor, tuple(chance.sample(s.orders, len(s.orders)))) for s in sheets]
            assert resolved(admin, chance.sample(shuffled, len(shuffled))) == expected, seed
        kinds |= {type(order) for sheet in sheets for order in sheet.orders}
        said += " ".join(expected[1])
    assert kinds == {placing.Place, Attack, Support, Torque, Brake, Rappel}
    for words in ("head-to-head", "is cut", "in support", "rival force", "rolls over", "lowers"):
        assert words in said


def test_ten_times_the_orders_take_no_more_than_ten_times_the_work_to_resolve():
    def prepare(count):
        admin = found(["A", "B"])
        admin.set_clock(step=24 * 3600)
        admin.intervene(lambda game: [game.__setitem__((GNOMES, territory), 100) for territory in GRAPH.nodes])
        sheets = {"A": [], "B": []}
        for origin, targets in GRAPH.neighbours.items():
            party = admin.game[HOLDER, origin]
            for target in (target for target in targets if admin.game[HOLDER, target] != party):
                helped = [other for other in GRAPH.neighbours[target] if other != origin]
                sheets[party] += [Attack(party, origin, target, 1)]
                sheets[party] += [Support(party, origin, target, 1, other) for other in helped]
        first, last = (Random(1).sample(sheet, count) for sheet in sheets.values())
        admin.act(*first)

        def send_the_last_sheet():
            admin.act(*last)
            assert admin.game[turns.TURN] == 2

        return send_the_last_sheet

    assert growth(prepare, 13) < 10


def test_five_parties_are_dealt_nine_or_eight_and_add_fifteen():
    admin = found([*PARTIES, "E"])
    admin.set_clock(step=24 * 3600)
    held = position(admin).values()
    land = Counter(holder for holder, _ in held)
    gnomes = Counter(holder for holder, count in held for _ in range(count))
    assert sorted((land[party], gnomes[party]) for party in land) == [(8, 23)] * 3 + [(9, 24)] * 2


def test_the_deal_follows_the_seed_and_favours_no_seat():
    assert position(found(seed=1)) == position(found(seed=1)) != position(found(seed=2))
    favoured = {Counter(h for h, _ in position(found(seed=s)).values()).most_common(1)[0][0] for s in range(20)}
    assert favoured == set(PARTIES)


def test_the_board_is_as_described():
    assert [len(members) for members in GRAPH.members.values()] == [12, 4, 8, 5, 6, 7]
    assert len(GRAPH.links) == 71


@pytest.mark.parametrize("viewer", ["B", HOST, None])
def test_no_one_else_learns_anything_from_a_sheet_not_even_the_unicyclist(viewer):
    def seen(luck):
        admin = in_turn_one(Random(1))
        admin.intervene(lambda game: game.happen(offices.Installed("B", "unicyclist")))
        sheet = random_sheet(admin.view("A"), Random(luck))
        admin.act(sheet)
        assert sealed_orders.given_by(admin.view("A"), "A", sealed_orders.Order) == list(sheet.orders) != []
        view = admin.view(viewer)
        replies = random_sheet(view, Random(0)) if viewer == "B" else None  # which refusals have pruned
        return report.whole(view), admin.history(viewer), replies

    assert seen(1) == seen(2)
