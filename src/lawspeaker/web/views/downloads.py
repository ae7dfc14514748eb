"""A game as a file to keep."""

from django.http import StreamingHttpResponse
from django.views.decorators.http import require_safe

from lawspeaker.service import exporting
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import StoredGame
from lawspeaker.web.visits import Visit, hall, slow_game_page

DOWNLOADS = Rate("downloads", 30, minutes=60)


@require_safe
@slow_game_page
def game_file(visit: Visit) -> StreamingHttpResponse:
    return response(visit.game, visit.viewer, visit.asker)


def response(game: StoredGame, viewer: str | None, asker: object) -> StreamingHttpResponse:
    headers = attachment(game, "lawspeaker", asker)
    lines = exporting.as_known_to(hall, game, viewer)
    return StreamingHttpResponse(lines, content_type="application/jsonl", headers=headers)


def attachment(game: StoredGame, ending: str, asker: object) -> dict[str, str]:
    """Count a download, and give its headers."""
    DOWNLOADS.spend(asker)
    return {"Content-Disposition": f'attachment; filename="{game.name}.{ending}"'}
