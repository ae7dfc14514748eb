"""A player's accepted proposal is Legistatic before it takes effect, and may be withdrawn meanwhile. It takes effect
once it is their only Legistatic proposal and they have none in Voting. If they have had several, and none in Voting,
for {stalled_hours}, all but the oldest are withdrawn. Whatever followed from its acceptance stands. An office's
proposal, or an urgent one, does not wait."""

from collections import defaultdict

from lawspeaker.engine import OWNER, PLAYERS, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import proposals
from lawspeaker.procedure.proposals import AUTHOR, STATUS, Proposal, Status
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/legistatic", "Legistatic proposals", needs=[proposals.rule])
STALLED_HOURS = rule.hours("stalled_hours", 72)

LEGISTATIC = "legistatic"


@rule.event(seen_by=OWNER, awaited="All but the oldest of your Legistatic proposals are withdrawn")
class Stalled(Event, Business):
    """Only the author is sure to know of all their proposals."""

    author: Player


@rule.event("Having waited too long, {proposal} is withdrawn.", seen_by=proposals.those_concerned)
class Dropped(Event):
    proposal: Proposal


def held_for(game: View, author: Player) -> list[Proposal]:
    return [proposal for proposal in game.where(STATUS, LEGISTATIC) if game[AUTHOR, proposal] == author]


@rule.adjust(proposals.waits_as)
def unless_it_is_the_only_one(game: View, status: Status | None, proposal: Proposal) -> Status | None:
    author = game[AUTHOR, proposal]
    has_others = author in game.players and (proposals.open_by(game, author) or held_for(game, author))
    return LEGISTATIC if has_others else status


@rule.adjust(proposals.may_be_withdrawn)
def it_may_still_be_withdrawn(game: View, may: bool, proposal: Proposal) -> bool:
    return may or game[STATUS, proposal] == LEGISTATIC


@rule.whenever(STATUS, PLAYERS)
@rule.redraw(core.TIMERS)
def one_at_a_time_takes_effect(game: Game) -> None:
    stalled = []
    waiting: defaultdict[Player, list[Proposal]] = defaultdict(list)
    for proposal in game.where(STATUS, LEGISTATIC):
        waiting[game[AUTHOR, proposal]].append(proposal)
    in_voting = set(game.each(AUTHOR, proposals.open_ones(game))) if waiting else set()
    for author, held in waiting.items():
        if not game.exists(PLAYERS, author):
            for proposal in held:
                proposals.retract(game, proposal, "its author has left")
        elif author in in_voting:
            continue
        elif len(held) == 1:
            proposals.release(game, held[0])
        else:
            stalled.append(Stalled(author))
    for timer, _ in game.timers(Stalled):
        if timer not in stalled:
            game.cancel(timer)
    for timer in stalled:
        if not game.is_scheduled(timer):
            game.schedule(timer, hours=game[STALLED_HOURS])


@rule.carry_out(Stalled)
def only_the_oldest_stays(game: Game, stalled: Stalled) -> None:
    for proposal in held_for(game, stalled.author)[1:]:
        game.happen(Dropped(proposal))


@rule.carry_out(Dropped)
def it_is_withdrawn(game: Game, dropped: Dropped) -> None:
    proposals.retract(game, dropped.proposal, "it was Legistatic for too long")


@rule.on_repeal
def nothing_holds_them_any_more(game: Game) -> None:
    for proposal in game.where(STATUS, LEGISTATIC):
        proposals.release(game, proposal)
