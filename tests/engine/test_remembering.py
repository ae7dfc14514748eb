"""A remembered answer is never stale, and never crosses from one viewer to another."""

from itertools import islice
from random import Random
from typing import Annotated

import pytest

from lawspeaker import games
from lawspeaker.engine import EVERYONE, OWNER, Event, Player, Rule, View, core, memory, peeking
from lawspeaker.engine.compiling import Observer
from lawspeaker.engine.remembering import _Reader, remembered
from lawspeaker.simulation.playing import play_on, seat_bots
from tests.small_games import decree, start

farm = Rule("test/farm", "Farm", text="A sheep is worth {price}.")
PRICE = farm.parameter("price", 2)
SHEEP = farm.pieces("sheep", seen_by=EVERYONE)
Sheep = Annotated[int, SHEEP]
SHEPHERD = farm.attribute("shepherd", of=Sheep, holds=Player, seen_by=EVERYONE, is_owner=True)
FIELD = farm.attribute("field", of=Sheep, holds=int, default=0, seen_by=EVERYONE)
FLEECE = farm.attribute("fleece", of=Sheep, holds=int, default=0, seen_by=OWNER)
SPY = farm.variable("spy", holds=Player | None, default=None)
DIARY = farm.variable("diary", holds=int, default=0, seen_by=lambda game, _: [game[SPY]])
tax = Rule("test/tax", "Tax", text="A sheep's field counts against it.", needs=[farm])


@farm.event(seen_by=EVERYONE)
class Shearing(Event):
    pass


@remembered
@farm.query
def worth(game, sheep):
    return game[PRICE] + game[FLEECE, sheep]


@tax.adjust(worth)
def less_its_field(game, value, sheep):
    return value - game[FIELD, sheep]


@remembered
def flock(game, player):
    return tuple(game.where(SHEPHERD, player))


QUESTIONS = {
    "a cell": lambda game, n: game[FIELD, n],
    "many cells": lambda game, n: tuple(game.each(FIELD, iter(range(n)))),
    "a whole table": lambda game, n: tuple(game.items(FIELD)),
    "an index": lambda game, n: tuple(game.where(FIELD, n)),
    "a piece": lambda game, n: game.exists(SHEEP, n),
    "every piece": lambda game, n: tuple(game.all(SHEEP)),
    "a secret": lambda game, n: game[FLEECE, n],
    "whether it is seen": lambda game, n: game.sees(FLEECE, n),
    "a secret table": lambda game, n: (*game.items(FLEECE), *game.where(FLEECE, n)),
    "a secret with a secret audience": lambda game, n: game[DIARY],
    "the viewer": lambda game, n: flock(game, game.viewer),
    "other answers": lambda game, n: tuple(worth(game, sheep) for p in game.players for sheep in flock(game, p)),
    "a timer": lambda game, n: (game.is_scheduled(Shearing()), len(game.timers(Shearing))),
    "the time": lambda game, n: game.now,
    "the command": lambda game, n: (*game.changed(FIELD).items(), core.is_amended(game)),
}


@pytest.fixture
def admin():
    return start([farm], [tax])


def change_something(game, chance):
    player, flock = chance.choice(game.players), game.all(SHEEP)
    match chance.randrange(7) if flock else 0:
        case 0:
            game[SHEPHERD, game.create(SHEEP)] = player
        case 1:
            game.destroy(SHEEP, chance.choice(flock))
        case 2:
            game[SHEPHERD, chance.choice(flock)] = player
        case 3:
            game[SPY], game[DIARY] = player, 1
        case 4:
            (game.cancel if game.is_scheduled(Shearing()) else game.schedule)(Shearing())
            game._state.now += 1
        case _:
            game[chance.choice([FIELD, FLEECE]), chance.choice(flock)] = chance.randrange(3)


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_every_viewer_gets_what_asking_afresh_would_give(admin, question):
    game, chance, recall = admin.game, Random(1), remembered(question)
    viewers = [game, *map(game.view, ["ann", "bob", "host", None])]
    marks = [game._mark()]
    for _ in range(150):
        if chance.random() < 0.1:
            game._roll_back(marks[-1])
        elif chance.random() < 0.2:
            marks.append(game._mark())
        change_something(game, chance)
        for view in chance.sample(viewers, 3):
            forgetful = View(game.catalogue, game._state, view.viewer, game.readonly)
            forgetful._reach = 0
            assert [recall(view, n) for n in range(5)] == [question(forgetful, n) for n in range(5)]


