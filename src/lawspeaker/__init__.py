"""Lawspeaker: the Admin of a game of Nomic."""
