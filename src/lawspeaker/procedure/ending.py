"""Among people a result is provisional until all of them accept it or {accept_hours} pass. Play stands
still meanwhile, and nothing secret is revealed."""

from collections.abc import Mapping, Sequence

from lawspeaker.engine import EVERYONE, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.procedure import standstill
from lawspeaker.procedure.standstill import Business

rule = Rule("procedure/ending", "The end of the game", includes=[standstill.rule])
ACCEPT_HOURS = rule.hours("accept_hours", 72)

OUTCOME = rule.variable("provisional_outcome", holds=core.Outcome | None, default=None, seen_by=EVERYONE)
WINNERS = rule.variable("provisional_winners", holds=tuple[Player, ...], default=(), seen_by=EVERYONE)
ACCEPTS = rule.attribute("_accepts", of=Player, holds=bool, default=False, seen_by=EVERYONE)


@rule.action("accept [the result]", text="{actor} accepts the result.", seen_by=EVERYONE)
class Accept(Action, Business):
    """Agree that the game is over."""


@rule.event("{verdict} The result stands unless it is disputed.", seen_by=EVERYONE)
class Declared(Event):
    verdict: str


@rule.event(seen_by=EVERYONE, awaited="The result becomes final")
class BecomesFinal(Event, Business):
    pass


def declare(game: Game, outcome: core.Outcome, winners: Sequence[Player]) -> None:
    if game[OUTCOME]:
        return
    game[OUTCOME], game[WINNERS] = outcome, tuple(winners)
    if len(core.people(game)) < 2:
        game.schedule(BecomesFinal())
        return
    for winner in winners if outcome != "drawn" else ():
        game[ACCEPTS, winner] = True
    game.happen(Declared(core.verdict(outcome, winners)))
    await_acceptance(game)


def by_standing(standings: Mapping[Player, tuple[int, ...]]) -> tuple[core.Outcome, tuple[Player, ...]]:
    """The result when time runs out: the highest wins, and equals draw."""
    highest = max(standings.values(), default=())
    best = tuple(player for player, standing in standings.items() if standing == highest)
    return "won" if len(best) == 1 else "drawn", best


def await_acceptance(game: Game) -> None:
    game.schedule(BecomesFinal(), hours=game[ACCEPT_HOURS])


def overturn(game: Game) -> None:
    game[OUTCOME], game[WINNERS] = None, ()
    game.clear(ACCEPTS)
    game.cancel(BecomesFinal())


def unless_provisional(game: View) -> str | None:
    return None if game[OUTCOME] else "There is no result yet."


@rule.bar(Action, unless=Business)
def play_waits_on_the_result(game: View, player: Player) -> str | None:
    return "Play has stopped, as there is a provisional result." if game[OUTCOME] else None


@rule.adjust(standstill.halted)
def play_stops_at_a_result(game: View, halted: str | None) -> str | None:
    outcome = game[OUTCOME]
    return f"{core.verdict(outcome, game[WINNERS])} The result is provisional." if outcome else halted


@rule.adjust(core.owed)
def an_answer_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    waiting = game[OUTCOME] and player in core.people(game) and not game[ACCEPTS, player]
    return (*owed, "Accept or dispute the result") if waiting else owed


@rule.bar(Accept)
def only_a_result_is_accepted(game: View, player: Player) -> str | None:
    return "You have accepted it already." if game[ACCEPTS, player] else unless_provisional(game)


@rule.carry_out(Accept)
def note_the_acceptance(game: Game, accept: Accept) -> None:
    game[ACCEPTS, accept.actor] = True


@rule.whenever(ACCEPTS, PLAYERS)
def final_once_all_accept(game: Game) -> None:
    if game[OUTCOME] and all(game[ACCEPTS, person] for person in core.people(game)):
        game.schedule(BecomesFinal())


@rule.carry_out(BecomesFinal)
def the_game_ends(game: Game, final: BecomesFinal) -> None:
    if outcome := game[OUTCOME]:
        game.finish(outcome, game[WINNERS])
