"""One game among bots, in memory, on a manual clock."""

from collections.abc import Iterator

from lawspeaker.engine import Admin, Catalogue, core
from lawspeaker.engine.compiling import NO_OBSERVER, Observer
from lawspeaker.engine.journal import Entry

# So many further commands in a row from one player count as one, since another game would put them on one sheet.
COMMANDS_IN_A_GO = 10


def seat_bots(
    catalogue: Catalogue, preset: str | None, players: int, seed: int, observer: Observer = NO_OBSERVER
) -> Admin:
    """A new game in which every seat is a bot's, and nobody has moved yet."""
    names = [f"Bot{seat}" for seat in range(1, players + 1)]
    admin = Admin.found(
        catalogue,
        names,
        preset=preset,
        bots=names,
        seed=seed,
        clock_rate=0,
        wall_clock=lambda: 0.0,
        observer=observer,
    )
    admin.bot = catalogue.bot
    return admin


def play_on(admin: Admin) -> Iterator[list[Entry]]:
    """Play until the game ends, nothing more can happen, or the bound is passed. Gives the entries in batches."""
    left, last_sender = admin.game.catalogue.entries_per_seat * COMMANDS_IN_A_GO * len(admin.game.players), None
    admin.most_bot_commands = 100  # the bound is checked between batches
    while left > 0 and not admin.game[core.OUTCOME]:
        if not admin.bots_are_idle:
            admin.catch_up()
        elif (due := admin.next_due()) is not None:
            admin.set_clock(step=max(due - admin.now(), 0))
        else:
            return
        entries, admin.entries = admin.entries, []
        for entry in entries:
            sender = getattr(entry.commands[0], "actor", None) if entry.cause == "command" else None
            left -= 1 if sender and sender == last_sender else COMMANDS_IN_A_GO
            last_sender = sender
        yield entries
