"""Putting a game back to an earlier moment. The history stays, and the dice never repeat."""

from lawspeaker.engine import core
from lawspeaker.engine.compiling import compile_law
from lawspeaker.engine.game import Game
from lawspeaker.engine.journal import Entry
from lawspeaker.engine.upgrading import upgrade

# Time goes on, numbers are not used twice, and who sits where is not the game's to undo.
_KEPT = {
    core.CLOCK.id,
    core.LAST_ID.id,
    core.HOST_SEATS.id,
    core.IS_ON_OFFER.id,
    core.SEED_HASH.id,
    core.SPENT_SEEDS.id,
}
FURTHEST_BACK = 5_000  # entries


def entries_from(game: Game, line: int) -> tuple[list[Entry], Entry]:
    """The entries from the command behind a public line on, newest first, and the one before."""
    undone: list[Entry] = []
    for entry in game._recall():
        if not undone and entry.public_lines < line:
            game.refuse(f"The history has no line {line}.")
        if undone and entry.public_lines < line and undone[-1].cause != "follow-up":
            return undone, entry
        undone.append(entry)
        if len(undone) > FURTHEST_BACK:
            game.refuse(f"A revert may undo at most {FURTHEST_BACK:,} commands.")
    return game.refuse("The founding of the game cannot be undone.")


def rewind(game: Game, line: int) -> None:
    """Undo the command behind a public line of history, and all that came after it."""
    undone, last_kept = entries_from(game, line)
    state = game._state
    earlier = {}
    for changes in (state.changes, *(entry.changes for entry in undone)):
        for name, key, old, _ in reversed(changes):
            if name not in _KEPT:
                earlier[name, key] = old
    for (name, key), old in earlier.items():
        state.write(name, key, old)
    compile_law(game)
    upgrade(game)

    # Each deadline gets back the time that it had left at that moment.
    for packed, (due, serial, condition) in list(state.tables[core.TIMERS.id].items()):
        if condition == "running":
            game[core.TIMERS, packed] = (due + game.now - last_kept.time, serial, condition)
    game._requeue_timers()
