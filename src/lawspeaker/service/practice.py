"""A private copy of a game in which a proposal has passed, for one player to play against bots."""

import secrets

from django.db import transaction

from lawspeaker.engine import HOST, Game, Refusal, core, imagining
from lawspeaker.procedure import proposals
from lawspeaker.service import previews
from lawspeaker.service.hall import Hall
from lawspeaker.service.rates import Rate
from lawspeaker.simulation.previews.case import decide, staged
from lawspeaker.simulation.previews.glance import with_what_it_waits_for
from lawspeaker.storage.mail import Frequency, Mailbox
from lawspeaker.storage.models import Account, Seat, StoredGame

COPIES = Rate("practice copies", 20, minutes=24 * 60)


def fork(hall: Hall, game: StoredGame, player: str, account: Account, subject: previews.Subject) -> StoredGame:
    """The account hosts the copy and keeps its seat there."""
    case = previews.take_case(hall, game, player, subject)
    catalogue, seed = hall.load_catalogue(game.catalogue), secrets.randbits(128)
    view = imagining.redrawn(catalogue, case.known, seed).view(player)
    if player not in view.players:
        raise Refusal("Only a player has a seat to practise in.")
    if catalogue.bot is None:
        raise Refusal(f"{catalogue.title} has no bot to practise against.")
    COPIES.spend(account.pk)
    position, number = staged(with_what_it_waits_for(case, view), seed)
    title = view[proposals.TITLE, number] if case.proposal else "your draft"
    admin = imagining.refounded(catalogue, position, core.Forked(game.name, title), clock_rate=view[core.SPEED])

    def sit_down(copy: Game) -> None:
        copy[core.IS_BOT, player] = False
        copy[core.HOST_SEATS] = (player,)

    admin.arrange(sit_down)
    decide(admin, number, accepted=True)
    players = admin.game.players
    with transaction.atomic():
        copy = hall.found(f"{game.name[:40]}-practice-{secrets.token_hex(3)}", admin, game.preset)
        Seat.objects.bulk_create([Seat(game=copy, name=name, invitation="") for name in players], ignore_conflicts=True)
        copy.seats.filter(name__in=(HOST, player)).update(account=account, invitation="")
        for mailbox in Mailbox.objects.filter(account=account):  # nobody is kept waiting in a copy
            mailbox.subscriptions.create(game=copy, frequency=Frequency.OFF)
    return copy
