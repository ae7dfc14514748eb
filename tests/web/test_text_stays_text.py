"""Markup, escape sequences and direction overrides, by each way in and at each way out."""

import json
import re
from xml.etree.ElementTree import fromstring

import pytest
from django.test import Client

from lawspeaker import games
from lawspeaker.boards.guide import guide_for
from lawspeaker.engine import HOST, Refusal, commands, syntax
from lawspeaker.engine.commands import UNPRINTABLE
from lawspeaker.service import exporting
from lawspeaker.storage.models import StoredGame
from lawspeaker.web.visits import hall
from tests.programs import Lawspeaker
from tests.service.files import brought_in, records, sealed, text_of
from tests.stored_games import Party
from tests.web.routes import IN_A_GAME, addresses, routes

CONTROLS = "\x1b[2J\x9b\u202e\u2066\x07"
MARKUP = "'\"><xmp/onclick=x>"


def test_no_field_of_any_command_lets_a_control_character_into_a_game():
    party = Party()
    party.do("ann", 'propose "Hats": text Hats.')
    with hall.reading(party.game) as admin:
        kinds = commands.known_actions(admin.view(HOST))
    for kind in kinds:
        for who in ("ann", HOST):
            fields = {field.name: f"a{CONTROLS}b" for field in syntax.typed_fields(kind)}
            if fields:
                body = {"actions": [{"action": kind.declared.id, "fields": fields}]}
                bearer = {"Authorization": f"Bearer {party.tokens[who]}"}
                Client().post(f"/api/games/{party.game.name}/commands", body, "application/json", headers=bearer)
    party.do("ann", f'propose "A{CONTROLS}": text B{CONTROLS}')
    written = json.dumps(records(text_of(exporting.whole(hall, party.game))), ensure_ascii=False)
    assert "a[2Jb" in written
    assert not UNPRINTABLE.search(written)
    assert "\\u00" not in written
    with pytest.raises(Refusal, match="cannot be a player's name"):
        Party(people=("ann", f"b{CONTROLS}"))


def forged(name):
    """A file in which a player, a proposal and a rule have names that no command could give them."""
    party = Party(name, people=("ann", "Zedd"), bots=1)
    party.do(HOST, 'decree "Zedd": text Zedd')
    hall.change(party.game, lambda admin: admin.set_clock(step=97 * 3600))
    text = text_of(exporting.whole(hall, party.game))
    return sealed(records(text.replace("Zedd", json.dumps(f"Zedd{MARKUP}{CONTROLS}")[1:-1])))


@pytest.mark.slow
@pytest.mark.parametrize("name", games.names())
def test_an_imported_games_names_stay_text_in_every_page_board_and_feed(name):
    game = brought_in(forged(name))
    StoredGame.objects.filter(pk=game.pk).update(is_public=True)
    with hall.reading(game) as admin:
        pages = list(guide_for(admin.view(None)).pages())
    samples = {"name": [game.name], "rule_id": ["house/zedd"], "page": pages}
    shown = 0
    for route in routes():
        if route.startswith(IN_A_GAME[0]) and set(re.findall(r"<(\w+)>", route)) <= set(samples):
            for response in (Client().get(f"{address}?number=") for address in addresses(route, samples)):
                if "html" in response.get("Content-Type", "") and not response.streaming:
                    assert not re.search("<xmp|\u202e|\u2066", response.text), route
                    shown += "&lt;xmp" in response.text
    assert shown >= 4
    assert "xmp" in "".join(fromstring(Client().get(f"/g/{game.name}/feed").content).itertext())


@pytest.mark.slow
def test_no_escape_sequence_reaches_a_terminal(tmp_path):
    lawspeaker = Lawspeaker(tmp_path)
    (tmp_path / "game").write_text(forged("nomic"))
    printed = [lawspeaker("import", tmp_path / "game", "--name", "club")]
    printed += [lawspeaker(command, "club") for command in ("show", "log", "rulebook")]
    printed.append(lawspeaker.run("show", "club", "--as", f"Zedd{CONTROLS}").stderr)
    for text in printed:
        assert "[2J" in text
        assert not UNPRINTABLE.search(text)
