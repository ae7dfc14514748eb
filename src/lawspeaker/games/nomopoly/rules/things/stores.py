"""Stores never run out. They sell an Ax for {ax_price}, a Star for {star_price}, a First Aid Kit, which heals a wound,
for {first_aid_kit_price}, and a Paint Can, which paints its user's square any colour, for {paint_can_price}. They pay
{log_resale} for a Log and {star_resale} for a Star, and give a random Rare item for {stars_for_a_rare_item} Stars."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Event, Game, Kind, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, colors, features, null_space
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.fighting import wounds
from lawspeaker.games.nomopoly.rules.things import items, money
from lawspeaker.games.nomopoly.rules.things.items import ItemKind, Quantity
from lawspeaker.procedure.money import Dollars, grant

rule = Rule("nomopoly/stores", "Stores", needs=[features.rule, items.rule, money.rule, wounds.rule, colors.rule])
STARS_FOR_A_RARE_ITEM = rule.parameter("stars_for_a_rare_item", 3, least=1, most=100)


class Line(Kind):
    """What Stores ask and pay for the kind of item with the same id."""

    price: Dollars | None = None
    resale: Dollars | None = None


STOCK = rule.kinds("stock", Line)
FIRST_AID_KIT = rule.add(items.KINDS, ItemKind("first-aid-kit", "First Aid Kit"))
PAINT_CAN = rule.add(items.KINDS, ItemKind("paint-can", "Paint Can"))
rule.add(STOCK, Line(items.AX, "Ax", price=1500))
rule.add(STOCK, Line(items.STAR, "Star", price=1500, resale=500))
rule.add(STOCK, Line(items.LOG, "Log", resale=100))
rule.add(STOCK, Line(FIRST_AID_KIT, "First Aid Kit", price=300))
rule.add(STOCK, Line(PAINT_CAN, "Paint Can", price=200))


class Shopping(Action):
    pass


@rule.action("buy [{count}] {kind}", text="{actor} buys {count} x {kind}.", seen_by=EVERYONE)
class Buy(Shopping, money.Purchase):
    """Buy from a Store."""

    kind: Annotated[str, STOCK]
    count: Quantity = 1

    def listed_price(self, game: View) -> int:
        return self.count * (game[STOCK][self.kind].price or 0)


@rule.action("sell [{count}] {kind}", text="{actor} sells {count} x {kind}.", seen_by=EVERYONE)
class Sell(Shopping):
    """Sell to a Store."""

    kind: Annotated[str, STOCK]
    count: Quantity = 1


@rule.action("redeem stars", seen_by=EVERYONE)
class Redeem(Shopping):
    """Give a Store your Stars for a random Rare item."""


@rule.action("use [a] first aid kit", text="{actor} uses a First Aid Kit.", seen_by=EVERYONE)
class UseFirstAidKit(items.Using):
    """Heal a wound."""


@rule.action("paint [{square}] {colour}", text="{actor} opens a Paint Can.", seen_by=EVERYONE)
class UsePaintCan(items.Using):
    """Use a Paint Can on your square."""

    colour: colors.Colour
    square: Square | None = None


@rule.event("{player} redeems Stars for a Rare item: {kind}.", seen_by=EVERYONE)
class Redeemed(Event):
    player: Player
    kind: items.KindOfItem


def _rarities(game: View) -> list[str]:
    return [kind.id for kind in game[items.KINDS].values() if kind.rare]


@rule.bar(Shopping)
def only_at_a_store(game: View, player: Player) -> str | None:
    return features.unless_at(game, player, features.STORE)


@rule.refuse(Buy)
def only_what_is_for_sale(game: View, buy: Buy) -> str | None:
    if game[STOCK][buy.kind].price is None or buy.kind not in game[items.KINDS]:
        return "Stores do not sell that."
    return items.no_room(game, buy.actor, (buy.kind,) * buy.count, ())


@rule.carry_out(Buy)
def the_store_sells(game: Game, buy: Buy) -> None:
    money.charge(game, buy)
    items.give(game, buy.actor, buy.kind, buy.count)


@rule.refuse(Sell)
def only_what_is_wanted(game: View, sell: Sell) -> str | None:
    if game[STOCK][sell.kind].resale is None:
        return "Stores do not buy that."
    return items.unless_carrying(game, sell.actor, sell.kind, sell.count)


@rule.carry_out(Sell)
def the_store_buys(game: Game, sell: Sell) -> None:
    items.use_up(game, sell.actor, sell.kind, sell.count)
    grant(game, sell.actor, sell.count * (game[STOCK][sell.kind].resale or 0))


@rule.bar(Redeem)
def it_takes_stars_and_room_for_any_rarity(game: View, player: Player) -> str | None:
    stars = (items.STAR,) * game[STARS_FOR_A_RARE_ITEM]
    if not (rarities := _rarities(game)):
        return "There are no Rare items."
    crowded = (items.no_room(game, player, (kind,), stars) for kind in rarities)
    return items.unless_carrying(game, player, items.STAR, len(stars)) or next(filter(None, crowded), None)


@rule.carry_out(Redeem)
def a_rarity_is_drawn(game: Game, redeem: Redeem) -> None:
    items.use_up(game, redeem.actor, items.STAR, game[STARS_FOR_A_RARE_ITEM])
    game.happen(Redeemed(redeem.actor, game.pick(_rarities(game))))


@rule.carry_out(Redeemed)
def it_is_handed_over(game: Game, redeemed: Redeemed) -> None:
    items.give(game, redeemed.player, redeemed.kind)


@rule.bar(UseFirstAidKit)
def a_kit_and_a_wound(game: View, player: Player) -> str | None:
    unhurt = None if game[wounds.WOUNDS, player] else "You have no wound."
    return items.unless_carrying(game, player, FIRST_AID_KIT) or unhurt


@rule.carry_out(UseFirstAidKit)
def the_kit_heals(game: Game, use: UseFirstAidKit) -> None:
    items.use_up(game, use.actor, FIRST_AID_KIT)
    wounds.heal(game, use.actor)


@rule.bar(UsePaintCan)
def a_can_and_a_square(game: View, player: Player) -> str | None:
    return items.unless_carrying(game, player, PAINT_CAN) or null_space.unless_on_a_board(game, player)


rule.options(UsePaintCan, "square")(boards.choice_of_spots)


@rule.refuse(UsePaintCan)
def only_where_one_is(game: View, use: UsePaintCan) -> str | None:
    return boards.unless_on(game, use.actor, use.square)


@rule.carry_out(UsePaintCan)
def the_can_paints(game: Game, use: UsePaintCan) -> None:
    items.use_up(game, use.actor, PAINT_CAN)
    game.happen(colors.Painted(use.square or game[boards.SQUARE, use.actor], use.colour))
