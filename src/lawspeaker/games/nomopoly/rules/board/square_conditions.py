"""A Snowblasted square keeps its contents, but is out of play for {snow_hours}: moves skip it, no jump may pick it, and
pieces on it are displaced to its successor. It thaws to Slippery.

A square stays Slippery for {slippery_hours}. A player who lands on it slides to the bordering square in their direction
of travel, if they have one and there is one.

A Dirty square's colour has no effect until it is rained on or painted."""

from lawspeaker.engine import EVERYONE, Event, Game, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors, neighbours, square_changes, trapdoors
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.travel import direction, landing, movement

rule = Rule("nomopoly/square-conditions", "Snow, ice and dirt", needs=[landing.rule, direction.rule])
SNOW_HOURS = rule.hours("snow_hours", 72)
SLIPPERY_HOURS = rule.hours("slippery_hours", 72)
SNOWBLASTED = rule.attribute("snowblasted", of=Square, holds=bool, default=False, seen_by=EVERYONE)
SLIPPERY = rule.attribute("slippery", of=Square, holds=bool, default=False, seen_by=EVERYONE)
DIRTY = rule.attribute("dirty", of=Square, holds=bool, default=False, seen_by=EVERYONE)


@rule.event("{square} is Snowblasted.", seen_by=EVERYONE)
class Snowblasted(Event):
    square: Square


@rule.event("{square} thaws, and is Slippery.", seen_by=EVERYONE, awaited="{square} thaws")
class Thaws(calendar.Expiry):
    square: Square


@rule.event(seen_by=EVERYONE)
class TurnsSlippery(Event):
    square: Square


@rule.event(seen_by=EVERYONE)
class Dries(calendar.Expiry):
    square: Square


@rule.event(seen_by=EVERYONE)
class Dirtied(Event):
    square: Square


@rule.adjust(boards.out_of_play)
def snow_shuts_a_square(game: View, shut: tuple[Square, ...]) -> tuple[Square, ...]:
    return (*shut, *game.where(SNOWBLASTED, True))


@rule.carry_out(Snowblasted)
def pieces_are_displaced(game: Game, blasted: Snowblasted) -> None:
    square = blasted.square
    game[SNOWBLASTED, square] = True
    game.schedule(Thaws(square), hours=game[SNOW_HOURS])
    for player in game.where(SQUARE, square):
        movement.place(game, player, neighbours.successor(game, square))
    for creature in creatures.on(game, square):
        game.happen(creatures.Displaced(creature, square, destroyed=False))


@rule.carry_out(Thaws)
def it_thaws_to_ice(game: Game, thaws: Thaws) -> None:
    game[SNOWBLASTED, thaws.square] = False
    game.happen(TurnsSlippery(thaws.square))


@rule.carry_out(TurnsSlippery)
def it_is_slippery_for_a_while(game: Game, turns: TurnsSlippery) -> None:
    game[SLIPPERY, turns.square] = True
    game.schedule(Dries(turns.square), hours=game[SLIPPERY_HOURS])


@rule.carry_out(Dries)
def it_dries(game: Game, dries: Dries) -> None:
    game[SLIPPERY, dries.square] = False


@rule.replace(landing.Stays, after=[trapdoors.the_player_falls])
def the_player_slides(game: Game, stays: landing.Stays) -> Event | None:
    heading = game[SLIPPERY, stays.square] and game[direction.DIRECTION, stays.player]
    if heading and (square := neighbours.towards(game, stays.square, heading)):
        chain = landing.once(stays, "slide")
        return movement.Jump(stays.player, square, "a slide", chain) if chain else None
    return None


@rule.carry_out(Dirtied)
def it_is_dirty(game: Game, dirtied: Dirtied) -> None:
    game[DIRTY, dirtied.square] = True


@rule.adjust(colors.active_colour)
def dirt_hides_a_colour(game: View, colour: str | None, square: Square) -> str | None:
    return None if game[DIRTY, square] else colour


@rule.after(colors.Painted)
def paint_covers_dirt(game: Game, painted: colors.Painted) -> None:
    game[DIRTY, painted.square] = False


@rule.after(square_changes.Swept)
def nothing_is_left_to_thaw(game: Game, swept: square_changes.Swept) -> None:
    game.cancel(Thaws(swept.square))
    game.cancel(Dries(swept.square))


@rule.adjust(boards.notes)
def conditions_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *(state.name.title() for state in (SNOWBLASTED, SLIPPERY, DIRTY) if game[state, square]))
