"""Commands as people really type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lawspeaker import games
from lawspeaker.engine import Admin, Ambiguous, Fault, Illegal, Malformed, Refusal, commands, forms, syntax
from lawspeaker.games.castle.rules.armies.units.moving import Move
from lawspeaker.games.castle.rules.armies.units.recruiting import Buy
from lawspeaker.games.risk.rules.armies.units import roster
from lawspeaker.procedure import changes, proposals, sealed_orders
from tests.small_games import tables

SHEET = [Move("Green", 1, ((3, 3), (2, 4))), Buy("Green", "knight", None, "Sir O'Neil")]


def castle():
    game = Admin.found(games.load("castle"), ["Green", "Red"], seed=1, clock_rate=0)
    game.submit("Green", "castle 4,2")
    game.submit("Red", "castle 8,8")
    return game


def read(text, game=None, actor="Green"):
    return [typed.action for typed in commands.read((game or castle()).view(actor), text)]


@pytest.mark.parametrize(
    "typed",
    [
        'move 1 to 3,3 2,4\nbuy knight named "Sir O\'Neil"',
        "MOVE 1 TO (3, 3), (2, 4)\r\nBuy KNIGHT Named \u201cSir O\u2019Neil\u201d\r\n",
        "\ufeff\n  move   #1 to( 3 ,3 )->(2,4).  \n\n\tbuy a Knight  named Sir  O'Neil\n",
        "move sir alder to 3,3 then 2,4; recruit knight named Sir O'Neil;",
        "Green's orders for turn 1\n===\n- move Alder 3,3 to 2,4\n# the rest can wait\n2. buy knight named Sir O'Neil",
    ],
)
def test_a_sheet_reads_the_same_however_it_is_typed(typed):
    assert read(typed) == SHEET


@pytest.mark.parametrize(
    ("typed", "help"),
    [
        ("mvoe 1 to 3,3", "Did you mean: move 1 to 3,3"),
        ("biuld", "Did you mean: build KIND at SQUARE"),
        ("buy knihgt", 'Did you mean "knight"?'),
        ('propose "Elves": enact elfs', 'Did you mean "elves"?'),
        ('propose "Slow": set voting.vote_hour 48', 'Did you mean "voting.vote_hours"?'),
        ('propose "Elves": enatc elves', "Did you mean: enact elves"),
        ('propose "Elves": enact elves; pass', "on a line of its own"),
        ("vote maybe 1", "Choose from: yes, no"),
        ("move 1 to 11,2", "off the board"),
        ("move 9 to 3,3", "There is no unit 9"),
        ("xyzzy", "Begin with one of:"),
        ("  \n# nothing\n", "no command"),
    ],
)
def test_a_mistake_gets_the_nearest_valid_thing(typed, help):
    with pytest.raises(Malformed) as caught:
        castle().submit("Green", typed)
    assert help in str(caught.value)
    assert caught.value.rule == "procedure/obey-rules"


def test_an_ambiguous_name_lists_what_it_could_be():
    game = castle()
    game.submit("host", 'decree "More": place knight for Green at 1,1 named Sir Birch')
    with pytest.raises(Ambiguous, match=r"Sir Alder \(#1\) or Green's Sir Birch \(#3\)"):
        read("move sir to 1,2", game)


def test_an_illegal_order_names_its_line_and_rule_and_the_earlier_sheet_stands():
    game = castle()
    game.submit("Green", "move 1 to 4,3")
    before = tables(game)
    with pytest.raises(Illegal) as caught:
        game.submit("Green", "buy knight\n\nmove 1 to 4,3 4,4 4,5")
    assert (
        str(caught.value) == "Line 3 (move 1 to 4,3 4,4 4,5): That takes 3 steps, and its Movement is 2. [rule: units]"
    )
    assert tables(game) == before
    assert sealed_orders.given(game.game, Move) == [Move("Green", 1, ((4, 3),))]


def test_prose_keeps_its_semicolons_and_indented_lines():
    typed = "propose \u201cHats; coats\u201d: text Hats on; set the table.\n  - and {coats}\n  enact elves\nhold"
    proposal, sheet = read(typed)
    assert proposal == proposals.Propose(
        "Green",
        "Hats; coats",
        (changes.AddText("Green", "Hats on; set the table.\n- and {coats}"), changes.Enact("Green", ("castle/elves",))),
    )
    assert sheet == sealed_orders.Send("Green")


@pytest.mark.parametrize(
    "typed", ["hold\n" * 1001, "x" * 100_001, 'propose "T": text ' + "x" * 20_001, f'name 1 as "{"x" * 121}"']
)
def test_input_past_a_limit_is_refused(typed):
    with pytest.raises(Malformed, match="at most"):
        castle().submit("Green", typed)


def test_every_option_offered_is_written_as_a_command_that_reads_back():
    game = castle()
    view, tried = game.view("Green"), 0
    for kind in forms.available(view):
        required = [field for field in syntax.typed_fields(kind) if field.required]
        choices = [()]
        for _ in required:
            choices = [(*chosen, value) for chosen in choices for value in forms.options(view, kind, chosen) or ()]
        for chosen in choices:
            action = forms.completed(view, kind, chosen)
            assert read(syntax.write(view, action), game) == [action]
            tried += 1
    assert tried > 24 + 15  # the Knight's destinations, and three buildings on five squares


def test_a_long_path_with_a_slip_at_its_end_is_refused_without_trying_every_split():
    with pytest.raises(Malformed, match="move UNIT to PATH"):
        read("move 1 to " + "1,1 " * 900 + "oops")


def test_a_list_may_be_as_long_as_a_great_army():
    assert len(read("move 1 to " + "1,1 " * 1000)[0].path) == 1000
    game = Admin.found(games.load("risk"), ["Green", "Red"], preset="final", seed=1, clock_rate=0)
    game.intervene(lambda state: roster.enlist(state, "Green", "soldier", 1, 300))
    army = tuple(game.game.all(roster.UNITS)[-300:])
    assert read(f"move from 1 to 2 with {', '.join(map(str, army))}", game)[0].units == army


def test_a_schema_comes_from_the_fields():
    schema = forms.schema(Buy)
    assert (schema["required"], list(schema["properties"])) == (["kind"], ["kind", "square", "name"])


VERBS = "move buy build vote propose decree edit set add create destroy text declare adjust look revert emergency"
NOUNS = "knight unit gold square number choice none Green elves voting.quorum yes at to of by"
MARKS = '1 2 -1 99999999999999999999 4,2 (3,3) = / : ; " \n \u0663 \u00b2'
WORDS = st.sampled_from(f"{VERBS} {NOUNS} {MARKS}".split(" "))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.sampled_from(["Green", "host"]),
    st.sampled_from(["", 'decree "T": ']),
    st.lists(WORDS | st.text(max_size=3), max_size=8),
)
def test_any_text_is_carried_out_or_refused_and_never_faults(actor, opening, words):
    game = castle()
    try:
        game.submit(actor, opening + " ".join(words))
    except Refusal as refusal:
        assert not isinstance(refusal, Fault)  # noqa: PT017
    assert not game.faults


def test_a_later_command_may_name_the_proposal_that_an_earlier_one_makes():
    game = Admin.found(games.load("nomic"), ["Ann", "Bob", "Cat"], clock_rate=0)
    with pytest.raises(Malformed, match="There is no proposal 2"):
        game.submit("Ann", "propose Hats: text Wear hats.\nwithdraw 2")
    game.submit("Ann", "propose Hats: text Wear hats.\nwithdraw 1")
    assert game.game[proposals.STATUS, 1] == "withdrawn"


def test_a_change_that_leans_on_a_rule_yet_to_be_enacted_is_told_why_it_must_wait():
    with pytest.raises(Malformed, match="must wait until the rule is in force") as refusal:
        read("propose Elves: enact elves; create unit with kind = elf, owner = Green, square = 4,2; buy elf")
    assert refusal.value.line == 1
