"""The buttons, panels and pages that go with the boards."""

from collections.abc import Sequence

from lawspeaker.boards.guide import Decision, Guide, spoken
from lawspeaker.boards.panel import Choice, Episode, Panel
from lawspeaker.boards.picture import Picture
from lawspeaker.boards.ways import capital
from lawspeaker.engine import PLAYERS, Action, Player, View, forms
from lawspeaker.engine.standing import GOVERNING, HOUSE
from lawspeaker.games.nomopoly.drawing import casino, hand, marks, offices, sheet, story, turn, underworld
from lawspeaker.games.nomopoly.drawing.offers import Offers, price
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, gangs, pets
from lawspeaker.games.nomopoly.rules.creatures.mafia import steering
from lawspeaker.games.nomopoly.rules.fighting.honor import HONOR
from lawspeaker.games.nomopoly.rules.fighting.wounds import WOUNDS
from lawspeaker.games.nomopoly.rules.magic.spells import casting
from lawspeaker.games.nomopoly.rules.things import items
from lawspeaker.games.nomopoly.rules.things.casino import wagers
from lawspeaker.games.nomopoly.rules.travel import ladders
from lawspeaker.games.nomopoly.rules.travel.laps import LAPS
from lawspeaker.procedure import choices, judiciary
from lawspeaker.procedure.money import MONEY

ON_OTHER_PAGES = ("casino", "offices")
# Rules whose actions are nearly always open, and so are folded away. Any other rule's are shown when they are possible.
AT_ANY_TIME = (
    "tattoos",
    "trading",
    "history",
    "pets",
    "player-attributes",
    "custom-instruction-cards",
    "player-status",
    "mafia",
)


class NomopolyGuide(Guide):
    always_shown = (LAPS, MONEY, WOUNDS, HONOR)
    offers_every_action = True
    lines_recounted = 150

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.me = view.viewer if view.viewer in view.players else None
        on_the_sheet = (
            c for c in view.law.attributes_of.get(PLAYERS, ()) if not c.rule.startswith((HOUSE, *GOVERNING))
        )
        self.shown_elsewhere = [
            *(cell for cell in on_the_sheet if cell not in self.always_shown),
            *(creatures.CREATURES, items.ITEMS, ladders.LADDERS, wagers.WAGERS, judiciary.DISPUTES),
        ]
        self.answers = (choices.Choose,) if self.decision() else ()

    def choices(self, action: Action) -> Sequence[Choice]:
        return [Choice(action, capital(spoken(self.view, action)), price(self.view, action), closes=True)]

    def choices_at(self, place: Square) -> Sequence[Choice]:
        view, me, name = self.view, self.me, boards.name(place)
        if me is None:
            return ()
        open_kinds = forms.available(view)
        ways = [kind for kind in open_kinds if issubclass(kind, casting.Casting)]
        casts = [
            kind(me, spell.id, name)
            for spell in view[casting.SPELLS].values()
            if name in casting.targets(view, me, spell.id)
            for kind in ways
        ]
        steers = underworld.steers(view, me) if steering.Steer in open_kinds else []
        return [
            *(choice for cast in casts for choice in self.choices(cast)),
            *(choice for square, choice in steers if square == place),
        ]

    def decision(self, selected: tuple[int, ...] = ()) -> Decision | None:
        return turn.decision(self.view, self.me) if self.me else None

    def seats(self) -> dict[Player, str]:
        view = self.view
        racing = sorted(view.players, key=lambda p: (-view[LAPS, p], -boards.number_of(view[SQUARE, p])))
        return {player: f"{marks.initials(view, player)} on {boards.name(view[SQUARE, player])}" for player in racing}

    def panels(self) -> Sequence[Panel]:
        view, me, offers = self.view, self.me, Offers(self.view)
        if me is None:
            return _with_contents([turn.outlook(view)])
        first = [turn.panel(view, me, offers), turn.trades(view, me, offers)]
        own = [part(view, me, offers) for part in (sheet.own_character, hand.cards, hand.markers, sheet.spells)]
        pressing = [underworld.own_twins(view, me, offers), offices.warning(view, me, offers)]
        adoption = offers.of_kinds(pets.Adopt)
        offers.take(lambda kind: offers.rule_of(kind) in ON_OTHER_PAGES)
        standings = {offers.rule_of(kind): view.law.holders[kind.declared.rule] for kind in offers.left}
        folded = [
            Panel(
                f"under-{rule}",
                standings[rule].title,
                offers.of_rules(rule),
                rule=standings[rule].rule.id,
                is_folded=True,
            )
            for rule in AT_ANY_TIME
            if rule in standings
        ]
        here = Panel("here", "Here and now", [*offers.of_kinds(Action), *adoption])
        return _with_contents([*first, here, *pressing, sheet.goal(view, me), turn.outlook(view), *folded, *own])

    def recount(self, episodes: Sequence[Episode], picture: Picture) -> Panel | None:
        return story.recount(self.view, episodes, picture)

    def pages(self) -> dict[str, str]:
        in_force = self.view.law.holders
        pages = (("players", "Players", boards.rule), ("gangs", "Gangs", gangs.rule), ("casino", "Casino", wagers.rule))
        return {name: title for name, title, rule in pages if rule.id in in_force}

    def page(self, name: str) -> Sequence[Panel]:
        view = self.view
        if name == "players":
            return [sheet.character(view, player) for player in self.seats()]
        lay_out = {"gangs": underworld.page, "casino": casino.page, "offices": offices.page}[name]
        return _with_contents(lay_out(view, Offers(view)))


def _with_contents(panels: Sequence[Panel]) -> list[Panel]:
    return [panel for panel in panels if panel.rows or panel.figures or panel.note]
