"""Where the bomb is, when it goes off, and who knows that."""

from lawspeaker.engine import CANCEL, EVERYONE, Cancel, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards, neighbours
from lawspeaker.games.nomopoly.rules.board.boards import NULL, SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.creatures import KEEPER, POSITION, SPECIES
from lawspeaker.games.nomopoly.rules.things import pizza
from lawspeaker.games.nomopoly.rules.travel import landing

rule = Rule("nomopoly/timebomb-fuse", "The fuse", needs=[creatures.rule, neighbours.rule], revision=2)
RESET_HOURS = rule.hours("reset_hours", 24)
# Its keeper is whoever holds it.
TIMEBOMB = rule.add(creatures.SPECIES_KINDS, creatures.Species("timebomb", "timebomb"))
KNOWS_THE_TIMER = rule.attribute("knows_the_timer", of=Player, holds=bool, default=False, seen_by=EVERYONE)


def those_who_have_seen_it(game: View, timer: Event) -> list[Player]:
    return game.where(KNOWS_THE_TIMER, True)


@rule.event(seen_by=those_who_have_seen_it, awaited="The timebomb goes off")
class RunsOut(calendar.Recurring):
    place_among_ties = calendar.Expiry.place_among_ties
    every = calendar.at_random(rule, 48, 96)

    @classmethod
    def running(cls, game: View) -> list["RunsOut"]:
        return [cls()] if exists(game) else []


@rule.event(seen_by=EVERYONE, awaited="The timebomb reappears")
class Resets(calendar.Expiry):
    pass


@rule.event("The timebomb is now on {square}.", seen_by=EVERYONE)
class Lies(Event):
    square: Square


@rule.event("{player} reads the timebomb's timer.", seen_by=EVERYONE)
class Read(Event):
    player: Player


@rule.event("The timebomb goes off on {square}.", seen_by=EVERYONE)
class Detonated(Event):
    square: Square
    holder: Player | None


def exists(game: View) -> bool:
    return bool(creatures.of_species(game, TIMEBOMB))


def holder(game: View) -> Player | None:
    return next((game[KEEPER, bomb] for bomb in creatures.of_species(game, TIMEBOMB)), None)


def square_of(game: View) -> Square:
    """Its holder's, if it has one."""
    if player := holder(game):
        return game[SQUARE, player]
    return next((game[POSITION, bomb] for bomb in creatures.of_species(game, TIMEBOMB)), NULL)


def lay(game: Game, square: Square) -> None:
    game.happen(Lies(neighbours.or_successor(game, square)))


def detonate(game: Game) -> None:
    if exists(game):
        game.happen(Detonated(square_of(game), holder(game)))


@rule.on_enact
def it_first_appears(game: Game) -> None:
    game.happen(Resets())


@rule.carry_out(Resets)
def it_appears_anywhere(game: Game, resets: Resets) -> None:
    lay(game, boards.random_square(game))
    calendar.again(game, RunsOut())


@rule.carry_out(Lies)
def nobody_holds_it(game: Game, lies: Lies) -> None:
    for bomb in creatures.of_species(game, TIMEBOMB) or [creatures.spawn(game, TIMEBOMB, lies.square)]:
        game[KEEPER, bomb], game[POSITION, bomb] = None, lies.square


@rule.carry_out(RunsOut)
def the_timer_sets_it_off(game: Game, timer: RunsOut) -> None:
    detonate(game)


@rule.carry_out(Detonated)
def it_is_gone_for_a_while(game: Game, detonated: Detonated) -> None:
    for bomb in creatures.of_species(game, TIMEBOMB):
        creatures.remove(game, bomb)
    game.cancel(RunsOut())
    game.clear(KNOWS_THE_TIMER)
    game.schedule(Resets(), hours=game[RESET_HOURS])


@rule.whenever(SQUARE, POSITION, KEEPER, pizza.BELLY)
def it_goes_with_its_holder_and_shows_its_timer(game: Game) -> None:
    for bomb in creatures.of_species(game, TIMEBOMB):
        if carrier := game[KEEPER, bomb]:
            game[POSITION, bomb] = game[SQUARE, carrier]
        moved = game.changed(POSITION)
        if bomb in moved or game.changed(KEEPER):
            _show_the_timer(game, game.players)
        else:
            stirred = {*game.changed(SQUARE), *game.changed(pizza.BELLY), *(game[KEEPER, each] for each in moved)}
            _show_the_timer(game, [player for player in game.players if player in stirred])


@rule.after(landing.Arrives)
def a_glimpse_is_enough(game: Game, arrives: landing.Arrives) -> None:
    _show_the_timer(game, [arrives.player])


def _show_the_timer(game: Game, players: list[Player]) -> None:
    players = [player for player in players if not game[KNOWS_THE_TIMER, player]]
    if not players:
        return
    carrier, square = holder(game), square_of(game)
    near = {square, *neighbours.adjacent(game, square)}
    for player in players:
        if player == carrier or not near.isdisjoint(boards.locations(game, player, "acting")):
            game.happen(Read(player))


@rule.carry_out(Read)
def they_remember(game: Game, read: Read) -> None:
    game[KNOWS_THE_TIMER, read.player] = True


@rule.replace(creatures.Displaced)
def it_rolls_off_a_lost_square(game: Game, displaced: creatures.Displaced) -> Event | Cancel | None:
    if game[SPECIES, displaced.creature] != TIMEBOMB:
        return None
    if holder(game):
        return CANCEL
    if not displaced.destroyed:
        return None
    return Lies(game.pick(neighbours.adjacent(game, displaced.square) or boards.ground(game)))


@rule.after(core.Left, before=[creatures.they_go_with_their_keeper])
def a_leaver_leaves_it_behind(game: Game, left: core.Left) -> None:
    for bomb in creatures.of_species(game, TIMEBOMB):
        if game[KEEPER, bomb] == left.player:
            square = game[POSITION, bomb]
            lay(game, boards.random_square(game) if square == NULL else square)
