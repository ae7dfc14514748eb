"""The Tax Collector may add one command to the list of allowed taxes every {listing_hours}. The list starts
empty, and only they and the Presidents see it. Turns, votes, proposals, requests for citizenship, the business of an
office and secret commands cannot be listed.

A President may set, change or lift a tax of up to {most_tax} on any listed command, in public. A citizen of that board
who gives the command while on that board pays the tax to the President's office, as part of its price."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents
from lawspeaker.games.nomopoly.rules.government.offices.presidents import OFFICE_MONEY, PRESIDENT, Board, Presiding
from lawspeaker.games.nomopoly.rules.government.offices.taxable import TAXABLE, Official, Taxable
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure import offices
from lawspeaker.procedure.money import Dollars, dollars, pay, unless_affordable

rule = Rule("nomopoly/taxes", "Taxes", needs=[money.rule], includes=[citizenship.rule])
LISTING_HOURS = rule.hours("listing_hours", calendar.WEEK)
MOST_TAX = rule.setting("most_tax", Dollars, 500)

TAX_COLLECTION = rule.add(
    offices.OFFICES, offices.Office("tax-collection", "Tax Collector", duties="Keeps the list of allowed taxes.")
)


def the_cabinet(game: View, about: object) -> list[Player]:
    holders = (game[offices.HOLDER, office] for office in (TAX_COLLECTION, *PRESIDENT.values()))
    return list(dict.fromkeys(holder for holder in holders if holder))


MAY_BE_TAXED = rule.attribute("may_be_taxed", of=Taxable, holds=bool, default=False, seen_by=the_cabinet)
TAX = rule.attribute("tax", of=tuple[Board, Taxable], holds=Dollars, default=0, seen_by=EVERYONE)


@rule.action("allow [a] tax on {command}", text="{actor} allows a tax on {command}.", seen_by=the_cabinet)
class Allow(Official):
    """Add a command to the secret list of those that may be taxed."""

    command: Taxable


@rule.action("tax {command} at {amount} [for {board}]", seen_by=EVERYONE)
class SetTax(Presiding):
    """Set or change your board's tax on a listed command."""

    command: Taxable
    amount: money.Amount
    board: Board | None = None


@rule.action("lift [the] tax on {command} [for {board}]", seen_by=EVERYONE)
class LiftTax(Presiding):
    """Stop taxing a command."""

    command: Taxable
    board: Board | None = None


@rule.event(seen_by=the_cabinet, awaited="Another tax may be allowed")
class MayAllowAgain(calendar.Expiry):
    pass


@rule.event("On {board}, the tax on {command} is now {amount}.", seen_by=EVERYONE)
class TaxChanged(Event):
    board: Board
    command: Taxable
    amount: Dollars


@rule.event("{player} pays {amount} in tax to {board}, on {command}.", seen_by=EVERYONE)
class Levied(Event):
    player: Player
    amount: Dollars
    board: Board
    command: Taxable


@rule.query
def tax_due(game: View, player: Player, command: Taxable) -> Dollars:
    board = game[citizenship.CITIZENSHIP, player]
    at_home = board and board.lower() == boards.board_of(game[boards.SQUARE, player])
    return min(game[TAX, (board, command)], game[MOST_TAX]) if board and at_home else 0


@rule.options(SetTax, "command")
def the_list(game: View, player: Player) -> list[Taxable]:
    return game.where(MAY_BE_TAXED, True)


@rule.options(LiftTax, "command")
def those_taxed(game: View, president: Player) -> list[Taxable]:
    theirs = presidents.presided_over(game, president)
    return [command for (board, command), _ in game.items(TAX) if board in theirs]


rule.options(SetTax, "board")(presidents.presided_over)
rule.options(LiftTax, "board")(presidents.presided_over)


