HOW_TO_PLAY = """\
**The first to 25 laps wins.** The game runs in real time, and nobody waits for anybody.

1. **Roll** whenever your rest is over, which is every three days of the game's calendar.
2. **See where you land.** Squares have trapdoors, shops and paint. Land on a player with your Ax, and you duel.
3. **Between rolls,** shop, trade, build and cast spells as much as you can afford.

Meanwhile your evil twin prowls the other board, and Dweebles and a Robot wander about. The dead wait in Null Space,
and a turn there brings them back.

You may propose and vote at any time. A player who sends no command for 21 of the game's days is removed.
"""
