"""What a Don gets: an income, a heavier vote, and word of how the gang's players vote."""

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Player, Rule, Stage, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board.colors import Colour
from lawspeaker.games.nomopoly.rules.creatures import evil_twins, gangs
from lawspeaker.games.nomopoly.rules.creatures.mafia import families
from lawspeaker.games.nomopoly.rules.creatures.mafia.families import FAMILIES, don
from lawspeaker.games.nomopoly.rules.government import voting as nomopoly_voting
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.ballot_kinds import Ballot
from lawspeaker.procedure.money import Dollars, grant
from lawspeaker.procedure.proposals import Proposal

rule = Rule("nomopoly/mafia-dons", "Dons", needs=[nomopoly_voting.rule], includes=[families.rule])
DON_VOTES = rule.parameter("don_votes", 2, least=1, most=100)
BLACK_MARKET = rule.setting("black_market", Dollars, 10)
FOOLED_CHANCE = rule.parameter("fooled_chance", 25, most=100)
CAUGHT_CHANCE = rule.parameter("caught_chance", 50, most=100)

# By Don, proposal and voter. The Don never sees the ballot itself, or a spoof would stand out from the rest.
Informed = tuple[Player, Proposal, Player]
REPORTED_VOTE = rule.attribute("reported_vote", of=Informed, holds=Ballot | None, seen_by=OWNER)
CAUGHT_SPOOFING = rule.attribute("caught_spoofing", of=Informed, holds=bool, default=False, seen_by=OWNER)


@rule.action(
    "spoof {ballot} [on] {proposal} as {pretence} [revision {revision}]",
    text="{actor} votes {ballot} on {proposal}, and tries to pass it off as {pretence}.",
    seen_by=OWNER,
)
class Spoof(voting.Vote, kw_only=True):
    """Vote, and try to make your Don believe that you cast the vote after "as"."""

    pretence: Ballot


@rule.event("Word reaches {don} that {voter} votes {ballot} on {proposal}.", seen_by=OWNER)
class Reported(Event):
    don: Player
    voter: Player
    ballot: Ballot
    proposal: Proposal


@rule.event("{don} learns that {voter} tried to hide that vote.", seen_by=OWNER)
class Caught(Event):
    don: Player
    voter: Player
    proposal: Proposal


@rule.event("{don}, Don of the {gang} gang, makes {amount} on the black market.", seen_by=EVERYONE)
class Earned(Event):
    don: Player
    gang: Colour
    amount: Dollars


def dons_over(game: View, player: Player) -> list[Player]:
    own = {game[gangs.GANG, twin] for twin in evil_twins.twins_of(game, player)}
    dons = dict.fromkeys(don(game, gang) for gang in FAMILIES if gang in own)
    return [other for other in dons if other and other != player]


@rule.after(calendar.Midnight)
def the_black_market_pays(game: Game, midnight: calendar.Midnight) -> None:
    for gang in FAMILIES:
        if player := don(game, gang):
            game.happen(Earned(player, gang, game[BLACK_MARKET] * len(gangs.members(game, gang))))


@rule.carry_out(Earned)
def the_money_is_new(game: Game, earned: Earned) -> None:
    grant(game, earned.don, earned.amount)


@rule.adjust(voting.weight, stage=Stage.SCALE)
def a_don_weighs_more(game: View, weight: int, voter: Player, proposal: Proposal) -> int:
    return weight * game[DON_VOTES] if any(don(game, gang) == voter for gang in FAMILIES) else weight


@rule.bar(Spoof)
def only_with_a_don_and_a_vote(game: View, player: Player) -> str | None:
    if not dons_over(game, player):
        return "No Don is watching your votes."
    return None if proposals.open_ones(game) else "No proposal is open."


@rule.refuse(Spoof)
def a_pretence_is_false(game: View, spoof: Spoof) -> str | None:
    return "The false vote must differ from the true one." if spoof.pretence == spoof.ballot else None


@rule.after(voting.Vote)
def word_reaches_the_don(game: Game, vote: voting.Vote) -> None:
    reported, caught = vote.ballot, False
    if isinstance(vote, Spoof):
        rolled = game.roll(100)
        if rolled <= game[FOOLED_CHANCE]:
            reported = vote.pretence
        else:
            caught = rolled > 100 - game[CAUGHT_CHANCE]
    circle = proposals.binds(game, vote.proposal)
    for player in dons_over(game, vote.actor):
        if circle is None or player in circle:
            game.happen(Reported(player, vote.actor, reported, vote.proposal))
            if caught:
                game.happen(Caught(player, vote.actor, vote.proposal))


@rule.carry_out(Reported)
def the_don_remembers(game: Game, reported: Reported) -> None:
    key = (reported.don, reported.proposal, reported.voter)
    game[REPORTED_VOTE, key], game[CAUGHT_SPOOFING, key] = reported.ballot, False


@rule.carry_out(Caught)
def the_don_does_not_forget(game: Game, caught: Caught) -> None:
    game[CAUGHT_SPOOFING, (caught.don, caught.proposal, caught.voter)] = True


@rule.after(proposals.Revised)
@rule.after(proposals.Closed)
def reports_go_with_the_votes(game: Game, event: proposals.Revised | proposals.Closed) -> None:
    for key, _ in game.items(REPORTED_VOTE):
        if key[1] == event.proposal:
            game[REPORTED_VOTE, key], game[CAUGHT_SPOOFING, key] = None, False
