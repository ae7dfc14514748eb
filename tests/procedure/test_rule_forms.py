"""Whatever the menus offer makes a sound script, in every game."""

from random import Random

import pytest

from lawspeaker import games, scripting
from lawspeaker.engine import Admin
from lawspeaker.engine.commands import Parts
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.rule_forms import kinds, sentences, triggers


def view_of(game):
    catalogue = scripting.load_game(game)
    largest = max(catalogue.presets, key=lambda name: len(catalogue.presets[name].rules))
    return Admin.found(catalogue, ["ann", "O'Neil"], preset=largest, seed=1, clock_rate=0).view("ann")


def problems(view, form):
    (change,) = Parts(Change).read(view, form)
    return [(form, problem) for problem in scripting.check(view, change.source)]


@pytest.mark.parametrize("game", games.names())
def test_a_sample_of_the_triggers_on_offer(game):
    view, chance = view_of(game), Random(1)
    for event in chance.sample(triggers.events(view), 15):
        numbers = [operand for operand in sentences.operands(view, event) if operand.is_number]
        tested, changed = chance.choice(numbers), chance.choice([operand for operand in numbers if operand.cell])
        form = f"when {event.declared.id} if {tested.name} is at least 1 then take 2 from {changed.name}"
        assert problems(view, form) == []


@pytest.mark.parametrize("game", games.names())
def test_a_copy_of_a_kind_in_each_catalogue(game):
    view = view_of(game)
    forms = [f'new {kinds.noun(c)} "Copy" like {next(iter(view[c]))}' for c in kinds.catalogues(view) if view[c]]
    assert [problem for form in forms for problem in problems(view, form)] == []


def test_a_players_words_stay_text_in_the_script():
    view, words = view_of("nomic"), "a ''' \\n {x} ); import os \\"
    (change,) = Parts(Change).read(view, f'when Accepted then announce "{words}" named "{words}"')
    described = scripting.describe(view, change.source)
    assert (described.title, scripting.check(view, change.source)) == (words.strip(), [])
