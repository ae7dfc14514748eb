"""A square has at most one feature. At the start there are Stores on A1, A21, M11 and M31, the Bank on M20, the Star
Capture Portal on A30, and trapdoors on A13, A27, M8 and M33."""

from typing import Annotated

from lawspeaker.engine import EVERYONE, Event, Game, Kind, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import Square

rule = Rule("nomopoly/features", "Features", needs=[boards.rule])


class Feature(Kind):
    home_board: str
    rebuilds_itself: bool = False  # whether its own rule says what follows its loss


FEATURES = rule.kinds("feature", Feature)
FeatureKind = Annotated[str, FEATURES]
STORE = rule.add(FEATURES, Feature("store", "Store", "a"))
BANK = rule.add(FEATURES, Feature("bank", "Bank", "m"))
PORTAL = rule.add(FEATURES, Feature("portal", "Star Capture Portal", "a"))
TRAPDOOR = rule.add(FEATURES, Feature("trapdoor", "trapdoor", "a"))
AT_THE_START = {STORE: "a1 a21 m11 m31", BANK: "m20", PORTAL: "a30", TRAPDOOR: "a13 a27 m8 m33"}

FEATURE = rule.attribute("feature", of=Square, holds=FeatureKind | None, seen_by=EVERYONE)


@rule.event("{square} is now the site of a {feature}.", seen_by=EVERYONE)
class Sited(Event):
    feature: FeatureKind
    square: Square


@rule.query
def is_vacant(game: View, square: Square) -> bool:
    """Whether a feature or a building could go there."""
    return game[FEATURE, square] is None


def within_reach(game: View, player: Player, feature: str) -> bool:
    return any(game[FEATURE, square] == feature for square in boards.locations(game, player, "acting"))


def unless_at(game: View, player: Player, feature: str) -> str | None:
    return None if within_reach(game, player, feature) else f"You are not at a {FEATURES.label(game, feature)}."


def site_at_random(game: Game, feature: str, board: str) -> Square | None:
    """None if that board has no vacant square."""
    vacant = [square for square in boards.track(game, board) if is_vacant(game, square)]
    if not vacant:
        return None
    square = game.pick(vacant)
    game.happen(Sited(feature, square))
    return square


@rule.on_enact
def set_them_out(game: Game) -> None:
    for feature, squares in AT_THE_START.items():
        for square in squares.split():
            if boards.exists(game, square):
                game[FEATURE, square] = feature


@rule.carry_out(Sited)
def there_it_stands(game: Game, sited: Sited) -> None:
    game[FEATURE, sited.square] = sited.feature


@rule.whenever(core.NUMBER)
def a_repealed_feature_goes(game: Game) -> None:
    for square, feature in game.items(FEATURE):
        if feature not in game[FEATURES]:
            game[FEATURE, square] = None


@rule.adjust(boards.notes)
def features_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    feature = game[FEATURE, square]
    return (*notes, FEATURES.label(game, feature)) if feature else notes
