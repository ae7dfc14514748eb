"""The ten cards."""

from lawspeaker.engine import EVERYONE, Event, Game, Player, Rule, View
from lawspeaker.games.nomopoly.rules.board import boards, siblings, square_conditions, trapdoors
from lawspeaker.games.nomopoly.rules.board.boards import SQUARE, Square
from lawspeaker.games.nomopoly.rules.things import items, trees
from lawspeaker.games.nomopoly.rules.things.cards import piles
from lawspeaker.games.nomopoly.rules.things.cards.piles import CARDS, FIELD, LAID, Card, Face, Played
from lawspeaker.games.nomopoly.rules.travel import dice, landing, movement
from lawspeaker.games.nomopoly.rules.travel.movement import Chain, Jump, Move

rule = Rule(
    "nomopoly/card-effects",
    "What cards do",
    needs=[siblings.rule, trees.rule, items.rule, movement.rule],
    includes=[piles.rule],
)
DASH_FACES = rule.parameter("dash_faces", 3, least=1, most=100)

WARP = rule.add(CARDS, Face("warp", "Warp", "Common", "Instant", "Jump to the sibling."))
WARP_HOLE = rule.add(CARDS, Face("warp-hole", "Warp hole", "Common", "Square", "Who lands here jumps to the sibling."))
PLANTING = rule.add(CARDS, Face("tree-planting", "Tree planting", "Common", "Instant", "A tree grows somewhere."))
DASH = rule.add(CARDS, Face("dash", "Dash", "Common", "Instant", "Move a little way forward."))
AX = rule.add(CARDS, Face("ax", "Ax", "Uncommon", "Instant", "Gain an Ax."))
FAST_WORLD = rule.add(CARDS, Face("fast-world", "Fast World", "Uncommon", "Permanent", "Everyone rolls one more."))
SLOW_WORLD = rule.add(CARDS, Face("slow-world", "Slow World", "Uncommon", "Permanent", "Everyone rolls one less."))
TELEPORT = rule.add(CARDS, Face("teleport", "Teleport", "Rare", "Instant", "Jump to any square."))
DASH_PLATE = rule.add(CARDS, Face("dash-plate", "Dash Plate", "Rare", "Square", "Whoever is here dashes forward."))
EARTHQUAKE = rule.add(CARDS, Face("earthquake", "Earthquake", "Unique", "Instant", "Discard all cards on squares."))

OPPOSITE = {FAST_WORLD: SLOW_WORLD, SLOW_WORLD: FAST_WORLD}


@rule.event("{player} rolls {steps} to dash.", seen_by=EVERYONE)
class Dashes(Event):
    player: Player
    steps: int


def _dash(game: Game, player: Player, cause: str, chain: Chain = ()) -> Move:
    steps = game.roll(game[DASH_FACES])
    game.happen(Dashes(player, steps))
    return Move(player, steps, cause, chain=chain)


def _off_the_plate(game: Game, stays: landing.Stays) -> Move | None:
    chain = landing.once(stays, DASH_PLATE) if DASH_PLATE in game[LAID, stays.square] else None
    return _dash(game, stays.player, "a Dash Plate", chain) if chain else None


@rule.after(Played)
def an_instant_acts_at_once(game: Game, played: Played) -> None:
    player, card = played.player, played.card
    if card == WARP:
        game.happen(Jump(player, siblings.sibling(game, played.square), "a Warp card"))
    elif card == TELEPORT:
        game.happen(Jump(player, played.square, "a Teleport card"))
    elif card == DASH:
        game.happen(_dash(game, player, "a Dash card"))
    elif card == PLANTING:
        trees.plant_at_random(game)
    elif card == AX:
        items.give(game, player, items.AX)
    elif card == EARTHQUAKE:
        for square, _ in game.items(LAID):
            piles.clear_square(game, square)


@rule.adjust(piles.destinations)
def teleport_reaches_either_board(
    game: View, squares: tuple[Square, ...], player: Player, card: Card
) -> tuple[Square, ...]:
    if card != TELEPORT:
        return squares
    level = boards.level_of(game[SQUARE, player])
    return tuple(square for board in boards.BOARDS for square in boards.track(game, board, level))


@rule.after(Played)
def one_world_discards_the_other(game: Game, played: Played) -> None:
    if (other := OPPOSITE.get(played.card)) and other in game[FIELD]:
        game[FIELD] = tuple(card for card in game[FIELD] if card != other)
        piles.discard(game, [other])


@rule.adjust(dice.modifier)
def the_world_is_fast_or_slow(game: View, added: int, player: Player) -> int:
    return added + (FAST_WORLD in game[FIELD]) - (SLOW_WORLD in game[FIELD])


@rule.replace(landing.Stays, after=[trapdoors.the_player_falls], before=[square_conditions.the_player_slides])
def a_hole_and_then_a_plate(game: Game, stays: landing.Stays) -> Event | None:
    if WARP_HOLE in game[LAID, stays.square] and (chain := landing.once(stays, WARP_HOLE)):
        return Jump(stays.player, siblings.sibling(game, stays.square), "a Warp hole", chain)
    return _off_the_plate(game, stays)


@rule.after(Played)
def a_new_plate_moves_those_on_it(game: Game, played: Played) -> None:
    for player in game.players if played.card == DASH_PLATE else ():
        stays = landing.Stays(player, played.square, ())
        if landing.is_there(game, stays) and (dash := _off_the_plate(game, stays)):
            game.happen(dash)
