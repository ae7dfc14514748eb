"""The board is a unicycle of 42 linked territories in six Parts, called Wheel, Axle, Pedals, Fork, Throat
and Seat. Each territory has one holder, even while no Gnome stands on it. A player who holds
land is a Party, and a Party that holds a whole Part controls it.

A player who leaves the game abandons their land. Its Gnomes stay to defend it."""

from importlib.resources import files
from typing import Annotated

from lawspeaker.boards.graph import Graph, Nodes
from lawspeaker.engine import EVERYONE, Count, Game, Player, Rule, View, core, counted
from lawspeaker.engine.notation import OneOf

rule = Rule("unicycle/board", "The board")

GRAPH = Graph(files(__package__).joinpath("board.json").read_bytes())
TERRITORIES = Nodes(GRAPH, "territory")
Territory = Annotated[str, TERRITORIES]
Part = Annotated[str, OneOf({part: part for part in GRAPH.regions})]
NAMES = TERRITORIES.names
LONGEST_MENU = 100  # of numbers of Gnomes

HOLDER = rule.attribute("holder", of=Territory, holds=Player | None, seen_by=EVERYONE)
GNOMES = rule.attribute("gnomes", of=Territory, holds=Count, default=0, seen_by=EVERYONE)


def land_of(game: View, player: Player) -> list[Territory]:
    """In board order."""
    return sorted(game.where(HOLDER, player), key=GRAPH.order.__getitem__)


def parties(game: View) -> list[Player]:
    return [player for player in game.players if game.where(HOLDER, player)]


def controller(game: View, part: Part) -> Player | None:
    first, *rest = GRAPH.members[part]
    holder = game[HOLDER, first]
    for territory in rest:
        if game[HOLDER, territory] != holder:
            return None
    return holder


def up_to(most: int) -> range:
    """Numbers of Gnomes to offer, the largest first."""
    return range(most, 0, -max(most // LONGEST_MENU, 1))


def unless_held(game: View, player: Player, territory: Territory) -> str | None:
    return None if game[HOLDER, territory] == player else f"You do not hold {NAMES[territory]}."


def garrison(game: View, territory: Territory) -> str:
    holder, gnomes = game[HOLDER, territory], counted(game[GNOMES, territory], "Gnome")
    return f"{holder}: {gnomes}" if holder else f"Abandoned: {gnomes}"


@rule.after(core.Left)
def a_leaver_abandons_their_land(game: Game, left: core.Left) -> None:
    for territory in game.where(HOLDER, left.player):
        game[HOLDER, territory] = None


@rule.adjust(core.places)
def list_the_territories(game: View, places: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    def described(territory: Territory) -> str:
        return f"{NAMES[territory]}. {garrison(game, territory)}. Next to {', '.join(GRAPH.neighbours[territory])}"

    return (*places, *((territory, described(territory)) for territory in NAMES))
