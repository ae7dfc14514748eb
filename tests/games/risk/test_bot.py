from dataclasses import replace
from random import Random

import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, Admin, Preset, Rule, core
from lawspeaker.games.risk.bot import play, spelling
from lawspeaker.games.risk.catalogue import AMENDMENTS, BASE
from lawspeaker.games.risk.rules.armies import buy_soldiers, mercenaries, move, unit_training, units
from lawspeaker.games.risk.rules.buildings import buildings
from lawspeaker.games.risk.rules.combat import attack, undefended_capture
from lawspeaker.games.risk.rules.economy import harvesting
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map, water
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.procedure import proposals, voting
from lawspeaker.simulation.playing import play_on, seat_bots

RISK = games.load("risk")
TRAINING = "enact money, attack, harvesting, move, unit-training"


def commands_of(admin, rounds):
    """Play on for about so many rounds, or to the end."""
    given = []
    for entries in play_on(admin):
        given += [command for entry in entries if entry.cause == "command" for command in entry.commands]
        assert not admin.faults
        if admin.game[turns.ROUND] > rounds:
            break
    return given


def duel(*decrees, catalogue=RISK):
    """Ann, whose turn it is, has unit 1 on territory 8. Bob has unit 2 on 14. Nobody moves unasked."""
    admin = Admin.found(catalogue, ["Ann", "Bob"], preset="initial", seed=6, clock_rate=0)
    for decree in decrees:
        admin.submit("host", f"decree Setting up: {decree}")
    assert admin.game[turns.ON_TURN] == "Ann"
    return admin


def soldiers(count, owner, territory):
    return "; ".join([f"create unit with kind = soldier, owner = {owner}, territory = {territory}"] * count)


def turn(admin, kind=turns.Order):
    """The orders of this kind that the bot gives in a whole turn of Ann's."""
    given = []
    for call in range(100):
        orders = play(admin.view("Ann"), Random(call))
        if not orders:
            return [order for order in given if isinstance(order, kind)]
        admin.act(*orders)
        given += orders
    raise AssertionError("It never ended its turn.")


def test_a_game_among_bots_uses_the_whole_turn_and_ends_by_conquest():
    admin = seat_bots(RISK, "final", 4, seed=1)
    given = commands_of(admin, rounds=100)
    assert {*map(type, given)} >= {
        *(units.Place, harvesting.Harvest, unit_training.Train, letters.Spell),
        *(move.Move, attack.Attack, undefended_capture.Advance, mercenaries.Hire),
    }
    assert admin.game[core.OUTCOME] == "won"


def test_it_spreads_over_empty_land():
    admin = duel("enact place-adjacent, reinforcements; edit reserve of Ann to 4")
    turn(admin)
    assert len(units.territories(admin.game, "Ann")) == 5


@pytest.mark.parametrize("preset", ["after-14", "after-26", "final"])
@pytest.mark.parametrize("seed", range(4))
def test_it_beats_a_player_who_only_ends_their_turn(preset, seed):
    admin = seat_bots(RISK, preset, 2, seed)
    champion = admin.game.players[seed % 2]

    def either(view, chance):
        if view.viewer == champion:
            return play(view, chance)
        return [] if view.bar(turns.EndTurn, view.viewer) else [turns.EndTurn(view.viewer)]

    admin.bot = either
    commands_of(admin, rounds=100)
    assert admin.game[core.WINNERS] == (champion,)


def test_it_ends_its_turns_under_every_set_of_rules_that_the_game_had():
    for preset in {len(preset.rules): name for name, preset in RISK.presets.items()}.values():
        admin = seat_bots(RISK, preset, 3, seed=1)
        commands_of(admin, rounds=3)
        assert admin.game[turns.ROUND] > 3, preset


def test_it_plays_with_all_55_proposals_in_force():
    everything = replace(RISK, presets={"all": Preset("", [*BASE, *AMENDMENTS], amendments=AMENDMENTS)})
    admin = seat_bots(everything, "all", 3, seed=1)
    assert {attack.Attack, buy_soldiers.Buy} <= {*map(type, commands_of(admin, rounds=8))}
    assert admin.game[turns.ROUND] > 8


def test_off_its_turn_it_has_nothing_to_do():
    assert play(duel().view("Bob"), Random(0)) == ()


def test_beside_one_person_it_votes_yes_and_hands_the_turn_back():
    admin = Admin.found(RISK, ["Ann", "Bob"], preset="initial", bots=["Bob"], seed=6, clock_rate=0)
    admin.bot = play
    admin.submit("Ann", 'propose "Moving": enact move')
    admin.submit("Ann", "vote yes 1")
    admin.submit("Ann", "end turn")
    assert (admin.game[turns.ROUND], admin.game[turns.ON_TURN]) == (2, "Ann")
    assert admin.game[voting.BALLOT, (1, "Bob")] == "yes"
    assert admin.game[proposals.STATUS, 1] == "accepted"


