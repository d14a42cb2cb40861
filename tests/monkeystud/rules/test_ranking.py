import csv
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

import monkeystud
from gamelab.monkeystud.rules import ranking

DATA = Path(__file__).parent / "data"


def cards(text):
    return [ranking.CARD_NUMBER[card] for card in text.split()]


def test_every_triple_has_the_originals_value():
    with (DATA / "hand_values.csv").open(newline="") as file:
        rows = list(csv.reader(file))[1:]
    assert len(rows) == 4960
    for *texts, value in rows:
        three = monkeystud.str_to_hand(",".join(texts))
        assert ranking.value(*three) == monkeystud.hand_value(three[::-1]) == int(value)


def test_the_classes_have_their_textbook_counts():
    values = [ranking.value(*three) for three in combinations(ranking.DECK, 3)]
    counts = Counter(map(ranking.hand_class, values))
    assert [counts[each] for each in range(6)] == [3000, 1344, 360, 200, 32, 24]
    assert len(set(values)) == 176


@pytest.mark.parametrize(
    ("held", "name"),
    [
        ("7c 7d", "Pair of 7s"),
        ("4c 9c", "High card 9-4"),
        ("8c 9d 2h", "High card 9-8-2"),
        ("9h 4c 4d 2s", "Pair of 4s"),
        ("5c 5d 6d 7h", "Straight to the 7"),
        ("2c 5c 9c 9d", "Flush 9-5-2"),
        ("8c 8d 8h 9c", "Trip 8s"),
        ("7s 8s 9s 2s", "Straight flush to the 9"),
    ],
)
def test_hands_are_named_by_their_best_three(held, name):
    assert ranking.name_hand(cards(held)) == name


@pytest.mark.parametrize(
    ("held", "value", "words"),
    [
        ("9c 7d 4h", 0x00000752, "high card (9, 7, 4)"),
        ("4c 4d 9h", 0x12000722, "pair of 4's (9, 4, 4)"),
        ("5c 6d 7h", 0x25000000, "straight to the 7"),
        ("2c 5c 9c", 0x30000730, "flush (9, 5, 2)"),
        ("8c 8d 8h", 0x46000000, "trip 8's"),
        ("7s 8s 9s", 0x57000000, "straight flush to the 9"),
    ],
)
def test_the_helpers_word_values_as_the_original_does(held, value, words):
    assert monkeystud.best_hand_value(cards(held)) == value
    assert monkeystud.hand_value_str(value) == words


def test_the_helpers_keep_the_originals_quirks():
    m = monkeystud
    assert (m.CHIPS_START, m.MAX_SEATS, m.RANKS, m.SUITS, m.INVALID_CARD) == (1000, 8, 8, 4, 136)
    assert list(range(6)) == [m.HIGH, m.PAIR, m.STR, m.FLUSH, m.TRIP, m.STRF]
    assert (m.make_card(7, 3), m.rank_suit(136), m.card_str(136)) == (59, (17, 0), "xx")
    assert m.str_to_card("xx") == m.INVALID_CARD == 136
    assert (m.hand_str([]), m.hand_str([59, 0]), m.str_to_hand(" 9s , 2c")) == (
        "",
        "9s,2c",
        [59, 0],
    )
    assert m.hand_value([0, 9, 26, 1]) == m.hand_value([0, 9, 26])
    assert m.hand_value([136, 0, 8]) > 0
    assert m.best_hand_value([0, 8]) is m.hand_value_str(6 << 28) is None
    deck = m.new_deck()
    assert deck[:9] == [0, 8, 16, 24, 32, 40, 48, 56, 1]
    assert m.shuffle(deck) is deck
    assert sorted(deck) == sorted(m.new_deck()) != deck
    for helper, argument, error in (
        (m.rank_str, 8, IndexError),
        (m.suit_str, 4, IndexError),
        (m.str_to_card, "2C", KeyError),
        (m.str_to_hand, "", IndexError),
        (m.hand_value, [0, 8], IndexError),
    ):
        with pytest.raises(error):
            helper(argument)
