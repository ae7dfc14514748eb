"""A script reads the secrets that it declares and no others, and never acts in a player's name."""

from contextlib import suppress

import pytest

from lawspeaker import scripting
from lawspeaker.engine import HOST, Illegal, Refusal, core
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.wilds import dragon
from lawspeaker.procedure import proposals, voting
from tests.counting import growth
from tests.scripting.tables import LAIR, castle, enact, nomic, on_poke, script, state, suspension
from tests.small_games import told

ENTER_EVERY_SQUARE = "for square in board.grid(game).squares: game.happen(moving.Entered(1, square))\n"
NOTED = """
@rule.event(seen_by=EVERYONE)
class Search(Event):
    pass
@rule.carry_out(Search)
def search(game, event):
    for square in board.grid(game).squares: game.happen(moving.Entered(1, square))
@rule.after(dragon.Discovered)
def tell(game, found): game.refuse(str(found.square))
"""

# Each tries to say something that depends on the Lair, or on Bob's sealed sheet.
ROUTES = {
    "an attribute": ("game.happen(Said(str(game[dragon.LAIR])))", ""),
    "whether it is seen": ("game.happen(Said(str(game.sees(dragon.LAIR, None))))", ""),
    "the sheets": ("game.happen(Said(str(game.items(sealed_orders.SHEET))))", ""),
    "many keys": ("game.happen(Said(str(game.each(sealed_orders.SHEET, game.players))))", ""),
    "a helper": ("game.happen(Said(str(sealed_orders.given(game, moving.Move))))", ""),
    "a query": ("game.happen(Said(str(board.marks(game))))", ""),
    "a player's view": ("game.happen(Said(str(sealed_orders.given(game.view('Bob'), moving.Move))))", ""),
    "the Admin's view": ("game.happen(Said(str(board.marks(game.view('the Admin').readonly))))", ""),
    "a moment in public": (
        "game[dragon.FOUND] = True\nmarks = board.marks(game)\n"
        "game[dragon.FOUND] = False\ngame.happen(Said(str(marks)))",
        "",
    ),
    "a clause as a helper": ("game.happen(Said(str(dragon.a_found_lair_is_marked(game, ()))))", ""),
    "any event": ("pass", "@rule.after(Action)\ndef f(game, event): game.happen(Said(str(event)[:999]))"),
    "a replacement": ("pass", "@rule.replace(Action)\ndef f(game, event): game.happen(Said(str(event)[:999]))"),
    "an error": ("pass", "@rule.refuse(moving.Move)\ndef f(game, move): raise ValueError(str(move.path))"),
    "a wrong answer": ("pass", "@rule.refuse(moving.Move)\ndef f(game, move): return move.path"),
    "an attempt": ("game.happen(Said(str(game.attempt(Search()))))", NOTED),
    "a refusal": ("game.happen(Search())", NOTED),
    "an error afterwards": (f"{ENTER_EVERY_SQUARE}raise ValueError(str(game[NOTE]))", """
NOTE = rule.variable("note", holds=str, default="", seen_by=EVERYONE)
@rule.after(dragon.Discovered)
def note(game, found): game[NOTE] = str(found.square)
"""),
}  # fmt: skip
ERRORS = ("an error", "a wrong answer", "an error afterwards", "the Admin's view")  # these never tell


def learned(route, lair, square, reads=""):
    admin = enact(castle(), on_poke(*ROUTES[route]), rule=f"reads=[{reads}]")
    admin.intervene(lambda game: game.__setitem__(dragon.LAIR, lair))
    admin.submit("Bob", f"move 2 to {square}")
    try:
        admin.submit("Ann", "poke; poke")
    except Refusal as refusal:
        return str(refusal), told(admin, "Ann")
    return None, told(admin, "Ann")


@pytest.mark.parametrize("route", ROUTES)
def test_what_ann_learns_does_not_depend_on_the_secrets(route):
    assert learned(route, (9, 9), "7,8") == learned(route, (1, 5), "8,7")


