"""Things to keep track of, which a proposal declares with no code. They belong to its rule in words."""

import re
from collections.abc import Sequence
from typing import Literal

from lawspeaker.engine import Malformed, Player, Rule, Sender, View, core
from lawspeaker.engine.changes import Change
from lawspeaker.engine.house import ANYONE, ITS_OWNER, THE_HOST, Shape, Thing, things
from lawspeaker.engine.notation import Verbatim, notation_for, words_of
from lawspeaker.engine.references import AttributeId, declarations, stored_named
from lawspeaker.engine.remembering import remembered
from lawspeaker.engine.values import checked

rule = Rule("procedure/words", "Things declared in words")

MOST_CHOICES = 50


class Declaration(Change):
    def thing(self, game: View) -> Thing:
        raise NotImplementedError


@rule.action(
    "declare [{privacy}] {shape} {name} [for {scope}] [of {choices}] [starting at {start}] [changed by {changer}]",
    sender=Sender.EITHER,
)
class Declare(Declaration):
    """Keep track of something new. It may be changed by anyone, its owner, the host or an office's holder."""

    shape: Shape
    name: str
    privacy: Literal["public", "private"] = "public"
    scope: Literal["each player", "the game"] = "each player"
    choices: tuple[str, ...] = ()
    start: Verbatim | None = None
    changer: str = ANYONE

    def thing(self, game: View) -> Thing:
        shape, private = self.shape, self.privacy == "private"
        per_player = self.scope == "each player" and shape != "office"
        if (shape == "choice") != bool(self.choices):
            raise Malformed('A choice, and nothing else, lists its values: "declare choice hat of red, blue".')
        if len({words_of(choice) for choice in self.choices}) < len(self.choices) or len(self.choices) > MOST_CHOICES:
            raise Malformed(f"A choice has at most {MOST_CHOICES} values, all different.")
        if not per_player and (private or shape in ("currency", "item")):
            raise Malformed("Only what each player has can be private, a currency or an item.")
        thing = Thing(shape, _identifier(self.name), _changer(self.changer), private, per_player, self.choices)
        if self.start is not None:
            return thing._replace(start=checked(notation_for(thing.holds).read(game, self.start), thing.holds))
        first = self.choices[0] if self.choices else 0
        return thing._replace(start={"text": None, "office": None, "yes/no": False}.get(shape, first))


@rule.action("entrust {attribute} to {changer}", sender=Sender.EITHER)
class Entrust(Declaration):
    """Let anyone, its owner, the host or an office's holder adjust by hand what another rule keeps."""

    attribute: AttributeId
    changer: str

    def thing(self, game: View) -> Thing:
        if not stored_named(game, self.attribute).public:
            raise Malformed("A secret cannot be entrusted to anyone.")
        return Thing("entrusted", self.attribute, _changer(self.changer))


@remembered
def tracked(game: View) -> tuple[tuple[str, Thing], ...]:
    """Everything that the rules in words declare, each with the id of its attribute."""
    return tuple(
        (thing.name if thing.shape == "entrusted" else f"{standing.rule.id}.{thing.name}", thing)
        for standing in game.rules
        for thing in things(game[core.DECLARED, standing.rule.id])
    )


@rule.query
def officers(game: View) -> tuple[tuple[str, Player | None], ...]:
    """Each office by the name that a declaration knows it by, with its holder."""
    return tuple((thing.name, game[stored_named(game, id)]) for id, thing in tracked(game) if thing.shape == "office")


def declared_by(game: View, changes: Sequence[Change]) -> list[Thing]:
    """What some changes declare, once it is clear that their names and offices make sense together."""
    new = [change.thing(game) for change in changes if isinstance(change, Declaration)]
    if not new:
        return []
    taken = [stored.name for stored in declarations(game)]
    offices = [*dict(officers(game)), *(thing.name for thing in new if thing.shape == "office")]
    for thing in new:
        if thing.name in taken:
            raise Malformed(f'The game keeps something called "{thing.name}" already. Choose another name.')
        taken.append(thing.name)
        if thing.changer not in (ANYONE, ITS_OWNER, THE_HOST, *offices):
            raise Malformed(f'"{thing.changer}" is no office. Say anyone, owner, host, or an office that is declared.')
    return new


def _identifier(name: str) -> str:
    identifier = "_".join(words_of(name))
    if not re.fullmatch(r"[^\W\d]\w{0,39}", identifier):
        raise Malformed("The name of a thing to track begins with a letter, and has at most 40 characters.")
    return identifier


def _changer(words: str) -> str:
    changer = _identifier(re.sub(r"(?i)^(?:the|its|their) ", "", words))
    return ANYONE if changer in ("anybody", "everyone", "any_player") else changer
