import json

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.best_reply import best_reply, plain_icm
from gamelab.errors import BadInput
from gamelab.holdem import calculate, solve_push_fold
from gamelab.holdem.commands import holdem
from gamelab.holdem.pushfold import matchups, tree
from gamelab.holdem.pushfold.prizes import prize_money
from gamelab.holdem.pushfold.solution import read_hand
from gamelab.holdem.pushfold.table import Table

BUBBLE = ([6000, 3000, 500, 3000], (200, 400), 0, [50, 30, 20])


def test_heads_up_at_ten_blinds_gives_the_known_ranges():
    solution = solve_push_fold([10, 10])
    shove, call = solution.spots
    assert (shove.share, call.share) == pytest.approx((0.583, 0.374), abs=0.004)
    assert shove.hands["76s"] == pytest.approx((1, 0.29), abs=0.01)
    assert solution.verdict("7h6h", 0).sentence == "Shove 76s: shoving gains 0.29 big blinds."
    assert solution.verdict("72o", 1, (0,)).action == "Fold"


def test_on_a_bubble_the_prizes_fold_what_the_chips_call():
    any_two = {"CO": "random"}
    prizes = solve_push_fold(*BUBBLE, locks=any_two)
    chips = solve_push_fold(*BUBBLE[:2], locks=any_two)
    assert prizes.spot(0).share == 1
    assert prizes.verdict("AhTd", 3, (0,)).action == "Fold"
    assert chips.verdict("AhTd", 3, (0,)).action == "Call"


def test_the_reply_to_a_locked_range_follows_from_the_engines_equity():
    solution = solve_push_fold([10, 10], locks={"SB": "22+,A2s+,KQo:0.5"})
    equity = calculate(["AJo", "22+,A2s+,KQo:0.5"], exact=True).players[0].equity
    assert solution.spot(1, (0,)).hands["AJo"].gain == pytest.approx(20 * equity - 9, abs=1e-3)
    never_called = solve_push_fold([10, 10], locks={"BB vs SB": "AA"})
    assert never_called.spot(0).share == 1


@pytest.mark.parametrize("question", [([7, 12, 4], (0.5, 1), 0.2), BUBBLE])
def test_a_best_reply_on_real_deals_agrees(question):
    solution = solve_push_fold(*question)
    reply = best_reply(solution, 1_000_000)
    assert solution.exploitability < 0.001
    assert reply.least < 0.002
    slack = 0.03 * solution.table.big_blind_worth
    misses = (np.array([spot.gains for spot in solution.spots]) - reply.gains) / (
        reply.errors + slack
    )
    assert np.isfinite(reply.errors).mean() > 0.6
    assert np.abs(misses).max() < 4.5


def test_folded_cards_are_taken_into_account():
    """After three folds the blinds and the board hold more aces, which costs small hands."""
    locks = {"HJ": "Ax,Kx", "CO": "Ax,Kx", "UTG": "Ax,Kx"}
    solution = solve_push_fold([10] * 6, locks=locks)
    reply, row = best_reply(solution, 600_000), solution.spots.index(solution.spot(3))
    assert np.mean(solution.spot(3).gains - reply.gains[row]) == pytest.approx(0, abs=0.12)


@pytest.mark.parametrize("hands", [("AA", "KK", "AKs"), ("AKo", "AQo", "JJ"), ("QQ", "AKo", "76s")])
def test_the_three_way_table_agrees_with_the_engine(hands):
    basis, by_first, _ = matchups.three_way()
    first, second, third = basis[[read_hand(hand) for hand in hands]]
    odds = (first @ by_first).reshape(13, len(first), -1) @ third @ second
    shares = [(places[0] == 0) / places.count(0) for places in matchups.FINISHES[3]]
    exact = calculate(hands, exact=True).players[0].equity
    assert odds @ shares / odds.sum() == pytest.approx(exact, abs=0.015)


def test_prize_money_agrees_with_the_plain_recursion():
    random = np.random.default_rng(0)
    stacks = random.integers(0, 4, (40, 5)).astype(float)
    stacks[:, 0] += 1
    before, prizes = [3, 1, 2, 2, 5], [50, 25, 15, 10, 0]
    expected = [plain_icm(row, before, prizes) for row in stacks]
    assert prize_money(stacks, before, prizes) == pytest.approx(np.array(expected))


def test_no_chip_is_made_or_lost_whatever_the_stacks():
    random = np.random.default_rng(1)
    for _ in range(20):
        stacks = [
            *random.choice([0.7, 2, 9], random.integers(1, 4)),
            *random.choice([0.3, 0.8, 5], 2),
        ]
        table = Table(stacks, ante=0.1, big_blind_ante=random.choice([0, 1]))
        nodes = {node for each in tree.branches_of(table).values() for node in each}
        endings = [node for node in nodes if type(node) is tuple]
        for won in tree.payoffs(table, endings):
            assert won.sum(axis=1) == pytest.approx(0, abs=1e-9)
            assert (won + stacks).min() > -1e-9


def test_a_seat_with_no_choice_has_no_spot():
    solution = solve_push_fold([10, 10, 0.8])
    assert [spot.turn for spot in solution.spots] == [(0, ()), (1, ()), (1, (0,))]
    assert solution.spot(1).share == 1  # It costs 0.3 to play for 1.6.
    assert (2, (0,)) not in [spot.turn for spot in solve_push_fold([0.9, 10, 10]).spots]


def test_the_command_prints_every_hand_of_every_spot():
    ran = CliRunner().invoke(
        holdem, ["pushfold", "--stacks", "1,500 900 1.2k", "--blinds", "50/100", "--json"]
    )
    answer = json.loads(ran.output)
    assert [(spot["seat"], spot["after"]) for spot in answer["spots"]] == [
        (0, []), (1, []), (1, [0]), (2, [0]), (2, [1]), (2, [0, 1]),
    ]  # fmt: skip
    assert len(answer["spots"][0]["hands"]) == 169
    assert answer["spots"][0]["hands"]["AA"]["gain"] > 200
    said = CliRunner().invoke(holdem, ["pushfold", "--stacks", "50,50", "--hand", "AA"]).output
    assert "Shove AA" in said
    assert "At 50 big blinds people also raise less" in said


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        ({"stacks": [10]}, "2 to 9 stacks"),
        ({"stacks": [10, 0]}, "BB's stack"),
        ({"stacks": [10, float("nan")]}, "not nan"),
        ({"stacks": "10,10"}, "list of numbers"),
        ({"stacks": [10, 10], "blinds": (2, 1)}, "small blind and then"),
        ({"stacks": [10, 10], "payouts": [20, 80]}, "first place down"),
        ({"stacks": [10, 10], "payouts": [5, 5]}, "same prize"),
        ({"stacks": [10, 0.2]}, "No seat has a choice"),
        ({"stacks": [10, 10], "locks": {"CO": "AA"}}, "SB and BB"),
        ({"stacks": [10, 10], "locks": {"SB vs BB": "AA"}}, "no choice to lock"),
    ],
)
def test_bad_questions_are_refused_by_name(question, complaint):
    with pytest.raises(BadInput, match=complaint):
        solve_push_fold(**question)
