"""What a marker is, and how one is gained."""

from typing import Literal, get_args

from lawspeaker.engine import CANCEL, EVERYONE, OWNER, PLAYERS, Cancel, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins
from lawspeaker.games.nomopoly.rules.things import items, trading
from lawspeaker.games.nomopoly.rules.things.items import HOLDER, Holder, Item
from lawspeaker.games.nomopoly.rules.travel import turns

rule = Rule(
    "nomopoly/holding-markers", "Holding markers", needs=[items.rule, turns.rule, evil_twins.rule, trading.rule]
)
MOST_MARKERS = rule.parameter("most_markers", 14, most=30)
MARKER = rule.add(items.KINDS, items.ItemKind("marker", "Marker", storable=False, distinct=True))

Suit = Literal["spades", "hearts", "diamonds", "clubs"]
SUITS: tuple[Suit, ...] = get_args(Suit)


def _its_holder(game: View, marker: Item) -> tuple[str, ...]:
    holder = game[HOLDER, marker]
    return (holder,) if holder and game.exists(PLAYERS, holder) else ()


RANK = rule.attribute("rank", of=Item, holds=int | None, seen_by=EVERYONE)
SUIT = rule.attribute("suit", of=Item, holds=Suit | None, seen_by=_its_holder)


@rule.event("{player} gets a marker: {rank} of {suit}.", seen_by=OWNER)
class Earned(Event):
    player: Player
    rank: int
    suit: Suit


def held(game: View, holder: Holder) -> list[Item]:
    return items.held(game, holder, MARKER)


def _kept_by(twin: int) -> Holder:
    return f"twin:{twin}"


def _is_full(game: View, holder: Holder) -> bool:
    return len(held(game, holder)) >= game[MOST_MARKERS]


def _mint(game: Game, square: Square) -> tuple[Item, int, Suit]:
    rank, suit = boards.number_of(square) * (-1 if boards.board_of(square) == "m" else 1), game.pick(SUITS)
    marker = items.make(game, MARKER)
    game[RANK, marker], game[SUIT, marker] = rank, suit
    return marker, rank, suit


@rule.after(turns.TurnEnded)
def a_turn_yields_a_marker(game: Game, ended: turns.TurnEnded) -> None:
    if not _is_full(game, ended.player):
        marker, rank, suit = _mint(game, game[boards.SQUARE, ended.player])
        items.hand(game, marker, ended.player)
        if game[HOLDER, marker] == ended.player:
            game.happen(Earned(ended.player, rank, suit))


@rule.after(evil_twins.TakesTurn)
def so_does_a_twins(game: Game, turn: evil_twins.TakesTurn) -> None:
    if game.exists(creatures.CREATURES, turn.twin) and not _is_full(game, _kept_by(turn.twin)):
        items.hand(game, _mint(game, game[creatures.POSITION, turn.twin])[0], _kept_by(turn.twin))


@rule.after(creatures.Removed)
def a_twin_takes_its_markers_along(game: Game, removed: creatures.Removed) -> None:
    items.destroy(game, held(game, _kept_by(removed.creature)))


@rule.adjust(items.no_room)
def none_is_taken_past_the_limit(
    game: View, reason: str | None, player: Player, gained: tuple[str, ...], lost: tuple[str, ...]
) -> str | None:
    if MARKER in gained and len(held(game, player)) + gained.count(MARKER) - lost.count(MARKER) > game[MOST_MARKERS]:
        return f"{player} may hold at most {game[MOST_MARKERS]} markers."
    return reason


@rule.replace(items.Passed)
def one_too_many_is_destroyed(game: Game, passed: items.Passed) -> Cancel | None:
    if game[items.KIND, passed.item] == MARKER and game.exists(PLAYERS, passed.taker) and _is_full(game, passed.taker):
        items.destroy(game, [passed.item])
        return CANCEL
    return None


@rule.bar(items.Using)
def too_many_markers_bar_other_items(game: View, player: Player) -> str | None:
    is_over = len(held(game, player)) > game[MOST_MARKERS]
    return f"Swap markers until you have at most {game[MOST_MARKERS]}." if is_over else None


@rule.adjust(items.item_name)
def a_marker_shows_its_rank(game: View, name: str, item: Item) -> str:
    # Never the suit, even to one who sees it: names get into public lines.
    rank = game[RANK, item]
    return name if rank is None else f"{name} {rank}"


@rule.redraw(SUIT)
def any_suit_is_as_likely(game: Game) -> None:
    for marker in game.where(items.KIND, MARKER):
        game[SUIT, marker] = game[SUIT, marker] or game.pick(SUITS)
