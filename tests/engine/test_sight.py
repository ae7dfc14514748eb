import pytest

from lawspeaker import games
from lawspeaker.engine import Admin
from lawspeaker.engine.sight import Sight, written_by


@pytest.mark.parametrize("name", [name for name in games.names() if games.load(name).bot])
def test_looking_only_where_writes_could_show_misses_nothing(name):
    catalogue = games.load(name)
    players = [f"Bot {n}" for n in range(max(3, catalogue.players[0]))]
    admin = Admin.found(catalogue, players, preset=list(catalogue.presets)[-1], bots=players, seed=1, clock_rate=0)
    admin.bot, admin.most_bot_commands = catalogue.bot, 1
    sight, known, viewer = Sight(), {}, players[0]
    for _ in range(40):
        admin.catch_up()
        for table, key, *value in sight.changes(admin.view(viewer), written_by(admin.entries)):
            known[table, key] = value
        admin.entries.clear()
        afresh = Sight().changes(admin.view(viewer))
        assert {cell: value for cell, value in known.items() if value} == {(t, k): [v] for t, k, v in afresh}
        assert all(admin.view(viewer).sees(admin.game.law.stored[table], key) for table, key, _ in afresh)
