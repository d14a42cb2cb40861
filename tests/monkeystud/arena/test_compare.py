import json
import math
import random
from itertools import product

import numpy as np
import pytest

from gamelab.errors import GameLabError
from gamelab.monkeystud import Hand
from gamelab.monkeystud.arena import measures
from gamelab.monkeystud.arena.compare import dice, luck, mimic, verdict
from gamelab.monkeystud.arena.heads_up import Setup
from gamelab.monkeystud.hosting.entrants import find
from tests.monkeystud.running import run


def compare(*bots, hands=2000, ante=None):
    *_, last = measures.compare(Setup(find(bots), hands, 1, ante=ante))
    return last.result


def random_against_raiser(order, moves=""):
    """p_random's exact result in chips. Neither looks at its cards, so a showdown is even."""
    hand = Hand(
        [(each, 1000) for each in order], 50, ["2c", "2d", "4c", "4d", "6h", "6s", "9h", "9s"]
    )
    for move in moves:
        hand.act(move)
    if hand.to_act is None:
        return hand.chips["random"] - 1000
    replies = "FCB" if hand.to_act == "random" else "B"
    return sum(random_against_raiser(order, moves + each) for each in replies) / len(replies)


def test_the_interval_holds_an_exact_gain_and_is_under_a_quarter_of_plain_plays():
    orders = (["random", "raiser"], ["raiser", "random"])
    truth = sum(map(random_against_raiser, orders)) / 2 / 50
    found = compare("p_random", "p_raiser", hands=100_000, ante=50)
    assert found.gain.low < truth < found.gain.high
    assert found.gain.high - found.gain.value < found.plain_reach / 4
    assert (found.verdict, found.hands) == ("worse", 2 * verdict.looks(50_000)[0])
    assert found.headline == "p_random is worse than p_raiser."


def test_against_a_third_the_gain_is_the_difference_of_the_two_results(bot):
    """One loses every ante. The other never folds, so it breaks even."""
    folder = bot("def play(*view): return 'F'")
    arguments = ["compare", "p_caller", folder, "--against", "p_raiser", "--hands", 600, "--json"]
    found = json.loads(run("-s", 1, *arguments).stdout)
    assert found["interval"][0] < 1 < found["interval"][1]
    assert (found["verdict"], found["hands"]) == ("better", 600)


def test_a_bot_that_rolls_dice_plays_its_own_copy_alike():
    found = compare("p_random", "p_random", hands=200)
    assert (found.unlike, found.verdict) == (0, "unclear")
    assert found.gain.low < 0 == found.gain.value < found.gain.high


def test_a_style_drawn_as_a_bot_loads_is_the_same_at_both_tables(bot):
    folder = bot("""
        import random
        boldness, own_dice = random.random(), random.Random(random.random())
        def play(*view):
            return "B" if own_dice.random() < boldness else "F"
    """)
    assert compare(folder, folder, hands=200).unlike == 0


def test_no_copy_of_a_bot_sees_a_deal_twice(bot):
    folder = bot("""
        seen = set()
        def play(player_id, hand, history):
            if ":W:" in history:
                cards = frozenset(t[-2:] for t in history.split() if ":U:" in t or ":R:" in t)
                assert cards not in seen or print("seen before")
                seen.add(cards)
            return "C"
    """)
    assert not run("-s", 1, "compare", folder, folder, "--hands", 100).stderr


def test_a_bot_that_sits_out_gets_no_verdict(bot):
    with pytest.raises(GameLabError, match="mine sat out"):
        compare(bot("def play(*view): return None"), "p_caller")


def test_luck_averages_zero_however_wrong_the_mimics_are():
    rng, count = np.random.default_rng(1), 3000
    situations = rng.integers(0, mimic.SIZES, (400, len(mimic.SIZES)))
    wrong = [mimic.imitate(np.column_stack([situations, situations[:, by] % 3])) for by in (2, 3)]
    cards = rng.permuted(np.tile(np.arange(32), (count, 1)), axis=1)[:, :8].reshape(-1, 4, 2)
    # How the hand goes on depends on what has been dealt, as it does in play.
    bets = np.column_stack([0 * cards[:, 0, 0], cards[:, 0, 0] % 2, 1 + cards[:, 2, 1] % 2])
    bets[cards[:, 0, 1] % 8 < 3, 1:] = luck.NOT_REACHED
    strata = dice.Dice(1).roll(count, luck.ROUNDS, 2, 2, luck.MAX_BETS + 1)
    hands = luck.Hands(cards.copy(), strata, np.full(count, 20.0), bets, np.arange(count))
    found = luck.luck(hands, *wrong)
    assert found.std() > 1
    assert abs(found.mean()) < 3 * found.std() / math.sqrt(count)


def test_dealt_seeds_are_as_random_as_any():
    dealer = dice.Dice(1)
    seeds = [dealer.seed_for(stratum) for stratum in dealer.roll(6000)]
    draws = [random.Random(seed).random() for seed in seeds]
    moves = [random.Random(seed).randrange(3) for seed in seeds]
    assert np.histogram(draws, 5, (0, 1))[0] == pytest.approx([1200] * 5, abs=100)
    assert np.bincount(moves) == pytest.approx([2000] * 3, abs=120)


NOISES = {
    "even": lambda rng: rng.normal(size=8000),
    "rare big pots": lambda rng: rng.normal(size=8000) * (rng.random(8000) < 0.01) * 10,
    "moods": lambda rng: rng.normal(size=8000) + rng.normal(size=200).repeat(40),
}


@pytest.mark.parametrize(("truth", "noise"), list(product([0, 0.05], NOISES)))
def test_the_stopping_rule_holds_the_truth_95_times_in_100(truth, noise):
    rng, runs, held = np.random.default_rng(1), 600, 0
    for _ in range(runs):
        gains = truth + NOISES[noise](rng)
        for look in verdict.looks(8000):
            found = verdict.BotComparison(
                Setup([], 16_000, 1), verdict.Series.of(gains[:look]), 9.0, look, {}, True
            )
            if found.is_clear:
                break
        held += found.gain.low <= truth <= found.gain.high
    assert 0.93 < held / runs < 0.99
