"""The Unicycle game's rules in the order that numbers them, and its presets."""

from lawspeaker.engine import Game, Preset, core
from lawspeaker.games.unicycle.rules.combat import attacks, support, support_cutting
from lawspeaker.games.unicycle.rules.government import conquest, email_actions, proposals, turns, unicyclist, voting
from lawspeaker.games.unicycle.rules.land import board, part_bonuses, reinforcements, setup
from lawspeaker.games.unicycle.rules.powers import brake, powers, rappel, torque
from lawspeaker.procedure import admin, elections, players, pledges
from lawspeaker.procedure.changes import Enact
from lawspeaker.procedure.proposals import put_forward

NOMIC = [proposals.rule, voting.rule, email_actions.rule, pledges.rule, elections.rule, players.rule, admin.rule]
BOARD_GAME = [
    unicyclist.rule,
    board.rule,
    setup.rule,
    turns.rule,
    reinforcements.rule,
    part_bonuses.rule,
    attacks.rule,
    support.rule,
    support_cutting.rule,
    powers.rule,
    torque.rule,
    brake.rule,
    rappel.rule,
    conquest.rule,
]
TITLE = "The Unicycle game"


def propose_the_board_game(game: Game) -> None:
    author = (core.people(game) or game.players)[0]
    put_forward(game, author, TITLE, [Enact(author, tuple(rule.id for rule in BOARD_GAME))])
    game.happen(pledges.Pledge(author, TITLE, "stand for Unicyclist"))


PRESETS = {
    "classic": Preset("The board is dealt at once, and the election of the Unicyclist opens.", NOMIC + BOARD_GAME),
    "founding": Preset(
        "A Nomic with no board, and one open proposal that would start the board game.",
        NOMIC,
        opening=propose_the_board_game,
    ),
}
