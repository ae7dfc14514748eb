"""What a preview says at once, and the scenario files that it writes."""

import pytest

from lawspeaker.engine import HOST, Refusal
from lawspeaker.engine.commands import Parts
from lawspeaker.procedure.changes import Change
from lawspeaker.simulation import scenario
from lawspeaker.simulation.previews.case import case_of
from lawspeaker.simulation.previews.glance import with_what_it_waits_for
from tests.counting import growth
from tests.manual import EXAMPLES
from tests.scripting import tables
from tests.simulation.previews.trying import AT_THE_THIRD_TURN, game, preview, propose, replayed

THE_THIRD_TIME = """
TIMES = rule.variable("times", holds=int, default=0, seen_by=EVERYONE)

def count(game: Game) -> None:
    game[TIMES] += 1
    game[POINTS, "Ann"] = 12 // (3 - game[TIMES])
"""
BY_A_COMMAND = """
@rule.action("say {words}", seen_by=EVERYONE)
class Say(Action):
    words: str

@rule.carry_out(Say)
def say_it(game: Game, say: Say) -> None:
    count(game)
"""
BY_THE_WEEK = """
@rule.event()
class WeekEnds(Event):
    pass

@rule.on_enact
def start(game: Game) -> None:
    game.schedule(WeekEnds(), hours=168)

@rule.carry_out(WeekEnds)
def weekly(game: Game, ends: WeekEnds) -> None:
    count(game)
    start(game)
"""
BY_A_PROPOSAL = """
@rule.after(proposals.Accepted)
def on_acceptance(game: Game, accepted: proposals.Accepted) -> None:
    count(game)
"""
IN_CASTLE = """from lawspeaker.procedure import proposals
""" + THE_THIRD_TIME.replace("POINTS", "resources.GOLD")


def after_three(event, whose):
    return f"""
    TURNS = rule.attribute("turns_had", of=Player, holds=int, default=0, seen_by=EVERYONE)

    @rule.after(turns.{event})
    def count(game: Game, began: turns.{event}) -> None:
        player = {whose}
        game[TURNS, player] += 1
        game[TURNS, player] += 0 // (3 - game[TURNS, player])
    """


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("castle", AT_THE_THIRD_TURN),
        ("castle", IN_CASTLE + BY_A_PROPOSAL),
        ("castle", IN_CASTLE + BY_THE_WEEK.replace("168", "24")),
        ("nomic", THE_THIRD_TIME + BY_A_COMMAND),
        ("nomic", THE_THIRD_TIME + BY_THE_WEEK),
        ("nomic", THE_THIRD_TIME + BY_A_PROPOSAL),
        ("risk", after_three("Began", "began.player")),
        ("unicycle", after_three("Opened", '"Ann"')),
        ("nomopoly", after_three("TurnBegan", "began.player")),
    ],
    ids=["turn", "castle proposal", "castle timer", "command", "timer", "proposal", "risk", "unicycle", "nomopoly"],
)
def test_a_script_that_divides_by_zero_the_third_time_faults_and_its_scenario_shows_it(name, body, tmp_path):
    admin = game(name)
    admin.catch_up()
    found = preview(admin, propose(admin, body=body))
    assert found.verdict == "faults"
    assert "ZeroDivisionError" in found.headline
    assert replayed(found.troubles[0].scenario, tmp_path).endswith(found.headline)


def test_the_paradox_that_ended_nomic_risk_is_seen_coming(tmp_path):
    story = (EXAMPLES / "risk-paradox.play").read_text().partition("P4: end turn")[0]
    (tmp_path / "story.play").write_text(story.replace("given set literal-harvest yes", ""))
    admin = scenario.play(tmp_path / "story.play").admin
    found = preview(admin, propose(admin, "set literal-harvest yes", author="P4"), "P4", wanted=3)
    assert found.verdict == "faults"
    assert found.headline.startswith("The game ends in a paradox. P4's turn cannot legally be completed")
    assert replayed(found.troubles[0].scenario, tmp_path).endswith(found.headline)


