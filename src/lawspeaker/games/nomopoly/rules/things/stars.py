"""Every {least_hours} to {most_hours} hours a Star falls on a random square, and a player who lands there takes it.
One that has lain for {lying_hours} goes to the Star Capture Portal, or vanishes if there is none. A player who lands on
the Portal takes all that it holds."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, colors, features
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.items import Holder, Item
from lawspeaker.games.nomopoly.rules.travel import landing

rule = Rule("nomopoly/stars", "Stars", needs=[items.rule, features.rule, landing.rule])
LYING_HOURS = rule.hours("lying_hours", 168)
FALLEN = rule.attribute("_fallen", of=Item, holds=bool, default=False, seen_by=EVERYONE)  # and not picked up since


@rule.event()
class NextStar(calendar.Recurring):
    every = calendar.at_random(rule, 24, 72)


@rule.event("A Star falls on {square}.", seen_by=EVERYONE)
class Fell(Event):
    square: Square


@rule.event(seen_by=EVERYONE)
class Fades(calendar.Expiry):
    star: int  # which may have gone with its square


@rule.event("{player} picks up {found} on {square}.", seen_by=EVERYONE)
class Found(Event):
    player: Player
    found: str
    square: Square


def in_the_portal(square: Square) -> Holder:
    return f"portal:{square}"


def _fallen_on(game: View, square: Square) -> list[Item]:
    return [item for item in items.held(game, items.on_the_ground(square)) if game[FALLEN, item]]


@rule.on_enact
def the_first_is_on_its_way(game: Game) -> None:
    calendar.again(game, NextStar())


@rule.carry_out(NextStar)
def a_star_falls(game: Game, timer: NextStar) -> None:
    game.happen(Fell(boards.random_square(game)))
    calendar.again(game, timer)


@rule.carry_out(Fell)
def it_lies_there(game: Game, fell: Fell) -> None:
    star = items.make(game, items.STAR)
    items.hand(game, star, items.on_the_ground(fell.square))
    game[FALLEN, star] = True
    game.schedule(Fades(star), hours=game[LYING_HOURS])


@rule.after(items.Passed)
def once_picked_up_it_is_like_any_other(game: Game, passed: items.Passed) -> None:
    if game[FALLEN, passed.item] and passed.taker != passed.giver:
        game[FALLEN, passed.item] = False
        game.cancel(Fades(passed.item))


@rule.carry_out(Fades)
def the_portal_captures_it(game: Game, fades: Fades) -> None:
    if not game[FALLEN, fades.star]:
        return
    if portals := game.where(features.FEATURE, features.PORTAL):
        items.hand(game, fades.star, in_the_portal(portals[0]))
    else:
        items.destroy(game, [fades.star])


@rule.after(landing.Touches, after=[colors.the_colour_acts])
def stars_are_picked_up(game: Game, touches: landing.Touches) -> None:
    if found := [*_fallen_on(game, touches.square), *items.held(game, in_the_portal(touches.square))]:
        game.happen(Found(touches.player, items.described(game, found), touches.square))
        for item in found:
            items.hand(game, item, touches.player)


@rule.on_repeal
def the_uncollected_vanish(game: Game) -> None:
    captured = [item for square in boards.every_square(game) for item in items.held(game, in_the_portal(square))]
    items.destroy(game, [*game.where(FALLEN, True), *captured])


@rule.adjust(boards.notes)
def the_portal_is_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *(f"{held} in the Portal" for held in items.tally(game, items.held(game, in_the_portal(square)))))
