"""Milliseconds of processor time for large inputs through each interface, and for ten times as much."""

import gc
import io
import time
import uuid
from collections.abc import Callable
from email.message import EmailMessage
from functools import partial

from serving import new_site

from lawspeaker import collect_seldom
from lawspeaker.engine.compiling import NO_OBSERVER
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.procedure import proposals

Work = Callable[[], object]

SCRIPT = """
from lawspeaker.engine import Game, Rule
from lawspeaker.procedure import proposals
rule = Rule("dice", "Dice")
"""
CLAUSE = """
@rule.after(proposals.Accepted)
def clause_{}(game: Game, event: proposals.Accepted) -> None:
    game.roll(6)
"""


class Table:
    """A new stored game for Ann and Bob, with Ann signed in."""

    def __init__(self, game: str, **options: object) -> None:
        from django.test import Client

        from lawspeaker.service import founding, seating, sign_in, tokens
        from lawspeaker.web.visits import hall

        name = uuid.uuid4().hex[:20]
        self.hall, self.game = (
            hall,
            founding.found(hall, name, game, ["Ann", "Bob"], manual_clock=True, seed=1, **options),
        )
        account, _ = sign_in.account_named(name)
        seating.claim(hall, seating.seat_named(self.game, "Ann"), account)
        self.browser = Client(
            SERVER_NAME="localhost", headers={"Authorization": f"Bearer {tokens.make(account, 'it')}"}
        )
        self.browser.force_login(account)
        self.do = partial(hall.submit, self.game)

    def page(self, path: str) -> None:
        assert self.browser.get(f"/g/{self.game.name}/{path}").status_code == 200

    def post(self, route: str, **body: str) -> None:
        answer = self.browser.post(f"/api/games/{self.game.name}/{route}", body, "application/json")
        assert answer.status_code == 200, answer.text


def many_commands(count: int) -> Work:
    return partial(Table("nomic").post, "commands", command="roll d6\n" * count)


def many_changes(count: int) -> Work:
    changes = "; ".join(f"set vote_hours {number + 1}" for number in range(count))
    table = Table("nomic")

    def pass_them() -> None:
        table.post("commands", command=f'propose "Hats": {changes}')
        assert len(table.do("Bob", "vote yes on 1")) > count

    return pass_them


def army(count: int) -> tuple[Table, str]:
    table = Table("castle", preset="full")
    table.do("Ann", "castle 2,2")
    table.do("Bob", "castle 7,7")
    for number in range(count):
        table.do("host", f"decree More: place knight for Ann at {1 + number % 4},{1 + number // 4 % 9}")
    with table.hall.reading(table.game) as admin:
        squares = {unit: admin.game[units.SQUARE, unit] for unit in units.owned_by(admin.game, "Ann")[-count:]}
    sheet = "\n".join(f"move {unit} to {x},{y + 1}" for unit, (x, y) in squares.items())
    return table, sheet


def long_sheet(count: int) -> Work:
    table, sheet = army(count)
    return partial(table.post, "commands", command=sheet)


def large_turn(count: int) -> Work:
    table, sheet = army(count)
    table.do("Ann", sheet)
    return partial(table.do, "Bob", "hold")


def crowded_board(count: int) -> Work:
    table, sheet = army(count)
    table.do("Ann", sheet)
    return partial(table.page, "?at=2,2")


