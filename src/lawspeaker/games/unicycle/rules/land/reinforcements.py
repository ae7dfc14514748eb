"""As each turn opens, a Party gets one Gnome for every {territories_per_gnome} territories that it holds, rounded
down. It places them on its own land with that turn's orders, and they can fight at once. Any that it leaves
unplaced go to its first territory in board order."""

from lawspeaker.engine import Player, Rule, View
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, placing

rule = Rule("unicycle/reinforcements", "Reinforcements", needs=[turns.rule], includes=[placing.rule])
TERRITORIES_PER_GNOME = rule.parameter("territories_per_gnome", 3, least=1)


@rule.adjust(placing.new_gnomes)
def land_yields_gnomes(game: View, gnomes: int, party: Player) -> int:
    return gnomes + len(game.where(board.HOLDER, party)) // game[TERRITORIES_PER_GNOME]
