"""How far a measured rate or mean can be trusted."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

Z95 = 1.959963984540054


class Interval(NamedTuple):
    """An estimate and its 95% interval."""

    value: float
    low: float
    high: float


def rate_interval(hits: int, tries: int) -> Interval:
    """Wilson's interval, which stays honest with few tries and near 0 or 1."""
    if tries == 0:
        return Interval(0.0, 0.0, 1.0)
    rate, pull = hits / tries, Z95**2 / tries
    centre = (rate + pull / 2) / (1 + pull)
    half = Z95 * math.sqrt((rate * (1 - rate) + pull / 4) / tries) / (1 + pull)
    return Interval(rate, centre - half if hits else 0.0, centre + half if hits < tries else 1.0)


def mean_interval(values: Sequence[float]) -> Interval:
    """The mean of independent values, by the normal approximation."""
    mean = statistics.fmean(values)
    half = Z95 * statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else math.inf
    return Interval(mean, mean - half, mean + half)


def chance_of_at_least(hits: int, tries: int, rate: float) -> float:
    """The exact chance of this many hits or more by luck alone, for 0 < rate < 1."""
    log_hit, log_miss, log_orders = math.log(rate), math.log1p(-rate), math.lgamma(tries + 1)
    total = 0.0
    for count in range(hits, tries + 1):
        log_ways = log_orders - math.lgamma(count + 1) - math.lgamma(tries - count + 1)
        term = math.exp(log_ways + count * log_hit + (tries - count) * log_miss)
        total += term
        if count > tries * rate and term <= total * 1e-17:
            break
    return min(total, 1.0)
