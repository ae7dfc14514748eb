"""The property: games that differ only in what a viewer may not know look the same to that viewer."""

from base64 import b64encode
from random import Random

from tests.secrecy import twins
from tests.secrecy.listing import cells_kept_from
from tests.secrecy.outputs import outputs, trials


class Leak(AssertionError):
    pass


def check(recording, secrets, point, viewer, luck):
    """Raise `Leak` if the viewer can tell any twin from the game. Returns (way, secret) for each secret varied."""
    chance, real = Random(luck), recording.at(point)
    view = real.view(viewer)
    hidden = {secret: cells_kept_from(viewer, secret, real) for secret in secrets}
    cells = {cell: value for kept in hidden.values() for cell, value in kept.items()}
    for table, key in cells:
        if view.sees(real.game.law.stored[table], key):
            raise Leak(f"{viewer} sees {table}, which is listed as a secret.")

    texts = trials(view, [*cells.values(), *(key for _, key in cells)], chance)
    seen = outputs(real, viewer, texts)
    search_for_the_seed(seen, real.dice.seed, recording.seed)

    made = {
        "imagined": twins.imagined(real, viewer, chance),
        "scrambled": twins.scrambled(recording, real, viewer, chance),
        **played_otherwise(recording, secrets, point, viewer, chance),
    }
    varied = set()
    for way, twin in made.items():
        if twin is not None:
            for channel, output in outputs(twin, viewer, texts).items():
                if output != seen[channel]:
                    raise Leak(f"The {channel} of {viewer} differs when {way}: {difference(seen[channel], output)}")
            varied |= {(way, secret) for secret in secrets if cells_kept_from(viewer, secret, twin) != hidden[secret]}
    return varied


def played_otherwise(recording, secrets, point, viewer, chance):
    """The twins whose latest entries differ. Each is None if nothing of its kind has just happened."""
    real = recording.at(point)
    sealing = {command: secret.examples for secret in secrets for command in secret.sealed_by}
    drawn = {table for s in secrets if s.drawn and cells_kept_from(viewer, s, real) for table in s.kept_in}
    return {
        "resealed": twins.resealed(recording, point, viewer, sealing, chance),
        "redrawn": twins.redrawn(recording, point, drawn, chance),
    }


def search_for_the_seed(seen, seed, number):
    spellings = (seed.hex(), repr(seed)[2:-1], b64encode(seed).decode(), str(int.from_bytes(seed)), str(number))
    for channel, output in seen.items():
        written = repr(output)
        if any(spelling in written for spelling in spellings):
            raise Leak(f"The {channel} holds the seed.")


def difference(one, other):
    if isinstance(one, list) and isinstance(other, list):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if not (isinstance(one, dict) and isinstance(other, dict)):
        one, other = repr(one), repr(other)
        parting = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
        start = max(parting - 150, 0)
        return f"{one[start : start + 400]}, or {other[start : start + 400]}"
    key = next(key for key in [*one, *other] if key not in one or key not in other or one[key] != other[key])
    return f"{key}: {difference(one.get(key), other.get(key))}"


def first_points_with(secret, recording):
    """The points just after this secret has been written, while it is still kept from a spectator."""
    for point in recording.points:
        entries = recording.entries[recording.before(point) : point]
        written = any(change[0] in secret.kept_in for entry in entries for change in entry.changes)
        if written and cells_kept_from(None, secret, recording.at(point)):
            yield point
