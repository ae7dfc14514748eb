from lawspeaker.engine import Admin, amending, forms
from lawspeaker.games.risk import CATALOGUE
from lawspeaker.games.risk.rules.armies import units
from lawspeaker.games.risk.rules.economy import harvesting, money


def test_a_form_checks_a_bounded_number_of_offers_however_large_the_stack():
    admin = Admin.found(CATALOGUE, ["Ann", "Bob"], preset="initial", seed=6, clock_rate=0)
    admin.intervene(lambda game: amending.amend(game, enact=[money.rule, harvesting.rule]))
    admin.intervene(lambda game: units.enlist(game, "Ann", units.SOLDIER, 8, 999))
    offered = forms.options(admin.view("Ann"), harvesting.Harvest, [8])
    assert [len(squad) for squad in offered] == [1000, 999, *[1] * 50]