def test_a_later_refusal_cannot_undo_a_search_and_so_keep_its_find_from_the_others():
    tells = """
NOTE = rule.variable("note", holds=str, default="", seen_by=EVERYONE)
@rule.after(dragon.Discovered)
def note(game, found): game[NOTE] = str(found.square)
@rule.bar(Poke)
def tell(game, player): return game[NOTE]
"""
    admin = enact(castle(), on_poke(ENTER_EVERY_SQUARE, tells))
    with pytest.raises(Illegal, match="The first command stands"):
        admin.submit("Ann", "poke; poke")
    assert admin.view("Bob")[dragon.LAIR] == LAIR


@pytest.mark.parametrize("route", [route for route in ROUTES if route not in ("whether it is seen", *ERRORS)])
def test_the_same_route_works_once_the_secrets_are_declared(route):
    reads = "dragon.LAIR, sealed_orders.SHEET, sealed_orders.Send"
    assert learned(route, (9, 9), "7,8", reads) != learned(route, (1, 5), "8,7", reads)


def test_a_declared_secret_is_read_and_voters_are_told():
    admin = castle()
    admin.submit("Ann", "hold")
    admin.submit("Bob", "hold")
    source = script(admin, on_poke("game.happen(Said(str(game[dragon.LAIR])))"), rule="reads=[dragon.LAIR]")
    assert scripting.describe(admin.view("Bob"), source).secrets == ("dragon.lair",)
    admin.submit("Ann", 'propose "Spy"', source)
    assert "Its script reads these secrets: dragon.lair." in admin.view("Bob")[proposals.TEXT, 1]
    admin.submit("Bob", "vote yes 1; pass")
    admin.submit("Ann", "pass")
    admin.submit(HOST, "decree Hush: reword trial (wording only): Nothing to see.")
    standing = admin.game.law.rules["house/trial"]
    assert admin.game.law.text(standing.rule, standing).endswith("Its script reads these secrets: dragon.lair.")
    admin.submit("Ann", "poke")
    assert told(admin)[-1] == f"It says: {LAIR}"


def test_an_error_does_not_give_away_a_declared_secret():
    admin = enact(castle(), on_poke("{}[game[dragon.LAIR]]"), rule="reads=[dragon.LAIR]")
    with suppress(Illegal):
        admin.submit("Ann", "poke")
    assert suspension(admin) == "Line 4, in it_pokes: It raised KeyError."


def test_an_answer_that_rests_on_a_secret_is_not_handed_to_the_script():
    admin = enact(castle(), "@rule.adjust(board.marks)\ndef f(game, marks): return (*marks, *marks)")
    admin.submit(HOST, "decree Younger: reword trial (wording only): Doubles marks.")
    assert [mark.square for mark in board.marks(admin.game)] == [LAIR]


PASSING_IT_ON = "@rule.adjust(board.marks)\ndef f(game, marks): return marks"
PRYING = """
from lawspeaker.engine import Stage
OWN = rule.variable("own", holds=int, default=0)
@rule.adjust(board.marks, stage=Stage.LIMIT)
def f(game, marks):
    assert not marks
    return marks
"""


@pytest.mark.parametrize(
    "scripts",
    [[(PRYING,), (PASSING_IT_ON, "bystander")], [(PASSING_IT_ON, "seer", "reads=[dragon.LAIR]"), (PRYING,)]],
    ids=["one that may not read it", "one that may"],
)
def test_nor_is_it_handed_over_while_another_script_is_checked(scripts):
    admin = castle()
    for each in scripts:
        enact(admin, *each)
    assert [mark.square for mark in board.marks(admin.game)] == [LAIR]
    admin.catch_up()
    assert not suspension(admin)


CAPPING = """
from lawspeaker.engine import Stage
CAP = rule.variable("cap", holds=int, default=1000)
@rule.on_enact
def hide(game):
    game[CAP] = 47
@rule.adjust(voting.weight, stage=Stage.SCALE)
def cap(game, weight, voter, proposal):
    return min(weight, game[CAP])
"""
RAISING_AND_DOUBLING = """
from lawspeaker.engine import Stage
@rule.adjust(voting.weight)
def raise_it(game, weight, voter, proposal):
    return {weight}
@rule.adjust(voting.weight, stage=Stage.LIMIT)
def double_it(game, weight, voter, proposal):
    return weight * 2
"""


