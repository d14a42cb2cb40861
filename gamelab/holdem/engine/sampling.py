"""Monte Carlo: independent trials in seeded chunks, with the standard error of each equity."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats, Ints
from gamelab.cards import DECK
from gamelab.errors import GameLabError
from gamelab.holdem.engine import range_conflicts, sampling_kernels
from gamelab.holdem.engine.progress import CHUNK_SECONDS, HandEquities, Update, in_order
from gamelab.holdem.engine.sampling_kernels import Dealt, Lookups, Ranges, Tally
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.results import Result, odds_from
from gamelab.holdem.spot import Spot

FIRST_CHUNK = 1_000
RARELY = 0.03
"""Ranges that fit together less often than this are dealt in turn."""

# Seconds on one core of an ordinary machine. Fixed, so that a seed repeats on any other.
_PER_TRIAL = 6e-9
_PER_PLAYER = 5e-9
_PER_PROPOSAL = 4e-9
_PER_TURN = 4e-8
_PER_COMBO = 3e-10


class Sampler(ABC):
    """Samples the deals of one spot."""

    def __init__(self, players: int, focus: int | None, trial_seconds: float) -> None:
        self._players, self._has_focus = players, focus is not None
        self.trial_seconds = trial_seconds

    def run(
        self, most_trials: int, error: float, seed: int | None, threads: int
    ) -> Generator[Update, None, None]:
        """Stop at `most_trials`, or once no equity's standard error is above `error`."""
        play = partial(self._play, np.random.SeedSequence(seed).entropy)
        total, played = self._blank(), 0
        with closing(in_order(play, enumerate(self._chunks(most_trials)), threads)) as tallies:
            for count, tally in tallies:
                played += count
                for sums, more in zip(total, tally, strict=True):
                    sums += more
                if not total.outcomes.any():
                    continue
                update = self._update(total, played)
                worst = max(odds.std_error for odds in update.result.players)
                done = min(1.0, max(played / most_trials, (error / worst) ** 2))
                yield update._replace(done=done)
                if done == 1:
                    return
        raise GameLabError(f"These ranges clash so often that {played:,} trials dealt none.")

    def _chunks(self, most_trials: int) -> Iterator[int]:
        """The size of each chunk. They start small, for a quick first answer and a plot of it
        settling."""
        largest, planned = int(CHUNK_SECONDS / self.trial_seconds), 0
        while planned < most_trials:
            count = min(max(FIRST_CHUNK, planned // 2), largest, most_trials - planned)
            planned += count
            yield count

    def _blank(self) -> Tally:
        hands = np.zeros((3, combos.COUNT if self._has_focus else 0))
        return Tally(np.zeros((1 << self._players, 2)), np.zeros((self._players, 9)), hands)

    def _play(self, entropy: object, chunk: tuple[int, int]) -> tuple[int, Tally]:
        number, count = chunk
        seeds = np.random.SeedSequence(entropy, spawn_key=(number,))  # type: ignore[arg-type]
        tally = self._blank()
        state = seeds.generate_state(1, np.uint64)[0]
        self._deal(state, count, tally)
        return count, tally

    @abstractmethod
    def _deal(self, state: np.uint64, trials: int, tally: Tally) -> None:
        """Add so many deals to the tally, from this state of the generator."""

    def _update(self, tally: Tally, played: int) -> Update:
        weights, squares = tally.outcomes.T
        whole, payouts = weights.sum(), _payouts(self._players)
        wins, ties, equities = payouts @ weights / whole
        effective = float(whole**2 / squares.sum())
        spread = (payouts[2] - equities[:, None]) ** 2 @ squares / whole**2
        # One trial's worth of doubt more, so that a result never yet seen is not called impossible.
        errors = np.sqrt(spread + 1 / effective**2)
        chances = np.column_stack((wins, ties, equities, tally.ranks / whole))
        players = tuple(map(odds_from, chances.tolist(), errors.tolist()))
        hands = HandEquities(*tally.hands.copy()) if self._has_focus else None
        return Update(Result("monte_carlo", played, players), 0.0, hands, effective)


class HoldemSampler(Sampler):
    def __init__(self, spot: Spot, focus: int | None) -> None:
        dealable = range_conflicts.dealable_share(spot)
        players = len(spot.seats)
        self._ranges = ranges = _ranges(spot, in_turn=dealable < RARELY)
        self._table = _table(spot, ranges, focus)
        super().__init__(players, focus, _PER_TRIAL + _PER_PLAYER * players)
        if ranges.in_turn:
            self.trial_seconds += _PER_TURN * len(spot.ranged) + _PER_COMBO * len(ranges.masks)
            self._ranges = ranges._replace(scale=1 / self._typical_weight())
        else:
            self.trial_seconds += _PER_PROPOSAL * len(spot.ranged) / dealable

    def _deal(self, state: np.uint64, trials: int, tally: Tally) -> None:
        sampling_kernels.play(self._table, self._ranges, lookups(), state, trials, tally)

    def _typical_weight(self) -> float:
        count, tally = self._play(0, (0, FIRST_CHUNK))
        return float(tally.outcomes[:, 0].sum() / count) or 1.0


@cache
def lookups() -> Lookups:
    return Lookups(combos.COMBO, *seven_cards.values())


@cache
def _payouts(players: int) -> Floats:
    """Whether each player wins, whether they tie, and their share, for each set of winners."""
    among = np.arange(1 << players) >> np.arange(players)[:, None] & 1
    winners = among.sum(axis=0)
    return np.array([among * (winners == 1), among * (winners > 1), among / winners.clip(1)])


def _table(spot: Spot, ranges: Ranges, focus: int | None) -> Dealt:
    board = 2 * len(spot.seats)
    cards = np.zeros(board + 5, np.uint8)
    cards[board : board + len(spot.board)] = spot.board
    for player, combo in spot.known.items():
        cards[2 * player : 2 * player + 2] = combos.CARDS[combo]
    hands = [2 * player + card for player in [*ranges.players, *spot.blind] for card in (0, 1)]
    return Dealt(
        cards=cards,
        gone=np.array(sorted(set(DECK) - set(spot.deck), reverse=True), np.uint8),
        unknown=np.array([*hands, *range(board + len(spot.board), board + 5)], np.uint8),
        focus=-1 if focus is None else focus,
        shares=_payouts(len(spot.seats))[2, focus or 0],
        bystanders=sum(1 << player for player in spot.bystanders),
    )


def _ranges(spot: Spot, in_turn: bool) -> Ranges:
    players = sorted(spot.ranged, key=spot.sizes.__getitem__)
    weights = spot.weights[players]
    weights /= weights.sum(axis=1, keepdims=True)
    rows, held = weights.nonzero()
    chances = (range_conflicts.look_ahead(weights) if in_turn else weights)[rows, held]
    starts = rows.searchsorted(np.arange(len(players) + 1))
    thresholds, aliases = _alias_tables(chances, starts.tolist())
    hands = (combos.CARDS[held] @ (256, 1)).astype(np.uint16)
    gives = (np.arange(len(held)) if in_turn else hands).astype(np.uint64)
    return Ranges(
        players=np.array(players, np.uint8),
        starts=starts.astype(np.uint32),
        hands=hands,
        masks=combos.MASKS[held],
        chances=chances,
        corrections=weights[rows, held] / chances,
        slots=np.asarray(thresholds << 32 | gives << 16 | gives[aliases], np.uint64),
        unweighted=np.array([np.ptp(row[row > 0]) == 0 for row in weights], np.bool_),
        in_turn=in_turn,
        scale=1.0,
    )


def _alias_tables(chances: Floats, starts: list[int]) -> tuple[NDArray[np.uint64], Ints]:
    """Walker's method: a slot keeps its own combo below its threshold, and else gives its alias."""
    sizes = np.diff(starts)
    fill, aliases = (chances * sizes.repeat(sizes)).tolist(), list(range(len(chances)))
    for slots in map(range, starts, starts[1:]):
        short = [slot for slot in slots if fill[slot] < 1]
        over = [slot for slot in slots if fill[slot] > 1]
        while short and over:
            slot = short.pop()
            aliases[slot] = donor = over[-1]
            fill[donor] -= 1 - fill[slot]
            if fill[donor] < 1:
                short.append(over.pop())
    thresholds = (np.array(fill) * 2**32).clip(0, 2**32 - 1).astype(np.uint64)
    return thresholds, np.array(aliases, np.int64)
