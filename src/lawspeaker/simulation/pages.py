"""What a game's page asks of the rules, which bots alone would never ask."""

from lawspeaker.engine import Admin, View, core


def draw(admin: Admin) -> None:
    """Work out a spectator's page and a player's, which must be possible under any rules."""
    for viewer in (None, *admin.game.players[:1]):
        admin.read(viewer, _ask)


def _ask(view: View) -> None:
    core.headline(view)
    core.places(view)
    if view.viewer:
        core.owed(view, view.viewer)
    if view.catalogue.board:
        view.catalogue.board(view)
