"""Your games, and starting and joining others."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from ninja import Field, Router, Schema

from lawspeaker import games
from lawspeaker.client import shapes
from lawspeaker.engine import HOST
from lawspeaker.service import admission, founding, seating
from lawspeaker.service.admission import Unknown
from lawspeaker.storage.models import Seat, StoredGame
from lawspeaker.web.api.calls import account, admit, caller, gives, reply
from lawspeaker.web.visits import hall

router = Router(tags=["Games"])


class NewGame(Schema):
    game: str = Field(max_length=60, examples=["nomic"])
    preset: str | None = Field(None, max_length=60)
    name: str = Field("", max_length=50, description="A few characters are added if it is taken.")
    friends: list[str] = Field([], max_length=100, description="Each gets a seat, and the clock waits for them.")
    bots: int = Field(0, ge=0, le=20)
    turn_hours: float = 24
    plays: bool = Field(True, description="Whether you play, as well as host.")
    is_public: bool = False


class Watching(Schema):
    is_public: bool


@router.get("/me", response=gives(shapes.Me), summary="Whose token this is")
def me(request: HttpRequest) -> HttpResponse:
    token = caller(request).token
    return reply({"account": account(request).username, "only_game": token and token.game and token.game.name})


@router.get("/catalogues", response=gives(list[shapes.Catalogue]), summary="The games that can be started")
def catalogues(request: HttpRequest) -> HttpResponse:
    return reply(
        [
            shapes.Catalogue(
                id=each.id,
                title=each.title,
                presets={name: preset.summary for name, preset in each.presets.items()},
                fewest_players=each.players[0],
                most_players=each.players[-1],
            )
            for each in map(games.load, games.names())
        ]
    )


@router.get("/games", response=gives(list[shapes.Seated]), summary="The games in which you hold a seat")
def my_games(request: HttpRequest) -> HttpResponse:
    account(request)
    held: dict[StoredGame, list[str]] = {}
    for seat in admission.seats_of(caller(request)).select_related("game"):
        held.setdefault(seat.game, []).append(seat.name)
    return reply([_seated(game, seats) for game, seats in held.items()])


@router.post("/games", response=gives(shapes.Seated), summary="Start a game, as its host")
def new_game(request: HttpRequest, wanted: NewGame) -> HttpResponse:
    host = account(request, for_any_game=True)
    game = founding.host(hall, host, **wanted.dict())
    game.refresh_from_db()
    return reply(_seated(game, [seat.name for seat in game.seats.filter(account=host)]))


@router.get("/games/{name}/invitations", response=gives(list[shapes.Invitation]), summary="The host's links to seats")
def invitations(request: HttpRequest, name: str) -> HttpResponse:
    return reply([_invitation(seat) for seat in seating.open_seats(admit(request, name, HOST).game)])


@router.post("/games/{name}/start", response=gives(shapes.Seated), summary="Start now, with bots in the empty seats")
def start(request: HttpRequest, name: str) -> HttpResponse:
    game = admit(request, name, HOST).game
    seating.start(hall, game)
    game.refresh_from_db()
    return reply(_seated(game, [seat.name for seat in game.seats.filter(account=account(request))]))


@router.post("/games/{name}/watching", response=gives(shapes.Answer), summary="Let anyone watch, or only the seated")
def watching(request: HttpRequest, name: str, wanted: Watching) -> HttpResponse:
    seating.let_anyone_watch(hall, admit(request, name, HOST).game, wanted.is_public)
    return reply(shapes.Answer(lines=[], refusal=None))


@router.get("/games/{name}/handover", response=gives(shapes.Invitation), summary="The link that hands over your seat")
def handover(request: HttpRequest, name: str) -> HttpResponse:
    """There is one after the command `hand over my seat`."""
    seat = admit(request, name, None).game.seats.filter(account=account(request)).exclude(invitation="").first()
    if seat is None:
        raise Unknown("Your seat is not on offer.")
    return reply(_invitation(seat))


@router.post("/invitations/{code}", response=gives(shapes.Invitation), summary="Take a seat")
def join(request: HttpRequest, code: str) -> HttpResponse:
    """The code is the last part of an invitation's link."""
    newcomer = account(request, for_any_game=True)
    seat = Seat.objects.filter(invitation=code).select_related("game").first() if code.isprintable() else None
    if seat is None:
        raise Unknown("That invitation has been used, or never was one.")
    seating.claim(hall, seat, newcomer)
    return reply(_invitation(seat))


def _seated(game: StoredGame, seats: list[str]) -> shapes.Seated:
    return shapes.Seated(
        name=game.name, game=game.catalogue, preset=game.preset, seats=seats, awaits_players=game.awaits_players
    )


def _invitation(seat: Seat) -> shapes.Invitation:
    link = seating.invitation_link(seat, settings.PUBLIC_URL)
    return shapes.Invitation(game=seat.game.name, seat=seat.name, code=seat.invitation, link=link)
