from lawspeaker.engine import EVERYONE, OWNER, Action, Count, Player, Rule, imagining
from tests.engine.hard_cases import track
from tests.small_games import start

rule = Rule(
    "test/surveys",
    "Surveys",
    text="Each square holds hidden ore. You know how much while you stand there, and remember what you last saw.",
    needs=[track.rule],
)
ORE = rule.attribute("ore", of=int, holds=Count, default=0)
SURVEY = rule.attribute("survey", of=tuple[Player, int], holds=Count | None, seen_by=OWNER)


@rule.action("dig", seen_by=EVERYONE)
class Dig(Action):
    pass


@rule.on_enact
@rule.redraw(ORE)
def bury_the_ore(game):
    for square in (1, 2, 3):
        game[ORE, square] = 100 + game.roll(1000)


@rule.carry_out(Dig)
def take_one(game, dig):
    game[ORE, game[track.POSITION, dig.actor]] -= 1


@rule.whenever(ORE, track.POSITION)
def each_player_surveys_where_they_stand(game):
    for player in game.players:
        square = game[track.POSITION, player]
        game[SURVEY, (player, square)] = game[ORE, square]


def test_a_survey_is_live_on_the_spot_and_goes_stale_away_from_it():
    game = start([track.rule, rule])
    ore, ann = game.game[ORE, 1], game.view("ann")
    game.submit("bob", "dig")
    assert ann[SURVEY, ("ann", 1)] == ore - 1
    game.submit("ann", "jump to 2")
    game.submit("bob", "dig; dig")
    assert (ann[SURVEY, ("ann", 1)], game.game[ORE, 1]) == (ore - 1, ore - 3)


def test_nobody_sees_the_truth_or_another_players_survey():
    game = start([track.rule, rule])
    for viewer in ("ann", "host", None):
        view = game.view(viewer)
        assert (view[ORE, 1], view.items(ORE), view.where(ORE, game.game[ORE, 1])) == (0, [], [])
        assert view[SURVEY, ("bob", 1)] is None
    assert game.view("ann")[SURVEY, ("ann", 3)] is None
    assert [key for key, _ in game.view("ann").items(SURVEY)] == [("ann", 1)]


def test_an_imagined_copy_keeps_what_was_told_and_redraws_the_rest():
    first, second = (start([track.rule, rule], seed=seed) for seed in (1, 2))
    copies = [imagining.imagine(game, "ann", seed=9).game for game in (first, second)]
    assert first.game.items(ORE) != second.game.items(ORE)
    assert copies[0].items(ORE) == copies[1].items(ORE)
    assert copies[0].items(SURVEY) == [(("ann", 1), first.game[ORE, 1])]
