"""The best reply to one monkey's fixed rule, over every hole card and every way for cards to fall.

A *board* is both players' up cards. On each board the monkey's hole cards fall into a few *groups*,
within which it plays alike. So a range is a weight for each group, and one walk through a round's
betting serves every board at once. A *level* is a place in the list of stakes: each bet moves the
hand up one.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Sequence
from functools import cache
from itertools import pairwise, permutations

import numpy as np

from gamelab.arrays import Bytes, Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, TO_COME
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.bots.odds import move_for
from gamelab.monkeystud.coaching import fixed_rules
from gamelab.monkeystud.coaching.fixed_rules import ABACUS, BLIND, PIP
from gamelab.monkeystud.rules.hand_state import (
    BET_INDEX,
    CALL_INDEX,
    FIRST_ROUND,
    FOLD_INDEX,
    LAST_ROUND,
    Turn,
)

Value = Floats | float
"""The chips that I end the hand up on each board, times the weight of the monkey's range there."""
Weights = tuple[float, ...]
"""A range, as a weight for each group."""

OUTCOMES = 3
"""A hole card's *code* is OUTCOMES × its group, plus 0 if I lose to it, 1 for a tie and 2 for a
win. Before the last round it adds nothing."""
DEALT = 255
"""The code of a hole card that is on the board."""
PAIRS_AT_ONCE = 28
"""How many ways for the second cards to fall are worked through between two yields."""


def exact_worths(spot: Spot, bot: str, holes: Floats) -> Generator[None, None, Floats]:
    """The chips that each move gains over giving up the pot, if I play perfectly from then on
    against a monkey with this range of `holes`. NaN for a move that makes no difference."""
    turn = spot.turn
    rule, level = _Rule(bot, turn), int(turn.to_call > 0)
    codes, deck = OUTCOMES * rule.groups_now(spot), odds.unseen(spot.ups, spot.hole).nonzero()[0]
    now: _Round
    if turn.round == LAST_ROUND:
        codes += (2 * odds.shares(spot)).astype(np.uint8)
        now = _Round(rule, [codes[None, None]], holes[None], len(deck))
    else:
        now = _EarlyRound(rule, codes[None, None], holes[None], len(deck))
        now.my_moves(rule.any_group, level, turn.to_call > 0)
        pairs = np.array(list(permutations(deck, 2)))
        batches = len(pairs) // PAIRS_AT_ONCE if turn.round == FIRST_ROUND else 1
        for batch in np.array_split(pairs, batches):
            now.add_boards(rule.later_codes(spot, batch))
            yield None
    worths = np.full(3, np.nan)
    for move, value in now.my_moves(rule.any_group, level, turn.to_call > 0).items():
        worths[move] = np.sum(value) + spot.paid[turn.seat]
    return worths


