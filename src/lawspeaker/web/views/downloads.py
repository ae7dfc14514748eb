"""A game as a file to keep."""

from django.http import StreamingHttpResponse
from django.views.decorators.http import require_safe

from lawspeaker.service import exporting
from lawspeaker.service.rates import Rate
from lawspeaker.storage.models import StoredGame
from lawspeaker.web.addresses import network_of
from lawspeaker.web.visits import Visit, game_page, hall

DOWNLOADS = Rate("downloads", 30, minutes=60)


@require_safe
@game_page
def game_file(visit: Visit) -> StreamingHttpResponse:
    return response(visit.game, visit.viewer, visit.request.user.pk or network_of(visit.request))


def response(game: StoredGame, viewer: str | None, asker: object) -> StreamingHttpResponse:
    DOWNLOADS.spend(asker)
    return StreamingHttpResponse(
        exporting.as_known_to(hall, game, viewer),
        content_type="application/jsonl",
        headers={"Content-Disposition": f'attachment; filename="{game.name}.lawspeaker"'},
    )
