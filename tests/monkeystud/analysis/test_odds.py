import random
from itertools import combinations, permutations

import numpy as np
import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.ranking import DECK, best_value
from tests.monkeystud.spots import dealt, random_turns, spot_of


def value(cards):
    return best_value([DECK[card] for card in cards])


def test_grades_put_all_hands_in_the_order_of_the_rules():
    rng = random.Random(1)
    hands = sorted((rng.sample(range(32), 4) for _ in range(5000)), key=value)
    grades = [int(odds.grades()[tuple(hand)]) for hand in hands]
    assert (np.sign(np.diff(grades)) == np.sign(np.diff([value(hand) for hand in hands]))).all()


@pytest.mark.parametrize("moves", ["", "CC", "CCCC"])
def test_shares_between_two_match_dealing_every_card(moves):
    spot = spot_of(dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves=moves))
    mine, theirs = [spot.hole, *spot.ups[0]], spot.ups[1]
    deck = [card for card in range(32) if card not in mine + theirs]
    for hole in deck[:: 3 if moves else 14]:
        draws = list(combinations(set(deck) - {hole}, 4 - len(mine)))
        my_values = {draw: value([*mine, *draw]) for draw in draws}
        their_values = {draw: value([hole, *theirs, *draw]) for draw in draws}
        results = [
            (my_values[one] > their_values[other]) + (my_values[one] == their_values[other]) / 2
            for one in draws
            for other in draws
            if set(one).isdisjoint(other)
        ]
        assert odds.shares(spot)[hole] == pytest.approx(np.mean(results))


def test_sampled_equity_among_three_matches_the_exact_answer():
    spot = spot_of(dealt("7c 7d 8d 2s", "3h 7h 4d 9h", "2c 5c 6c 9s", moves="C" * 6))
    results = []
    for holes in permutations(np.flatnonzero(odds.unseen(spot.ups, spot.hole)), 2):
        values = [
            value([hole, *ups]) for hole, ups in zip((spot.hole, *holes), spot.ups, strict=True)
        ]
        results.append((values[0] == max(values)) / values.count(max(values)))
    assert 0.1 < np.mean(results) < 0.9
    assert odds.equity(spot, 40_000, seed=1) == pytest.approx(np.mean(results), abs=0.01)


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_rivals_who_want_the_same_cards_are_dealt_as_counting_every_way_says(players, seed):
    rng = np.random.default_rng(seed)
    hand = Hand([(seat, 9) for seat in "abcde"[:players]], 1, rng.permutation(DECK).tolist())
    for _ in range(2 * players + seed):
        hand.act("C")
    spot = spot_of(hand)
    me, rivals = spot.turn.seat, spot.turn.rivals
    wanted = rng.choice(np.flatnonzero(odds.unseen(spot.ups, spot.hole)), 5, replace=False)
    ranges = np.zeros((players, 32))
    ranges[:, wanted] = rng.random((players, 5)) ** 4

    held, share = np.zeros((players, 32)), 0
    for holes in permutations(wanted, len(rivals)):
        weight = ranges[rivals, holes].prod()
        held[rivals, holes] += weight
        theirs = [value([hole, *spot.ups[seat]]) for seat, hole in zip(rivals, holes, strict=True)]
        mine = value([spot.hole, *spot.ups[me]])
        share += weight * (mine >= max(theirs)) / (1 + theirs.count(mine))
    total, trials = held[rivals[0]].sum(), 100_000

    drawn = odds.deal_out(spot, ranges, trials, seed).holes
    for seat in rivals:
        seen = np.bincount(drawn[seat], minlength=32) / trials
        assert seen == pytest.approx(held[seat] / total, abs=0.006)
    assert odds.equity(spot, trials, seed, ranges) == pytest.approx(share / total, abs=0.006)


def test_a_card_that_one_rival_must_hold_is_never_dealt_to_another():
    spot = spot_of(dealt("7c 7d 8d 2s", "3h 7h 4d 9h", "2c 5c 6c 9s"))
    first, second = np.flatnonzero(odds.unseen(spot.ups, spot.hole))[:2]
    ranges = np.zeros((3, 32))
    ranges[1, [first, second]], ranges[2, first] = (1, 1e-12), 1
    assert odds.deal_out(spot, ranges, 200, 1).holes[1:].T.tolist() == [[second, first]] * 200
    ranges[1, second] = 0
    with pytest.raises(BadInput, match="no way to give each rival a different hole card"):
        odds.equity(spot, 200, 1, ranges)


def test_deals_follow_the_range_and_agree_with_the_exact_shares():
    spot = spot_of(dealt("7c 8c 8d 2s", "3h 7d 9d 9h"))
    ranges = np.random.default_rng(1).random((2, 32)) ** 6
    mine, theirs = odds.deal_out(spot, ranges, 60_000, seed=2).grades
    sampled = np.mean((mine > theirs) + (mine == theirs) / 2)
    assert sampled == pytest.approx(odds.equity(spot, 1, 0, ranges), abs=0.007)


def test_strength_is_close_to_equity_between_two():
    for hand in random_turns(seed=2, hands=30, most_players=2):
        spot = spot_of(hand)
        strength = odds.strengths(spot.ups, odds.unseen(spot.ups))[spot.turn.seat, spot.hole]
        assert strength == pytest.approx(odds.equity(spot, 1, 0), abs=0.06)


def test_eight_players_use_the_whole_deck():
    cards = [" ".join(rank + suit for suit in "cdhs") for rank in "23456789"]
    spot = spot_of(dealt(*cards, moves="C" * 23))
    assert spot.hole == INDEX[56]
    assert odds.equity(spot, 500, seed=1) == 1


def test_p_odds_bets_above_60_raises_above_75_and_calls_at_the_price():
    play, seen = BUILT_IN["p_odds"].make(random.Random(1)), set()
    for hand in random_turns(seed=3, hands=300, most_players=2):
        if not hand.to_raise:
            continue
        share, owed = odds.equity(spot_of(hand), 1, 0), hand.to_call
        move = play(*hand.view(hand.to_act))
        if abs(share - 0.6) > 1e-9:
            assert (move == "B") == (share > (0.75 if owed else 0.6))
        assert (move == "F") == (share < owed / (hand.pot + owed))
        seen.add((move, owed > 0))
    assert len(seen) == 5
