"""The board as a unicycle, and the buttons that go with it."""
