"""A kind of item can be traded, and is not Rare, unless its rule says otherwise. Using an item uses it up, unless its
rule says otherwise. There is no limit to what a player may carry. When an item is drawn at random, each single one is
as likely as the next. Axes, Logs and Stars are items."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Event, Game, Kind, Player, Rule, Sender, View, core, listed
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.notation import Verbatim, Words, singulars, words_of
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.nomopoly.rules.board import boards, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.money import dollars

rule = Rule("nomopoly/items", "Items")


class ItemKind(Kind):
    tradeable: bool = True
    rare: bool = False
    storable: bool = True
    distinct: bool = False  # whether one differs from the next, so that commands tell them apart by number


KINDS = rule.kinds("item", ItemKind)
KindOfItem = Annotated[str, KINDS]
AX = rule.add(KINDS, ItemKind("ax", "Ax"))
LOG = rule.add(KINDS, ItemKind("log", "Log"))
STAR = rule.add(KINDS, ItemKind("star", "Star"))


class _Holders(Words):
    def label(self, view: View, value: str) -> str:
        kind, _, which = value.partition(":")
        return f"{kind} {boards.name(which) if re.fullmatch(boards.SQUARES.pattern, which) else which}".strip()


Quantity = Annotated[int, Meta(ge=1, le=100)]
# A player's name, or something with a colon in it: "ground:a7", "gang:red". What ends in a square goes with it.
Holder = Annotated[str, _Holders()]

ITEMS = rule.pieces("item", seen_by=EVERYONE)
Item = Annotated[int, ITEMS]
KIND = rule.attribute("kind", of=Item, holds=KindOfItem, seen_by=EVERYONE)
HOLDER = rule.attribute("holder", of=Item, holds=Holder | None, seen_by=EVERYONE)


class Using(Action):
    """The use of an item. Its `bar` clause calls `unless_carrying`."""


class Naming(Action):
    """An action on some items, such as: 2 logs, all logs, #12. `meant` finds them."""

    item: Verbatim
    count: Quantity = 1


@rule.event(seen_by=EVERYONE)
class Passed(Event):
    """An item changes hands. A new one has no giver, and ceases to be if this is cancelled."""

    item: Item
    giver: Holder | None
    taker: Holder


@rule.action("give [{count}] {kind} to {player}", sender=Sender.EITHER)
class Give(Change):
    """Make new items for a player."""

    kind: KindOfItem
    player: Player
    count: Quantity = 1


@rule.query
def item_name(game: View, item: Item) -> str:
    return KINDS.label(game, game[KIND, item])


@rule.query
def carried(game: View, player: Player, kind: KindOfItem) -> int:
    return counts(game, player)[kind]


@rule.query
def stack(game: View, item: Item) -> str:
    """Items with the same answer are carried together."""
    return game[KIND, item]


@rule.query
def no_room(game: View, player: Player, gained: tuple[str, ...], lost: tuple[str, ...]) -> str | None:
    """Why a player may not choose to gain an item of each of these stacks, as listed, while losing those."""
    return None


@rule.names(ITEMS)
def by_kind(game: View, item: Item) -> str:
    return item_name(game, item)


def on_the_ground(square: Square) -> Holder:
    return f"ground:{square}"


def held(game: View, holder: Holder, kind: str | None = None) -> list[Item]:
    """Oldest first."""
    everything = game.where(HOLDER, holder)
    return everything if kind is None else [item for item in everything if game[KIND, item] == kind]


@remembered
def counts(game: View, holder: Holder) -> Counter[str]:
    """How many of each kind."""
    return Counter(game.each(KIND, held(game, holder)))


def kind_of(game: View, item: Item) -> ItemKind:
    return game[KINDS][game[KIND, item]]


def unless_carrying(game: View, player: Player, kind: str, count: int = 1) -> str | None:
    have = counts(game, player)[kind]
    if have >= count:
        return None
    name = KINDS.label(game, kind)
    return f"That takes {count} x {name}, and you have {have}." if count > 1 else f"You have no {name}."


