"""A player who is asked to choose must do so before anything else. If they do not in time, the
default is chosen for them."""

from lawspeaker.engine import OWNER, Action, Event, Game, Player, Rule, View, core
from lawspeaker.engine.notation import Notation, Verbatim
from lawspeaker.engine.remembering import remembered
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/choices", "Choices")


class Choice(Event):
    """A question in the middle of an action. Its last field is the answer.

    Schedule it with the default answer, declared with `awaited` and seen by at least its player.
    It happens when the player chooses or the time runs out, and its clauses finish the action.
    """

    player: Player


@rule.action("choose {answer}", seen_by=OWNER)
class Choose(Action, Business):
    """Answer the question that the game has put to you."""

    answer: Verbatim


@remembered
def open_to(game: View, player: Player) -> Choice | None:
    return next((choice for choice, _ in game.timers(Choice) if choice.player == player), None)


def _answers(choice: Choice) -> Notation[object]:
    return choice.declared.fields[-1].notation


def usage(game: View, player: Player) -> str:
    """How to answer the open choice, such as: choose yes|no"""
    return f"choose {'|'.join(its_answers(game, player)) or 'ANSWER'}"


@rule.bar(Action, unless=Business)
def the_choice_comes_first(game: View, player: Player) -> str | None:
    return f"You have a choice to make first. Write: {usage(game, player)}" if open_to(game, player) else None


@rule.bar(Choose)
def only_when_asked(game: View, player: Player) -> str | None:
    return None if open_to(game, player) else "You have nothing to choose."


@rule.options(Choose, "answer")
def its_answers(game: View, player: Player) -> list[str]:
    choice = open_to(game, player)
    return [_answers(choice).write(game, answer) for answer in _answers(choice).options(game) or ()] if choice else []


@rule.carry_out(Choose)
def go_on_with_the_answer(game: Game, choose: Choose) -> None:
    if choice := open_to(game, choose.actor):
        answer = _answers(choice).read(game.view(choose.actor), choose.answer)
        game.cancel(choice)
        game.happen(choice.but(**{choice.__struct_fields__[-1]: answer}))


@rule.adjust(core.owed)
def a_choice_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return (*owed, "Make your choice") if open_to(game, player) else owed
