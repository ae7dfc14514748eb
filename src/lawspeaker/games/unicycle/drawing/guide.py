"""The buttons and tables that go with the board."""

from collections.abc import Sequence

from lawspeaker.boards.guide import Guide, Result, spoken
from lawspeaker.boards.panel import Choice
from lawspeaker.engine import Action, Player, counted
from lawspeaker.games.unicycle.rules.combat import attacks
from lawspeaker.games.unicycle.rules.combat.support import Support
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, HOLDER, NAMES
from lawspeaker.games.unicycle.rules.powers import rappel
from lawspeaker.procedure.sealed_orders import HAS_SENT, Order, given_by

MOST_IN_A_ROW = 8  # of numbers, before some are left out


class UnicycleGuide(Guide):
    picks_numbers = True
    shown_elsewhere = (HAS_SENT,)

    def choices(self, action: Action) -> Sequence[Choice]:
        if not isinstance(action, placing.Place | attacks.Sortie):
            return super().choices(action)
        view, me = self.view, action.actor
        # A new number takes the place of the one on the sheet, whose Gnomes are then free again.
        held = sum(o.count for o in given_by(view, me, type(action)) if o.but(count=action.count) == action)
        if isinstance(action, placing.Place):
            return self._numbered(action, "Place", placing.unplaced(view, me) + held)
        most, defence = attacks.spare(view, me, action.origin) + held, view[GNOMES, action.target]
        if isinstance(action, Support):
            whose = "" if view[HOLDER, action.helped] == me else f"{view[HOLDER, action.helped] or 'nobody'}'s "
            return self._numbered(action, f"Support {whose}{NAMES[action.helped]} with", most)
        if isinstance(action, rappel.Rappel):
            going = sum(order.count for order in given_by(view, me, rappel.Rappel)) - held
            return self._numbered(action, "Rappel with", min(most, rappel.most(view, me) - going), defence)
        return self._numbered(action, "Attack with", most, defence, defence + 1)

    def _numbered(self, order: Order, group: str, most: int, *telling: int) -> list[Choice]:
        counts = range(1, most + 1) if most <= MOST_IN_A_ROW else {1, 2, 3, 5, 10, most // 2, most - 1, most, *telling}
        is_hostile = isinstance(order, attacks.Sortie) and self.view[HOLDER, order.target] != order.actor
        orders = {count: order.but(count=count) for count in sorted(counts) if 0 < count <= most}
        return [
            Choice(
                each,
                f"all {count}" if count == most > 1 else str(count),
                group=group,
                is_hostile=is_hostile,
                in_full=f"{group.split()[0]} {spoken(self.view, each).partition(' ')[2]}",
            )
            for count, each in orders.items()
        ]

    def reminders(self) -> Sequence[str]:
        view, me = self.view, self.view.viewer or ""
        left, land = placing.unplaced(view, me), board.land_of(view, me)
        if left <= 0 or not land:
            return ()
        return [f"{counted(left, 'Gnome')} still to place. Any that you leave will go to {NAMES[land[0]]}."]

    def results(self) -> tuple[str, Sequence[Result]]:
        view = self.view
        turn = view[turns.TURN] - view[turns.UNDER_WAY]
        return f"The fighting in turn {turn}", [Result(*account[1:]) for account in view[attacks.ACCOUNTS]]

    def seats(self) -> dict[Player, str]:
        view = self.view
        if not view.items(HOLDER):
            return super().seats()
        playing = {party: "orders sent" if view[HAS_SENT, party] else "" for party in board.parties(view)}
        return playing | {player: "no land" for player in view.players if player not in playing}

    def standings(self) -> dict[str, dict[Player, int]]:
        view = self.view
        if not view.items(HOLDER):
            return {}
        lands = {player: board.land_of(view, player) for player in view.players}
        return {
            "territories": {player: len(land) for player, land in lands.items()},
            "Gnomes": {player: sum(view[GNOMES, territory] for territory in land) for player, land in lands.items()},
        }
