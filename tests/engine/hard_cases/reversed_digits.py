"""A landing is redirected to the square whose number has the same digits in reverse."""

from lawspeaker.engine import Rule
from tests.engine.hard_cases import track

rule = Rule("test/reversed-digits", "Reversed digits", needs=[track.rule])


@rule.replace(track.Lands)
def the_digits_are_reversed(game, lands):
    return lands.but(square=int(str(lands.square)[::-1]))
