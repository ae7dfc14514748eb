from dataclasses import replace

import msgspec
import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, Action, Catalogue, Event, Kind, Malformed, Preset, Rule
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.armies.units import UnitKind, moving
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import sealed_orders
from lawspeaker.simulation.batch import simulate


def timeless(summary):
    return msgspec.structs.replace(summary, seconds=0)


def castle_with(*rules):
    castle = games.load("castle")
    preset = Preset("", [*castle.presets["classic"].rules, *rules])
    return replace(castle, rules=[*castle.rules, *rules], presets={"test": preset})


@pytest.mark.parametrize(
    ("preset", "players"), [("full", None), ("classic", 2), ("recorded", 5), ("full", 3), ("full", 8)]
)
def test_castle_games_are_won_without_a_fault(preset, players):
    summary = simulate("castle", preset=preset, players=players, games=2, workers=1)
    assert (summary.faults, summary.fault_reports) == (0, [])
    assert summary.endings == {"won": 2, "drawn": 0, "lost": 0, "paradox": 0, "limit": 0}
    assert len(summary.wins_by_seat) == (players or 4)
    assert sum(summary.wins_by_seat) == summary.games == 2


def test_the_seed_alone_decides_the_result():
    done = []
    alone = simulate("castle", preset="full", players=2, games=4, seed=7, workers=1)
    shared = simulate("castle", preset="full", players=2, games=4, seed=7, workers=3, progress=done.append)
    assert timeless(alone) == timeless(shared)
    assert done == [1, 2, 3, 4]
    assert simulate("castle", preset="full", players=2, games=4, seed=8, workers=1).orders != alone.orders


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "chess"}, 'no game "chess"'),
        ({"preset": "fool"}, 'no castle preset "fool"'),
        ({"players": 1}, "players must be from 2 to 8"),
        ({"players": 10**12}, "players must be from 2 to 8"),
        ({"games": 0}, "games must be from 1"),
        ({"games": 10**12}, "games must be from 1"),
        ({"workers": 0}, "workers must be from 1"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(Malformed, match=cause):
        simulate(**{"game": "castle"} | arguments)


def test_a_game_with_no_bot_is_refused(install):
    with pytest.raises(Malformed, match="no bot"):
        install(replace(games.load("nomic"), bot=None))


def test_a_game_that_goes_on_for_ever_ends_at_the_limit():
    summary = simulate("nomic", players=2, games=1)
    assert summary.endings["limit"] == 1
    assert summary.wins_by_seat == [0, 0]
    assert (
        Catalogue.entries_per_seat < summary.orders < 2 * Catalogue.entries_per_seat
    )  # two commands to each count of votes


def test_a_run_of_one_players_commands_counts_for_less_yet_cannot_go_on_for_ever(install):
    rule = Rule("test/chatter", "Chatter", text="")

    @rule.action("chat")
    class Chat(Action):
        pass

    catalogue = Catalogue("chat", "Chat", [rule], {"only": Preset("", [rule])}, bot=lambda view, _: [Chat(view.viewer)])
    summary = install(catalogue, players=2, games=1)
    assert summary.endings["limit"] == 1
    assert summary.orders == pytest.approx(2 * 500 * 10, abs=100)


def test_orders_are_counted_singly_and_a_deadline_is_waited_for(install):
    rule = Rule("test/race", "Race", text="", includes=[sealed_orders.rule])

    @rule.action("run")
    class Run(sealed_orders.Order):
        pass

    @rule.event()
    class Tape(Event):
        pass

    rule.on_enact(lambda game: game.schedule(Tape(), hours=5))
    rule.carry_out(Tape)(lambda game, _: game.finish("won", game.players[1:2]))

    def runs_three_times(view, chance):
        return [] if view[sealed_orders.HAS_SENT, view.viewer] else [Run(view.viewer)] * 3

    summary = install(Catalogue("race", "Race", [rule], {"only": Preset("", [rule])}, bot=runs_three_times), games=2)
    assert (summary.orders, summary.wins_by_seat) == (2 * 2 * 3, [0, 2])


def test_a_fault_is_counted_and_its_report_gives_a_seed_that_repeats_it(install):
    rule = Rule("test/unlucky", "Unlucky", text="")

    @rule.during(turns.INCOME)
    def divide_by_a_die(game):
        return 1 / (game.roll(40) - 1)

    summary = install(castle_with(rule), games=4, seed=3)
    assert 0 < summary.faults == summary.endings["limit"] < 4
    (report,) = summary.fault_reports
    assert "ZeroDivisionError in unlucky: divide_by_a_die" in report
    assert install(castle_with(rule), seed=int(report.split()[-1])).fault_reports == [report]


def test_a_failing_bot_and_a_refused_timer_are_faults(install):
    assert "KeyError" in install(replace(games.load("nomic"), bot=lambda *_: {}["oops"])).fault_reports[0]
    rule = Rule("test/stubborn", "Stubborn", text="")
    rule.during(turns.INCOME)(lambda game: game.refuse("Not today."))
    assert install(castle_with(rule)).fault_reports[0].startswith("Not today.")


def test_never_fired_names_the_rules_that_could_have_had_an_effect_and_had_none(install):
    names = "words idle-step idle-query idle-refusal idle-kind writes tells adjusts refuses bought"
    rules = {name: Rule(f"test/{name}", name, text="") for name in names.split()}
    mark = rules["writes"].variable("mark", holds=bool, default=False)

    @rules["tells"].event(seen_by=EVERYONE)
    class Told(Event):
        pass

    rules["idle-step"].during(turns.INCOME)(lambda game: None)
    rules["idle-query"].adjust(moving.movement)(lambda game, movement, unit: movement)
    rules["idle-refusal"].refuse(Action)(lambda game, action: None)
    rules["idle-kind"].add(rules["idle-kind"].kinds("ghost", Kind), Kind("wraith", "Wraith"))
    rules["writes"].during(turns.INCOME)(lambda game: game.__setitem__(mark, True))
    rules["tells"].during(turns.INCOME)(lambda game: game.happen(Told()))
    rules["adjusts"].adjust(moving.movement)(lambda game, movement, unit: movement + 1)
    rules["refuses"].refuse(moving.Move)(lambda game, move: "Rest." if game[turns.TURN] == 5 else None)
    rules["bought"].add(units.KINDS, UnitKind("giant", "Giant", "G", movement=2, combat=7, cost={"food": 5}))

    never_fired = install(castle_with(*rules.values())).never_fired
    assert [name for name in rules if name in never_fired] == ["idle-step", "idle-query", "idle-refusal", "idle-kind"]
    assert {"inactivity", "courtesy"} <= set(never_fired)
    assert not {"combat", "castle-defence", "victory", "torus"} & set(never_fired)
