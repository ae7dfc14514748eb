"""What stands for each thing on a square.

Whatever a rule notes on a square gets a mark. A thing with no emblem here gets its initial or a pin, so neither a new
amendment nor a player's own rule has to be named.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from lawspeaker.engine import Player, View
from lawspeaker.engine.errors import short_id
from lawspeaker.engine.parameters import Kind
from lawspeaker.games.nomopoly.rules.board import boards, features, square_conditions
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins
from lawspeaker.games.nomopoly.rules.things import buildings, items

PIN = "📌"
# By the id of a kind of thing, or of the rule that notes it.
EMBLEMS = {
    "store": "🏪",
    "bank": "🏦",
    "portal": "🌀",
    "trapdoor": "🕳️",
    "parlor": "🍕",
    "church": "⛪",
    "shed": "🛖",
    "magic-shop": "🔮",
    "deluxe-magic-shop": "🏰",
    "cloud": "🌩️",
    "robot": "🤖",
    "dweeble": "🐛",
    "pet": "🐾",
    "zombie": "🧟",
    "tree-spirit": "👻",
    "timebomb": "💣",
    "ax": "🪓",
    "log": "🪵",
    "star": "⭐",
    "key": "🔑",
    "first-aid-kit": "⛑️",
    "paint-can": "🎨",
    "warp-bubble": "🫧",
    "jetpack": "🚀",
    "band-aid": "🩹",
    "pizza": "🍕",
    "slice": "🍕",
    "zombie-orb": "🧿",
    "dewrag": "🧢",
    "marker": "🔖",
    "scroll": "📜",
    "book": "📕",
    "cards": "🃏",
    "trees": "🌲",
    "stars": "✨",
    "snowblasted": "❄️",
    "slippery": "💧",
    "dirty": "💩",
    "square-ownership": "🚩",
}
MEANINGS = {"trees": "Tree", "stars": "Stars in the Portal", "cards": "Card", "square-ownership": "Owned"}


class Mark(NamedTuple):
    emblem: str
    meaning: str


def of_kind(kind: Kind) -> Mark:
    return Mark(EMBLEMS.get(kind.id, kind.name[:1].upper()), kind.name)


def initials(view: View, player: Player) -> str:
    """As few letters as tell a player from the others or, failing that, their seat."""

    def shortenings(name: str) -> tuple[str, ...]:
        return name[:1].upper(), name[:1].upper() + name.split()[-1][: 2 if name[-2:].isdigit() else 1], name[:2]

    others = [shortenings(other) for other in view.players if other != player]
    words = player.split()
    for at, short in enumerate(shortenings(player)):
        is_apt = (at > 0 or not words[-1].isdigit()) and (at != 1 or len(words) > 1)
        if is_apt and all(short != theirs[at] for theirs in others):
            return short
    return f"{player[:1].upper()}{view.players.index(player) + 1}"


def _feature(view: View, square: Square) -> Iterable[Mark]:
    return [of_kind(view[features.FEATURES][view[features.FEATURE, square] or ""])]


def _building(view: View, square: Square) -> Iterable[Mark]:
    return [of_kind(view[buildings.DESIGNS][view[buildings.BUILDING, square] or ""])]


def _loose_items(view: View, square: Square) -> Iterable[Mark]:
    return dict.fromkeys(of_kind(items.kind_of(view, item)) for item in items.held(view, items.on_the_ground(square)))


def _creatures(view: View, square: Square) -> Iterable[Mark]:
    species = (view[creatures.SPECIES, creature] for creature in creatures.on(view, square))
    return [of_kind(view[creatures.SPECIES_KINDS][kind]) for kind in species if kind != evil_twins.TWIN]


def _conditions(view: View, square: Square) -> Iterable[Mark]:
    states = (square_conditions.SNOWBLASTED, square_conditions.SLIPPERY, square_conditions.DIRTY)
    return [Mark(EMBLEMS[state.name], state.name.title()) for state in states if view[state, square]]


def _drawn_otherwise(view: View, square: Square) -> Iterable[Mark]:
    return ()


_BY_RULE: dict[str, Callable[[View, Square], Iterable[Mark]]] = {
    "features": _feature,
    "buildings": _building,
    "items": _loose_items,
    "creatures": _creatures,
    "square-conditions": _conditions,
    "pizza": lambda view, square: [Mark("🫃", "Large belly")],
    **dict.fromkeys(("colors", "graffiti", "ladders", "shops"), _drawn_otherwise),
}


def on(view: View, square: Square) -> tuple[tuple[str, ...], list[Mark]]:
    """A square's notes, and the marks of the rules that added to them."""
    notes, marks = boards.notes.answer(view, square), list[Mark]()
    for binding in view.law.adjustments.get(boards.notes.id, ()):
        earlier, notes = notes, binding.run(view, notes, square)
        if notes == earlier:
            continue
        author = binding.clause.rule if binding.clause else binding.rule
        if author.startswith("nomopoly/") and short_id(author) in _BY_RULE:
            marks += _BY_RULE[short_id(author)](view, square)
        else:
            rule = short_id(binding.rule)
            marks.append(Mark(EMBLEMS.get(rule, PIN), MEANINGS.get(rule) or view.law.holders[binding.rule].title))
    return notes, marks
