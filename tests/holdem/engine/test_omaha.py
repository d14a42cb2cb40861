import json
import random
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from click.testing import CliRunner

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from gamelab.holdem.ranges.patterns import Pattern, read_pattern
from gamelab.holdem.ranking.classes import strength
from tests.holdem.oracle import chances, small_deck

GAMES = {4: "omaha", 5: "omaha5"}
five = cache(lambda held: strength(sorted(held)))


@cache
def plain_best(hand, board):
    choices = product(combinations(hand, 2), combinations(board, 3))
    return max(five(frozenset(own + shared)) for own, shared in choices)


def plain_odds(ranges, board, deck, playing=None):
    """Every deal and every runout, one by one. Each range is a list of hands."""
    totals, showdowns = np.zeros((len(ranges), 12)), 0
    for hands in product(*ranges):
        held = [card for hand in hands for card in hand]
        if len(set(held)) < len(held):
            continue
        for runout in combinations(set(deck) - {*held, *board}, 5 - len(board)):
            made = [plain_best(hand, tuple(sorted((*board, *runout)))) for hand in hands]
            best = max(made[player] for player in playing or range(len(made)))
            winners = [player for player in playing or range(len(made)) if made[player] == best]
            totals[winners, int(len(winners) > 1)] += 1
            totals[winners, 2] += 1 / len(winners)
            totals[range(len(made)), [3 + own.category for own in made]] += 1
            showdowns += 1
    return totals / showdowns, showdowns


def assert_agrees(texts, ranges, board, deck, dead):
    expected, showdowns = plain_odds(ranges, board, deck)
    question = {"board": cards.names(board), "dead": cards.names(dead)}
    question["game"] = GAMES[len(ranges[0][0])]
    exact = calculate(texts, exact=True, **question)
    assert exact.trials == showdowns
    assert np.array([chances(odds) for odds in exact.players]) == pytest.approx(expected)
    sampled = calculate(texts, trials=40_000, seed=1, **question)
    found = np.array([chances(odds) for odds in sampled.players])
    assert found == pytest.approx(expected, abs=0.012)
    assert not found[expected == 0].any()


@pytest.mark.parametrize("seed", range(16))
def test_known_hands_agree_with_the_plain_ranker(seed):
    rng = random.Random(seed)
    size, players, shown = rng.choice([4, 5]), rng.choice([2, 3]), [0, 3, 4, 5, 1, 2][seed % 6]
    deck, dead = small_deck(rng, size * players + 8)
    hands = [tuple(deck[5 + size * at : 5 + size * (at + 1)]) for at in range(players)]
    texts = list(map(cards.names, hands))
    assert_agrees(texts, [[hand] for hand in hands], deck[:shown], deck, dead)


def test_patterns_and_partly_known_hands_agree_with_the_plain_ranker():
    deck = cards.read_cards("AsAhAd KsKh QsQh Js Ts9s 2h3h4h 8s")
    dead, board = set(cards.DECK) - set(deck), cards.read_cards("Ts9s2h3h")
    hands = list(combinations(set(deck) - set(board), 4))
    aces = [hand for hand in hands if sum(card % 13 == 12 for card in hand) >= 2]
    kings = [
        hand for hand in hands if {*cards.read_cards("Ks")} < {*hand} and {10, 23, 36, 49} & {*hand}
    ]
    partly = [hand for hand in hands if set(cards.read_cards("QsJs")) < set(hand)]
    assert_agrees(["AA**", "KsQ**"], [aces, kings], board, deck, dead)
    assert_agrees(["QsJs**", "random"], [partly, hands], board, deck, dead)


def test_the_published_match():
    first, _ = (result := calculate(["AhAsKhKs", "JdTd9c8c"], game="omaha")).players
    assert (result.method, result.trials) == ("exact", 1_086_008)
    assert (first.win * 1_086_008, first.tie * 1_086_008) == pytest.approx((667_649, 86))


