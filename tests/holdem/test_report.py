import random

import pytest

from gamelab import cards
from gamelab.holdem import report
from gamelab.holdem.engine.equity import Options, answer, stream
from gamelab.holdem.engine.possible_ranks import possible_ranks
from tests.holdem.oracle import small_deck, spot_of


def ranks(players, board, at_least=False):
    spot = spot_of(players, board)
    *_, update = stream(spot, Options(trials=300, seed=1))
    return {name: own for name, own, *_ in report.rank_rows(spot, update, at_least)}


def test_a_sample_shows_what_is_impossible_or_certain_as_such():
    shown = ranks(["AhJs", "random"], "2cJdQh")
    assert {shown[name] for name in ("High card", "Flush", "Straight flush")} == {"0%"}
    assert ranks(["AhJs", "random"], "2cJdQh", at_least=True)["One pair"] == "100%"


def test_a_rank_that_could_have_come_is_not_called_impossible():
    assert ranks(["Ah2d", "random"], "")["Straight flush"] == "not seen"


@pytest.mark.parametrize("seed", range(4))
def test_possible_ranks_agree_with_the_exact_count(seed):
    rng, extra = random.Random(seed), 0
    for number in range(50):
        deck = small_deck(rng, 16)[0]
        hand = rng.choice([cards.names(deck[:2]), cards.name(deck[0]) + "??"])
        board, dead = deck[4 : 4 + number % 6], deck[9 : 9 + number % 7]
        spot = spot_of([hand, cards.names(deck[2:4])], cards.names(board), cards.names(dead))
        chances = answer(spot, Options(exact=True)).players[0].hand_ranks.values()
        real = {category for category, chance in enumerate(chances) if chance}
        assert real <= possible_ranks(spot, 0)
        extra += real != possible_ranks(spot, 0)
    assert extra <= 8
