import random

import pytest

from gamelab.holdem.betting import POSITIONS, Betting, positions_of


def test_positions_fill_from_the_button():
    assert positions_of(2) == ("SB", "BB")
    assert positions_of(6) == ("UTG", "HJ", "CO", "BTN", "SB", "BB")
    assert positions_of(10) == POSITIONS


def test_a_short_blind_posts_what_it_has():
    betting = Betting([10.0, 10.0, 0.6], positions_of(3), (0.5, 1.0), 0.1)
    betting.post_blinds()
    assert betting.bets == [0, 0.5, 0.5]
    assert (betting.pot, betting.all_in) == (pytest.approx(1.3), {2})


def test_a_copy_leaves_the_state_alone():
    betting = Betting([50, 12, 30])
    betting.bet(1, 12)
    betting.bet(2, 30)
    called = betting.copy()
    called.call(0)
    assert (betting.to_call(0), betting.waiting(1), called.waiting(1)) == (30, [0], [])
    assert called.pots() == [(36, (0, 1, 2)), (36, (0, 2))]


def test_no_chip_is_made_or_lost():
    rng = random.Random(1)
    for _ in range(200):
        count = rng.randint(2, 10)
        betting = Betting(
            [rng.randint(1, 40) for _ in range(count)], positions_of(count), (1, 2), 1
        )
        betting.post_blinds()
        for player in range(count):
            betting.bet(player, rng.randint(0, betting.behind[player]))
            if player > 1 and rng.random() < 0.3:
                betting.fold(player)
        assert sum(pot.amount for pot in betting.pots()) == betting.pot
        assert betting.pot + sum(betting.behind) == sum(betting.stacks)
