"""Between turns, and while the first castles are being sited, any player may propose to enact, repeal or
reword rules, to set their figures, to add a rule in words, or to edit the state of the game. Proposals
are numbered from {first_number}, and a player may have {open_limit} open at once. No more may be made once
every player has passed, or {proposal_hours} after the results.

When all have been settled, those accepted take effect in number order and the next turn opens. One that
can no longer take effect as a whole lapses.

No proposal may single out something about a player that they cannot change, and none may act on the
past. The host strikes out any that does."""

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Prose, Rule, Sender, View, core
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import admin, proposals
from lawspeaker.procedure.proposals import Proposal

rule = Rule("castle/proposals", "Proposals", needs=[turns.rule], includes=[proposals.rule])
PROPOSAL_HOURS = rule.hours("proposal_hours", 24)

IN_SESSION = rule.variable("taking_proposals", holds=bool, default=False, seen_by=EVERYONE)
HAS_PASSED = rule.attribute("has_passed", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("pass", text="{actor} is ready for the next turn.", seen_by=EVERYONE)
class Pass(Action):
    """Say that you have nothing more to propose before the next turn."""


@rule.action(
    "strike [out] {proposal}: {reason}",
    text="The host strikes out {proposal}: {reason}",
    seen_by=EVERYONE,
    sender=Sender.HOST,
)
class Strike(admin.Power):
    """Strike out a proposal that singles out what a player cannot change, or acts on the past."""

    proposal: Proposal
    reason: Prose


@rule.event(seen_by=EVERYONE, awaited="Proposals close")
class SessionCloses(Event):
    pass


@rule.during(turns.RECESS)
def the_session_opens(game: Game) -> None:
    game[IN_SESSION] = True
    game.schedule(SessionCloses(), hours=game[PROPOSAL_HOURS])


@rule.bar(proposals.Propose)
def proposals_come_between_turns(game: View, player: Player) -> str | None:
    if game[IN_SESSION] or not (game[turns.TURN] or turns.prepared(game)):
        return None
    return "Proposals are made between turns. You may make this one after the next results."


@rule.bar(Pass)
def passing_is_for_the_session(game: View, player: Player) -> str | None:
    if not game[IN_SESSION]:
        return "No proposals are being taken, so there is nothing to pass on."
    return "You have passed already." if game[HAS_PASSED, player] else None


@rule.carry_out(Pass)
def note_the_pass(game: Game, passed: Pass) -> None:
    game[HAS_PASSED, passed.actor] = True


@rule.whenever(HAS_PASSED, PLAYERS)
def close_early_once_all_have_passed(game: Game) -> None:
    if game[IN_SESSION] and all(game[HAS_PASSED, player] for player in game.players):
        game.schedule(SessionCloses())


@rule.carry_out(SessionCloses)
def the_session_closes(game: Game, _: SessionCloses) -> None:
    game[IN_SESSION] = False
    game.clear(HAS_PASSED)


@rule.adjust(turns.settled)
def the_next_turn_waits_for_proposals(game: View, settled: bool) -> bool:
    return settled and not game[IN_SESSION] and not proposals.being_decided(game)


@rule.adjust(proposals.takes_effect_at_once)
def accepted_proposals_wait_for_the_rest(game: View, at_once: bool, proposal: Proposal) -> bool:
    return False


@rule.during(turns.ENACTING)
def accepted_proposals_take_effect(game: Game) -> None:
    proposals.give_effect_in_number_order(game)


@rule.refuse(Strike)
def only_before_it_takes_effect(game: View, strike: Strike) -> str | None:
    return None if game[proposals.AWAITING_EFFECT, strike.proposal] else proposals.unless_open(game, strike.proposal)


@rule.carry_out(Strike)
def strike_it_out(game: Game, strike: Strike) -> None:
    game[proposals.AWAITING_EFFECT, strike.proposal] = False
    proposals.close(game, strike.proposal, "struck out", strike.reason)


@rule.adjust(core.owed)
def a_pass_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return owed if game.bar(Pass, player) else (*owed, "Propose any rule changes, then pass")
