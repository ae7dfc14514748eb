"""The work of a march follows the number of units, not the number of pairs."""

from dataclasses import replace

from lawspeaker.engine import Admin, Rule
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.rules.armies import units

CROWD = 40


def test_a_crowd_asks_who_is_hostile_only_of_the_stranger_that_it_meets():
    rule, asked = Rule("test/tally", "Tally", text="Nothing changes.", needs=[units.rule]), []

    @rule.adjust(units.hostile)
    def count_the_question(game, hostile, unit, other):
        asked.append((unit, other))
        return hostile

    admin = Admin.found(replace(CATALOGUE, rules=[*CATALOGUE.rules, rule]), ["Green", "Red"], seed=1, clock_rate=0)
    admin.submit("Green", "castle 4,2")
    admin.submit("Red", "castle 8,6")
    elves = "; ".join(["place elf for Green at 4,2"] * CROWD)
    admin.submit("host", "decree Elves: enact tally, elves")
    admin.submit("host", f"decree Crowd: place princess for Red at 4,4; {elves}")
    crowd = admin.game.where(units.KIND, "elf")
    admin.submit("Green", "\n".join(f"move {elf} to 4,3 4,4 4,5" for elf in crowd))
    admin.submit("Red", "hold")
    assert admin.game.each(units.SQUARE, crowd) == [(4, 4)] * CROWD
    assert len(asked) == CROWD
