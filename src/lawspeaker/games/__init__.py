"""The installed games. A package publishes one under the entry point group `lawspeaker.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from lawspeaker.engine import Catalogue
from lawspeaker.engine.errors import unknown


@cache
def _published() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="lawspeaker.games")}


def names() -> list[str]:
    return sorted(_published())


def load(name: str) -> Catalogue:
    point = _published().get(name.strip().lower())
    if point is None:
        raise unknown("game", name, names())
    catalogue: Catalogue = point.load()
    return catalogue
