"""Any player may propose, at any time, to enact, repeal or reword rules, to set their figures, to
add a rule in words, or to edit the state of the game. Proposals are numbered from 1 as they
arrive, and a player may have {open_limit} open at once. The author may withdraw one while it is
being voted on. An accepted proposal takes effect at once and as a whole; if by then it cannot, it
lapses."""

from collections.abc import Sequence
from typing import Annotated, Literal

from lawspeaker.engine import (
    EVERYONE,
    HOST,
    Action,
    Event,
    Game,
    Packed,
    Player,
    Prose,
    Rule,
    Sender,
    View,
    pack,
    syntax,
)
from lawspeaker.procedure import changes, edits
from lawspeaker.procedure.changes import Change, Changes, Comparison
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/proposals", "Proposals", includes=[edits.rule], fills="proposing")
OPEN_LIMIT = rule.parameter("open_limit", 100, least=1)

Status = Literal["voting", "accepted", "rejected", "withdrawn", "dead", "lapsed", "struck out"]

PROPOSALS = rule.pieces("proposal", seen_by=EVERYONE)
Proposal = Annotated[int, PROPOSALS]
TITLE = rule.attribute("title", of=Proposal, holds=str, seen_by=EVERYONE)
TEXT = rule.attribute("text", of=Proposal, holds=Prose, seen_by=EVERYONE)
AUTHOR = rule.attribute("author", of=Proposal, holds=Player, seen_by=EVERYONE)
STATUS = rule.attribute("status", of=Proposal, holds=Status, seen_by=EVERYONE)
REMARK = rule.attribute("remark", of=Proposal, holds=Prose, default="", seen_by=EVERYONE)
CHANGES = rule.attribute("_changes", of=Proposal, holds=tuple[Packed, ...], default=(), seen_by=EVERYONE)
COMPARISONS = rule.attribute("_comparisons", of=Proposal, holds=tuple[Comparison, ...], default=(), seen_by=EVERYONE)
URGENT = rule.attribute("urgent", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)
AWAITING_EFFECT = rule.attribute("awaiting_effect", of=Proposal, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("propose {title}: {changes}", seen_by=EVERYONE, sender=Sender.EITHER)
class Propose(Action):
    """Put changes to a vote, with semicolons between them."""

    title: str
    changes: Changes

    def with_script(self, source: str) -> Action:
        return self.but(changes=changes.with_script(self.changes, source, self.actor))


@rule.action("withdraw {proposal}", text="{actor} withdraws {proposal}.", seen_by=EVERYONE)
class Withdraw(Action, Business):
    """Take back a proposal of your own."""

    proposal: Proposal


@rule.event("{author} makes {proposal}: {text}", seen_by=EVERYONE)
class Proposed(Event):
    author: Player
    proposal: Proposal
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
def being_decided(game: View) -> bool:
    """Whether some way of voting has a proposal in hand."""
    return False


@rule.names(PROPOSALS)
def by_number_and_title(game: View, proposal: Proposal) -> str:
    return f'proposal {proposal} "{game[TITLE, proposal]}"'


def open_ones(game: View) -> list[Proposal]:
    return game.where(STATUS, "voting")


def unless_open(game: View, proposal: Proposal) -> str | None:
    status = game[STATUS, proposal]
    return None if status == "voting" else f"Voting on proposal {proposal} is over: it is {status}."


def impossibility(game: View, proposed: Sequence[Change]) -> str | None:
    ahead = [*game.where(AWAITING_EFFECT, True), *open_ones(game)]
    return changes.check(game, proposed, [c for p in ahead for c in game.unpack(game[CHANGES, p], Change)])


def put_forward(
    game: Game, author: Player, title: str, proposed: Sequence[Change], *, urgent: bool = False
) -> Proposal:
    """Open a proposal. An urgent one takes effect when accepted, whatever else must wait."""
    view = game.view(author)
    pinned = [change.pinned(view) for change in proposed]
    words = [c.text if isinstance(c, changes.AddText) else syntax.describe(view, c) for c in proposed]
    proposal = game.create(PROPOSALS)
    game[TITLE, proposal] = title
    game[TEXT, proposal] = "\n\n".join(words)
    game[AUTHOR, proposal] = author
    game[STATUS, proposal] = "voting"
    game[CHANGES, proposal] = tuple(pack(change) for change in pinned)
    game[COMPARISONS, proposal] = tuple(changes.comparisons(game.view(None), proposed, title))
    game[URGENT, proposal] = urgent
    game.happen(Proposed(author, proposal, "; ".join(words)))
    return proposal


def close(game: Game, proposal: Proposal, status: Status, remark: str = "") -> None:
    game[STATUS, proposal] = status
    game[REMARK, proposal] = remark
    game.happen(Closed(proposal, status))


def decide(game: Game, proposal: Proposal, accepted: bool, tally: str) -> None:
    """For a way of voting to call, as the last thing it does: the proposal may repeal it."""
    author = game[AUTHOR, proposal]
    game[AWAITING_EFFECT, proposal] = accepted
    game.happen(Accepted(author, proposal, tally) if accepted else Rejected(author, proposal, tally))
    close(game, proposal, "accepted" if accepted else "rejected", tally)
    if accepted and (game[URGENT, proposal] or takes_effect_at_once(game, proposal)):
        give_effect(game, proposal)


def give_effect(game: Game, proposal: Proposal) -> None:
    if not game[AWAITING_EFFECT, proposal]:
        return
    game[AWAITING_EFFECT, proposal] = False
    if reason := game.attempt(TakesEffect(game[AUTHOR, proposal], proposal)):
        game.happen(Lapsed(proposal, reason))


@rule.bar(Propose)
def only_players_propose(game: View, author: Player) -> str | None:
    return "Only a player may do that." if author == HOST else None


@rule.bar(Propose)
def so_many_at_once(game: View, player: Player) -> str | None:
    if sum(game[AUTHOR, proposal] == player for proposal in open_ones(game)) >= game[OPEN_LIMIT]:
        return f"You already have {game[OPEN_LIMIT]} open."
    return None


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
    return unless_open(game, withdraw.proposal)


@rule.carry_out(Withdraw)
def withdraw_it(game: Game, withdraw: Withdraw) -> None:
    close(game, withdraw.proposal, "withdrawn")


@rule.carry_out(TakesEffect)
def make_its_changes(game: Game, effect: TakesEffect) -> None:
    stored = game[CHANGES, effect.proposal]
    proposed = game.unpack(stored, Change)
    if len(proposed) < len(stored):
        game.refuse("One of its changes belongs to a rule that is no longer in force.")
    changes.apply(game, proposed, game[TITLE, effect.proposal], effect.proposal)


@rule.carry_out(Lapsed)
def mark_it_lapsed(game: Game, lapsed: Lapsed) -> None:
    game[STATUS, lapsed.proposal] = "lapsed"
    game[REMARK, lapsed.proposal] = lapsed.reason