def test_a_script_that_fails_already_is_not_held_against_another_proposal():
    admin = tables.enact(game("nomic"), THE_THIRD_TIME + BY_A_COMMAND)
    found = preview(admin, propose(admin, "add 5 to points of Ann"), wanted=2)
    assert found.verdict == "ok"
    assert [(trouble.is_new, trouble.games) for trouble in found.troubles] == [(False, 2)]


def test_a_proposal_that_would_lapse_faults(tmp_path):
    admin = game("castle")
    found = preview(admin, propose(admin, "add -500 to gold of Bob"))
    assert (found.verdict, found.headline.split(".")[0]) == ("faults", "It cannot take effect")
    assert replayed(found.troubles[0].scenario, tmp_path).endswith(found.headline)


@pytest.mark.parametrize("changes", ["repeal hats", "reword hats (by hand): Caps."])
def test_so_does_one_about_a_rule_of_the_players_that_has_gone(changes):
    admin = game("nomic")
    admin.submit(HOST, "decree Hats: text Wear hats.")
    number = propose(admin, changes)
    admin.submit(HOST, "decree Enough: repeal hats")
    assert preview(admin, number).headline.startswith("It cannot take effect.")


@pytest.mark.parametrize(("name", "query"), [("nomic", "core.headline"), ("castle", "board.marks")])
def test_a_script_that_fails_only_as_a_page_is_drawn_faults(name, query, tmp_path):
    admin = game(name)
    found = preview(admin, propose(admin, body=f"@rule.adjust({query})\ndef f(game, shown): return shown[99]"))
    assert (found.verdict, "IndexError" in found.headline) == ("faults", True)
    assert replayed(found.troubles[0].scenario, tmp_path).endswith(found.headline)


EVERYONE_OUT = """
@rule.after(proposals.Proposed)
def everyone_leaves(game: Game, proposed: proposals.Proposed) -> None:
    for player in game.players:
        game.happen(core.Left(player))
"""
NO_MORE = """
@rule.bar(proposals.Propose)
def never(game: View, player: Player) -> str | None:
    return "The rules are perfect."
"""
AYES = """
@rule.action("aye {proposal}", seen_by=EVERYONE)
class Aye(Action):
    proposal: proposals.Proposal

@rule.options(Aye, "proposal")
def open_ones(game: View, player: Player) -> list[int]:
    return proposals.open_ones(game)

@rule.carry_out(Aye)
def one_is_enough(game: Game, aye: Aye) -> None:
    proposals.decide(game, aye.proposal, True, "by acclaim")
"""


@pytest.mark.parametrize(
    ("name", "changes", "body", "words"),
    [
        ("nomic", "repeal voting", None, "never decided"),
        ("nomic", "set voting.quorum 3", None, "was dead"),
        ("nomic", "reword voting (by hand): We shout.", None, "never decided"),
        ("nomic", "", NO_MORE, "The rules are perfect."),
        ("nomic", "", EVERYONE_OUT, "One that everyone supported"),
        ("castle", "repeal voting, pause", None, "never decided"),
        ("risk", "set proposals.proposals_per_turn 0", None, "no more proposals"),
    ],
)
def test_whatever_stops_the_next_proposal_blocks_amendment(name, changes, body, words):
    admin = game(name)
    admin.catch_up()
    found = preview(admin, propose(admin, changes, body))
    assert (found.verdict, found.can_amend) == ("blocks-amendment", False)
    assert words in found.headline


@pytest.mark.parametrize(
    ("changes", "body"), [("set voting.quorum 2", None), ("enact hand-tally", None), ("repeal voting", AYES)]
)
def test_a_harder_or_a_different_way_of_voting_does_not(changes, body):
    admin = game("nomic")
    found = preview(admin, propose(admin, changes, body))
    assert (found.verdict, found.can_amend) == ("ok", True)