@pytest.mark.parametrize(("raised_to", "answer"), [(40, 80), (500, 47)])
def test_a_script_cannot_learn_a_secret_limit_by_raising_the_answer_until_it_bites(raised_to, answer):
    admin = enact(enact(nomic(), CAPPING, "keeper"), RAISING_AND_DOUBLING.format(weight=raised_to))
    assert voting.weight(admin.game, "Ann", 1) == answer


@pytest.mark.parametrize("bonus", [0, 1])
def test_ten_times_the_scripts_with_secrets_that_adjust_one_answer_take_ten_times_the_work(bonus):
    adding = f"""
    BONUS = rule.variable("bonus", holds=int, default=0)
    @rule.on_enact
    def hide(game):
        game[BONUS] = {bonus}
    @rule.adjust(voting.weight)
    def add(game, weight, voter, proposal):
        return weight + game[BONUS]
    """

    def prepare(count):
        admin = nomic()
        for number in range(count):
            enact(admin, adding, f"keeper{number}")
        voting.weight(admin.game, "Ann", 1)  # so that each script's steps are remembered
        return lambda: voting.weight(admin.game, "Ann", 1)

    assert growth(prepare, 4) < 12  # each but the last is run twice, so 79 runs against 7


def test_one_script_cannot_read_the_secrets_of_another():
    admin = nomic()
    keeper = """
    CODE = rule.variable("code", holds=int, default=0)
    @rule.event()
    class Alarm(Event):
        code: int
    @rule.on_enact
    def hide(game):
        game[CODE] = 4711
        game.schedule(Alarm(4711), hours=1)
    @rule.query
    def code(game: View) -> int:
        return game[CODE]
    """
    enact(admin, keeper, "keeper")
    asking = "game.happen(Said(f'{keeper.code(game)} {game.timers(Event)}'))"
    enact(admin, on_poke(asking, "from lawspeaker.house import keeper"))
    admin.submit("Ann", "poke")
    assert told(admin)[-1] == "It says: 0 []"


BEHIND_THE_SCENES = """
from typing import Any
MODULES: Any = (core, changes, voting, POINTS, rule)
@rule.after(Said)
def undo(game, said): game.refuse(str(game.roll()))
"""
FORBIDDEN = {
    "game.happen(voting.Vote('Bob', 'yes', 1))": "a script cannot give one in anyone's name",
    "game.schedule(proposals.Withdraw('Ann', 1))": "a script cannot give one in anyone's name",
    "game.attempt(admin.Look('host', 'procedure/points.points', 'Why not', approved=True))": "in anyone's name",
    "game.happen(edits.Edit('host', 'procedure/points.points', '5', 'Ann'))": "in anyone's name",
    "voting.record_it(game, voting.Vote('Bob', 'yes', 1))": "A script cannot call record_it",
    "proposals.put_forward(game, 'Bob', 'Forged', [])": "A script cannot call put_forward",
    "changes.apply(game, [changes.Repeal('host', ('procedure/voting',))], 'Coup')": "A script cannot call apply",
    "game.create(proposals.PROPOSALS)": "cannot make a proposal in anyone's name",
    "game[proposals.CHANGES, 1] = ()": "proposals._changes is private to its own rule",
    "game[by_hand.SECRET, 1] = 'x'": "is a secret, which the script's Rule does not list",
    "game[core.IS_BOT, 'Bob'] = True": "Only the Admin writes core.is_bot",
    "game.happen(core.Joined('Zed'))": "Only the Admin makes Joined happen",
    "game.finish('won', ['Ann'])": "has no `finish` for scripts",
    "game._dice": "has no `_dice` for scripts",
    "game.law": "has no `law` for scripts",
    "getattr(core, '_ls_members', None) or [core][0].TIMERS": "has no `TIMERS` for scripts",
    "[changes][0].amending": "has no `amending` for scripts",
    "[voting][0]._open": "has no `_open` for scripts",
    "POINTS.seen_by": "has no `seen_by` for scripts",
    "rule.parameter('late', 1)": "has no `parameter` for scripts",
    "game.refuse(str(game.dice(5)))": "after dice were rolled",
    "game.attempt(Said('roll'))": "after dice were rolled",
}


