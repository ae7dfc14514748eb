"""The gangs' page: who is in each, what it has, and the twins who are in none."""

from lawspeaker.boards.panel import Choice, Panel, Row
from lawspeaker.boards.ways import capital
from lawspeaker.engine import Player, View, listed
from lawspeaker.games.nomopoly.drawing import sheet
from lawspeaker.games.nomopoly.drawing.offers import Offers
from lawspeaker.games.nomopoly.rules.board import boards, colors
from lawspeaker.games.nomopoly.rules.board.boards import Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, graffiti
from lawspeaker.games.nomopoly.rules.creatures.mafia import dons, steering
from lawspeaker.games.nomopoly.rules.fighting import street_fights
from lawspeaker.procedure.money import dollars


def page(view: View, offers: Offers) -> list[Panel]:
    loners = [twin for twin in creatures.of_species(view, evil_twins.TWIN) if not view[gangs.GANG, twin]]
    return [
        *(_gang(view, gang) for gang in gangs.gang_colours(view)),
        Panel("loners", "In no gang", [_twin(view, twin) for twin in loners]),
        own_twins(view, view.viewer or "", offers),
        Panel("informers", "What your informers say", _reports(view)),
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
    has_a_don = dons.rule.id in view.law.holders
    rows = [_twin(view, twin, "leader" * (twin in leaders)) for twin in members]
    heads = listed(evil_twins.player_of(view, twin) for twin in leaders)
    note = f"Its Don is {heads}." * has_a_don if members else "No twin belongs to it yet."
    return Panel(
        f"gang-{gang}",
        f"The {gang} gang",
        [*rows, *sheet.carried(view, street_fights.hoard(gang))],
        figures,
        note,
        (dons.rule if has_a_don else gangs.rule).id,
    )


def steers(view: View, me: Player) -> list[tuple[Square, Choice]]:
    """Each way to steer a twin, after the square that it comes to."""
    found = []
    for twin in steering.ready(view, me):
        whose = capital(creatures.creature_name(view, twin).replace(f"{me}'s ", ""))
        for square, steer in steering.ways(view, me, twin):
            label, note = f"{whose} to {boards.name(square)}", f"{steer.heading} {steer.steps}"
            found.append((square, Choice(steer, label, note, "Steer", closes=True)))
    return found


def own_twins(view: View, me: Player, offers: Offers) -> Panel:
    ways = steers(view, me) if offers.claim(steering.Steer) else []
    choices = [choice for _, choice in ways if offers.legal(choice.action)]
    if not choices:
        return Panel("twin", "")
    rows = [*(_twin(view, twin) for twin in evil_twins.twins_of(view, me)), Row("Steer", choices=choices)]
    return Panel("twin", "Your twin may move", rows, note="Or click a square on the board.", rule=steering.rule.id)


def _reports(view: View) -> list[Row]:
    return [
        Row(
            f"{voter} votes {dons.REPORTED_VOTE.notation.label(view, ballot)} on proposal {proposal}",
            "and tried to hide it" * view[dons.CAUGHT_SPOOFING, (don, proposal, voter)],
            player=voter,
        )
        for (don, proposal, voter), ballot in view.items(dons.REPORTED_VOTE)
    ]
