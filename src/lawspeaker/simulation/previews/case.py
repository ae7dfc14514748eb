"""What is to be tried: a position as one viewer knows it, and a proposal or a draft."""

import re
from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec import Struct

from lawspeaker import scripting
from lawspeaker.engine import HOST, Admin, Game, Malformed, Packed, Pieces, Refusal, core, imagining, pack
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.values import freeze
from lawspeaker.procedure import proposals, sealed_orders, voting
from lawspeaker.procedure.changes import Change
from lawspeaker.procedure.proposals import Proposal

DRAFT_TITLE = "Your draft"
FIRST_HIDDEN_ID = 10**11


class Case(Struct):
    game: str
    viewer: str | None
    known: Snapshot
    proposal: Proposal | None
    draft: tuple[Packed, ...] = ()
    after: tuple[Proposal, ...] = ()  # open proposals that must pass first

    def key(self) -> str:
        """The same for as long as nothing changes but the time and the votes."""
        passing = (core.CLOCK.id, core.LAST_ACTIVE.id, voting.BALLOT.id)
        tables = {name: cells for name, cells in self.known.tables.items() if name not in passing}
        return sha256(msgspec.json.encode([self.game, self.viewer, tables, self.proposal, self.draft])).hexdigest()


def case_of(admin: Admin, viewer: str | None, subject: Proposal | Sequence[Change]) -> Case:
    """For an open proposal, by its number, or for a draft."""
    view = admin.view(viewer)
    if view[core.OUTCOME]:
        raise Refusal("The game is over.")
    if proposals.rule.id not in view.law.parts:
        raise Refusal("This game has no rule for proposals.")
    known = imagining.known_to(admin, viewer)
    known.tables.pop(core.SEED_HASH.id, None)
    # Orders that the viewer cannot see are for a bot to write again, or their sender would seem to do nothing.
    sent = known.tables.pop(sealed_orders.HAS_SENT.id, [])
    if own := [cell for cell in sent if view.sees(sealed_orders.SHEET, cell[0])]:
        known.tables[sealed_orders.HAS_SENT.id] = own
    if not isinstance(subject, int):
        if not subject:
            raise Refusal("Add at least one change first.")
        case = Case(view.catalogue.id, viewer, known, None, tuple(pack(change) for change in subject))
    elif not view.exists(proposals.PROPOSALS, subject):
        raise Malformed(f"There is no proposal {subject}.")
    elif reason := proposals.unless_open(view, subject):
        raise Refusal(reason)
    else:
        case = Case(view.catalogue.id, viewer, known, subject)
    hidden = [kind for kind in view.law.stored.values() if isinstance(kind, Pieces) and not kind.public]
    return _renumbered(case, [piece for kind in hidden for piece in view.all(kind)])


def _renumbered(case: Case, pieces: Sequence[int]) -> Case:
    """The ids of hidden pieces come from the real seed, and their order would sway the bots."""
    if not pieces:
        return case
    plain = {b"%d" % piece: b"%d" % number for number, piece in enumerate(pieces, FIRST_HIDDEN_ID)}
    written = re.sub(rb"\d{5,12}", lambda found: plain.get(found[0], found[0]), msgspec.json.encode(case))
    case = msgspec.json.decode(written, type=Case)
    for cells in case.known.tables.values():
        cells.sort(key=msgspec.json.encode)
    return msgspec.structs.replace(case, draft=freeze(list(map(list, case.draft))))


def staged(case: Case, seed: int, *, bots_alone: bool = True) -> tuple[Snapshot, Proposal]:
    """One way that the game might really stand, with this proposal alone before the players."""
    admin = imagining.redrawn(scripting.load_game(case.game), case.known, seed)
    numbers = []

    def set_the_stage(game: Game) -> None:
        for player in game.players if bots_alone else ():
            game[core.IS_BOT, player] = True
        draft = game.unpack(case.draft, Change)
        number = case.proposal or proposals.put_forward(game, case.viewer or HOST, DRAFT_TITLE, draft)
        numbers.append(number)
        for other in proposals.open_ones(game):
            if other != number and other not in case.after:
                proposals.close(game, other, "withdrawn")
        for accepted in game.where(proposals.AWAITING_EFFECT, True):
            proposals.give_effect(game, accepted)
        for earlier in case.after:
            _decide(game, earlier, True)

    admin.arrange(set_the_stage)
    return admin.snapshot(), numbers[-1]


def resumed(case: Case, position: Snapshot) -> Admin:
    return Admin(scripting.load_game(case.game), position, lambda: position.time)


def decide(admin: Admin, proposal: Proposal, *, accepted: bool) -> None:
    """Settle a proposal with no vote. No timer fires until the game is next caught up."""
    admin.arrange(lambda game: _decide(game, proposal, accepted), settle=True)


def _decide(game: Game, proposal: Proposal, accepted: bool) -> None:
    if reason := proposals.unless_open(game, proposal):
        game.refuse(reason)
    proposals.decide(game, proposal, accepted, "on trial")
    proposals.give_effect(game, proposal)
