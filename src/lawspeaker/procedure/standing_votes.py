"""Each player keeps a secret vote for each office, which stands until they change it. On an election day the votes
are counted, and only the totals are published.

A rule includes this part, and makes `ElectionDay` happen by its own calendar.
"""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.engine.rule import veil
from lawspeaker.procedure import elections, polls
from lawspeaker.procedure.offices import OFFICES, OfficeId
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/standing-votes", "Standing votes", includes=[polls.rule])
RIVALS = [elections.rule]  # for the `conflicts` of a rule that includes this


@rule.event(seen_by=EVERYONE, awaited="The votes for each office are counted")
class ElectionDay(Event, Business):
    pass


@rule.adjust(polls.candidates)
def any_player_may_be_voted_for(game: View, others: tuple[Player, ...], office: OfficeId) -> tuple[Player, ...]:
    return tuple(game.players)


@veil(rule, polls.CHOICE)
def a_vote_is_secret(game: View, key: tuple[OfficeId, Player]) -> list[Player]:
    return [key[1]]


@veil(rule, polls.Elect)
def so_is_the_casting_of_it(game: View, elect: polls.Elect) -> list[Player]:
    return [elect.actor]


@rule.carry_out(ElectionDay)
def the_most_votes_wins(game: Game, day: ElectionDay) -> None:
    for office in game[OFFICES]:
        if leaders := polls.count(game, office):
            polls.install_one_of(game, leaders, office)


@rule.on_repeal
def the_votes_stay_secret(game: Game) -> None:
    game.clear(polls.CHOICE)
