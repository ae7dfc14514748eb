"""Any player may propose, at any time, to enact, repeal or reword rules, to set their figures, to
add a rule in words, or to edit the state of the game. Proposals are numbered from {first_number} as
they arrive, and a player may have {open_limit} open at once. The author may withdraw one while it is
being voted on. An accepted proposal takes effect at once and as a whole; if by then it cannot, it
lapses."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    Action,
    Event,
    Game,
    Malformed,
    Packed,
    Pieces,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    commands,
    core,
    pack,
    syntax,
)
from lawspeaker.engine.audience import Crowd
from lawspeaker.procedure import changes, edits
from lawspeaker.procedure.changes import Bundle, Change, Changes, Comparison
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/proposals", "Proposals", includes=[edits.rule], fills="proposing")
OPEN_LIMIT = rule.parameter("open_limit", 100, least=1)
FIRST_NUMBER = rule.parameter("first_number", 1, least=1)  # raising it moves the next number up

Status = str  # voting, accepted, rejected, withdrawn, dead or lapsed, unless a rule has one of its own

PROPOSALS = rule.pieces("proposal", seen_by=EVERYONE)
Proposal = Annotated[int, PROPOSALS]
TITLE = rule.attribute("title", of=Proposal, holds=str, seen_by=EVERYONE)
TEXT = rule.attribute("text", of=Proposal, holds=Prose, seen_by=EVERYONE)
AUTHOR = rule.attribute("author", of=Proposal, holds=Player, seen_by=EVERYONE)
STATUS = rule.attribute("status", of=Proposal, holds=Status, seen_by=EVERYONE)
REMARK = rule.attribute("remark", of=Proposal, holds=Prose, default="", seen_by=EVERYONE)
CHANGES = rule.attribute("_changes", of=Proposal, holds=tuple[Packed, ...], default=(), seen_by=EVERYONE)
RIDERS = rule.attribute("_riders", of=Proposal, holds=tuple[Packed, ...], default=(), seen_by=EVERYONE)
REVISION = rule.attribute("revision", of=Proposal, holds=int, default=1, seen_by=EVERYONE)
COMPARISONS = rule.attribute("_comparisons", of=Proposal, holds=tuple[Comparison, ...], default=(), seen_by=EVERYONE)
URGENT = rule.attribute("urgent", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)
WAS_ACCEPTED = rule.attribute("_was_accepted", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)
AWAITING_EFFECT = rule.attribute("awaiting_effect", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)
TAKING_EFFECT = rule.variable("_taking_effect", holds=int | None, default=None, seen_by=EVERYONE)  # just now


class Rider(Change):
    """A part of a proposal that changes nothing itself, but says how the proposal is to be handled."""


R = TypeVar("R", bound=Rider)


@rule.action("propose {title}: {changes}", seen_by=EVERYONE, sender=Sender.EITHER)
class Propose(Bundle):
    """Put changes to a vote, with semicolons between them."""

    title: str
    changes: Changes

    def foreseen(self, view: View) -> tuple[Pieces[int], int]:
        return PROPOSALS, max(commands.last_made(view, PROPOSALS) + 1, view[FIRST_NUMBER])


@rule.action("withdraw {proposal}", text="{actor} withdraws {proposal}.", seen_by=EVERYONE)
class Withdraw(Action, Business):
    """Take back a proposal of your own."""

    proposal: Proposal


@rule.event("{author} makes {proposal}: {text}", seen_by=EVERYONE)
class Proposed(Event):
    author: Player
    proposal: Proposal
    text: Prose


@rule.event("{author} revises {proposal}, and voting on revision {revision} begins: {text}", seen_by=EVERYONE)
class Revised(Event):
    author: Player
    proposal: Proposal
    revision: int
    text: Prose


@rule.event("The players accept {proposal}, {tally}.", seen_by=EVERYONE)
class Accepted(Event):
    author: Player
    proposal: Proposal
    tally: str


@rule.event("The players reject {proposal}, {tally}.", seen_by=EVERYONE)
class Rejected(Event):
    author: Player
    proposal: Proposal
    tally: str


@rule.event(seen_by=EVERYONE)
class Closed(Event):
    """Voting on it is over, for whatever reason."""

    proposal: Proposal
    status: Status


@rule.event("For now, {proposal} waits: it is {status}.", seen_by=EVERYONE)
class Held(Event):
    proposal: Proposal
    status: Status


@rule.event(seen_by=EVERYONE)
class Released(Event, Business):
    proposal: Proposal


@rule.event("Now {proposal} takes effect.", seen_by=EVERYONE)
class TakesEffect(Event):
    author: Player
    proposal: Proposal


@rule.event("Although accepted, {proposal} lapses. {reason}", seen_by=EVERYONE)
class Lapsed(Event):
    proposal: Proposal
    reason: Prose


@rule.query
def takes_effect_at_once(game: View, proposal: Proposal) -> bool:
    return True


@rule.query
def waits_as(game: View, proposal: Proposal) -> Status | None:
    """The status in which an accepted proposal is held, until a rule calls `release`."""
    return None


@rule.query
def may_be_withdrawn(game: View, proposal: Proposal) -> bool:
    return game[STATUS, proposal] == "voting"


@rule.query
def open_limit(game: View, author: Player) -> int:
    return game[OPEN_LIMIT]


@rule.query
def binds(game: View, proposal: Proposal) -> tuple[Player, ...] | None:
    """The players whom its new rules would bind, if not everyone. See `closed_circles`."""
    return None


@rule.query
def out_of_order(game: View, proposed: tuple[Change, ...]) -> str | None:
    """Why these parts may not make up one proposal, though each is possible."""
    return None


@rule.query
def can_be_voted_on(game: View) -> bool:
    return False


@rule.query
def being_decided(game: View) -> bool:
    """Whether some way of voting has a proposal in hand."""
    return False


@rule.names(PROPOSALS)
def by_number_and_title(game: View, proposal: Proposal) -> str:
    title = game[TITLE, proposal]
    return f'proposal {proposal} "{title}"' if title else f"proposal {proposal}"


def those_concerned(game: View, event: Event) -> tuple[Player, ...] | Crowd:
    """The audience of an event that has a `proposal`."""
    members = binds(game, getattr(event, "proposal"))  # noqa: B009
    return EVERYONE if members is None else members


def open_ones(game: View) -> list[Proposal]:
    return game.where(STATUS, "voting")


def open_by(game: View, author: Player) -> list[Proposal]:
    return [proposal for proposal in open_ones(game) if game[AUTHOR, proposal] == author]


def is_a_players_own(game: View, proposal: Proposal) -> bool:
    """Whether its author answers for it. An office does not, and an urgent one, such as an appeal, earns nothing."""
    return game[AUTHOR, proposal] in game.players and not game[URGENT, proposal]


def changes_in(game: View, proposal: Proposal) -> list[Change]:
    return game.unpack(game[CHANGES, proposal], Change)


def riders(game: View, proposal: Proposal, kind: type[R]) -> list[R]:
    return game.unpack(game[RIDERS, proposal], kind)


def unless_open(game: View, proposal: Proposal) -> str | None:
    status = game[STATUS, proposal]
    if status is None:
        return f"Proposal {proposal} does not concern you."
    return None if status == "voting" else f"Voting on proposal {proposal} is over: it is {status}."


def insist_on_the_revision(game: View, proposal: Proposal, revision: int, command: str) -> None:
    if revision != (now := game[REVISION, proposal]):
        raise Malformed(f"Proposal {proposal} is at revision {now}. Read it, and then write: {command} revision {now}")


def unless_there_is_voting(game: View) -> str | None:
    return None if can_be_voted_on(game) else "The game has no way of voting."


def impossibility(game: View, proposed: Sequence[Change], besides: Proposal | None = None) -> str | None:
    kinds = [type(part) for part in proposed if isinstance(part, Rider)]
    if proposed and len(kinds) == len(proposed):
        return "That would change nothing. Say what you propose as well."
    if len(set(kinds)) < len(kinds):
        return "That says the same kind of thing twice about how the proposal is to be handled."
    ahead = (*game.where(AWAITING_EFFECT, True), *open_ones(game))
    pending = (change for proposal in ahead if proposal != besides for change in changes_in(game, proposal))
    return changes.check(game, proposed, pending) or out_of_order(game, tuple(proposed))


def put_forward(
    game: Game, author: Player, title: str, proposed: Sequence[Change], *, urgent: bool = False, number: int = 0
) -> Proposal:
    """Open a proposal, with the next number or a higher one that is given. Its author need be no player.

    An urgent one takes effect when accepted, whatever else must wait.
    """
    game[core.LAST_ID, PROPOSALS.id] = max(game[core.LAST_ID, PROPOSALS.id], (number or game[FIRST_NUMBER]) - 1)
    proposal = game.create(PROPOSALS)
    game[TITLE, proposal] = title
    game[AUTHOR, proposal] = author
    game[STATUS, proposal] = "voting"
    game[URGENT, proposal] = urgent
    game.happen(Proposed(author, proposal, _write_down(game, proposal, proposed)))
    return proposal


def revise(game: Game, proposal: Proposal, proposed: Sequence[Change]) -> None:
    game[REVISION, proposal] += 1
    words = _write_down(game, proposal, proposed)
    game.happen(Revised(game[AUTHOR, proposal], proposal, game[REVISION, proposal], words))


def _write_down(game: Game, proposal: Proposal, proposed: Sequence[Change]) -> str:
    """Returns what it says, on one line."""
    view = game.view(game[AUTHOR, proposal])
    words = [c.text if isinstance(c, changes.AddText) else syntax.describe(view, c) for c in proposed]
    game[TEXT, proposal] = "\n\n".join(words)
    game[CHANGES, proposal] = tuple(pack(part.pinned(view)) for part in proposed if not isinstance(part, Rider))
    game[RIDERS, proposal] = tuple(pack(part) for part in proposed if isinstance(part, Rider))
    reader = game.view(None) if binds(game, proposal) is None else view
    game[COMPARISONS, proposal] = tuple(changes.comparisons(reader, proposed, game[TITLE, proposal]))
    return "; ".join(words)


def close(game: Game, proposal: Proposal, status: Status, remark: str = "") -> None:
    game[STATUS, proposal] = status
    game[REMARK, proposal] = remark
    game.happen(Closed(proposal, status))


def decide(game: Game, proposal: Proposal, accepted: bool, tally: str) -> None:
    """For a way of voting to call, as the last thing it does: the proposal may repeal it."""
    author = game[AUTHOR, proposal]
    game[WAS_ACCEPTED, proposal] = game[AWAITING_EFFECT, proposal] = accepted
    game.happen(Accepted(author, proposal, tally) if accepted else Rejected(author, proposal, tally))
    close(game, proposal, "accepted" if accepted else "rejected", tally)
    if not game[AWAITING_EFFECT, proposal]:
        return
    if not game[URGENT, proposal] and (status := waits_as(game, proposal)):
        game[STATUS, proposal] = status
        game.happen(Held(proposal, status))
    elif game[URGENT, proposal] or takes_effect_at_once(game, proposal):
        give_effect(game, proposal)


def retract(game: Game, proposal: Proposal, remark: str = "") -> None:
    game[AWAITING_EFFECT, proposal] = False
    close(game, proposal, "withdrawn", remark)


def release(game: Game, proposal: Proposal) -> None:
    """End an accepted proposal's wait, once the command under way is done: it may repeal the rule that held it."""
    game[STATUS, proposal] = "accepted"
    game.schedule(Released(proposal))


