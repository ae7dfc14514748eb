"""A player has {slots} slots for items. Items of one kind share a slot, however many there are, unless their rule says
otherwise. So all Keys take one, whatever they open. Money takes none. A purchase, a trade or a picking up that needs a
slot too many is refused, and any other such gain falls on the player's square.

At any time, and with no turn, a player may drop items on their square, or pick up items that lie there. That holds for
the Null Space too. A player who has too many slots in use when the rules change chooses what to drop, or else keeps
what is oldest."""

from collections import Counter
from typing import Annotated

from lawspeaker.engine import EVERYONE, PLAYERS, Event, Game, Notation, Player, Rule, View, core
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import singulars, words_of
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import NULL, SQUARE, Square
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.items import Item
from lawspeaker.procedure import choices

rule = Rule("nomopoly/inventory-slots", "Inventory slots", needs=[items.rule, boards.rule, calendar.rule])
SLOTS = rule.parameter("slots", 6, least=1, most=100)

NEWEST = "the newest"  # as many slots as must go


class Stacks(Notation[str]):
    """One of the viewer's slots."""

    control = "choice"

    def read(self, view: View, text: str) -> str:
        for stack in self.options(view):
            if words_of(stack) in singulars(text):
                return stack
        raise unknown("slot", text, self.options(view))

    def options(self, view: View) -> list[str]:
        return [NEWEST, *stacks(view, view.viewer or "")]


class Moving(items.Naming):
    pass


@rule.action("drop [{count}] {item}", seen_by=EVERYONE)
class Drop(Moving):
    """Leave items on your square: 2 logs, all logs, #12."""


@rule.action("pick up [{count}] {item}", seen_by=EVERYONE)
class PickUp(Moving):
    """Take items that lie on your square: 2 logs, all logs, #12."""


@rule.event("{player} drops {things} on {square}.", seen_by=EVERYONE)
class Dropped(Event):
    player: Player
    things: str
    square: Square


@rule.event("{player} picks up {things}.", seen_by=EVERYONE)
class PickedUp(Event):
    player: Player
    things: str


@rule.event("{player} has no slot for {thing}, which falls on {square}.", seen_by=EVERYONE)
class Overflowed(Event):
    player: Player
    thing: str
    square: Square


@rule.event(seen_by=EVERYONE, awaited="{player} chooses what to drop")
class Unpack(choices.Choice):
    stack: Annotated[str, Stacks()] = NEWEST


@rule.query
def slots_used(game: View, player: Player) -> int:
    return len(stacks(game, player))


def stacks(game: View, player: Player) -> dict[str, list[Item]]:
    """What is in each slot. The one with the oldest item comes first."""
    found: dict[str, list[Item]] = {}
    for item in items.held(game, player):
        found.setdefault(items.stack(game, item), []).append(item)
    return found


@rule.options(PickUp, "item")
def what_lies_here(game: View, player: Player) -> list[str]:
    return items.handles(game, _lying_by(game, player))


@rule.options(Drop, "item")
def what_is_carried(game: View, player: Player) -> list[str]:
    return items.handles(game, items.held(game, player))


@rule.options(Moving, "count")
def up_to_all_of_them(game: View, player: Player, item: str) -> range:
    there = items.matching(game, [*items.held(game, player), *_lying_by(game, player)], item)
    return range(1, min(len(there), 100) + 1)


def _lying_by(game: View, player: Player) -> list[Item]:
    squares = boards.locations(game, player, "acting")
    squares = (NULL, *squares) if game[SQUARE, player] == NULL else squares
    return [item for square in dict.fromkeys(squares) for item in items.held(game, items.on_the_ground(square))]


def _meant(game: View, moving: Moving) -> list[Item]:
    among = items.held(game, moving.actor) if isinstance(moving, Drop) else _lying_by(game, moving.actor)
    return items.meant(game, among, moving)


def _put_down(game: Game, player: Player, things: list[Item]) -> None:
    game.happen(Dropped(player, items.described(game, things), game[SQUARE, player]))
    for item in things:
        items.hand(game, item, items.on_the_ground(game[SQUARE, player]))


@rule.adjust(items.no_room)
def a_slot_too_many_is_refused(
    game: View, reason: str | None, player: Player, gained: tuple[str, ...], lost: tuple[str, ...]
) -> str | None:
    before = Counter(items.stack(game, item) for item in items.held(game, player))
    after = before - Counter(lost) + Counter(gained)
    is_crowded = len(after) > game[SLOTS] and after.keys() - before.keys()
    return reason or (f"{player} has only {game[SLOTS]} slots, and would need {len(after)}." if is_crowded else None)


@rule.replace(items.Passed)
def any_other_gain_falls(game: Game, passed: items.Passed) -> Event | None:
    player = passed.taker
    if not game.exists(PLAYERS, player):
        return None
    stack = items.stack(game, passed.item)
    # Newest first, since a heap is handed over one item at a time.
    has_a_slot = any(items.stack(game, item) == stack for item in reversed(items.held(game, player)))
    if has_a_slot or len(stacks(game, player)) < game[SLOTS]:
        return None
    game.happen(Overflowed(player, items.item_name(game, passed.item), game[SQUARE, player]))
    return passed.but(taker=items.on_the_ground(game[SQUARE, player]))


@rule.bar(Drop)
def only_with_something_to_drop(game: View, player: Player) -> str | None:
    return None if items.held(game, player) else "You carry nothing."


@rule.bar(PickUp)
def only_with_something_lying_here(game: View, player: Player) -> str | None:
    return None if _lying_by(game, player) else "Nothing lies here."


@rule.refuse(Moving)
def there_must_be_enough_and_room_for_them(game: View, moving: Moving) -> str | None:
    meant = _meant(game, moving)
    if len(meant) < moving.count:
        return f"{'You carry' if isinstance(moving, Drop) else 'Here there are'} {len(meant) or 'none'} of those."
    return None if isinstance(moving, Drop) else items.unless_room(game, moving.actor, meant)


@rule.carry_out(Drop)
def down_they_go(game: Game, drop: Drop) -> None:
    _put_down(game, drop.actor, _meant(game, drop))


@rule.carry_out(PickUp)
def up_they_come(game: Game, pick_up: PickUp) -> None:
    things = _meant(game, pick_up)
    game.happen(PickedUp(pick_up.actor, items.described(game, things)))
    for item in things:
        items.hand(game, item, pick_up.actor)


@rule.whenever(core.NUMBER)
def the_overladen_are_asked(game: Game) -> None:
    for player in game.players:
        if slots_used(game, player) <= game[SLOTS]:
            game.cancel(Unpack(player))
        elif not game.is_scheduled(Unpack(player)):
            calendar.ask(game, Unpack(player))


@rule.carry_out(Unpack)
def a_slot_is_emptied(game: Game, unpack: Unpack) -> None:
    carried = stacks(game, unpack.player)
    going = list(carried)[game[SLOTS] :] if unpack.stack == NEWEST else [unpack.stack]
    if going:
        _put_down(game, unpack.player, [item for stack in going for item in carried[stack]])
    the_overladen_are_asked(game)
