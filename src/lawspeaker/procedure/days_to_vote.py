"""A player may have {open_limit} proposals open at once. Each may say "days N", from {fewest_days} to {most_days}, and
is then voted on for that many days of {day_hours}. If it says nothing, or anything else, N is {usual_days}.

It is accepted if Yes plus N is more than No plus {usual_days}, and someone has voted Yes. So haste costs votes, and
patience earns them: a vote that is longer than usual never closes early.

While it is open its author may revise its changes, its days or both. It keeps its number, every vote on it is dropped,
and its time starts again."""

from lawspeaker.engine import Hours, Player, Rule, Sender, Stage, View, counted
from lawspeaker.engine.notation import Verbatim
from lawspeaker.procedure import proposals, revising, voting
from lawspeaker.procedure.proposals import AUTHOR, Proposal, Rider

rule = Rule("procedure/days-to-vote", "Days to vote", needs=[proposals.rule, voting.rule], includes=[revising.rule])
rule.sets(proposals.OPEN_LIMIT, 2)
FEWEST_DAYS = rule.parameter("fewest_days", 2, least=1, most=365)
MOST_DAYS = rule.parameter("most_days", 8, least=1, most=365)
USUAL_DAYS = rule.parameter("usual_days", 5, least=1, most=365)
DAY_HOURS = rule.hours("day_hours", 24)


@rule.action("days [to vote] {days}", sender=Sender.EITHER)
class Days(Rider):
    """Choose how long the vote lasts. A longer one needs fewer votes."""

    days: Verbatim

    def described(self, view: View) -> str:
        return f"({counted(as_allowed(view, self), 'day')} to vote)"


def as_allowed(game: View, asked: Days) -> int:
    days = int(asked.days) if asked.days.isdecimal() else 0
    return days if game[FEWEST_DAYS] <= days <= game[MOST_DAYS] else game[USUAL_DAYS]


def days_for(game: View, proposal: Proposal) -> int:
    asked = proposals.riders(game, proposal, Days)
    return as_allowed(game, asked[0]) if asked else game[USUAL_DAYS]


@rule.options(Days, "days")
def those_allowed(game: View, player: Player) -> list[str]:
    return [str(days) for days in range(game[FEWEST_DAYS], game[MOST_DAYS] + 1)]


@rule.adjust(voting.period, stage=Stage.SET)
def so_many_days(game: View, hours: Hours, proposal: Proposal) -> Hours:
    return days_for(game, proposal) * game[DAY_HOURS] if game[AUTHOR, proposal] in game.players else hours


@rule.adjust(voting.closes_early)
def every_day_is_served(game: View, early: bool, proposal: Proposal) -> bool:
    # Otherwise eight days would earn their three votes, and cost no time.
    return early and game[voting.HEAD_START, proposal] <= 0


@rule.adjust(voting.handicap)
def each_day_is_worth_a_vote(game: View, handicap: int, proposal: Proposal) -> int:
    return handicap + days_for(game, proposal) - game[USUAL_DAYS]
