"""The unicycle itself, under the territories. The hub is at the origin, and y runs down."""

from cmath import pi, rect
from xml.etree.ElementTree import Element

from lawspeaker.boards.graph_picture import path
from lawspeaker.boards.picture import draw
from lawspeaker.games.unicycle.drawing.layout import TYRE

GROUND = TYRE + 52
FRAME = (-640, -1232, 1280, 1232 + GROUND + 46)
WIRES = 36

SADDLE = (
    "M-396-1112Q-392-1200-290-1212Q-170-1226-50-1196Q60-1178 190-1204Q330-1206 388-1130Q410-1050 330-1034"
    "Q220-1030 140-968Q0-940-140-968Q-220-1034-330-1036Q-398-1046-396-1112z"
)
FORK = "M-72-120V-420Q-72-520 0-520Q72-520 72-420V-120M0-520V-590"
CRANK = "M110 0H515"
PEDAL = "M520-172H606q28 0 28 28V144q0 28-28 28H520q-28 0-28-28V-144q0-28 28-28z"


def machine(layer: Element, position: int, is_rolling: bool) -> None:
    left, _, width, _ = FRAME
    draw(layer, "path", "earth", d=f"M{left} {GROUND}h{width}")
    draw(layer, "path", "soil", d=f"M{left} {GROUND + 18}h{width}")
    wheel = draw(layer, "g", "rolling" if is_rolling else "", transform=f"rotate({position * 45})")
    angles = [2 * pi * wire / WIRES for wire in range(WIRES)]
    wires = (
        path([rect(110, angle + (0.6 if at % 2 else -0.6)), rect(TYRE - 40, angle)]) for at, angle in enumerate(angles)
    )
    draw(wheel, "path", "wires", d="".join(wires))
    draw(wheel, "circle", "tread", r=TYRE + 44, pathLength=144)
    draw(wheel, "circle", "tyre", r=TYRE)
    draw(wheel, "circle", "hoop", r=TYRE - 44)
    for side in (1, -1):
        pedal = draw(layer, "g", transform=f"scale({side} 1)")
        draw(pedal, "path", "tube pedals", d=CRANK)
        draw(pedal, "path", "body pedals", d=PEDAL)
    draw(layer, "path", "tube fork", d=FORK)
    draw(layer, "circle", "body axle", r=142)
    draw(layer, "rect", "body throat", x=-124, y=-975, width=248, height=398, rx=30)
    draw(layer, "path", "body seat", d=SADDLE)
