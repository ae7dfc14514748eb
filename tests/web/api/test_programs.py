"""The client, the example bot, the command line and Schemathesis, each against a real server."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lawspeaker.client import Client, Refused
from lawspeaker.engine import report
from tests.manual import ROOT, block
from tests.programs import Lawspeaker
from tests.stored_games import Party, eventually

pytestmark = pytest.mark.slow


def test_the_example_bot_sites_its_castle_gives_orders_and_votes(site):
    party = Party("castle")
    command = [sys.executable, ROOT / "examples/bots/agreeable.py", site, party.game.name]
    environment = os.environ | {"LAWSPEAKER_TOKEN": party.tokens["bob"]}
    replies = {"Pick": "castle 1,1", "Send": "hold"}

    def anns_part():
        """She answers only what the game is waiting on, however quick or slow the bot is."""
        with party.hall.reading(party.game) as admin:
            owed = [task.split()[0] for task in report.owed(admin.view("ann"))]
        for word in replies.keys() & owed:
            party.do("ann", replies[word])
        return "Propose" in owed

    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as bot:
        try:
            eventually(anns_part)
            party.do("ann", 'propose "Hats": text Wear hats.')
            eventually(lambda: 'bob votes yes on proposal 1 "Hats".' in party.history())
            party.do("ann", "pass")
            eventually(lambda: party.hall.change(party.game, lambda a: report.headline(a.view(None))) == "Turn 2")
        finally:
            bot.kill()
    assert 'The rule "Hats" is now in force.' in party.history()


def test_the_client_follows_a_game_from_a_cursor_and_is_told_of_refusals(site):
    party = Party()
    with Client(site, party.tokens["ann"]) as client:
        game = client.game(client.games()[0]["name"])
        cursor, rolled = game.view()["cursor"], game.do("roll 1d6")
        with closing(game.follow(cursor)) as messages:
            assert next(messages)["lines"] == rolled
        with pytest.raises(Refused, match="no proposal 7"):
            game.do("vote yes 7")
        with pytest.raises(Refused, match="do not hold"):
            next(client.game(game.name, "host").follow())


def test_the_client_looks_back_and_sees_how_the_game_is_governed(site):
    party = Party()
    party.do("ann", 'propose "Hats": text Wear one.')
    party.do("bob", "vote yes 1")
    with Client(site, party.tokens["ann"]) as client:
        game = client.game(party.game.name)
        [hats] = game.rulebook(search="wear one")
        [line] = game.do(f"call for judgement: Rule {hats['number']} allows caps.")[:1]
        assert [version["change"] for version in game.rule_history("Hats")] == ["enacted"]
        assert "Wear one." in game.export_rules("txt")
        assert game.why(line["number"])[0]["text"] == line["text"]
        assert game.view_at(1)["proposals"] == []
        assert game.standings()[-1]["numbers"]["points"] == {"ann": 0, "bob": 0}
        assert ([case["judge"] for case in game.cases()], game.offices()) == (["bob"], [])
        game.say("Caps are hats.", "with-bob")
        assert ([each["text"] for each in game.talk("with-bob")], list(game.talk())) == (["Caps are hats."], [])
    host = party.accounts["host"].username
    person = Lawspeaker.beside_the_tests()
    assert person.json("hosts", party.game.name) == [host]
    refused = person.run("hosts", f"{site}/g/{party.game.name}/", "--token", party.tokens["host"], "--dismiss", host)
    assert refused.stderr == "The game needs a host. Invite another before you step down.\n"


def test_a_proposal_is_previewed(site):
    party = Party()
    party.do("bob", 'propose "Hats": text Wear hats.')
    with Client(site, party.tokens["ann"]) as client:
        route = f"games/{party.game.name}/proposals/1/preview"
        client.call(route, {})
        eventually(lambda: client.call(route)["verdict"] == "text-only")


def test_the_manuals_program(site, capsys):
    party = Party()
    party.do("bob", 'propose "Hats": text Wear hats.')
    program = block("docs/http-api.md", "python").replace("https://nomic.example.org", site)
    exec(program.replace("spring", party.game.name), {"token": party.tokens["ann"]})
    assert '"Hats" is now in force' in capsys.readouterr().out


def test_the_command_line_plays_on_a_server_by_address_and_token(site, tmp_path):
    party = Party()
    operator = Lawspeaker.beside_the_tests()
    player, address = Lawspeaker(tmp_path / "unused"), f"{site}/g/{party.game.name}/proposals"
    user = party.accounts["ann"].username
    player.environment["LAWSPEAKER_TOKEN"] = operator("token", user).strip()
    assert party.history()[-1] == "The server's operator made a token for the account of ann."
    assert "Swordfish" in player("do", address, 'seal "Plan": Swordfish')
    assert "as ann sees it" in player("show", address)
    assert [line["text"] for line in player.json("log", address)] == party.history("ann")
    operator("tokens", user, "--revoke", party.accounts["ann"].tokens.latest("pk").pk)
    refused = player.run("show", address)
    assert (refused.returncode, refused.stderr) == (1, "That token is not known here. It may have been revoked.\n")
    assert not player.home.exists()


def test_the_client_imports_no_django():
    program = "import sys, lawspeaker.client; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_schemathesis_finds_no_server_error_and_no_reply_that_breaks_the_spec(site, tmp_path):
    party = Party("castle")
    party.do("host", "decree Hats: text Wear hats.")
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.name" = "{party.game.name}"\n"query.as" = "ann"\n'
    )
    checks = "not_a_server_error,response_schema_conformance"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{site}/api/openapi.json", "--checks", checks]
    command += ["--header", f"Authorization: Bearer {party.tokens['ann']}", "--phases", "examples,fuzzing"]
    command += ["--seed", "1", "--max-examples", os.environ.get("LAWSPEAKER_EXAMPLES", "15"), "--no-color"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
