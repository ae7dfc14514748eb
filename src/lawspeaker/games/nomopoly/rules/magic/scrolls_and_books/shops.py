"""Magic Shops: their selections, stock and sales."""

from typing import Annotated

from msgspec import Meta

from lawspeaker.engine import EVERYONE, Action, Event, Game, Player, Rule, View, core
from lawspeaker.engine.notation import Verbatim
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.magic.scrolls_and_books import writings
from lawspeaker.games.nomopoly.rules.magic.scrolls_and_books.writings import BOOK, SCROLL
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, SpellKind
from lawspeaker.games.nomopoly.rules.things import buildings, items, money, trees
from lawspeaker.games.nomopoly.rules.things.buildings import BUILDER, BUILDING, DESIGNS
from lawspeaker.games.nomopoly.rules.things.items import Holder, Item
from lawspeaker.procedure import choices
from lawspeaker.procedure.money import Dollars, grant
from lawspeaker.procedure.shares import share

rule = Rule("nomopoly/shops", "Magic Shops", needs=[buildings.rule, trees.rule], includes=[writings.rule])
RESTOCK_HOURS = rule.hours("restock_hours", 336)
SHARE = {SCROLL: rule.parameter("scrolls_a_spell", 3, most=20), BOOK: rule.parameter("books_a_spell", 1, most=20)}


class Shop(buildings.Design):
    spells: Annotated[int, Meta(ge=1, le=3)] = 1
    commission: Annotated[int, Meta(ge=0, le=100)] = 0


MAGIC_SHOP = rule.add(DESIGNS, Shop("magic-shop", "Magic Shop", cost=5000, logs=3, demolition=2500, commission=20))
DELUXE = rule.add(
    DESIGNS,
    Shop("deluxe-magic-shop", "Deluxe Magic Shop", cost=15_000, logs=10, demolition=5000, spells=3, commission=30),
)
SELECTION = rule.attribute("selection", of=Square, holds=tuple[SpellKind, ...], default=(), seen_by=EVERYONE)


@rule.action(
    "stock {square} with {first} [and {second}] [and {third}]",
    "stock {square} with {first}, {second} [and {third}]",
    "stock {square} with {first}, {second}, {third}",
    seen_by=EVERYONE,
)
class Select(Action):
    """Choose the spells that your shop will restock with."""

    square: Square
    first: SpellKind
    second: SpellKind | None = None
    third: SpellKind | None = None

    @property
    def spells(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.first, self.second, self.third))))


@rule.action("buy [a] {item} from the shop", seen_by=EVERYONE)
class BuyWriting(money.Purchase):
    """Buy a scroll or a book from the Magic Shop on your square."""

    item: Verbatim

    def listed_price(self, game: View) -> int:
        return sum(writings.price_of(game, item) for item in _meant(game, self))


@rule.event(seen_by=EVERYONE, awaited="{player} chooses a spell for the shop on {square}")
class FirstStock(choices.Choice):
    """Asked again while there is room for another spell, until one is named twice."""

    square: Square
    spell: SpellKind


@rule.event("The shop on {square} will stock {spells}.", seen_by=EVERYONE)
class Selected(Event):
    square: Square
    spells: tuple[SpellKind, ...]


@rule.event(seen_by=EVERYONE, awaited="The shop on {square} restocks")
class Restocks(calendar.CalendarEvent):
    square: Square


@rule.event("{player} buys a {ware} for {price}, and {owner} gets {commission} of it.", seen_by=EVERYONE)
class Sold(Event):
    player: Player
    ware: str
    price: Dollars
    owner: Player
    commission: Dollars


def shelves(square: Square) -> Holder:
    return f"shop:{square}"


def shop_on(game: View, square: Square) -> Shop | None:
    design = game[DESIGNS].get(game[BUILDING, square] or "")
    return design if isinstance(design, Shop) else None


def on_sale(game: View, player: Player) -> dict[Item, Square]:
    squares = boards.locations(game, player, "acting")
    return {item: square for square in squares for item in items.held(game, shelves(square))}


def _meant(game: View, purchase: BuyWriting) -> list[Item]:
    found = items.matching(game, list(on_sale(game, purchase.actor)), purchase.item)
    return found[:1] if len(items.tally(game, found)) == 1 else []


def _room_for_spells(game: View, square: Square) -> int:
    shop = shop_on(game, square)
    return shop.spells if shop else 0


def _fill(game: Game, square: Square) -> None:
    for spell in game[SELECTION, square]:
        for kind, each in SHARE.items():
            empty = game[each] * _room_for_spells(game, square) - len(items.held(game, shelves(square), kind))
            for _ in range(min(empty, game[each] - len(writings.held(game, shelves(square), kind, spell)))):
                writings.write(game, shelves(square), kind, spell)


