"""What a blast does to those near it."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, listed
from lawspeaker.games.nomopoly.rules.board import boards, neighbours
from lawspeaker.games.nomopoly.rules.creatures.timebomb import fuse
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.things import items, monopoly_money
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY, monopoly_dollars
from lawspeaker.procedure.chance import comes_up, successes
from lawspeaker.procedure.money import MONEY, dollars

rule = Rule(
    "nomopoly/timebomb-blast", "The blast", needs=[wounds.rule, items.rule, monopoly_money.rule], includes=[fuse.rule]
)
Percent = Annotated[int, Meta(ge=0, le=100)]


class Exposure(Kind):
    wounds: Annotated[int, Meta(ge=0, le=100)]
    items: Percent
    money: Percent
    monopoly_money: Percent


EXPOSURES = rule.kinds("exposure", Exposure)
HOLDING = rule.add(EXPOSURES, Exposure("holding", "holding it", 3, 35, 50, 65))
SHARING = rule.add(EXPOSURES, Exposure("sharing", "on its square", 2, 25, 35, 50))
ADJACENT = rule.add(EXPOSURES, Exposure("adjacent", "adjacent to it", 1, 15, 25, 40))


@rule.event("{player}, {exposure}, is caught in the blast.", seen_by=EVERYONE)
class Caught(Event):
    player: Player
    exposure: Annotated[str, EXPOSURES]


@rule.event("The blast costs {player} {losses}.", seen_by=EVERYONE)
class Lost(Event):
    player: Player
    losses: str


@rule.after(fuse.Detonated)
def each_suffers_their_worst(game: Game, blast: fuse.Detonated) -> None:
    near = neighbours.adjacent(game, blast.square)
    exposures = {player: ADJACENT for square in near for player in boards.players_on(game, square)}
    exposures |= dict.fromkeys(boards.players_on(game, blast.square), SHARING)
    if blast.holder:
        exposures[blast.holder] = HOLDING
    for player in game.players:
        if player in exposures:
            game.happen(Caught(player, exposures[player]))


@rule.carry_out(Caught)
def losses_and_then_wounds(game: Game, caught: Caught) -> None:
    player, exposure = caught.player, game[EXPOSURES][caught.exposure]
    wrecked = [item for item in items.held(game, player) if comes_up(game, exposure.items)]
    losses = items.tally(game, wrecked)
    items.destroy(game, wrecked)
    for balance, chance, in_words in (
        (MONEY, exposure.money, dollars),
        (MONOPOLY_MONEY, exposure.monopoly_money, monopoly_dollars),
    ):
        if game[balance, player] > 0 and (burnt := successes(game, game[balance, player], chance)):
            game[balance, player] -= burnt
            losses.append(in_words(burnt))
    if losses:
        game.happen(Lost(player, listed(losses)))
    wounds.inflict(game, player, exposure.wounds, "the timebomb")
