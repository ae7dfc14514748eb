"""Chance. Each draw is a keyed hash of the secret seed and a counter, so past draws predict nothing."""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b, sha256
from secrets import token_bytes
from typing import Any, TypeAlias

from lawspeaker.engine.notation import words_of

# (the counter, the number of faces, the results from 1)
Draw: TypeAlias = tuple[int, int, tuple[int, ...]]

# A digest has 512 bits. Using at most this many keeps every result's bias below 2**-128.
_BITS_USED = 384
# Each seed has this many counters, so the counter alone says which seed is in use.
DRAWS_TO_A_SEED = 10**12


class ScriptMismatch(Exception):
    """A test scripted a result that the draw cannot give."""


def seed_from(number: int | None, purpose: str = "seed") -> bytes:
    """With no number, one that nobody could guess."""
    return token_bytes(32) if number is None else sha256(f"lawspeaker {purpose} {number}".encode()).digest()


def commitment(seed: bytes) -> str:
    return sha256(seed).hexdigest()


class Dice:
    def __init__(self, first_seed: bytes, counter: int = 0, reserve: bytes = b"") -> None:
        self.first_seed = first_seed
        self.reserve = reserve  # the source of later seeds, which a revealed one must not predict
        self.counter = counter
        self.draws: list[Draw] = []
        # Tests script what comes next. Tuples, so that a rollback can put them back.
        self.scripted_faces: tuple[int, ...] = ()
        self.scripted_picks: tuple[Any, ...] = ()
        self._keyed = cache(lambda nth: blake2b(key=self.nth_seed(nth)))

    @property
    def seed(self) -> bytes:
        return self.nth_seed(self.counter // DRAWS_TO_A_SEED)

    def nth_seed(self, nth: int) -> bytes:
        if nth == 0:
            return self.first_seed
        return blake2b(self.first_seed + nth.to_bytes(8), key=self.reserve, digest_size=32).digest()

    def take_the_next_seed(self) -> None:
        self.counter += DRAWS_TO_A_SEED - self.counter % DRAWS_TO_A_SEED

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
        keyed = self._keyed(counter // DRAWS_TO_A_SEED).copy()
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
