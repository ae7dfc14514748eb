"""Each wound costs a player {dropped_money}, or all that they have if that is less. There is a {drop_chance}% chance
that it also costs them a random item, even one that cannot be traded. Both go to the player whom they were fighting or,
with none, to a random other player on their square. If nobody is there, they vanish."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.things import items, money
from lawspeaker.procedure.chance import comes_up
from lawspeaker.procedure.money import MONEY, Dollars, fine

rule = Rule("nomopoly/wound-losses", "Losses from wounds", needs=[wounds.rule, items.rule, money.rule])
DROPPED_MONEY = rule.setting("dropped_money", Dollars, 100)
DROP_CHANCE = rule.parameter("drop_chance", 50, most=100)


@rule.event("{player} loses {losses} to {finder}.", seen_by=EVERYONE)
class Lost(Event):
    player: Player
    losses: str
    finder: Player


@rule.event("{player} loses {losses} in a puff of smoke.", seen_by=EVERYONE)
class Vanished(Event):
    player: Player
    losses: str


def _bystander(game: Game, player: Player) -> Player | None:
    beside = {other for at in boards.locations(game, player, "exposed") for other in boards.players_on(game, at)}
    others = [other for other in game.players if other in beside and other != player]
    return game.pick(others) if others else None


@rule.after(wounds.Wounded)
def a_wound_shakes_things_loose(game: Game, wounded: wounds.Wounded) -> None:
    player, carried = wounded.player, items.held(game, wounded.player)
    dropped = [game.pick(carried)] if carried and comes_up(game, game[DROP_CHANCE]) else []
    amount = max(min(game[DROPPED_MONEY], game[MONEY, player]), 0)
    if not (dropped or amount):
        return
    losses = items.described(game, dropped, amount)
    finder = wounded.opponent or _bystander(game, player)
    game.happen(Lost(player, losses, finder) if finder else Vanished(player, losses))
    fine(game, player, amount, to=finder)
    if finder and dropped:
        items.hand(game, dropped[0], finder)
    else:
        items.destroy(game, dropped)
