"""Nomopoly's rules, found by their ids in the folders under `rules`, and its presets."""

from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from lawspeaker import procedure
from lawspeaker.engine import Parameter, Preset, Rule
from lawspeaker.games.nomopoly import rules
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.government import players
from lawspeaker.games.nomopoly.rules.things import trees
from lawspeaker.games.nomopoly.rules.travel import turns

BASE_IDS = """
    rules admin players proposals voting gamble-votes history game-end lap-victory
    boards neighbours siblings null-space turns dice movement landing direction laps square-changes square-conditions
    features trapdoors colors paint-balls ominous-cloud
    money monopoly-money bank items trading stores rare-items warp-bubbles trees stars buildings
    wounds ax-duels honor evil-twins gangs gang-fights graffiti dweebles robot instruction-cards
    mana realms spells
"""
# In the order in which they were proposed. Those marked * are rivals of others, or would cut the game short.
AMENDMENT_IDS = """
    nice-day twin-beatings twin-clones wound-losses duel-honor fifth-proposal-wins* retraction-fee spell-of-mastery
    tree-spirits square-ownership* timebomb start-first-square monopoly-money-floor one-die-at-a-time compass-movement*
    victory-conditions most-laps-wins* pets reversed-digits start-first-square-b* custom-instruction-cards rulesets
    unholy-alliance rejection-payouts two-to-one-majority* casino magic-cloud-return rule-accessibility band-aid zombie
    player-status mafia pizza travel-direction muggings-leader-die offices muggings* realm-casting travel-direction-b*
    days-to-vote tattoos board-levels markers scrolls-and-books cards ladders inventory-slots player-attributes
"""

_MODULES = [import_module(found.name) for found in walk_packages(rules.__path__, f"{rules.__name__}.")]
_OWN = [module.rule for module in _MODULES if isinstance(getattr(module, "rule", None), Rule)]
_BY_ID = {rule.short_id: rule for rule in (*procedure.RULES, *_OWN)}

BASE = [_BY_ID[id] for id in BASE_IDS.split()]
AMENDMENTS = [_BY_ID[id] for id in AMENDMENT_IDS.replace("*", "").split()]
FULL = [_BY_ID[id] for id in AMENDMENT_IDS.split() if "*" not in id]


def _stillness() -> dict[Parameter[Any], Any]:
    timers: list[Any] = [event for rule in BASE for event in rule.events if issubclass(event, calendar.Recurring)]
    waits: list[Parameter[Any]] = [turns.GRACE_HOURS, *(parameter for timer in timers for parameter in timer.every)]
    return {trees.STARTING_TREES: 0, **dict.fromkeys(waits, calendar.LONGEST_WAIT)}


def least_at_speed(speed: float) -> dict[Parameter[Any], Any]:
    """However fast the calendar runs, nobody is removed for less than a real hour's absence."""
    return {players.Absence.every.most: min(round(speed), calendar.LONGEST_WAIT)}


PRESETS = {
    "classic": Preset("The base game: race to 25 laps, among twins, gangs, spells and a Robot.", BASE),
    "full": Preset(
        "Forty amendments: the mafia, a casino, offices, cards and a timebomb.", BASE + FULL, amendments=FULL
    ),
    "still": Preset(
        "The base game with nothing happening by itself, for trying rules out.", BASE, _stillness(), featured=False
    ),
}
