"""The gangs' page: who is in each, what it has, and the twins who are in none."""

from lawspeaker.boards.panel import Panel, Row
from lawspeaker.boards.ways import capital
from lawspeaker.engine import View
from lawspeaker.games.nomopoly.drawing import sheet
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.board import boards, colors
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, graffiti
from lawspeaker.procedure.money import dollars


def page(view: View, offers: Offers) -> list[Panel]:
    loners = [twin for twin in creatures.of_species(view, evil_twins.TWIN) if not view[gangs.GANG, twin]]
    return [
        *(_gang(view, gang) for gang in gangs.gang_colours(view)),
        Panel("loners", "In no gang", [_twin(view, twin) for twin in loners]),
        Panel("gang-business", "Your business", offers.of_rules("mafia")),
    ]


def _twin(view: View, twin: int, rank: str = "") -> Row:
    facts = [
        f"on {boards.name(view[creatures.POSITION, twin])}",
        f"Mojo {view[evil_twins.MOJO, twin]}",
        f"purse {dollars(view[evil_twins.PURSE, twin])}",
    ]
    name = capital(creatures.creature_name(view, twin))
    return Row(f"{name}, {rank}" if rank else name, " · ".join(facts), player=view[creatures.KEEPER, twin])


def _gang(view: View, gang: str) -> Panel:
    leaders = gangs.leaders(view, gang)
    members = sorted(gangs.members(view, gang), key=lambda twin: -view[evil_twins.MOJO, twin])
    figures = [
        ("Treasury", dollars(view[gangs.TREASURY, gang])),
        ("Painted squares", str(len(view.where(colors.COLOUR, gang)))),
        ("Graffiti", str(len(view.where(graffiti.TAG, gang)))),
    ]
    rows = [_twin(view, twin, "leader" * (twin in leaders)) for twin in members]
    note = "" if members else "No twin belongs to it yet."
    return Panel(f"gang-{gang}", f"The {gang} gang", [*rows, *sheet.carried(view, f"gang:{gang}")], figures, note)
