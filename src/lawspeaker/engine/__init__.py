"""The engine: state, rules, actions, events, dice, clock and views. It names no game and does no I/O.

Rule files import what they need from here.
"""

from lawspeaker.engine import core, emergency
from lawspeaker.engine.admin import Admin
from lawspeaker.engine.attributes import HOST, PLAYERS, Attribute, Pieces, Player, Variable
from lawspeaker.engine.audience import EVERYONE, NOBODY, OWNER
from lawspeaker.engine.catalogue import Bot, Catalogue, Preset
from lawspeaker.engine.clauses import Stage, Step
from lawspeaker.engine.errors import Ambiguous, Fault, Illegal, Malformed, Refusal
from lawspeaker.engine.events import CANCEL, Action, Cancel, Event, Packed, Sender, pack
from lawspeaker.engine.game import Game
from lawspeaker.engine.law import Figures
from lawspeaker.engine.notation import Hours, Notation, Prose
from lawspeaker.engine.parameters import Kind, Kinds, Parameter
from lawspeaker.engine.rule import Rule
from lawspeaker.engine.standing import Standing
from lawspeaker.engine.values import Count, counted, listed
from lawspeaker.engine.view import View

__all__ = [
    "CANCEL", "EVERYONE", "HOST", "NOBODY", "OWNER", "PLAYERS", "Action", "Admin", "Ambiguous", "Attribute", "Bot",
    "Cancel", "Catalogue", "Count", "Event", "Fault", "Figures", "Game", "Hours", "Illegal", "Kind", "Kinds",
    "Malformed", "Notation", "Packed", "Parameter", "Pieces", "Player", "Preset", "Prose", "Refusal", "Rule",
    "Sender", "Stage", "Standing", "Step", "Variable", "View", "core", "counted", "emergency", "listed", "pack",
]  # fmt: skip
