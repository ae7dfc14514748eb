"""Trading cards without showing them to the table, and dealing them by decree."""

from collections import Counter

from lawspeaker.engine import Event, Game, Player, Rule, Sender, View
from lawspeaker.games.nomopoly.rules.things import trading
from lawspeaker.games.nomopoly.rules.things.cards import piles
from lawspeaker.games.nomopoly.rules.things.cards.piles import CARDS, HAND, HAND_SIZE, Card, Cards
from lawspeaker.games.nomopoly.rules.things.trading import OFFERED, Goods
from lawspeaker.procedure.changes import Change

rule = Rule("nomopoly/card-dealing", "Dealing in cards", needs=[trading.rule], includes=[piles.rule])

WARE = "card:"  # begins the ware of each card
FACE_DOWN = "card"  # all that the table is told of one


def _the_two(game: View, slipped: "Slipped") -> tuple[Player, ...]:
    return slipped.giver, slipped.taker


@rule.event("{giver} passes {taker} {cards}.", seen_by=_the_two)
class Slipped(Event):
    giver: Player
    taker: Player
    cards: Cards


@rule.action("deal {card} to {player}", sender=Sender.EITHER)
class Deal(Change):
    """Put a card in a player's hand. It comes from the Deck, if the Deck has one."""

    card: Card
    player: Player


def _cards_in(goods: Goods) -> Counter[Card]:
    return Counter({ware.removeprefix(WARE): count for ware, count in goods if ware.startswith(WARE)})


def _face_down(goods: Goods) -> Goods:
    cards = _cards_in(goods).total()
    return (*(lot for lot in goods if not lot[0].startswith(WARE)), *([(FACE_DOWN, cards)] if cards else []))


@rule.adjust(trading.wares)
def cards_can_be_traded(game: View, wares: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    return (*wares, *((WARE + face.id, f"{face.name} card") for face in game[CARDS].values()))


@rule.adjust(trading.holding)
def in_hand_or_on_offer(game: View, count: int, player: Player, ware: str) -> int:
    if not ware.startswith(WARE):
        return count
    if game.sees(HAND, player):
        return game[HAND, player].count(ware.removeprefix(WARE))
    return dict(game[OFFERED, (player, game.viewer or "")]).get(ware, 0)


@rule.whenever(HAND)
def an_offer_goes_with_its_cards(game: Game) -> None:
    for (player, partner), goods in game.items(OFFERED):
        if _cards_in(goods) - Counter(game[HAND, player]):
            game.happen(trading.Lapses(player, partner))


@rule.replace(trading.Traded)
def cards_change_hands_face_down(game: Game, traded: trading.Traded) -> Event | None:
    given, taken = _cards_in(traded.gives), _cards_in(traded.takes)
    for giver, taker, cards in ((traded.player, traded.partner, given), (traded.partner, traded.player, taken)):
        if cards:
            game.happen(Slipped(giver, taker, tuple(cards.elements())))
    return traded.but(gives=_face_down(traded.gives), takes=_face_down(traded.takes)) if given or taken else None


@rule.carry_out(Slipped)
def from_hand_to_hand(game: Game, slipped: Slipped) -> None:
    piles.take_from_hand(game, slipped.giver, slipped.cards)
    piles.set_hand(game, slipped.taker, (*game[HAND, slipped.taker], *slipped.cards))


@rule.carry_out(Deal)
def dealt_by_decree(game: Game, deal: Deal) -> None:
    game.happen(piles.Drew(deal.player, deal.card))


@rule.redraw(HAND)
def unseen_hands_hold_what_was_offered_and_the_rest_is_dealt(game: Game) -> None:
    unseen = [player for player in game.players if game[HAND_SIZE, player] and not game[HAND, player]]
    for (player, _), goods in game.items(OFFERED):
        if player in unseen:
            game[HAND, player] = tuple(sorted((Counter(game[HAND, player]) | _cards_in(goods)).elements()))
    for player in unseen:
        while len(game[HAND, player]) < game[HAND_SIZE, player]:
            card = game.pick(piles.deck(game) or list(game[CARDS]))
            game[HAND, player] = tuple(sorted((*game[HAND, player], card)))
