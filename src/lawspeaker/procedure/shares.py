"""A share of the votes or the voters, kept exact: 2 of 3 is two thirds, and falls short of 67%."""

import re
from fractions import Fraction
from typing import Annotated

from lawspeaker.engine import Malformed, Notation, View

NONE, HALF, ALL = (0, 1), (1, 2), (1, 1)


class _Shares(Notation[tuple[int, int]]):
    WORDS = (("none", NONE), ("half", HALF), ("all", ALL))

    def read(self, view: View, text: str) -> tuple[int, int]:
        typed = text.lower().replace(" ", "")
        if typed in dict(self.WORDS):
            return dict(self.WORDS)[typed]
        if re.fullmatch(r"\d{1,3}(?:/[1-9]\d{0,2}|(?:\.\d{1,2})?%)", typed):
            fraction = Fraction(typed[:-1]) / 100 if typed.endswith("%") else Fraction(typed)
            if fraction <= 1:
                return fraction.as_integer_ratio()
        raise Malformed(f'"{text[:40]}" is not a share. Write one like 2/3, 60%, half or all.')

    def spell(self, value: tuple[int, int]) -> str:
        return next((word for word, share in self.WORDS if share == value), f"{value[0]}/{value[1]}")


Share = Annotated[tuple[int, int], _Shares()]


def least_of(whole: int, share: Share) -> int:
    """The least that makes up a share. As in any talk of majorities, exactly half is not enough."""
    return whole // 2 + 1 if share == HALF else -(-whole * share[0] // share[1])


def share(amount: int, parts: int, of: int) -> int:
    """So many parts of an amount, to the nearest whole number, with halves away from zero."""
    nearest = (2 * abs(amount * parts) + of) // (2 * of)
    return nearest if amount * parts >= 0 else -nearest
