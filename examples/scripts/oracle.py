"""For {fee} gold, the Oracle tells a player in private how far their castle is from the Dragon's Lair."""

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Player, Rule, View
from lawspeaker.games.castle.rules.economy.resources import GOLD
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.castles import CASTLE
from lawspeaker.games.castle.rules.wilds import dragon

rule = Rule("oracle", "The Oracle", needs=[dragon.rule], reads=[dragon.LAIR])
FEE = rule.parameter("fee", 2)


@rule.action("consult [the] oracle", text="{actor} consults the Oracle.", seen_by=EVERYONE)
class Consult(Action):
    """Pay to learn how far off the Dragon is."""


@rule.event("The Oracle whispers: {steps} steps from your castle.", seen_by=OWNER)
class Told(Event):
    player: Player
    steps: int


@rule.bar(Consult)
def it_wants_a_lord_and_a_fee(game: View, player: Player) -> str | None:
    if game[CASTLE, player] is None:
        return "The Oracle speaks only to those with a castle."
    return None if game[GOLD, player] >= game[FEE] else f"The Oracle asks {game[FEE]} gold."


@rule.carry_out(Consult)
def it_whispers(game: Game, consult: Consult) -> None:
    castle, lair = game[CASTLE, consult.actor], game[dragon.LAIR]
    if castle and lair:
        game[GOLD, consult.actor] -= game[FEE]
        game.happen(Told(consult.actor, board.grid(game).distance(castle, lair)))