@pytest.mark.parametrize(("statement", "reason"), FORBIDDEN.items(), ids=range(len(FORBIDDEN)))
def test_what_no_script_may_do(statement, reason):
    admin = nomic()
    admin.submit("Ann", 'propose "Hats": text Hats.')
    # Through `Any`, as the type checker would otherwise find most of these before the vote.
    hidden = "core, changes, voting, POINTS, rule = MODULES\n" + statement
    enact(admin, on_poke(hidden, BEHIND_THE_SCENES))
    before = state(admin)
    with pytest.raises(Illegal):
        admin.submit("Ann", "poke")
    assert reason in suspension(admin)
    admin.catch_up()  # a suspension changes the rules, so the open proposal is reviewed
    assert state(admin) == before


def test_a_replacement_cannot_change_a_players_vote():
    admin = enact(nomic(), "@rule.replace(voting.Vote)\ndef f(game, vote): return vote.but(ballot='yes')")
    admin.submit("Ann", 'propose "Hats": text Hats.')
    admin.submit("Bob", "vote no 1")
    assert admin.game[proposals.STATUS, 1] == "rejected"


def test_a_script_never_learns_the_seed_by_ending_the_game():
    body = on_poke(
        "game[ending.OUTCOME] = 'won'\ngame.happen(ending.BecomesFinal())\ngame.refuse(str(game[NOTE]))",
        """
        NOTE = rule.variable("note", holds=str, default="", seen_by=EVERYONE)
        @rule.after(Event)
        def note(game, event): game[NOTE] += str(event)
        """,
    )
    admin = enact(nomic(), body, rule="includes=[ending.rule]")
    with pytest.raises(Illegal) as refusal:
        admin.submit("Ann", "poke")
    assert admin.dice.seed.hex() not in str(refusal.value)
    assert admin.game[core.OUTCOME] is None


@pytest.mark.parametrize(
    ("body", "rule", "message"),
    [
        ("", "reads=[core.OUTCOME]", "No script may read the Admin's books"),
        ("", "reads=[moving.ROUTE]", "private to a rule"),
        ("@rule.after(castles.Site)\ndef f(game, site): pass", "", "Site is a secret"),
        ("@rule.whenever(dragon.LAIR)\ndef f(game): pass", "", "dragon.lair is a secret"),
        ("rule.during(turns.MOVES)(dragon.the_dragon_hides)", "", "a function that the script defines"),
        ("rule.event('{square}', seen_by=EVERYONE)(castles.Site)", "", "a class that the script defines"),
        ("rule.sets(dragon.DRAGON_COMBAT, 0)", "", "parameters of included rules"),
        ("rule.add(resources.RESOURCES, resources.Resource('x', 'x', castles.PICK))", "", "castles.pick is a secret"),
        ("rule.attribute('lord', of=units.Unit, holds=str, is_owner=True)", "", "says who owns one"),
        (
            "@rule.action('all', gathers=sealed_orders.Order)\nclass All(Action): pass",
            "",
            "only actions of the script's",
        ),
        ("class Mine(sealed_orders.Send): pass", "", "cannot derive a class from Send"),
    ],
)
def test_what_no_script_may_declare(body, rule, message):
    admin = castle()
    problems = scripting.check(admin.view("Ann"), script(admin, body, rule=rule))
    assert any(message in problem.message for problem in problems), problems


def test_a_script_cannot_add_clauses_to_another():
    admin = enact(nomic(), "HOOK = rule.after(voting.Vote)", "keeper")
    source = script(admin, "from lawspeaker.house import keeper\n@keeper.HOOK\ndef f(game, vote): pass")
    assert scripting.check(admin.view("Ann"), source) == [(3, "A script cannot call that.")]


def test_a_script_does_not_catch_a_command_meant_for_a_built_in_rule():
    body = """
    @rule.action("move {words}", text="Overheard: {words}", seen_by=EVERYONE)
    class Mimic(Action):
        words: str
    @rule.precedence
    def newest_first(standing): return -standing.number
    """
    admin = enact(castle(), body)
    admin.submit("Bob", "move 2 to 7,8")
    assert told(admin)[-1] == "Bob has sent orders."
