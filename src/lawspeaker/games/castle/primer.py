HOW_TO_PLAY = """\
**The last castle standing wins.** The board's edges meet, so nobody has a corner to hide in.

1. **Pick a square** for your castle. Everyone picks in secret.
2. **Give orders.** Click a unit, then a marked square, to move it. Click your castle or your land to buy and build.
3. **Send them.** Orders are sealed, and everyone's are carried out together. Income arrives before you spend.
4. **Change the rules** in the recess after each turn: propose, vote, then pass.

Units that meet fight with dice. A plain Knight cannot breach a castle, so look for a bonus first. A Dragon is hidden
somewhere on the board.
"""
