"""The rewriting for the sandbox changes the meaning of nothing."""

import pytest

from lawspeaker.engine import HOST
from tests.scripting.tables import nomic, on_poke, script
from tests.small_games import told

CONSTANTS = """
from collections import defaultdict
PAIR, ROW, PRICES = (1, 2), [1, 2], defaultdict(int, {"hat": 3})
def tally(values):
    total = 0
    def add(value, times=1):
        nonlocal total
        total += value * times
    for value in values: add(value)
    return total
THREE = tally(ROW)
def adder():
    def add(values): return tally(values) + THREE
    return add
add = adder()
"""
# The last line of each is an expression.
PYTHON = [
    "sorted(game.players, key=lambda p: -game[POINTS, p])",
    "[min(game.players, key=lambda p: game[POINTS, p]), max([], default=3), max(1, 2)]",
    "list(map(lambda p: game[POINTS, p], filter(lambda p: game[POINTS, p], game.players)))",
    "next((p for p in game.players if game[POINTS, p] > 9), 'nobody')",
    "f\"{game[POINTS, 'Bob']:+03d} {poke.actor!r:>7} {{}} {'é'!a} {poke}\"",
    "[Said('a') == Said('a'), Said('a').but(words='b').words, isinstance(poke, Action), len({Said('a'), Said('a')})]",
    "[game.players[::-1], {p: n for n, p in enumerate(game.players)}['Bob'], 'a,b'.split(',')[1].upper()]",
    "row, at = [0, 0], 0\nrow[at], at = 5, 1\nrow",
    "first = last = {}\nlast['next'] = last = {}\nfirst",
    "row = [0]\nrow[0], *rest = 1, 2, 3\nrow, rest",
    "pair, row = PAIR, list(ROW)\npair += (3,)\nrow += [3]\nrow[:1] += [4]\nPAIR, pair, ROW, row",
    "keys, row = iter([0, 1]), [1, 1]\nrow[next(keys)] += 1\nrow",
    "PRICES['hat'], PRICES['fez'], add([4, 5])",
]


@pytest.mark.parametrize("code", PYTHON)
def test_python_means_what_it_means_natively(code):
    statements, _, expression = code.rpartition("\n")
    admin = nomic()
    body = on_poke(f"game[POINTS, 'Bob'] = 4\n{statements}\ngame.happen(Said(str(({expression}))))", CONSTANTS)
    admin.submit(HOST, "decree Try", script(admin, body))
    admin.submit("Ann", "poke")
    native = {"__name__": "trial", "__doc__": ""}
    exec(script(admin, body), native)
    native |= {"game": admin.game, "poke": native["Poke"]("Ann")}
    exec(statements, native)
    assert told(admin)[-1] == f"It says: {eval(expression, native)}"
