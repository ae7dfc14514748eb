"""What the players and the host of a chaos game do next."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from lawspeaker.engine import (
    HOST,
    Action,
    Admin,
    Bot,
    Fault,
    Illegal,
    Malformed,
    Refusal,
    View,
    commands,
    core,
    forms,
    syntax,
)
from lawspeaker.engine.bot_seats import MOST_TRIES
from lawspeaker.engine.events import Field
from lawspeaker.engine.seats import BotSeated
from lawspeaker.engine.standing import GOVERNING
from lawspeaker.procedure import admin as host
from lawspeaker.procedure import (
    ballot_kinds,
    bots,
    changes,
    pause,
    players,
    proposals,
    sealed_orders,
    standstill,
    voting,
)
from lawspeaker.simulation.chaos import amendments

WORDS = ("Zed", "Quiz", "Old Town", "O'Neil 2")


class Moves:
    """Each move says whether it did anything. A refusal is an answer like any other, and no fault."""

    def __init__(self, admin: Admin, bot: Bot, chance: Random) -> None:
        self.admin, self.game, self.bot, self.chance = admin, admin.game, bot, chance
        self.has_people = bool(core.people(self.game))
        self.founding = set(self.game.law.rules)
        self.opening = amendments.rivals(admin.view(HOST), chance)
        self.restoration: list[changes.Change] = []  # of what an upheaval repealed

    def make_one(self) -> None:
        if opening := self.opening:
            self.opening = []
            self._impose(opening)
            return
        shares = {
            self.play: 60, self.improvise: 22, self.amend: 10, self.govern: 4, self.wait: 2,
            self.admit: 0.8, self.resign: 0.7, self.mistype: 0.5, self.upheave: 30 if self.restoration else 0.7,
        }  # fmt: skip
        (move,) = self.chance.choices(list(shares), list(shares.values()))
        if standstill.halted(self.game) and self.chance.random() < 0.3:
            move = self.resume
        for attempt in (move, self.play, self.wait, self.improvise, self.govern):
            if attempt():
                return

    def play(self) -> bool:
        """The first player whose bot has something to do does it, with some random orders on any sheet."""
        for player in self.game.players:
            for tries_left in reversed(range(MOST_TRIES)):
                view = self.admin.view(player)
                if not (actions := self.bot(view, self.chance)):
                    break
                try:
                    self.admin.act(*(self._spiced(view, action) for action in actions))
                except Illegal:
                    if not tries_left:
                        raise
                else:
                    return True
        return False

    def improvise(self) -> bool:
        """Any command of the game itself."""
        return self._any_command(self.game.players, governing=False)

    def govern(self) -> bool:
        return self._any_command([*self.game.players[:1], *self.game.players[-1:], HOST], governing=True)

    def amend(self) -> bool:
        """By a vote if anyone may propose, or else by decree. With neither left, from outside the rules."""
        drafted = amendments.any_changes(self.admin.view(HOST), self.chance)
        if not drafted:
            return False
        for author in self._shuffled([*self.game.players, HOST]):
            if bots.may(self.admin.view(author), proposals.Propose):
                signed = tuple(change.but(actor=author) for change in drafted)
                return self._send(proposals.Propose(author, "Chaos", signed)) and self._vote()
        if bots.may(self.admin.view(HOST), host.Decree):
            return self._send(host.Decree(HOST, "Chaos", tuple(drafted)))
        return self._impose(drafted)

    def upheave(self) -> bool:
        """From outside the rules, as it may take the voting away with it. The next one puts things back."""
        if self.restoration:
            drafted, self.restoration = self.restoration, []
        else:
            drafted, restoration = amendments.upheaval(self.admin.view(HOST), self.chance)
            self.restoration = restoration if drafted else []
        return bool(drafted) and self._impose(drafted)

    def wind_up(self) -> None:
        if drafted := amendments.undoing(self.admin.view(HOST), self.founding):
            self._impose(drafted)

    def admit(self) -> bool:
        return self._send(players.Admit(HOST, f"Guest{len(self.admin.entries)}"))

    def resign(self) -> bool:
        return any(self._send(players.Resign(player)) for player in self._shuffled(self.game.players))

    def wait(self) -> bool:
        """Let the next deadline pass, whoever has yet to act."""
        due = self.admin.next_due()
        if due is not None:
            self.admin.set_clock(step=max(due - self.admin.now(), 0))
        return due is not None

    def mistype(self) -> bool:
        with suppress(Malformed):
            self.admin.submit(self.chance.choice([HOST, *self.game.players]), "xyzzy")
        return False

    def resume(self) -> bool:
        return self._send(pause.Resume(HOST)) or (self._send(pause.Fix(HOST, "Play on")) and self._vote())

    def seat_newcomers(self) -> None:
        for person in () if self.has_people else core.people(self.game):
            self.admin.announce(BotSeated(person))

    def _impose(self, drafted: Sequence[changes.Change]) -> bool:
        with suppress(Illegal):
            self.admin.intervene(lambda game: changes.apply(game, drafted, "Chaos"))
        return True

    def _vote(self) -> bool:
        for voter in [*self.game.players, HOST]:
            for proposal in voting.awaiting(self.game, voter):
                ballots = ["yes"] if self.chance.random() < 0.8 else list(self.game[ballot_kinds.KINDS])
                if ballots:
                    self._send(voting.vote_for(self.game, voter, self.chance.choice(ballots), proposal))
        return True

    def _any_command(self, actors: Sequence[str], *, governing: bool) -> bool:
        for actor in self._shuffled(actors):
            view = self.admin.view(actor)
            kinds = [k for k in forms.available(view) if k.declared.rule.startswith(GOVERNING) == governing]
            for kind in self._shuffled(kinds)[:3]:
                if kind is not players.Resign and (action := self._filled_in(view, kind)):
                    return self._send(action)
        return False

    def _spiced(self, view: View, action: Action) -> Action:
        if not isinstance(action, sealed_orders.Send) or self.chance.random() < 0.5:
            return action
        kinds = [kind for kind in forms.available(view) if issubclass(kind, sealed_orders.Order)]
        extra = [order for kind in self._shuffled(kinds)[:2] if (order := self._filled_in(view, kind))]
        return bots.sheet(view, [*extra, *action.orders])

    def _filled_in(self, view: View, kind: type[Action]) -> Action | None:
        action = bots.improvise(view, kind, self.chance, self._guesses)
        if action and commands.read(view, syntax.write(view, action))[0].action != action:
            self.admin.faults.append(Fault(f"{kind.declared.id} is not read as it is written"))
        return action

    def _guesses(self, field: Field) -> Sequence[Any]:
        if field.name == "line":
            return [max(self.admin.public_lines - self.chance.randrange(20), 1)]
        is_text = field.holds is str or field.notation.control == "prose"
        return WORDS if is_text else bots.small_numbers(field)

    def _send(self, action: Action) -> bool:
        if self.game[core.OUTCOME] or not bots.may(self.admin.view(action.actor), type(action)):
            return False
        try:
            self.admin.act(action)
        except Refusal:
            return False  # if a rule's code failed, the Admin has noted it
        return True

    def _shuffled(self, things: Sequence[Any]) -> list[Any]:
        return self.chance.sample(things, len(things))
