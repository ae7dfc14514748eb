"""A game's rules may make the message board part of play."""


class Posting:
    """Marks a public action whose `message` is written on the board. While it is in force, players post by it."""

    __slots__ = ()