def test_a_rule_that_names_a_winner_ends_the_game():
    body = """
    @rule.on_enact
    def the_last_seat_wins(game: Game) -> None:
        ending.declare(game, "won", game.players[-1:])
    """
    admin = game("nomic")
    found = preview(admin, propose(admin, body=body, rule="includes=[ending.rule]"), wanted=100)
    assert (found.verdict, found.result, found.games) == ("ends-game", "Cy wins.", None)


def test_so_does_nomopolys_most_laps_wins():
    admin = game("nomopoly")
    admin.submit(HOST, "decree Laps: edit laps of Bob to 2")
    found = preview(admin, propose(admin, "enact most-laps-wins"))
    assert (found.verdict, found.result) == ("ends-game", "Bob wins.")


def test_a_win_after_which_play_goes_on_does_not():
    admin = game("nomic")
    found = preview(admin, propose(admin, "add 100 to points of Bob"))
    assert (found.verdict, found.board) == ("ok", ["Bob: points goes from 0 to 100; wins goes from 0 to 1."])
    assert "Bob wins, and play goes on." in found.announcements


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ("text Everyone wears a hat.", "text-only"),
        ("reword voting (wording only): Say aye or nay.", "text-only"),
        ("reword winning (by hand): The tallest wins.", "ok"),
        ("set voting.vote_hours 48; text Be quick.", "ok"),
    ],
)
def test_words_alone_are_told_apart(changes, verdict):
    admin = game("nomic")
    assert preview(admin, propose(admin, changes)).verdict == verdict


def test_it_lists_what_changes_and_which_proposals_it_leans_on_or_spoils():
    admin = game("castle")
    enacting, _ = propose(admin, "enact elves"), propose(admin, "add 1 to gold of Bob")
    figure = propose(admin, "set elves.elf_cost_gold 9; set voting.vote_hours 48")
    rival = propose(admin, "enact elves; add 1 to gold of Cy")
    found = preview(admin, figure)
    assert (found.verdict, found.after, found.board) == ("ok", (enacting,), [])
    assert 'In "Voting", vote hours goes from 96 hours to 48 hours.' in found.rules
    found = preview(admin, enacting)
    assert found.rules == ['"Elves" is enacted.']
    assert found.relations[0].startswith('"Elves" needs ')
    assert found.relations[-1].startswith(f"Proposal {rival} could then no longer take effect.")


def test_those_that_it_leans_on_are_found_among_many_without_a_trial_for_each():
    def prepare(count):
        admin, needed = game("nomic"), []
        for rule in ("threshold", "idling"):
            for _ in range(count):
                propose(admin, "add 1 to points of Bob", author="Bob")
            needed.append(propose(admin, f"enact {rule}"))
        case = case_of(admin, "Ann", propose(admin, "set threshold.share 3/4; set idling.silent_hours 9"))

        def find():
            assert with_what_it_waits_for(case, admin.view("Ann")).after == tuple(needed)

        return find

    assert growth(prepare, 4) < 15


def test_a_draft_is_tried_even_when_it_could_not_yet_be_proposed_and_the_game_is_untouched():
    admin = tables.castle()
    before = admin.snapshot()
    draft = Parts(Change).read(admin.view("Ann"), "add 7 to gold of Ann")
    assert preview(admin, draft).board == ["Ann: gold goes from 2 to 9."]
    assert admin.snapshot() == before


def test_only_an_open_proposal_is_tried():
    admin = game("nomic")
    admin.submit("Ann", f"withdraw {propose(admin, 'text Hats.')}")
    for number, words in ((1, "it is withdrawn"), (2, "no proposal 2")):
        with pytest.raises(Refusal, match=words):
            preview(admin, number, HOST)


def test_a_position_that_is_not_one_is_refused_clearly(tmp_path):
    (tmp_path / "bad.play").write_text('game nomic\nposition {"tables": 3}\nplay on\n')
    with pytest.raises(scenario.ScenarioFailed, match=r"bad\.play:2: That is no position"):
        scenario.play(tmp_path / "bad.play")
