"""Two games from one invented position and on the same dice: one without the proposal, and one with it."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from msgspec import Struct

from lawspeaker.engine import Admin, Variable, View, core, listed
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.compiling import Observer
from lawspeaker.engine.journal import Entry
from lawspeaker.simulation.coverage import Coverage, can_fire
from lawspeaker.simulation.previews import effects, statistics
from lawspeaker.simulation.previews.case import Case, resumed, staged
from lawspeaker.simulation.previews.findings import Firing, Games, Preview, Trouble
from lawspeaker.simulation.previews.running import PARADOX, Run, has_board
from lawspeaker.simulation.previews.statistics import FEWEST_PAIRS, Comparison

GAME_SECONDS = 120
MOST_TROUBLES = 5


class Played(Struct):
    winners: tuple[str, ...]
    length: int
    trouble: str | None
    when: str
    bot_failed: bool


class Pair(Struct):
    seed: int
    players: list[str]
    has_board: bool
    unit: str  # of length
    before: Played
    after: Played
    firing: list[Firing]


def play_pair(case: Case, seed: int, goes_per_seat: int | None = None, seconds: float = GAME_SECONDS) -> Pair:
    position, number = staged(case, seed)
    before, after = Run(resumed(case, position), seconds), Run(resumed(case, position), seconds)
    start, counter = before.admin.game, _counter(before.admin.game)
    players = start.players
    after.decide(number, accepted=True)
    new_rules = [rule for rule in effects.new_rules(start, after.admin.game) if can_fire(rule)]
    before.decide(number, accepted=False)
    # Passing it took dice and lines of history, from which the bots' whims come too. The games stay in step.
    start._public_lines, before.admin.dice.counter = after.admin.public_lines, after.admin.dice.counter

    coverage, events = Coverage(), Counter[str]()
    if new_rules:
        ids, decided = {rule.id for rule in new_rules}, after.admin
        watch = lambda binding: coverage.watch(binding) if binding.rule in ids else binding.run  # noqa: E731
        after.admin = Admin(start.catalogue, decided.snapshot(), lambda: position.time, Observer(watch))

        def count(entries: list[Entry]) -> None:
            coverage.read(after.admin.game.law, entries)
            events.update(h.clause.rule for entry in entries for h in entry.happenings if h.clause.rule in ids)

        after.on_entries = count
    played = [_played(run, counter, goes_per_seat) for run in (before, after)]
    firing = [Firing(r.short_id, r.title, int(r.id in coverage.fired), events[r.id]) for r in new_rules]
    unit = f"{counter.name}s" if counter else "days"
    return Pair(seed, players, has_board(start), unit, played[0], played[1], firing)


def _counter(view: View) -> Variable[int] | None:
    """The game's own count of its rounds or turns, if it keeps one."""
    kept = {s.name: s for s in view.law.stored.values() if isinstance(s, Variable) and type(s.default) is int}
    return kept.get("round") or kept.get("turn")


def _played(run: Run, counter: Variable[int] | None, goes_per_seat: int | None) -> Played:
    game = run.admin.game
    began, counted = game.now, game[counter] if counter else 0
    when = "At once" if run.trouble else ""
    count = run.on_entries

    def note_when(entries: list[Entry]) -> None:
        nonlocal when
        count(entries)
        if run.trouble and not when:
            when = core.headline(run.admin.view(None)) or f"Day {1 + int((game.now - began) // 86_400)}"

    run.on_entries = note_when
    run.play(goes_per_seat)
    winners = game[core.WINNERS] if game[core.OUTCOME] in ("won", "paradox") else ()
    length = game[counter] - counted if counter else round((game.now - began) / 86_400)
    return Played(winners, max(length, 0), run.trouble, when, run.bot_failed)


def troubles_in(case: Case, pairs: Sequence[Pair]) -> list[Trouble]:
    """Each different thing that went wrong with the proposal in force, the new ones first."""
    without = {_kind(pair.before.trouble) for pair in pairs if pair.before.trouble}
    met: dict[str, list[Pair]] = {}
    for pair in pairs:
        if pair.after.trouble:
            met.setdefault(_kind(pair.after.trouble), []).append(pair)
    found = []
    for kind in sorted(met, key=lambda kind: kind in without)[:MOST_TROUBLES]:
        first = met[kind][0]
        what, (position, number) = first.after.trouble or "", staged(case, first.seed)
        scenario = scenario_of(case.game, position, what, f"accept proposal {number}", "play on")
        found.append(Trouble(what, first.after.when, len(met[kind]), kind not in without, scenario))
    return found


