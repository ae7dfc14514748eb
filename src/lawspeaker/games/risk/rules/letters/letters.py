"""As each of their turns starts, a player draws a secret character and keeps it. It is a digit from {lowest_digit} to
{highest_digit} with a chance of {digit_percent}%, one of AEIOU with {vowel_percent}%, and another letter with
{consonant_percent}%.

At any point of their turn, a player may spend letters that spell an English word of at least {shortest_word} letters.
The shortest words earn one Soldier, and each further letter multiplies that by {factor_per_letter}. Digits are of no
use."""

import gzip
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from importlib.resources import files
from string import ascii_uppercase
from typing import Annotated

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Malformed, Notation, Player, Rule, View
from lawspeaker.engine.notation import unquoted
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.government import elimination, turns
from lawspeaker.procedure.chance import weighted

rule = Rule("risk/letters", "Letters", needs=[units.rule])
DIGIT_PERCENT = rule.parameter("digit_percent", 10, most=100)
VOWEL_PERCENT = rule.parameter("vowel_percent", 60, most=100)
CONSONANT_PERCENT = rule.parameter("consonant_percent", 30, most=100)
LOWEST_DIGIT = rule.parameter("lowest_digit", 0, most=9)
HIGHEST_DIGIT = rule.parameter("highest_digit", 9, most=9)
SHORTEST_WORD = rule.parameter("shortest_word", 3, least=3)
FACTOR_PER_LETTER = rule.parameter("factor_per_letter", 2, least=1, most=3)

VOWELS = "AEIOU"
CONSONANTS = "".join(letter for letter in ascii_uppercase if letter not in VOWELS)


class Characters(Notation[str]):
    def read(self, view: View, text: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9 ]{1,120}", unquoted(text)):
            raise Malformed("Use only the letters A to Z, and digits.", rule.id)
        return unquoted(text).replace(" ", "").upper()


Letters = Annotated[str, Characters()]
RACK = rule.attribute("letters", of=Player, holds=Letters, default="", seen_by=OWNER)


@rule.action("spell {word}", text="{actor} spells {word}.", seen_by=EVERYONE)
class Spell(turns.Order):
    """Spend letters on a word, for Soldiers."""

    word: Letters


@rule.event("You draw {character}.", seen_by=OWNER)
class Drew(Event):
    player: Player
    character: str


@rule.query
def word_value(game: View, word: Letters) -> int:
    """In Soldiers, for the letters alone."""
    return int(game[FACTOR_PER_LETTER] ** max(len(word) - game[SHORTEST_WORD], 0))


@rule.query
def reward(game: View, word: Letters) -> int:
    """In Soldiers, for a word as it is typed."""
    return word_value(game, parts(word)[0])


@cache
def words() -> frozenset[str]:
    return frozenset(gzip.decompress(files(__package__).joinpath("words.txt.gz").read_bytes()).decode().upper().split())


def is_word(letters: str) -> bool:
    return letters in words()


def parts(word: str) -> tuple[str, str]:
    """Its letters, and any digits after them."""
    letters = word.rstrip("0123456789")
    return letters, word[len(letters) :]


def pools(game: View) -> list[tuple[int, str]]:
    """Each class of character, after its weight."""
    lowest, highest = sorted((game[LOWEST_DIGIT], game[HIGHEST_DIGIT]))
    digits = "".join(map(str, range(lowest, highest + 1)))
    return [(game[DIGIT_PERCENT], digits), (game[VOWEL_PERCENT], VOWELS), (game[CONSONANT_PERCENT], CONSONANTS)]


def chances(game: View) -> dict[str, Fraction]:
    """Of each character, in one draw."""
    total = max(sum(weight for weight, _ in pools(game)), 1)
    return {each: Fraction(weight, total * len(pool)) for weight, pool in pools(game) for each in pool}


def draw(game: Game, player: Player) -> None:
    _, pool = pools(game)[weighted(game, [weight for weight, _ in pools(game)])]
    game.happen(Drew(player, pool[game.roll(len(pool)) - 1]))


def bring_digits_into_range(game: Game) -> None:
    """Each held digit becomes the nearest that can be drawn."""
    digits = pools(game)[0][1]
    for player, rack in game.items(RACK):
        game[RACK, player] = "".join(min(max(c, digits[0]), digits[-1]) if c.isdigit() else c for c in rack)


@rule.during(turns.DRAWS)
def each_turn_brings_a_character(game: Game) -> None:
    draw(game, turns.player(game))


@rule.carry_out(Drew)
def it_joins_the_rack(game: Game, drew: Drew) -> None:
    game[RACK, drew.player] = "".join(sorted(game[RACK, drew.player] + drew.character))


@rule.refuse(Spell)
def digits_are_of_no_use(game: View, order: Spell) -> str | None:
    return None if order.word.isalpha() else "Digits are of no use in a word."


@rule.refuse(Spell)
def a_listed_word_is_spelt_from_ones_own_rack(game: View, order: Spell) -> str | None:
    letters = parts(order.word)[0]
    if len(letters) < game[SHORTEST_WORD]:
        return f"A word has at least {game[SHORTEST_WORD]} letters."
    if not is_word(letters):
        return f"{letters} is not in the word list."
    missing = Counter(order.word) - Counter(game[RACK, order.actor])
    return f"You lack {', '.join(missing.elements())}." if missing else None


@rule.carry_out(Spell)
def the_letters_become_soldiers(game: Game, order: Spell) -> None:
    game[RACK, order.actor] = "".join(sorted((Counter(game[RACK, order.actor]) - Counter(order.word)).elements()))
    units.receive(game, order.actor, reward(game, order.word), "a word")


@rule.after(elimination.Eliminated)
def the_letters_of_the_fallen_vanish(game: Game, eliminated: elimination.Eliminated) -> None:
    game[RACK, eliminated.player] = ""