@pytest.mark.parametrize(
    ("rules", "rack", "words"),
    [
        ("letters", "AEGRSTTY", ["STRATEGY"]),
        ("letters", "ACT", []),  # one Soldier for three letters is worth waiting on
        ("letters, digit-bonus, attack, scrabble-scoring", "23IQTUZ", ["QUIZ3"]),
    ],
)
def test_it_spells_its_richest_word(rules, rack, words):
    admin = duel(f"enact {rules}", f"edit letters of Ann to {rack}")
    assert [order.word for order in turn(admin, letters.Spell)] == words


def test_a_vast_rack_is_searched_only_in_part():
    found = spelling.spellable("".join(letter * 40 for letter in "AEINRST"))
    assert max(map(len, found)) <= spelling.MOST_LETTERS
    assert sorted("RETAINS") in map(sorted, found)


def test_it_attacks_only_when_it_expects_to_gain():
    def attacks(defenders):
        return turn(duel("enact attack", soldiers(2, "Ann", 8), soldiers(defenders, "Bob", 2)), attack.Attack)

    assert attacks(1)  # two dice beat one 125 times in 216
    assert not attacks(3)


def test_it_leaves_the_defenceless_alone_while_attacking_them_does_nothing():
    admin = duel("enact attack; set soldier_defence 0", soldiers(3, "Ann", 8), soldiers(1, "Bob", 2))
    assert not turn(admin, attack.Attack)


def test_it_does_not_harvest_under_an_enemys_nose():
    admin = duel("enact money, harvesting, attack", soldiers(1, "Ann", 18), soldiers(3, "Bob", 9))
    assert [order.territory for order in turn(admin, harvesting.Harvest)] == [18]


def test_it_judges_units_by_their_figures():
    def trained(*decrees):
        admin = duel(f"{TRAINING}, grenadier-pikeman", "edit money of Ann to 4000000", soldiers(2, "Ann", 8), *decrees)
        return [order.kind for order in turn(admin, unit_training.Train)]

    assert trained() == ["artillery"]
    assert trained("set pikeman_attack 12") == ["pikeman"]


def test_it_fights_mercenaries_whom_it_could_not_pay():
    def answers(wage):
        rules = f"enact money, attack, harvesting, place-adjacent, mercenaries; set starting_wage {wage}"
        lurking = "; ".join(f"edit hidden_mercenaries of {territory} to 1" for territory in (2, 9, 19))
        return type(turn(duel(rules, lurking, "edit reserve of Ann to 1"), (mercenaries.Hire, mercenaries.Fight))[0])

    assert (answers(250_000), answers(5_000_000)) == (mercenaries.Hire, mercenaries.Fight)


def test_it_builds_a_port_and_crosses_the_sea_to_an_enemy():
    admin = duel(f"{TRAINING}, water, port, scuba-units, place-adjacent, reinforcements, undefended-capture")

    def part_the_land(game):
        """A strait down the middle, whose only path leads from Ann's shore back to it."""
        game.clear(water.PATH)
        for territory in hex_map.territories(game):
            game[water.IS_WATER, territory] = hex_map.position(game, territory)[0] == 0
        game[water.PATH, 1] = (2, 1, 7)

    admin.intervene(part_the_land)
    admin.submit("host", "decree Funds: edit money of Ann to 7000000")
    built = turn(admin, buildings.Build)
    while admin.game[turns.ROUND] < 30 and units.territories(admin.game, "Bob"):
        admin.submit("Bob", "end turn")
        built += turn(admin, buildings.Build)
    assert [order.kind for order in built] == ["port"]
    assert units.territories(admin.game, "Bob") == []


def test_a_vast_reserve_does_not_hold_up_its_turn():
    assert len(turn(duel("edit reserve of Ann to 1000000000"), units.Place)) == 1


rationing = Rule("house/rationing", "Rationing", text="", needs=[harvesting.rule])
HAS_HARVESTED = rationing.variable("has_harvested", holds=bool, default=False, seen_by=EVERYONE)
rationing.after(harvesting.Harvest)(lambda game, _: game.__setitem__(HAS_HARVESTED, True))
rationing.refuse(harvesting.Harvest)(lambda view, _: "Once is enough." if view[HAS_HARVESTED] else None)


@rationing.action("feast", text="{actor} feasts.", seen_by=EVERYONE)
class Feast(turns.Order):
    pass


def test_it_keeps_to_a_rule_that_it_has_never_heard_of():
    catalogue = replace(RISK, rules=[*RISK.rules, rationing])
    admin = duel("enact money, harvesting, rationing", soldiers(1, "Ann", 18), catalogue=catalogue)
    assert len(turn(admin, harvesting.Harvest)) == 1


def test_among_bots_it_tries_an_unknown_command_now_and_then():
    rules = [*RISK.presets["after-10"].rules, rationing]
    admin = seat_bots(replace(RISK, rules=[*RISK.rules, rationing], presets={"test": Preset("", rules)}), None, 2, 1)
    kinds = [*map(type, commands_of(admin, rounds=20))]
    assert 0 < kinds.count(Feast) < kinds.count(turns.EndTurn) / 2
