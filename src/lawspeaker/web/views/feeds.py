"""A game's public history as an Atom feed."""

from datetime import UTC, datetime

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import linebreaks
from django.utils.text import Truncator
from django.views.decorators.http import require_safe

from lawspeaker.engine.commands import tidy
from lawspeaker.service.hall import stored_history
from lawspeaker.storage.models import Seat, StoredGame
from lawspeaker.web.visits import hall

ENTRIES = 200


def address(game: StoredGame, seat: Seat | None) -> str:
    """A feed reader cannot sign in, so a private game's feed has a key, which works while its holder has the seat."""
    url = settings.PUBLIC_URL + reverse("feed", args=[game.name])
    return url if game.is_public or seat is None else f"{url}?key={_key(seat)}"


@require_safe
def feed(request: HttpRequest, name: str) -> HttpResponse:
    game = StoredGame.objects.filter(name=name).first()
    if game is None or not (game.is_public or _opens(game, request.GET.get("key", ""))):
        raise Http404
    with hall.reading(game) as admin:
        lines = stored_history(game, None, admin.public_lines - ENTRIES + 1)
    history = settings.PUBLIC_URL + reverse("history", args=[game.name])
    atom = Atom1Feed(game.name, history, "", author_name="Lawspeaker", feed_url=settings.PUBLIC_URL + request.path)
    for line in reversed(lines):
        text = tidy(line.text).translate({0xFFFE: None, 0xFFFF: None})  # which XML cannot hold
        atom.add_item(
            Truncator(" ".join(text[:200].split())).chars(120),
            history,
            linebreaks(text, autoescape=True),
            unique_id=f"{history}#{line.number}",
            updateddate=datetime.fromtimestamp(line.time, UTC),
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)


def _opens(game: StoredGame, key: str) -> bool:
    return any(
        constant_time_compare(key, _key(seat)) for seat in game.seats.exclude(account=None).select_related("account")
    )


def _key(seat: Seat) -> str:
    holder = seat.account and (seat.account.pk, seat.account.sign_outs)
    return salted_hmac("feed", f"{seat.pk} {holder}", algorithm="sha256").hexdigest()[:32]
