"""The two boards side by side, a level at a time, and the Null Space."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from xml.etree.ElementTree import Element

from lawspeaker.boards.picture import Picture, Place, colour, draw
from lawspeaker.boards.ways import capital
from lawspeaker.engine import View
from lawspeaker.games.nomopoly.drawing import marks
from lawspeaker.games.nomopoly.rules.board import board_levels, boards, colors
from lawspeaker.games.nomopoly.rules.board.boards import COLUMNS, NULL, SQUARE, Square
from lawspeaker.games.nomopoly.rules.creatures import creatures, evil_twins, gangs, graffiti
from lawspeaker.games.nomopoly.rules.travel import ladders
from lawspeaker.procedure.money import dollars

WIDTH, HEIGHT, GAP, CAPTION = 60, 64, 6, 20  # of a square, between rows, and above a board
NULL_WIDTH, NULL_HEIGHT = 330, 40
FOOT = HEIGHT - 15  # the height in a square at which players stand


def corner(view: View, square: Square) -> tuple[int, int]:
    column, row = boards.cell(boards.number_of(square))
    return column * WIDTH, CAPTION + (_rows(view) - 1 - row) * (HEIGHT + GAP)


def foot(view: View, square: Square) -> tuple[int, int]:
    x, y = corner(view, square)
    return x + WIDTH // 2, y + FOOT


def runs(path: Sequence[Square]) -> list[list[Square]]:
    """A path in the parts that can be joined by a line: it is broken where it wraps, or leaves its board."""
    parts = [[square] for square in path[:1]]
    for before, square in pairwise(path):
        (board, number, level), (last_board, last, last_level) = boards.parts(square), boards.parts(before)
        (column, row), (last_column, last_row) = boards.cell(number), boards.cell(last)
        is_near = abs(row - last_row) <= 1 and abs(column - last_column) < COLUMNS - 1
        if is_near and (board, level) == (last_board, last_level):
            parts[-1].append(square)
        else:
            parts.append([square])
    return parts


def line(view: View, path: Sequence[Square]) -> str:
    return "M" + "L".join("{} {}".format(*foot(view, square)) for square in path if square != NULL)


def picture(view: View) -> Picture | None:
    if boards.rule.id not in view.law.holders:
        return None
    drawing = _Drawing(view)
    return Picture(
        drawing.root,
        drawing.root,
        boards.SQUARES,
        drawing.places,
        lambda path: line(view, path),
        legend=drawing.legend(),
        is_wide=True,
        tab_stops=drawing.tab_stops(),
    )


def _rows(view: View) -> int:
    return boards.cell(view[boards.NUMBERS][-1])[1] + 1


def _spread(count: int, width: float, size: float) -> list[float]:
    """Centres for so many things in a row, which overlap when they must."""
    step = min(size, (width - size) / max(count - 1, 1))
    return [round(width / 2 + step * (at - (count - 1) / 2), 1) for at in range(count)]


class _Drawing:
    def __init__(self, view: View) -> None:
        self.view, self.root = view, Element("div", {"class": "tracks"})
        self.places: dict[Square, Place] = {}
        self.marks: set[marks.Mark] = set()
        self.has_levels = boards.levels(view) > 1
        for level in range(1, boards.levels(view) + 1):
            abreast = draw(self._tab(level) if self.has_levels else self.root, "div", "abreast")
            for board in boards.BOARDS:
                self._board(abreast, board, level)
        self._null_space()

    def _tab(self, level: int) -> Element:
        view = self.view
        own = boards.level_of(view[SQUARE, view.viewer or ""])
        # A page keeps open what has the same id, so the viewer's own level comes back when it changes.
        tab = draw(self.root, "details", "level", id=f"level-{level}-from-{own}", name=f"from-{own}")
        if level == own:
            tab.set("open", "")
        summary = draw(tab, "summary", text=f"Level {level}")
        for player in view.players:
            if view[SQUARE, player] != NULL and boards.level_of(view[SQUARE, player]) == level:
                draw(summary, "span", f"initials {colour(view, player)}", marks.initials(view, player), title=player)
        return tab

    def _board(self, parent: Element, board: str, level: int) -> None:
        view = self.view
        height = CAPTION + _rows(view) * (HEIGHT + GAP) - GAP
        pane = draw(parent, "svg", f"board board-{board}", viewBox=f"-2 0 {COLUMNS * WIDTH + 4} {height + 2}")
        draw(pane, "text", "caption", f"{board.upper()}-board", x=0, y=CAPTION // 2 - 1)
        ground, links = draw(pane, "g"), draw(pane, "g", "links")
        numbers, last = set(view[boards.NUMBERS]), view[boards.NUMBERS][-1]
        for number in range(1, last + 1):
            square = boards.square_at(board, number, level)
            x, y = corner(view, square)
            if number % COLUMNS == 0 and number < last:
                draw(ground, "path", "bend", d=f"M{x + WIDTH // 2 - 9} {y}l9 {-GAP}l9 {GAP}z")
            if number in numbers:
                self._square(pane, ground, square)
            else:
                draw(ground, "rect", "square gone", x=x + 1, y=y, width=WIDTH - 2, height=HEIGHT, rx=5)
        for _, (one, other) in view.items(ladders.ENDS):
            if (boards.board_of(one), boards.level_of(one)) == (board, level):
                self._ladder(links, one, other)

    def _square(self, pane: Element, ground: Element, square: Square) -> None:
        view, (x, y) = self.view, corner(self.view, square)
        paint, tag = view[colors.COLOUR, square], view[graffiti.TAG, square]
        style = "shut" if not boards.is_in_play(view, square) else f"painted paint-{paint}" if paint else ""
        draw(ground, "rect", f"square {style}", x=x + 1, y=y, width=WIDTH - 2, height=HEIGHT, rx=5)
        draw(ground, "text", "numeral", str(boards.number_of(square)), x=x + 5, y=y + 10)
        has_stairs = self.has_levels and board_levels.has_stairs(view, square)
        if has_stairs:
            draw(ground, "path", "stairs", d=f"M{x + WIDTH - 17} {y + 14}h4v-4h4v-4h4")
        if paint:
            draw(ground, "text", "hue", paint[:1].upper(), x=x + WIDTH - 4, y=y + HEIGHT - 8)
        if tag:
            draw(ground, "path", f"scrawl paint-{tag}", d=f"M{x + 6} {y + HEIGHT - 5}l4 -9l2 8l4 -8l2 8l4 -7")
        notes, things = marks.on(view, square)
        size = 24 if len(things) < 2 else 20 if len(things) < 3 else 16
        for mark, across in zip(things, _spread(len(things), WIDTH - 2, size + 6), strict=True):
            draw(pane, "text", "thing", mark.emblem, x=x + 1 + across, y=y + 30, font_size=size)
        self.marks.update(things)
        self._tokens(pane, square, x, y + FOOT, WIDTH)
        outline = f"M{x + 1} {y}h{WIDTH - 2}v{HEIGHT}h{2 - WIDTH}z"
        twins = {creatures.creature_name(view, twin): self._about(twin) for twin in evil_twins.on(view, square)}
        said = [note + twins.get(note, "") for note in notes]
        self.places[square] = Place(outline, [*said, *(["stairs"] * has_stairs)], pane=pane)

    def _about(self, twin: int) -> str:
        return f" (Mojo {self.view[evil_twins.MOJO, twin]}, {self.view[gangs.GANG, twin] or 'no'} gang)"

    def _tokens(self, pane: Element, square: Square, left: float, y: float, width: float) -> None:
        """Twins first, and the viewer last of all, so that they are never covered."""
        view, twins = self.view, evil_twins.on(self.view, square)
        players = sorted(view.where(SQUARE, square), key=lambda player: player == view.viewer)
        places = iter(_spread(len(twins) + len(players), width, 27))

        def token(player: str, style: str, shape: str, **geometry: object) -> Element:
            at = f"translate({left + next(places):g} {y:g})"
            group = draw(pane, "g", f"token {style} {colour(view, player)}", transform=at)
            draw(group, shape, "", None, **geometry)
            draw(group, "text", text=marks.initials(view, player) if player in view.players else "?")
            return group

        for twin in twins:
            group = token(view[creatures.KEEPER, twin] or "", "shadow", "path", d="M0 -13L13 0L0 13L-13 0z")
            if gang := view[gangs.GANG, twin]:
                draw(group, "circle", f"band paint-{gang}", cx=8, cy=-9, r=4.5)
        for player in players:
            token(player, "own" if player == view.viewer else "", "circle", r=12.5)

    def _ladder(self, layer: Element, one: Square, other: Square) -> None:
        (x, y), (far_x, far_y) = foot(self.view, one), foot(self.view, other)
        length = hypot(far_x - x, far_y - y) or 1
        along, down = (far_x - x) / length, (far_y - y) / length
        rails = [f"M{x - down * side:.0f} {y + along * side:.0f}l{far_x - x} {far_y - y}" for side in (-5, 5)]
        rungs = [
            f"M{x + along * at + down * 5:.0f} {y + down * at - along * 5:.0f}l{-down * 10:.0f} {along * 10:.0f}"
            for at in range(6, int(length), 11)
        ]
        draw(layer, "path", "ladder", d="".join(rails + rungs))

    def _null_space(self) -> None:
        pane = draw(self.root, "svg", "board apart", viewBox=f"0 0 {NULL_WIDTH} {NULL_HEIGHT}")
        draw(pane, "rect", "square void", x=1, y=1, width=NULL_WIDTH - 2, height=NULL_HEIGHT - 2, rx=8)
        draw(pane, "text", "numeral", "Null Space", x=12, y=NULL_HEIGHT // 2)
        notes, things = marks.on(self.view, NULL)
        for mark, across in zip(things, _spread(len(things), 100, 26), strict=True):
            draw(pane, "text", "thing", mark.emblem, x=100 + across, y=NULL_HEIGHT // 2, font_size=22)
        self.marks.update(things)
        self._tokens(pane, NULL, 200, NULL_HEIGHT // 2, NULL_WIDTH - 206)
        self.places[NULL] = Place(f"M1 1h{NULL_WIDTH - 2}v{NULL_HEIGHT - 2}H1z", list(notes), pane=pane)

    def tab_stops(self) -> list[Square]:
        """One in each pane: the viewer's own square, or else the first."""
        own = self.view[SQUARE, self.view.viewer or ""]
        order = sorted(self.places, key=lambda square: (square == own, -boards.number_of(square)))
        return list({self.places[square].pane: square for square in order}.values())

    def legend(self) -> list[tuple[str, str]]:
        """Only what is on the boards just now."""
        view = self.view
        entries = [("player", "Player"), ("shadow", "Evil twin, with its gang's dot")]
        entries += [
            ("", f"{mark.emblem} {capital(mark.meaning)}")
            for mark in sorted(self.marks, key=lambda m: m.meaning.lower())
        ]
        paints = {paint for _, paint in view.items(colors.COLOUR)}
        entries += [
            (f"painted paint-{paint}", self._effect(paint)) for paint in view[colors.COLOURS] if paint in paints
        ]
        lines = (
            ("stairs", "Stairs", self.has_levels),
            ("scrawl", "A gang's graffiti", view.items(graffiti.TAG)),
            ("ladder", "Ladder", view.items(ladders.ENDS)),
        )
        return entries + [(style, meaning) for style, meaning, is_drawn in lines if is_drawn]

    def _effect(self, paint: str) -> str:
        view = self.view
        effects = {
            colors.RED: f": lose {dollars(view[colors.RED_LOSS])}",
            colors.YELLOW: f": gain {dollars(view[colors.YELLOW_GAIN])}",
            colors.BLUE: f": gain {view[colors.BLUE_GAIN]} ME",
        }
        return f"{paint.capitalize()} ({paint[:1].upper()})" + effects.get(paint, "")
