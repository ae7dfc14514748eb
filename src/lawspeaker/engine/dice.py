"""Chance. Each draw is a keyed hash of the secret seed and a counter, so past draws predict nothing."""

from collections.abc import Sequence
from hashlib import blake2b, sha256
from typing import Any, TypeAlias

from lawspeaker.engine.notation import words_of

# (the counter, the number of faces, the results from 1)
Draw: TypeAlias = tuple[int, int, tuple[int, ...]]

# A digest has 512 bits. Using at most this many keeps every result's bias below 2**-128.
_BITS_USED = 384


class ScriptMismatch(Exception):
    """A test scripted a result that the draw cannot give."""


def seed_from(number: int) -> bytes:
    return sha256(f"lawspeaker seed {number}".encode()).digest()


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Dice:
    def __init__(self, seed: bytes, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter
        self.draws: list[Draw] = []
        # Tests script what comes next. Tuples, so that a rollback can put them back.
        self.scripted_faces: tuple[int, ...] = ()
        self.scripted_picks: tuple[Any, ...] = ()
        self._keyed = blake2b(key=seed)

    def roll(self, count: int, faces: int) -> tuple[int, ...]:
        if faces < 1:
            raise ValueError("A die needs at least one face.")
        if self.scripted_faces:
            return self._roll_scripted(count, faces)
        return self._draw(count, faces)

    def pick(self, options: Sequence[Any]) -> Any:
        if not options:
            raise ValueError("There is nothing to pick from.")
        if not self.scripted_picks:
            return options[self._draw(1, len(options))[0] - 1]
        wanted, self.scripted_picks = self.scripted_picks[0], self.scripted_picks[1:]
        for option in options:
            if option == wanted or (isinstance(option, str) and "-".join(words_of(option)) == wanted):
                return option
        raise ScriptMismatch(f"The scripted draw {wanted} is not among the {len(options)} possible.")

    def derive(self, purpose: str) -> int:
        """A number that follows from the seed and tells nothing about any draw."""
        return int.from_bytes(blake2b(purpose.encode(), key=self.seed, person=b"derived", digest_size=16).digest())

    def _draw(self, count: int, faces: int) -> tuple[int, ...]:
        if count > 1 and count * faces.bit_length() > _BITS_USED:
            half = count // 2
            return self._draw(half, faces) + self._draw(count - half, faces)
        counter = self.counter
        self.counter = counter + 1
        keyed = self._keyed.copy()
        keyed.update(counter.to_bytes(8))
        number = int.from_bytes(keyed.digest()) % faces**count
        rolled = []
        for _ in range(count):
            rolled.append(number % faces + 1)
            number //= faces
        results = tuple(rolled)
        self.draws.append((counter, faces, results))
        return results

    def _roll_scripted(self, count: int, faces: int) -> tuple[int, ...]:
        results, self.scripted_faces = self.scripted_faces[:count], self.scripted_faces[count:]
        if not all(1 <= result <= faces for result in results):
            raise ScriptMismatch(f"A die of {faces} faces cannot show {', '.join(map(str, results))}.")
        return results + self._draw(count - len(results), faces) if len(results) < count else results
