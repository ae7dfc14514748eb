"""Every {least_hours} to {most_hours} hours a Dweeble appears on the first square of A. Every {waddle_hours} hours they
all move forward by one die each, and vanish rather than wrap. A player on one's square may squash it, which pays
{bounty}, costs a point of Honor and makes the square Dirty."""

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import POSITION, Creature
from lawspeaker.games.nomopoly.rules.fighting import honor
from lawspeaker.games.nomopoly.rules.things import money
from lawspeaker.procedure.money import Dollars, grant

rule = Rule("nomopoly/dweebles", "Dweebles", needs=[creatures.rule, square_conditions.rule, money.rule, honor.rule])
BOUNTY = rule.setting("bounty", Dollars, 150)
DWEEBLE = rule.add(creatures.SPECIES_KINDS, creatures.Species("dweeble", "Dweeble"))


@rule.action("squash [a] dweeble [on {square}]", "squash the dweeble [on {square}]", seen_by=EVERYONE)
class Squash(Action):
    """Tread on a Dweeble, for money and at a cost in Honor."""

    square: Square | None = None


@rule.event()
class NextDweeble(calendar.CreatureTurn):
    every = calendar.at_random(rule, 24, 72)


@rule.event(seen_by=EVERYONE)
class Waddles(calendar.CreatureTurn):
    every = calendar.regularly(rule, "waddle_hours", 24)


@rule.event("A Dweeble appears on {square}.", seen_by=EVERYONE)
class Hatched(Event):
    square: Square


@rule.event(seen_by=EVERYONE)
class Leaves(Event):
    """It moves on from this square, or vanishes from it."""

    dweeble: Creature
    square: Square


@rule.event("{player} squashes a Dweeble on {square}, for {bounty}.", seen_by=EVERYONE)
class Squashed(Event):
    player: Player
    square: Square
    bounty: Dollars


def _underfoot(game: View, player: Player, named: Square | None) -> Square | None:
    return boards.spot(game, player, named, lambda square: creatures.on(game, square, DWEEBLE))


@rule.on_enact
def the_first_is_on_its_way(game: Game) -> None:
    calendar.again(game, NextDweeble())
    calendar.again(game, Waddles())


@rule.carry_out(NextDweeble)
def one_hatches(game: Game, timer: NextDweeble) -> None:
    game.happen(Hatched(boards.first(game, "a")))
    calendar.again(game, timer)


@rule.carry_out(Hatched)
def there_it_is(game: Game, hatched: Hatched) -> None:
    creatures.spawn(game, DWEEBLE, hatched.square)


@rule.carry_out(Waddles)
def they_all_set_off(game: Game, waddles: Waddles) -> None:
    for dweeble in creatures.of_species(game, DWEEBLE):
        game.happen(Leaves(dweeble, game[POSITION, dweeble]))
    calendar.again(game, waddles)


@rule.carry_out(Leaves)
def it_moves_or_vanishes(game: Game, leaves: Leaves) -> None:
    path = creatures.ahead(game, leaves.dweeble, game.roll())
    if creatures.wraps(leaves.square, path):
        creatures.remove(game, leaves.dweeble)
    else:
        creatures.follow(game, leaves.dweeble, path)


@rule.bar(Squash)
def only_one_underfoot(game: View, player: Player) -> str | None:
    return None if _underfoot(game, player, None) else "There is no Dweeble here."


rule.options(Squash, "square")(boards.choice_of_spots)


@rule.refuse(Squash)
def only_on_that_square(game: View, squash: Squash) -> str | None:
    return None if _underfoot(game, squash.actor, squash.square) else "You are not at a Dweeble on that square."


@rule.carry_out(Squash)
def down_comes_the_boot(game: Game, squash: Squash) -> None:
    if square := _underfoot(game, squash.actor, squash.square):
        game.happen(Squashed(squash.actor, square, game[BOUNTY]))


@rule.carry_out(Squashed)
def it_pays_and_it_shames(game: Game, squashed: Squashed) -> None:
    creatures.remove(game, creatures.on(game, squashed.square, DWEEBLE)[0])
    grant(game, squashed.player, squashed.bounty)
    game[honor.HONOR, squashed.player] -= 1
    game.happen(square_conditions.Dirtied(squashed.square))
