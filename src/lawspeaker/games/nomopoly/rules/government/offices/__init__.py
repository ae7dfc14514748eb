"""Five offices, with weekly elections. Each part of the rule has its own file, and its text is theirs together."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.government.offices import citizenship, presidents, taxes, universal_repair
from lawspeaker.procedure import judiciary, standing_votes

ELECTIONS = (
    "There are five offices: the Judiciary, Tax Collection, the Presidents of the A-Board and the M-Board, and "
    "Universal Repair. Each has one holder at most, and a player may hold several. Each player keeps a secret vote for "
    "each office, which stands until they change it. As each Saturday begins the totals are published, and the office "
    "goes to whoever has most, by lot if they tie. With no votes, nothing changes. Exile comes next, and then upkeep."
)
PARTS = [judiciary.rule, presidents.rule, citizenship.rule, taxes.rule, universal_repair.rule]

rule = Rule(
    "nomopoly/offices",
    "Offices",
    text="\n\n".join([ELECTIONS, *(part.text for part in PARTS)]),
    needs=[calendar.rule],
    includes=[standing_votes.rule, *PARTS],
    conflicts=standing_votes.RIVALS,
)


@rule.after(calendar.Midnight)
def on_saturday_elections_then_exile_then_upkeep(game: Game, midnight: calendar.Midnight) -> None:
    if midnight.weekday == "Saturday":
        game.happen(standing_votes.ElectionDay())
        citizenship.exile_the_stateless(game)
        universal_repair.charge_upkeep(game)
