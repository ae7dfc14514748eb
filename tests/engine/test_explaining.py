"""The dice and modifiers behind an event are shown only where nothing secret had a part in them."""

import pytest

from lawspeaker.engine import EVERYONE, OWNER, Action, Event, Game, Player, Rule, View, codec, explaining
from lawspeaker.engine.audience import ADMIN
from lawspeaker.engine.values import freeze
from tests.small_games import decree, start

archery = Rule("test/archery", "Archery", text="Players shoot.")
CHARM = archery.attribute("charm", of=Player, holds=int, default=0, seen_by=OWNER)
LAIR = archery.variable("lair", holds=int, default=0)


@archery.action("shoot {how}", text="{actor} takes aim.", seen_by=EVERYONE)
class Shoot(Action):
    how: str


@archery.event("{player} scores.", seen_by=EVERYONE)
class Scored(Event):
    player: Player
    score: int


@archery.event()
class Noted(Event):
    roll: int


@archery.query
def skill(game: View, player: Player) -> int:
    return 1


@archery.carry_out(Shoot)
def a_die_is_added_to_skill(game: Game, shoot: Shoot) -> None:
    roll = game.roll(20)
    charm = game[CHARM, shoot.actor] if shoot.how == "charmed" else 0
    game.happen(Scored(shoot.actor, roll + charm + skill(game, shoot.actor)))
    if shoot.how == "kept":
        game[LAIR] = roll
    if shoot.how == "noted":
        game.happen(Noted(roll))
    if shoot.how == "timed":
        game.schedule(Noted(0), hours=roll)


practice = Rule("test/practice", "Practice", text="Skill is 2 higher.", needs=[archery])


@practice.adjust(skill)
def practice_adds_two(game: View, value: int, player: Player) -> int:
    return value + 2


def explained(how, viewer):
    game = start([archery, practice])
    decree(game, "edit charm of ann to 4")
    before = game.snapshot()
    game.submit("ann", f"shoot {how}")
    stored = codec.decode_entry(codec.encode(codec.StoredEntry.of(game.entries[-1], "")))
    commands = [freeze(command) for command in stored.commands]
    return explaining.causes(game.game.catalogue, before, stored.outcome(), commands, viewer)[1]


def test_an_event_opens_to_its_dice_its_modifiers_and_its_cause():
    scored = explained("plainly", None)
    assert scored.rolls == [(20, (scored.happening.event.score - 3,))]
    assert scored.modifiers == [("skill for ann", 1, 3, "test/practice", "practice_adds_two")]
    assert scored.parent.happening.text == "ann takes aim."


@pytest.mark.parametrize(
    ("how", "shown_to"),
    [("charmed", ["ann", ADMIN]), ("kept", [ADMIN]), ("noted", [ADMIN]), ("timed", [ADMIN])],
)
def test_workings_that_met_a_secret_are_shown_only_to_those_who_know_it(how, shown_to):
    causes = {viewer: explained(how, viewer) for viewer in ("ann", "bob", "host", None, ADMIN)}
    assert [viewer for viewer, cause in causes.items() if cause.rolls or cause.modifiers] == shown_to
