"""On their own turn, a player may propose to enact, repeal or reword rules, to set their figures, to add a rule in
words, or to edit the state of the game. The number of proposals that they may make in a turn is {proposals_per_turn},
and they may have {open_limit} open at once.

Proposals are numbered from {first_number}. The author may withdraw one while it is being voted on. An accepted proposal
takes effect at once and as a whole; if by then it cannot, it lapses."""

from lawspeaker.engine import EVERYONE, HOST, Count, Game, Player, Rule, View
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure import proposals

rule = Rule("risk/proposals", "Proposals", needs=[turns.rule], includes=[proposals.rule])
PER_TURN = rule.parameter("proposals_per_turn", 1)
MADE = rule.variable("_made_this_turn", holds=Count, default=0, seen_by=EVERYONE)


@rule.bar(proposals.Propose)
def so_many_on_ones_own_turn(game: View, author: Player) -> str | None:
    if author == HOST:
        return None
    if author != game[turns.ON_TURN]:
        return "Proposals are made on your own turn."
    return "You may make no more proposals this turn." if game[MADE] >= game[PER_TURN] else None


@rule.after(proposals.Propose)
def count_it(game: Game, propose: proposals.Propose) -> None:
    game[MADE] += propose.actor != HOST


@rule.after(turns.Ended)
def the_count_starts_again(game: Game, ended: turns.Ended) -> None:
    game[MADE] = 0
