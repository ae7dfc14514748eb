"""A square with no feature may have one building. A player builds one, or demolishes their own, while standing there.
A Shed costs {shed_cost} and {shed_logs} Logs to build and {shed_demolition} to demolish, and stores {shed_capacity}
items, which then are not carried. The builder gets a Key, and may have copies cut for {key_price}. The owner and anyone
with a Key have access while on the square. Only they, and the owner from anywhere, are told what a Shed holds. Since
what players carry is public, anyone can see which items have gone into storage."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, OWNER, Event, Game, Kind, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards, features, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import NULL, Square
from lawspeaker.games.nomopoly.rules.things import items, money
from lawspeaker.games.nomopoly.rules.things.items import Item
from lawspeaker.procedure.money import Dollars

rule = Rule("nomopoly/buildings", "Buildings", needs=[features.rule, items.rule, money.rule])
KEY_PRICE = rule.setting("key_price", Dollars, 50)


class Design(Kind):
    cost: Dollars
    logs: int
    demolition: Dollars
    capacity: int | None = None  # None if nothing may be stored in it


DESIGNS = rule.kinds("building", Design)
KindOfBuilding = Annotated[str, DESIGNS]
SHED = rule.add(DESIGNS, Design("shed", "Shed", cost=1000, logs=2, demolition=500, capacity=10))
KEY = rule.add(items.KINDS, items.ItemKind("key", "Key", distinct=True))
IN_STORAGE = "storage:"  # all that the public is told of where a stored item is


def _those_who_know(game: View, item: Item) -> list[Player]:
    square = game[STORED_AT, item]
    return [player for player in game.players if player == game[BUILDER, square] or has_access(game, player, square)]


BUILDING = rule.attribute("building", of=Square, holds=KindOfBuilding | None, seen_by=EVERYONE)
BUILDER = rule.attribute("builder", of=Square, holds=Player | None, seen_by=EVERYONE)
OPENS = rule.attribute("opens", of=Item, holds=Square, default=NULL, seen_by=EVERYONE)
STORED_AT = rule.attribute("stored_at", of=Item, holds=Square, default=NULL, seen_by=_those_who_know)


@rule.action("build {kind} [on {square}]", seen_by=EVERYONE)
class Build(money.Purchase):
    """Put up a building where you stand."""

    kind: KindOfBuilding
    square: Square | None = None

    def listed_price(self, game: View) -> int:
        return game[DESIGNS][self.kind].cost


@rule.action("demolish [{square}]", seen_by=EVERYONE)
class Demolish(money.Purchase):
    """Pull down your building, with all that is in it."""

    square: Square | None = None

    def listed_price(self, game: View) -> int:
        square = own_building(game, self.actor, self.square)
        return design_on(game, square).demolition if square else 0


@rule.action("copy [the] key to {square}", text="{actor} has a Key to {square} cut.", seen_by=EVERYONE)
class CopyKey(money.Purchase):
    """Buy another Key to a building of yours."""

    square: Square

    def listed_price(self, game: View) -> int:
        return game[KEY_PRICE]


class Handling(items.Naming):
    pass


@rule.action("store [{count}] {item}", seen_by=OWNER)
class Store(Handling):
    """Put items in the building that you have access to."""


@rule.action("fetch [{count}] {item}", seen_by=OWNER)
class Fetch(Handling):
    """Take items out of the building that you have access to."""


@rule.event("{player} builds a {kind} on {square}.", seen_by=EVERYONE)
class Built(Event):
    player: Player
    kind: KindOfBuilding
    square: Square


@rule.event("{player} stores {things}.", seen_by=OWNER)
class Stored(Event):
    player: Player
    things: str


@rule.event("{player} fetches {things}.", seen_by=OWNER)
class Fetched(Event):
    player: Player
    things: str


@rule.event("The {kind} on {square} is gone.", seen_by=EVERYONE)
class Razed(Event):
    kind: KindOfBuilding
    square: Square


def design_on(game: View, square: Square) -> Design:
    return game[DESIGNS][game[BUILDING, square] or ""]


def own_building(game: View, player: Player, named: Square | None = None) -> Square | None:
    return boards.spot(game, player, named, lambda square: game[BUILDING, square] and game[BUILDER, square] == player)


def has_access(game: View, player: Player, square: Square) -> bool:
    if square not in boards.locations(game, player, "acting"):
        return False
    return game[BUILDER, square] == player or any(game[OPENS, key] == square for key in items.held(game, player, KEY))


def raze(game: Game, square: Square) -> None:
    if kind := game[BUILDING, square]:
        game.happen(Razed(kind, square))


def _plot(game: View, player: Player, named: Square | None = None) -> Square | None:
    return boards.spot(game, player, named, lambda square: features.is_vacant(game, square))


def _storehouse(game: View, player: Player) -> Square:
    def will_do(square: Square) -> object:
        return game[BUILDING, square] and design_on(game, square).capacity and has_access(game, player, square)

    return boards.spot(game, player, None, will_do) or NULL


def _cut_a_key(game: Game, player: Player, square: Square) -> None:
    key = items.make(game, KEY)
    game[OPENS, key] = square
    items.hand(game, key, player)


@rule.adjust(features.is_vacant)
def a_building_fills_its_square(game: View, vacant: bool, square: Square) -> bool:
    return vacant and not game[BUILDING, square]


@rule.bar(Build)
def only_on_a_vacant_square(game: View, player: Player) -> str | None:
    if _plot(game, player):
        return None
    return "There is no room to build here: it takes a square with no feature or building."


rule.options(Build, "square")(boards.choice_of_spots)
rule.options(Demolish, "square")(boards.choice_of_spots)


@rule.refuse(Build)
def it_takes_a_plot_and_logs(game: View, build: Build) -> str | None:
    if not _plot(game, build.actor, build.square):
        return "You cannot build on that square."
    return items.unless_carrying(game, build.actor, items.LOG, game[DESIGNS][build.kind].logs)


@rule.carry_out(Build)
def the_builder_pays(game: Game, build: Build) -> None:
    money.charge(game, build)
    items.use_up(game, build.actor, items.LOG, game[DESIGNS][build.kind].logs)
    game.happen(Built(build.actor, build.kind, _plot(game, build.actor, build.square) or NULL))


@rule.carry_out(Built)
def it_stands_and_has_a_key(game: Game, built: Built) -> None:
    game[BUILDING, built.square], game[BUILDER, built.square] = built.kind, built.player
    _cut_a_key(game, built.player, built.square)


@rule.bar(Demolish)
def only_at_a_building_of_ones_own(game: View, player: Player) -> str | None:
    return None if own_building(game, player) else "You are not at a building of yours."


@rule.refuse(Demolish)
def only_that_building(game: View, demolish: Demolish) -> str | None:
    return None if own_building(game, demolish.actor, demolish.square) else "You are not at a building of yours there."


@rule.carry_out(Demolish)
def the_owner_pays(game: Game, demolish: Demolish) -> None:
    money.charge(game, demolish)
    raze(game, own_building(game, demolish.actor, demolish.square) or NULL)


@rule.carry_out(Razed)
def its_keys_and_contents_go_too(game: Game, razed: Razed) -> None:
    game[BUILDING, razed.square] = game[BUILDER, razed.square] = None
    items.destroy(game, [*game.where(OPENS, razed.square), *game.where(STORED_AT, razed.square)])


@rule.bar(CopyKey)
def only_builders_copy_keys(game: View, player: Player) -> str | None:
    return None if game.where(BUILDER, player) else "You have no building."


@rule.refuse(CopyKey)
def only_to_their_own_doors(game: View, copy: CopyKey) -> str | None:
    if game[BUILDER, copy.square] != copy.actor:
        return "You have no building there."
    return items.no_room(game, copy.actor, (KEY,), ())


@rule.carry_out(CopyKey)
def a_copy_is_cut(game: Game, copy: CopyKey) -> None:
    money.charge(game, copy)
    _cut_a_key(game, copy.actor, copy.square)


@rule.bar(Handling)
def only_with_access(game: View, player: Player) -> str | None:
    return "You have access to no storehouse here." if _storehouse(game, player) == NULL else None


def _to_hand(game: View, player: Player, kind: type[Handling]) -> list[Item]:
    if kind is Fetch:
        return game.where(STORED_AT, _storehouse(game, player))
    return [item for item in items.held(game, player) if items.kind_of(game, item).storable]


def _meant(game: View, handling: Handling) -> list[Item]:
    return items.meant(game, _to_hand(game, handling.actor, type(handling)), handling)


@rule.options(Store, "item")
def what_can_be_stored(game: View, player: Player) -> list[str]:
    return items.handles(game, _to_hand(game, player, Store))


@rule.options(Fetch, "item")
def what_is_stored(game: View, player: Player) -> list[str]:
    return items.handles(game, _to_hand(game, player, Fetch))


@rule.refuse(Handling)
def there_must_be_enough_and_room_for_them(game: View, handling: Handling) -> str | None:
    meant, square = _meant(game, handling), _storehouse(game, handling.actor)
    if len(meant) < handling.count:
        return f"There are only {len(meant)} of those to {'fetch' if isinstance(handling, Fetch) else 'store'}."
    if isinstance(handling, Fetch):
        return items.unless_room(game, handling.actor, meant)
    room = (design_on(game, square).capacity or 0) - len(game.where(STORED_AT, square))
    return f"There is room for only {max(room, 0)} more." if len(meant) > room else None


@rule.carry_out(Store)
def in_they_go(game: Game, store: Store) -> None:
    square, things = _storehouse(game, store.actor), _meant(game, store)
    game.happen(Stored(store.actor, items.described(game, things)))
    for item in things:
        items.hand(game, item, IN_STORAGE)
        game[STORED_AT, item] = square


@rule.carry_out(Fetch)
def out_they_come(game: Game, fetch: Fetch) -> None:
    things = _meant(game, fetch)
    game.happen(Fetched(fetch.actor, items.described(game, things)))
    for item in things:
        game[STORED_AT, item] = NULL
        items.hand(game, item, fetch.actor)


@rule.after(square_changes.Swept)
def it_goes_with_its_square(game: Game, swept: square_changes.Swept) -> None:
    raze(game, swept.square)


@rule.after(core.Left)
def it_goes_with_its_owner(game: Game, left: core.Left) -> None:
    for square in game.where(BUILDER, left.player):
        raze(game, square)


@rule.whenever(core.NUMBER)
def it_goes_with_its_design(game: Game) -> None:
    for square, kind in game.items(BUILDING):
        if kind not in game[DESIGNS]:
            raze(game, square)


@rule.on_repeal
def what_was_stored_is_lost(game: Game) -> None:
    items.destroy(game, items.held(game, IN_STORAGE))


@rule.adjust(items.item_name)
def a_key_names_its_door(game: View, name: str, item: Item) -> str:
    return name if game[OPENS, item] == NULL else f"{name} ({boards.name(game[OPENS, item])})"


@rule.adjust(boards.notes)
def buildings_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    kind = game[BUILDING, square]
    return (*notes, f"{game[BUILDER, square]}'s {DESIGNS.label(game, kind)}") if kind else notes
