from lawspeaker.engine import Admin, Catalogue, Preset, Rule, core
from lawspeaker.procedure import proposals, voting
from tests.small_games import PROCEDURE


def test_a_proposal_or_a_vote_does_not_go_through_the_other_open_proposals():
    asked_about = set()
    watcher = Rule("test/watcher", "Watcher", text="It only watches.")

    @watcher.adjust(voting.is_settled)
    def note_it(game, settled, proposal):
        asked_about.add(proposal)
        return settled

    rules = [*PROCEDURE, watcher]
    admin = Admin.found(Catalogue("test", "Test", rules, {"all": Preset("", rules)}), ["A", "B", "C"], clock_rate=0)
    for _ in range(5):
        admin.submit("A", 'propose "Hats": text Hats.')
    asked_about.clear()
    admin.submit("B", 'vote yes 3; propose "Boots": text Boots.')
    assert asked_about == {3, 6}
    admin.intervene(lambda game: game.happen(core.Left("C")))
    assert proposals.open_ones(admin.game) == [1, 2, 4, 5, 6]
