"""The casino's page: chips, and a card for each Wager."""

from lawspeaker.boards.panel import Blank, Choice, Panel, Row
from lawspeaker.engine import Event, View, forms
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.calendar import today
from lawspeaker.games.nomopoly.rules.creatures import gangs
from lawspeaker.games.nomopoly.rules.fighting import ax_duels, wounds
from lawspeaker.games.nomopoly.rules.things import stars
from lawspeaker.games.nomopoly.rules.things.casino import chips, wagers
from lawspeaker.games.nomopoly.rules.things.casino.chips import worth
from lawspeaker.games.nomopoly.rules.travel import laps

MOST_SETTLED = 10
# Of the hundreds of events that a Wager may name, some that are neither sure nor hopeless within a few days.
FAVOURITES: dict[type[Event], str] = {
    wounds.Wounded: "A wound",
    wounds.Died: "A death",
    ax_duels.Clashed: "A duel",
    laps.LapGained: "A lap",
    stars.Found: "A Star found",
    gangs.Joins: "A gang recruit",
}
USUAL_DAYS, USUAL_MINIMUM = 3, 10 * chips.CENTS


def page(view: View, offers: Offers) -> list[Panel]:
    me, live = view.viewer or "", wagers.live(view)
    to_bet_on = forms.options(view, wagers.Bet) or () if offers.claim(wagers.Bet) else ()
    balances = (("Chips", chips.CHIPS), ("Promotional", chips.PROMOTIONAL))
    cashier = Panel(
        "cashier",
        "The cashier",
        [*_ready_made(view, offers), *offers.of_rules("casino")],
        [(name, worth(view[cell, me])) for name, cell in balances if me in view.players],
        f"{'' if live else 'No Wager is running. '}In the game, today is {today(view)}.",
        wagers.rule.id,
    )
    settled = [
        Row(f"{wager}. {view[wagers.TERMS, wager]}", "happened" if view[wagers.OCCURRED, wager] else "did not happen")
        for wager in view.where(wagers.STATUS, "Dead")[: -MOST_SETTLED - 1 : -1]
    ]
    running = [_wager(view, wager, may_bet=wager in to_bet_on) for wager in live]
    return [cashier, *running, Panel("settled", "Past Wagers", settled)]


def _ready_made(view: View, offers: Offers) -> list[Row]:
    if wagers.OpenWager not in offers.left:
        return []
    me = view.viewer or ""
    first = wagers.days_with_enough_notice(view, me)[:2][-1]  # the soonest could pass while the page is read
    last = wagers.days_within_the_range(view, me, "", first)[:USUAL_DAYS][-1]
    choices = [
        Choice(opening, label, in_full=f"Open a Wager on {label.lower()}")
        for event, label in FAVOURITES.items()
        if event.declared.id in view.law.events
        for opening in offers.legal(wagers.OpenWager(me, event.declared.id, first, last, USUAL_MINIMUM))
    ]
    return [Row("Open a Wager", f"from {first} to {last}, on", choices=choices)] if choices else []


def _wager(view: View, wager: int, *, may_bet: bool) -> Panel:
    me, rows = view.viewer or "", [Row(f"{view[wagers.TERMS, wager]}.")]
    for side in wagers.SIDES:
        stakes = [f"{p} {worth(view[wagers.STAKE, (wager, p)])}" for p in wagers.bettors(view, wager, side)]
        amounts = forms.options(view, wagers.Bet, (wager, side)) or () if may_bet else ()
        bets = [
            Choice(wagers.Bet(me, wager, side, amount), worth(amount), in_full=f"Bet {worth(amount)} {side}")
            for amount in amounts
        ]
        rows.append(Row(side.capitalize(), ", ".join(stakes) or "no bets", choices=bets))
    if may_bet:
        rows.append(Row(blank=Blank(wagers.Bet, "Bet another sum", {"wager": wager}, typed=["amount"])))
    figures = [
        ("Pool", worth(view[wagers.POOL, wager])),
        ("Least bet", worth(view[wagers.MINIMUM, wager])),
        ("From", view[wagers.FIRST_DAY, wager]),
        ("To", view[wagers.LAST_DAY, wager]),
    ]
    note = f"Opened by {view[wagers.BOOKMAKER, wager] or 'a player who has left'}."
    note += " Its event has happened." * view[wagers.OCCURRED, wager]
    return Panel(f"wager-{wager}", f"Wager {wager}: {view[wagers.STATUS, wager]}", rows, figures, note)
