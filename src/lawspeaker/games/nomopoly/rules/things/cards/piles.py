"""Where cards are, and how they are drawn, played and discarded."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from lawspeaker.engine import (
    EVERYONE,
    OWNER,
    PLAYERS,
    Action,
    Count,
    Event,
    Game,
    Kind,
    Malformed,
    Player,
    Rule,
    View,
    core,
)
from lawspeaker.games.nomopoly.rules.board import boards, null_space, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.travel import turns

rule = Rule("nomopoly/piles", "The piles of cards", needs=[turns.rule])
HAND_LIMIT = rule.parameter("hand_limit", 7, most=100)
COPIES = {
    rarity: rule.parameter(f"{rarity.lower()}_copies", copies, most=50)
    for rarity, copies in (("Common", 5), ("Uncommon", 3), ("Rare", 1))
}


class Face(Kind):
    rarity: Literal["Common", "Uncommon", "Rare", "Unique"]
    type: Literal["Instant", "Permanent", "Square"]
    effect: str  # in a few words, for whoever holds it


CARDS = rule.kinds("card", Face)
Card = Annotated[str, CARDS]
Cards = tuple[Card, ...]

# The Deck is not kept: it is every card that should exist and is nowhere else.
HAND = rule.attribute("hand", of=Player, holds=Cards, default=(), seen_by=OWNER)
HAND_SIZE = rule.attribute("hand_size", of=Player, holds=Count, default=0, seen_by=EVERYONE)
DECK_SIZE = rule.variable("deck_size", holds=Count, default=0, seen_by=EVERYONE)
DISCARDED = rule.attribute("discarded", of=Card, holds=Count, default=0, seen_by=EVERYONE)
FIELD = rule.variable("playing_field", holds=Cards, default=(), seen_by=EVERYONE)
LAID = rule.attribute("cards_laid", of=Square, holds=Cards, default=(), seen_by=EVERYONE)


@rule.action(
    "play {card} [on {square}]",
    "play {card} [to] {square}",
    "play [a] [the] {card} card [on] [to] [{square}]",
    seen_by=EVERYONE,
)
class Play(Action):
    """Play a card from your hand."""

    card: Card
    square: Square | None = None


@rule.event("{player} draws a card: {card}.", seen_by=OWNER)
class Drew(Event):
    player: Player
    card: Card


@rule.event("{player} plays {card}.", seen_by=EVERYONE)
class Played(Event):
    """The card is in its place. Its rule reacts to this."""

    player: Player
    card: Card
    square: Square


@rule.event("The Discard Pile becomes the Deck.", seen_by=EVERYONE)
class Reshuffled(Event):
    pass


@rule.query
def copies(game: View, card: Card) -> int:
    """How many of a card should exist."""
    rarity = game[CARDS][card].rarity
    return 1 if rarity == "Unique" else game[COPIES[rarity]] * len(game.players)


@rule.query
def destinations(game: View, player: Player, card: Card) -> tuple[Square, ...]:
    """The squares among which whoever plays a card must choose, if it has any."""
    return ()


def deck(game: Game) -> list[Card]:
    elsewhere = Counter(dict(game.items(DISCARDED)))
    elsewhere.update(card for _, cards in (*game.items(HAND), *game.items(LAID)) for card in cards)
    elsewhere.update(game[FIELD])
    return [card for card in game[CARDS] for _ in range(copies(game, card) - elsewhere[card])]


def set_hand(game: Game, player: Player, cards: Iterable[Card]) -> None:
    game[HAND, player] = tuple(sorted(cards))
    game[HAND_SIZE, player] = len(game[HAND, player])


def take_from_hand(game: Game, player: Player, cards: Iterable[Card]) -> None:
    set_hand(game, player, (Counter(game[HAND, player]) - Counter(cards)).elements())


def discard(game: Game, cards: Iterable[Card]) -> None:
    for card in cards:
        game[DISCARDED, card] += 1


def clear_square(game: Game, square: Square) -> None:
    discard(game, game[LAID, square])
    game[LAID, square] = ()


def _free_spot(game: View, play: Play) -> Square | None:
    return boards.spot(game, play.actor, play.square, lambda square: play.card not in game[LAID, square])


@rule.after(turns.TurnEnded)
def a_turn_ends_with_a_draw(game: Game, ended: turns.TurnEnded) -> None:
    if game[HAND_SIZE, ended.player] < game[HAND_LIMIT] and (cards := deck(game)):
        game.happen(Drew(ended.player, game.pick(cards)))


@rule.carry_out(Drew)
def it_joins_the_hand(game: Game, drew: Drew) -> None:
    set_hand(game, drew.player, (*game[HAND, drew.player], drew.card))


@rule.bar(Play)
def a_card_and_a_board(game: View, player: Player) -> str | None:
    return null_space.unless_on_a_board(game, player) if game[HAND_SIZE, player] else "You have no card."


@rule.options(Play, "card")
def those_in_hand(game: View, player: Player) -> Cards:
    return game[HAND, player]


@rule.options(Play, "square")
def where_it_can_go(game: View, player: Player, card: Card) -> tuple[Square, ...]:
    is_laid = game[CARDS][card].type == "Square"
    return boards.choice_of_spots(game, player) if is_laid else destinations(game, player, card)


@rule.refuse(Play)
def from_the_hand_to_a_fit_place(game: View, play: Play) -> str | None:
    face = game[CARDS][play.card]
    if play.card not in game[HAND, play.actor]:
        return f"You have no {face.name} card."
    if face.type == "Square":
        return None if _free_spot(game, play) else f"Lay it on a square where you are, and where no {face.name} is."
    possible = destinations(game, play.actor, play.card)
    if play.square is None:
        if possible:
            raise Malformed(f"{face.name} needs a square. Write: play {face.name} to {boards.name(possible[0])}")
        return None
    return None if play.square in possible else f"{face.name} cannot be played to {boards.name(play.square)}."


@rule.carry_out(Play)
def it_goes_where_its_type_says(game: Game, play: Play) -> None:
    card, square = play.card, play.square or game[SQUARE, play.actor]
    take_from_hand(game, play.actor, [card])
    if game[CARDS][card].type == "Square":
        square = _free_spot(game, play) or square
        game[LAID, square] += (card,)
    elif game[CARDS][card].type == "Permanent" and card not in game[FIELD]:
        game[FIELD] += (card,)
    else:
        discard(game, [card])
    game.happen(Played(play.actor, card, square))


@rule.after(square_changes.Swept)
def a_lost_square_gives_up_its_cards(game: Game, swept: square_changes.Swept) -> None:
    clear_square(game, swept.square)


@rule.replace(core.Left)
def so_does_a_leaver(game: Game, left: core.Left) -> None:
    discard(game, game[HAND, left.player])
    set_hand(game, left.player, ())


@rule.whenever(core.NUMBER)
def a_repealed_card_vanishes(game: Game) -> None:
    def still_known(cards: Cards) -> Cards:
        return tuple(card for card in cards if card in game[CARDS])

    game[FIELD] = still_known(game[FIELD])
    for player, hand in game.items(HAND):
        set_hand(game, player, still_known(hand))
    for square, cards in game.items(LAID):
        game[LAID, square] = still_known(cards)
    for card, number in game.items(DISCARDED):
        game[DISCARDED, card] = number if card in game[CARDS] else 0


@rule.whenever(HAND_SIZE, DISCARDED, PLAYERS)
def an_empty_deck_takes_the_discards(game: Game) -> None:
    game[DECK_SIZE] = len(deck(game))
    if not game[DECK_SIZE] and game.items(DISCARDED):
        game.happen(Reshuffled())


@rule.carry_out(Reshuffled)
def the_discards_are_the_deck(game: Game, reshuffled: Reshuffled) -> None:
    game.clear(DISCARDED)


@rule.adjust(boards.notes)
def cards_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *(CARDS.label(game, card) for card in game[LAID, square]))
