"""What the game is asking of the viewer: a turn, a choice in the middle of one, or an answer to an offer."""

from dataclasses import replace

from lawspeaker.boards import ways
from lawspeaker.boards.guide import Decision
from lawspeaker.boards.panel import Choice, Panel, Row
from lawspeaker.engine import Event, Player, Variable, View, core, forms, report
from lawspeaker.engine.references import declarations
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.board import board_levels, boards, null_space
from lawspeaker.games.nomopoly.rules.calendar import today
from lawspeaker.games.nomopoly.rules.things import trading
from lawspeaker.games.nomopoly.rules.travel import one_die_at_a_time, turns
from lawspeaker.procedure import choices
from lawspeaker.procedure.money import dollars

MOST_AWAITED = 25


def decision(view: View, me: Player) -> Decision | None:
    asked = choices.open_to(view, me)
    if asked is None or choices.Choose not in forms.available(view):
        return None
    answers = {answer: ways.capital(answer) for answer in forms.options(view, choices.Choose) or ()}
    if isinstance(asked, board_levels.Stairs):
        question = f"Take the stairs from {boards.name(asked.square)}, for {dollars(view[board_levels.STAIRS_PRICE])}?"
        others = [answer for answer in answers if answer not in ("no", str(boards.level_of(asked.square)))]
        answers = {"no": "Stay here"} | {level: f"To level {level}" for level in others}
    elif isinstance(asked, one_die_at_a_time.NextDie):
        question, answers = "Your move goes on", {"roll": "Roll the next die"}
    else:
        question = report.awaiting(view, asked)
    if not answers:
        return None
    buttons = [Choice(choices.Choose(me, answer), label, closes=True) for answer, label in answers.items()]
    return Decision(question, view[boards.SQUARE, me], buttons)


def panel(view: View, me: Player, offers: Offers) -> Panel:
    date = f"In the game it is {today(view):%A}, {today(view).day} {today(view):%B %Y}."
    rows = offers.of_kinds(turns.UsesTurn)
    if view[core.OUTCOME] or choices.open_to(view, me):
        return Panel("turn", "")
    if not rows:
        waits = _countdown(view, turns.FallsDue(me), "Your next turn comes")
        return Panel("turn", "Between turns", waits, note=f"Buying, casting and trading need no turn. {date}")
    rolls = [choice for row in rows if not row.label for choice in row.choices]
    rolls.sort(key=lambda choice: not isinstance(choice.action, turns.Roll))
    if null_space.holds(view, me):
        rolls = [replace(c, label="Come back", in_full="") if isinstance(c.action, turns.Roll) else c for c in rolls]
    late = _countdown(view, turns.Overdue(me), "If you wait, it is taken for you with a fine")
    others = [row for row in rows if row.label or row.blank]
    return Panel("turn", "Your turn", [Row(choices=rolls, tone="leading"), *others, *late], note=date)


def _countdown(view: View, timer: Event, label: str) -> list[Row]:
    return [Row(label, due=due) for event, due in view.timers(type(timer)) if event == timer and due]


def trades(view: View, me: Player, offers: Offers) -> Panel:
    """The open offers that the viewer is a party to."""
    offers.claim(trading.AcceptOffer, trading.Decline, trading.CancelOffer)
    rows = []
    for pair in dict.fromkeys(pair for cell in (trading.OFFERED, trading.ASKED) for pair, _ in view.items(cell)):
        giver, taker = pair
        gives, takes = (cell.notation.label(view, view[cell, pair]) for cell in (trading.OFFERED, trading.ASKED))
        answers = {trading.AcceptOffer(me, giver): "Accept", trading.Decline(me, giver): "Decline"}
        legal = [
            Choice(action, label)
            for action, label in (answers if taker == me else {trading.CancelOffer(me, taker): "Take back"}).items()
            if offers.legal(action)
        ]
        words = f"{giver} offers you {gives}" if taker == me else f"You offer {taker} {gives}"
        rows += [Row(f"{words} for {takes}.", player=giver, choices=legal)] if me in pair else []
    return Panel("trades", "Offers", rows)


def outlook(view: View) -> Panel:
    """The figures that belong to no player or square, and what is on the clock."""
    figures = [
        Row(ways.capital(cell.name.replace("_", " ")), cell.notation.label(view, view[cell]))
        for cell in declarations(view)
        if isinstance(cell, Variable) and cell.rule.startswith("nomopoly/") and view.sees(cell, None) and view[cell]
    ]
    coming = [Row(f"{ways.capital(text)}:", due=due) for text, due in report.deadlines(view) if due]
    return Panel("outlook", "Coming up, and in play", [*coming[:MOST_AWAITED], *figures], is_folded=True)
