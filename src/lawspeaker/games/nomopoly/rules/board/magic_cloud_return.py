"""A destroyed number is brought back on the Magic Cloud after {away_hours}, bare and in its old place, unless it has
been created again by then. Those that are gone already come back that long after this rule is enacted."""

from lawspeaker.engine import EVERYONE, Game, Rule
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import square_changes

rule = Rule("nomopoly/magic-cloud-return", "The Magic Cloud", needs=[square_changes.rule])
AWAY_HOURS = rule.hours("away_hours", 168)


@rule.event(seen_by=EVERYONE, awaited="The Magic Cloud brings back number {number}")
class Returns(calendar.Expiry):
    number: int


@rule.on_enact
def those_already_gone_are_sent_for(game: Game) -> None:
    for number in game[square_changes.RUINS]:
        game.schedule(Returns(number), hours=game[AWAY_HOURS])


@rule.after(square_changes.Destroyed)
def it_will_be_back(game: Game, destroyed: square_changes.Destroyed) -> None:
    if not destroyed.for_good:
        game.schedule(Returns(destroyed.number), hours=game[AWAY_HOURS])


@rule.after(square_changes.Created)
def unless_it_is_created_first(game: Game, created: square_changes.Created) -> None:
    game.cancel(Returns(created.number))


@rule.carry_out(Returns)
def the_cloud_brings_it(game: Game, returns: Returns) -> None:
    game.happen(square_changes.Created(returns.number, "the Magic Cloud", restored=True))
