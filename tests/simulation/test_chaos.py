"""Chaos finds each kind of fault that is planted for it, and none in the installed games."""

from itertools import count
from typing import Annotated

import pytest

from lawspeaker import games
from lawspeaker.engine import Action, Catalogue, Count, Event, Player, Preset, Rule, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.procedure import admin, players, proposals, voting
from lawspeaker.simulation import batch
from lawspeaker.simulation.chaos import running


@pytest.fixture(autouse=True)
def short_games(monkeypatch, request):
    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(running, "MOVES", 40)


class Toy:
    """A game with one command, which its bot never gives."""

    def __init__(self):
        self.rule = rule = Rule("test/toy", "Toy", text="")
        self.TOYS = rule.pieces("toy")
        toy = Annotated[int, self.TOYS]
        self.PRICE = rule.attribute("price", of=toy, holds=Count, default=0)
        self.BEST = rule.variable("best", holds=toy | None, default=None)
        self.SCORE = rule.attribute("_score", of=Player, holds=Count, default=0)

        @rule.action("poke")
        class Poke(Action):
            pass

        @rule.event()
        class Rusts(Event):
            piece: toy

        self.Poke, self.Rusts = Poke, Rusts

    def catalogue(self, *absent):
        rules = [self.rule, *absent, players.rule, proposals.rule, voting.rule, admin.rule]
        preset = Preset("", [rule for rule in rules if rule not in absent])
        return Catalogue("toy", "Toy", rules, {"only": preset}, players=range(2, 9), bot=lambda *_: [])


calls = count(1)
PLANTED = {
    "ZeroDivisionError in toy": lambda toy, game, player: 1 / 0,
    "_score does not fit its type": lambda toy, game, player: game.__setitem__((toy.SCORE, player), -1),
    "price is kept for a toy that is gone": lambda toy, game, player: game.__setitem__((toy.PRICE, 7), 1),
    "best names something that is gone": lambda toy, game, player: game.__setitem__(toy.BEST, 7),
    "timer test/toy.Rusts names something": lambda toy, game, player: game.schedule(toy.Rusts(7), hours=1),
    "another outcome": lambda toy, game, player: game.__setitem__((toy.SCORE, player), next(calls)),
    "differs in test/toy._score": lambda toy, game, player: game._open[toy.SCORE.id].update({player: next(calls)}),
}


@pytest.mark.parametrize("report", PLANTED)
def test_a_planted_fault_is_found(install, report):
    toy = Toy()
    if "differs" in report:  # a write that the journal misses, where nothing is played again
        toy.rule.whenever(core.CLOCK)(lambda game: PLANTED[report](toy, game, game.players[0]))
        toy.rule.carry_out(toy.Poke)(lambda game, _: game.schedule(toy.Rusts(game.create(toy.TOYS)), hours=1))
    else:
        toy.rule.carry_out(toy.Poke)(lambda game, poke: PLANTED[report](toy, game, poke.actor))
    assert report in install(toy.catalogue(), chaos=True).fault_reports[0]


def test_a_false_invariant_comes_with_a_command_that_repeats_it(install):
    toy = Toy()
    toy.rule.carry_out(toy.Poke)(lambda game, poke: game.__setitem__((toy.SCORE, poke.actor), game.roll(6)))

    @invariant(toy.rule)
    def nobody_scores_six(game):
        return not game.where(toy.SCORE, 6)

    (report,) = install(toy.catalogue(), chaos=True, games=4).fault_reports
    assert report.startswith("Not true in toy: nobody_scores_six\nTo see it again: lawspeaker simulate toy --chaos")
    assert install(toy.catalogue(), chaos=True, seed=int(report.split()[-1])).fault_reports == [report]


def test_a_move_that_never_ends_is_a_fault(install, monkeypatch):
    monkeypatch.setattr(running, "LONGEST_MOVE", 0.2)
    toy = Toy()
    toy.rule.carry_out(toy.Poke)(lambda game, _: [None for number in count() if number < 0])
    assert "took more than" in install(toy.catalogue(), chaos=True).fault_reports[0]


@pytest.mark.slow
def test_rules_figures_and_players_all_change_and_the_report_names_what_did_not(install, monkeypatch):
    monkeypatch.setattr(batch, "THOROUGH_GAMES", 0)
    toy, seen = Toy(), set()
    toy.rule.parameter("size", 3, most=9)
    for kind in (core.Amended, core.Left, players.Arrives, toy.Poke):
        toy.rule.after(kind)(lambda game, event: seen.add(type(event)))
    rival = Rule("test/rival", "Rival", text="")
    impossible = Rule("test/impossible", "Impossible", text="", needs=[rival], conflicts=[rival])
    impossible.on_enact(lambda game: None)
    summary = install(toy.catalogue(rival, impossible), chaos=True, games=25, players=4)
    assert summary.fault_reports == []
    assert seen == {core.Amended, core.Left, players.Arrives, toy.Poke}
    assert "impossible" in {*summary.never_enacted} & {*summary.never_fired} & {*summary.never_repealed}
    assert "rival" not in summary.never_enacted + summary.never_repealed
    assert "voting" not in summary.never_fired


def test_a_game_is_the_same_however_closely_it_is_checked():
    table = batch.Table("castle", None, 3, True, [])
    assert batch.play_one(table, (0, 5)) == batch.play_one(table, (batch.THOROUGH_GAMES, 5))


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_an_installed_game_survives_chaos(name, monkeypatch):
    monkeypatch.setattr(batch, "THOROUGH_GAMES", 2)
    summary = batch.simulate(name, chaos=True, games=35, workers=1)
    assert summary.fault_reports == []
    assert len(summary.never_enacted) < len(games.load(name).rules) / 2
