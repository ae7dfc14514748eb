"""The verdict that comes at once: pass the proposal on a copy, try to pass another, and play a few turns."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain

import msgspec

from lawspeaker import scripting
from lawspeaker.engine import Refusal, View, imagining, listed, report
from lawspeaker.procedure import proposals
from lawspeaker.procedure.changes import Change
from lawspeaker.simulation.previews import effects, pairs
from lawspeaker.simulation.previews.amendability import Attempt, result_of, try_amending
from lawspeaker.simulation.previews.case import Case, resumed, staged
from lawspeaker.simulation.previews.findings import Preview, Trouble
from lawspeaker.simulation.previews.running import OutOfTime, Run, has_board

SEEDS = (1, 2, 3)  # fixed, so that nothing about the real dice can reach a preview
GOES_PER_SEAT = 12  # a few turns of any game
SECONDS = 20  # for each part
BOARDLESS_TRIALS = 8


def glance(case: Case, pairs_wanted: int) -> Preview:
    """Its `pairs_wanted` is 0 if bots' games would show nothing more."""
    real = imagining.redrawn(scripting.load_game(case.game), case.known, SEEDS[0]).view(case.viewer)
    case = with_what_it_waits_for(case, real)
    position, number = staged(case, SEEDS[0], bots_alone=False)
    run, untouched = Run(resumed(case, position), SECONDS), resumed(case, position)
    before = untouched.view(case.viewer)
    preview = Preview("ok", "", case.proposal, before[proposals.TITLE, number], report.headline(real), after=case.after)
    run.decide(number, accepted=True)
    _describe(preview, run, case, before, real)
    run.settle()
    run.draw_pages()
    if run.trouble:
        scenario = pairs.scenario_of(case.game, position, run.trouble, f"accept proposal {number}")
        preview.troubles = [Trouble(run.trouble, "At once", 1, True, scenario)]
    if not result_of(untouched):
        preview.result = result_of(run.admin)
    is_only_words = effects.is_only_words(before, number)
    obstacle = ""
    if not (preview.result or run.trouble):
        try:
            obstacle = _look_ahead(preview, case, is_only_words)
        except OutOfTime:
            preview.headline = "It takes effect, but its rules run too slowly for every check to finish."

    if trouble := next((trouble for trouble in preview.troubles if trouble.is_new), None):
        preview.verdict, preview.headline = "faults", trouble.what
    elif preview.result:
        preview.verdict, preview.headline = "ends-game", f"It ends the game. {preview.result}"
    elif obstacle:
        preview.verdict, preview.headline = "blocks-amendment", f"No further proposal could pass. {obstacle}"
    elif is_only_words:
        preview.verdict, preview.headline = "text-only", "It is words alone, which the players carry out themselves."
    else:
        preview.headline = preview.headline or "It takes effect, and play goes on."
        if real.catalogue.bot:
            preview.pairs_wanted = pairs_wanted if has_board(real) else min(pairs_wanted, BOARDLESS_TRIALS)
    preview.is_finished = not preview.pairs_wanted
    return preview


def with_what_it_waits_for(case: Case, view: View) -> Case:
    """A proposal may lean on earlier ones that are still open. Only those that it needs are taken to pass."""
    proposed = proposals.changes_in(view, case.proposal) if case.proposal else view.unpack(case.draft, Change)

    def can_follow(earlier: list[int]) -> bool:
        with suppress(Refusal):
            position, _ = staged(msgspec.structs.replace(case, after=tuple(earlier)), SEEDS[0], bots_alone=False)
            return not effects.obstacle(resumed(case, position).view(case.viewer), proposed)
        return False

    if not effects.obstacle(view, proposed) or can_follow([]):
        return case
    earlier = [number for number in proposals.open_ones(view) if number < (case.proposal or number + 1)]
    if not can_follow(earlier):
        return case
    return msgspec.structs.replace(case, after=tuple(_needed(earlier, can_follow)))


def _needed(candidates: list[int], suffice: Callable[[list[int]], bool]) -> list[int]:
    """Each trial passes all that are left, so they are dropped by halves, and not one by one."""
    kept: list[int] = []
    doubtful = [candidates]
    while doubtful:
        part = doubtful.pop(0)
        if suffice([*kept, *chain(*doubtful)]):
            continue
        if len(part) > 1:
            doubtful[:0] = part[: len(part) // 2], part[len(part) // 2 :]
        else:
            kept += part
    return kept


def _describe(preview: Preview, run: Run, case: Case, before: View, real: View) -> None:
    def describe(after: View) -> None:
        preview.rules = effects.shortened(effects.in_the_rules(before, after))
        preview.board = effects.shortened(effects.on_the_board(before, after))
        relations = [line for rule in effects.new_rules(before, after) for line in effects.among_the_rules(after, rule)]
        for other in proposals.open_ones(real):
            theirs = proposals.changes_in(real, other)
            is_rival = other != case.proposal and other not in case.after and not effects.obstacle(before, theirs)
            if is_rival and (reason := effects.obstacle(after, theirs)):
                relations.append(f"Proposal {other} could then no longer take effect. {reason}")
        preview.relations = effects.shortened(relations)

    run.admin.read(case.viewer, describe)
    if case.after:
        earlier = listed(f"proposal {number}" for number in case.after)
        preview.relations.insert(0, f"It can take effect only after {earlier}, which this preview takes to pass.")
    preview.announcements = effects.shortened(line.text for line in run.admin.history(case.viewer))


def _look_ahead(preview: Preview, case: Case, is_only_words: bool) -> str:
    """Play on a little. Returns what would stop the next proposal, if this one is to blame."""
    if not is_only_words:
        preview.troubles = pairs.troubles_in(case, [pairs.play_pair(case, SEEDS[0], GOES_PER_SEAT, SECONDS)])
    attempt = _attempt(case, SEEDS[0], accepted=True)
    trouble, preview.can_amend = attempt.run.trouble, attempt.has_passed
    if attempt.has_passed and not trouble:
        return ""
    without = _attempt(case, SEEDS[0], accepted=False)
    if trouble and not without.run.trouble and not any(each.is_new for each in preview.troubles):
        position, number = staged(case, SEEDS[0], bots_alone=False)
        scenario = pairs.scenario_of(case.game, position, trouble, f"accept proposal {number}", "try amending")
        preview.troubles.insert(0, Trouble(trouble, "When more proposals were made", 1, True, scenario))
    if attempt.has_passed:
        return ""
    is_over = result_of(attempt.run.admin) is not None
    if not without.has_passed:
        preview.can_amend = None if is_over else False
        if not is_over:
            preview.notes.append(f"No further proposal could pass, even without this one. {without.obstacle}")
        return ""
    # Bots go on playing while a proposal is stuck, so the end of the game is to blame only if it came soon.
    if not is_over or attempt.moves > 2 * (without.moves + len(attempt.run.admin.game.players)):
        return attempt.obstacle
    others = [_attempt(case, seed, accepted=True) for seed in SEEDS[1:]]
    preview.can_amend = any(other.has_passed for other in others) or None
    results = {result_of(each.run.admin) for each in (attempt, *others)}
    if not preview.can_amend and None not in results:
        result = results.pop() if len(results) == 1 else "Who wins is still open."
        preview.result = f"{result} That comes before another proposal can pass."
    return ""


def _attempt(case: Case, seed: int, *, accepted: bool) -> Attempt:
    position, number = staged(case, seed, bots_alone=False)
    run = Run(resumed(case, position), SECONDS)
    run.decide(number, accepted=accepted)
    return try_amending(run)
