"""The Presidents' offices and Universal Repair have money of their own, at first none. It is not the holder's, who may
use it only as this rule says."""

from typing import Literal

from lawspeaker.engine import EVERYONE, Action, Game, Player, Rule, View
from lawspeaker.procedure import offices
from lawspeaker.procedure.money import Balance
from lawspeaker.procedure.offices import HOLDER, OFFICES, Office, OfficeId

rule = Rule("nomopoly/presidents", "The Presidents", includes=[offices.rule])

Board = Literal["A", "M"]
DUTIES = "Grants and revokes citizenship, sets taxes, and funds Universal Repair."
PRESIDENT: dict[Board, OfficeId] = {
    "A": rule.add(OFFICES, Office("a-president", "A-Board President", duties=DUTIES)),
    "M": rule.add(OFFICES, Office("m-president", "M-Board President", duties=DUTIES)),
}
OFFICE_MONEY = rule.attribute("office_money", of=OfficeId, holds=Balance, default=0, seen_by=EVERYONE)


class Presiding(Action):
    """Something that only a President may do."""


def presided_over(game: View, player: Player, *earlier: object) -> list[Board]:
    return [board for board, office in PRESIDENT.items() if game[HOLDER, office] == player]


def board_meant(game: View, president: Player, named: Board | None) -> Board:
    """For an action that `unless_theirs` has allowed."""
    return named or presided_over(game, president)[0]


def unless_theirs(game: View, president: Player, named: Board | None) -> str | None:
    if named:
        return offices.unless_holder(game, president, PRESIDENT[named])
    return 'Say which board: add "for A" or "for M".' if len(presided_over(game, president)) != 1 else None


@rule.bar(Presiding)
def only_a_president(game: View, player: Player) -> str | None:
    return None if presided_over(game, player) else "You are not a President."


@rule.whenever(OFFICE_MONEY)
def money_goes_with_its_office(game: Game) -> None:
    for office, _ in game.items(OFFICE_MONEY):
        if office not in game[OFFICES]:
            game[OFFICE_MONEY, office] = 0
