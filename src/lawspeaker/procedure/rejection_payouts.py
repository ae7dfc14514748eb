"""If a proposal is rejected with {enough_yes} or more Yes votes, its author is given {consolation}. If it had fewer,
the author must pay {apology} to each other player who voted Yes, even if that bankrupts them. An appeal or other
urgent business earns and costs nothing."""

from lawspeaker.engine import PLAYERS, Event, Game, Player, Rule
from lawspeaker.procedure import money, proposals, voting
from lawspeaker.procedure.money import Dollars
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/rejection-payouts", "Payouts on rejection", needs=[voting.rule, money.rule])
ENOUGH_YES = rule.parameter("enough_yes", 3, least=1)
CONSOLATION = rule.setting("consolation", Dollars, 1000)
APOLOGY = rule.setting("apology", Dollars, 500)


@rule.event("{author} is given {amount} for the support that {proposal} had.", seen_by=proposals.those_concerned)
class Consoled(Event):
    author: Player
    proposal: Proposal
    amount: Dollars


@rule.event("{author} pays {amount} to {supporter}, who voted for {proposal}.", seen_by=proposals.those_concerned)
class Compensated(Event):
    author: Player
    proposal: Proposal
    supporter: Player
    amount: Dollars


@rule.after(proposals.Rejected)
def support_is_paid_for(game: Game, rejected: proposals.Rejected) -> None:
    author, proposal = rejected.author, rejected.proposal
    if not proposals.is_a_players_own(game, proposal):
        return
    if game[voting.YES_VOTES, proposal] >= game[ENOUGH_YES]:
        game.happen(Consoled(author, proposal, game[CONSOLATION]))
        return
    for supporter in voting.voters_on(game, proposal, "yes"):
        if supporter != author and game.exists(PLAYERS, supporter):
            game.happen(Compensated(author, proposal, supporter, game[APOLOGY]))


@rule.carry_out(Consoled)
def the_author_gains(game: Game, consoled: Consoled) -> None:
    money.grant(game, consoled.author, consoled.amount)


@rule.carry_out(Compensated)
def the_author_pays(game: Game, paid: Compensated) -> None:
    money.fine(game, paid.author, paid.amount, to=paid.supporter)
