"""How a player gives themselves away. Nothing is claimed that luck could easily explain."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import SIGNS
from gamelab.rps.rules import THREE, Move, Outcome, outcome, points
from gamelab.stats import chance_of_at_least

BY_LUCK = 0.001
"""The largest chance by luck at which a finding is claimed. It is small because over forty things
are tested."""
FEWEST_LOOKS = 20

SHIFTS = ("stay", "move on", "move back")
"""The ways to follow one's last move. Moving on follows the order rock, paper, scissors."""

_MORE = {
    "hand": ("Your hand is more open", "Your hand is more clenched"),
    "mouth": ("Your mouth is open more", "Your mouth is shut more"),
    "eyes": ("Your eyes are open more", "Your eyes are shut more"),
    "brow": ("Your brow moves less", "Your brow moves more"),
    "squint": ("You squint less", "You squint more"),
    "press": ("You press your lips less", "You press your lips more"),
    "smile": ("You smile less", "You smile more"),
}


class Habit(NamedTuple):
    """How often each of three things was done."""

    counts: tuple[int, ...]
    standout: int | None = None
    """The one that is furthest from a third of the time, if that is beyond luck."""
    claim: str = ""


class Leak(NamedTuple):
    """How one sign looked before each move."""

    rounds: int
    means: dict[Move, float]
    claim: str = ""


class Giveaways(NamedTuple):
    throws: Habit
    after: dict[Outcome, Habit]
    leaks: dict[str, Leak]

    @property
    def claims(self) -> list[str]:
        found: list[Habit | Leak] = [*self.after.values(), self.throws, *self.leaks.values()]
        return [each.claim for each in found if each.claim]


def giveaways(rounds: Sequence[Played]) -> Giveaways:
    shifts = Counter(
        (outcome(before.player, before.computer), points(now.player, before.player) % 3)
        for before, now in pairwise(rounds)
    )
    throws = Counter(played.player for played in rounds)
    return Giveaways(
        throws=_habit([throws[move] for move in THREE], "You", [f"throw {x}" for x in THREE]),
        after={
            result: _habit([shifts[result, x] for x in range(3)], f"After a {result} you", SHIFTS)
            for result in Outcome
        },
        leaks={sign: _leak(sign, rounds) for sign in SIGNS},
    )


def _habit(counts: Sequence[int], subject: str, verbs: Sequence[str]) -> Habit:
    tries = sum(counts)
    most, least = counts.index(max(counts)), counts.index(min(counts))
    luck, standout, how = min(
        (chance_of_at_least(counts[most], tries, 1 / 3), most, "tend to"),
        (chance_of_at_least(tries - counts[least], tries, 2 / 3), least, "seldom"),
    )
    if luck >= BY_LUCK:
        return Habit(tuple(counts))
    claim = f"{subject} {how} {verbs[standout]}: {counts[standout]:,} times in {tries:,}."
    return Habit(tuple(counts), standout, claim)


def _leak(sign: str, rounds: Sequence[Played]) -> Leak:
    looks: dict[Move, list[float]] = defaultdict(list)
    # A hand often keeps its last shape, and a loser frowns. Compare only rounds that followed
    # the same round, or a habit would pass for a tell.
    alike: dict[object, list[tuple[float, Move]]] = defaultdict(list)
    before = None
    for played in rounds:
        if (look := getattr(played.tells, sign)) is not None:
            looks[played.player].append(look)
            alike[before].append((look, played.player))
        before = played.player, played.computer
    seen = sum(map(len, looks.values()))
    means = {move: fmean(looks[move]) for move in THREE if move in looks}
    if seen >= FEWEST_LOOKS:
        groups = [_ranked(group) for group in alike.values() if len(group) > 1]
        score, move = max(((_z_score(groups, x), x) for x in THREE), key=lambda x: abs(x[0]))
        if math.erfc(abs(score) / math.sqrt(2)) < BY_LUCK:
            return Leak(seen, means, f"{_MORE[sign][score > 0]} before you throw {move}.")
    return Leak(seen, means)


def _ranked(group: Sequence[tuple[float, Move]]) -> list[tuple[float, Move]]:
    """Looks as ranks from -0.5 to 0.5, so that a few wild frames cannot make a case."""
    ordered = sorted(look for look, _ in group)
    return [
        ((bisect_left(ordered, look) + bisect_right(ordered, look)) / (2 * len(group)) - 0.5, move)
        for look, move in group
    ]


def _z_score(groups: Sequence[Sequence[tuple[float, Move]]], move: Move) -> float:
    """A rank-sum test within each group: how much higher the sign is before `move`."""
    excess = variance = 0.0
    for group in groups:
        size, hits = len(group), sum(thrown == move for _, thrown in group)
        excess += sum(rank for rank, thrown in group if thrown == move)
        variance += hits * (size - hits) / (size * (size - 1)) * sum(x**2 for x, _ in group)
    return excess / math.sqrt(variance) if variance else 0.0
