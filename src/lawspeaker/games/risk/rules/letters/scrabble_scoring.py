"""A word earns the sum of its letters' values in Soldiers, and a digit after it multiplies that. Digits are now drawn
from {lowest_digit} to {highest_digit}, and any that were held became the nearest of those.

No character is drawn as a turn starts. A player who empties another's territory by attack draws {draws_for_a_win} at
the end of that turn, however many they empty.

The letters' values: A {value_a}, B {value_b}, C {value_c}, D {value_d}, E {value_e}, F {value_f}, G {value_g},
H {value_h}, I {value_i}, J {value_j}, K {value_k}, L {value_l}, M {value_m}, N {value_n}, O {value_o}, P {value_p},
Q {value_q}, R {value_r}, S {value_s}, T {value_t}, U {value_u}, V {value_v}, W {value_w}, X {value_x}, Y {value_y},
Z {value_z}."""

from lawspeaker.engine import EVERYONE, Game, Rule, Stage, View
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.land import hex_map
from lawspeaker.games.risk.rules.letters import digit_bonus, letters
from lawspeaker.games.risk.rules.letters.letters import Letters

rule = Rule("risk/scrabble-scoring", "Scrabble scoring", needs=[attack.rule, digit_bonus.rule])
rule.sets(letters.LOWEST_DIGIT, 2)
rule.sets(letters.HIGHEST_DIGIT, 3)
DRAWS_FOR_A_WIN = rule.parameter("draws_for_a_win", 1, most=20)

TILES = {"AEILNORSTU": 1, "DG": 2, "BCMP": 3, "FHVWY": 4, "K": 5, "JX": 8, "QZ": 10}
VALUES = {
    letter: rule.parameter(f"value_{letter.lower()}", value, most=100)
    for tiles, value in TILES.items()
    for letter in tiles
}
HAS_WON = rule.variable("_has_won", holds=bool, default=False, seen_by=EVERYONE)


@rule.on_enact
def held_digits_change(game: Game) -> None:
    letters.bring_digits_into_range(game)


@rule.adjust(letters.word_value, stage=Stage.SET)
def letters_have_their_values(game: View, value: int, word: Letters) -> int:
    return sum(game[VALUES[letter]] for letter in word if letter in VALUES)


@rule.adjust(letters.reward, stage=Stage.SCALE, overrides=[digit_bonus.the_digit_is_added])
def the_digit_multiplies(game: View, reward: int, word: Letters) -> int:
    return reward * int(letters.parts(word)[1] or 1)


@rule.after(attack.Cleared)
def a_win_is_noted(game: Game, cleared: attack.Cleared) -> None:
    if cleared.layer == units.SURFACE and hex_map.counts(game, cleared.target):
        game[HAS_WON] = True


@rule.during(turns.SPOILS, overrides=[letters.each_turn_brings_a_character])
def only_a_win_earns_a_character(game: Game) -> None:
    for _ in range(game[DRAWS_FOR_A_WIN] if game[HAS_WON] else 0):
        letters.draw(game, turns.player(game))


@rule.after(turns.Ended)
def each_turn_must_earn_its_own(game: Game, ended: turns.Ended) -> None:
    game[HAS_WON] = False