def _kind(trouble: str) -> str:
    """A script's own words, and whom a paradox favours, may differ from game to game."""
    return PARADOX if trouble.startswith(PARADOX) else re.sub(r"(raised \w+):.*", r"\1", trouble)


def scenario_of(game: str, position: Snapshot, what: str, *steps: str) -> str:
    # A scenario's text is tidied as it is read, which must not touch a script's spaces or a name's quotes.
    written = json.dumps(msgspec.to_builtins(position), separators=(",", ":")).replace("  ", " \\u0020")
    lines = [
        f"# {' '.join(what.split())}",
        "# To see it happen: lawspeaker play FILE",
        "# The position holds what one viewer knew. Its other secrets and its dice are invented.",
        f"game {game}",
        f"position {written}",
        *steps,
    ]
    return "\n".join(lines) + "\n"


def with_games(preview: Preview, case: Case, pairs: Sequence[Pair], *, cut_short: bool = False) -> Preview:
    """The preview once its games are over. A fault that only they met changes the verdict."""
    troubles = troubles_in(case, pairs) or preview.troubles
    done = replace(preview, troubles=troubles, pairs_played=len(pairs), is_finished=True)
    if new := next((trouble for trouble in troubles if trouble.is_new), None):
        done.verdict, done.headline = "faults", new.what
    if cut_short:
        done.notes = [*done.notes, f"The games were slow, and were stopped after {len(pairs)} pairs."]
    if failed := sum(pair.before.bot_failed or pair.after.bot_failed for pair in pairs):
        done.notes = [*done.notes, f"In {failed} of the pairs a bot was at a loss, and missed a move."]
    done.games = _summed_up(pairs) if pairs else None
    return done


def _summed_up(pairs: Sequence[Pair]) -> Games:
    count, players = len(pairs), pairs[0].players
    firing = []
    for rule in pairs[0].firing:
        alike = [each for pair in pairs for each in pair.firing if each.rule == rule.rule]
        events = round(sum(each.events for each in alike) / count, 1)
        firing.append(Firing(rule.rule, rule.title, sum(each.games for each in alike), events))
    if not pairs[0].has_board:
        ended = sum(bool(pair.after.winners) for pair in pairs)
        summary = f"In {count} trials, bots proposed, voted and used any new commands while time passed."
        return Games(count, summary + (f" Somebody won {ended} of them." if ended else ""), [], None, None, firing)
    if count < FEWEST_PAIRS:
        return Games(
            count, f"It takes {FEWEST_PAIRS} pairs of games to say who gains.", [], None, None, firing, is_too_few=True
        )

    among = len(players) + 2
    chances = [
        statistics.chances(player, [(player in p.before.winners, player in p.after.winners) for p in pairs], among)
        for player in players
    ]
    no_winner = statistics.chances("Nobody", [(not p.before.winners, not p.after.winners) for p in pairs], among)
    length = statistics.means(pairs[0].unit, [(p.before.length, p.after.length) for p in pairs], among)
    if no_winner.before.value == no_winner.after.value == 1:
        summary = "The bots won none of these games, with it or without, so they cannot say who gains."
        return Games(count, summary, [], None, None, firing)
    return Games(count, _summary(chances, no_winner, length), chances, no_winner, length, firing)


def _summary(chances: list[Comparison], no_winner: Comparison, length: Comparison) -> str:
    sentences = []
    for sign, words in ((1, "A clear gain for"), (-1, "A clear loss for")):
        if names := [each.name for each in chances if each.is_clear and each.change.value * sign > 0]:
            sentences.append(f"{words} {listed(names)}.")
    sentences = sentences or ["No clear effect on who wins."]
    if no_winner.is_clear:
        sentences.append(f"{'More' if no_winner.change.value > 0 else 'Fewer'} games end with no winner.")
    if length.is_clear:
        sentences.append(f"Games get {'longer' if length.change.value > 0 else 'shorter'}.")
    return " ".join(sentences)
