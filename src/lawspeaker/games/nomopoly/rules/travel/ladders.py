"""In place of a turn, a player may pay {ladder_cost} for a ladder from their square to the one {span} steps forward or
backward, and fixes its toll. In place of a turn, a player on either end may jump to the other, and pays the toll to its
owner, who climbs free. A ladder can be traded, and goes if its owner does.

No end may be within {spacing} squares of another ladder's. An end whose square is destroyed moves to the first square
that it may among the next {stretch}, or else the ladder goes. So does the higher of two ends that come too close."""

from itertools import permutations
from typing import Annotated, Literal

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards, null_space, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import NULL, NUMBERS, Square
from lawspeaker.games.nomopoly.rules.things import money, trading
from lawspeaker.games.nomopoly.rules.travel import movement, turns
from lawspeaker.procedure.money import Dollars

rule = Rule("nomopoly/ladders", "Ladders", needs=[turns.rule, money.rule, trading.rule, square_changes.rule])
LADDER_COST = rule.setting("ladder_cost", Dollars, 5000)
SPAN = rule.parameter("span", 10, least=1, most=100)
SPACING = rule.parameter("spacing", 2, most=100)
STRETCH = rule.parameter("stretch", 3, most=100)

LADDERS = rule.pieces("ladder", seen_by=EVERYONE)
Ladder = Annotated[int, LADDERS]
LADDER_OWNER = rule.attribute("ladder_owner", of=Ladder, holds=Player, seen_by=EVERYONE, is_owner=True)
ENDS = rule.attribute("ends", of=Ladder, holds=tuple[Square, Square], seen_by=EVERYONE)
TOLL = rule.attribute("toll", of=Ladder, holds=Dollars, default=0, seen_by=EVERYONE)


@rule.action("build [a] ladder [{heading}] [for {toll}] [from {square}]", seen_by=EVERYONE)
class BuildLadder(turns.UsesTurn, money.Purchase):
    """Spend your turn on a ladder, and set what others pay to climb it."""

    heading: Literal["forward", "backward"] = "forward"
    toll: Dollars = 0
    square: Square | None = None

    def listed_price(self, game: View) -> int:
        return game[LADDER_COST]


@rule.action("climb [from {square}]", "climb [the] ladder [from {square}]", seen_by=EVERYONE)
class Climb(turns.UsesTurn, money.Purchase):
    """Spend your turn on the ladder that ends on your square."""

    square: Square | None = None

    def listed_price(self, game: View) -> int:
        ladder = ladder_on(game, _foothold(game, self.actor, self.square))
        return game[TOLL, ladder] if ladder and game[LADDER_OWNER, ladder] != self.actor else 0


@rule.event("{player} builds a ladder between {ends}, with a toll of {toll}.", seen_by=EVERYONE)
class Raised(Event):
    player: Player
    ends: tuple[Square, ...]
    toll: Dollars


@rule.event("{player} pays {owner} a toll of {toll}.", seen_by=EVERYONE)
class TollPaid(Event):
    player: Player
    owner: Player
    toll: Dollars


@rule.event("A ladder's end moves from {origin} to {square}.", seen_by=EVERYONE)
class Stretched(Event):
    ladder: Ladder
    origin: Square
    square: Square


@rule.event("The ladder that ended on {square} falls.", seen_by=EVERYONE)
class Fell(Event):
    ladder: Ladder
    square: Square


def ladder_on(game: View, square: Square | None) -> Ladder | None:
    return next((ladder for ladder, ends in game.items(ENDS) if square in ends), None)


def other_end(game: View, ladder: Ladder, square: Square) -> Square:
    one, other = game[ENDS, ladder]
    return other if square == one else one


def _foothold(game: View, player: Player, named: Square | None) -> Square | None:
    return boards.spot(game, player, named, lambda square: ladder_on(game, square))


def _are_too_close(game: View, one: Square, other: Square) -> bool:
    """Counting every square that exists, so that a passing snowfall moves no ladder."""
    (board, start, level), (other_board, end, other_level) = boards.parts(one), boards.parts(other)
    numbers = game[NUMBERS]
    if (board, level) != (other_board, other_level) or start not in numbers or end not in numbers:
        return False
    steps = abs(numbers.index(start) - numbers.index(end))
    return min(steps, len(numbers) - steps) <= game[SPACING]


def _is_crowded(game: View, square: Square, but_for: Ladder | None = None) -> bool:
    others = (end for ladder, ends in game.items(ENDS) if ladder != but_for for end in ends)
    return any(_are_too_close(game, square, end) for end in others)


def _planned(game: View, build: BuildLadder) -> tuple[Square, Square]:
    foot = boards.spot(game, build.actor, build.square, bool) or NULL
    return foot, (foot, *movement.path(game, foot, game[SPAN], build.heading))[-1]


@rule.bar(BuildLadder)
def only_on_a_board(game: View, player: Player) -> str | None:
    return null_space.unless_on_a_board(game, player)


rule.options(BuildLadder, "square")(boards.choice_of_spots)
rule.options(Climb, "square")(boards.choice_of_spots)


