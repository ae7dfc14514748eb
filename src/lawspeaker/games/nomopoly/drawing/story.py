"""The viewer's last turn step by step, with what it set off and what has come to them since."""

from collections.abc import Sequence
from itertools import dropwhile

from lawspeaker.boards.panel import Episode, Panel, Row, Seen
from lawspeaker.boards.picture import Picture, colour, draw
from lawspeaker.engine import Action, Event, Player, View
from lawspeaker.games.nomopoly.drawing import squares
from lawspeaker.games.nomopoly.rules import calendar
from lawspeaker.games.nomopoly.rules.board import boards
from lawspeaker.games.nomopoly.rules.travel import dice, turns
from lawspeaker.games.nomopoly.rules.travel.movement import Jumped, Move, Moved

MOST_ROWS = 24


def recount(view: View, episodes: Sequence[Episode], picture: Picture) -> Panel | None:
    """Whoever is only watching follows the last player to move."""
    began = [
        (at, seen.event.player)
        for at, episode in enumerate(episodes)
        for seen in episode
        if isinstance(seen.event, turns.TurnBegan)
    ]
    is_playing = view.viewer in view.players
    player = view.viewer if is_playing else next((player for _, player in reversed(began)), None)
    if player is None:
        return None
    start = max((at for at, mover in began if mover == player), default=None)
    told = [seen for episode in episodes[start:] for seen in _concerning(episode, player)][-MOST_ROWS:]
    moves = [seen.event for seen in told if isinstance(seen.event, Moved | Jumped) and seen.event.player == player]
    for number, move in enumerate(moves, 1):
        _trace(view, picture, move, number)
    rows = [
        Row(
            text or "",
            _modifier(event, episodes[start:]) if isinstance(event, dice.Rolled) else "",
            dice=event.faces if isinstance(event, dice.Rolled) else (),
            tone="step" if event in moves else "sequel",
        )
        for event, text in told
    ]
    title = "Lately" if start is None else "Your last turn, and since" if is_playing else f"{player}'s last turn"
    return Panel("story", title, rows) if rows else None


def _modifier(rolled: dice.Rolled, episodes: Sequence[Episode]) -> str:
    """What the rules added to a roll, which its own line does not say."""
    later = dropwhile(lambda event: event is not rolled, (seen.event for episode in episodes for seen in episode))
    added = next((event.steps - sum(rolled.faces) for event in later if isinstance(event, Move)), 0)
    return f"{added:+} by the rules in play" if added else ""


def _concerning(episode: Episode, player: Player) -> list[Seen]:
    """All that the player's own act or movement led to. Of anything else, the lines that are about them."""
    is_theirs = any(
        isinstance(event, Action | Moved | Jumped | turns.TurnBegan) and _subject(event) == player
        for event, _ in episode
    )
    lines = [seen for seen in episode if seen.text and not isinstance(seen.event, calendar.Asked)]  # that has buttons
    return [seen for seen in lines if is_theirs or _names(seen.event, player)]


def _subject(event: Action | Moved | Jumped | turns.TurnBegan) -> Player:
    return event.actor if isinstance(event, Action) else event.player


def _names(event: Event, player: Player) -> bool:
    return any(getattr(event, name) == player for name in event.__struct_fields__)


def _trace(view: View, picture: Picture, move: Moved | Jumped, number: int) -> None:
    style = colour(view, move.player)
    path = [move.origin, *(move.path if isinstance(move, Moved) else [move.square])]
    path = [square for square in path if square in picture.places and square != boards.NULL]
    is_a_leap = isinstance(move, Jumped) and len({picture.surface(square) for square in path}) == 1
    for run in [path] if is_a_leap else squares.runs(path):
        links = picture.surface(run[0]).find("g[@class='links']")
        assert links is not None
        if is_a_leap:
            draw(links, "path", f"trace leap {style}", d=squares.line(view, run))
        else:
            draw(links, "path", f"trace {style}", d=squares.line(view, run), pathLength=1)
        for x, y in (squares.foot(view, square) for square in run):
            draw(links, "circle", f"footfall {style}", cx=x, cy=y, r=4.5)
    if move.square in path:
        x, y = squares.corner(view, move.square)
        stop = draw(
            picture.surface(move.square), "g", "stop", transform=f"translate({x + squares.WIDTH // 2 + 4} {y + 6})"
        )
        draw(stop, "circle", r=8)
        draw(stop, "text", text=str(number))
