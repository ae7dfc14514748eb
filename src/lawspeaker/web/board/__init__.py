"""A game's main page: clicks on the board, the sheet of orders that they build, and what stands beside it."""
