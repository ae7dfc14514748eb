"""Who sees a thing. Whatever declares no audience is seen by nobody."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from lawspeaker.engine.view import View


class Crowd(Enum):
    EVERYONE = "everyone"
    OWNER = "its owner"
    NOBODY = "nobody"


EVERYONE = Crowd.EVERYONE
OWNER = Crowd.OWNER
NOBODY = Crowd.NOBODY

ADMIN = "the Admin"  # the viewer who sees everything; compared by identity, so no name can pass for it


def includes(audience: Container[str] | None, viewer: str | None) -> bool:
    """An audience of None is everyone."""
    return audience is None or viewer is ADMIN or viewer in audience


# A function gets the game and the event, piece or key, and returns those who see it.
Audience: TypeAlias = "Crowd | Callable[[View, Any], Iterable[str] | Crowd]"
