"""A player who trails the leader by {gap} points or more is an underdog. An underdog's vote counts twice, and only
an underdog may propose to edit the state of the game."""

from lawspeaker.engine import Player, Rule, Stage, View
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import edits, proposals, voting

rule = Rule("underdog", "Underdogs", needs=[voting.rule])
GAP = rule.parameter("gap", 20, least=1)


@rule.query
def is_underdog(game: View, player: Player) -> bool:
    return max(game.each(POINTS, game.players)) - game[POINTS, player] >= game[GAP]


@rule.adjust(voting.weight, stage=Stage.SCALE)
def an_underdog_counts_twice(game: View, weight: int, voter: Player, proposal: proposals.Proposal) -> int:
    return weight * 2 if is_underdog(game, voter) else weight


@rule.refuse(proposals.Propose)
def only_underdogs_ask_for_edits(game: View, propose: proposals.Propose) -> str | None:
    asks = any(isinstance(change, (edits.Edit, edits.Add)) for change in propose.changes)
    return "Only an underdog may propose an edit." if asks and not is_underdog(game, propose.actor) else None
