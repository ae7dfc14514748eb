from dataclasses import replace
from random import Random
from typing import Annotated

import pytest

from lawspeaker.engine import (
    EVERYONE,
    OWNER,
    Admin,
    Catalogue,
    Event,
    Illegal,
    Malformed,
    Player,
    Preset,
    Rule,
    amending,
    core,
    report,
)
from lawspeaker.engine.house import Thing
from lawspeaker.engine.remembering import remembered
from tests.small_games import PROCEDURE, decree, reloaded, start, tables, told

farm = Rule("test/farm", "Farm", text="Each player starts with {flock} sheep.")
FLOCK = farm.parameter("flock", 2, most=9)
SHEEP = farm.pieces("sheep", seen_by=EVERYONE)
Sheep = Annotated[int, SHEEP]
SHEPHERD = farm.attribute("shepherd", of=Sheep, holds=Player, seen_by=EVERYONE, is_owner=True)
wool = Rule("test/wool", "Wool", text="Sheep grow wool.", needs=[farm])
FLEECE = wool.attribute("fleece", of=Sheep, holds=int, default=0, seen_by=OWNER)
wolves = Rule("test/wolves", "Wolves", text="Wolves hide.", conflicts=[wool])
WOLVES = wolves.pieces("wolf")


@farm.event("Shearing time.", seen_by=EVERYONE)
class Shearing(Event):
    pass


@farm.on_enact
def plan_the_shearing(game):
    game.schedule(Shearing(), hours=1)


@farm.equip
def a_flock_each(game, player):
    for _ in range(game[FLOCK]):
        game[SHEPHERD, game.create(SHEEP)] = player


@wool.on_enact
def every_sheep_has_a_fleece(game):
    for sheep in game.all(SHEEP):
        game[FLEECE, sheep] = 3


def text_of(game, rule):
    return report.rule(game.view(None), rule)["text"]


def test_rules_are_enacted_in_the_order_of_their_needs_at_the_figures_proposed():
    game = start([], [wool, farm])
    decree(game, "enact wool, farm; set flock 1")
    assert game.game.items(FLEECE) == [(1, 3), (2, 3), (3, 3)]
    assert game.view("bob").items(FLEECE) == [(2, 3)]
    assert text_of(game, farm) == "Each player starts with 1 sheep."


def test_repeal_removes_a_rules_state_timers_and_figures():
    game = start([], [wool, farm])
    decree(game, "enact farm; enact wool; set flock 5")
    decree(game, "repeal farm; repeal wool")
    assert [name for name in tables(game) if name.startswith("test/")] == []
    assert (game.next_due(), text_of(game, farm)) == (None, "Each player starts with 2 sheep.")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ("repeal farm", '"wool" needs "farm"'),
        ("reword farm (by hand): Count your own sheep.", '"wool" needs "farm"'),
        ("reword farm: Count your own sheep.", "wording only"),
        ("enact wolves", "cannot both be in force"),
        ("enact wool", "already in force"),
        ("repeal wolves", "not in force"),
        ("set flock 10", "<= 9"),
        ("set flock many", "not a whole number"),
    ],
)
def test_an_impossible_change_is_refused(changes, reason):
    game = start([farm, wool], [wolves])
    with pytest.raises((Illegal, Malformed), match=reason):
        decree(game, changes)


def test_a_reworded_rule_still_shows_what_is_enforced():
    game = start([farm])
    decree(game, "reword farm (wording only): Everyone gets {some} sheep.")
    assert text_of(game, farm) == "Everyone gets {some} sheep.\n\nAs enforced: flock is 2."
    decree(game, "reword farm (by hand): Count your own sheep.")
    assert (text_of(game, farm), game.game.all(SHEEP), game.next_due()) == ("Count your own sheep.", [], None)


def test_destroying_a_piece_clears_every_rules_attributes_and_indexes():
    game = start([farm], [wool])
    decree(game, "enact wool")
    assert game.game.where(SHEPHERD, "ann") == [1, 2]
    decree(game, "destroy sheep 1")
    assert (game.game.where(SHEPHERD, "ann"), game.game[FLEECE, 1]) == ([2], 0)


def test_the_ids_of_hidden_pieces_do_not_count_them():
    game = start([wolves])
    game.intervene(lambda state: [state.create(WOLVES) for _ in range(3)])
    assert min(game.game.all(WOLVES)) > 1000
    assert game.view("ann").all(WOLVES) == []


def test_a_new_revision_migrates_a_stored_game_in_public_and_an_old_one_refuses_it():
    def purse(revision):
        rule = Rule("test/purse", "Purse", text="Money.", revision=revision)
        return rule, rule.attribute("cash", of=Player, holds=int, default=0, seen_by=EVERYONE)

    (old, _), (new, cash) = purse(1), purse(2)

    @new.migrate(to=2)
    def pounds_become_pence(game):
        for player, pounds in game.items(cash):
            game[cash, player] = pounds * 100

    game = start([old])
    decree(game, "edit cash of ann to 3")
    upgraded = reloaded(game, replace(game.game.catalogue, rules=[*PROCEDURE, new]))
    upgraded.upgrade()
    upgraded.upgrade()
    assert upgraded.game[cash, "ann"] == 300
    assert told(upgraded) == ['The software behind the rule "Purse" is now at revision 2.']
    with pytest.raises(Illegal, match="newer version"):
        reloaded(upgraded, game.game.catalogue).upgrade()


