"""There are five offices: the Judiciary, the Tax Collector, the Presidents of the A-Board and the M-Board, and
Universal Repair. Each has one holder at most, and a player may hold several. Each player keeps a secret vote for each
office, which stands until they change it. As each Saturday begins the totals are published, and the office goes to
whoever has most, by lot if they tie. With no votes, nothing changes. Exile comes next, and then upkeep."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents, taxes, universal_repair
from lawspeaker.procedure import judiciary, standing_votes

PARTS = [judiciary.rule, presidents.rule, citizenship.rule, taxes.rule, universal_repair.rule]

rule = Rule(
    "nomopoly/offices",
    "Offices",
    needs=[calendar.rule],
    includes=[standing_votes.rule, *PARTS],
    conflicts=standing_votes.RIVALS,
)
rule.text = "\n\n".join(part.text for part in (rule, *PARTS))


@rule.after(calendar.Midnight)
def on_saturday_elections_then_exile_then_upkeep(game: Game, midnight: calendar.Midnight) -> None:
    if midnight.weekday == "Saturday":
        game.happen(standing_votes.ElectionDay())
        citizenship.exile_the_stateless(game)
        universal_repair.charge_upkeep(game)
