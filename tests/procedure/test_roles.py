"""Every command of every game, against every role."""

import pytest

from lawspeaker import games, procedure
from lawspeaker.engine import HOST, Admin, Illegal, Sender, amending, commands, core, forms
from lawspeaker.procedure import away, proposals, voting
from lawspeaker.procedure.pace import idling

WRONG_SIDE = {Sender.PLAYER: [HOST], Sender.HOST: ["Ann"], Sender.EITHER: [], Sender.LEAVER: [HOST, "Ann"]}


def with_every_procedure_that_fits(name):
    catalogue = games.load(name)
    largest = max(catalogue.presets, key=lambda preset: len(catalogue.presets[preset].rules))
    admin = Admin.found(catalogue, ["Ann", "Bob", "Cid", "Gone"], preset=largest, clock_rate=0, seed=1)
    for rule in (rule for rule in catalogue.rules if rule in procedure.RULES):
        if not amending.obstacle(admin.game, [rule]):
            admin.intervene(lambda game, rule=rule: amending.amend(game, enact=[rule]))
    return admin


@pytest.mark.parametrize("name", games.names())
def test_a_command_is_only_for_those_whose_it_is(name):
    admin = with_every_procedure_that_fits(name)
    admin.intervene(lambda game: game.happen(core.Left("Gone")))
    kinds, before = commands.known_actions(admin.view(HOST)), len(admin.entries)
    assert {proposals.Propose, voting.Vote} <= set(kinds)
    for kind in kinds:
        wrong_side = WRONG_SIDE[kind.declared.sender]
        blanks = {field.name: () for field in kind.declared.fields[1:] if field.required}
        for actor in ("Stranger", "", "Gone", *wrong_side):
            with pytest.raises(Illegal, match=r"Only (a player|the host|someone who has left|an Inactive)"):
                admin.act(kind(actor, **blanks))
    assert len(admin.entries) == before
    assert forms.available(admin.view(None)) == forms.available(admin.view("Gone")) == []


def test_the_idle_and_the_away_keep_every_right():
    admin = Admin.found(games.load("nomic"), ["Ann", "Idle", "Away"], preset="agora", clock_rate=0)
    admin.set_clock(step=31 * 24 * 3600)
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Away", "away until tomorrow")
    assert admin.game[idling.IS_IDLE, "Idle"]
    rights = {player: set(forms.available(admin.view(player))) - {away.Back} for player in admin.game.players}
    assert rights["Idle"] == rights["Away"] == rights["Ann"]


def test_a_departed_players_vote_is_not_counted():
    admin = Admin.found(games.load("nomic"), ["Ann", "Bob", "Cid"], clock_rate=0)
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Bob", "vote yes 1; resign")
    admin.submit("Cid", "vote no 1")
    assert admin.game[proposals.REMARK, 1] == "1 to 1"


@pytest.mark.parametrize("name", games.names())
def test_each_rule_of_procedure_has_a_name_of_its_own_and_a_text_with_all_its_figures(name):
    rules = games.load(name).rules
    assert len({rule.short_id for rule in rules}) == len(rules)
    for rule in set(rules) & set(procedure.RULES):
        assert all(f"{{{figure}}}" in rule.text for figure in rule.all_parameters), rule
