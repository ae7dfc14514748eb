"""The Dragon's Lair is hidden on a random square that no castle claims and no unit stands on. A Knight that enters
it stops, and shows everyone where it is. Other units notice nothing.

After combat, the Knights that entered it that turn duel the Dragon one by one, oldest first, until it is beaten.
Each side rolls a die and adds its Combat, which is {dragon_combat} for the Dragon. Ties are rolled again, and a
Knight that rolls lower takes a hit. A beaten Dragon hides anew, as it does if a new castle claims its Lair. An
unbeaten one stays where all can see it."""

from lawspeaker.engine import EVERYONE, NOBODY, Event, Game, Rule, View
from lawspeaker.engine.audience import Crowd
from lawspeaker.games.castle.rules.armies import combat, knights, units
from lawspeaker.games.castle.rules.armies.units import Unit, moving
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board, castles
from lawspeaker.games.castle.rules.land.board import Mark, Square

rule = Rule("castle/dragon", "The Dragon", needs=[knights.rule, combat.rule])
DRAGON_COMBAT = rule.parameter("dragon_combat", 3)

THE_DRAGON = "the dragon"


def once_it_is_found(game: View, _: None) -> Crowd:
    return EVERYONE if game[FOUND] else NOBODY


FOUND = rule.variable("lair_found", holds=bool, default=False, seen_by=EVERYONE)
LAIR = rule.variable("lair", holds=Square | None, default=None, seen_by=once_it_is_found)

DUELS = rule.step("duels", within=turns.RESOLUTION, after=[turns.FIGHTS], before=[turns.SIEGES])


@rule.event("{knight} finds the Dragon's Lair at {square}.", seen_by=EVERYONE)
class Discovered(Event):
    knight: Unit
    square: Square


@rule.event("{roll} against the Dragon's {die}+{bonus}.", seen_by=EVERYONE)
class Duelled(Event):
    roll: combat.Rolls
    die: int
    bonus: int


@rule.event("{knight} beats the Dragon, which hides anew.", seen_by=EVERYONE)
class Beaten(Event):
    knight: Unit
    square: Square


@rule.once(turns.SETTING_UP)
def the_dragon_hides(game: Game) -> None:
    free = [square for square in castles.unclaimed(game) if not units.at(game, square)]
    game[FOUND] = False
    game[LAIR] = game.pick(free) if free else None


@rule.redraw(LAIR)
def it_could_be_anywhere(game: Game) -> None:
    if game[turns.TURN] and not game[FOUND]:
        the_dragon_hides(game)


@rule.after(castles.Founded)
def a_new_castle_drives_it_out(game: Game, founded: castles.Founded) -> None:
    if game[LAIR] in castles.claimed_by(game, founded.player):
        the_dragon_hides(game)


@rule.after(moving.Entered)
def a_knight_stops_at_the_lair(game: Game, entered: moving.Entered) -> None:
    if entered.square == game[LAIR] and knights.is_knight(game, entered.unit):
        moving.halt(game, entered.unit)
        if not game[FOUND]:
            game[FOUND] = True
            game.happen(Discovered(entered.unit, entered.square))


@rule.during(DUELS)
def knights_duel_it_in_turn(game: Game) -> None:
    lair = game[LAIR]
    for unit in units.at(game, lair) if lair else ():
        if lair and knights.is_knight(game, unit) and moving.has_entered(game, unit) and _wins_a_duel(game, unit, lair):
            game.happen(Beaten(unit, lair))
            return


def _wins_a_duel(game: Game, knight: Unit, lair: Square) -> bool:
    game.happen(combat.Begins(lair, (knight,), THE_DRAGON))
    lead = 0
    while lead <= 0 and knight in units.at(game, lair):
        rolls = combat.roll(game, [knight], THE_DRAGON)
        die = game.roll(game[combat.DIE_SIDES])
        game.happen(Duelled(rolls, die, game[DRAGON_COMBAT]))
        lead = sum(rolls[0][1:]) - (die + game[DRAGON_COMBAT])
        if lead < 0:
            game.happen(combat.Hit(knight))
    game.happen(combat.Ends(lair, (knight,) if lead > 0 else (), THE_DRAGON))
    return lead > 0


@rule.carry_out(Beaten)
def it_hides_anew(game: Game, beaten: Beaten) -> None:
    the_dragon_hides(game)


@rule.adjust(board.marks)
def a_found_lair_is_marked(game: View, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    lair = game[LAIR]
    return (*marks, Mark(lair, "🐉", "The Dragon's Lair")) if lair else marks
