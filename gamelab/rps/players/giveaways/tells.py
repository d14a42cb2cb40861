"""Tells: a sign that is higher or lower before one move than before the others.

The claim is that some level of the sign divides the rounds into two sides, on which the move comes
at different rates. It competes with the best account that ignores the face: one rate, or a rate for
each way that the rounds before went. So a hand that only keeps its last shape is no tell.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.match.played import Played
from gamelab.rps.match.tells import SIGNS
from gamelab.rps.opponents.signs import PARTS, STATES, Split, best_split
from gamelab.rps.players.giveaways.finding import Counts, Giveaway, log_best_fit, log_mixture
from gamelab.rps.rules import Move
from gamelab.words import counted

BY_LUCK = 0.025
"""The most often that a player with no tell is ever told of one."""
FURTHER = math.log(10)
"""The extra evidence that each tell after the first needs."""
CUTS = np.linspace(0.01, 0.99, 50)
ALWAYS, NEVER, ANY = (6.0, 0.4), (0.4, 10.0), (1.0, 1.0)
"""Beta priors for how often the move comes on one side of a cut."""
SIGNAL, LEAK, LEAK_BESIDE_HABIT = 0.6, 0.35, 0.05
"""The prior's shares: the move nearly always comes on one side and nearly never on the other; it
comes at any two rates; or at any two for each way that the rounds before went."""
RISING = np.array([0.5 if sign in STATES else 0.85 for sign in SIGNS])
"""The chance that a signal is a high level of the sign. Few people signal by not smiling."""
JITTER = 0.1
"""A face's signs wander by about this much, so a smaller difference is a poor guess."""

Mask = NDArray[np.bool_]


class Tell(NamedTuple):
    """On one side of a split, one move comes more often."""

    split: Split
    is_high: bool
    move: Move
    giveaway: Giveaway

    def is_shown(self, level: float) -> bool:
        return (level > self.split.cut) == self.is_high