def handle(game: View, item: Item) -> str:
    """What a command calls an item."""
    return f"{item_name(game, item)} #{item}" if kind_of(game, item).distinct else item_name(game, item)


def handles(game: View, among: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(handle(game, item) for item in among))


def matching(game: View, among: Sequence[Item], typed: str) -> list[Item]:
    """Those that some words mean: "logs", "Key", "#12"."""
    if number := re.search(r"#(\d{1,18})", typed):
        return [item for item in among if item == int(number[1])]
    wanted = singulars(_signed(re.sub(r"^(?:an?|the|my) ", "", typed, flags=re.IGNORECASE)))
    return [i for i in among if words_of(game[KIND, i]) in wanted or words_of(_signed(item_name(game, i))) in wanted]


def _signed(name: str) -> str:
    """Names are compared without their punctuation, but -7 is not 7."""
    return re.sub(r" -(?=\d)", " minus ", name)


def meant(game: View, among: list[Item], naming: Naming) -> list[Item]:
    first_word, _, rest = naming.item.partition(" ")
    if first_word.lower() == "all":
        return matching(game, among, rest) if rest else among
    return matching(game, among, naming.item)[: naming.count]


def unless_room(game: View, player: Player, gained: Iterable[Item]) -> str | None:
    return no_room(game, player, tuple(stack(game, item) for item in gained), ())


def tally(game: View, among: Iterable[Item]) -> list[str]:
    """Such as "Ax" and "3 x Log"."""
    counts = Counter(item_name(game, item) for item in among)
    return [name if count == 1 else f"{count} x {name}" for name, count in counts.items()]


def described(game: View, among: Iterable[Item], money: int = 0) -> str:
    """Such as "$100, Ax and 3 x Log"."""
    return listed([*([dollars(money)] if money else []), *tally(game, among)])


def make(game: Game, kind: str) -> Item:
    """An item that nobody holds yet. Set its attributes, and then `hand` it to someone."""
    item = game.create(ITEMS)
    game[KIND, item] = kind
    return item


def hand(game: Game, item: Item, taker: Holder) -> None:
    game.happen(Passed(item, game[HOLDER, item], taker))
    if game[HOLDER, item] is None:
        game.destroy(ITEMS, item)


def give(game: Game, taker: Holder, kind: str, count: int = 1) -> None:
    for _ in range(count):
        hand(game, make(game, kind), taker)


def destroy(game: Game, items: Sequence[Item]) -> None:
    for item in items:
        game.destroy(ITEMS, item)


def use_up(game: Game, holder: Holder, kind: str, count: int = 1) -> None:
    destroy(game, held(game, holder, kind)[:count])


@rule.carry_out(Passed)
def it_changes_hands(game: Game, passed: Passed) -> None:
    game[HOLDER, passed.item] = passed.taker


@rule.carry_out(Give)
def given_by_decree(game: Game, gift: Give) -> None:
    give(game, gift.player, gift.kind, gift.count)


@rule.after(core.Left)
def a_leaver_takes_theirs_along(game: Game, left: core.Left) -> None:
    destroy(game, held(game, left.player))


@rule.after(square_changes.Swept)
def those_on_a_square_go_with_it(game: Game, swept: square_changes.Swept) -> None:
    destroy(game, [item for item, holder in game.items(HOLDER) if holder and holder.endswith(f":{swept.square}")])


@rule.whenever(core.NUMBER)
def a_repealed_kind_vanishes(game: Game) -> None:
    destroy(game, [item for item, kind in game.items(KIND) if kind not in game[KINDS]])


@rule.adjust(boards.notes)
def loose_items_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *tally(game, held(game, on_the_ground(square))))


@invariant(rule)
def every_item_is_held_by_someone_or_lies_somewhere(game: View) -> bool:
    holders = {game[HOLDER, item] for item in game.all(ITEMS)}
    return all(holder and (":" in holder or holder in game.players) for holder in holders)
