"""Nomopoly's secrets that bots do not bring about, or that some players share. Each is played in two ways."""

from random import Random
from typing import NamedTuple

import pytest

from lawspeaker.engine import HOST
from lawspeaker.simulation.scenario import play
from tests.secrecy.checking import difference
from tests.secrecy.front_ends import ROUNDS, compare
from tests.secrecy.outputs import outputs, trials

OUTSIDER = "Eve"
THEN_THE_DICE_GO = """Ann: vote yes 1
wait 120h
Eve: propose "Walk": repeal dice
Eve: vote yes 2
wait 120h"""
EVES_RULESET = """Ann: vote yes 1
wait 120h
Eve: propose "Mine": in the creation ruleset; enact reversed-digits, travel-direction-b; text Hats.
Eve: vote yes 2
wait 120h
Eve: propose "Public": text Boots.
Eve: vote yes 3
wait 120h"""
EVE_REPEALS = """
Eve: propose "No more": in the creation ruleset; repeal reversed-digits
Eve: vote yes 4
wait 120h"""
ALPHA_REWORDS = """Ann: vote yes 1
wait 120h
Eve: propose "Bait": enact reversed-digits
Bob: propose "Probe": reword reversed-digits (wording only): Mirrors.
Bob: vote yes 3
Eve: withdraw 2
wait 120h"""
IN_TRAVEL = 'Ann: propose "Mine": in the travel ruleset; '


class Secret(NamedTuple):
    set_up: str
    one_way: str
    another: str
    known_to: str = "Ann"


SECRETS = {
    "a Don's reports": Secret(
        """given edit mojo of Ann's twin to 3; edit gang of Ann's twin to red; edit gang of Bob's twin to red
        given enact mafia
        Cat: propose "Boots": text Boots.""",
        "Bob: vote no 1",
        "dice 51\nBob: spoof yes 1 as no",
    ),
    "a pending card": Secret(
        "given enact custom-instruction-cards; edit position of the Robot to A1",
        "Ann: write card Hop: flip",
        "Ann: write card Tithe: pay then zap",
    ),
    "an offer": Secret("given give 2 logs to Ann", "Ann: offer 2 logs to Bob for $5", "Cat: offer $7 to Dan", "Bob"),
    "which Shed holds what": Secret(
        """given give 3 logs to Ann; edit square of Ann to A3
        Ann: build shed
        given give 2 logs to Ann; edit square of Ann to A4
        Ann: build shed""",
        "Ann: store log\ngiven edit square of Ann to A3",
        "given edit square of Ann to A3\nAnn: store log",
    ),
    "the list of allowed taxes": Secret(
        """given enact offices
        Bob: request A citizenship
        given appoint Ann as a-president; appoint Bob as tax collector""",
        "Bob: allow tax on buy",
        "Bob: allow tax on build",
    ),
    "a vote for an office": Secret("given enact offices", "Ann: elect Bob as tax collector", ""),
    "a ruleset's proposals and rules": Secret(
        "given enact rulesets\nAnn: study travel\nBob: study travel",
        'Ann: propose "Mirrors": in the travel ruleset; enact reversed-digits\nBob: vote yes 1\nwait 120h',
        'Ann: propose "Salutes": in the travel ruleset; text Travellers salute.\nBob: vote yes 1\nwait 120h',
        "Bob",
    ),
    "a ruleset's rule that needs one of Alpha's": Secret(
        "given enact rulesets\nAnn: study travel",
        'Ann: propose "Ours": in the travel ruleset; enact one-die-at-a-time\n' + THEN_THE_DICE_GO,
        'Ann: propose "Ours": in the travel ruleset; enact reversed-digits\n' + THEN_THE_DICE_GO,
    ),
    **{
        f"whether another ruleset has {what}": Secret(
            "given enact rulesets\nAnn: study travel\nEve: study creation",
            f"{IN_TRAVEL}enact reversed-digits, travel-direction; text Capes.\n{then}",
            f"{IN_TRAVEL}enact one-die-at-a-time\n{then}",
        )
        for what, then in {
            "what one's own enacts": EVES_RULESET,
            "what one's own repeals": EVES_RULESET + EVE_REPEALS,
            "what Alpha would reword": ALPHA_REWORDS,
        }.items()
    },
    "a word association": Secret(
        "given enact player-attributes\nBob: profile word wick", "Ann: profile word wax", "Ann: profile word sun", "Bob"
    ),
    "the timebomb's timer": Secret(
        "",
        "draw m12\ndice 1\ngiven enact timebomb; send Ann to M12",
        "draw m12\ndice 40\ngiven enact timebomb; send Ann to M12",
    ),
}
# Whoever follows the game live sees an item leave its carrier, and where they stood.
WHOLLY_SECRET = [name for name in SECRETS if "Shed" not in name]


def both_ways(secret, folder):
    def played(*lines):
        path = folder / "secret.play"
        text = "\n".join(["game nomopoly still", f"players Ann, Bob, Cat, Dan, {OUTSIDER}", *lines])
        path.write_text("\n".join(line.strip() for line in text.splitlines()))
        return play(path).admin

    return played(secret.set_up), played(secret.set_up, secret.one_way), played(secret.set_up, secret.another)


@pytest.mark.parametrize("name", SECRETS)
def test_only_those_who_may_know_can_tell_the_two_ways_apart(name, tmp_path):
    _, one, other = both_ways(SECRETS[name], tmp_path)
    for viewer in (OUTSIDER, HOST, None):
        texts = trials(one.view(viewer), [], Random(1))
        seen, seen_otherwise = outputs(one, viewer, texts), outputs(other, viewer, texts)
        assert seen == seen_otherwise, difference(seen, seen_otherwise)
    assert outputs(one, SECRETS[name].known_to, []) != outputs(other, SECRETS[name].known_to, [])


@pytest.mark.slow
@pytest.mark.usefixtures("still_site")
@pytest.mark.parametrize("name", WHOLLY_SECRET if ROUNDS > 1 else ["an offer", "a ruleset's proposals and rules"])
def test_nor_can_an_outsider_tell_through_the_site(name, tmp_path):
    before, one, other = both_ways(SECRETS[name], tmp_path)
    compare(one, other, len(before.entries), OUTSIDER, Random(1))
