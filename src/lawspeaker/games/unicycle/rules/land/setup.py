"""Once there are two players and nobody holds land, the Admin shuffles the players and the territories, and
deals the territories round until all are gone, with one Gnome on each. Some may so get one more than others.

Before the first turn, every Party then places {extra_gnomes} more Gnomes on its own land, with a sealed sheet.
Any that it leaves unplaced go to its first territory in board order. Those who join later vote, but hold
no land."""

from lawspeaker.engine import EVERYONE, PLAYERS, Event, Game, Player, Rule, Stage, View
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, HOLDER, Territory
from lawspeaker.procedure.chance import shuffled
from lawspeaker.procedure.sealed_orders import Order

rule = Rule("unicycle/setup", "Setting up", needs=[board.rule, turns.rule], includes=[placing.rule])
EXTRA_GNOMES = rule.parameter("extra_gnomes", 15, most=10_000)

SETTING_UP = rule.variable("setting_up", holds=bool, default=False, seen_by=EVERYONE)


@rule.event("{party} is dealt {land}.", seen_by=EVERYONE)
class Dealt(Event):
    party: Player
    land: tuple[Territory, ...]


@rule.whenever(PLAYERS)
def deal_an_empty_board(game: Game) -> None:
    if len(game.players) < 2 or game.items(HOLDER) or game[turns.UNDER_WAY]:
        return
    parties, deck = shuffled(game, game.players), shuffled(game, board.NAMES)
    game[SETTING_UP] = True
    for at, territory in enumerate(deck):
        game[HOLDER, territory], game[GNOMES, territory] = parties[at % len(parties)], 1
    for party in parties:
        game.happen(Dealt(party, tuple(board.land_of(game, party))))
    game.happen(turns.Opens())


@rule.adjust(turns.next_turn)
def it_comes_before_the_first_turn(game: View, turn: int) -> int:
    return 0 if game[SETTING_UP] else turn


@rule.adjust(placing.new_gnomes, stage=Stage.LIMIT)
def all_start_with_as_many_in_hand(game: View, gnomes: int, party: Player) -> int:
    return game[EXTRA_GNOMES] if game[SETTING_UP] else gnomes


@rule.bar(Order, unless=placing.Place)
def nothing_else_is_ordered_yet(game: View, party: Player) -> str | None:
    return "Until the first turn, you may only place Gnomes." if game[SETTING_UP] else None


@rule.during(turns.TURN_END)
def the_board_is_set(game: Game) -> None:
    game[SETTING_UP] = False
