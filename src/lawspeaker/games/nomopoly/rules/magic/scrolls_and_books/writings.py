"""Scrolls and books, and casting from them."""

from typing import ClassVar

from lawspeaker.engine import EVERYONE, Game, Player, Rule, Sender, Stage, View, core
from lawspeaker.games.nomopoly.rules.magic import spells
from lawspeaker.games.nomopoly.rules.magic.spells import general
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, Casting, SpellKind, mana_cost, pay_and_work_it
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.items import Holder, Item
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.money import Dollars

rule = Rule("nomopoly/writings", "Scrolls and books", needs=[spells.rule, items.rule])
BOOK_PERCENT = rule.parameter("book_percent", 50, most=100)
SCROLL = rule.add(items.KINDS, items.ItemKind("scroll", "Scroll", distinct=True))
BOOK = rule.add(items.KINDS, items.ItemKind("book", "Book", distinct=True))
PRICE = {SCROLL: rule.setting("scroll_price", Dollars, 10), BOOK: rule.setting("book_price", Dollars, 50)}
INSCRIBED = rule.attribute("inscribed", of=Item, holds=SpellKind | None, seen_by=EVERYONE)


class Reading(Casting, items.Using):
    aid: ClassVar[str]


@rule.action("read [a] scroll of {spell} [on {target}]", text="{actor} reads a Scroll of {spell}.", seen_by=EVERYONE)
class ReadScroll(Reading):
    """Cast a spell from a scroll, for no mana."""

    aid = SCROLL


@rule.action("read [a] book of {spell} [on {target}]", text="{actor} reads a Book of {spell}.", seen_by=EVERYONE)
class ReadBook(Reading):
    """Cast a spell from a book, for less mana."""

    aid = BOOK


@rule.action("inscribe [a] {kind} of {spell} for {player}", sender=Sender.EITHER)
class Inscribe(Change):
    """Make a scroll or a book for a player."""

    kind: items.KindOfItem
    spell: SpellKind
    player: Player


def held(game: View, holder: Holder, kind: str, spell: str) -> list[Item]:
    return [item for item in items.held(game, holder, kind) if game[INSCRIBED, item] == spell]


def write(game: Game, taker: Holder, kind: str, spell: str) -> None:
    item = items.make(game, kind)
    game[INSCRIBED, item] = spell
    items.hand(game, item, taker)


def price_of(game: View, item: Item) -> int:
    return game[PRICE[game[items.KIND, item]]] * game[SPELLS][game[INSCRIBED, item] or ""].cost


@rule.adjust(items.item_name)
@rule.adjust(items.stack)
def each_goes_by_its_spell(game: View, name: str, item: Item) -> str:
    spell = game[INSCRIBED, item]
    return f"{name} of {SPELLS.label(game, spell)}" if spell else name


@rule.bar(ReadScroll)
def only_with_a_scroll(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, SCROLL)


@rule.bar(ReadBook)
def only_with_a_book(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, BOOK)


@rule.refuse(Reading, before=[general.x_must_match_its_cost])
def only_what_is_inscribed(game: View, reading: Reading) -> str | None:
    if not held(game, reading.actor, reading.aid, reading.spell):
        return f"You have no {reading.aid} of {SPELLS.label(game, reading.spell)}."
    if reading.x or general.x_needed(game, reading):
        return f"A {reading.aid} casts with an X of 0, which is not enough."
    return None


@rule.adjust(mana_cost, stage=Stage.SCALE)
def a_scroll_is_free_and_a_book_is_cheaper(game: View, cost: float, casting: Casting) -> float:
    if isinstance(casting, ReadBook):
        return cost * game[BOOK_PERCENT] / 100
    return 0 if isinstance(casting, ReadScroll) else cost


@rule.carry_out(ReadScroll, before=[pay_and_work_it])
def the_scroll_is_spent_before_the_spell_works(game: Game, reading: ReadScroll) -> None:
    items.destroy(game, held(game, reading.actor, SCROLL, reading.spell)[:1])


@rule.options(Inscribe, "kind")
def a_scroll_or_a_book(game: View, player: Player) -> list[str]:
    return list(PRICE)


@rule.refuse(Inscribe)
def nothing_else_is_inscribed(game: View, inscribe: Inscribe) -> str | None:
    return None if inscribe.kind in PRICE else "Only scrolls and books are inscribed."


@rule.carry_out(Inscribe)
def inscribed_by_decree(game: Game, inscribe: Inscribe) -> None:
    write(game, inscribe.player, inscribe.kind, inscribe.spell)


@rule.whenever(core.NUMBER)
def they_go_with_their_spell(game: Game) -> None:
    items.destroy(game, [item for item, spell in game.items(INSCRIBED) if spell not in game[SPELLS]])
