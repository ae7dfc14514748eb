"""Every way of moving the bomb, and the risk of each."""

from lawspeaker.engine import EVERYONE, Action, Game, Parameter, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, neighbours, null_space, siblings, trapdoors
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures
from lawspeaker.games.nomopoly.rules.creatures.timebomb import fuse
from lawspeaker.games.nomopoly.rules.magic import spells
from lawspeaker.games.nomopoly.rules.magic.spells import casting, travel
from lawspeaker.games.nomopoly.rules.magic.spells.casting import SPELLS, Spell
from lawspeaker.games.nomopoly.rules.travel import laps, movement
from lawspeaker.procedure.chance import comes_up

rule = Rule(
    "nomopoly/timebomb-handling", "Handling the bomb", needs=[spells.rule, trapdoors.rule], includes=[fuse.rule]
)
HANDLING_RISK = rule.parameter("handling_risk", 8, most=100)
THROWING_RISK = rule.parameter("throwing_risk", 15, most=100)
STEP_RISK = rule.parameter("step_risk", 1, most=100)
JOLT_RISK = rule.parameter("jolt_risk", 3, most=100)
TRAPDOOR_RISK = rule.parameter("trapdoor_risk", 12, most=100)
MOVE_TIMEBOMB = rule.add(SPELLS, Spell("move-timebomb", "Move Timebomb", 40, aimed=True))
SHIFT_TIMEBOMB = rule.add(SPELLS, Spell("shift-timebomb", "Shift Timebomb", 100))

RISKY_JUMPS = {travel.BY_PLANAR_MAGIC: JOLT_RISK, trapdoors.BY_A_TRAPDOOR: TRAPDOOR_RISK}


@rule.action("lift [the] timebomb", "pick up [the] timebomb", text="{actor} picks up the timebomb.", seen_by=EVERYONE)
class PickUpTimebomb(Action):
    """Pick up the timebomb from your square, at some risk."""


class LettingGo(Action):
    pass


@rule.action(
    "put down [the] timebomb [on {square}]",
    "drop [the] timebomb [on {square}]",
    text="{actor} puts down the timebomb.",
    seen_by=EVERYONE,
)
class PutDownTimebomb(LettingGo):
    """Put the timebomb on your square, at some risk."""

    square: Square | None = None


@rule.action("throw [the] timebomb [to] {square}", text="{actor} throws the timebomb.", seen_by=EVERYONE)
class ThrowTimebomb(LettingGo):
    """Throw the timebomb to an adjacent square, where it may go off."""

    square: Square


def _run(game: Game, risk: Parameter[int]) -> None:
    if comes_up(game, game[risk]):
        fuse.detonate(game)


@rule.bar(PickUpTimebomb)
def only_from_ones_square(game: View, player: Player) -> str | None:
    if fuse.holder(game):
        return f"{fuse.holder(game)} is holding the timebomb."
    return None if fuse.square_of(game) in boards.locations(game, player, "acting") else "The timebomb is not here."


@rule.carry_out(PickUpTimebomb)
def they_hold_it(game: Game, pick_up: PickUpTimebomb) -> None:
    for bomb in creatures.of_species(game, fuse.TIMEBOMB):
        game[creatures.KEEPER, bomb] = pick_up.actor
    _run(game, HANDLING_RISK)


@rule.bar(LettingGo)
def only_its_holder_on_a_board(game: View, player: Player) -> str | None:
    if fuse.holder(game) != player:
        return "You are not holding the timebomb."
    return null_space.unless_on_a_board(game, player)


rule.options(PutDownTimebomb, "square")(boards.choice_of_spots)


@rule.refuse(PutDownTimebomb)
def only_where_one_is(game: View, put: PutDownTimebomb) -> str | None:
    return boards.unless_on(game, put.actor, put.square)


@rule.carry_out(PutDownTimebomb)
def it_lies_at_their_feet(game: Game, put: PutDownTimebomb) -> None:
    fuse.lay(game, put.square or game[boards.SQUARE, put.actor])
    _run(game, HANDLING_RISK)


@rule.options(ThrowTimebomb, "square")
def within_range(game: View, player: Player) -> list[Square]:
    return [near for square in boards.locations(game, player, "acting") for near in neighbours.adjacent(game, square)]


@rule.refuse(ThrowTimebomb)
def only_next_door(game: View, throw: ThrowTimebomb) -> str | None:
    return None if throw.square in within_range(game, throw.actor) else "That is not an adjacent square in play."


@rule.carry_out(ThrowTimebomb)
def it_comes_down_hard(game: Game, throw: ThrowTimebomb) -> None:
    fuse.lay(game, throw.square)
    _run(game, THROWING_RISK)


@rule.after(movement.Moved, after=[laps.laps_are_counted])
def each_step_is_a_risk(game: Game, moved: movement.Moved) -> None:
    if fuse.holder(game) == moved.player and min(game.dice(moved.steps, 100)) <= game[STEP_RISK]:
        fuse.detonate(game)


@rule.after(movement.Jumped)
def so_are_some_jumps(game: Game, jumped: movement.Jumped) -> None:
    if jumped.cause in RISKY_JUMPS and fuse.holder(game) == jumped.player:
        _run(game, RISKY_JUMPS[jumped.cause])


@rule.after(null_space.Banished)
def so_is_the_null_space(game: Game, banished: null_space.Banished) -> None:
    if fuse.holder(game) == banished.player:
        _run(game, JOLT_RISK)


@rule.adjust(casting.targets)
def an_adjacent_square(game: View, targets: tuple[str, ...], player: Player, spell: str) -> tuple[str, ...]:
    if spell != MOVE_TIMEBOMB:
        return targets
    return tuple(boards.name(square) for square in neighbours.adjacent(game, fuse.square_of(game)))


@rule.adjust(casting.hindrance)
def the_bomb_must_be_in_reach_of_magic(game: View, reason: str | None, player: Player, spell: str) -> str | None:
    if reason or spell not in (MOVE_TIMEBOMB, SHIFT_TIMEBOMB):
        return reason
    if fuse.square_of(game) == boards.NULL:
        return "The timebomb is on neither board."
    return "The timebomb cannot be shifted while it is held." if spell == SHIFT_TIMEBOMB and fuse.holder(game) else None


@rule.carry_out(casting.Worked)
def magic_moves_it_safely(game: Game, worked: casting.Worked) -> None:
    if worked.spell == MOVE_TIMEBOMB:
        fuse.lay(game, boards.SQUARES.read(game, worked.target))
    elif worked.spell == SHIFT_TIMEBOMB:
        fuse.lay(game, siblings.sibling(game, fuse.square_of(game)))
