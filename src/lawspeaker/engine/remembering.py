"""Keeping the answers of a plain function that rules ask again and again."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from lawspeaker.engine.attributes import Stored
from lawspeaker.engine.view import View

F = TypeVar("F", bound=Callable[..., Any])


def remembered(*reads: Stored) -> Callable[[F], F]:
    """Keep a function's answers until one of these tables is written or the rules change.

    It may read nothing else but parameters and kinds, so it may ask no query. Its answers are shared, so
    they must be immutable. While viewers could get different answers, none is kept.
    """
    names = [stored.id for stored in reads]

    def decorate(function: Callable[..., Any]) -> Any:
        @wraps(function)
        def recall(game: View, /, *about: Any, **named: Any) -> Any:
            try:
                answers = game._state.answers[function]
            except KeyError:
                answers = game._state.keep_answers(function, names)
            if answers is None or named or not game._shares_answers:
                return function(game, *about, **named)
            if about not in answers:
                answers[about] = function(game, *about)
            return answers[about]

        return recall

    return cast(Callable[[F], F], decorate)
