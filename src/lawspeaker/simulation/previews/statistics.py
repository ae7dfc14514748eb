"""Intervals for pairs of games. Several things are compared at once, so each difference gets a wider one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

CONFIDENCE = 0.95
FEWEST_PAIRS = 100


@dataclass
class Estimate:
    value: float
    low: float
    high: float


@dataclass
class Comparison:
    name: str
    before: Estimate
    after: Estimate
    change: Estimate
    is_clear: bool  # the interval of the change leaves out 0


def chances(name: str, pairs: Sequence[tuple[bool, bool]], among: int) -> Comparison:
    """Wilson's interval for each chance, and Bonett and Price's for their paired difference."""
    count = len(pairs)
    gained, lost = (sum(pair == way for pair in pairs) for way in ((False, True), (True, False)))
    up, down = (gained + 1) / (count + 2), (lost + 1) / (count + 2)
    margin = _deviations(among) * sqrt((up + down - (up - down) ** 2) / (count + 2))
    change = _estimate((gained - lost) / count, max(up - down - margin, -1), min(up - down + margin, 1))
    before, after = (_wilson(sum(side), count) for side in zip(*pairs, strict=True))
    return Comparison(name, before, after, change, change.low > 0 or change.high < 0)


def means(name: str, pairs: Sequence[tuple[float, float]], among: int) -> Comparison:
    before, after = (_mean(side, 1) for side in zip(*pairs, strict=True))
    change = _mean([second - first for first, second in pairs], among)
    return Comparison(name, before, after, change, change.low > 0 or change.high < 0)


def _deviations(among: int) -> float:
    """Bonferroni's allowance: the chance of any false alarm among them all stays at 5%."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / among / 2)


def _wilson(successes: int, count: int) -> Estimate:
    z, share = _deviations(1), successes / count
    middle = (successes + z * z / 2) / (count + z * z)
    margin = z * sqrt(count * share * (1 - share) + z * z / 4) / (count + z * z)
    return _estimate(share, middle - margin, middle + margin)


def _mean(values: Sequence[float], among: int) -> Estimate:
    z = _deviations(among)
    t = z + (z**3 + z) / (4 * (len(values) - 1))  # Student's, to within 0.001 or so from 100 values up
    mean, margin = fmean(values), t * stdev(values) / sqrt(len(values))
    return _estimate(mean, mean - margin, mean + margin)


def _estimate(*figures: float) -> Estimate:
    return Estimate(*(round(figure, 4) + 0.0 for figure in figures))