def test_one_card_of_a_suit_makes_no_flush_and_the_board_does_not_play():
    result = calculate(["AhKsQd3c", "2h3h7c8d"], "4h9hJhQh5s", game="omaha")
    assert [odds.equity for odds in result.players] == [0, 1]
    result = calculate(["AhKsQd3c", "2h2s7c8d"], "9c9h9s9d5s", game="omaha")
    assert result.players[0].hand_ranks["three_of_a_kind"] == 1
    assert result.players[1].hand_ranks["full_house"] == 1


@pytest.mark.parametrize("method", [{"exact": True}, {"trials": 200_000, "seed": 1}])
def test_a_pattern_outside_a_side_pot_still_holds_its_cards(method):
    deck = cards.read_cards("AsAhAd KsKhKd QsQh JsJh Ts9s8d 2h3h4h 7c7d 5c")
    dead, board = set(cards.DECK) - set(deck), cards.read_cards("Ts9s2h")
    known = [[cards.read_cards("KsKhQsJh")], [cards.read_cards("QhJs8d3h")]]
    aces = [
        hand
        for hand in combinations(set(deck) - set(board), 4)
        if sum(card % 13 == 12 for card in hand) >= 2
    ]
    main, side = (
        plain_odds([*known, aces], board, deck, among)[0][:, 2] for among in (None, [0, 1])
    )
    texts = ["KsKhQsJh", "QhJs8d3h", "AA**"]
    result = calculate(
        texts, cards.names(board), cards.names(dead), game="omaha", stacks=[30, 30, 10], **method
    )
    assert [odds.expected for odds in result.players] == pytest.approx(
        30 * main + 40 * side, abs=0.25
    )


@pytest.mark.parametrize(
    "text", ["AhKh**", "ah kh xx", "A♥ K♥ ?? ??", "[Ah, Kh, Xx, Xx]", "AhKh??", "*Ah*Kh"]
)
def test_a_partly_known_hand_reads_the_same_however_it_is_written(text):
    assert read_pattern(text, 4) == Pattern(cards.read_cards("AhKh"))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AA**", 6961),
        ("AAxx", 6961),
        ("AAKK", 36),
        ("AAKKds", 6),
        ("AAKK ss", 24),
        ("AKQ10r", 24),
        ("AdAsKdKs", 1),
    ],
)
def test_a_pattern_holds_as_many_hands_as_it_should(text, count):
    assert len(read_pattern(text, 4).hands(4, 0)) == count


@pytest.mark.parametrize(
    ("players", "game", "complaint"),
    [
        (["AhKh", "random"], "omaha", "Seat 1: a hand has 4 cards, not 2"),
        (["AhKhQhJh", "random"], "omaha5", "5 cards, not 4"),
        (["AhKhQhJh", "Ah***"], "omaha", "Ah is already in seat 1"),
        (["AhAhQhJh", "random"], "omaha", "Ah is used twice"),
        (["QQ+", "random"], "omaha", "not part of an Omaha hand"),
        (["AAAAds", "random"], "omaha", "no hand matches"),
        (["AhAsAd2c", "AA**"], "omaha", "no hand of this pattern is left"),
        (["AA**"] * 3, "omaha", "Seat 3: this pattern can rarely or never"),
        (["random"] * 10, "omaha5", "2 to 9 players"),
        (["random"] * 2, "Omaha Hi/Lo", "hi-lo is not supported"),
        (["random"] * 2, "omaha8", "hi-lo is not supported"),
        (["random"] * 2, "stud", "holdem, omaha or omaha5"),
    ],
)
def test_what_cannot_be_dealt_is_refused_by_name(players, game, complaint):
    with pytest.raises(BadInput, match=complaint):
        calculate(players, game=game)


def test_the_command_takes_a_game():
    words = [
        "equity",
        "--game",
        "omaha5",
        "AhAsKhKs2c",
        "QQ***",
        "--players",
        "3",
        "--board",
        "2d7h9s",
        "--trials",
        "5000",
    ]
    assert len(json.loads(CliRunner().invoke(holdem, [*words, "--json"]).output)["players"]) == 3
    said = CliRunner().invoke(holdem, words).output
    assert "108,336 hands: every hand with Q Q" in said
