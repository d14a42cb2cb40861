import json
import random

import pytest
from click.testing import CliRunner

from benchmarks.played_hands import RandomHand
from gamelab.holdem import calculate
from gamelab.holdem.commands.history import history
from gamelab.holdem.history import words
from gamelab.holdem.history.equities import odds_by_moment
from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.history.loading import load_text
from gamelab.holdem.history.moments import as_scenario, moments_of
from tests.commands import gamelab

HERO, BIG, THE_CALL = 3, 2, 10


def hands_in(text):
    return [hand for batch in load_text(text) for hand in batch.hands]


def review(ranges, at, text=EXAMPLE):
    (adjusted,) = hands_in(text)
    moments = moments_of(adjusted.hand)
    found = next(odds_by_moment(adjusted.hand, moments, ranges, at))
    return moments[at], found, words.account(adjusted, moments[at], found, ranges)


def test_a_call_is_priced_and_valued_pot_by_pot():
    moment, found, account = review({}, THE_CALL)
    assert (moment.pot, moment.price) == (4525, (2850, 4525, 0, False, True))
    chips = calculate(["AhKh", "7s7d", "QsJc"], "2h7hJd", stacks=[30, 12, 30], pot=1.75)
    gain = chips.players[0].expected - 28.5
    assert found.call_value == pytest.approx((100 * gain, 0))
    assert f"needs 38.6%. Hero has {chips.players[0].equity:.1%} of the main pot" in account
    assert f"{chips.players[0].expected / 73.75:.1%} of all the pots against the cards" in account
    assert account.endswith(f"In hindsight only, a call gains ${gain:.2f} before any rake.")


def test_a_short_stack_is_priced_on_what_it_can_win():
    text = EXAMPLE.replace("Big ($51", "Big ($5.50")
    assert review({}, THE_CALL - 1, text)[0].price[:2] == (400, 625 + 2 * 400)


def test_a_call_that_leaves_others_to_act_gets_no_verdict():
    _, found, account = review({}, 1)
    assert (found.call_value, "3 others must still match the bet" in account) == (None, True)


def test_a_range_stands_in_for_a_hand_not_shown():
    assert "not shown" in review({}, THE_CALL - 1)[2]
    found = review({BIG: "JJ,22"}, THE_CALL - 1)[1]
    truth = calculate(["QsJc", "JJ,22", "AhKh", "7s7d"], "2h7hJd").players[1]
    assert found.odds[BIG].equity == pytest.approx(truth.equity)
    assert "No hand of a range fits" in review({BIG: "AhKh"}, THE_CALL - 1)[2]


def test_a_moment_goes_to_the_odds_table_with_the_player_to_act_first():
    hand = hands_in(EXAMPLE)[0].hand
    scenario = as_scenario(hand, moments_of(hand)[THE_CALL], {0: "JJ+"}, HERO)
    assert (scenario.board, scenario.pot, scenario.to_call) == ("2h7hJd", "45.25", "28.50")
    assert [(seat.text, seat.stack, seat.paid) for seat in scenario.seats[:3]] == [
        ("AhKh", "50", "1.50"), ("7s7d", "12", "12"), ("JJ+", "30", "30"),
    ]  # fmt: skip
    assert scenario.spot().seats == (0, 1, 2)
    assert (scenario.bet, as_scenario(hand, moments_of(hand)[0], {}, HERO).bet) == ("", "1.50")


def test_every_moment_of_random_play_holds_all_the_chips_and_can_be_told():
    rng = random.Random(2)
    for number in range(60):
        (adjusted,) = hands_in(RandomHand(rng, number).text)
        hand = adjusted.hand
        for moment in moments_of(hand):
            assert moment.pot + sum(moment.stacks) == sum(player.stack for player in hand.players)
            assert moment.price is None or 0 < moment.price.equity_needed <= 0.5
            assert words.headline(hand, moment)
            assert isinstance(words.account(adjusted, moment, None, {}), str)


def test_no_call_is_valued_against_a_hand_that_nobody_knows():
    account = review({}, THE_CALL, EXAMPLE.replace("Button: shows [Qs Jc]", "Button: mucks"))[2]
    assert ("call gains" in account, "depends on their range" in account) == (False, True)
    assert "A call gains" in review({0: "QJs", 4: "77"}, THE_CALL)[2]


def test_the_command_prints_the_rest_and_names_what_it_cannot_read(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(EXAMPLE + EXAMPLE.replace("#1:", "#2:")[:400], encoding="utf-8")
    done = gamelab("holdem", "history", tmp_path, "--json", status=2)
    line = json.loads(done.stdout)
    assert (line["id"], line["board"], "hand #2 is cut short" in done.stderr) == (
        "1", "2h7hJd4c9h", True,
    )  # fmt: skip
    hero = line["players"][HERO]
    assert (hero["cards"], hero["paid"], hero["won"]) == ("AhKh", 30, 71.75)
    assert sum(player["expected"] for player in line["players"]) == pytest.approx(71.75)
    path.write_text(EXAMPLE, encoding="utf-8")
    assert "−$12" in CliRunner().invoke(history, [str(path), "--player", "Short"]).stdout
