"""Any player may propose, at any time, to enact, repeal or reword rules, to set their figures, to add a rule in
words, or to edit the state of the game. Proposals are numbered from {first_number} as they arrive, and a player
may have {open_limit} open at once.

Turns do not wait for votes. Accepted proposals take effect between turns, in number order, or at once if no
turn is under way. One that can no longer take effect as a whole lapses."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.procedure import proposals
from lawspeaker.procedure.proposals import AWAITING_EFFECT, Proposal

rule = Rule("unicycle/proposals", "Proposals", includes=[proposals.rule])


@rule.event(seen_by=EVERYONE)
class Enacting(Event):
    pass


@rule.adjust(proposals.takes_effect_at_once)
def no_rule_changes_in_mid_turn(game: View, at_once: bool, proposal: Proposal) -> bool:
    return at_once and not game[turns.UNDER_WAY]


@rule.whenever(turns.UNDER_WAY)
def they_take_effect_between_turns(game: Game) -> None:
    if not game[turns.UNDER_WAY] and game.where(AWAITING_EFFECT, True):
        game.schedule(Enacting())


@rule.adjust(turns.may_open)
def the_next_turn_waits_for_that(game: View, may_open: bool) -> bool:
    return may_open and not game.where(AWAITING_EFFECT, True)


@rule.carry_out(Enacting)
def in_number_order(game: Game, _: Enacting) -> None:
    proposals.give_effect_in_number_order(game)
