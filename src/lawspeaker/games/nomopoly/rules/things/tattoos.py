"""A player who lands on a tree, with a tree on every bordering square, may buy one tattoo of a creature for a Star.
Tattoos are not traded, and not used up.

Before rolling, a player may choose to swing through as many squares as they have Gorillas. That many of the first
squares with trees that the turn's move comes to are skipped: they cost no step and cannot be landed on, but still count
for laps. Swings that are not used are lost.

Each Elephant lets its wearer have one more proposal in Voting."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Event, Game, Kind, Notation, Player, Rule, View, core
from lawspeaker.engine.notation import words_of
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import board_levels, neighbours, null_space
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.things import items, stars, trees
from lawspeaker.games.nomopoly.rules.things.trees import TREE
from lawspeaker.games.nomopoly.rules.travel import dice, landing, movement, turns
from lawspeaker.procedure import legistatic, proposals
from lawspeaker.procedure.choices import Choice

rule = Rule("nomopoly/tattoos", "Tattoos", needs=[trees.rule, stars.rule, dice.rule], includes=[legistatic.rule])
rule.text += f" {legistatic.rule.text}"


class Tattoo(Kind):
    pass


CREATURES = rule.kinds("tattoo", Tattoo)
Creature = Annotated[str, CREATURES]
GORILLA = rule.add(CREATURES, Tattoo("gorilla", "Gorilla"))
ELEPHANT = rule.add(CREATURES, Tattoo("elephant", "Elephant"))
NO = "no"

HowMany = Annotated[int, Meta(ge=0, le=1000)]
TATTOOS = rule.attribute("tattoos", of=tuple[Player, Creature], holds=HowMany, default=0, seen_by=EVERYONE)
SWINGS = rule.attribute("swings", of=Player, holds=HowMany, default=0, seen_by=EVERYONE)  # left for this turn


class _CreatureOrNo(Notation[str]):
    control = "choice"

    def read(self, view: View, text: str) -> str:
        return NO if words_of(text) == (NO,) else CREATURES.read(view, text)

    def options(self, view: View) -> Sequence[str]:
        return [NO, *CREATURES.options(view)]


@rule.action("swing [through] {count}", text="{actor} will swing through trees: up to {count}.", seen_by=EVERYONE)
class Swing(Action):
    """Before you roll, say how many squares with trees you will skip this turn."""

    count: HowMany


@rule.event(seen_by=EVERYONE, awaited="{player} chooses a tattoo to buy for a Star, or no")
class TattooOffer(Choice):
    square: Square
    creature: Annotated[str, _CreatureOrNo()] = NO


@rule.event("{player} pays a Star for a tattoo: {creature}.", seen_by=EVERYONE)
class Tattooed(Event):
    player: Player
    creature: Creature


@rule.event("{player} can no longer buy a tattoo.", seen_by=EVERYONE)
class Missed(Event):
    player: Player


@rule.event("{player} swings through {squares}.", seen_by=EVERYONE)
class Swung(Event):
    player: Player
    squares: tuple[Square, ...]


def is_deep_in_a_forest(game: View, square: Square) -> bool:
    around = neighbours.bordering(game, square) if game[TREE, square] else ()
    return bool(around) and all(game[TREE, near] for near in around)


def _may_buy(game: View, player: Player, square: Square) -> bool:
    is_there = game[SQUARE, player] == square and is_deep_in_a_forest(game, square)
    return is_there and bool(items.held(game, player, items.STAR))


def _skipped(game: View, player: Player, path: tuple[Square, ...]) -> list[int]:
    """Where in a path the player swings."""
    return [at for at, square in enumerate(path) if game[TREE, square]][: game[SWINGS, player]]


@rule.after(landing.Lingers, before=[board_levels.stairs_are_offered])
def a_tattoo_is_offered(game: Game, lingers: landing.Lingers) -> None:
    if _may_buy(game, lingers.player, lingers.square):
        calendar.ask(game, TattooOffer(lingers.player, lingers.square))


@rule.carry_out(TattooOffer)
def if_it_can_still_be_bought(game: Game, offer: TattooOffer) -> None:
    if offer.creature != NO:
        may = _may_buy(game, offer.player, offer.square)
        game.happen(Tattooed(offer.player, offer.creature) if may else Missed(offer.player))


@rule.carry_out(Tattooed)
def it_costs_a_star(game: Game, tattooed: Tattooed) -> None:
    items.use_up(game, tattooed.player, items.STAR)
    game[TATTOOS, (tattooed.player, tattooed.creature)] += 1


@rule.whenever(core.NUMBER)
def a_repealed_creature_fades(game: Game) -> None:
    for key, _ in game.items(TATTOOS):
        if key[1] not in game[CREATURES]:
            game[TATTOOS, key] = 0


@rule.bar(Swing)
def only_a_gorilla_and_before_rolling(game: View, player: Player) -> str | None:
    if not game[TATTOOS, (player, GORILLA)]:
        return "You have no Gorilla tattoo."
    return turns.only_when_a_turn_is_due(game, player) or null_space.unless_on_a_board(game, player)


@rule.options(Swing, "count")
def up_to_ones_gorillas(game: View, player: Player) -> range:
    return range(game[TATTOOS, (player, GORILLA)] + 1)


@rule.refuse(Swing)
def one_square_for_each_gorilla(game: View, swing: Swing) -> str | None:
    most = game[TATTOOS, (swing.actor, GORILLA)]
    return f"You may swing through {most} at most." if swing.count > most else None


@rule.carry_out(Swing)
def it_holds_for_the_turn(game: Game, swing: Swing) -> None:
    game[SWINGS, swing.actor] = swing.count


@rule.adjust(movement.route)
def a_skipped_square_costs_no_step(
    game: View, route: tuple[Square, ...], player: Player, steps: int, heading: str, cause: str
) -> tuple[Square, ...]:
    if cause != dice.BY_A_TURN or not game[SWINGS, player]:
        return route
    farthest = movement.path(game, game[SQUARE, player], steps + game[SWINGS, player], heading)
    for at in _skipped(game, player, farthest):
        steps += at < steps
    return farthest[:steps]


@rule.carry_out(movement.Moved)
def the_swings_are_counted(game: Game, moved: movement.Moved) -> None:
    if moved.cause == dice.BY_A_TURN and (skipped := _skipped(game, moved.player, moved.path)):
        game[SWINGS, moved.player] -= len(skipped)
        game.happen(Swung(moved.player, tuple(moved.path[at] for at in skipped)))


@rule.after(turns.TurnEnded)
def the_rest_are_lost(game: Game, ended: turns.TurnEnded) -> None:
    game[SWINGS, ended.player] = 0


@rule.adjust(proposals.open_limit)
def each_elephant_carries_a_proposal(game: View, limit: int, author: Player) -> int:
    return limit + game[TATTOOS, (author, ELEPHANT)]
