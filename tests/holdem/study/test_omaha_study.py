import json
import random
import shlex
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.commands import holdem
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.games import HOLDEM, OMAHA, OMAHA5
from gamelab.holdem.hits.omaha_strength import ranked
from gamelab.holdem.ranges.patterns import Pattern
from gamelab.holdem.ranking.omaha import Hands
from gamelab.holdem.saved import clipboard
from gamelab.holdem.scenario import Scenario
from tests.holdem.engine.test_omaha import plain_best
from tests.holdem.oracle import small_deck


def run(line):
    ran = CliRunner().invoke(holdem, [*shlex.split(line), "--game", "omaha", "--json"])
    return json.loads(ran.output)


@pytest.mark.parametrize("seed", range(6))
def test_hands_are_ordered_on_any_street_as_the_plain_ranker_orders_them(seed):
    rng = random.Random(seed)
    deck, _ = small_deck(rng, 16)
    board = tuple(deck[: 3 + seed % 3])
    hands = [tuple(rng.sample(deck[5:], 4 + seed % 2)) for _ in range(40)]
    values = Hands.of(np.array(list(map(cards.mask_of, hands)))).values(board)
    made = [plain_best(hand, board) for hand in hands]
    for one, other in combinations(range(len(hands)), 2):
        assert (values[one] > values[other]) == (made[one] > made[other])
        assert (values[one] < values[other]) == (made[one] < made[other])


def test_the_starting_order_follows_equity_against_a_random_hand():
    order = ranked(OMAHA, Pattern(), (), 0).masks
    picked = (
        [card for card in cards.DECK if order[at] >> card & 1] for at in (0, 27_000, 135_000, -1)
    )
    texts = list(map(cards.names, picked))
    results = (calculate([text, "random"], game="omaha", trials=50_000, seed=1) for text in texts)
    equities = [result.players[0].equity for result in results]
    assert equities == sorted(equities, reverse=True)
    assert (texts[0].count("A"), texts[-1]) == (2, "2c2d2h2s")


def test_a_wraps_outs_are_counted_against_a_set():
    found = run("outs QsJsTh2h KdKc4d3c --board Kh9s5d")
    assert sorted(card[0] for card in found["outs"]) == sorted("QQQJJJTTT")
    found = run("outs QsJsTh2h 9d9c4d3c --board 9s8c2d")
    assert sorted(card[0] for card in found["outs"]) == sorted("QQQJJJTTT7777")


def test_a_call_against_known_cards_follows_from_the_equity_and_the_next_card():
    found = run("call QsJsTh2h 9d9c4d3c --board 9s8c2d --pot 200 --to-call 100")
    equity = calculate(["QsJsTh2h", "9d9c4d3c"], "9s8c2d", game="omaha").players[0].equity
    assert found["value"] == pytest.approx(300 * equity - 100)
    assert found["ahead_after_next_card"] == pytest.approx(13 / 41)


def test_a_blank_bettor_gets_no_verdict_but_where_it_turns():
    found = run("call Ah7c4d3s unknown --board AsKd9c5h2s --pot 200 --to-call 100")
    assert found["verdict"] == "Call"  # The wheel is the nuts.
    found = run("call Ah7c4d4s unknown --board AsKd9c5h2s --pot 200 --to-call 100")
    assert found["verdict"] == "It depends"
    assert found["bluffs_needed"] == pytest.approx(1 / 3)
    anything = calculate(["Ah7c4d4s", "random"], "AsKd9c5h2s", exact=True, game="omaha").players[0]
    assert found["curve"][0]["most"] == -100
    assert found["curve"][-1]["most"] == pytest.approx(300 * anything.equity - 100, abs=1)


def test_a_shove_is_called_by_the_best_share_of_a_pattern():
    found = run(
        "shove Jc8c7d6d KK** --board As9h2c3h3s --pot 10 --stacks 10,10 --paid 0,0 --calls 25%"
    )
    assert found["folds"] == pytest.approx(0.75, abs=0.05)
    assert found["value"] == pytest.approx(20 * found["folds"] - 10)


def test_every_copy_brings_back_the_game():
    scenario = Scenario.of(["Ah Kh ** *", "QQ***ds"], "2c7d9h", game="omaha5")
    spot = scenario.any_spot()
    *_, update = stream(spot, Options(trials=1000))
    command = clipboard.as_command(scenario, spot, update.result, 1, False)
    for text in (
        clipboard.as_text(scenario, spot, update),
        clipboard.as_csv(scenario, spot, update.result),
        command,
    ):
        assert clipboard.read_copied(text).any_spot().patterns == spot.patterns


def test_another_game_keeps_the_known_cards_and_drops_the_ranges():
    table = Scenario.of(["AhKh", "QQ+"]).with_players(10).with_game(OMAHA5)
    assert [seat.text for seat in table.seats] == ["Ah Kh ?? ?? ??", *[""] * 8]
    assert table.with_game(HOLDEM).text(0) == "Ah Kh"
