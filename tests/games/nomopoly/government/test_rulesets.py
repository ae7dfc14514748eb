"""An amendment that several rulesets may have, in a copy of the game and in one that was stored before they could."""

from lawspeaker import games
from lawspeaker.engine import Admin, amending, core, imagining
from lawspeaker.games.nomopoly.rules.government import rulesets
from lawspeaker.games.nomopoly.rules.travel import reversed_digits

MIRRORS = reversed_digits.rule


def with_rulesets(**realms):
    admin = Admin.found(games.load("nomopoly"), list(realms), preset="still", seed=1, clock_rate=0)
    admin.intervene(lambda game: amending.amend(game, enact=[rulesets.rule]))
    for player, realm in realms.items():
        admin.submit(player, f"study {realm}")
    return admin


def carry(admin, author, number, changes):
    admin.submit(author, f'propose "Ours": {changes}')
    admin.submit(author, f"vote yes {number}")
    admin.set_clock(step=120 * 3600)


def test_in_a_copy_it_binds_only_the_rulesets_that_the_viewer_knows_to_have_it():
    admin = with_rulesets(Ann="travel", Bob="creation", Cid="creation")
    carry(admin, "Ann", 1, "in the travel ruleset; enact reversed-digits")
    carry(admin, "Bob", 2, "in the creation ruleset; enact reversed-digits; text Capes.")
    assert admin.game.law.rules[MIRRORS.id].members == ("Ann", "Bob", "Cid")
    assert dict(imagining.known_to(admin, "Bob").tables[core.MEMBERS.id])[MIRRORS.id] == ("Bob",)
    secret = [standing for standing in imagining.imagine(admin, "Bob", 1).game.rules if standing.members is not None]
    assert [standing.members for standing in secret] == [("Bob", "Cid")] * 2


def test_one_from_a_stored_game_stays_with_the_ruleset_that_enacted_it():
    admin = with_rulesets(Ann="travel", Bob="creation")
    admin.submit("Ann", 'propose "Ours": in the travel ruleset; enact reversed-digits')

    def as_it_was_stored(game):
        amending.amend(game, enact=[MIRRORS], proposal=1, members=["Ann"])
        game[core.REVISION, rulesets.rule.id] = 2

    admin.arrange(as_it_was_stored)
    admin.upgrade()
    assert admin.game.law.rules[MIRRORS.id].members == ("Ann",)
    carry(admin, "Bob", 2, "in the creation ruleset; enact reversed-digits")
    assert admin.game.law.rules[MIRRORS.id].members == ("Ann", "Bob")
