"""A gang member that lands among members of other gangs fights one of them at random. Each side rolls a twelve-sided
die and adds its Mojo, and ties are rolled again. The winner gains a point of Mojo. The loser loses one, and joins the
winner's gang."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs
from lawspeaker.games.nomopoly.rules.creatures.creatures import Creature
from lawspeaker.games.nomopoly.rules.creatures.evil_twins import MOJO
from lawspeaker.games.nomopoly.rules.creatures.gangs import GANG

rule = Rule("nomopoly/gang-fights", "Gang fights", needs=[gangs.rule])


@rule.event(seen_by=EVERYONE)
class Fight(Event):
    twin: Creature
    rival: Creature
    square: Square


@rule.event("{winner} beats {loser} in a fight, {winning} to {losing}.", seen_by=EVERYONE)
class Bested(Event):
    winner: Creature
    loser: Creature
    winning: int
    losing: int


@rule.event(seen_by=EVERYONE)
class FightWon(Event):
    winner: Creature
    loser: Creature
    square: Square


@rule.query
def ground_bonus(game: View, twin: Creature, square: Square) -> int:
    """What a member adds for fighting on this square."""
    return 0


def contest(game: Game, twin: Creature, rival: Creature, square: Square | None) -> tuple[Creature, Creature]:
    """The dice and the Mojo of a fight, on a square or on none. Gives the winner and the loser."""
    added = [game[MOJO, side] + (ground_bonus(game, side, square) if square else 0) for side in (twin, rival)]
    own = other = 0
    while own == other:
        own, other = (face + bonus for face, bonus in zip(game.dice(2, 12), added, strict=True))
    winner, loser = (twin, rival) if own > other else (rival, twin)
    game.happen(Bested(winner, loser, max(own, other), min(own, other)))
    return winner, loser


@rule.after(creatures.Alighted, after=[gangs.a_colour_recruits])
def rivals_fight(game: Game, alighted: creatures.Alighted) -> None:
    if gang := game[GANG, alighted.creature]:
        rivals = [twin for twin in gangs.members_on(game, alighted.square) if game[GANG, twin] != gang]
        if rivals:
            game.happen(Fight(alighted.creature, game.pick(rivals), alighted.square))


@rule.carry_out(Fight)
def it_is_fought_out(game: Game, fight: Fight) -> None:
    game.happen(FightWon(*contest(game, fight.twin, fight.rival, fight.square), fight.square))


@rule.carry_out(Bested)
def mojo_follows_the_winner(game: Game, bested: Bested) -> None:
    evil_twins.change_mojo(game, bested.winner, 1)
    evil_twins.change_mojo(game, bested.loser, -1)


@rule.carry_out(FightWon)
def the_loser_changes_sides(game: Game, won: FightWon) -> None:
    if gang := game[GANG, won.winner]:
        game.happen(gangs.Joins(won.loser, gang))
