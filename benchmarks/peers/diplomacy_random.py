"""Random play in the `diplomacy` package. Give it seconds of processor time, and it prints orders a second."""

import sys
import time
from random import Random

from diplomacy import Game

chance, orders = Random(1), 0
game = Game()
game.get_all_possible_orders()  # it reads its map and convoy paths once
start = time.process_time()
while time.process_time() - start < float(sys.argv[1]):
    game = Game() if game.is_game_done else game
    possible = game.get_all_possible_orders()
    for power in game.powers:
        chosen = [chance.choice(possible[place]) for place in game.get_orderable_locations(power) if possible[place]]
        game.set_orders(power, chosen)
        orders += len(chosen)
    game.process()
print(orders / (time.process_time() - start))
