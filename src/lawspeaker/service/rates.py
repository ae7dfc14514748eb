"""Limits on how often something may be done, counted in the database so that every server process agrees."""

import time
from dataclasses import dataclass
from math import ceil

from django.db import transaction
from django.db.models import F

from lawspeaker.engine import Refusal
from lawspeaker.engine.codec import digest
from lawspeaker.storage.models import RateCount


class TooOften(Refusal):
    def __init__(self, reason: str, wait: int) -> None:
        super().__init__(reason)
        self.wait = wait  # seconds


@dataclass(frozen=True)
class Rate:
    what: str  # in the plural, as a refusal names it
    most: int
    minutes: int

    def __str__(self) -> str:
        period = {1: "a minute", 60: "an hour", 24 * 60: "a day"}.get(self.minutes, f"in {self.minutes} minutes")
        return f"at most {self.most:,} {period}"

    def spend(self, who: object) -> None:
        """Count one more, or refuse."""
        now = time.time()
        with transaction.atomic():
            RateCount.objects.filter(until__lte=now).delete()
            fresh = {"until": now + 60 * self.minutes}
            counted, _ = RateCount.objects.select_for_update().get_or_create(key=self._key(who), defaults=fresh)
            if counted.used >= self.most:
                wait = ceil(counted.until - now)
                minutes = "a minute" if wait <= 60 else f"{ceil(wait / 60)} minutes"
                raise TooOften(f"There have been too many {self.what} ({self}). Try again in {minutes}.", wait)
            counted.used += 1
            counted.save()

    def allows(self, who: object) -> bool:
        """As `spend`, for a caller who has nobody to refuse."""
        try:
            self.spend(who)
        except TooOften:
            return False
        return True

    def refund(self, who: object) -> None:
        RateCount.objects.filter(key=self._key(who), used__gt=0).update(used=F("used") - 1)

    def _key(self, who: object) -> str:
        return digest(repr((self.what, who)))
