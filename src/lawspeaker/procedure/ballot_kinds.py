"""The ways in which a vote may be cast. Yes and No are always among them, and any rule may add more."""

from collections.abc import Sequence
from typing import Annotated, Literal

from lawspeaker.engine import Kind, Notation, Rule, View
from lawspeaker.engine.notation import unquoted

rule = Rule("procedure/ballot-kinds", "Kinds of ballot")


class BallotKind(Kind):
    counts_as: Literal["yes", "no", "neither"] = "neither"


KINDS = rule.kinds("ballot", BallotKind)
YES = rule.add(KINDS, BallotKind("yes", "Yes", "yes"))
NO = rule.add(KINDS, BallotKind("no", "No", "no"))


class _Ballots(Notation[str]):
    """One word, so that it can stand before or after a proposal's title."""

    control = "choice"
    pattern = r'"?[^\W\d][\w-]{0,39}"?'
    kinds = KINDS
    ALSO = (("for", YES), ("aye", YES), ("against", NO), ("nay", NO))

    def read(self, view: View, text: str) -> str:
        word = unquoted(text).lower()
        return word if word in view[KINDS] else KINDS.read(view, dict(self.ALSO).get(word, word))

    def options(self, view: View) -> Sequence[str]:
        return KINDS.options(view)


Ballot = Annotated[str, _Ballots()]


def side_of(game: View, ballot: Ballot | None) -> str:
    """A ballot may be of no kind in force: an endorsement, or one whose rule has been repealed."""
    kind = game[KINDS].get(ballot or "")
    return kind.counts_as if kind else "neither"
