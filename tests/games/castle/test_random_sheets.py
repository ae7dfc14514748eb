"""Seeded games of every rule, played with whatever the menus offer."""

from random import Random

import pytest

from lawspeaker.engine import Admin, Refusal, forms, syntax
from lawspeaker.games.castle import CATALOGUE
from lawspeaker.games.castle.rules.armies import units
from lawspeaker.games.castle.rules.government import turns
from lawspeaker.procedure import changes, sealed_orders
from lawspeaker.simulation.scenario import START

SITES = {"Green": "4,2", "Red": "6,2", "Blue": "5,4"}  # close enough to dispute land and to fight
TURNS = 6


def crowded_game(seed):
    """Everyone starts rich, with a building of every kind, veteran troops and every spell."""
    admin = Admin.found(CATALOGUE, list(SITES), preset="full", seed=seed, clock_rate=0, wall_clock=lambda: START)
    for player, site in SITES.items():
        admin.submit(player, f"castle {site}")
    given = ["set market-day.market_every 2"]
    for player, site in SITES.items():
        given += [f"edit {resource} of {player} to 15" for resource in ("gold", "food", "mana")]
        given += [f"place {kind} for {player} at {site}" for kind in ("mage", "mage", "peasant", "elf")]
        given += [f"erect {kind} for {player} at {site}" for kind in ("merchants-guild", "wizards-guild", "shop")]
        given += [f"edit researched of {player} to haste, teleport, summon-elemental"]
    make_changes(admin, given)
    make_changes(admin, [f"edit xp of {unit} to 9" for unit in admin.game.all(units.UNITS)])
    return admin


def make_changes(admin, given):
    read = changes.Parts(changes.Change).read(admin.view("host"), "; ".join(given))
    admin.intervene(lambda game: changes.apply(game, read, "Given"))


def click_together(view, kind, chance):
    """An action from the menus, as a player would make it, or None at a dead end."""
    chosen = []
    for field in syntax.typed_fields(kind):
        offered = forms.options(view, kind, chosen)
        if not offered or (not field.required and chance.random() < 0.3):
            assert offered is not None or not field.required, f"{kind.__name__}.{field.name} has no menu"
            return None if field.required else forms.completed(view, kind, chosen)
        chosen.append(chance.choice(offered))
    return forms.completed(view, kind, chosen)


def random_sheet(admin, player, chance):
    view, lines = admin.view(player), ["hold"]
    kinds = [kind for kind in forms.available(view) if issubclass(kind, sealed_orders.Order)]
    for _ in range(14):
        if order := click_together(view, chance.choice(kinds), chance):
            line = syntax.write(view, order)
            try:
                read_back = admin.rehearse(player, "\n".join([*lines, line]))[-1]
            except Refusal as refusal:
                assert type(refusal).__name__ == "Illegal", (line, refusal)  # noqa: PT017
            else:
                assert read_back == order
                lines.append(line)
    return lines


def public_course(admin):
    """The state and the history, less the lines that merely repeat how and when the sheets came in."""
    tables = {name: dict(cells) for name, cells in admin.snapshot().tables.items()}
    lines = [line.text for line in admin.history(None)]
    return (
        tables,
        admin.dice.counter,
        [text for text in lines if " ordered: " not in text and "sent orders" not in text],
    )


@pytest.mark.parametrize("seed", range(4))
def test_shuffling_sheets_and_their_lines_never_changes_a_turn(seed):
    chance = Random(seed)
    plain, shuffled = crowded_game(seed), crowded_game(seed)
    for turn in range(1, TURNS + 1):
        assert plain.game[turns.TURN] == turn
        sheets = {player: random_sheet(plain, player, chance) for player in SITES}
        for player, lines in sheets.items():
            plain.submit(player, "\n".join(lines))
        for player in chance.sample(list(SITES), len(SITES)):
            shuffled.submit(player, "\n".join(chance.sample(sheets[player], len(sheets[player]))))
        for admin in (plain, shuffled):
            assert not admin.faults
            for player in SITES:
                admin.submit(player, "pass")
        assert public_course(plain) == public_course(shuffled)


def test_paths_that_are_too_long_are_refused_and_not_kept():
    admin, chance = crowded_game(0), Random(0)
    unit, room = units.owned_by(admin.game, "Green")[0], []
    for _ in range(3):
        with pytest.raises(Refusal, match="may not come back"):
            admin.submit("Green", f"move {unit} to " + " ".join(f"{chance.randint(1, 9)},2" for _ in range(1000)))
        room.append(admin._state.memory.room)
    assert len(set(room)) == 1
