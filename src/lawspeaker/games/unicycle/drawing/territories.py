"""The board as one viewer sees it: who holds what, their own orders, and what came of the last turn."""

from cmath import rect
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from lawspeaker.boards.graph_picture import RADIUS, arrow, badge, between_tokens, circle, path, token
from lawspeaker.boards.picture import Picture, Place, canvas, colour, draw
from lawspeaker.engine import View, counted, listed, syntax
from lawspeaker.games.unicycle.drawing.layout import TYRE, Layout
from lawspeaker.games.unicycle.drawing.machine import FRAME, machine
from lawspeaker.games.unicycle.rules.combat import attacks
from lawspeaker.games.unicycle.rules.government import turns
from lawspeaker.games.unicycle.rules.land import board, part_bonuses, placing
from lawspeaker.games.unicycle.rules.land.board import GNOMES, GRAPH, HOLDER, NAMES
from lawspeaker.games.unicycle.rules.powers import brake, powers, rappel, torque
from lawspeaker.procedure.sealed_orders import given_by

HINT = (
    "Click a territory of yours to place Gnomes there. Then click a marked neighbour to attack it, or to support an "
    "attack on it."
)
POWERS = {"wheel": brake.rule, "pedals": torque.rule, "throat": rappel.rule}
CAPTIONS = {"wheel": (-500, -450), "axle": (-500, 345), "pedals": (505, 300), "fork": (250, -560),
            "throat": (-440, -790), "seat": (510, -1010)}  # fmt: skip
REACH = RADIUS + 14  # of a click
FAILED = ("lost", "cut", "wasted")


def picture(view: View) -> Picture | None:
    if board.rule.id not in view.law.parts:
        return None
    layout, svg = Layout(view[torque.POSITION]), canvas(*FRAME)
    svg.set("class", "board graph unicycle")
    machine(svg, view[torque.POSITION], bool(view[torque.STEPS_LEFT]))
    for style, is_wound in (("link wound", True), ("link casing", False), ("link", False)):
        links = (link for link in GRAPH.links if layout.is_wound(*link) == is_wound)
        draw(svg, "path", style, d="".join(path(layout.line(*link)) for link in links))

    def route(places: Sequence[str]) -> str:
        return path(between_tokens(layout.line(places[0], places[-1])))

    places = {
        territory: Place(circle(centre, REACH), _notes(view, territory)) for territory, centre in layout.at.items()
    }
    drawn = Picture(svg, draw(svg, "g"), board.TERRITORIES, places, route, HINT, shows_orders=True)
    drawn.legend = _legend(view)
    for part in GRAPH.regions:
        _caption(view, svg, part)
    for territory, centre in layout.at.items():
        _name(svg, territory, centre)
    _danger(view, drawn.underlay, layout)
    for territory, centre in layout.at.items():
        token(svg, centre, colour(view, view[HOLDER, territory]), view[GNOMES, territory])
    _last_turn(view, draw(svg, "g", "last-turn"), layout)
    _own_orders(view, draw(svg, "g", "own-orders"), layout)
    return drawn


def _next_down(view: View) -> list[str]:
    """The rims that meet the ground this turn if the Wheel rolls."""
    in_force = torque.rule.id in view.law.parts
    return torque.coming_down(view, view[torque.STEPS_LEFT] or len(torque.RIMS)) if in_force else []


def _notes(view: View, territory: str) -> list[str]:
    part, beside = GRAPH.regions[GRAPH.nodes[territory].region], map(NAMES.__getitem__, GRAPH.neighbours[territory])
    notes = [board.garrison(view, territory), f"In the {part.name}, next to {listed(beside)}"]
    holder = view[HOLDER, territory]
    if holder and holder != view.viewer and (in_hand := view[placing.TO_PLACE, holder]):
        notes.append(f"{holder} may add up to {in_hand}")
    if territory in _next_down(view):
        notes.append(f"Meets the ground this turn{'' if view[torque.STEPS_LEFT] else ' if Torque is used'}")
    return notes + [f"Last turn: {words}" for place, _, _, words in view[attacks.ACCOUNTS] if place == territory]


