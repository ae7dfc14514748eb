"""The host may make proposals for the Admin: {admin_proposals_per_round} in each round. Each closes when the seat that
was in play next comes up. When one is accepted, a mercenary hides on a random vacant land territory. One is added if
there is none."""

from lawspeaker.engine import EVERYONE, HOST, Count, Game, Player, Rule, View
from lawspeaker.games.risk.rules.armies import mercenaries, units
from lawspeaker.games.risk.rules.government import turns
from lawspeaker.procedure import proposals

rule = Rule("risk/admin-proposals", "Proposals from the Admin", needs=[mercenaries.rule, proposals.rule])
PER_ROUND = rule.parameter("admin_proposals_per_round", 1)
MADE = rule.variable("_made_this_round", holds=Count, default=0, seen_by=EVERYONE)


@rule.bar(proposals.Propose, overrides=[proposals.only_players_propose])
def so_many_in_a_round(game: View, author: Player) -> str | None:
    spent = author == HOST and game[MADE] >= game[PER_ROUND]
    return "The Admin may make no more proposals this round." if spent else None


@rule.after(proposals.Propose)
def count_it(game: Game, propose: proposals.Propose) -> None:
    game[MADE] += propose.actor == HOST


@rule.after(turns.RoundEnded)
def the_count_starts_again(game: Game, ended: turns.RoundEnded) -> None:
    game[MADE] = 0


@rule.after(proposals.Accepted)
def each_success_hides_a_mercenary(game: Game, accepted: proposals.Accepted) -> None:
    if accepted.author == HOST and not game[proposals.URGENT, accepted.proposal] and (room := units.find_room(game)):
        game[mercenaries.LURKING, room] += 1
