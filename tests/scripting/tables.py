"""Small games with scripts in them."""

from textwrap import dedent, indent

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, core

# Each heading is one line, so that the first line of a script's body is line 2.
ENGINE = "from lawspeaker.engine import " + ", ".join(
    ["Action", "CANCEL", "Count", "EVERYONE", "Event", "Game", "OWNER", "Player", "Rule", "View", "core", "pack"]
)
HEADINGS = {
    "nomic": f"{ENGINE}; from lawspeaker.procedure import admin, by_hand, changes, edits, ending, proposals, voting; "
    "from lawspeaker.games.nomic.rules.points import POINTS",
    "castle": f"{ENGINE}; from lawspeaker.procedure import sealed_orders; "
    "from lawspeaker.games.castle.rules.wilds import dragon; "
    "from lawspeaker.games.castle.rules.government import turns; "
    "from lawspeaker.games.castle.rules.land import board, castles; "
    "from lawspeaker.games.castle.rules.economy import resources; "
    "from lawspeaker.games.castle.rules.armies import combat, units; "
    "from lawspeaker.games.castle.rules.armies.units import moving",
    "nomopoly": f"{ENGINE}; from lawspeaker.games.nomopoly.rules.travel import turns",
    "risk": f"{ENGINE}; from lawspeaker.games.risk.rules.government import turns",
    "unicycle": f"{ENGINE}; from lawspeaker.games.unicycle.rules.government import turns",
}
LAIR = (9, 9)


def nomic():
    return Admin.found(scripting.load_game("nomic"), ["Ann", "Bob"], seed=1, clock_rate=0)


def castle():
    admin = Admin.found(scripting.load_game("castle"), ["Ann", "Bob"], seed=1, clock_rate=0)
    admin.dice.scripted_picks = (LAIR,)
    admin.submit("Ann", "castle 4,2")
    admin.submit("Bob", "castle 7,7")
    return admin


def script(admin, body, name="trial", rule=""):
    heading = HEADINGS[admin.game.catalogue.id]
    return f'{heading}; rule = Rule("{name}", "{name.title()}", {rule})\n{dedent(body).strip()}\n'


def enact(admin, body, name="trial", rule=""):
    admin.submit(HOST, 'decree "For the test"', script(admin, body, name, rule))
    return admin


def on_poke(statements, declarations=""):
    """A body with the command `poke`, whose clause begins at line 4 of the script."""
    return (
        "def it_pokes(game, poke):\n"
        "    pass\n"
        f"{indent(dedent(statements).strip(), '    ')}\n"
        '@rule.action("poke", text="{actor} pokes.", seen_by=EVERYONE)\n'
        "class Poke(Action):\n"
        "    pass\n"
        '@rule.event("It says: {words}", seen_by=EVERYONE)\n'
        "class Said(Event):\n"
        "    words: str\n"
        "rule.carry_out(Poke)(it_pokes)\n"
        f"{dedent(declarations).strip()}"
    )


def suspension(admin, name="trial"):
    return admin.game.law.rules[f"house/{name}"].suspended


def state(admin):
    """Everything but the note of a suspension, and the count of timers."""
    snapshot = admin.snapshot()
    left_out = (core.SUSPENDED.id, core.LAST_ID.id)
    return snapshot.dice_counter, {name: dict(cells) for name, cells in snapshot.tables.items() if name not in left_out}
