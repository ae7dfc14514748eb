"""Wounds are dealt one at a time, and {fatal_wounds} kill. Once the last one's other effects are done, the player pays
{funeral_cost}, loses every wound and goes to the Null Space, keeping their laps and items. Any further wounds from the
same event are dropped. Each lap gained heals a wound."""

from lawspeaker.engine import EVERYONE, Count, Event, Game, Player, Rule, Sender
from lawspeaker.games.nomopoly.rules.board import null_space
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.games.nomopoly.rules.travel import laps
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.money import Dollars, fine

rule = Rule("nomopoly/wounds", "Wounds", needs=[null_space.rule, money.rule])
FATAL_WOUNDS = rule.parameter("fatal_wounds", 3, least=1, most=100)
FUNERAL_COST = rule.setting("funeral_cost", Dollars, 500)
WOUNDS = rule.attribute("wounds", of=Player, holds=Count, default=0, seen_by=EVERYONE)


@rule.event("{player} is wounded by {cause}.", seen_by=EVERYONE)
class Wounded(Event):
    player: Player
    cause: str
    opponent: Player | None = None  # the player whom they were fighting


@rule.event("{player} dies, and pays {cost}.", seen_by=EVERYONE)
class Died(Event):
    player: Player
    cost: Dollars


@rule.event("{player} is healed of a wound.", seen_by=EVERYONE)
class Healed(Event):
    player: Player


@rule.action("wound {player}", sender=Sender.EITHER)
class Wound(Change):
    """Deal a player one wound, with all that follows."""

    player: Player


def inflict(game: Game, player: Player, count: int, cause: str, opponent: Player | None = None) -> bool:
    """Whether the player died of it."""
    for _ in range(count):
        game.happen(Wounded(player, cause, opponent))
        if game[WOUNDS, player] >= game[FATAL_WOUNDS]:
            return game.happen(Died(player, game[FUNERAL_COST])) is not None
    return False


def heal(game: Game, player: Player) -> None:
    if game[WOUNDS, player]:
        game.happen(Healed(player))


@rule.carry_out(Wounded)
def one_more(game: Game, wounded: Wounded) -> None:
    game[WOUNDS, wounded.player] += 1


@rule.carry_out(Healed)
def one_fewer(game: Game, healed: Healed) -> None:
    game[WOUNDS, healed.player] -= 1


@rule.carry_out(Died)
def the_dead_go_to_the_null_space(game: Game, died: Died) -> None:
    fine(game, died.player, died.cost)
    game[WOUNDS, died.player] = 0
    null_space.banish(game, died.player)


@rule.after(laps.LapGained)
def a_lap_heals(game: Game, gained: laps.LapGained) -> None:
    heal(game, gained.player)


@rule.carry_out(Wound)
def wounded_by_decree(game: Game, wound: Wound) -> None:
    inflict(game, wound.player, 1, "a change of the rules")
