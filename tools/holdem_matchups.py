"""Write the push-or-fold solver's table of showdowns again: `python -m tools.holdem_matchups`.

Two hands are counted exactly. Three are sampled, 64 boards to a machine word, and then projected on
the few mixtures of hands that explain most of the table (a Tucker decomposition).
"""

from itertools import combinations_with_replacement

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.holdem import calculate
from gamelab.holdem.engine.bits import bit_count
from gamelab.holdem.pushfold import matchups
from gamelab.holdem.ranges import combos, top_percent
from gamelab.holdem.ranking import seven_cards
from gamelab.jit import kernel
from gamelab.paths import atomic_write

HANDS = 169
BOARDS, BATCH = 1 << 18, 1 << 13
TILT_BOARDS = 1 << 15
MIXTURES = 56


def heads_up_wins() -> Floats:
    """The chance that each hand beats each other one outright."""
    wins = np.zeros((HANDS, HANDS))
    for one, other in combinations_with_replacement(range(HANDS), 2):
        names = [combos.cell_name(one), combos.cell_name(other)]
        first, second = calculate(names, exact=True, threads=1).players
        wins[one, other], wins[other, one] = first.win, second.win
    return wins


def board_tilts(boards: int, random: np.random.Generator) -> Floats:
    """By rank and two hands: how the first one's winning varies with that rank's cards on the
    board, as a covariance."""
    sums = np.zeros((2, HANDS, HANDS, 14))
    for _ in range(boards // BATCH):
        shown, (values, others, _), (masks, other_masks, _) = _deal(random)
        counts = np.column_stack((np.eye(13)[shown % 13].sum(axis=1), np.ones(BATCH))).astype(
            np.float32
        )
        for hand, (own, held) in enumerate(zip(values, masks, strict=True)):
            dealt = (own > 0) & (others > 0) & (held & other_masks == 0)
            sums[:, hand] += np.array([dealt & (own > others), dealt], np.float32) @ counts
    wins, every = np.moveaxis(sums / sums[1, :, :, 13:], 3, 1)
    return np.asarray(wins[:13] - wins[13] * every[:13])


def three_way_chances(boards: int, random: np.random.Generator) -> Floats:
    """For three hands drawn apart, the chance that they share no card and finish in each of the
    four ways that `matchups.SHAPES` lists."""
    counts = np.zeros((4, HANDS, HANDS, HANDS), np.int32)
    for _ in range(boards // BATCH):
        _count_finishes(*_compare(random), counts)
    dealt = matchups.in_every_order(counts).sum(axis=0)
    return np.asarray(counts * (_fitting() / dealt.clip(1)))


def compress(chances: Floats, mixtures: int) -> tuple[Floats, Floats]:
    """A basis of mixtures of hands, and the table in terms of it.

    A strong hand is most of a narrow range, so its errors count for more.
    """
    order = top_percent.top_cells(100)
    weights = np.empty(HANDS)
    weights[order] = np.sqrt(combos.CELL_SIZES[order] / combos.CELL_SIZES[order].cumsum())
    weighted = np.einsum("sabc,a,b,c->sabc", chances, weights, weights, weights, optimize=True)
    unfolded = (np.moveaxis(weighted, axis, 0).reshape(HANDS, -1) for axis in (1, 2, 3))
    basis = np.linalg.eigh(sum(each @ each.T for each in unfolded))[1][:, : -mixtures - 1 : -1]
    core = np.einsum("sabc,ai,bj,ck->sijk", weighted, basis, basis, basis, optimize=True)
    return basis / weights[:, None], core


def _deal(random: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """A batch of boards; and by place, hand and board, a combo's value and mask. A combo that the
    board blocks has the value 0."""
    boards = random.random((BATCH, 52)).argsort(axis=1)[:, :5]
    board_masks = (1 << boards).sum(axis=1)
    # Each place at the table has a combo of its own, so that a hand can meet itself.
    held = np.array([[random.choice(each, BATCH) for each in combos.CELL_COMBOS] for _ in range(3)])
    plain, flush = seven_cards.values()
    patterns = seven_cards.pattern_keys(5).searchsorted(seven_cards.RANK_KEYS[boards % 13].sum(1))
    masks = combos.MASKS[held]
    values = plain[patterns, combos.RANK_PAIR[held]]
    for suit in range(4):
        values = np.maximum(values, flush[(masks | board_masks) >> 13 * suit & 0x1FFF])
    values[masks & board_masks != 0] = 0
    return boards, values, masks


def _compare(random: np.random.Generator) -> tuple[Ints, Ints, Ints]:
    """Compare the first place with the second, the second with the third, and the outer two."""
    _, values, masks = _deal(random)
    first, second, third = (
        _bits(values[one], masks[one], values[other], masks[other])
        for one, other in ((0, 1), (1, 2), (0, 2))
    )
    return first, second, third


@kernel
def _bits(values: Ints, masks: Ints, other_values: Ints, other_masks: Ints) -> Ints:
    """For each two hands, a bit for each board on which the first wins, and on which they tie."""
    bits = np.zeros((2, HANDS, HANDS, BATCH // 64), np.int64)
    for a in range(HANDS):
        for b in range(HANDS):
            for word in range(BATCH // 64):
                wins = ties = 0
                for bit in range(64):
                    at = 64 * word + bit
                    own, other = values[a, at], other_values[b, at]
                    dealt = (other > 0) & (masks[a, at] & other_masks[b, at] == 0)
                    wins |= (dealt & (own > other)) << bit
                    ties |= (dealt & (own == other)) << bit
                bits[0, a, b, word], bits[1, a, b, word] = wins, ties
    return bits


@kernel
def _count_finishes(first: Ints, second: Ints, outer: Ints, counts: Ints) -> None:
    for a in range(HANDS):
        for b in range(HANDS):
            for c in range(HANDS):
                apart = top_tie = low_tie = all_tie = 0
                for word in range(BATCH // 64):
                    above = outer[0, a, c, word]
                    apart += bit_count(first[0, a, b, word] & second[0, b, c, word] & above)
                    top_tie += bit_count(first[1, a, b, word] & second[0, b, c, word] & above)
                    low_tie += bit_count(first[0, a, b, word] & second[1, b, c, word] & above)
                    all_tie += bit_count(
                        first[1, a, b, word] & second[1, b, c, word] & outer[1, a, c, word]
                    )
                for shape, found in enumerate((apart, top_tie, low_tie, all_tie)):
                    counts[shape, a, b, c] += found


def _fitting() -> Floats:
    """The chance that a combo of each of three hands share no card."""
    apart = (combos.MASKS[:, None] & combos.MASKS == 0).astype(np.float32)
    shares = (np.eye(HANDS)[combos.CELL] / combos.CELL_SIZES).astype(np.float32)
    # Suits are alike, so one combo stands for its hand.
    left = (shares * apart[each[0], :, None] for each in combos.CELL_COMBOS)
    return np.array([each.T @ apart @ each for each in left])


def write(wins: Floats, tilts: Floats, chances: Floats) -> None:
    basis, core = compress(chances, MIXTURES)
    with atomic_write(matchups.FILE) as file:
        np.savez_compressed(
            file,
            wins=wins.astype(np.float32),
            tilts=np.round(tilts / matchups.TILT_STEP).astype(np.int8),
            basis=basis.astype(np.float32),
            core=np.round(core / matchups.STEP).astype(np.int32),
        )


if __name__ == "__main__":
    write(
        heads_up_wins(),
        board_tilts(TILT_BOARDS, np.random.default_rng(1)),
        three_way_chances(BOARDS, np.random.default_rng(0)),
    )
