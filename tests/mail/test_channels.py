"""Chat channels, against a stand-in for each service on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import unquote

import pytest

from lawspeaker.engine import Malformed
from lawspeaker.mail import channels
from lawspeaker.storage.mail import Channel

DISCORD = "https://discord.com/api/webhooks/123456/aB-c_D"
SLACK = "https://hooks.slack.com/services/T012/B034/aBc567"


@pytest.fixture
def service(monkeypatch):
    from apprise.plugins.discord import NotifyDiscord
    from apprise.plugins.slack import NotifySlack

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            server.requests.append((unquote(self.path), json.loads(body or "{}")))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            matrix = {"room_id": "!room:example.org", "user_id": "@admin:example.org", "event_id": "$1"}
            self.wfile.write(json.dumps(matrix).encode() if "_matrix" in self.path else b"ok")

        do_GET = do_POST = do_PUT = answer

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.place = [], 200, f"127.0.0.1:{server.server_port}"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(NotifyDiscord, "notify_url", f"http://{server.place}/discord")
        monkeypatch.setattr(NotifySlack, "webhook_url", f"http://{server.place}/slack")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def connect(club, address, who="host"):
    return club.browser(who).post(club.url + "mail", {"channel": address}, follow=True).text


def post():
    Channel.objects.update(due=0)
    channels.post_due()


@pytest.mark.parametrize(("address", "path"), [(DISCORD, "/discord/123456/aB-c_D"), (SLACK, "/slack/T012/B034/aBc567")])
def test_public_lines_are_posted_once_and_mention_nobody(club, service, address, path):
    connect(club, address)
    club.do("bob", "seal Bid: Twelve crowns.\npropose Loud: text @everyone <!channel> [safe](http://x.example)")
    post()
    post()
    [(called, payload)] = service.requests
    sent = json.dumps(payload)
    assert called == path
    assert all(word in sent for word in ("Hats", "Loud"))
    assert not any(word in sent for word in ("Twelve", "@everyone", "<!channel>", "](http"))


def test_a_channel_that_is_far_behind_skips_the_oldest_lines(club, service, monkeypatch):
    monkeypatch.setattr(channels, "MOST_BEHIND", 2)
    connect(club, DISCORD)
    club.do("bob", "roll d4\nroll d6\nseal Bid: Twelve crowns.\nroll d8")
    post()
    heading, *lines = service.requests[0][1]["content"].splitlines()
    assert (heading, lines) == (f"[{club.game.name}] (3 earlier lines are on the site.)", club.history()[-2:])


def test_a_homeserver_or_any_other_address_needs_the_operators_leave(club, service, monkeypatch):
    room, other = f"matrix://syt_Token@{service.place}/!room:example.org", f"json://{service.place}/hook"
    assert "has not allowed the homeserver" in connect(club, room)
    assert "operator" in connect(club, other)
    monkeypatch.setenv("LAWSPEAKER_CHANNELS", f"matrix://{service.place} {other}")
    connect(club, other + "?to=more")
    assert not Channel.objects.exists()
    for address, path in ((room, "/rooms/!room:example.org/send/m.room.message"), (other, "/hook")):
        connect(club, address)
        post()
        assert path in service.requests[-1][0]
        assert "Hats" in json.dumps(service.requests[-1][1])
    assert not any("well-known" in called for called, _ in service.requests)
    monkeypatch.delenv("LAWSPEAKER_CHANNELS")
    service.requests.clear()
    club.do("bob", "vote yes 1")
    post()
    assert service.requests == []


@pytest.mark.parametrize("status", [500, 307])
def test_a_failed_post_is_tried_again_and_no_redirect_is_followed(club, service, status):
    connect(club, DISCORD)
    service.status = status
    post()
    channels.post_due()
    assert len(service.requests) == 1
    assert "was not taken" in club.browser("host").get(club.url + "mail").text
    service.status = 200
    post()
    assert service.requests[1] == service.requests[0]


def test_only_the_host_sets_the_channel_and_nobody_reads_its_token(club):
    assert "Only the host" in connect(club, DISCORD, "bob")
    assert "aB-c_D" not in connect(club, DISCORD)
    assert "is posted to Discord" in club.browser("bob").get(club.url + "mail").text
    connect(club, "")
    assert not Channel.objects.exists()


@pytest.mark.parametrize(
    "address",
    [
        f"{DISCORD}?template=http://other.example/",
        f"{DISCORD}, json://other.example",
        f"{DISCORD}\njson://other.example",
        f"{DISCORD}/../../users",
        DISCORD.replace("discord.com", "discord.com.other.example"),
        DISCORD.replace("discord.com", "discord.com@other.example"),
        "slack://T012/B034/aBc567?template=/etc/hostname",
        "matrixs://token@other.example/!room:matrix.org",
        "matrixs://token@matrix.org:8443/!room:matrix.org",
        "matrix://token@matrix.org/!room:matrix.org",
        "matrixs://token@matrix.org@other.example/!room:matrix.org",
        "matrixs://token@matrix.org/!room:matrix.org?mode=hookshot&path=/x",
        "matrixs://token",
        "apprise://other.example/key",
        "mailto://other.example",
        "",
    ],
)
def test_no_other_destination_can_be_named(address):
    with pytest.raises(Malformed):
        channels.destination(address)


def test_matrix_org_is_reached_without_discovery():
    from apprise import Apprise

    room = Apprise.instantiate(channels.destination("matrixs://syt_Token@matrix.org/#club:other.example")[1])
    assert (room.host, room.secure, room.discovery, room.mode) == ("matrix-client.matrix.org", True, False, "off")
    assert room.rooms == ["#club:other.example"]