class _Rule:
    """The stakes still to play for, and how the monkey plays them with each group of hole cards."""

    def __init__(self, bot: str, turn: Turn) -> None:
        self.bot, self.dead, self.i_open = bot, turn.dead, turn.position == 0
        self.stakes = turn.stakes(most_raises=turn.cap)
        self._prices = [
            0.0,
            *((high - low) / (2 * high + self.dead) for low, high in pairwise(self.stakes)),
        ]
        """What a call costs at each level, as a share of the pot."""
        self._group_of_equity = cache(self._ask_abacus)
        examples = (*self._prices, *np.linspace(0, 1, 21).tolist())
        self._equities = {self._group_of_equity(equity): equity for equity in examples}
        """For each of Abacus's groups, an equity that belongs to it."""
        self.any_group = (1.0,) * {PIP: 3, ABACUS: len(self._equities)}.get(bot, 1)
        self.chances = cache(self._chances)

    def groups_now(self, spot: Spot) -> Bytes:
        rival = spot.turn.rivals[0]
        if self.bot == ABACUS:
            return self._groups(fixed_rules.equity_by_hole(spot, spot.turn._replace(seat=rival)))
        if self.bot == PIP:
            return fixed_rules.pips_move_by_hole(spot.ups[rival])
        return np.zeros(CARDS, np.uint8)

    def later_codes(self, spot: Spot, pairs: Ints) -> list[Bytes]:
        """For each round to come, the code of each [earlier board, next cards, hole card]. From
        the first round, it covers only these `pairs` of second cards, mine first."""
        turn, pool = spot.turn, odds.unseen(spot.ups).nonzero()[0]
        boards = np.array([[spot.ups[turn.seat], spot.ups[turn.rivals[0]]]])
        if turn.round == FIRST_ROUND:
            boards = np.dstack([boards.repeat(len(pairs), axis=0), pairs])
        rivals_holes = len(pool) - 2 * (LAST_ROUND - turn.round) - 1
        by_score = np.zeros(0, np.uint8)
        if self.bot == ABACUS:
            by_score = self._groups(np.arange(2 * rivals_holes + 1) / 2 / rivals_holes)
        by_cards = fixed_rules.pips_moves()
        if self.bot != PIP:
            by_cards = np.zeros(by_cards.shape, np.uint8)
        last, equities = _last_round(odds.grades(), spot.hole, boards, pool, by_cards, by_score)
        if turn.round > FIRST_ROUND:
            return [last]
        if self.bot == ABACUS:
            second = OUTCOMES * self._groups(equities)
        else:
            second = OUTCOMES * by_cards[boards[:, 1, 0], boards[:, 1, 1], :CARDS, TO_COME]
        np.put_along_axis(second, pairs, DEALT, axis=1)
        return [second[None], last]

    def _chances(self, level: int, owes: bool) -> Floats:
        """The chance of each [move, group]."""
        if self.bot == ABACUS:
            equities = [self._equities[group] for group in sorted(self._equities)]
            price = self._prices[level] if owes else 0.0
            chances = np.eye(3)[[move_for(equity, 2, price) for equity in equities]].T
        else:
            chances = np.eye(3) if self.bot == PIP else np.array(BLIND[self.bot], float)[:, None]
        return fixed_rules.as_played(chances, owes, level + 1 < len(self.stakes))

    def _groups(self, equities: Floats) -> Bytes:
        groups = [self._group_of_equity(equity) for equity in equities.ravel().tolist()]
        return np.array(groups, np.uint8).reshape(equities.shape)

    def _ask_abacus(self, equity: float) -> int:
        """Number a group by the prices that Abacus would pay, and whether it bets and raises."""
        opens, *replies = (move_for(equity, 2, price) for price in sorted(set(self._prices)))
        pays = sum(reply != FOLD_INDEX for reply in replies)
        return pays + (opens == BET_INDEX) + (BET_INDEX in replies)


class _Round:
    """One round's betting on many boards. `codes` are this round's and those of the later ones,
    `reach` is the weight of each [earlier board, hole card] as the round opens, and `unseen` is
    how many cards I have not seen."""

    def __init__(self, rule: _Rule, codes: Sequence[Bytes], reach: Floats, unseen: int) -> None:
        self._rule, self._codes, self._reach, self._unseen = rule, codes, reach, unseen
        self._held, self._won = _tally(codes[0], reach, len(rule.any_group))
        """By [group, board]: the range's weight, and my share of it at a showdown."""
        self._occurs = self._held.any(axis=1)
        self._weighed: dict[Weights, tuple[Floats, Floats]] = {}
        self._later: dict[Weights, _Round] = {}
        self._openings: dict[int, Value] = {}

    def my_moves(self, weights: Weights, level: int, owes: bool) -> dict[int, Value]:
        rule, values = self._rule, dict[int, Value]()
        if owes:
            values[FOLD_INDEX] = -rule.stakes[level - 1] * self._weigh(weights)[0]
        if owes or not rule.i_open:
            values[CALL_INDEX] = self.ended(weights, level)
        else:
            values[CALL_INDEX] = self._its_turn(weights, level, owes=False)
        if level + 1 < len(rule.stakes):
            values[BET_INDEX] = self._its_turn(weights, level + 1, owes=True)
        return values

    def ended(self, weights: Weights, level: int) -> Value:
        """The value once this round's betting has ended at a level."""
        if len(self._codes) == 1:
            (held, won), stake = self._weigh(weights), self._rule.stakes[level]
            return (2 * stake + self._rule.dead) * won - stake * held
        if weights not in self._later:
            by_code = np.zeros(DEALT + 1)
            by_code[: OUTCOMES * len(weights)] = np.repeat(weights, OUTCOMES)
            reach = (self._reach[:, None] * by_code[self._codes[0]]).reshape(-1, CARDS)
            self._later[weights] = _Round(self._rule, self._codes[1:], reach, self._unseen - 2)
        return self._later[weights].opening(level)

    def opening(self, level: int) -> Value:
        """The value on each earlier board, just before this round's cards are dealt."""
        if level not in self._openings:
            first = self._my_turn if self._rule.i_open else self._its_turn
            value = first(self._rule.any_group, level, False) + np.zeros(self._held.shape[1])
            ways = (self._unseen + 1) * self._unseen  # For the two cards, given its hole card.
            self._openings[level] = value.reshape(len(self._reach), -1).sum(axis=1) / ways
        return self._openings[level]

    def _my_turn(self, weights: Weights, level: int, owes: bool) -> Value:
        best, *others = self.my_moves(weights, level, owes).values()
        for value in others:
            best = np.maximum(best, value)
        return best

    def _its_turn(self, weights: Weights, level: int, owes: bool) -> Value:
        rule = self._rule
        after: dict[int, Callable[[Weights], Value]] = {
            FOLD_INDEX: lambda left: (rule.stakes[level - 1] + rule.dead) * self._weigh(left)[0],
            CALL_INDEX: lambda left: (
                self.ended(left, level) if owes or rule.i_open else self._my_turn(left, level, owes)
            ),
            BET_INDEX: lambda left: self._my_turn(left, level + 1, owes=True),
        }
        value: Value = 0.0
        for move, left in enumerate((rule.chances(level, owes) * weights * self._occurs).tolist()):
            # Scaled to a largest weight of 1, ranges that differ only in size share their work.
            if size := max(left):
                value = value + size * after[move](tuple(weight / size for weight in left))
        return value

    def _weigh(self, weights: Weights) -> tuple[Floats, Floats]:
        if weights not in self._weighed:
            by_group = np.array(weights, self._held.dtype)
            self._weighed[weights] = by_group @ self._held, by_group @ self._won
        return self._weighed[weights]


