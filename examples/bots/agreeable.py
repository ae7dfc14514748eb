"""A bot that votes Yes on everything, and otherwise does the least that keeps a game moving.

LAWSPEAKER_TOKEN=... python agreeable.py https://nomic.example.org spring
"""

import os
import random
import sys
from typing import Any

from lawspeaker.client import Client, Game, Refused
from lawspeaker.client.shapes import Action

HABITS = ("castle", "pass", "hold", "end")  # the first words of the commands that it tries, in order


def vote(game: Game, me: str) -> None:
    for proposal in game.view()["proposals"]:
        if proposal["status"] == "voting" and me not in proposal["votes"]:
            game.do(f"vote yes {proposal['number']}")


def at_random(game: Game, action: Action) -> dict[str, Any] | None:
    """A value for each field that needs one, from those that the rules offer. None if one has no offer."""
    chosen: dict[str, Any] = {}
    while (offer := game.options(action["id"], **chosen))["field"] and offer["required"]:
        if not offer["options"]:
            return None
        chosen[offer["field"]] = random.choice(offer["options"])["value"]
    return chosen


def move(game: Game) -> None:
    allowed = {action["usage"].split()[0]: action for action in game.actions() if not action["barred"]}
    for action in (allowed[verb] for verb in HABITS if verb in allowed):
        if (fields := at_random(game, action)) is not None:
            game.act(action["id"], **fields)
            return


def play(game: Game) -> None:
    me = game.view()["viewer"] or sys.exit("That token holds no seat in the game.")
    for message in game.follow():
        for line in message.get("lines", ()):
            print(line["text"], flush=True)
        if "status" in message and message["status"]["owed"]:
            try:
                vote(game, me)
                if game.status()["owed"]:
                    move(game)
            except Refused as refusal:
                print(refusal, file=sys.stderr)


if __name__ == "__main__":
    address, name = sys.argv[1:]
    with Client(address, os.environ["LAWSPEAKER_TOKEN"]) as client:
        play(client.game(name))
