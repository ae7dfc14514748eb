"""A script may ask how a sheet would be judged. That shows it nothing more."""

from lawspeaker.engine import pack
from lawspeaker.games import load
from lawspeaker.games.castle.rules.armies.units.recruiting import Buy
from lawspeaker.games.castle.rules.land.castles import PICK
from lawspeaker.procedure import bots
from lawspeaker.procedure.sealed_orders import SHEET
from lawspeaker.scripting.lens import Clearance, Lens
from lawspeaker.simulation.playing import seat_bots


def test_a_draft_keeps_back_the_secrets_that_the_script_has_not_declared():
    game, buy = seat_bots(load("castle"), "full", 4, seed=1).game, Buy("Bot1", "knight")
    game[PICK, "Bot1"] = ((4, 2), "Keep")
    draft = bots.with_sheet(Lens(game.view("Bot1"), Clearance()), [buy])
    assert draft[SHEET, "Bot1"] == (pack(buy),)
    assert draft[PICK, "Bot1"] is None
    assert draft.items(PICK) == []
    assert game.view("Bot1")[SHEET, "Bot1"] == ()
