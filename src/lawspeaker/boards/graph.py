"""A board of named places, joined by two-way links and grouped in regions."""

from collections.abc import Sequence

import msgspec

from lawspeaker.engine import Notation, View
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import unquoted, words_of


class Node(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str
    region: str
    x: int
    y: int  # upward
    adjacent: tuple[str, ...]


class Region(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: str


class _Described(msgspec.Struct, forbid_unknown_fields=True):
    regions: tuple[Region, ...]
    nodes: tuple[Node, ...]


class Graph:
    """Lists of places come in board order, which is that of the description."""

    def __init__(self, description: bytes) -> None:
        described = msgspec.json.decode(description, type=_Described)
        self.nodes = {node.id: node for node in described.nodes}
        self.regions = {region.id: region for region in described.regions}
        self.order = {place: at for at, place in enumerate(self.nodes)}
        self.neighbours = {node.id: node.adjacent for node in described.nodes}
        self.members = {
            region: tuple(node.id for node in described.nodes if node.region == region) for region in self.regions
        }
        steps = [(here, there) for here, beside in self.neighbours.items() for there in beside]
        for here, there in steps:
            if here not in self.neighbours.get(there, ()):
                raise ValueError(f"The link from {here} to {there} does not lead back.")
        self.links = tuple((here, there) for here, there in steps if self.order[here] < self.order[there])


class Nodes(Notation[str]):
    """A place, typed as its id or its name."""

    control = "place"

    def __init__(self, graph: Graph, noun: str) -> None:
        self.noun = noun
        self.names = {node.id: node.name for node in graph.nodes.values()}
        self._by_letters = {_letters(words): id for id, name in self.names.items() for words in (id, name)}

    def read(self, view: View, text: str) -> str:
        place = self._by_letters.get(_letters(text))
        if place is None:
            raise unknown(self.noun, unquoted(text), [*self.names.values(), *self.names])
        return place

    def write(self, view: View, value: str) -> str:
        return value

    def spell(self, value: str) -> str:
        return self.names.get(value, value)

    def options(self, view: View) -> Sequence[str]:
        return list(self.names)


def _letters(text: str) -> str:
    return "".join(words_of(text)).removeprefix("the")
