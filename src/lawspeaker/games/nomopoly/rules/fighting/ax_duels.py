"""A player who lands with an Ax where other players are duels one of them at random. Each side rolls one die, and one
more for each Ax, of which at most {axes_that_count} count. A tie does nothing. Otherwise the winner takes an Ax if the
loser has one, a winning player gains a point of Honor, and the loser takes a wound."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, PLAYERS, Event, Game, Notation, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures.creatures import CREATURES, SPECIES
from lawspeaker.games.nomopoly.rules.fighting import honor, wounds
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.travel import landing

rule = Rule("nomopoly/ax-duels", "Ax duels", needs=[landing.rule, items.rule, wounds.rule, honor.rule])
AXES_THAT_COUNT = rule.parameter("axes_that_count", 5, most=100)


class Fighters(Notation[str | int]):
    """A player's name, or a creature."""

    label_is_fixed = False

    def read(self, view: View, text: str) -> str | int:
        is_player = text.casefold() in (player.casefold() for player in view.players)
        return PLAYERS.read(view, text) if is_player else int(CREATURES.read(view, text))

    def label(self, view: View, value: str | int) -> str:
        return value if isinstance(value, str) else CREATURES.label(view, value)


Fighter = Annotated[str | int, Fighters()]


@rule.event(seen_by=EVERYONE)
class Duel(Event):
    attacker: Fighter
    defender: Fighter
    square: Square


@rule.event("{attacker} duels {defender}, and rolls {attack} against {defence}.", seen_by=EVERYONE)
class Clashed(Event):
    attacker: Fighter
    defender: Fighter
    attack: int
    defence: int


class Outcome(Event):
    """The base carries these out as far as they concern players. A creature's own rule does the rest."""

    winner: Fighter
    loser: Fighter


@rule.event(seen_by=EVERYONE)
class Disarmed(Outcome):
    pass


@rule.event(seen_by=EVERYONE)
class Honoured(Outcome):
    pass


@rule.event(seen_by=EVERYONE)
class Beaten(Outcome):
    pass


@rule.event("{player} gains a point of Honor.", seen_by=EVERYONE)
class HonorGained(Event):
    player: Player


@rule.event("{winner} takes an Ax from {loser}.", seen_by=EVERYONE)
class AxTaken(Event):
    winner: Fighter
    loser: Player


@rule.event(seen_by=EVERYONE)
class Fought(Event):
    """The duel is over, tied or not."""

    attacker: Fighter
    defender: Fighter
    fatal: bool  # to a player


@rule.query
def axes(game: View, fighter: Fighter) -> int:
    return items.carried(game, fighter, items.AX) if isinstance(fighter, str) else 0


@rule.query
def duel_dice(game: View, fighter: Fighter) -> int:
    return 1 + min(axes(game, fighter), game[AXES_THAT_COUNT])


def is_a(game: View, fighter: Fighter, species: str) -> bool:
    return not isinstance(fighter, str) and game[SPECIES, fighter] == species


@rule.after(landing.Meets)
def the_armed_pick_a_fight(game: Game, meets: landing.Meets) -> None:
    if landing.is_there(game, meets) and axes(game, meets.player):
        others = [player for player in boards.players_on(game, meets.square) if player != meets.player]
        if others:
            game.happen(Duel(meets.player, game.pick(others), meets.square))


@rule.carry_out(Duel)
def the_higher_roll_wins(game: Game, duel: Duel) -> None:
    sides = (duel.attacker, duel.defender)
    attack, defence = (sum(game.dice(duel_dice(game, fighter))) for fighter in sides)
    game.happen(Clashed(*sides, attack, defence))
    winner, loser = sides if attack > defence else sides[::-1]
    for outcome in (Disarmed, Honoured, Beaten) if attack != defence else ():
        game.happen(outcome(winner, loser))
    fatal = isinstance(loser, str) and game[boards.SQUARE, loser] == boards.NULL
    game.happen(Fought(*sides, fatal))


@rule.carry_out(Disarmed)
def the_loser_gives_up_an_ax(game: Game, disarmed: Disarmed) -> None:
    if isinstance(disarmed.loser, str) and axes(game, disarmed.loser):
        game.happen(AxTaken(disarmed.winner, disarmed.loser))


@rule.carry_out(AxTaken)
def only_a_player_carries_it_off(game: Game, taken: AxTaken) -> None:
    for ax in items.held(game, taken.loser, items.AX)[:1]:
        if isinstance(taken.winner, str):
            items.hand(game, ax, taken.winner)
        else:
            items.destroy(game, [ax])


@rule.carry_out(Honoured)
def the_winner_gains_honor(game: Game, honoured: Honoured) -> None:
    if isinstance(honoured.winner, str):
        game.happen(HonorGained(honoured.winner))
        game[honor.HONOR, honoured.winner] += 1


@rule.carry_out(Beaten)
def the_loser_is_wounded(game: Game, beaten: Beaten) -> None:
    if isinstance(beaten.loser, str):
        wounds.inflict(game, beaten.loser, 1, "an Ax", beaten.winner if isinstance(beaten.winner, str) else None)
