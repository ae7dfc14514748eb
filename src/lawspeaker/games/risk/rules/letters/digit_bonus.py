"""Digits are now drawn from {lowest_digit} to {highest_digit}, and any that were held became the nearest of those. One
digit may follow a word. It is spent, and adds its value in Soldiers.

Words are spelt at the beginning of a turn: before its first attack or move."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import move
from lawspeaker.games.risk.rules.combat import attack
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.games.risk.rules.letters import letters
from lawspeaker.games.risk.rules.letters.letters import Letters, Spell

rule = Rule("risk/digit-bonus", "A use for digits", needs=[letters.rule])
rule.sets(letters.LOWEST_DIGIT, 1)
rule.sets(letters.HIGHEST_DIGIT, 4)
TOO_LATE = rule.variable("_too_late", holds=bool, default=False, seen_by=EVERYONE)


@rule.on_enact
def held_digits_change(game: Game) -> None:
    letters.bring_digits_into_range(game)


@rule.refuse(Spell, overrides=[letters.digits_are_of_no_use])
def one_digit_may_follow(game: View, order: Spell) -> str | None:
    return "Only one digit may follow a word." if len(letters.parts(order.word)[1]) > 1 else None


@rule.adjust(letters.reward)
def the_digit_is_added(game: View, reward: int, word: Letters) -> int:
    return reward + int(letters.parts(word)[1] or 0)


@rule.after(attack.Offensive)
@rule.after(move.Move)
def the_beginning_is_over(game: Game, order: turns.BoardOrder) -> None:
    game[TOO_LATE] = True


@rule.bar(Spell)
def words_come_at_the_beginning(game: View, player: Player) -> str | None:
    return "Words are spelt before your first attack or move of the turn." if game[TOO_LATE] else None


@rule.after(turns.Ended)
def each_turn_has_a_beginning(game: Game, ended: turns.Ended) -> None:
    game[TOO_LATE] = False
