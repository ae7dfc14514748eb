"""General actions with which the players carry out a rule in words themselves."""

import re
from typing import Annotated, Any

from msgspec import Meta

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    OWNER,
    PLAYERS,
    Action,
    Attribute,
    Event,
    Game,
    Malformed,
    Notation,
    Player,
    Prose,
    Rule,
    Sender,
    View,
)
from lawspeaker.engine.house import ANYONE, ITS_OWNER, THE_HOST
from lawspeaker.engine.notation import Verbatim
from lawspeaker.engine.references import AttributeId, stored_named
from lawspeaker.engine.values import checked
from lawspeaker.procedure import edits, words

rule = Rule("procedure/by-hand", "Rules carried out by hand", includes=[edits.rule])

MOST_DICE, MOST_FACES, MOST_SEALS = 100, 1_000_000, 100

SEALS = rule.pieces("seal", seen_by=EVERYONE)
Sealed = Annotated[int, SEALS]
SEALER = rule.attribute("sealer", of=Sealed, holds=Player, seen_by=EVERYONE, is_owner=True)
LABEL = rule.attribute("label", of=Sealed, holds=str, seen_by=EVERYONE)
SECRET = rule.attribute("secret", of=Sealed, holds=Prose, default="", seen_by=OWNER)


class Handfuls(Notation[tuple[int, int]]):
    pattern = r"\d{0,9} ?d ?\d{1,9}"

    def read(self, view: View, text: str) -> tuple[int, int]:
        found = re.fullmatch(r"(\d{0,9}) ?d ?(\d{1,9})", text.lower())
        if not found or not (1 <= int(found[1] or 1) <= MOST_DICE and 1 <= int(found[2]) <= MOST_FACES):
            raise Malformed(f"Write dice like 2d6: up to {MOST_DICE} of them, with up to {MOST_FACES:,} faces.")
        return int(found[1] or 1), int(found[2])

    def spell(self, value: tuple[int, int]) -> str:
        return f"{value[0]}d{value[1]}"


@rule.action(
    "adjust {attribute} [of {key}] [by {amount}] [to {value}] [because {reason}]", seen_by=OWNER, sender=Sender.EITHER
)
class Adjust(Action):
    """Change something that a rule in words tracks: by an amount, or to a value. It is yours unless you say whose."""

    attribute: AttributeId
    key: Verbatim | None = None
    amount: int | None = None
    value: Verbatim | None = None
    reason: str | None = None


@rule.action("transfer {amount} {attribute} to {recipient} [because {reason}]", seen_by=OWNER)
class Transfer(Action):
    """Give another player some of your currency or items."""

    attribute: AttributeId
    amount: Annotated[int, Meta(ge=1)]
    recipient: Player
    reason: str | None = None


@rule.action("roll {dice} [for {reason}]", seen_by=EVERYONE, sender=Sender.EITHER)
class Roll(Action):
    """Roll dice where everyone sees them, such as 2d6."""

    dice: Annotated[tuple[int, int], Handfuls()]
    reason: str | None = None


@rule.action("seal {label}: {secret}", text="You seal this: {secret}", seen_by=OWNER)
class Seal(Action):
    """Give the Admin a secret to keep. Everyone sees its label, and you can prove later what it was."""

    label: str
    secret: Prose


@rule.action("reveal {seal}", seen_by=EVERYONE)
class Reveal(Action):
    """Show everyone a secret that you sealed."""

    seal: Sealed


def those_told(game: View, told: "Told") -> Any:
    return told.audience or EVERYONE


@rule.event("{actor} {deed}.", seen_by=those_told)
class Told(Event):
    actor: Player
    deed: Prose
    audience: tuple[Player, ...] = ()


@rule.event("{actor} reveals {seal}: {secret}", seen_by=EVERYONE)
class Revealed(Event):
    actor: Player
    seal: Sealed
    secret: Prose


def _because(reason: str | None) -> str:
    return f" ({reason})" if reason else ""


def _place(game: View, adjust: Adjust) -> tuple[Any, Any]:
    cell = stored_named(game, adjust.attribute)
    own = adjust.key is None and isinstance(cell, Attribute) and cell.keys is PLAYERS and adjust.actor != HOST
    return edits.locate(game, adjust.attribute, adjust.actor if own else adjust.key)


def _owner(game: View, cell: Any, key: Any) -> Any:
    if not isinstance(cell, Attribute):
        return game[cell]  # an office is its holder's to hand on
    owners = getattr(cell.keys, "owner", None)
    return game[owners, key] if owners else key


@rule.options(Adjust, "attribute")
def things_tracked(game: View, actor: Player) -> list[str]:
    return [attribute for attribute, _ in words.tracked(game) if attribute in game.law.stored]


@rule.options(Transfer, "attribute")
def currencies_and_items(game: View, actor: Player) -> list[str]:
    return [attribute for attribute, thing in words.tracked(game) if thing.shape in ("currency", "item")]


@rule.bar(Adjust)
def something_must_be_tracked(game: View, actor: Player) -> str | None:
    return None if things_tracked(game, actor) else "No rule in words tracks anything. A proposal can declare it."


@rule.bar(Transfer)
def something_must_be_transferable(game: View, actor: Player) -> str | None:
    return None if currencies_and_items(game, actor) else "No rule in words declares a currency or an item."


