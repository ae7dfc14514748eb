"""A script that uses the parts of the API that no example does. A hat costs {fee} to wear."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from lawspeaker.engine import CANCEL, EVERYONE, OWNER, Action, Cancel, Event, Game, Illegal, Kind, Player, Rule, View
from lawspeaker.engine import Sender as From
from lawspeaker.games.nomic.rules import winning
from lawspeaker.games.nomic.rules.points import POINTS
from lawspeaker.procedure import choices
from lawspeaker.procedure.changes import Change

rule = Rule("wardrobe", "The wardrobe", includes=[choices.rule])
FEE = rule.setting("fee", Annotated[int, Meta(ge=0, le=9)], 1)


class Style(Kind):
    glamour: int


class Outfit(NamedTuple):
    style: str
    colour: str = "red"


@dataclass
class Bill:
    total: int


STYLES = rule.kinds("style", Style)
rule.add(STYLES, Style("fez", "Fez", glamour=3))
Colour = Literal["red", "blue"]


def the_rich(game: View, player: Player) -> list[Player]:
    return [other for other in game.players if game[POINTS, other] >= 50]


HATS = rule.pieces("hat", seen_by=OWNER)
WEARER = rule.attribute("wearer", of=Annotated[int, HATS], holds=Player, seen_by=EVERYONE, is_owner=True)
COLOUR = rule.attribute("colour", of=Player, holds=Colour | None, seen_by=the_rich)
CROWNING = rule.step("crowning")


@rule.action("wear {style}", seen_by=EVERYONE)
class Wear(Action):
    """Put a hat on."""

    style: Annotated[str, STYLES]


@rule.action("crown {player}", sender=From.EITHER, seen_by=EVERYONE)
class Crown(Change):
    """A new kind of change for proposals."""

    player: Player


@rule.event("{player} picks {colour}.", seen_by=OWNER, awaited="{player} picks a colour")
class Picks(choices.Choice):
    colour: Colour


@rule.event("{player} pays {amount}.", seen_by=EVERYONE)
class Pays(Event, kw_only=True):
    player: Player
    amount: int


@rule.carry_out(Wear)
def put_it_on(game: Game, wear: Wear) -> None:
    outfit = Outfit(wear.style)
    bill = Bill(game[FEE] * game[STYLES][outfit.style].glamour)
    if reason := game.attempt(Pays(player=wear.actor, amount=bill.total)):
        raise Illegal(f"No hat: {reason}")
    game[WEARER, game.create(HATS)] = wear.actor
    game.schedule(Picks(wear.actor, "red"), hours=1)


@rule.carry_out(Pays)
def pay(game: Game, pays: Pays) -> None:
    game[POINTS, pays.player] -= pays.amount
    if game[POINTS, pays.player] < 0:
        game.refuse("too poor")


@rule.carry_out(Picks)
def dye_it(game: Game, picks: Picks) -> None:
    game[COLOUR, picks.player] = picks.colour


@rule.carry_out(Crown)
def crown_them(game: Game, crown: Crown) -> None:
    game[POINTS, crown.player] += 100
    game.run(CROWNING)


@rule.during(CROWNING)
def hats_pay_out(game: Game) -> None:
    for player, hats in Counter(wearer for _, wearer in game.items(WEARER)).items():
        game[POINTS, player] += hats


@rule.replace(winning.Won)
def nobody_wins_bareheaded(game: Game, won: winning.Won) -> Cancel | None:
    return None if game.where(WEARER, won.player) else CANCEL
