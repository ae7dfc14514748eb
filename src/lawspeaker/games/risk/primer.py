HOW_TO_PLAY = """\
**The last player with land wins.** Players take turns, and each order takes effect at once.

1. **Place your reserve** by clicking a territory. Every two territories raise a Soldier a turn, so spread out early.
2. **Harvest** for money, which buys better units and buildings.
3. **Spell words.** Taking a territory earns a letter, and words earn Soldiers. Spell before you attack.
4. **Attack, then move.** Click a territory of yours, then a marked one. You see the odds before you commit.
5. **End your turn.**

You may make a proposal on your turn. It is counted as your next turn starts.
"""
