import pytest

from lawspeaker.engine import EVERYONE, Action, Illegal, Malformed, Player, Rule, amending, report
from lawspeaker.procedure import voting
from tests.engine.hard_cases import reversed_digits, track
from tests.small_games import decree, start, told

rulesets = Rule("test/rulesets", "Rulesets", text="A rule of the realm binds, and shows to, its members alone.")
IN_REALM = rulesets.attribute("in_realm", of=Player, holds=bool, default=False, seen_by=EVERYONE)

rites = Rule("test/rites", "Rites", text="Members chant, never jump to 5, vote thrice and fear no trapdoor.")
CHANTS = rites.variable("chants", holds=int, default=0, seen_by=EVERYONE)


def members(game):
    return game.where(IN_REALM, True)


@rulesets.whenever(IN_REALM)
def membership_is_live(game):
    for standing in game.rules:
        if standing.members is not None:
            amending.confine(game, standing.rule, members(game))


@rites.action("chant", text="{actor} chants.", seen_by=EVERYONE)
class Chant(Action):
    pass


@rites.carry_out(Chant)
def count_it(game, chant):
    game[CHANTS] += 1


@rites.refuse(track.Jump)
def five_is_taboo(game, jump):
    return "Five is taboo." if jump.square == 5 else None


@rites.adjust(voting.weight)
def members_vote_thrice(game, weight, voter, proposal):
    return 3


@rites.after(track.Lands, overrides=[track.a_trapdoor_drops])
def trapdoors_hold(game, lands):
    pass


def realm_with(rule):
    game = start([track.rule, rulesets], [reversed_digits.rule, rites])
    decree(game, "edit in_realm of ann to yes")
    game.intervene(lambda state: amending.amend(state, enact=[rule], members=members(state)))
    return game


def test_it_binds_members_only_and_follows_the_membership():
    game = realm_with(reversed_digits.rule)
    for player in ("ann", "bob"):
        game.submit(player, "jump to 12")
    assert game.game.items(track.POSITION) == [("ann", 21), ("bob", 12)]
    decree(game, "edit in_realm of ann to no; edit in_realm of bob to yes")
    for player in ("ann", "bob"):
        game.submit(player, "jump to 24")
    assert game.game.items(track.POSITION) == [("ann", 24), ("bob", 42)]


def test_others_see_its_effects_but_not_the_rule():
    game = realm_with(reversed_digits.rule)
    game.submit("ann", "jump to 12")
    assert "reversed" in str(report.whole(game.view("ann")))
    assert game.history("ann")[-1].rule == "test/reversed-digits"
    for outsider in ("bob", "host", None):
        assert told(game, outsider)[-1] == "ann lands on 21."
        assert "reversed" not in str([report.whole(game.view(outsider)), game.history(outsider)]).lower()


def test_its_actions_refusals_adjustments_and_overrides_are_for_members():
    game = realm_with(rites)
    game.submit("ann", "chant; jump to 13")
    game.submit("bob", "jump to 5; jump to 13")
    with pytest.raises(Illegal, match="taboo"):
        game.submit("ann", "jump to 5")
    with pytest.raises(Malformed, match='"chant" is not a command'):
        game.submit("bob", "chant")
    assert game.game.items(track.POSITION) == [("ann", 13), ("bob", 30)]
    assert [voting.weight(game.game, player, 1) for player in ("ann", "bob")] == [3, 1]
    assert [game.view(viewer)[CHANTS] for viewer in ("ann", "bob")] == [1, 0]
    assert ["ann chants." in told(game, viewer) for viewer in ("ann", "bob")] == [True, False]