@rule.refuse(Adjust)
def only_those_whom_its_rule_names(game: View, adjust: Adjust) -> str | None:
    cell, key = _place(game, adjust)
    allowed: set[Any] = set()
    offices = dict(words.officers(game))
    for attribute, thing in words.tracked(game):
        if attribute == adjust.attribute:
            named = {ANYONE: game.players, THE_HOST: [HOST], ITS_OWNER: [_owner(game, cell, key)]}
            allowed.update(named.get(thing.changer, [offices.get(thing.changer)]))
    if not allowed:
        return f"The Admin keeps {cell.name}. Only a proposal can edit it, or entrust it to the players."
    return None if adjust.actor in allowed else f"Its rule does not let you adjust that {cell.name}."


@rule.refuse(Adjust)
def by_an_amount_or_to_a_value(game: View, adjust: Adjust) -> str | None:
    cell, key = _place(game, adjust)
    if (adjust.amount is None) == (adjust.value is None):
        raise Malformed('Say either "by" an amount or "to" a value.')
    if adjust.value is not None:
        edits.value_for(game, cell, adjust.value)
    elif type(cell.default) is not int:
        return f'"{cell.name}" is not a number, so give it a value with "to".'
    elif game.sees(cell, key):
        checked(game[cell, key] + adjust.amount, cell.holds)
    return None


@rule.carry_out(Adjust)
def adjust_it(game: Game, adjust: Adjust) -> None:
    cell, key = _place(game, adjust)
    if adjust.value is not None:
        game[cell, key] = edits.value_for(game.view(adjust.actor), cell, adjust.value)
        how = f"to {cell.notation.label(game, game[cell, key])}"
    else:
        game[cell, key] = edits.total(game, cell, key, adjust.amount or 0)
        how = f"by {adjust.amount:+}" + (f", to {game[cell, key]}" if cell.public else "")
    what = f"adjusts the {cell.name}" + (f" of {cell.keys.label(game, key)}" if isinstance(cell, Attribute) else "")
    _tell(game, adjust.actor, cell.public, key, what, f"{what} {how}{_because(adjust.reason)}")


@rule.refuse(Transfer)
def only_what_you_hold_is_transferred(game: View, transfer: Transfer) -> str | None:
    cell = stored_named(game, transfer.attribute)
    if transfer.attribute not in currencies_and_items(game, transfer.actor):
        return f'"{cell.name}" is no currency or item that a rule in words declares.'
    if transfer.recipient == transfer.actor:
        return "That is yours already."
    held = game[cell, transfer.actor]
    return f"You have only {held} {cell.name}." if held < transfer.amount else None


@rule.carry_out(Transfer)
def hand_it_over(game: Game, transfer: Transfer) -> None:
    cell, recipient = stored_named(game, transfer.attribute), transfer.recipient
    game[cell, transfer.actor] -= transfer.amount
    game[cell, recipient] += transfer.amount
    detail = f"gives {transfer.amount} {cell.name} to {recipient}{_because(transfer.reason)}"
    _tell(game, transfer.actor, cell.public, recipient, f"gives some {cell.name} to {recipient}", detail)


def _tell(game: Game, actor: Player, public: bool, other: Player, outline: str, detail: str) -> None:
    """Everyone learns that a private thing was touched, and only those concerned learn how."""
    game.happen(Told(actor, detail if public else outline))
    if not public:
        game.happen(Told(actor, detail, tuple(dict.fromkeys((actor, other)))))


@rule.carry_out(Roll)
def roll_in_public(game: Game, roll: Roll) -> None:
    count, faces = roll.dice
    dice = game.dice(count, faces)
    total = f" = {sum(dice)}" if count > 1 else ""
    game.happen(Told(roll.actor, f"rolls {count}d{faces}{_because(roll.reason)}: {' + '.join(map(str, dice))}{total}"))


@rule.names(SEALS)
def by_number_and_label(game: View, seal: Sealed) -> str:
    return f'seal {seal} "{game[LABEL, seal]}"'


@rule.options(Reveal, "seal")
def own_seals(game: View, player: Player) -> list[Sealed]:
    return game.where(SEALER, player)


@rule.bar(Seal)
def so_many_seals_at_once(game: View, player: Player) -> str | None:
    return f"You may hold {MOST_SEALS} seals. Reveal one first." if len(own_seals(game, player)) >= MOST_SEALS else None


@rule.carry_out(Seal)
def keep_the_secret(game: Game, sealing: Seal) -> None:
    seal = game.create(SEALS)
    game[SEALER, seal], game[LABEL, seal], game[SECRET, seal] = sealing.actor, sealing.label, sealing.secret
    game.happen(Told(sealing.actor, f"gives the Admin a secret to keep, as {SEALS.label(game, seal)}"))


@rule.bar(Reveal)
def a_seal_must_be_held(game: View, player: Player) -> str | None:
    return None if own_seals(game, player) else "You have sealed nothing."


@rule.refuse(Reveal)
def only_the_sealer_reveals(game: View, reveal: Reveal) -> str | None:
    return None if game[SEALER, reveal.seal] == reveal.actor else "That seal is not yours."


@rule.carry_out(Reveal)
def break_the_seal(game: Game, reveal: Reveal) -> None:
    game.happen(Revealed(reveal.actor, reveal.seal, game[SECRET, reveal.seal]))
    game.destroy(SEALS, reveal.seal)
