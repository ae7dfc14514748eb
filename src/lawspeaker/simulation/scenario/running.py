"""Carrying out a scenario's statements."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Catalogue, Game, Malformed, Refusal
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.dice import ScriptMismatch
from lawspeaker.engine.errors import Suspension, short_id, unknown
from lawspeaker.engine.notation import Period, words_of
from lawspeaker.engine.values import ABSENT, HOUR, freeze
from lawspeaker.procedure import changes, proposals
from lawspeaker.simulation.previews import amendability
from lawspeaker.simulation.previews.running import Run
from lawspeaker.simulation.scenario import expectations
from lawspeaker.simulation.scenario.expectations import Unmet
from lawspeaker.simulation.scenario.statements import HEADINGS, KEYWORDS, ScenarioFailed, Statement, statements

START = 946_684_800.0  # every scenario begins at midnight on 1 January 2000, UTC
ALWAYS_REBUILT = 500  # moves. Rebuilding costs more as a game grows, so it then comes ever less often.


def play(path: Path, load: Callable[[str], Catalogue] = scripting.load_game) -> "Scenario":
    """Run a file to its end, or raise `ScenarioFailed` at the first thing that is not as it says."""
    return Scenario(load).play(path)


class Scenario:
    def __init__(self, load: Callable[[str], Catalogue]) -> None:
        self.expectations_met = 0
        self._load = load
        self._heading: dict[str, str] = {}
        self._admin: Admin | None = None
        self._refused: tuple[Statement, Refusal] | None = None
        self._script: tuple[Statement, str] | None = None  # for the next command
        self._suspended: list[tuple[Statement, Suspension]] = []
        self._checked = 0  # entries
        self._moves = self._rebuilt_at = 0

    @property
    def admin(self) -> Admin:
        if self._admin is None:
            self._admin = self._found()
        return self._admin

    def play(self, path: Path) -> "Scenario":
        statement = Statement(path, 1)
        try:
            for statement in statements(Statement(path, 1), path.name):
                self._run(statement)
            self._finish()
        except (Unmet, Refusal, ScriptMismatch) as problem:
            raise ScenarioFailed(statement, str(problem)) from problem
        return self

    def _run(self, statement: Statement) -> None:
        keyword, rest = statement.keyword, statement.rest
        if keyword == "expect":
            self._expect(statement)
            self.expectations_met += 1
            return
        self._nothing_is_unexpected()
        if keyword in HEADINGS:
            if self._admin:
                raise Malformed(f'"{keyword}" must come before the game begins.')
            self._heading[keyword] = rest
        elif keyword == "script":
            self._no_script_waits()
            self._script = statement, statement.read(rest)
        elif keyword == "position":
            self._admin = self._resume(rest)
        elif keyword in ("accept proposal", "play on", "try amending"):
            self._try_out(keyword, rest)
        else:
            self._move(statement)
            self._check_the_move(statement)

    def _move(self, statement: Statement) -> None:
        keyword, rest = statement.keyword, statement.rest
        sender, colon, commands = rest.partition(":")
        if keyword == "given":
            if named := re.fullmatch(r"script ([^;]+\.py)", rest, re.IGNORECASE):
                self._no_script_waits()
                rest, self._script = "script", (statement, statement.read(named[1]))
            script = self._take_the_script()
            self.admin.intervene(lambda game: self.set_up(game, rest, script))
        elif keyword == "dice":
            self.admin.dice.scripted_faces += _faces(rest)
        elif keyword == "draw":
            self.admin.dice.scripted_picks += tuple(_drawn(item) for item in rest.split(";"))
        elif keyword == "wait":
            if (hours := Period.hours_in(rest)) < 0:
                raise Malformed("The clock cannot go back.")
            self.admin.set_clock(step=hours * HOUR)
        elif colon and "\n" not in sender:
            # Someone with no seat is passed on as typed, so that a scenario can show them refused.
            actor = _among(sender.strip(), (HOST, *self.admin.game.players)) or sender.strip()
            try:
                self.admin.submit(actor, commands.strip(), self._take_the_script())
            except Refusal as refusal:
                self._refused = statement, refusal
        else:
            raise unknown("statement", rest.split()[0], KEYWORDS)

    def _take_the_script(self) -> str | None:
        waiting, self._script = self._script, None
        return waiting[1] if waiting else None

    def _no_script_waits(self) -> None:
        if self._script:
            raise ScenarioFailed(self._script[0], 'No command or "given" follows, to send this script with.')

    def set_up(self, game: Game, words: str, script: str | None) -> None:
        given = Parts(changes.Change).read(game.view(HOST), words)
        changes.apply(game, given if script is None else changes.with_script(given, script, HOST), "Given")

    def _finish(self) -> None:
        self._nothing_is_unexpected()
        self._no_script_waits()
        dice = self.admin.dice
        if left := (*dice.scripted_faces, *dice.scripted_picks):
            raise Unmet(f"These scripted results were never drawn: {', '.join(map(str, left))}.")

    def _found(self) -> Admin:
        heading = self._heading
        if not heading.get("game") or "players" not in heading:
            raise Malformed('A scenario begins with "game NAME [PRESET]" and "players A, B".')
        game, _, preset = heading["game"].partition(" ")
        players, bots = ([n.strip() for n in heading.get(k, "").split(",") if n.strip()] for k in ("players", "bots"))
        if not re.fullmatch(r"\d{1,18}", seed := heading.get("seed", "1")):
            raise Malformed(f'The seed must be a whole number, not "{seed}".')
        players += [bot for bot in bots if bot not in players]
        host_seat = _among(heading.get("host plays", ""), players)
        if "host plays" in heading and not host_seat:
            raise unknown("player", heading["host plays"], players)
        return Admin.found(
            self._load(game),
            players,
            preset=preset or None,
            bots=bots,
            seed=int(seed),
            host_seat=host_seat,
            clock_rate=0,
            wall_clock=lambda: START,
        )

    def _resume(self, written: str) -> Admin:
        if self._admin or not self._heading.get("game"):
            raise Malformed('"position" comes straight after "game NAME".')
        catalogue = self._load(self._heading["game"].partition(" ")[0])
        try:
            position = msgspec.json.decode(written, type=Snapshot)
            admin = Admin(catalogue, position, lambda: position.time)
            admin.now()
        except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
            raise Malformed(f"That is no position of this game, as a preview writes it: {error}") from None
        return admin

    def _try_out(self, keyword: str, rest: str) -> None:
        """The steps that a preview takes."""
        if rest and keyword != "accept proposal":
            raise Malformed(f'Nothing may follow "{keyword}".')
        run, earlier = Run(self.admin), self.admin.entries
        self.admin.entries = []
        if keyword == "accept proposal":
            run.decide(proposals.PROPOSALS.read(self.admin.view(None), rest), accepted=True)
            run.settle()
            run.draw_pages()
        elif keyword == "play on":
            run.on_entries = earlier.extend
            run.play(until_trouble=True)
        elif not (attempt := amendability.try_amending(run)).has_passed and not run.trouble:
            raise Unmet(f"No proposal could pass. {attempt.obstacle}")
        self.admin.entries[:0] = earlier
        if run.trouble:
            raise Unmet(run.trouble)

    def _expect(self, statement: Statement) -> None:
        words = statement.rest
        if words.lower().startswith("refused"):
            self._expect_refusal(words)
        elif words.lower().startswith("suspended"):
            self._expect_suspension(words)
        else:
            self._nothing_is_unexpected()
            expectations.check(self.admin, words)
            self.admin.catch_up()  # a script may have failed in the asking
            self._note_faults(statement)

    def _expect_refusal(self, words: str) -> None:
        wanted = re.fullmatch(r'refused(?: by ([\w/-]+))?:?(?: "(.*)")?', words, re.IGNORECASE)
        if not wanted:
            raise Malformed('Write: expect refused [by RULE] ["WORDS"]')
        if self._refused is None:
            raise Unmet("The command before this was not refused.")
        refusal, self._refused = self._refused[1], None
        if wanted[1] and short_id(refusal.rule or "") != wanted[1].lower():
            raise Unmet(f"It was not refused by {wanted[1]}, but like this: {refusal}")
        if wanted[2] and wanted[2].casefold() not in str(refusal).casefold():
            raise Unmet(f'The refusal does not say "{wanted[2]}": {refusal}')

    def _expect_suspension(self, words: str) -> None:
        wanted = re.fullmatch(r'suspended ([\w/-]+):?(?: "(.*)")?', words, re.IGNORECASE)
        if not wanted:
            raise Malformed('Write: expect suspended RULE ["WORDS"]')
        found = next((s for s in self._suspended if short_id(s[1].rule or "") == wanted[1].lower()), None)
        if found is None:
            raise Unmet(f"The statement before this did not suspend {wanted[1]}.")
        if wanted[2] and wanted[2].casefold() not in found[1].reason.casefold():
            raise Unmet(f'The suspension does not say "{wanted[2]}": {found[1]}')
        self._suspended.remove(found)

    def _note_faults(self, statement: Statement) -> None:
        while self.admin.faults:
            fault = self.admin.faults.pop(0)
            if not isinstance(fault, Suspension):
                raise Unmet(f"A fault: {fault.reason} ({fault.__cause__!r})") from fault
            self._suspended.append((statement, fault))

    def _nothing_is_unexpected(self) -> None:
        for statement, suspension in self._suspended:
            raise ScenarioFailed(statement, f"A script was suspended. {suspension}")
        if self._refused:
            statement, refusal = self._refused
            raise ScenarioFailed(statement, f"Refused: {refusal}") from refusal

    def _check_the_move(self, statement: Statement) -> None:
        admin = self.admin
        if admin.bot is None and admin.game.catalogue.bot and self._heading.get("bots"):
            admin.bot = admin.game.catalogue.bot
            admin.catch_up()
        self._note_faults(statement)
        for entry in admin.entries[self._checked :]:
            for name, _, _, value in entry.changes:
                _check_type(admin, name, value)
        self._checked = len(admin.entries)
        self._moves += 1
        if self._moves <= ALWAYS_REBUILT or self._moves > 1.05 * self._rebuilt_at:
            self._rebuild()

    def _rebuild(self) -> None:
        """Play on in a twin rebuilt from JSON, so that every scenario shows that nothing hides in memory."""
        admin, self._rebuilt_at = self.admin, self._moves
        snapshot = msgspec.json.decode(msgspec.json.encode(admin.snapshot()), type=Snapshot)
        twin = self._admin = Admin(admin.game.catalogue, snapshot, lambda: START)
        twin.entries, twin.bot = admin.entries, admin.bot
        twin.dice.scripted_faces, twin.dice.scripted_picks = admin.dice.scripted_faces, admin.dice.scripted_picks


def _check_type(admin: Admin, name: str, value: Any) -> None:
    holds = getattr(admin.game.law.stored.get(name), "holds", None)
    if holds is not None and value is not ABSENT:
        try:
            plain = freeze(msgspec.json.decode(msgspec.json.encode(value)))
            msgspec.convert(plain, holds)
        except (TypeError, msgspec.ValidationError):
            plain = ABSENT
        if plain != value:
            raise Unmet(f"A rule wrote {value!r} to {name}, which does not hold such values.")


def _among(typed: str, names: Iterable[str]) -> str | None:
    return next((name for name in names if name.casefold() == typed.casefold()), None)


def _faces(words: str) -> tuple[int, ...]:
    if not re.fullmatch(r"(?:\d{1,9}(?:[\s,/]+|$))+", words):
        raise Malformed(f'Dice are whole numbers, such as "dice 3 5", not "{words}".')
    return tuple(int(face) for face in re.findall(r"\d+", words))


def _drawn(words: str) -> Any:
    """A number, a pair such as 4,2, or a word."""
    if re.fullmatch(r"[-\d\s,()]{1,60}", words) and (numbers := [int(n) for n in re.findall(r"-?\d+", words)]):
        return tuple(numbers) if len(numbers) > 1 else numbers[0]
    return "-".join(words_of(words))
