import random
import threading
from collections import Counter
from math import comb

import pytest

from gamelab import cards
from gamelab.holdem.engine import textures
from gamelab.holdem.engine.exact import Count
from gamelab.holdem.engine.flops import every_flop
from tests.holdem.oracle import spot_of

NO_SMALL_CARDS = " ".join(rank + suit for rank in "234567" for suit in "cdhs")


def flops_of(players, dead=""):
    return list(every_flop(spot_of(players, "", dead), threads=2))[-1].flops


def counted(players, board, dead):
    return list(Count(spot_of(players, board, dead), None).run(1))[-1].result.players[0].equity


@pytest.fixture(scope="module")
def plain_flops():
    return flops_of(["TT+,AK", "99+:0.5,AQs,76s"])


def test_ranges_that_name_no_suit_have_1755_flops(plain_flops):
    assert len(plain_flops) == 1755
    assert sum(flop.flops for flop in plain_flops) == 22_100
    assert cards.names(plain_flops[0].cards) == "AsAhAd"


@pytest.mark.parametrize(
    ("players", "dead"),
    [
        (["TT+,AK", "99+:0.5,AQs,76s"], ""),
        (["AhKh", "QQ+,JTs"], ""),
        (["AhKd,AsQs:0.3", "QQ+,Tc9c"], NO_SMALL_CARDS),
        (["AA", "AA,KK:1e-17,QJs:3e-17"], NO_SMALL_CARDS),
    ],
)
def test_each_flop_equals_the_general_count_and_all_add_up_to_preflop(players, dead):
    flops = flops_of(players, dead)
    for flop in [*flops[:20], *random.Random(1).sample(flops, 30)]:
        expected = counted(players, cards.names(flop.cards), dead)
        assert flop.equity == pytest.approx(expected, abs=1e-9)
    overall = sum(flop.chance * flop.equity for flop in flops)
    assert overall == pytest.approx(counted(players, "", dead), abs=1e-9)


def test_flops_that_a_known_hand_blocks_are_left_out():
    assert sum(flop.flops for flop in flops_of(["AhKh", "QsQd"], NO_SMALL_CARDS)) == comb(24, 3)


def test_textures_have_their_known_sizes(plain_flops):
    sizes = Counter()
    for title in textures.TEXTURES:
        groups = textures.by_texture(plain_flops, title)
        assert sum(group.chance for group in groups) == pytest.approx(1)
        sizes.update({each.name: sum(flop.flops for flop in each.flops) for each in groups})
    known = {"Rainbow": 8788, "Monotone": 1144, "Paired": 3744, "Trips": 52, "Two-high": 4}
    assert {name: sizes[name] for name in known} == known
    assert sizes["Straight possible"] == 64 * 64


def test_it_can_be_cancelled():
    before = threading.active_count()
    updates = every_flop(spot_of(["random", "random"]), threads=2)
    assert [next(updates).done < 0.1 for _ in range(3)] == [True] * 3
    updates.close()
    assert threading.active_count() == before


def test_ranges_that_always_clash_are_named():
    with pytest.raises(ValueError, match="Seat 2"):
        flops_of(["AA", "AA"], "As")
