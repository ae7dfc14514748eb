"""The words that a card may hold: a verb and, for Pay and Zap, a condition such as "if laps at least 10"."""

import operator
import re
from collections.abc import Sequence
from typing import Annotated, get_args

from lawspeaker.engine import Malformed, Notation, Player, View, listed
from lawspeaker.engine.notation import unquoted
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.creatures.instruction_cards import VERBS, plain_instructions
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.magic.realms import REALM, Realm
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS

AIMED = ("Pay", "Zap")
COUNTS = {"wounds": WOUNDS, "laps": LAPS, "honor": HONOR}
COMPARISONS = {"is": operator.eq, "at least": operator.ge, "at most": operator.le}
TRAITS = (*(f"if board is {b.upper()}" for b in boards.BOARDS), *(f"if realm is {realm}" for realm in get_args(Realm)))
BY_NAME = "if name is"

_COUNTED = re.compile(rf"if ({'|'.join(COUNTS)}) (?:is |are )?(at least |at most |)(-?\d{{1,6}})")


def _plain(game: View) -> list[str]:
    return [*plain_instructions(game), *(f"{verb} {trait}" for verb in AIMED for trait in TRAITS)]


class Instructions(Notation[str]):
    def read(self, view: View, text: str) -> str:
        typed = unquoted(text).rstrip(",").casefold()
        for instruction in _plain(view):
            if instruction.casefold() == typed:
                return instruction
        verb, _, words = typed.partition(" ")
        if verb.title() in AIMED:
            if counted := _COUNTED.fullmatch(words):
                return f"{verb.title()} if {counted[1]} {counted[2] or 'is '}{int(counted[3])}"
            for player in view.players:
                if words.removeprefix(f"{BY_NAME} ") == player.casefold():
                    return f"{verb.title()} {BY_NAME} {player}"
        raise Malformed(
            f'"{text[:60]}" is not an instruction. The Robot knows {listed(VERBS)}. Write, for example: Paint red, '
            "Zap if board is M, Pay if realm is Travel, or Zap if laps at least 10."
        )

    def options(self, view: View) -> Sequence[str]:
        counts = [f"if {count} {bound}" for count in COUNTS for bound in ("at most 0", "at least 1", "at least 2")]
        return [*_plain(view), *(f"{verb} {count}" for verb in AIMED for count in counts)]


Instruction = Annotated[str, Instructions()]


def names_a_player(instruction: str) -> bool:
    return instruction.partition(" ")[2].startswith(BY_NAME)


def holds_of(game: View, player: Player, condition: str) -> bool:
    if counted := _COUNTED.fullmatch(condition):
        return bool(COMPARISONS[counted[2].strip() or "is"](game[COUNTS[counted[1]], player], int(counted[3])))
    board = boards.board_of(game[boards.SQUARE, player])
    return condition in ("", f"if board is {board.upper()}", f"if realm is {game[REALM, player]}")
