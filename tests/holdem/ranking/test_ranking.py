import random
from collections import Counter
from itertools import chain, combinations

import numba
import numpy as np
import pytest

from gamelab.cards import read_cards
from gamelab.holdem.engine import runouts
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranking import classes, seven_cards
from gamelab.holdem.ranking.classes import CODES, best_strength, strength
from gamelab.holdem.ranking.five_cards import classify
from tools.holdem_tables import classes_csv


def test_the_file_is_what_the_plain_ranker_writes():
    assert classes.classes_file().read_text() == classes_csv()
    counts = Counter(CODES[each.category] for each in classes.all_classes())
    assert list(counts.items()) == [
        ("SF", 10), ("4K", 156), ("FH", 156), ("F", 1277), ("S", 10),
        ("3K", 858), ("2P", 858), ("1P", 2860), ("HC", 1277),
    ]  # fmt: skip


def test_every_five_card_hand_agrees_with_the_plain_ranker():
    hands = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.uint8).reshape(-1, 5)
    assert len(hands) == 2_598_960
    # The plain ranker sees only the ranks and whether the suits match: ask it once for each.
    looks = 2 * seven_cards.RANK_KEYS[hands % 13].sum(axis=1) + (
        hands[:, 0] // 13 == hands[:, 4] // 13
    )
    _, firsts, alike = np.unique(looks, return_index=True, return_inverse=True)
    numbers = {each: number for number, each in enumerate(classes.all_classes(), 1)}
    expected = np.array([numbers[strength(hand)] for hand in hands[firsts].tolist()])
    assert (classify(hands) == expected[alike]).all()


def test_every_seven_card_hand_gives_the_textbook_counts():
    @numba.njit
    def count(grown, first, plain, flush, pairs, found):
        for a in range(52):
            for b in range(a):
                for c in range(b):
                    for d in range(c):
                        for e in range(d):
                            pattern = board = 0
                            for card in (a, b, c, d, e):
                                pattern = grown[pattern, card % 13]
                                board |= 1 << card
                            row, shift = plain[pattern - first], 13 * (c // 13)
                            for f in range(e):
                                for g in range(f):
                                    suited = (board | 1 << f | 1 << g) >> shift & 0x1FFF
                                    found[max(row[pairs[f, g]], flush[suited]) >> 12] += 1

    patterns, found = seven_cards.patterns(), np.zeros(9, np.int64)
    pairs = combos.RANK_PAIR[combos.COMBO]
    count(patterns.grown, patterns.firsts[5], *seven_cards.values(), pairs, found)
    assert found.tolist() == [
        23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020,
        4_047_644, 3_473_184, 224_848, 41_584,
    ]  # fmt: skip


def test_seven_card_values_sort_hands_as_the_plain_ranker_does():
    def value(seven):
        plain, flush = seven_cards.values()
        board = seven_cards.pattern_keys(5).searchsorted(runouts.pattern_key(seven[:5]))
        unsuited = plain[board, combos.RANK_PAIR[combos.COMBO[seven[5], seven[6]]]]
        return max(unsuited, *(flush[runouts.in_suit(seven, suit)] for suit in range(4)))

    rng = random.Random(1)
    hands = [rng.sample(range(rng.choice([26, 52])), 7) for _ in range(1000)]
    ranked = sorted({(best_strength(hand), value(hand)) for hand in hands})
    values = [value for _, value in ranked]
    assert values == sorted(set(values))
    assert len(ranked) == len(dict(ranked))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ah2d3c4d5hKc9s", "Five-high straight"),
        ("QhKdAc2d3h", "Ace high"),
        ("AsAd8s8d5h5c2d", "Two pair, aces and eights"),
        ("6s6d6hKcKd", "Full house, sixes over kings"),
        ("AsKsQsJsTs", "Royal flush"),
        ("7s7d", "Pair of sevens"),
    ],
)
def test_hands_are_named(text, words):
    assert best_strength(read_cards(text)).words == words
