"""Bringing in a game that has been kept by hand: its rules, players, offices, open proposals and way of voting."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lawspeaker.engine import HOST, Game, Malformed, Parameter, Player, Refusal, Rule, adopting, amending
from lawspeaker.engine.commands import Parts
from lawspeaker.engine.errors import unknown
from lawspeaker.engine.notation import LONGEST_PROSE, Words, words_of
from lawspeaker.engine.values import checked
from lawspeaker.games.nomic.rules import points
from lawspeaker.procedure import changes, elections, offices, proposals, ratification, voting
from lawspeaker.procedure.votes import early_decisions, hand_tally, threshold, turnout_quorum
from lawspeaker.rulesets import Written
from lawspeaker.rulesets.tables import Member, OpenProposal

_ABOUT_VOTING = re.compile(r"quorum|majority|unanim|two.thirds|voting period|adoption index", re.IGNORECASE)


@dataclass(frozen=True)
class Belongings:
    """The figures are as they were typed. Where one is empty, the preset's stands."""

    rules: Sequence[Written] = ()
    members: Sequence[Member] = ()
    open_proposals: Sequence[OpenProposal] = ()
    next_proposal: int | None = None
    threshold: str = ""
    of_all_voters: bool = False
    quorum: str = ""
    period: str = ""
    tally_by_hand: bool = False
    ratify: bool = True

    def move_in(self, game: Game) -> None:
        self._set_the_vote(game)
        self._seat(game)
        if self.rules:
            adopting.adopt(game, self.rules)  # after the offices, whose rules are then among the working ones
        # The ratification is proposal 1 if it can be, so that it takes none of the numbers that are still to come.
        comes_first = 1 not in (self.next_proposal, *(proposal.number for proposal in self.open_proposals))
        if self.ratify and comes_first:
            _move_to_ratify(game, number=1)
        self._reopen(game)
        if self.ratify and not comes_first:
            _move_to_ratify(game)

    def _set_the_vote(self, game: Game) -> None:
        if self.tally_by_hand and (self.threshold or self.of_all_voters or self.quorum):
            raise Malformed("A tally by hand has no threshold or quorum. Choose one way of counting.")
        # A preset's own way of fixing these would overrule the host's figures.
        displaced = {turnout_quorum.rule: self.quorum, early_decisions.rule: self.threshold}
        amending.amend(game, repeal=[rule for rule, typed in displaced.items() if typed and rule.id in game.law.rules])
        _set(game, voting.VOTE_HOURS, self.period)
        _set(game, voting.QUORUM, self.quorum)
        if self.tally_by_hand:
            _enact(game, hand_tally.rule)
        elif self.threshold or self.of_all_voters:
            share = _read(game, threshold.SHARE, self.threshold or "half")
            whole = "all voters" if self.of_all_voters else "the votes cast"
            _enact(game, threshold.rule, {threshold.SHARE: share, threshold.OF: whole})

    def _seat(self, game: Game) -> None:
        holders: dict[str, Player] = {}
        for member in self.members:
            player = _player(game, member.name)
            if member.points is not None:
                if points.rule.id not in game.law.parts:
                    raise Malformed("This game keeps no points, so it cannot take in scores.")
                game[points.POINTS, player] = member.points
            for office in member.offices:
                if holders.setdefault(office.casefold(), player) != player:
                    raise Malformed(f"Both {holders[office.casefold()]} and {player} hold the office of {office}.")
                _install(game, Words().read(game, office), player)

    def _reopen(self, game: Game) -> None:
        last = 0
        for proposal in sorted(self.open_proposals):
            if proposal.number <= last:
                raise Malformed(f"Each proposal needs a number of its own, from 1 up. {proposal.number} is not one.")
            try:
                _put_forward(game, proposal)
            except Refusal as refusal:
                raise Malformed(f"Proposal {proposal.number}: {refusal.reason}") from None
            last = proposal.number
        if self.next_proposal is not None:
            if self.next_proposal <= last:
                raise Malformed(f"The next proposal's number must be above {last}.")
            _set(game, proposals.FIRST_NUMBER, str(self.next_proposal))


def about_voting(rules: Sequence[Written], most: int = 6) -> list[Written]:
    """The rules that a host most needs to have in sight while setting up the vote."""

    def bearing(rule: Written) -> int:
        terms = {term.lower() for term in _ABOUT_VOTING.findall(f"{rule.title} {rule.text}")}
        is_so_titled = bool(_ABOUT_VOTING.search(rule.title)) or "vot" in rule.title.lower()
        return 2 * len(terms) + 2 * is_so_titled + ("vot" in rule.text.lower())

    chosen = sorted(filter(bearing, rules), key=bearing, reverse=True)[:most]
    return [rule for rule in rules if rule in chosen]


def _install(game: Game, office: str, player: Player) -> None:
    if offices.rule.id not in game.law.parts:
        _enact(game, elections.rule)
    if known := next((id for id in game[offices.OFFICES] if words_of(id) == words_of(office)), None):
        game.happen(offices.Installed(player, known))
    else:
        offices.establish(game, office, player)


def _move_to_ratify(game: Game, number: int = 0) -> None:
    title = "Ratify the rules and the record as they were brought in"
    proposals.put_forward(game, HOST, title, [ratification.Ratify(HOST)], urgent=True, number=number)


def _put_forward(game: Game, proposal: OpenProposal) -> None:
    author = _player(game, proposal.author)
    view = game.view(author)
    if len(proposal.text) > LONGEST_PROSE:
        raise Malformed(f"Its text may have at most {LONGEST_PROSE:,} characters.")
    proposed: list[changes.Change] = [changes.AddText(author, proposal.text)] if proposal.text else []
    if proposal.changes:
        proposed[:0] = Parts(changes.Change).read(view, proposal.changes)
    if reason := proposals.impossibility(view, proposed):
        raise Malformed(reason)
    proposals.put_forward(game, author, Words().read(view, proposal.title), proposed, number=proposal.number)


def _player(game: Game, name: str) -> Player:
    named = {player.casefold(): player for player in game.players}
    if name.casefold() not in named:
        raise unknown("player called", name, game.players)
    return named[name.casefold()]


def _read(game: Game, parameter: Parameter[Any], typed: str) -> Any:
    return checked(parameter.notation.read(game, typed.strip()), parameter.holds)


def _set(game: Game, parameter: Parameter[Any], typed: str) -> None:
    if typed:
        if parameter.rule not in game.law.holders:
            raise Malformed(f"This preset has no {parameter.name} to set.")
        amending.set_parameter(game, game.law.holders[parameter.rule].rule, parameter, _read(game, parameter, typed))


def _enact(game: Game, rule: Rule, figures: Mapping[Parameter[Any], Any] | None = None) -> None:
    if rule.id not in game.law.holders:
        amending.amend(game, enact=[rule], figures=figures)
        return
    for parameter, value in (figures or {}).items():
        amending.set_parameter(game, game.law.holders[rule.id].rule, parameter, value)
