"""Two players, wherever they are, may swap dollars, Monopoly Money and whatever can be traded. One makes an offer and
the other accepts it, and then all of it changes hands or none does. Only those two know of an open offer. It lapses
after {offer_hours}, and a new offer to the same player replaces it."""

import re
from collections import Counter
from typing import Annotated

from lawspeaker.engine import EVERYONE, Action, Event, Game, Malformed, Notation, Player, Rule, View, core, listed
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import singulars, words_of
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.things import items, money, monopoly_money
from lawspeaker.games.nomopoly.rules.things.monopoly_money import MONOPOLY_MONEY, MonopolySums, monopoly_dollars
from lawspeaker.procedure.money import dollars, pay, spendable

DOLLARS, MONOPOLY_DOLLARS = "$", "M$"


class Lots(Notation[tuple[tuple[str, int], ...]]):
    """So many of each ware, typed as: 2 Logs, $500, M$200, #12."""

    pattern = r"[^\n]{1,500}?"
    label_is_fixed = False

    def read(self, view: View, text: str) -> tuple[tuple[str, int], ...]:
        counts: Counter[str] = Counter()
        for words in re.split(r",(?!\d{3}\b) ?(?:and )?| and ", text) if text.lower() != "nothing" else ():
            ware, count = self._one(view, words.strip())
            counts[ware] += count
        return tuple((+counts).items())

    def _one(self, view: View, words: str) -> tuple[str, int]:
        if currency := re.match(r"m?\$", words, re.IGNORECASE):
            return currency[0].upper(), MonopolySums().read(view, words)
        counted = re.match(r"(\d{1,3}) (?:x )?|an? ", words, re.IGNORECASE)
        count, name = (int(counted[1] or 1), words[counted.end() :]) if counted else (1, words)
        known, wanted = dict(wares(view)), singulars(name)
        named = [ware for ware, label in known.items() if words_of(label) in wanted]
        numbered = [ware for ware in re.findall(r"#\d+", name) if ware in known]
        if named or numbered:
            return (named or numbered)[0], count
        if not re.search(r"[^\d,]", name):
            raise Malformed("Name what is to be traded, like this: 2 Logs, $500, M$200")
        raise unknown("thing to trade", name, known.values())

    def write(self, view: View, value: tuple[tuple[str, int], ...]) -> str:
        return ", ".join(described(view, ware, count) for ware, count in value) or "nothing"

    def label(self, view: View, value: tuple[tuple[str, int], ...]) -> str:
        return listed(described(view, ware, count) for ware, count in value) or "nothing"


Goods = Annotated[tuple[tuple[str, int], ...], Lots()]


def _the_two(game: View, about: "tuple[Player, Player] | Dealing | Lapses") -> tuple[Player, ...]:
    if isinstance(about, tuple):
        return about
    return (about.actor if isinstance(about, Dealing) else about.player), about.partner


rule = Rule("nomopoly/trading", "Trading", needs=[calendar.rule, items.rule, money.rule, monopoly_money.rule])
OFFER_HOURS = rule.hours("offer_hours", 72)
# By who offers it and to whom. An offer has at least one of the two.
OFFERED = rule.attribute("offered", of=tuple[Player, Player], holds=Goods, default=(), seen_by=_the_two)
ASKED = rule.attribute("asked", of=tuple[Player, Player], holds=Goods, default=(), seen_by=_the_two)


class Dealing(Action):
    partner: Player


@rule.action(
    "offer {gives} to {partner} [for {takes}]",
    "trade {gives} to {partner} for {takes}",
    "give {gives} to {partner}",
    "pay {gives} to {partner}",
    text="{actor} offers {gives} to {partner} for {takes}.",
    seen_by=_the_two,
)
class Offer(Dealing):
    """Offer a trade. List things with commas: 2 Logs, $500, M$200."""

    gives: Goods
    takes: Goods = ()


@rule.action("accept [the] offer from {partner}", seen_by=_the_two)
class AcceptOffer(Dealing):
    """Make the trade that a player has offered you."""


@rule.action("decline [the] offer from {partner}", text="{actor} declines the offer from {partner}.", seen_by=_the_two)
class Decline(Dealing):
    """Turn an offer down."""


@rule.action("cancel [my] offer to {partner}", text="{actor} cancels the offer to {partner}.", seen_by=_the_two)
class CancelOffer(Dealing):
    """Take back an offer."""


@rule.event(
    "The offer from {player} to {partner} lapses.", seen_by=_the_two, awaited="{player}'s offer to {partner} lapses"
)
class Lapses(calendar.Expiry):
    player: Player
    partner: Player


@rule.event("{player} trades {gives} to {partner} for {takes}.", seen_by=EVERYONE)
class Traded(Event):
    player: Player
    partner: Player
    gives: Goods
    takes: Goods


@rule.event(seen_by=EVERYONE)
class Delivered(Event):
    """One ware of a trade. A rule that adds to `wares` carries this out for its own."""

    giver: Player
    taker: Player
    ware: str
    count: int


@rule.query
def wares(game: View) -> tuple[tuple[str, str], ...]:
    """Whatever can be traded besides money, each with its name."""
    kinds = {kind.id: kind for kind in game[items.KINDS].values() if kind.tradeable}
    singles = [item for kind in kinds.values() if kind.distinct for item in game.where(items.KIND, kind.id)]
    alike = ((kind.id, kind.name) for kind in kinds.values() if not kind.distinct)
    return (*alike, *((f"#{item}", items.handle(game, item)) for item in singles))


@rule.query
def holding(game: View, player: Player, ware: str) -> int:
    """How much of a ware a player could hand over."""
    if ware == DOLLARS:
        return spendable(game, player)
    return game[MONOPOLY_MONEY, player] if ware == MONOPOLY_DOLLARS else len(_items(game, player, ((ware, None),)))


