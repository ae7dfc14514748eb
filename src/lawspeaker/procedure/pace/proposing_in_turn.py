"""Players propose in turn, in seat order, one proposal each. The turn moves on when that proposal has been settled,
when its player skips it, or after {turn_hours} with no proposal. Whoever is away or idle is passed over. Among
people, so are bots."""

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Count, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import proposals, voting
from lawspeaker.procedure.proposals import Proposal

rule = Rule("procedure/proposing-in-turn", "Proposing in turn", needs=[proposals.rule])
TURN_HOURS = rule.hours("turn_hours", 96)

MOVER = rule.variable("mover", holds=Player | None, default=None, seen_by=EVERYONE)
MOTION = rule.variable("_motion", holds=Proposal | None, default=None, seen_by=EVERYONE)
HAS_MOVED = rule.attribute("_has_moved", of=Player, holds=bool, default=False, seen_by=EVERYONE)
CIRCUITS = rule.variable("circuits", holds=Count, default=0, seen_by=EVERYONE)


@rule.action("skip my proposal", "skip", text="{actor} makes no proposal this turn.", seen_by=EVERYONE)
class Skip(Action):
    """Let the turn move on."""


@rule.event("It is for {player} to propose.", seen_by=EVERYONE)
class TurnBegins(Event):
    player: Player


@rule.event(seen_by=EVERYONE, awaited="The turn to propose moves on")
class TurnEnds(Event):
    pass


@rule.event(seen_by=EVERYONE)
class CircuitEnds(Event):
    circuits: int


def movers(game: View) -> list[Player]:
    return [player for player in core.people(game) or game.players if voting.is_present(game, player)]


@rule.bar(Skip)
@rule.bar(proposals.Propose)
def only_on_ones_turn(game: View, player: Player) -> str | None:
    if player in game.players and player != game[MOVER]:
        return f"It is for {game[MOVER] or 'nobody'} to propose."
    return f"Proposal {game[MOTION]} must be settled first." if game[MOTION] else None


@rule.after(proposals.Proposed)
def the_turn_waits_for_the_vote(game: Game, proposed: proposals.Proposed) -> None:
    if proposed.author == game[MOVER] and not game[proposals.URGENT, proposed.proposal]:
        game[MOTION] = proposed.proposal
        game.cancel(TurnEnds())


@rule.after(proposals.Closed)
def and_then_moves_on(game: Game, closed: proposals.Closed) -> None:
    if closed.proposal == game[MOTION]:
        game.schedule(TurnEnds())  # once the proposal has taken effect


@rule.carry_out(Skip)
def so_does_a_skipped_one(game: Game, skip: Skip) -> None:
    game.happen(TurnEnds())


@rule.carry_out(TurnEnds)
def nobody_is_on_turn(game: Game, ends: TurnEnds) -> None:
    game[MOVER], game[MOTION] = None, None
    game.cancel(ends)


@rule.whenever()
def someone_who_is_present_is_on_turn(game: Game) -> None:
    mover = game[MOVER]
    if game[MOTION] or (mover and game.exists(PLAYERS, mover) and voting.is_present(game, mover)):
        return
    if mover:
        game.happen(TurnEnds())
    if not (present := movers(game)):
        return
    if all(game[HAS_MOVED, player] for player in present):
        game.clear(HAS_MOVED)
        game[CIRCUITS] += 1
        game.happen(CircuitEnds(game[CIRCUITS]))
    game.happen(TurnBegins(next(player for player in present if not game[HAS_MOVED, player])))


@rule.carry_out(TurnBegins)
def start_the_clock(game: Game, begins: TurnBegins) -> None:
    game[MOVER], game[HAS_MOVED, begins.player] = begins.player, True
    game.schedule(TurnEnds(), hours=game[TURN_HOURS])


@rule.adjust(core.headline)
def say_whose_turn_it_is(game: View, headline: str) -> str:
    return headline or (f"{game[MOVER]}'s turn" if game[MOVER] else "")


@rule.adjust(core.owed)
def a_proposal_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return owed if game.bar(Skip, player) else (*owed, "Make a proposal, or skip")
