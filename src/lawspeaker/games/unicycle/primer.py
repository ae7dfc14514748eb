HOW_TO_PLAY = """\
**The last player with land wins.** There are no dice in battle: numbers and deals decide.

1. **Place your Gnomes** by clicking your territories. You get one a turn for every three, and more for a whole Part.
2. **Attack or support.** Click a territory of yours, then a marked neighbour. One Gnome must stay at home.
3. **Send your orders.** They are sealed, and everyone's are carried out together.

An attack wins if it at least equals the defence and beats every rival. Winners lose nothing, and losers lose all.
When the Wheel rolls, Gnomes on the rims that meet the ground are crushed.

You may propose at any time. What passes takes effect between turns.
"""
