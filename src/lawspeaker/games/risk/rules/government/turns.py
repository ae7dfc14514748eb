"""The players take turns in the order of their seats, and a round is one turn for each. A turn starts with these
steps: buildings are finished, then other work; income; upkeep; recovery; draws; new troops. The player then gives any
number of orders, and ends the turn."""

from lawspeaker.engine import EVERYONE, Action, Count, Event, Game, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.games.risk.rules.government import players

rule = Rule("risk/turns", "Turns", needs=[players.rule])

ROUND = rule.variable("round", holds=Count, default=0, seen_by=EVERYONE)
ON_TURN = rule.variable("on_turn", holds=Player | None, default=None, seen_by=EVERYONE)
SEAT = rule.variable("_seat", holds=int, default=-1, seen_by=EVERYONE)  # a place in `players.SEATS`
GOING_ROUND = rule.variable("_going_round", holds=bool, default=False, seen_by=EVERYONE)

START = rule.step("the start of a turn")
STRUCTURES = rule.step("finishing buildings", within=START)
COMPLETIONS = rule.step("finishing other work", within=START)
INCOME = rule.step("income", within=START)
UPKEEP = rule.step("upkeep", within=START)
RECOVERY = rule.step("recovery", within=START)
DRAWS = rule.step("draws", within=START)
MUSTER = rule.step("new troops", within=START)

END = rule.step("the end of a turn")
LOOSE_ENDS = rule.step("loose ends", within=END)
DEPLOYMENT = rule.step("deployment", within=END)
LAST_SHOTS = rule.step("last shots", within=END)
SPOILS = rule.step("spoils", within=END)


class Order(Action):
    """Something that only the player on turn may do."""


class BoardOrder(Order):
    """An order to units or buildings."""


@rule.action("end [turn]", "end my turn", "done", seen_by=EVERYONE)
class EndTurn(Order):
    """Hand the turn to the next player."""


@rule.event(seen_by=EVERYONE)
class NextSeat(Event):
    pass


@rule.event(seen_by=EVERYONE)
class SeatComesUp(Event):
    """It comes up even if its player has gone, or is to miss the turn."""

    seat: str


@rule.event("Round {round}: it is {player}'s turn.", seen_by=EVERYONE)
class Began(Event):
    player: Player
    round: int


@rule.event("{player}'s turn is over.", seen_by=EVERYONE)
class Ended(Event):
    player: Player


@rule.event(seen_by=EVERYONE)
class RoundEnded(Event):
    round: int


@rule.event("{player}'s turn cannot legally be completed: {reason}.", seen_by=EVERYONE)
class Impasse(Event):
    player: Player
    reason: str
    rules: tuple[str, ...] = ()  # those involved
    setting: str | None = None  # as "rule id.name", if switching one off would cure it


def player(game: View) -> Player:
    """Whose turn it is, for the clauses of its steps."""
    return game[ON_TURN] or ""


@rule.bar(Order)
def orders_are_given_on_ones_own_turn(game: View, actor: Player) -> str | None:
    if game[ON_TURN] == actor:
        return None
    return f"It is {game[ON_TURN]}'s turn." if game[ON_TURN] else "It is nobody's turn just now."


@rule.whenever()
def play_goes_round(game: Game) -> None:
    on_turn, remaining = game[ON_TURN], players.remaining(game)
    if on_turn and on_turn not in remaining:
        _hand_on(game, on_turn)
    elif remaining and not game[GOING_ROUND]:
        game.happen(NextSeat())


@rule.carry_out(NextSeat)
def the_next_seat_comes_up(game: Game, _: NextSeat) -> None:
    game[GOING_ROUND], seats = True, game[players.SEATS]
    place = game[SEAT] = game[SEAT] + 1 if game[SEAT] + 1 < len(seats) else 0
    game[ROUND] += place == 0
    game.happen(SeatComesUp(seats[place]))


@rule.after(NextSeat)
def its_player_takes_a_turn(game: Game, _: NextSeat) -> None:
    remaining = players.remaining(game)
    if not remaining:
        game[GOING_ROUND] = False
    elif game[ON_TURN] is None and game[SEAT] >= 0:  # a proposal may just have enacted this rule afresh
        seats, place = game[players.SEATS], game[SEAT]
        seat = seats[place]
        if seat not in remaining or game.happen(Began(seat, game[ROUND])) is None:
            _await_the_next_seat(game)


@rule.carry_out(Began)
def the_turn_starts(game: Game, began: Began) -> None:
    game[ON_TURN] = began.player
    game.run(START)


@rule.carry_out(EndTurn)
def the_player_ends_the_turn(game: Game, order: EndTurn) -> None:
    end_the_turn(game)


def end_the_turn(game: Game) -> None:
    game.run(END)
    _hand_on(game, player(game))


def _hand_on(game: Game, last: Player) -> None:
    game[ON_TURN] = None
    game.happen(Ended(last))
    _await_the_next_seat(game)


def _await_the_next_seat(game: Game) -> None:
    if game[SEAT] == len(game[players.SEATS]) - 1:
        game.happen(RoundEnded(game[ROUND]))
    game.schedule(NextSeat())


@rule.adjust(core.headline)
def name_the_turn(game: View, headline: str) -> str:
    return f"Round {game[ROUND]}: {game[ON_TURN]}'s turn" if game[ON_TURN] else f"Round {game[ROUND]}"


@rule.adjust(core.owed)
def the_turn_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    return owed if game.bar(EndTurn, player) else (*owed, "Give your orders, then end your turn")


@invariant(rule)
def the_player_on_turn_is_still_in(game: View) -> bool:
    return game[ON_TURN] in (None, *players.remaining(game)) or game[core.OUTCOME] is not None
