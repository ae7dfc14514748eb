HOW_TO_PLAY = """\
**There is no board: the rules are the game.** Read them first, since they say how votes pass and how anyone wins.

1. **Propose a change.** Enact a ready-made rule, change a figure, or write a rule of your own in words or as a script.
2. **Talk it over** in the proposal's comments.
3. **Vote.** What passes binds everyone, and the rules of voting can be changed like any others.

For a first proposal, try one that awards points for something, and see who finds the loophole. If you disagree about
what a rule means, call for judgement on the Disputes page.
"""
