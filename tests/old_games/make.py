"""Makes the stored games of today's format: `python -m tests.old_games.make`.

Run it for a new format, and leave the folders of released ones as they are.
"""

import lzma
import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from lawspeaker import games, storage
from lawspeaker.engine import HOST, Refusal, codec
from tests.old_games.playing import PEOPLE, TITLE, play_on

HERE = Path(__file__).parent
FOLDER = HERE / f"format-{codec.FORMAT}"


def play(admin):
    play_on(admin, 12)
    admin.submit(HOST, 'decree "Bell"', (HERE / "bell.py").read_text())
    for _ in range(50):  # until the rules let someone propose
        try:
            return admin.submit(PEOPLE[0], f'propose "{TITLE}": text Everyone wears a hat.')
        except Refusal:
            play_on(admin, 1)
    raise AssertionError("Nobody could propose.")


def make():
    storage.open_database()
    from lawspeaker.service import exporting, founding, seating, sign_in, tokens
    from lawspeaker.service.hall import Hall

    hall, account = Hall(), sign_in.account_named("ann")[0]
    tokens.make(account, "An old token")
    for name in games.names():
        presets = {name: preset for name, preset in games.load(name).presets.items() if preset.featured}
        fullest = "simple" if name == "nomic" else max(presets, key=lambda preset: len(presets[preset].rules))
        game = founding.found(hall, name, name, PEOPLE, preset=fullest, bots=1, seed=1, manual_clock=True)
        seating.claim(hall, game.seats.get(name="ann"), account)
        hall.change(game, play)
        (FOLDER / f"{name}.lawspeaker.xz").write_bytes(lzma.compress(b"".join(exporting.whole(hall, game))))
    copy = storage.home() / "copy"
    with closing(sqlite3.connect(storage.home() / "lawspeaker.sqlite3")) as database:
        database.execute("VACUUM INTO ?", [str(copy)])
    (FOLDER / "lawspeaker.sqlite3.xz").write_bytes(lzma.compress(copy.read_bytes()))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    os.environ.pop("DATABASE_URL", None)
    with TemporaryDirectory() as os.environ["LAWSPEAKER_HOME"]:
        make()