def test_pieces_that_go_with_their_rule_take_along_what_other_rules_keep_about_them():
    herd = Rule("test/herd", "Herd", text="")
    goats = herd.pieces("goat")
    herd.on_enact(lambda game: game.create(goats))
    bigger = Rule("test/bigger-herd", "A bigger herd", text="", includes=[herd])
    bells = Rule("test/bells", "Bells", text="", needs=[herd])
    belled = bells.attribute("belled", of=Annotated[int, goats], holds=bool, default=False)
    bells.on_enact(lambda game: game.__setitem__((belled, game.all(goats)[0]), True))
    admin = Admin.found(
        Catalogue("goats", "Goats", [herd, bigger, bells], {"only": Preset("", [herd, bells])}), ["Ann"]
    )
    assert admin.game.items(belled)
    admin.intervene(lambda game: amending.amend(game, repeal=[herd], enact=[bigger]))
    assert not admin.game.items(belled)


def test_games_with_the_same_rules_share_a_law_until_one_amends_it():
    one = start([farm], [wool])
    other = reloaded(one)
    assert one.game.law is other.game.law
    decree(one, "set farm.flock to 5; enact wool")
    assert (one.game[FLOCK], other.game[FLOCK]) == (5, 2)
    assert wool.id not in other.game.law.rules


def test_a_rule_that_is_only_words_compiles_nothing():
    admin = start([farm])
    plans = admin.game.law.plans
    decree(admin, "text Hats on Fridays.")
    assert admin.game.rules[-1].wording == ("Test", "Hats on Fridays.")
    assert admin.game.law.plans is plans


def test_the_law_is_that_of_a_game_opened_afresh_whatever_was_amended_or_undone():
    admin, chance = start([farm], [wool]), Random(1)

    def amend_something(game):
        in_words = [standing.rule for standing in game.rules if standing.rule.id.startswith("house/")]
        match chance.randrange(6) if in_words else 0:
            case 0 | 1:
                things = [Thing("number", "hats", "anyone", start=0)] * chance.randrange(2)
                amending.add_text(game, "Hats", "Wear one.", things, members=chance.choice([None, None, ["ann"]]))
            case 2:
                amending.amend(game, repeal=[chance.choice(in_words)])
            case 3:
                amending.reword(game, chance.choice(in_words), f"Wear {chance.random()}.", by_hand=False)
            case 4:
                amending.confine(game, chance.choice(in_words), chance.choice([None, ["bob"]]))
            case _:
                amending.amend(game, **{"repeal" if wool.id in game.law.rules else "enact": [wool]})

    def amend_and_undo(game):
        amend_something(game)
        amend_something(game)
        game.refuse("No.")

    for _ in range(60):
        with pytest.raises(Illegal):
            admin.intervene(amend_and_undo)
        admin.intervene(amend_something)
        kept, fresh = admin.game.law, reloaded(admin).game.law
        assert [standing.number for standing in kept.rules.values()] == sorted(
            dict(admin.game.items(core.NUMBER)).values()
        )
        assert (kept.rules, kept.holders, kept.parts) == (fresh.rules, fresh.holders, fresh.parts)
        assert admin.view("cat").rules == [standing for standing in kept.rules.values() if standing.members is None]


def test_a_public_rules_id_does_not_show_that_a_secret_rule_has_its_title():
    game = start([])
    game.intervene(lambda game: amending.add_text(game, "Mirrors", "Hush.", members=["ann"]))
    game.intervene(lambda game: amending.add_text(game, "Mirrors", "Aloud."))
    assert [s.rule.id for s in game.view("bob").rules if s.title == "Mirrors"] == ["house/mirrors"]


def test_undoing_amendments_that_led_back_to_the_same_law_leaves_nothing_of_them():
    admin, was_amended = start([], [farm]), remembered(core.is_amended)

    def there_and_back(game):
        amending.amend(game, enact=[farm])
        amending.amend(game, repeal=[farm])
        assert was_amended(game)
        game.refuse("No.")

    with pytest.raises(Illegal):
        admin.intervene(there_and_back)
    assert admin.game._state.tables.keys() == reloaded(admin).game._state.tables.keys()
    assert not was_amended(admin.game)


def test_a_game_is_not_given_anothers_equal_figure():
    fad = Rule("test/fad", "Fad", text="It pays {rate}.")
    fad.setting("rate", float, 0.5)
    one = start([fad])
    other = reloaded(one)
    decree(one, "set fad.rate to 100.0")
    decree(other, "set fad.rate to 100")
    assert report.rule(other.view("ann"), fad)["text"] == "It pays 100."
