"""Every number has an owner, who gains nothing by it and cannot trade it. On enactment, which needs two players, the
boards are resized to {numbers_each} numbers a player, losing the highest for good whatever protects them, and the
numbers are dealt at random. A player who owns none that exists wins.

A new number gets a random owner, and one that is restored keeps the owner that it had. A newcomer gets {numbers_each}
new numbers, or as many as the largest holding if that is fewer. A leaver's numbers are dealt at random."""

from lawspeaker.engine import EVERYONE, Game, Player, Rule, View, core
from lawspeaker.games.nomopoly.rules.board import boards, siblings, square_changes
from lawspeaker.games.nomopoly.rules.board.boards import NUMBERS, Square
from lawspeaker.games.nomopoly.rules.government import game_end
from lawspeaker.procedure.chance import shuffled

rule = Rule("nomopoly/square-ownership", "Owning squares", needs=[square_changes.rule, siblings.rule, game_end.rule])
NUMBERS_EACH = rule.parameter("numbers_each", 7, least=1, most=30)
LANDLORD = rule.attribute("landlord", of=int, holds=Player | None, seen_by=EVERYONE)

BY_THE_DEAL = "the dealing of numbers"


@rule.query
def numbers_owned(game: View, player: Player) -> int:
    return sum(number in game[NUMBERS] for number in game.where(LANDLORD, player))


@rule.on_enact
def resize_and_deal(game: Game) -> None:
    players = game.players
    if len(players) < 2:
        game.refuse("Owning squares needs at least two players.")
    wanted = game[NUMBERS_EACH] * len(players)
    for number in reversed(game[NUMBERS][wanted:]):
        game.happen(square_changes.Destroyed(number, BY_THE_DEAL, for_good=True))
    for _ in range(wanted - boards.size(game)):
        square_changes.create(game, BY_THE_DEAL)
    for at, number in enumerate(shuffled(game, game[NUMBERS])):
        game[LANDLORD, number] = players[at % len(players)]


@rule.after(square_changes.Created)
def a_new_number_gets_an_owner(game: Game, created: square_changes.Created) -> None:
    is_spoken_for = created.cause == BY_THE_DEAL or (created.restored and game[LANDLORD, created.number])
    if game.players and not is_spoken_for:
        game[LANDLORD, created.number] = game.pick(game.players)


@rule.after(core.Joined)
def a_newcomer_gets_a_share(game: Game, joined: core.Joined) -> None:
    others = [numbers_owned(game, player) for player in game.players if player != joined.player]
    for _ in range(min(game[NUMBERS_EACH], max(others, default=game[NUMBERS_EACH]))):
        if number := square_changes.create(game, BY_THE_DEAL):
            game[LANDLORD, number] = joined.player


@rule.after(core.Left)
def a_leavers_numbers_are_dealt(game: Game, left: core.Left) -> None:
    for number in game.where(LANDLORD, left.player):
        game[LANDLORD, number] = game.pick(game.players) if game.players else None


@rule.whenever(LANDLORD, NUMBERS)
def owning_nothing_wins(game: Game) -> None:
    game_end.win(game, [player for player in game.players if not numbers_owned(game, player)], "owning no square")


@rule.adjust(boards.notes)
def owners_are_noted(game: View, notes: tuple[str, ...], square: Square) -> tuple[str, ...]:
    owner = game[LANDLORD, boards.number_of(square)]
    return (*notes, f"owned by {owner}") if owner else notes