def long_mail(lines: int) -> Work:
    from lawspeaker.mail import inbox

    table, mail = Table("nomic"), EmailMessage()
    mail.set_content(
        "I was thinking about hats.\n" * (lines // 2) + "\nroll d6\n\n" + "> As you wrote.\n" * (lines // 2)
    )
    return partial(inbox.vouched_for, table.hall, table.game, "Ann", mail.as_bytes())


def long_script(clauses: int) -> Work:
    script = SCRIPT + "".join(map(CLAUSE.format, range(clauses))) + f"# {uuid.uuid4()}: never checked before\n"
    return partial(Table("nomic").post, "commands", command='propose "Dice"', script=script)


def with_a_ruleset(rules: int) -> Table:
    from lawspeaker import rulesets
    from lawspeaker.engine import adopting

    text = "".join(
        f"### Rule {n}: Hats {n}\n{f'Hats are worn as rule {n - 1} says. ' * 10}\n" for n in range(1, rules + 1)
    )
    return Table("nomic", move_in=lambda game: adopting.adopt(game, rulesets.read(text).rules))


def in_a_large_ruleset(use: Callable[[Table], object]) -> Callable[[int], Work]:
    return lambda rules: partial(use, with_a_ruleset(rules))


def amend(table: Table) -> None:
    table.do("Ann", 'propose "Caps": reword 5: Caps will do.')
    table.do("Bob", "vote yes on 1")


def open_proposals(use: Callable[[Table], object]) -> Callable[[int], Work]:
    def prepare(count: int) -> Work:
        table = Table("nomic", figures=[f"open_limit={count}"])
        for number in range(count):
            table.do("Bob", f'propose "Idea {number}": text Hats.')
        return partial(use, table)

    return prepare


def settle_them_all(table: Table) -> None:
    with table.hall.reading(table.game) as admin:
        numbers = proposals.open_ones(admin.game)
    assert len(table.do("Ann", "\n".join(f"vote no {number}" for number in numbers))) == 2 * len(numbers)


def let_their_time_run_out(table: Table) -> None:
    table.hall.change(table.game, lambda admin: admin.set_clock(step=100 * 3600))


def after_amendments(use: Callable[[Table], object]) -> Callable[[int], Work]:
    def prepare(count: int) -> Work:
        table = Table("nomic")
        for number in range(count):
            table.do("host", f"decree Idea {number}: text Hats.; set vote_hours {number + 1}")
        return partial(use, table)

    return prepare


def export_and_import(table: Table) -> None:
    from lawspeaker.service import exporting, importing

    file = io.StringIO(b"".join(exporting.whole(table.hall, table.game)).decode())
    importing.bring_in(table.hall, file, uuid.uuid4().hex)


def audit(table: Table) -> None:
    from lawspeaker.service import auditing

    auditing.verify(table.game, table.hall.load_catalogue("nomic"))


def read_a_rules_history(table: Table) -> None:
    from lawspeaker.service import rulebook

    assert list(rulebook.history(table.game, table.hall.load_catalogue("nomic"), None, "procedure/voting"))


# What is done, with a tenth of the most that is allowed, or of more than a game is likely to have.
TRIALS: dict[str, tuple[int, Callable[[int], Work]]] = {
    "Commands sent at once": (100, many_commands),
    "Changes in a proposal that passes": (10, many_changes),
    "Orders on a sheet": (50, long_sheet),
    "Orders in a turn": (50, large_turn),
    "Orders on the board's page": (50, crowded_board),
    "Lines of an e-mail": (200, long_mail),
    "Clauses in a script": (10, long_script),
    "Rules that move in": (100, lambda rules: partial(with_a_ruleset, rules)),
    "Rules on the rulebook's page": (100, in_a_large_ruleset(lambda table: table.page("rules"))),
    "Rules, for one rule's page": (100, in_a_large_ruleset(lambda table: table.page("rules/house/rule-5"))),
    "Rules, for the editor's page": (100, in_a_large_ruleset(lambda table: table.page("propose"))),
    "Rules, for the first page": (100, in_a_large_ruleset(lambda table: table.page(""))),
    "Rules, for an amendment": (100, in_a_large_ruleset(amend)),
    "Open proposals, for a vote": (20, open_proposals(lambda table: table.do("Ann", "vote yes on 3"))),
    "Open proposals that one submission rejects": (50, open_proposals(settle_them_all)),
    "Open proposals that pass at one moment": (50, open_proposals(let_their_time_run_out)),
    "Open proposals on their page": (20, open_proposals(lambda table: table.page("proposals"))),
    "Amendments, to export and import": (50, after_amendments(export_and_import)),
    "Amendments, to audit": (50, after_amendments(audit)),
    "Amendments in a rule's history": (50, after_amendments(read_a_rules_history)),
}


def measure(what: str) -> str:
    size, prepare = TRIALS[what]
    spans = []
    for count in (size, size, 10 * size):  # the first imports what it needs
        work = prepare(count)
        # Or only the small size would find its laws compiled, and only the large one would meet a full collection.
        NO_OBSERVER.shared_law.cache_clear()
        gc.collect()
        start = time.process_time()
        work()
        spans.append(1000 * (time.process_time() - start))
    return f"| {what} | {size} | {spans[1]:.1f} | {spans[2]:.1f} | {spans[2] / spans[1]:.1f} |"


def measure_all() -> None:
    collect_seldom()  # as the server and the commands do
    for what in TRIALS:
        print(measure(what), flush=True)


if __name__ == "__main__":
    print("| Work | Size | Milliseconds | At ten times the size | Ratio |\n|---|---|---|---|---|", flush=True)
    with new_site() as site:
        site.inside(measure_all)
