"""To withdraw a proposal that is being voted on, its author must pay {fee}. It goes to whichever other player wrote the
latest proposal to be accepted. If there is no such player, it is paid all the same."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.procedure import money, proposals
from lawspeaker.procedure.money import Dollars
from lawspeaker.procedure.proposals import AUTHOR, STATUS, Withdraw

rule = Rule("procedure/retraction-fee", "A fee for retracting", needs=[proposals.rule, money.rule])
FEE = rule.setting("fee", Dollars, 500)


@rule.event("{player} pays {fee} to {payee} for the retraction.", seen_by=EVERYONE)
class Paid(Event):
    player: Player
    fee: Dollars
    payee: str


def payee(game: View, payer: Player) -> Player | None:
    others = set(game.players) - {payer}
    authors = (game[AUTHOR, proposal] for proposal in reversed(game.where(proposals.WAS_ACCEPTED, True)))
    return next((author for author in authors if author in others), None)


@rule.refuse(Withdraw, after=[proposals.only_the_author_withdraws])
def the_fee_must_be_there(game: View, withdraw: Withdraw) -> str | None:
    in_voting = game[STATUS, withdraw.proposal] == "voting"
    return money.unless_affordable(game, withdraw.actor, game[FEE]) if in_voting else None


@rule.carry_out(Withdraw, before=[proposals.withdraw_it])
def it_is_paid_first(game: Game, withdraw: Withdraw) -> None:
    if game[STATUS, withdraw.proposal] == "voting":
        to = payee(game, withdraw.actor)
        money.pay(game, withdraw.actor, game[FEE], to)
        game.happen(Paid(withdraw.actor, game[FEE], to or "nobody"))
