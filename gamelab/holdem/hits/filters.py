"""A range sorted by what it has hit, and narrowed by that street by street."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.cards import rank_of, suit_of
from gamelab.errors import BadInput
from gamelab.holdem.hits.made_hands import DRAWS, MADE, draws, made
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range

HITS = (*MADE, *DRAWS)

Flags = NDArray[np.bool_]

_NAMED = {re.sub("[^a-z]", "", hit.lower()): hit for hit in HITS}


class Filter(NamedTuple):
    """Keep or drop the combos that had one of `HITS` on one street."""

    street: int
    """How many cards were on the board."""
    hit: str
    keeps: bool


def named_hits(text: str) -> tuple[str, ...]:
    """The `HITS` that a name stands for, if any. "Top pair+" is that or any better made hand."""
    name = re.sub("[^a-z]", "", text.lower().replace("or better", ""))
    if text.rstrip().endswith("+") or "or better" in text.lower():
        hit = _NAMED.get({"pair": "weakpair"}.get(name, name))
        return MADE[: MADE.index(hit) + 1] if hit in MADE else ()
    return (_NAMED[name],) if name in _NAMED else ()


def read_hits(text: str) -> list[str]:
    """Read a list of hits such as "top pair+, flush draw"."""
    found: list[str] = []
    for name in text.split(","):
        if not (hits := named_hits(name)):
            raise BadInput(
                f"“{name.strip()[:40]}” is not a made hand or a draw. Try “top pair+”, or one of: "
                f"{', '.join(HITS)}."
            )
        found += hits
    return list(dict.fromkeys(found))


def read_filters(text: str, street: int, keeps: bool) -> list[Filter]:
    """Read filters such as "flop:top pair". One that names no street is on the board's own
    `street`."""
    named, _, hits = text.rpartition(":")
    size = {"": street, "flop": 3, "turn": 4, "river": 5}.get(named.strip().lower())
    if not size or size > street:
        raise BadInput(f"“{text}” needs a flop, turn or river that is on the board.")
    return [Filter(size, hit, keeps) for hit in read_hits(hits)]


@lru_cache(maxsize=32)
def combos_by_hit(board: tuple[int, ...]) -> Mapping[str, Flags]:
    """Which combos have each of `HITS` on a flop, turn or river."""
    suits = Counter(map(suit_of, board))
    # A suit matters only if it can still become a flush.
    looks = [
        card if suits[suit_of(card)] >= len(board) - 2 else ~rank_of(card) for card in range(52)
    ]
    alike: dict[tuple[int, int], list[int]] = {}
    live = np.flatnonzero(combos.free_of(board))
    for combo, (first, second) in zip(live.tolist(), combos.CARDS[live].tolist(), strict=True):
        alike.setdefault((looks[first], looks[second]), []).append(combo)
    found = {hit: np.zeros(combos.COUNT, bool) for hit in HITS}
    for group in alike.values():
        hand = combos.cards_of(group[0])
        for hit in (made(hand, board), *draws(hand, board)):
            found[hit][group] = True
    return found


def count_hits(weights: Range, board: tuple[int, ...]) -> dict[str, float]:
    """The weighted number of combos that have each hit, where there are any."""
    counts = {hit: float(weights[flags].sum()) for hit, flags in combos_by_hit(board).items()}
    return {hit: count for hit, count in counts.items() if count}


def passing(filters: Iterable[Filter], board: Sequence[int]) -> Flags:
    """The combos that are left once the streets on the board have each had their filters.

    On one street, a combo stays if it has any kept hit, or none is kept, and it has no dropped one.
    """
    left = np.ones(combos.COUNT, bool)
    kept: dict[int, Flags] = {}
    for street, hit, keeps in filters:
        if street <= len(board):
            flags = combos_by_hit(tuple(board[:street]))[hit]
            if keeps:
                kept[street] = kept.get(street, flags) | flags
            else:
                left &= ~flags
    for flags in kept.values():
        left &= flags
    return left


def toggled(filters: Sequence[Filter], chosen: Filter) -> tuple[Filter, ...]:
    """Add a filter in place of its opposite, or take it away if it is there."""
    others = [each for each in filters if (each.street, each.hit) != (chosen.street, chosen.hit)]
    return tuple(sorted(others if chosen in filters else [*others, chosen]))