@rule.bar(Allow)
def only_the_collector_and_not_too_often(game: View, player: Player) -> str | None:
    too_soon = "A tax was allowed too recently." if game.is_scheduled(MayAllowAgain()) else None
    return offices.unless_holder(game, player, TAX_COLLECTION) or too_soon


@rule.refuse(Allow)
def only_a_new_one(game: View, allow: Allow) -> str | None:
    return "That is on the list already." if game[MAY_BE_TAXED, allow.command] else None


@rule.carry_out(Allow)
def it_joins_the_list(game: Game, allow: Allow) -> None:
    game[MAY_BE_TAXED, allow.command] = True
    game.schedule(MayAllowAgain(), hours=game[LISTING_HOURS])


@rule.bar(SetTax, after=[presidents.only_a_president])
def the_list_must_not_be_empty(game: View, president: Player) -> str | None:
    return None if the_list(game, president) else "No tax is allowed yet."


@rule.refuse(SetTax)
def only_what_is_listed_and_not_too_much(game: View, tax: SetTax) -> str | None:
    if not game[MAY_BE_TAXED, tax.command]:
        return "That is not on the list of allowed taxes."
    if tax.amount > game[MOST_TAX]:
        return f"A tax may be {dollars(game[MOST_TAX])} at most."
    return presidents.unless_theirs(game, tax.actor, tax.board)


@rule.bar(LiftTax, after=[presidents.only_a_president])
def there_must_be_a_tax(game: View, president: Player) -> str | None:
    return None if those_taxed(game, president) else "Your board has no taxes."


@rule.refuse(LiftTax)
def only_a_tax_of_ones_own(game: View, lift: LiftTax) -> str | None:
    if reason := presidents.unless_theirs(game, lift.actor, lift.board):
        return reason
    board = presidents.board_meant(game, lift.actor, lift.board)
    return None if game[TAX, (board, lift.command)] else f"{board} has no tax on that."


@rule.carry_out(SetTax)
@rule.carry_out(LiftTax)
def it_is_announced(game: Game, order: SetTax | LiftTax) -> None:
    amount = order.amount if isinstance(order, SetTax) else 0
    game.happen(TaxChanged(presidents.board_meant(game, order.actor, order.board), order.command, amount))


@rule.carry_out(TaxChanged)
def it_applies_from_now(game: Game, changed: TaxChanged) -> None:
    game[TAX, (changed.board, changed.command)] = changed.amount


@rule.refuse(Action)
def the_tax_is_part_of_the_price(game: View, action: Action) -> str | None:
    tax = tax_due(game, action.actor, action.declared.id)
    reason = tax and unless_affordable(game, action.actor, money.price(game, action) + tax)
    return f"{reason} Of that, {dollars(tax)} is tax." if reason else None


@rule.replace(Action)
def it_is_paid_first(game: Game, action: Action) -> None:
    """The command may take the player off the board, or cost them all that they have."""
    board = game[citizenship.CITIZENSHIP, action.actor]
    if board and (tax := tax_due(game, action.actor, action.declared.id)):
        game.happen(Levied(action.actor, tax, board, action.declared.id))


@rule.carry_out(Levied)
def it_goes_to_the_presidents_office(game: Game, levied: Levied) -> None:
    pay(game, levied.player, levied.amount)
    game[OFFICE_MONEY, PRESIDENT[levied.board]] += levied.amount


@rule.whenever(core.NUMBER)
def a_repealed_command_is_struck_off(game: Game) -> None:
    listed, taxed = game.where(MAY_BE_TAXED, True), game.items(TAX)
    taxable = TAXABLE.options(game) if listed or taxed else ()
    for command in listed:
        game[MAY_BE_TAXED, command] = command in taxable
    for key, amount in taxed:
        game[TAX, key] = amount if key[1] in taxable else 0


@rule.redraw(MAY_BE_TAXED)
def whatever_is_taxed_must_be_listed(game: Game) -> None:
    for (_, command), _amount in game.items(TAX):
        game[MAY_BE_TAXED, command] = True