class TellSearch:
    def __init__(self, rounds: Sequence[Played], moves: Sequence[Move]) -> None:
        self._moves = moves
        looks = [played.tells[: len(SIGNS)] for played in rounds]
        self._levels = np.array(looks, float).reshape(-1, len(SIGNS)).T  # Unseen is NaN.
        self._thrown = np.array([moves.index(played.player) for played in rounds], int)
        last = _before(self._thrown)
        its_last = _before(np.array([moves.index(played.computer) for played in rounds], int))
        size = len(moves)
        self._contexts = (0 * last, last, last * size + its_last, last * size + _before(last))

    def proved(self, strictness: float = 0.0) -> list[Tell]:
        """At most one tell for each move. Once one is found its move's rounds are set aside, so the
        other signs of the same expression have nothing left to prove."""
        found: list[Tell] = []
        left = list(range(len(self._moves)))
        while len(left) > 1 and not np.isnan(self._levels).all():
            for so_far in self._evidence(np.isin(self._thrown, left)):
                by_sign = so_far[:, left]
                by_move = np.logaddexp.reduce(by_sign, axis=0) + math.log(BY_LUCK) - strictness
                if by_move.max() < 0:
                    return found
            column = int(by_move.argmax())
            # Of the signs that carry the proof, the one that moves most gives it its name.
            evidence = by_sign[:, column]
            strength = np.where((evidence >= evidence.max() / 2)[:, None], self._strength(), -1)
            # Of the last two moves, a sign that is high before one is low before the other.
            rivals = left if len(left) == 2 else [left[column]]
            sign, place = _largest(strength[:, rivals])
            tell = self._tell(sign, rivals[place], float(by_move[column]))
            if tell and tell.split.sign not in [each.split.sign for each in found]:
                found.append(tell)
            left.remove(rivals[place])
            strictness += FURTHER
        return found

    def likeliest(self) -> Tell | None:
        """The best guess where nothing is proved, or None if no sign has told any moves apart."""
        strength = self._strength()
        return self._tell(*_largest(strength), -math.inf) if strength.any() else None

    def _evidence(self, rounds: Mask) -> Iterator[Floats]:
        """For each sign and move, the logarithm of its e-value times its share of the prior. It is
        given again, no higher, as each further account without the face is allowed for."""
        low, high = self._table(self._contexts[0], rounds)[..., 0]
        rising = RISING[:, None, None]
        plain = np.logaddexp.reduce([
            np.log(SIGNAL * rising) + log_mixture(high, ALWAYS) + log_mixture(low, NEVER),
            np.log(SIGNAL * (1 - rising)) + log_mixture(low, ALWAYS) + log_mixture(high, NEVER),
            math.log(LEAK) + log_mixture(low, ANY) + log_mixture(high, ANY),
        ])  # fmt: skip
        claims = len(CUTS) * len(SIGNS) * len(self._moves)
        least = np.full((len(SIGNS), len(self._moves)), np.inf)
        for context in self._contexts:
            low, high = self._table(context, rounds)
            beside = math.log(LEAK_BESIDE_HABIT) + (
                log_mixture(low, ANY) + log_mixture(high, ANY)
            ).sum(-1)
            with_face = np.logaddexp.reduce(np.logaddexp(plain, beside), axis=1)
            hits, misses = (low + high)[:, :, 0]
            # Each further rate is charged for, as in Akaike's criterion, or it would fit by luck.
            further_rates = np.maximum((hits + misses > 0).sum(-1) - 1, 0)
            without = log_best_fit(hits, misses).sum(-1) - further_rates
            least = np.minimum(least, with_face - without - math.log(claims))
            yield least

    def _table(self, context: Counts, rounds: Mask) -> Counts:
        """Counts of rounds by side of the cut, hit or miss, sign, cut, move and context."""
        signs, places = np.nonzero(~np.isnan(self._levels) & rounds)
        steps = np.searchsorted(CUTS, self._levels[signs, places])
        counts = np.zeros((len(SIGNS), len(CUTS) + 1, len(self._moves), context.max() + 1), int)
        np.add.at(counts, (signs, steps, self._thrown[places], context[places]), 1)
        up_to = counts.cumsum(1)
        hits = np.stack([up_to[:, :-1], up_to[:, -1:] - up_to[:, :-1]])
        return np.stack([hits, hits.sum(3, keepdims=True) - hits], axis=1)

    def _strength(self) -> Floats:
        """For each sign and move, how clearly the sign differs before it: Student's t, with
        `JITTER` added to the spread and the less usual direction marked down."""
        strength = np.zeros((len(SIGNS), len(self._moves)))
        for sign, levels in enumerate(self._levels):
            seen = ~np.isnan(levels)
            for move in range(len(self._moves)):
                before, others = (
                    levels[seen & x] for x in (self._thrown == move, self._thrown != move)
                )
                if before.size and others.size and np.ptp(levels[seen]):
                    low, high = sorted((before.mean(), others.mean()))
                    variance = (
                        before.var() * before.size + others.var() * others.size
                    ) / seen.sum()
                    error = math.sqrt((variance + JITTER**2) * (1 / before.size + 1 / others.size))
                    is_usual = SIGNS[sign] in STATES or before.mean() > others.mean()
                    gap = Split(SIGNS[sign], 0, low, high).gap
                    strength[sign, move] = gap / error * (1 if is_usual else 0.75)
        return strength

    def _tell(self, sign: int, thrown: int, evidence: float) -> Tell | None:
        seen = ~np.isnan(self._levels[sign])
        levels, hits = self._levels[sign, seen], self._thrown[seen] == thrown
        if not (split := best_split(SIGNS[sign], levels, np.stack([hits, ~hits], axis=1))):
            return None
        above = levels > split.cut
        is_high = bool(hits[above].mean() > hits[~above].mean())
        shown, otherwise = hits[above == is_high], hits[above != is_high]
        move, part = self._moves[thrown], PARTS[split.sign]
        giveaway = Giveaway(
            "tell",
            f"Your {part} {'give' if part in ('eyes', 'lips') else 'gives'} away {move.word}",
            f"When {split.words(is_high)}, you threw {move.word} "
            f"{counted(int(shown.sum()), 'time')} in {shown.size:,}; "
            f"when {split.words(not is_high)}, {otherwise.sum():,} in {otherwise.size:,}.",
            f"Bluff with your {part}: look as you do before {move.word}, and throw something else.",
            evidence,
            split.sign,
            move,
            is_high,
        )
        return Tell(split, is_high, move, giveaway)


def _before(moves: Counts) -> Counts:
    """Each round's move from the round before. The first round counts as following rock."""
    return np.concatenate([np.zeros_like(moves[:1]), moves[:-1]])


def _largest(table: Floats) -> tuple[int, int]:
    row, column = np.unravel_index(table.argmax(), table.shape)
    return int(row), int(column)
