"""A `.play` file: a short game, with what is expected of it."""

from lawspeaker.simulation.scenario.running import START, Scenario, play
from lawspeaker.simulation.scenario.statements import ScenarioFailed

__all__ = ["START", "Scenario", "ScenarioFailed", "play"]
