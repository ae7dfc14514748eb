"""How a card is written, vetted and admitted."""

import re
from itertools import count

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Player, Rule, View
from lawspeaker.engine.notation import words_of
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.creatures import instruction_cards, robot
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards import instructions
from lawspeaker.games.nomopoly.rules.creatures.custom_instruction_cards.instructions import Instruction

rule = Rule("nomopoly/card-writing", "Writing cards", needs=[robot.rule, instruction_cards.rule])
WRITING_HOURS = rule.hours("writing_hours", 72)

Program = tuple[Instruction, ...]
PENDING_CARD = rule.attribute("pending_card", of=Player, holds=tuple[str, Program] | None, seen_by=OWNER)
WRITTEN_CARD = rule.attribute("written_card", of=str, holds=Program, default=(), seen_by=EVERYONE)

CARD_NAME = re.compile(r"[^\W_][\w '-]{0,39}")


@rule.action("write [a] card {name}: {first} [then {second}] [then {third}]", seen_by=OWNER)
class WriteCard(Action):
    """Write a new card for the Robot, such as: write card Tithe: Advance then Zap if laps at least 10"""

    name: str
    first: Instruction
    second: Instruction | None = None
    third: Instruction | None = None


@rule.event(seen_by=OWNER, awaited="{player} may write another card")
class MayWriteAgain(calendar.Expiry):
    player: Player


@rule.event('The card "{name}" by {player} is pending until midnight.', seen_by=OWNER)
class Submitted(Event):
    player: Player
    name: str
    program: Program


@rule.event('The card "{name}" by {player} is rejected, since nobody can change their name.', seen_by=OWNER)
class Rejected(Event):
    player: Player
    name: str


@rule.event('The Robot has a new card by {player}, "{name}": {program}.', seen_by=EVERYONE)
class Admitted(Event):
    player: Player
    name: str
    program: Program


def _is_taken(game: View, name: str) -> bool:
    return any(words_of(card) == words_of(name) for card in instruction_cards.catalogue(game))


@rule.bar(WriteCard)
def near_and_not_too_often(game: View, player: Player) -> str | None:
    if game.is_scheduled(MayWriteAgain(player)) or game[PENDING_CARD, player]:
        return "You have written a card too recently."
    return instruction_cards.unless_near(game, player)


@rule.refuse(WriteCard)
def a_plain_name_of_its_own(game: View, write: WriteCard) -> str | None:
    if not CARD_NAME.fullmatch(write.name):
        return "A card's name has at most 40 letters, digits, spaces, hyphens and apostrophes."
    return "There is a card of that name already." if _is_taken(game, write.name) else None


@rule.carry_out(WriteCard)
def it_is_vetted_at_once(game: Game, write: WriteCard) -> None:
    program = tuple(filter(None, (write.first, write.second, write.third)))
    game.schedule(MayWriteAgain(write.actor), hours=game[WRITING_HOURS])
    if any(map(instructions.names_a_player, program)):
        game.happen(Rejected(write.actor, write.name))
    else:
        game.happen(Submitted(write.actor, write.name, program))


@rule.carry_out(Submitted)
def it_is_pending(game: Game, submitted: Submitted) -> None:
    game[PENDING_CARD, submitted.player] = (submitted.name, submitted.program)


@rule.after(calendar.Midnight)
def pending_cards_are_admitted(game: Game, midnight: calendar.Midnight) -> None:
    for player in game.players:
        if pending := game[PENDING_CARD, player]:
            # Two players may have chosen one name, and to refuse the second would have given the first away.
            names = (pending[0] if number == 1 else f"{pending[0]} {number}" for number in count(1))
            game[PENDING_CARD, player] = None
            game.happen(Admitted(player, next(name for name in names if not _is_taken(game, name)), pending[1]))


@rule.carry_out(Admitted)
def it_is_a_card(game: Game, admitted: Admitted) -> None:
    game[WRITTEN_CARD, admitted.name] = admitted.program


@rule.adjust(instruction_cards.catalogue)
def written_cards_may_be_queued(game: View, cards: tuple[str, ...]) -> tuple[str, ...]:
    return (*cards, *(name for name, _ in game.items(WRITTEN_CARD)))


@rule.adjust(instruction_cards.program)
def each_runs_as_written(game: View, program: tuple[str, ...], card: str) -> tuple[str, ...]:
    return game[WRITTEN_CARD, card] or program


@rule.adjust(instruction_cards.is_affected)
def a_condition_narrows_it(game: View, affected: bool, player: Player, words: str) -> bool:
    return affected and instructions.holds_of(game, player, words)
