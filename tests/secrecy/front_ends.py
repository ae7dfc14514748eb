"""Everything that a stored game gives out to one viewer: by page, API, socket, feed, mail and file."""

import html
import os
import re
import uuid
from collections import Counter
from contextlib import nullcontext, suppress
from itertools import pairwise

import msgspec
from django.test import Client

from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import Admin, Refusal, core, forms
from lawspeaker.engine.admin import Snapshot
from lawspeaker.engine.journal import Entry, Happening
from lawspeaker.engine.values import ABSENT
from lawspeaker.mail import mailboxes, notices
from lawspeaker.procedure import proposals
from lawspeaker.service import admission, feed, tokens
from lawspeaker.storage.mail import Letter
from lawspeaker.storage.models import Account, Seat, StoredGame
from lawspeaker.web.visits import hall
from tests.secrecy.checking import Leak, difference
from tests.secrecy.outputs import replies, trials
from tests.web.routes import addresses, routes

ROUNDS = int(os.environ.get("LAWSPEAKER_TWINS", "1"))
LINKS_FOLLOWED = 10
REFUSALS = 4
LAST_LINES = 3  # of which Why? is asked
PROPOSAL = 'propose "Hats": text Everyone wears a hat.'

# Each is made afresh for a page or a game, from nothing that is in the game.
_RANDOM = re.compile(r'(?<=")[A-Za-z0-9]{64}(?=")|(?<=\+)\d+\.[0-9a-f]{32}(?=@)|(?<="sha256":")\w+')


def compare(real, twin, start, seat, chance):
    """Raise `Leak` if the holder of a seat can tell the two apart. They are the same up to entry `start`."""
    tried = replies(real, seat, trials(real.view(seat), [], chance))
    refused = [text for text, reply in tried.items() if reply != "accepted"]
    refused = chance.sample(refused, min(len(refused), REFUSALS))
    viewer = Viewer(seat, real.dice.first_seed)
    seen = viewer.meets(real, start, refused, chance)
    with getattr(twin, "loading", nullcontext()):
        seen_of_the_twin = viewer.meets(twin, start, refused, chance, padded=True)
    for channel, output in seen_of_the_twin.items():
        if output != seen[channel]:
            raise Leak(f"{channel} differs for {seat}: {difference(seen[channel], output)}")
    return seen


class Listener:
    """Gets what the live socket sends."""

    wants_state, has_left = True, False

    def __init__(self, admitted):
        self.admission, self.heard = admitted, []

    def send(self, message):
        self.heard.append(msgspec.json.encode(message).decode())

    def dismiss(self, *, for_good):
        self.heard.append("dismissed")


