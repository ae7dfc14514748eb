"""A President may move any of their office's money to Universal Repair. Each Saturday, Repair loses {square_upkeep} for
each square, counting two to a number. As each Wednesday begins, while it owes more than {most_debt}, a random number is
destroyed and Repair is given {salvage}. That stops if none can be destroyed, or the game is lost. While Repair has more
than nothing its holder may create a number, which costs the office {creation_cost} and may put it in debt."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, square_changes
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.games.nomopoly.rules.government.offices import presidents
from lawspeaker.games.nomopoly.rules.government.offices.presidents import OFFICE_MONEY, PRESIDENT, Board, Presiding
from lawspeaker.games.nomopoly.rules.government.offices.taxable import Official
from lawspeaker.games.nomopoly.rules.things.money import Amount
from lawspeaker.procedure import offices
from lawspeaker.procedure.money import Balance, Dollars, dollars

rule = Rule("nomopoly/universal-repair", "Universal Repair", needs=[square_changes.rule], includes=[presidents.rule])
SQUARE_UPKEEP = rule.setting("square_upkeep", Dollars, 10)
MOST_DEBT = rule.setting("most_debt", Dollars, 500)
SALVAGE = rule.setting("salvage", Dollars, 500)
CREATION_COST = rule.setting("creation_cost", Dollars, 750)

REPAIR = rule.add(
    offices.OFFICES, offices.Office("universal-repair", "Universal Repair", duties="Spends its surplus on new squares.")
)
BY_REPAIR = "Universal Repair"


@rule.action(
    "fund [universal] repair with {amount} [for {board}]",
    text="{actor} sends {amount} of their office's money to Universal Repair.",
    seen_by=EVERYONE,
)
class Fund(Presiding):
    """Move money from your office to Universal Repair, whose debt destroys squares."""

    amount: Amount
    board: Board | None = None


@rule.action("create [a] square", text="{actor} spends Universal Repair's money on a new number.", seen_by=EVERYONE)
class CreateSquare(Official):
    """Spend the office's money on the lowest number that is missing."""


@rule.event("Universal Repair pays {amount} in upkeep, and has {left}.", seen_by=EVERYONE)
class UpkeepPaid(Event):
    amount: Dollars
    left: Balance


@rule.event("Universal Repair has {balance}, and gives up number {number} for {amount}.", seen_by=EVERYONE)
class Salvaged(Event):
    balance: Balance
    number: int
    amount: Dollars


def charge_upkeep(game: Game) -> None:
    amount = game[SQUARE_UPKEEP] * len(boards.BOARDS) * boards.size(game)
    game.happen(UpkeepPaid(amount, game[OFFICE_MONEY, REPAIR] - amount))


@rule.carry_out(UpkeepPaid)
def the_office_loses_it(game: Game, paid: UpkeepPaid) -> None:
    game[OFFICE_MONEY, REPAIR] -= paid.amount


@rule.after(calendar.Midnight)
def on_wednesday_debt_destroys_squares(game: Game, midnight: calendar.Midnight) -> None:
    for _ in range(boards.size(game) if midnight.weekday == "Wednesday" else 0):
        balance, is_lost = game[OFFICE_MONEY, REPAIR], boards.size(game) < game[game_end.ARMAGEDDON_SIZE]
        if balance >= -game[MOST_DEBT] or is_lost or not (numbers := square_changes.destructible(game)):
            return
        game.happen(Salvaged(balance, game.pick(numbers), game[SALVAGE]))


@rule.carry_out(Salvaged)
def the_number_goes(game: Game, salvaged: Salvaged) -> None:
    if game.happen(square_changes.Destroyed(salvaged.number, BY_REPAIR)):
        game[OFFICE_MONEY, REPAIR] += salvaged.amount


@rule.options(Fund, "board")
def those_with_money(game: View, president: Player, *earlier: object) -> list[Board]:
    return [board for board in presidents.presided_over(game, president) if game[OFFICE_MONEY, PRESIDENT[board]] > 0]


@rule.bar(Fund, after=[presidents.only_a_president])
def there_must_be_money(game: View, president: Player) -> str | None:
    return None if those_with_money(game, president) else "Your office has no money."


@rule.refuse(Fund)
def no_more_than_the_office_has(game: View, fund: Fund) -> str | None:
    if reason := presidents.unless_theirs(game, fund.actor, fund.board):
        return reason
    has = game[OFFICE_MONEY, PRESIDENT[presidents.board_meant(game, fund.actor, fund.board)]]
    return f"That office has {dollars(has)}." if fund.amount > has else None


@rule.carry_out(Fund)
def it_changes_offices(game: Game, fund: Fund) -> None:
    game[OFFICE_MONEY, PRESIDENT[presidents.board_meant(game, fund.actor, fund.board)]] -= fund.amount
    game[OFFICE_MONEY, REPAIR] += fund.amount


@rule.bar(CreateSquare)
def only_its_holder_and_from_a_surplus(game: View, player: Player) -> str | None:
    penniless = None if game[OFFICE_MONEY, REPAIR] > 0 else "Universal Repair has no money."
    return offices.unless_holder(game, player, REPAIR) or penniless


@rule.carry_out(CreateSquare)
def the_office_pays_for_it(game: Game, create: CreateSquare) -> None:
    if square_changes.create(game, BY_REPAIR):
        game[OFFICE_MONEY, REPAIR] -= game[CREATION_COST]