def test_every_way_of_reading_is_noted_or_refused():
    reads_no_cell_itself = {"law", "rules", "unpack", "objection", "audience_of"}
    assert {name for name in vars(View) if name[0] != "_"} - set(vars(_Reader)) == reads_no_cell_itself


def test_it_is_worked_out_once_for_everyone_until_its_own_cell_is_written(admin):
    game, asked = admin.game, []
    field_of = remembered(lambda view, sheep: asked.append(sheep) or view[FIELD, sheep])
    one, other = game.create(SHEEP), game.create(SHEEP)
    assert [field_of(game, one), field_of(game.view("ann"), sheep=one)] == [0, 0]
    game[FIELD, other] = 3
    assert (field_of(game, one), asked) == (0, [one])
    game[FIELD, one] = 4
    assert (field_of(game, one), asked) == (4, [one, one])


def test_another_kind_of_timer_leaves_an_answer_standing(admin):
    asked = []
    is_planned = remembered(
        lambda game: asked.append(1) or bool(game.timers(Shearing) or game.is_scheduled(Shearing()))
    )
    assert not is_planned(admin.game)
    admin.submit("ann", 'propose "Hats": text Wear one.')
    assert admin.next_due()
    assert not is_planned(admin.game)
    assert len(asked) == 1


def test_an_amendment_is_seen_at_once(admin):
    admin.intervene(lambda game: game.__setitem__((FIELD, game.create(SHEEP)), 5))
    assert worth(admin.view("ann"), 1) == 2
    decree(admin, "set farm.price to 9")
    assert worth(admin.view("ann"), 1) == 9
    decree(admin, "enact tax")
    assert worth(admin.view("ann"), 1) == 9 - 5


def test_each_look_at_a_secret_is_noticed(admin):
    game = admin.game
    assert [peeking.peeks(game, lambda: worth(game, 1)) for _ in range(2)] == [True, True]
    assert [peeking.peeks(game, lambda: flock(game, "ann")) for _ in range(2)] == [False, False]


def test_no_more_than_so_many_answers_are_held(admin, monkeypatch):
    monkeypatch.setattr(memory, "ROOM", 10 * memory.AN_ANSWER)
    game, field_of = admin.game, remembered(lambda view, sheep: view[FIELD, sheep])
    game._state.memory.clear()
    for sheep in range(100):
        field_of(game, sheep)
        assert len(game._state.followers[FIELD.id].of_key) <= 11


@pytest.mark.parametrize(("game", "preset"), [("castle", "full"), ("risk", "final"), ("nomopoly", "full")])
def test_a_game_is_the_same_with_nothing_remembered(game, preset):
    def played(**options):
        batches = islice(play_on(seat_bots(games.load(game), preset, 4, 1, **options)), 60)
        return [(entry.changes, [h.text for h in entry.happenings]) for batch in batches for entry in batch]

    remembering = played()
    assert played(observer=Observer(sees_every_call=True)) == remembering
    assert len(remembering) > 100


def test_what_rests_on_a_commands_writes_ends_with_it(admin):
    moved, seen = remembered(lambda view: tuple(view.changed(FIELD))), []

    def move_a_sheep(game):
        game[FIELD, game.create(SHEEP)] = 2
        seen.append(moved(game))

    admin.intervene(move_a_sheep)
    assert [*seen, moved(admin.game)] == [(1,), ()]
