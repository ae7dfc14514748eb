"""Each player sites and names one castle, which claims its own square and the four that share a side with it.
A player owns the squares that only their castle claims, and always the one that it stands on. Castles may
stand side by side, and no more can be built.

Picks are sealed until all are in or {siting_hours} have passed, when the Admin picks at random for anyone
who has not. Players who pick the same square pick again, and may not have that one. A newcomer needs a
square with nothing on it."""

from collections import Counter

from lawspeaker.boards.grid import name_of
from lawspeaker.engine import EVERYONE, OWNER, PLAYERS, Action, Event, Game, Player, Rule, View, core
from lawspeaker.engine.invariants import invariant
from lawspeaker.engine.remembering import remembered
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.games.castle.rules.land import board
from lawspeaker.games.castle.rules.land.board import Square

rule = Rule("castle/castles", "Castles", needs=[board.rule, turns.rule])
SITING_HOURS = rule.hours("siting_hours", 96)

CASTLE = rule.attribute("castle", of=Player, holds=Square | None, seen_by=EVERYONE)
NAME = rule.attribute("castle_name", of=Player, holds=str | None, seen_by=EVERYONE)
MUST_SITE = rule.attribute("must_site", of=Player, holds=bool, default=False, seen_by=EVERYONE)
HAS_PICKED = rule.attribute("has_picked", of=Player, holds=bool, default=False, seen_by=EVERYONE)
BARRED = rule.attribute("barred", of=Player, holds=tuple[Square, ...], default=(), seen_by=EVERYONE)
PICK = rule.attribute("pick", of=Player, holds=tuple[Square, str] | None, seen_by=OWNER)


@rule.action(
    "castle [at] {square} [named {name}]", "castle [at] {square} {name}", text="You pick {square}.", seen_by=OWNER
)
class Site(Action):
    """Pick the square for your castle, in secret."""

    square: Square
    name: str | None = None


@rule.event("{player} has picked a site.", seen_by=EVERYONE)
class Picked(Event):
    player: Player


@rule.event(seen_by=EVERYONE, awaited="Castle sites are due")
class PicksDue(Event):
    pass


@rule.event("{player} picked {square}, but must pick again: {reason}.", seen_by=EVERYONE)
class Clashed(Event):
    player: Player
    square: Square
    reason: str


@rule.event("{player} founds {name} at {square}.", seen_by=EVERYONE)
class Founded(Event):
    player: Player
    square: Square
    name: str


@rule.event(seen_by=EVERYONE)
class Sited(Event):
    """Everyone who was to site a castle has done so."""


@rule.event("{name}, the castle of {player}, falls.", seen_by=EVERYONE)
class Fell(Event):
    player: Player
    name: str


@rule.query
def occupied(game: View, square: Square) -> bool:
    """Whether anything stands on a square."""
    return lord_of(game, square) is not None


@remembered
@rule.query
def owner(game: View, square: Square) -> Player | None:
    claim = claimants(game, square)
    return claim[0] if len(claim) == 1 else None


def lords(game: View) -> list[Player]:
    """The players who have a castle."""
    return [player for player in game.players if game[CASTLE, player]]


@remembered
def lord_of(game: View, square: Square) -> Player | None:
    """Whose castle stands on a square."""
    return next(iter(game.where(CASTLE, square)), None)


@remembered
def claimants(game: View, square: Square) -> tuple[Player, ...]:
    if lord := lord_of(game, square):
        return (lord,)
    return tuple(player for player in game.players if square in claimed_by(game, player))


@remembered
def claimed_by(game: View, player: Player) -> tuple[Square, ...]:
    """The squares that a player owns or is in dispute over."""
    castle = game[CASTLE, player]
    if castle is None:
        return ()
    return tuple(sorted([castle, *(side for side in board.grid(game).sides(castle) if not lord_of(game, side))]))


@remembered
def in_dispute(game: View) -> tuple[Square, ...]:
    return tuple(square for square in sorted(_claimed(game)) if len(claimants(game, square)) > 1)


