"""Sound play in a hand dealt to two: the shipped strategy, then the last round solved afresh."""

import math
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.odds import CARDS
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.master.boards import RatedBoards, first_kinds, look_at, nearest
from gamelab.monkeystud.master.cfr import DealBatch, Learnt, learn
from gamelab.monkeystud.master.tree import DEAL, DECISION, BettingTree, grow
from gamelab.monkeystud.rules.hand_state import (
    CALL_INDEX,
    FIRST_ROUND,
    FOLD_INDEX,
    LAST_ROUND,
    Turn,
    ladder,
)

FILE = "strategy.npz"

DEPTHS = (1.5, 2.2, 3, 4.3, 6.2, 9, 13, 19, 27, 47, 81, 243)
"""The shorter stack, in antes, of each strategy. A hand plays as the nearest."""

MOST_RAISES = 5
"""The most raises in a hand of the shipped strategy, and again in a solved last round."""

STEPS = 16
"""A shipped mix is in sixteenths."""

ITERATIONS = 150
"""How many iterations of CFR+ solve the last round."""

STRAY = 0.02
"""Added to the chance of each move in a range, so that no hole card is ever ruled out."""

Ups = tuple[tuple[int, ...], ...]


class SoundStep(NamedTuple):
    """A decision of either player, as sound play sees it."""

    turn: Turn
    move: int | None
    """The move that was made, or None if it is still to be made."""
    mix: Floats | None
    """[move, hole card]. None past the last raise that was solved."""


class Strategy(NamedTuple):
    """A strategy for some rounds of one hand."""

    tree: BettingTree
    mixes: Ints | Floats
    """[decision, move, kind of board, bucket], in proportion."""


class SoundPlay:
    """Follows one hand. Until `mix`, it uses nothing but what both players have seen."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self.ranges = np.ones((2, CARDS))
        """[seat, hole card], for two sound players who have bet this way."""
        self.steps: list[SoundStep] = []

        depth = min(spot.stacks) / spot.ante
        nearest_depth = min(DEPTHS, key=lambda each: abs(math.log(each / depth)))
        strategy = Strategy(whole_hands(), _shipped()[0])
        node, round = strategy.tree.roots[DEPTHS.index(nearest_depth)], FIRST_ROUND
        for turn, move in spot.moves if spot.over else [*spot.moves, (spot.turn, None)]:
            if len(turn.moves) == 1:
                break  # Someone is all in.
            ups = tuple(map(tuple, spot.showing(turn.round)))
            if turn.round == LAST_ROUND > round:
                stakes = tuple(stake / turn.stake for stake in turn.stakes(MOST_RAISES))
                strategy = _last_round(ups, stakes, self.ranges.tobytes())
                node = strategy.tree.roots[0]
            round, mix = turn.round, None
            if strategy.tree.kind[node] == DECISION:
                boards, kind = _board(ups)
                buckets = boards.order[0, turn.seat].argsort()
                mix = strategy.mixes[strategy.tree.decision[node], :, kind][:, buckets].astype(
                    float
                )
                mix /= mix.sum(axis=0)
            self.steps.append(SoundStep(turn, move, mix))
            if move is not None and mix is not None:
                self.ranges[turn.seat] *= mix[move] + STRAY
                node = strategy.tree.after[node, move]
                node += strategy.tree.kind[node] == DEAL

    def mix(self) -> Floats:
        """How often to make each move now, with this seat's hole card."""
        spot, turn, solved = self._spot, self._spot.turn, self.steps[-1].mix
        if solved is not None and (turn.to_raise or turn.round == LAST_ROUND):
            return solved[:, spot.hole]
        # The price of the last call changes much between depths, so reckon with the real one.
        worth_it = odds.equity(spot, 1, 0, self.ranges) >= turn.price
        return np.eye(1, 3, CALL_INDEX if worth_it else FOLD_INDEX).ravel()


@cache
def whole_hands() -> BettingTree:
    """The betting that the shipped strategy was solved for, with a root for each depth."""
    return grow([ladder(1.0, 0.0, depth, MOST_RAISES) for depth in DEPTHS], FIRST_ROUND)


@cache
def _shipped() -> tuple[Ints, Floats]:
    """The mixes of a `Strategy`, and the typical looks of each kind of second-round board."""
    with (resources.files(__package__) / FILE).open("rb") as file, np.load(file) as saved:
        return saved["mixes"], saved["typical"].astype(np.float32)


@lru_cache(maxsize=64)  # A hand asks about the same three boards at each of its turns.
def _board(ups: Ups) -> tuple[RatedBoards, int]:
    """One board, and its kind. In the last round each board is solved alone, as kind 0."""
    round = len(ups[0]) - 1
    if round == FIRST_ROUND:
        boards = look_at(np.array([ups]), None)
        return boards, first_kinds(boards).item()
    boards = look_at(np.array([ups]), _board(tuple(cards[:-1] for cards in ups))[0])
    return boards, 0 if round == LAST_ROUND else nearest(boards.looks, _shipped()[1]).item()


@lru_cache(maxsize=16)
def _last_round(ups: Ups, stakes: tuple[float, ...], ranges: bytes) -> Strategy:
    return solve_last_round(_board(ups)[0], stakes, np.frombuffer(ranges).reshape(2, CARDS))


def solve_last_round(
    boards: RatedBoards, stakes: tuple[float, ...], ranges: Floats, iterations: int = ITERATIONS
) -> Strategy:
    """CFR+ on the real cards of one board, for two players with these `ranges`."""
    tree, ups, order = grow([stakes], LAST_ROUND), boards.ups[0], boards.order[0]
    orders = np.stack([order] * (LAST_ROUND + 1))[None]
    deal = DealBatch(
        np.zeros((1, LAST_ROUND + 1), np.int64), orders, odds.grades()[tuple(ups.T)][None]
    )
    by_bucket = np.take_along_axis(ranges * odds.unseen(ups), order, axis=1)
    by_bucket /= by_bucket.sum(axis=1, keepdims=True)
    tables = Learnt(*np.zeros((2, 1, tree.decisions(), 3, CARDS), np.float32))
    weights = np.arange(1, iterations + 1, dtype=np.float32)
    learn(tree, tables, deal, by_bucket.astype(np.float32), weights, np.float32(0))
    mixes = tables.average.transpose(1, 2, 0, 3).astype(float)
    mixes[:, CALL_INDEX] += 1e-60  # Cards in sight have no mix.
    return Strategy(tree, mixes)
