from lawspeaker.engine import EVERYONE, Player, Rule, Stage
from lawspeaker.procedure import proposals, voting
from tests.small_games import decree, start

dons = Rule("test/dons", "Dons", text="A Don's vote counts double.", needs=["voting"])
IS_DON = dons.attribute("is_don", of=Player, holds=bool, default=False, seen_by=EVERYONE)
seniority = Rule("test/seniority", "Seniority", text="The first seat has one more vote.", needs=["voting"])
equality = Rule("test/equality", "Equality", text="Every vote starts at 5.")
plenty = Rule("test/plenty", "Plenty", text="Every vote starts at 7.")


@dons.adjust(voting.weight, stage=Stage.SCALE)
def a_don_counts_double(game, weight, voter, proposal):
    return weight * 2 if game[IS_DON, voter] else weight


@seniority.adjust(voting.weight)
def the_first_seat_has_one_more(game, weight, voter, proposal):
    return weight + 1 if voter == game.players[0] else weight


@equality.adjust(voting.weight, stage=Stage.SET)
def five_each(game, weight, voter, proposal):
    return 5


@plenty.adjust(voting.weight, stage=Stage.SET)
def seven_each(game, weight, voter, proposal):
    return 7


def test_a_dons_double_vote_breaks_a_tie():
    game = start([dons], players=["ann", "bob"])
    for number in (1, 2):
        game.submit("ann", 'propose "Hats": text Wear hats.')
        game.submit("bob", f"vote no {number}")
        decree(game, "edit is_don of ann to yes")
    outcomes = [(game.game[proposals.STATUS, n], game.game[proposals.REMARK, n]) for n in (1, 2)]
    assert outcomes == [("rejected", "1 to 1"), ("accepted", "2 to 1")]


def test_stages_order_adjustments_whatever_the_age_of_their_rules():
    for rules in ([dons, seniority], [seniority, dons]):
        game = start(rules)
        decree(game, "edit is_don of ann to yes")
        assert voting.weight(game.game, "ann", 1) == (1 + 1) * 2


def test_the_rule_that_prevails_has_the_last_word():
    game = start([plenty], [equality])
    decree(game, "enact equality")
    assert voting.weight(game.game, "ann", 1) == 7
    decree(game, "repeal plenty; enact plenty")
    assert voting.weight(game.game, "ann", 1) == 5
