"""How often a hand or a range flops each made hand and each draw."""

import csv
from functools import cache
from math import comb
from pathlib import Path

import numpy as np

from gamelab.arrays import Floats
from gamelab.holdem.hits.filters import HITS
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range

FILE = Path(__file__).with_name("flop_hits.csv")
"""For each hand of the grid, how many of its flops give each of `HITS`."""
FLOPS = comb(50, 3)


def flop_chances(weights: Range) -> dict[str, float]:
    """The chance of each hit that can come. Only the hand's own cards are out of the deck."""
    chances = combos.by_cell(weights) @ _counts() / (FLOPS * weights.sum())
    return {hit: chance for hit, chance in zip(HITS, chances.tolist(), strict=True) if chance}


@cache
def _counts() -> Floats:
    rows = csv.DictReader(FILE.read_text("ascii").splitlines())
    return np.array([[float(row[hit]) for hit in HITS] for row in rows])