def described(game: View, ware: str, count: int) -> str:
    if ware in (DOLLARS, MONOPOLY_DOLLARS):
        return dollars(count) if ware == DOLLARS else monopoly_dollars(count)
    name = dict(wares(game)).get(ware, ware)
    return name if count == 1 else f"{count} x {name}"


def is_open(game: View, player: Player, partner: Player) -> bool:
    return bool(game[OFFERED, (player, partner)] or game[ASKED, (player, partner)])


def offering_to(game: View, player: Player) -> list[Player]:
    return [other for other in game.players if is_open(game, other, player)]


def offered_by(game: View, player: Player) -> list[Player]:
    return [other for other in game.players if is_open(game, player, other)]


def _items(game: View, player: Player, goods: tuple[tuple[str, int | None], ...]) -> list[items.Item]:
    carried = [item for item in items.held(game, player) if items.kind_of(game, item).tradeable]
    return [
        item
        for ware, count in goods
        for item in [item for item in carried if ware in (game[items.KIND, item], f"#{item}")][:count]
    ]


def _shortage(game: View, player: Player, goods: Goods) -> str | None:
    lacking = [described(game, ware, count) for ware, count in goods if holding(game, player, ware) < count]
    return f"{player} cannot hand over {listed(lacking)}." if lacking else None


def _close(game: Game, player: Player, partner: Player) -> None:
    game[OFFERED, (player, partner)] = game[ASKED, (player, partner)] = ()
    game.cancel(Lapses(player, partner))


@rule.refuse(Offer)
def only_what_one_has(game: View, offer: Offer) -> str | None:
    if offer.partner == offer.actor or not (offer.gives or offer.takes):
        return "Offer something to another player, or ask them for something."
    return _shortage(game, offer.actor, offer.gives)


@rule.carry_out(Offer)
def it_stands_for_a_while(game: Game, offer: Offer) -> None:
    game[OFFERED, (offer.actor, offer.partner)], game[ASKED, (offer.actor, offer.partner)] = offer.gives, offer.takes
    game.schedule(Lapses(offer.actor, offer.partner), hours=game[OFFER_HOURS])


@rule.bar(AcceptOffer)
@rule.bar(Decline)
def only_with_an_offer_in_hand(game: View, player: Player) -> str | None:
    return None if offering_to(game, player) else "Nobody has made you an offer."


@rule.bar(CancelOffer)
def only_with_an_offer_out(game: View, player: Player) -> str | None:
    return None if offered_by(game, player) else "You have made no offer."


@rule.refuse(Dealing)
def the_offer_must_be_open(game: View, dealing: Dealing) -> str | None:
    pair = (dealing.actor, dealing.partner) if isinstance(dealing, CancelOffer) else (dealing.partner, dealing.actor)
    return None if isinstance(dealing, Offer) or is_open(game, *pair) else "There is no such offer."


@rule.refuse(AcceptOffer)
def all_or_nothing(game: View, accept: AcceptOffer) -> str | None:
    pair = (accept.partner, accept.actor)
    sides = {accept.partner: game[OFFERED, pair], accept.actor: game[ASKED, pair]}
    kinds = {who: tuple(items.stack(game, item) for item in _items(game, who, goods)) for who, goods in sides.items()}
    for player, other in (pair, pair[::-1]):
        if reason := _shortage(game, player, sides[player]) or items.no_room(game, player, kinds[other], kinds[player]):
            return reason
    return None


@rule.carry_out(AcceptOffer)
def the_trade_is_made(game: Game, accept: AcceptOffer) -> None:
    pair = (accept.partner, accept.actor)
    traded = Traded(*pair, game[OFFERED, pair], game[ASKED, pair])
    _close(game, *pair)
    game.happen(traded)


@rule.carry_out(Traded)
def everything_changes_hands(game: Game, traded: Traded) -> None:
    sides = ((traded.player, traded.partner, traded.gives), (traded.partner, traded.player, traded.takes))
    # Both let go first, so that each has the room that was reckoned on.
    leaving = [(item, giver, taker) for giver, taker, goods in sides for item in _items(game, giver, goods)]
    for item, _, _ in leaving:
        game[items.HOLDER, item] = "trade:"
    for item, giver, taker in leaving:
        if not game.happen(items.Passed(item, giver, taker)):
            game.destroy(items.ITEMS, item)
    for giver, taker, goods in sides:
        for ware, count in goods:
            game.happen(Delivered(giver, taker, ware, count))


@rule.carry_out(Delivered)
def money_is_paid(game: Game, delivered: Delivered) -> None:
    if delivered.ware == DOLLARS:
        pay(game, delivered.giver, delivered.count, to=delivered.taker)
    elif delivered.ware == MONOPOLY_DOLLARS:
        game[MONOPOLY_MONEY, delivered.giver] -= delivered.count
        game[MONOPOLY_MONEY, delivered.taker] += delivered.count


@rule.carry_out(Decline)
def it_is_turned_down(game: Game, decline: Decline) -> None:
    _close(game, decline.partner, decline.actor)


@rule.carry_out(CancelOffer)
def it_is_taken_back(game: Game, cancel: CancelOffer) -> None:
    _close(game, cancel.actor, cancel.partner)


@rule.carry_out(Lapses)
def it_runs_out(game: Game, lapses: Lapses) -> None:
    _close(game, lapses.player, lapses.partner)


@rule.after(core.Left)
def offers_to_a_leaver_go(game: Game, left: core.Left) -> None:
    for lapses, _ in game.timers(Lapses):
        if not is_open(game, lapses.player, lapses.partner):
            game.cancel(lapses)
