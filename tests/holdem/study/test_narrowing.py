import numpy as np
import pytest

from gamelab.cards import read_cards
from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.hits.filters import Filter, combos_by_hit, read_hits
from gamelab.holdem.hits.made_hands import MADE, draws, made
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.format import write_live
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.study.distribution import distribution, hand_by_hand
from gamelab.holdem.study.flop_table import flop_table
from gamelab.holdem.study.narrowing import narrow


@pytest.mark.parametrize(
    ("hand", "board", "expected"),
    [
        ("Kh3h", "Ah9h4c", "Nut flush draw, Flush draw"),
        ("Qh3h", "Ah9h4c", "Flush draw"),
        ("9h8h", "7h6h2c", "Flush draw, Nut straight draw, Open-ender, Two overcards, "
         "Flush + straight draw, Flush draw + overs"),
        ("5d4c", "7h6h2c", "Open-ender"),
        ("7d5c", "7h6s4c", "Open-ender, Straight draw + pair"),
        ("Ah4h", "Kh9h4c", "Nut flush draw, Flush draw, Flush draw + pair"),
        ("KdQc", "7c7s2h", "Two overcards"),
        ("KdQc", "7c7s2h8h9d", ""),
    ],
)  # fmt: skip
def test_nut_and_combined_draws(hand, board, expected):
    assert ", ".join(draws(read_cards(hand), read_cards(board))) == expected


@pytest.mark.parametrize("text", ["Kc7c2h", "Kc7c7h8h", "Kc7c2h8h9c"])
def test_sorting_by_groups_is_the_same_as_combo_by_combo(text):
    board = read_cards(text)
    by_hit = combos_by_hit(board)
    for combo in np.flatnonzero(combos.free_of(board)):
        hand = combos.cards_of(combo)
        found = {hit for hit, flags in by_hit.items() if flags[combo]}
        assert found == {made(hand, board), *draws(hand, board)}


def test_hits_are_read_by_name():
    assert read_hits("Top Pair+, open ender") == [*MADE[:10], "Open-ender"]
    assert read_hits("pair or better") == list(MADE[:-2])
    with pytest.raises(BadInput, match="“gutshot\\+” is not"):
        read_hits("set, gutshot+")


def test_a_range_narrows_street_by_street_and_widens_as_cards_go_back():
    filters = (
        Filter(3, "Flush draw", True),
        Filter(3, "Top pair", True),
        Filter(4, "Flush", False),
    )
    seat, board = Seat("KQs,QJs,88", filters=filters), read_cards("Kh9h4c2h")
    found = narrow(seat, board, read_cards("Ks"))
    assert found.trail == "Combos left: preflop 13 → flop 3 → turn 2"
    assert [(hit.name, hit.keeps) for hit in found.hits] == [("Flush", False), ("Top pair", None)]
    for size, left in ((0, "88,KQs,QJs"), (3, "KQs,QhJh"), (4, "KQs")):
        assert write_live(seat.weights(board[:size]), board[:size]) == left

    spot = Scenario((Seat("AsAd"), seat), "Kh9h4c").spot()
    assert (spot.weights == Scenario.of(["AsAd", "KQs,QhJh"], "Kh9h4c").spot().weights).all()
    with pytest.raises(BadInput, match=r"Seat 2: the hits .* leave no hand"):
        Scenario((Seat("AsAd"), seat), "7c5d2s").spot()


def test_a_distribution_holds_each_hands_own_equity():
    updates = list(hand_by_hand(Scenario.of(["AA,T9s,44", "KQ,88"], "Kh9h4c").spot(), (0, 1)))[-1]
    spread = distribution(updates[0])
    for combo, equity in list(zip(spread.combos, spread.equities, strict=True))[::4]:
        alone = calculate([combos.combo_name(combo), "KQ,88"], "Kh9h4c")
        assert equity == pytest.approx(alone.players[0].equity)
    assert spread.equities @ spread.shares == pytest.approx(updates[0].result.players[0].equity)
    assert sum(spread.bands().values()) == pytest.approx(1)
    assert spread.curve(3)[::2] == [spread.equities.max(), spread.equities.min()]


def test_every_flop_is_for_the_seat_that_asks():
    *_, table = flop_table(Scenario.of(["QQ", "7c2d", "AKs"], "3c4c5c"), 2, 0)
    assert table.whole.equity == pytest.approx(
        calculate(["AKs", "QQ"], dead="7c2d").players[0].equity
    )
    assert table.curve()[0][-1] == pytest.approx(1)
