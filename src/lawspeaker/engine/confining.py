"""Clauses of a rule that binds only some of the players."""

from collections.abc import Callable
from typing import Any

from lawspeaker.engine.clauses import Clause, subject_of


def for_members(
    clause: Clause, members: tuple[str, ...], subject: str | None, *, members_are_exempt: bool = False
) -> Callable[..., Any]:
    """The clause, made to pass over whatever concerns a player whom it does not bind."""
    function, role = clause.function, clause.role
    if role == "adjust" and (place := subject_of(clause.target)) is not None:
        position = place + 2
        concerned: Callable[[tuple[Any, ...]], Any] = lambda arguments: arguments[position]  # noqa: E731
    elif role in ("bar", "options", "equip"):
        concerned = lambda arguments: arguments[1]  # noqa: E731
    elif subject is not None:
        concerned = lambda arguments: getattr(arguments[1], subject)  # noqa: E731
    else:
        return function

    def run(*arguments: Any) -> Any:
        if (concerned(arguments) in members) != members_are_exempt:
            return function(*arguments)
        return arguments[1] if role == "adjust" else () if role == "options" else None

    return run
