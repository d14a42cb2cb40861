"""A two-player game solved by linear programming. It shares no code with the solver.

The engine plays out every deal and every line, which gives a payoff for each pair of sequences.
"""

from collections import defaultdict

import numpy as np
from scipy import sparse
from scipy.optimize import linprog


class Oracle:
    """`deals` are (weight, function that deals the hand). Wins are the first of the `players`'."""

    def __init__(self, deals, players):
        self.players = players
        # For each player: (hole card, history) -> (sequence before, {move: sequence}, line).
        self.decisions = ({}, {})
        self.sizes = [1, 1]
        self._payoffs = defaultdict(float)
        total = sum(weight for weight, _ in deals)
        for weight, deal in deals:
            self._walk(deal, "", (0, 0), weight / total)
        cells = tuple(zip(*self._payoffs, strict=True))
        self.payoff = sparse.csr_array((list(self._payoffs.values()), cells), self.sizes)

    def _walk(self, deal, line, sequences, chance):
        hand = deal()
        for move in line:
            hand.act(move)
        if hand.to_act is None:
            first, second = (hand.chips[player] for player in self.players)
            self._payoffs[sequences] += chance * (first - second) / 2
            return
        me = self.players.index(hand.to_act)
        moves = "F" * (hand.to_call > 0) + "C" + "B" * (hand.to_raise > 0)
        key = (hand.cards(hand.to_act)[0], hand.history)
        if key not in self.decisions[me]:
            numbered = {move: self.sizes[me] + place for place, move in enumerate(moves)}
            self.decisions[me][key] = (sequences[me], numbered, line)
            self.sizes[me] += len(moves)
        for move, sequence in self.decisions[me][key][1].items():
            after = (sequence, sequences[1]) if me == 0 else (sequences[0], sequence)
            self._walk(deal, line + move, after, chance)

    def value(self):
        mine, theirs = self._flow(0), self._flow(1)
        duals = theirs.shape[0]
        answer = linprog(
            -np.eye(1, self.sizes[0] + duals, self.sizes[0])[0],
            A_ub=sparse.hstack([-self.payoff.T, theirs.T]),
            b_ub=np.zeros(self.sizes[1]),
            A_eq=sparse.hstack([mine, sparse.csr_array((mine.shape[0], duals))]),
            b_eq=np.eye(1, mine.shape[0])[0],
            bounds=[(0, None)] * self.sizes[0] + [(None, None)] * duals,
        )
        return -answer.fun

    def best_response(self, me, weigh):
        """The most that `me` wins from a rival who picks moves by `weigh(hole, line, move)`."""
        plan = np.ones(self.sizes[1 - me])
        for (hole, _), (before, moves, line) in self.decisions[1 - me].items():
            weights = np.array([weigh(hole, line, move) for move in moves])
            plan[list(moves.values())] = plan[before] * weights / weights.sum()
        wins, flow = -self.payoff.T @ plan if me else self.payoff @ plan, self._flow(me)
        return -linprog(-wins, A_eq=flow, b_eq=np.eye(1, flow.shape[0])[0]).fun

    def _flow(self, player):
        flow = sparse.lil_array((len(self.decisions[player]) + 1, self.sizes[player]))
        flow[0, 0] = 1
        for row, (before, moves, _) in enumerate(self.decisions[player].values(), 1):
            flow[row, before] = -1
            for sequence in moves.values():
                flow[row, sequence] = 1
        return flow.tocsr()
