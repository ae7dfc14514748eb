"""What only the viewer sees of their own: the cards in their hand, and the suits of their markers."""

from collections import Counter
from collections.abc import Iterable

from lawspeaker.boards.panel import Blank, Choice, Panel, Row
from lawspeaker.engine import Player, View, forms
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.things.cards import piles
from lawspeaker.games.nomopoly.rules.things.markers import holding, swapping
from lawspeaker.procedure.money import dollars

SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
BEST_SWAPS = 3


def cards(view: View, me: Player, offers: Offers) -> Panel:
    offers.claim(piles.Play)
    rows = []
    for card, count in Counter(view[piles.HAND, me]).items():
        face, play = view[piles.CARDS][card], piles.Play(me, card)
        plays = [play.but(square=square) for square in piles.destinations(view, me, card)] or [play]
        choices = [
            Choice(each, f"To {boards.name(each.square)}" if each.square else "Play", in_full=f"Play {face.name}")
            for each in offers.legal(*plays)
        ]
        rows.append(Row(face.name if count == 1 else f"{count} x {face.name}", face.effect, choices=choices))
    return Panel("hand", "Your hand", rows, rule=piles.rule.id, is_own=True)


def markers(view: View, me: Player, offers: Offers) -> Panel:
    held = _by_rank(view, holding.held(view, me))
    rows = [Row(_faces(view, held))] if held else []
    if offers.claim(swapping.Swap):
        sets = (forms.options(view, swapping.Swap) or [])[:BEST_SWAPS]
        if swaps := [_swap(view, me, chosen) for chosen in sets if swapping.reward(view, chosen) > 0]:
            rows.append(Row(note="Best swaps", choices=swaps))
        ticks = {"markers": {f"#{marker}": _faces(view, [marker]) for marker in held}}
        rows.append(Row(blank=Blank(swapping.Swap, "Swap any set", ticks=ticks)))
    return Panel("markers", "Your markers", rows, rule=holding.rule.id, is_own=True)


def _swap(view: View, me: Player, chosen: tuple[int, ...]) -> Choice:
    faces = _faces(view, _by_rank(view, chosen))
    return Choice(swapping.Swap(me, chosen), faces, dollars(swapping.reward(view, chosen)), in_full=f"Swap {faces}")


def _by_rank(view: View, held: Iterable[int]) -> list[int]:
    return sorted(held, key=lambda marker: view[holding.RANK, marker] or 0)


def _faces(view: View, held: list[int]) -> str:
    return " ".join(f"{view[holding.RANK, marker]}{SUITS.get(view[holding.SUIT, marker] or '', '')}" for marker in held)
