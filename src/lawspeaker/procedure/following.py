"""Where votes lead when some follow others."""

from collections.abc import Callable, Collection

from lawspeaker.engine import Player


def deciders(
    voters: Collection[Player], follows: Callable[[Player], Player | None], electorate: Collection[Player]
) -> dict[Player, Player | None]:
    """Whose ballot decides for each voter. Nobody's, if it leads out of the electorate or round in a circle."""
    found: dict[Player, Player | None] = {}
    eligible = set(electorate)
    for voter in voters:
        chain = []
        while voter not in found:
            chain.append(voter)
            other = follows(voter)
            found[voter] = None if other else voter  # and None it stays, if the chain comes back here
            if other in eligible:
                voter = other
        found.update(dict.fromkeys(chain, found[voter]))
    return {voter: found[voter] for voter in voters}
