"""Nomopoly in a browser: the boards, a character sheet, what can be done, and the pages of its institutions."""