@rule.refuse(buildings.Build)
def there_is_only_one_deluxe_shop(game: View, build: buildings.Build) -> str | None:
    return "There is a Deluxe Magic Shop already." if build.kind == DELUXE and game.where(BUILDING, DELUXE) else None


@rule.after(buildings.Built)
def a_new_shop_needs_a_spell(game: Game, built: buildings.Built) -> None:
    if shop_on(game, built.square):
        calendar.ask(game, FirstStock(built.player, built.square, next(iter(game[SPELLS]))))
        game.schedule(Restocks(built.square), hours=game[RESTOCK_HOURS])


@rule.carry_out(FirstStock)
def it_starts_full(game: Game, choice: FirstStock) -> None:
    square = choice.square
    if choice.spell not in game[SELECTION, square]:
        game.happen(Selected(square, (*game[SELECTION, square], choice.spell)))
        _fill(game, square)
        if len(game[SELECTION, square]) < _room_for_spells(game, square):
            calendar.ask(game, choice)


@rule.options(Select, "square")
def ones_own_shops(game: View, player: Player) -> list[Square]:
    return [square for square in game.where(BUILDER, player) if shop_on(game, square)]


@rule.bar(Select)
def only_with_a_shop(game: View, player: Player) -> str | None:
    return None if ones_own_shops(game, player) else "You have no Magic Shop."


@rule.refuse(Select)
def no_more_spells_than_it_has_room_for(game: View, select: Select) -> str | None:
    if select.square not in ones_own_shops(game, select.actor):
        return "You have no Magic Shop there."
    room = _room_for_spells(game, select.square)
    return f"That shop stocks no more spells than {room}." if len(select.spells) > room else None


@rule.carry_out(Select)
def the_owner_selects(game: Game, select: Select) -> None:
    game.happen(Selected(select.square, select.spells))


@rule.carry_out(Selected)
def it_applies_to_new_stock(game: Game, selected: Selected) -> None:
    game[SELECTION, selected.square] = selected.spells


@rule.carry_out(Restocks)
def empty_places_are_filled(game: Game, restocks: Restocks) -> None:
    _fill(game, restocks.square)
    game.schedule(restocks, hours=game[RESTOCK_HOURS])


@rule.options(BuyWriting, "item")
def what_is_on_the_shelves(game: View, player: Player) -> list[str]:
    return list(dict.fromkeys(items.item_name(game, item) for item in on_sale(game, player)))


@rule.bar(BuyWriting)
def only_at_a_shop_with_stock(game: View, player: Player) -> str | None:
    return None if on_sale(game, player) else "No Magic Shop here has anything to sell."


@rule.refuse(BuyWriting)
def only_what_is_in_stock(game: View, purchase: BuyWriting) -> str | None:
    if meant := _meant(game, purchase):
        return items.unless_room(game, purchase.actor, meant)
    return f"Name one of these: {', '.join(what_is_on_the_shelves(game, purchase.actor))}."


@rule.carry_out(BuyWriting)
def the_owner_gets_a_commission(game: Game, purchase: BuyWriting) -> None:
    item, price = _meant(game, purchase)[0], purchase.listed_price(game)
    square = on_sale(game, purchase.actor)[item]
    shop, owner = shop_on(game, square), game[BUILDER, square] or ""
    commission = share(price, shop.commission if shop else 0, 100)
    money.charge(game, purchase)
    grant(game, owner, commission)
    game.happen(Sold(purchase.actor, items.item_name(game, item), price, owner, commission))
    items.hand(game, item, purchase.actor)


@rule.after(buildings.Razed)
def its_stock_goes_with_it(game: Game, razed: buildings.Razed) -> None:
    items.destroy(game, items.held(game, shelves(razed.square)))
    game[SELECTION, razed.square] = ()
    game.cancel(Restocks(razed.square))
    for choice, _ in game.timers(FirstStock):
        if choice.square == razed.square:
            game.cancel(choice)


@rule.whenever(core.NUMBER)
def a_repealed_spell_is_not_stocked(game: Game) -> None:
    for square, spells in game.items(SELECTION):
        game[SELECTION, square] = tuple(spell for spell in spells if spell in game[SPELLS])
    for choice, _ in game.timers(FirstStock):
        if choice.spell not in game[SPELLS]:
            game.cancel(choice)


@rule.adjust(boards.notes)
def stock_is_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    return (*notes, *(f"{ware} for sale" for ware in items.tally(game, items.held(game, shelves(square)))))