class Viewer:
    """One account, which meets a game and then its twins under one name."""

    def __init__(self, seat, first_seed):
        self.seat, self.first_seed, self.name = seat, first_seed, uuid.uuid4().hex[:20]
        self.account = Account.objects.create_user(self.name)
        mailboxes.set_address(self.account, f"{self.name}@players.example")
        self.account.refresh_from_db()
        self.bearer = {"Authorization": f"Bearer {tokens.make(self.account, 'tests')}"}
        self.requests = None  # chosen at the first game, and asked again of each twin
        self._seat_ids = None

    def meets(self, admin, start, refused, chance, *, padded=False):
        """Store `admin`'s game, following it live from entry `start`, and then ask it everything."""
        founding = Admin(hall.load_catalogue(admin.game.catalogue.id), Snapshot(self.first_seed, 0, 0, 0.0, {}))
        founding.entries = admin.entries[:1]
        founding.apply(founding.entries)
        game = hall.found(self.name, founding, None, is_public=True)
        try:
            self._take_a_seat(game)
            pad = _padded if padded else lambda entries, *_: entries
            others = [player for player in admin.game.players if player != self.seat]
            _append(game, pad(admin.entries[1:start], others, chance))
            listener = Listener(admission.admit(admission.Caller(self.account), self.name))
            hall.table(game).feed.welcome(listener, feed.Cursor())
            self._read_mail(game)
            later = admin.entries[start:]
            rests = [at for at, entry in enumerate(later) if entry.cause in ("command", "admin")]
            for first, end in pairwise([*rests, len(later)]):
                _append(game, pad(later[first:end], others, chance))
                self._read_mail(game)
            _change_secretly(game, admin)
            for reader, other in (others[:2], others[1::-1]) if padded and len(others) > 1 else ():
                game.remarks.create(reader=reader, thread=f"with-{other}", author=others[0], time=1, text="Hush.")
            game.remarks.create(reader="", thread="board", author=others[0], time=2, text="Hello.")
            with suppress(Refusal):
                hall.submit(game, others[0], PROPOSAL)
            self._read_mail(game)
            letters = Letter.objects.filter(account=self.account).order_by("pk").values_list("subject", "body")
            return {"socket": list(listener.heard), "mail": list(letters), **self._ask(game, refused, chance)}
        finally:
            StoredGame.objects.filter(pk=game.pk).delete()

    def _take_a_seat(self, game):
        names = list(game.seats.order_by("pk").values_list("name", flat=True))
        self._seat_ids = self._seat_ids or list(game.seats.order_by("pk").values_list("pk", flat=True))
        game.seats.all().delete()
        for pk, name in zip(self._seat_ids, names, strict=True):
            account = self.account if name == self.seat else None
            Seat.objects.create(pk=pk, game=game, name=name, account=account, invitation="")

    def _read_mail(self, game):
        hall.change(game, lambda admin: None)
        if self.seat:
            notices.look(hall, mailboxes.subscription_of(self.account, game))

    def _ask(self, game, refused, chance):
        browser = Client(headers=self.bearer)
        browser.force_login(self.account)

        def answer(address, body=None):
            how = {"content_type": "application/json"} if address.startswith("/api/") else {"follow": True}
            response = browser.get(address) if body is None else browser.post(address, body, **how)
            text = (b"".join(response.streaming_content) if response.streaming else response.content).decode()
            headers = [f"{name}: {value}" for name, value in response.items() if name != "Content-Length"]
            return [str(response.status_code), *headers, *_RANDOM.sub("", text).splitlines()]

        is_first = self.requests is None
        if is_first:
            with hall.reading(game) as admin:
                self.requests = self._requests(admin, hall.history(game, self.seat), refused, chance)
        answers = {f"{address} {body or ''}": answer(address, body) for address, body in self.requests}
        if is_first:
            links = _links(answers, f"/g/{self.name}/") - {address for address, _ in self.requests}
            followed = chance.sample(sorted(links), min(len(links), LINKS_FOLLOWED))
            self.requests += [(address, None) for address in followed]
            answers |= {f"{address} ": answer(address) for address in followed}
        return answers

    def _requests(self, admin, lines, refused, chance):
        view, site, api = admin.view(self.seat), f"/g/{self.name}/", f"/api/games/{self.name}/"
        latest = view.all(proposals.PROPOSALS)[-1:] or [1]
        rule = chance.choice(view.rules).rule
        samples = {
            "name": [self.name],
            "number": latest,
            "subject": latest,
            "thread": ["board", f"proposal-{latest[0]}", *(f"with-{player}" for player in view.players[:2])],
            "line": [lines[-1].number],
            "rule_id": [rule.id],
            "rule": [rule.short_id],
            "page": list(guide_for(view).pages()) or ["none"],
            **{blank: [1] for blank in ("at", "private", "token", "uidb64", "code", "account")},
        }
        posts = [(f"{api}proposals/{latest[0]}/preview", {}), (f"{site}preview/{latest[0]}", {"wanted": "verdict"})]
        kinds = forms.available(view)
        posts += [(f"{api}options", {"action": kind.declared.id}) for kind in chance.sample(kinds, min(len(kinds), 4))]
        for text in refused:
            posts += [(f"{api}commands", {"command": text}), (f"{api}check-orders", {"command": text})]
        posts += [(f"{site}do?next={site}history", {"command": text}) for text in refused[:1]]
        gets = [address for route in routes() for address in addresses(route, samples) if _may_differ(route)]
        private = Counter()
        for line in [line for line in lines if line.number >= lines[-1].number - LAST_LINES]:
            private[line.number] += not line.public
            gets.append(f"{site}history/{line.number}" + ("" if line.public else f"-{private[line.number]}"))
        gets += [f"{site}replay?line={chance.choice(lines).number}", f"{site}rules?as_of=2100-01-01&format=json"]
        gets.append(f"{site}standings?number=")
        return [*posts, *((address, None) for address in dict.fromkeys(gets))]


def _may_differ(route):
    """The API's reference is slow to draw, and is made before any game is opened."""
    return route not in ("/api/docs", "/api/openapi.json")


def _links(answers, site):
    """Those with a query, such as a click on the board or a tab, since the routes give the rest."""
    found = re.findall(r'(?:href|hx-get)="([^"#]*\?[^"#]*)', "\n".join(map("\n".join, answers.values())))
    links = {html.unescape(link) for link in found}
    return {site + link if link.startswith("?") else link for link in links if link.startswith((site, "?"))}


def _append(game, entries):
    def work(admin):
        admin.apply(entries)
        admin.entries += entries

    hall.change(game, work)


def _padded(entries, others, chance):
    """Others have done more in secret, so that no entry or stored line is where it was."""
    padded = []
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        padded.append(entry)
        if entry.happenings and (following is None or following.cause == "command") and chance.random() < 0.5:
            clause, reader = entry.happenings[0].clause, (chance.choice(others),)
            whisper = Happening(core.Faulted("Hush."), clause, entry.public_lines, reader, None)
            padded.append(msgspec.structs.replace(entry, **_NO_COMMAND, happenings=[whisper], changes=[]))
    return padded


_NO_COMMAND = {"cause": "admin", "commands": (), "draws": []}


def _change_secretly(game, twin: Admin):
    """One more entry makes the stored game's state the twin's, and then it is given the twin's dice."""

    def work(admin):
        old, new = ({(t, k): v for t, cells in a.snapshot().tables.items() for k, v in cells} for a in (admin, twin))
        changes = [
            (*cell, old.get(cell, ABSENT), new.get(cell, ABSENT))
            for cell in {**old, **new}
            if old.get(cell, ABSENT) != new.get(cell, ABSENT) and cell[0] != core.CLOCK.id
        ]
        now, lines = admin.now(), admin.public_lines
        entry = Entry("admin", (), now, now, [], [], changes, twin.dice.counter, lines)
        admin.apply([entry])
        admin.entries += [entry] if changes else []
        return msgspec.structs.replace(admin.snapshot(), seed=twin.dice.first_seed, reserve=twin.dice.reserve)

    snapshot = msgspec.json.encode(hall.change(game, work)).decode()
    game.snapshots.update_or_create(sequence=game.head, defaults={"body": snapshot})
    hall.table(game).journal = None
