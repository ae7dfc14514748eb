"""When the last feature of a kind is lost, it is set up again at once, empty, on a random square of the same board that
has no feature or building. So is any kind that is lost already. If there is no such square, nothing happens."""

from lawspeaker.engine import Game, Rule
from lawspeaker.games.nomopoly.rules.board import boards, features, square_changes
from lawspeaker.games.nomopoly.rules.board.features import FEATURE, FEATURES

rule = Rule("nomopoly/rule-accessibility", "Nothing out of reach", needs=[features.rule, square_changes.rule])


@rule.whenever(FEATURE)
def a_lost_feature_is_set_up_again(game: Game) -> None:
    lost_from = {feature: boards.board_of(square) for square, feature in game.changed(FEATURE).items()}
    for kind in game[FEATURES].values():
        if not (kind.rebuilds_itself or game.where(FEATURE, kind.id)):
            features.site_at_random(game, kind.id, lost_from.get(kind.id, kind.home_board))