@rule.refuse(BuildLadder)
def both_ends_need_room(game: View, build: BuildLadder) -> str | None:
    foot, head = _planned(game, build)
    if foot == head:
        return "You are not on that square." if foot == NULL else "That ladder would end where it began."
    crowded = next((end for end in (foot, head) if _is_crowded(game, end)), None)
    return f"{boards.name(crowded)} is too close to another ladder." if crowded else None


@rule.carry_out(BuildLadder)
def it_takes_a_turn_to_build(game: Game, build: BuildLadder) -> None:
    money.charge(game, build)
    turns.begin(game, build.actor)
    game.happen(Raised(build.actor, _planned(game, build), build.toll))
    turns.finish(game, build.actor)


@rule.carry_out(Raised)
def there_it_stands(game: Game, raised: Raised) -> None:
    ladder = game.create(LADDERS)
    game[LADDER_OWNER, ladder], game[TOLL, ladder] = raised.player, raised.toll
    game[ENDS, ladder] = (raised.ends[0], raised.ends[1])


@rule.bar(Climb)
def only_at_a_ladder(game: View, player: Player) -> str | None:
    no_ladder = None if _foothold(game, player, None) else "No ladder ends here."
    return null_space.unless_on_a_board(game, player) or no_ladder


@rule.refuse(Climb)
def only_from_that_end(game: View, climb: Climb) -> str | None:
    return None if _foothold(game, climb.actor, climb.square) else "You are not at a ladder on that square."


@rule.carry_out(Climb)
def it_takes_a_turn_to_climb(game: Game, climb: Climb) -> None:
    foot = _foothold(game, climb.actor, climb.square) or NULL
    if ladder := ladder_on(game, foot):
        owner = game[LADDER_OWNER, ladder]
        if toll := money.price(game, climb):
            game.happen(TollPaid(climb.actor, owner, toll))
        money.charge(game, climb, to=owner)
        turns.begin(game, climb.actor)
        game.happen(movement.Jump(climb.actor, other_end(game, ladder, foot), "a ladder"))
        turns.finish(game, climb.actor)


@rule.whenever(NUMBERS)
def ladders_stretch_or_fall(game: Game) -> None:
    while misplaced := _misplaced_end(game):
        ladder, end = misplaced
        board, number, level = boards.parts(end)
        onward = sorted(set(game[NUMBERS]) - {number}, key=lambda other: (other < number, other))[: game[STRETCH]]
        squares = (boards.square_at(board, other, level) for other in onward)
        fit = (square for square in squares if boards.exists(game, square) and square not in game[ENDS, ladder])
        square = next((square for square in fit if not _is_crowded(game, square, ladder)), None)
        game.happen(Stretched(ladder, end, square) if square else Fell(ladder, end))
        if _misplaced_end(game) == misplaced:
            return  # another rule has forbidden the change


def _misplaced_end(game: View) -> tuple[Ladder, Square] | None:
    ends = [(ladder, end) for ladder, both in game.items(ENDS) for end in both]
    gone = ((ladder, end) for ladder, end in ends if not boards.exists(game, end))
    too_close = (
        (ladder, end)
        for (ladder, end), (other, near) in permutations(ends, 2)
        if ladder != other and boards.number_of(end) >= boards.number_of(near) and _are_too_close(game, end, near)
    )
    return next(gone, None) or next(too_close, None)


@rule.carry_out(Stretched)
def the_other_end_stays(game: Game, stretched: Stretched) -> None:
    one, other = (stretched.square if end == stretched.origin else end for end in game[ENDS, stretched.ladder])
    game[ENDS, stretched.ladder] = (one, other)


@rule.carry_out(Fell)
def it_is_gone(game: Game, fell: Fell) -> None:
    game.destroy(LADDERS, fell.ladder)


@rule.after(core.Left)
def they_go_with_their_owner(game: Game, left: core.Left) -> None:
    for ladder in game.where(LADDER_OWNER, left.player):
        game.happen(Fell(ladder, game[ENDS, ladder][0]))


def _for_trade(game: View) -> dict[str, Ladder]:
    return {f"ladder {ladder}": ladder for ladder in game.all(LADDERS)}


@rule.adjust(trading.wares)
def ladders_can_be_traded(game: View, wares: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return (*wares, *((ware, ware) for ware in _for_trade(game)))


@rule.adjust(trading.holding)
def by_their_owners(game: View, held: int, player: Player, ware: str) -> int:
    ladder = _for_trade(game).get(ware)
    return int(game[LADDER_OWNER, ladder] == player) if ladder else held


@rule.carry_out(trading.Delivered)
def a_ladder_changes_hands(game: Game, delivered: trading.Delivered) -> None:
    if ladder := _for_trade(game).get(delivered.ware):
        game[LADDER_OWNER, ladder] = delivered.taker


@rule.adjust(boards.notes)
def ladders_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    ladder = ladder_on(game, square)
    return (*notes, f"ladder {ladder} to {boards.name(other_end(game, ladder, square))}") if ladder else notes
