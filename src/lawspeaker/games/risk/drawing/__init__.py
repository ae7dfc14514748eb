"""Nomic Risk on a screen: its map, and the words and odds that go with each click."""