@remembered
def territory(game: View, player: Player) -> tuple[Square, ...]:
    return tuple(square for square in claimed_by(game, player) if owner(game, square) == player)


def unclaimed(game: View) -> list[Square]:
    claimed = _claimed(game)
    return [square for square in board.grid(game).squares if square not in claimed]


def _claimed(game: View) -> set[Square]:
    return {square for player in game.players for square in claimed_by(game, player)}


def _unfit(game: View, player: Player, square: Square) -> str | None:
    if square in game[BARRED, player]:
        return "you have clashed over it before"
    return "something stands there" if occupied(game, square) else None


@rule.equip
def each_player_must_site_a_castle(game: Game, player: Player) -> None:
    game[MUST_SITE, player] = True
    game.schedule(PicksDue(), hours=game[SITING_HOURS])


@rule.bar(Site)
def one_castle_each(game: View, player: Player) -> str | None:
    return None if game[MUST_SITE, player] else "Each player sites one castle, and no more can be built."


@rule.refuse(Site)
def the_square_must_be_free(game: View, site: Site) -> str | None:
    reason = _unfit(game, site.actor, site.square)
    return reason and f"You cannot have {name_of(site.square)}: {reason}."


@rule.carry_out(Site)
def seal_the_pick(game: Game, site: Site) -> None:
    game[PICK, site.actor] = (site.square, site.name or f"Castle {site.actor}")
    if not game[HAS_PICKED, site.actor]:
        game[HAS_PICKED, site.actor] = True
        game.happen(Picked(site.actor))


@rule.whenever(HAS_PICKED, PLAYERS)
def open_the_picks_once_all_are_in(game: Game) -> None:
    if game.is_scheduled(PicksDue()) and all(game[HAS_PICKED, player] for player in game.where(MUST_SITE, True)):
        game.schedule(PicksDue())


@rule.carry_out(PicksDue)
def found_the_castles(game: Game, _: PicksDue) -> None:
    picks = {player: game[PICK, player] for player in game.players if game[MUST_SITE, player]}
    wanted = Counter(pick[0] for pick in picks.values() if pick)
    game.clear(PICK)
    game.clear(HAS_PICKED)
    for player, pick in picks.items():
        if pick is None:
            free = [s for s in board.grid(game).squares if s not in wanted and not _unfit(game, player, s)]
            pick = game.pick(free), f"Castle {player}"
        if reason := "another player picked it too" if wanted[pick[0]] > 1 else _unfit(game, player, pick[0]):
            game.happen(Clashed(player, pick[0], reason))
        else:
            game.happen(Founded(player, *pick))
    if game.where(MUST_SITE, True):
        game.schedule(PicksDue(), hours=game[SITING_HOURS])
    else:
        game.happen(Sited())


@rule.carry_out(Clashed)
def bar_the_square(game: Game, clashed: Clashed) -> None:
    game[BARRED, clashed.player] += (clashed.square,)


@rule.carry_out(Founded)
def raise_the_castle(game: Game, founded: Founded) -> None:
    game[CASTLE, founded.player] = founded.square
    game[NAME, founded.player] = founded.name
    game[MUST_SITE, founded.player] = False
    game[BARRED, founded.player] = ()


@rule.carry_out(Fell)
def its_claims_end(game: Game, fell: Fell) -> None:
    game[CASTLE, fell.player] = None
    game[NAME, fell.player] = None


@rule.adjust(turns.prepared)
def a_turn_waits_for_castles(game: View, prepared: bool) -> bool:
    return prepared and not game.is_scheduled(PicksDue())


@rule.adjust(core.owed)
def a_pick_is_owed(game: View, owed: tuple[str, ...], player: Player) -> tuple[str, ...]:
    waiting = game[MUST_SITE, player] and not game[HAS_PICKED, player]
    return (*owed, "Pick a square for your castle") if waiting else owed


@invariant(rule)
def no_two_castles_share_a_square(game: View) -> bool:
    return all(len(game.where(CASTLE, square)) == 1 for _, square in game.items(CASTLE) if square)
