"""The Unicyclist is an elected officer, to whom orders are addressed. The Admin collects and resolves them for
the office, and reports each turn in the holder's name. The holder may be a Party, and sees no sealed orders
but their own. Play goes on while the office is vacant."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.procedure import elections, offices

rule = Rule("unicycle/unicyclist", "The Unicyclist", needs=[elections.rule])
UNICYCLIST = rule.add(offices.OFFICES, offices.Office("unicyclist", "Unicyclist", "Reports the results of each turn."))


@rule.event("{officer}, the Unicyclist, reports.", seen_by=EVERYONE)
class Reports(Event):
    officer: Player


@rule.carry_out(turns.OrdersDue, before=[turns.resolve_the_turn])
def results_go_out_in_the_holders_name(game: Game, _: turns.OrdersDue) -> None:
    if officer := game[offices.HOLDER, UNICYCLIST]:
        game.happen(Reports(officer))
