"""The betting between two players, flattened into tables that a kernel can walk.

The tables are in sequence form. A player's moves so far in the hand are one *row*, which holds a
figure for each hole card. A decision has three rows of its own, for fold, call and bet.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.rules.hand_state import BET_INDEX, FOLD_INDEX, legal_moves

Line = tuple[int, ...]
"""The moves made since the start of a subgame."""

Rows = tuple[int, int]
"""The row that each player has reached."""


class Round(NamedTuple):
    """One round's betting, from one or more starts. Start n has the rows 2n and 2n + 1."""

    decisions: Ints
    """Who acts, their row before, their first row after, whether they can fold, and can bet."""
    folds: Ints
    """Each player's row where a fold ends the hand."""
    fold_wins: Floats
    """What the first player wins by each fold."""
    calls: Ints
    """Each player's row where the round ends with both still in."""
    call_stakes: Floats
    rows: int


class Decision(NamedTuple):
    player: int
    row: int
    """Its first row."""
    rival_row: int
    moves: list[int]
    stake: float
    """What folding would lose."""


class Tree(NamedTuple):
    now: Round
    later: Round
    """Starts once from each call of `now`. After the last round, it is only showdowns."""
    decisions: dict[Line, Decision]
    """Those of `now`."""


def grow(stakes: Sequence[float], player: int, owes: bool, last_round: bool) -> Tree:
    """The rest of a hand in which each bet moves the stake on to the next of `stakes`."""
    now = _Builder(stakes, starts=1)
    now.decide((), (0, 1), player, int(owes), owes)
    later = _Builder(stakes, starts=len(now.calls))
    for start, (_, level) in enumerate(now.calls):
        rows = (2 * start, 2 * start + 1)
        if last_round or level == len(stakes) - 1:
            later.calls.append((rows, level))
        else:
            later.decide((), rows, 0, level, owes=False)
    return Tree(now.finish(), later.finish(), now.by_line)


class _Builder:
    def __init__(self, stakes: Sequence[float], starts: int) -> None:
        self.stakes = stakes
        self.rows = 2 * starts
        self.decisions: list[tuple[int, int, int, bool, bool]] = []
        self.by_line: dict[Line, Decision] = {}
        self.folds: list[tuple[Rows, float]] = []
        self.calls: list[tuple[Rows, int]] = []

    def decide(self, line: Line, rows: Rows, player: int, level: int, owes: bool) -> None:
        """Add a decision and all that follows it in the round."""
        first, can_bet = self.rows, level + 1 < len(self.stakes)
        self.rows += 3
        self.decisions.append((player, rows[player], first, owes, can_bet))
        moves, paid = legal_moves(owes, can_bet), self.stakes[level - owes]
        self.by_line[line] = Decision(player, first, rows[1 - player], moves, paid)
        for move in moves:
            after = (rows[0], first + move) if player else (first + move, rows[1])
            if move == FOLD_INDEX:
                self.folds.append((after, paid if player else -paid))
            elif move == BET_INDEX:
                self.decide((*line, move), after, 1 - player, level + 1, owes=True)
            elif player == 0 and not owes:
                self.decide((*line, move), after, 1, level, owes=False)
            else:
                self.calls.append((after, level))

    def finish(self) -> Round:
        return Round(
            np.array(self.decisions, np.int64).reshape(-1, 5),
            np.array([rows for rows, _ in self.folds], np.int64).reshape(-1, 2),
            np.array([won for _, won in self.folds], np.float32),
            np.array([rows for rows, _ in self.calls], np.int64),
            np.array([self.stakes[level] for _, level in self.calls], np.float32),
            self.rows,
        )