def give_effect(game: Game, proposal: Proposal) -> None:
    if not game[AWAITING_EFFECT, proposal]:
        return
    game[AWAITING_EFFECT, proposal], game[STATUS, proposal] = False, "accepted"
    if reason := game.attempt(TakesEffect(game[AUTHOR, proposal], proposal)):
        game.happen(Lapsed(proposal, reason))


def give_effect_in_number_order(game: Game) -> None:
    for proposal in game.where(AWAITING_EFFECT, True):
        give_effect(game, proposal)


@rule.bar(Propose)
def only_players_propose(game: View, author: Player) -> str | None:
    return "Only a player may do that." if author == HOST else None


@rule.bar(Propose)
def so_many_at_once(game: View, player: Player) -> str | None:
    already = len(open_by(game, player))
    return f"You already have {already} open." if already >= open_limit(game, player) else None


@rule.refuse(Propose)
def it_must_be_possible(game: View, propose: Propose) -> str | None:
    return impossibility(game, propose.changes)


@rule.carry_out(Propose)
def number_it(game: Game, propose: Propose) -> None:
    put_forward(game, propose.actor, propose.title, propose.changes)


@rule.refuse(Withdraw)
def only_the_author_withdraws(game: View, withdraw: Withdraw) -> str | None:
    if game[AUTHOR, withdraw.proposal] != withdraw.actor:
        return f"Proposal {withdraw.proposal} is not yours."
    return None if may_be_withdrawn(game, withdraw.proposal) else unless_open(game, withdraw.proposal)


@rule.carry_out(Withdraw)
def withdraw_it(game: Game, withdraw: Withdraw) -> None:
    retract(game, withdraw.proposal)


@rule.carry_out(Released)
def its_wait_is_over(game: Game, released: Released) -> None:
    if takes_effect_at_once(game, released.proposal):
        give_effect(game, released.proposal)


@rule.carry_out(TakesEffect)
def make_its_changes(game: Game, effect: TakesEffect) -> None:
    stored = game[CHANGES, effect.proposal]
    proposed = game.unpack(stored, Change)
    if len(proposed) < len(stored):
        game.refuse("One of its changes belongs to a rule that is no longer in force.")
    game[TAKING_EFFECT] = effect.proposal
    changes.apply(game, proposed, game[TITLE, effect.proposal], effect.proposal, binds(game, effect.proposal))
    if game[TAKING_EFFECT]:  # unless it has repealed this rule
        game[TAKING_EFFECT] = None


@rule.carry_out(Lapsed)
def mark_it_lapsed(game: Game, lapsed: Lapsed) -> None:
    game[STATUS, lapsed.proposal] = "lapsed"
    game[REMARK, lapsed.proposal] = lapsed.reason
