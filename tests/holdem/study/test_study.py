import numpy as np
import pytest

from gamelab.cards import names, read_cards
from gamelab.holdem import calculate, report
from gamelab.holdem.hits import made_hands
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.study import streets
from gamelab.holdem.study.outs import outs


def scenario(players, board):
    return Scenario.of(players.split(), board)


@pytest.mark.parametrize(
    ("hand", "board", "words"),
    [
        ("AhKh", "7h2h9c", "Ace high, with the nut flush draw and two overcards"),
        ("JhTd", "9h8c2c", "Jack high, with an open-ended straight draw and two overcards"),
        ("Jh9d", "Kc7sTd", "King high, with a double gutshot"),
        ("AhKd", "QcJs2d", "Ace high, with a gutshot and two overcards"),
        ("2h3d", "4c5sKd", "King high, with an open-ended straight draw"),
        ("AhKd", "7c7s2d", "Pair of sevens, with two overcards"),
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
    assert made_hands.made(read_cards(hand), read_cards(board)) == hit


def outs_of(players, board, player=0):
    spot = scenario(players, board).spot()
    *_, after = streets.next_cards(spot)
    now = calculate(players.split(), board).players[player]
    return outs(spot, player, now, {card: each.players[player] for card, each in after.items()})


def test_outs_against_known_hands_take_the_lead():
    behind, ahead = (outs_of("AhKh 7s7d", "7h2h9c3s", player) for player in (0, 1))
    assert names(behind.cards) == "4h5h6h8hThJhQh"  # The 3h and 9h fill the set up.
    assert (ahead.cards, ahead.title) == (behind.cards, "7 cards would end the lead")


def test_outs_against_a_range_improve_the_hand_itself():
    assert len(outs_of("AhKh random", "7h2h9c").cards) == 15
    assert outs_of("AhKh random", "7h2h9c", 1) is None


def test_a_pair_that_is_still_behind_is_no_out():
    found = outs_of("6h5h JJ+,77,AJs", "2h7hJd")
    assert (names(found.cards), names(found.idle)) == ("3h4h8h9hThJhQhKhAh", "")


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
    *_, found = streets.earlier_streets(scenario("AhKh QQ", "Qc2h9c3s"), 0)
    assert found == {
        "Preflop": calculate(["AhKh", "QQ"]).players[0],
        "Flop": calculate(["AhKh", "QQ"], "Qc2h9c").players[0],
    }


def test_a_fold_belongs_to_its_street():
    seats = (Seat("AhKh"), Seat("QsQd"), Seat("9s9d", folded=True, folded_on=4))
    *_, found = streets.earlier_streets(Scenario(seats, "Jc2h9h3s4d"), 0)
    assert found["Flop"] == calculate(["AhKh", "QsQd", "9s9d"], "Jc2h9h").players[0]
    assert found["Turn"] == calculate(["AhKh", "QsQd"], "Jc2h9h3s", "9s9d").players[0]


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