def _legend(view: View) -> list[tuple[str, str]]:
    legend = [(f"dot {colour(view, party)}", party) for party in board.parties(view)]
    if view[attacks.SORTIES]:
        legend += [("solid", "attack"), ("dotted", "Support or Rappel"), ("", "\u2715 failed")]
    if rims := listed(NAMES[rim] for rim in _next_down(view)):
        position, steps = view[torque.POSITION], view[torque.STEPS_LEFT]
        rolling = f"The Wheel is at position {position}, with {counted(steps, 'step')} to roll. Next down: {rims}."
        at_rest = f"The Wheel rests at position {position}. Torque would bring down {rims}."
        legend.append(("danger", rolling) if steps else ("danger idle", at_rest))
    return legend


def _caption(view: View, layer: Element, part: str) -> None:
    x, y = CAPTIONS[part]
    caption = draw(layer, "g", f"caption {part}", transform=f"translate({x} {y})")
    bonus = f" +{view[part_bonuses.BONUS[part]]}" if part_bonuses.rule.id in view.law.parts else ""
    draw(caption, "path", "swatch", d="M-70 30h140")
    draw(caption, "text", "part", GRAPH.regions[part].name + bonus)
    if part in POWERS and POWERS[part].id in view.law.parts:
        ready = powers.ready_on(view, part)
        wait = f": turn {ready}" if ready > max(view[turns.TURN], 1) else ""
        draw(caption, "text", "power", POWERS[part].title.removeprefix("The ") + wait, y=64)


def _name(layer: Element, territory: str, centre: complex) -> None:
    """The side of the machine is plain to see, and so is a spoke."""
    name = NAMES[territory].removeprefix("Right ").removeprefix("Left ").removesuffix(" Spoke")
    kind, (outward, side) = territory.partition("-")[0], (1, "after") if centre.real > 0 else (-1, "before")
    spot, style = centre + 58j, "name"
    if kind == "throat" or territory == "fork-5":
        spot, style = centre + outward * 66, f"name {side}"
    elif name == "Dropout":
        spot -= outward * 6
    elif name == "Toe" or (kind in ("rim", "spoke") and centre.imag < 0):
        spot = centre - 60j + outward * 24 * (name != "Toe")
    elif kind in ("fork", "axle"):
        spot, style = centre + 54j + outward * 8, f"name {side}"
    draw(layer, "text", style, name, x=round(spot.real), y=round(spot.imag))


def _danger(view: View, layer: Element, layout: Layout) -> None:
    is_rolling = view[torque.STEPS_LEFT]
    for rim in _next_down(view):
        draw(layer, "path", "danger" if is_rolling else "danger idle", d=circle(layout.at[rim], REACH + 6))
    if is_rolling:
        arrow(layer, [rect(TYRE + 105, angle / 100) for angle in range(-88, -34, 6)], "spin", "", aside=0)


def _last_turn(view: View, layer: Element, layout: Layout) -> None:
    for party, way, origin, target, count, fate in view[attacks.SORTIES]:
        failed = fate in FAILED
        style = f"{way} {colour(view, party)}{' failed' if failed else ''}"
        arrow(layer, layout.line(origin, target), style, f"\u2715{count}" if failed else str(count))
    for rim, gnomes in view[torque.ROLLED]:
        if gnomes:
            badge(layer, layout.at[rim] + 36 - 40j, f"\N{MINUS SIGN}{gnomes}", "crushed")


def _own_orders(view: View, layer: Element, layout: Layout) -> None:
    me = view.viewer or ""
    for order in given_by(view, me, attacks.Sortie):
        style = f"{syntax.verbs(type(order))[0]} {colour(view, me)}"
        arrow(layer, layout.line(order.origin, order.target), style, str(order.count))
    for place in given_by(view, me, placing.Place):
        badge(layer, layout.at[place.territory] + 36 - 40j, f"+{place.count}", "placed")