class _EarlyRound(_Round):
    """The round that is being played, when the later boards may be too many to hold at once.

    A first walk through its betting lists the ways that it can end. Their values are then added up
    a batch of boards at a time.
    """

    def __init__(self, rule: _Rule, codes: Bytes, reach: Floats, unseen: int) -> None:
        super().__init__(rule, [codes], reach, unseen)
        self._ends: dict[tuple[Weights, int], Value] = defaultdict(float)

    def ended(self, weights: Weights, level: int) -> Value:
        return self._ends[weights, level]

    def add_boards(self, later_codes: Sequence[Bytes]) -> None:
        batch = _Round(self._rule, [*self._codes, *later_codes], self._reach, self._unseen)
        for end in self._ends:
            self._ends[end] += batch.ended(*end)


@kernel
def _tally(codes: Bytes, reach: Floats, groups: int) -> tuple[Floats, Floats]:
    earlier, pairs, _ = codes.shape
    held, won = np.zeros((2, groups, earlier * pairs), np.float32)
    for board in range(earlier):
        for hole in reach[board].nonzero()[0]:
            weight = reach[board, hole]
            for pair in range(pairs):
                code = codes[board, pair, hole]
                if code != DEALT:
                    held[code // OUTCOMES, board * pairs + pair] += weight
                    won[code // OUTCOMES, board * pairs + pair] += weight * (code % OUTCOMES) / 2
    return held, won


@inlined
def _points(grade: int, other: int) -> int:
    return int(grade > other) + int(grade >= other)


@kernel
def _last_round(
    grades: Ints, my_hole: int, boards: Ints, pool: Ints, by_cards: Bytes, by_score: Bytes
) -> tuple[Bytes, Floats]:
    """The code of each [second-round board, last cards, hole card], and Abacus's equity with each
    [second-round board, hole card].

    Abacus's group comes from its score: 2 for each hole card of mine that it beats, and 1 for a
    tie. It cannot see my hole card, so that is in the `pool`. For others, `by_score` is empty.
    """
    size = len([card for card in pool if card != boards[0, 0, 1] and card != boards[0, 1, 1]])
    codes = np.full((len(boards), (size - 1) * (size - 2), CARDS), DEALT, np.uint8)
    scores, points_for = np.zeros((len(boards), CARDS)), np.empty(GRADES, np.int64)
    for board in range(len(boards)):
        (my_first, my_second), (its_first, its_second) = boards[board]
        cards = np.array([card for card in pool if card != my_second and card != its_second])
        pair = 0
        for my_last in cards:
            mine = grades[my_first, my_second, my_last]
            points_for[:] = 0
            for card in cards:
                points_for[mine[card]] += card != my_last
            below = 0
            for grade in range(GRADES):
                below, points_for[grade] = below + points_for[grade], 2 * below + points_for[grade]
            for its_last in cards:
                if its_last == my_last:
                    continue
                its, groups = grades[its_first, its_second, its_last], by_cards[its_first]
                can_fall = my_last != my_hole and its_last != my_hole
                for hole in cards:
                    if hole in (my_last, its_last):
                        continue
                    grade, group = its[hole], groups[its_second, its_last, hole]
                    if len(by_score):
                        blocked = _points(grade, mine[hole]) + _points(grade, mine[its_last])
                        scores[board, hole] += points_for[grade] - blocked
                        group = by_score[points_for[grade] - blocked]
                    if can_fall:
                        codes[board, pair, hole] = OUTCOMES * group + _points(mine[my_hole], grade)
                pair += can_fall
    return codes, scores / (2 * (size - 1) * (size - 2) * (size - 3))
