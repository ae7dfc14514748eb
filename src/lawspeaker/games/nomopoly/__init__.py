"""Nomopoly V: a race round two boards in real time, among evil twins, gangs, spells and a Robot."""

from lawspeaker.boards.guide import Guided
from lawspeaker.engine import Catalogue
from lawspeaker.games.nomopoly.bot import play
from lawspeaker.games.nomopoly.catalogue import AMENDMENTS, BASE, PRESETS, least_at_speed
from lawspeaker.games.nomopoly.drawing.guide import NomopolyGuide
from lawspeaker.games.nomopoly.drawing.squares import picture
from lawspeaker.games.nomopoly.primer import HOW_TO_PLAY
from lawspeaker.games.nomopoly.rules.travel import turns
from lawspeaker.procedure import with_procedure

CATALOGUE = Catalogue(
    id="nomopoly",
    title="Nomopoly V",
    summary="Race round two boards, shop, duel and cast spells, while your evil twin joins a gang.",
    how_to_play=HOW_TO_PLAY,
    rules=with_procedure(BASE + AMENDMENTS),
    presets=PRESETS,
    players=range(1, 31),
    turn_hours=turns.REST_HOURS,
    follows_calendar=True,
    least_at_speed=least_at_speed,
    entries_per_seat=25_000,
    bot=play,
    board=Guided(picture, NomopolyGuide),
)
