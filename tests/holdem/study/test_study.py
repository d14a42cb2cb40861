import numpy as np
import pytest

from gamelab.cards import names, read_cards
from gamelab.holdem import calculate, report
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.parse import read_range
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study import made_hands, streets
from gamelab.holdem.study.outs import outs
from gamelab.holdem.study.pot_odds import Call


def scenario(players, board):
    return Scenario.of(players.split(), board)


@pytest.mark.parametrize(
    ("hand", "board", "words"),
    [
        ("AhKh", "7h2h9c", "Ace high, with a flush draw and two overcards"),
        ("JhTd", "9h8c2c", "Jack high, with an open-ended straight draw and two overcards"),
        ("Jh9d", "Kc7sTd", "King high, with a double gutshot"),
        ("AhKd", "QcJs2d", "Ace high, with a gutshot and two overcards"),
        ("2h3d", "4c5sKd", "King high, with an open-ended straight draw"),
        ("2h2d", "9cTcJcQc", "Pair of twos"),
        ("2h3d", "AsKsQsJsTs", "Royal flush on the board"),
        ("AhKh", "7h2h9cJd3s", "Ace high"),
    ],
)
def test_made_hands_and_draws_in_words(hand, board, words):
    assert made_hands.describe(read_cards(hand), read_cards(board)).words == words


def test_the_best_five_are_found():
    five = made_hands.describe(read_cards("AsAd"), read_cards("8s8d5h5c2d")).five
    assert set(five) >= set(read_cards("AsAd8s8d"))
    assert read_cards("2d")[0] not in five


@pytest.mark.parametrize(
    ("hand", "board", "hit"),
    [
        ("7s7d", "Kc7h2d", "Set"), ("As7d", "Kc7h7c", "Trips"), ("Ks7d", "Kc7h2d", "Two pair"),
        ("AsAd", "Kc7h7d", "Overpair"), ("KsQd", "Kc7h7d", "Top pair"),
        ("9s9d", "Kc7h2d", "Second pair"), ("As2s", "Kc7h2d", "Weak pair"),
        ("AsQd", "7c7h7d", "Ace high"), ("2s2d", "5c6h7d8s9c", "Nothing"),
        ("Ts2d", "5c6h7d8s9c", "Straight"), ("AsKd", "7c7h7d7s2c", "Nothing"),
    ],
)  # fmt: skip
def test_hits_count_only_a_hands_own_cards(hand, board, hit):
    assert made_hands.hit(read_cards(hand), read_cards(board)) == hit


@pytest.mark.parametrize("text", ["Kc7c2h", "Kc7c2h8h", "Kc7c2h8h9c"])
def test_a_ranges_hits_are_the_sum_of_its_combos(text):
    board = read_cards(text)
    weights = read_range("22+,A2s+,KQ:0.5,T9,65s") * combos.free_of(board)
    expected = dict.fromkeys(made_hands.HITS + made_hands.DRAWS, 0)
    for combo in weights.nonzero()[0]:
        hand = combos.cards_of(combo)
        for name in (made_hands.hit(hand, board), *made_hands.draws(hand, board)):
            expected[name] += weights[combo]
    hits = made_hands.range_hits(weights, board)
    assert hits.made | hits.draws == expected
    assert sum(hits.made.values()) == hits.total


def test_outs_against_known_hands_take_the_lead():
    spot = scenario("AhKh 7s7d", "7h2h9c3s").spot()
    assert names(outs(spot, 0).cards) == "4h5h6h8hThJhQh"  # The 3h and 9h fill the set up.
    assert outs(spot, 1) == (outs(spot, 0).cards, "would end the lead", False)


def test_outs_against_a_range_improve_the_hand_itself():
    spot = scenario("AhKh random", "7h2h9c").spot()
    assert len(outs(spot, 0).cards) == 15
    assert outs(spot, 1) is None


def test_next_cards_average_to_the_equity_now():
    *_, after = streets.next_cards(scenario("AhKh QsQd", "7h2h9c").spot())
    assert len(after) == 45
    mean = np.mean([result.players[0].equity for result in after.values()])
    assert mean == pytest.approx(calculate(["AhKh", "QsQd"], "7h2h9c").players[0].equity)


def test_a_card_that_some_range_must_hold_cannot_come_next():
    *_, after = streets.next_cards(scenario("AA AA", "7h2h9c3s").spot())
    assert len(after) == 44
    assert "A" not in names(after)


def test_earlier_streets_forget_the_later_cards():
    *_, found = streets.earlier_streets(scenario("AhKh QQ", "Qc2h9c3s"))
    assert found == {
        "Preflop": calculate(["AhKh", "QQ"]),
        "Flop": calculate(["AhKh", "QQ"], "Qc2h9c"),
    }


def test_pot_odds():
    call = Call(pot=150, cost=50)
    assert (call.pot_odds, call.equity_needed) == (3, 0.25)
    assert (call.value(0.25), call.value(0), call.value(1)) == (0, -50, 150)


@pytest.mark.parametrize(
    ("chance", "error", "shown"),
    [
        (0.462144, 0, "46.21% exact"), (0.462144, 0.0002, "46.21% ± 0.02"),
        (0.462144, 0.004, "46.2% ± 0.4"), (0.462144, 0.00099, "46.2% ± 0.1"),
        (0.462144, 0.016, "46% ± 2"), (0, 0, "0% exact"), (1, 0, "100% exact"),
        (1e-6, 0, "<0.01% exact"), (1 - 1e-6, 0, ">99.99% exact"), (0, 0.001, "<0.1% ± 0.1"),
    ],
)  # fmt: skip
def test_figures_show_only_the_digits_they_have_earned(chance, error, shown):
    assert f"{report.percent(chance, error)} {report.margin(error)}" == shown


def test_ranks_can_be_read_as_at_least():
    odds = calculate(["AsAd", "KhKd"], "Ac7h2d9s").players[0]
    assert report.rank_chances(odds, at_least=False)[3] == pytest.approx(34 / 44)
    assert report.rank_chances(odds, at_least=True)[:5] == [1, 1, 1, 1, pytest.approx(10 / 44)]
