from random import Random

import pytest
from scipy.stats import mannwhitneyu, norm

from gamelab.rps import THREE, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players.giveaways import _ranked, _z_score, giveaways
from gamelab.rps.rules import Outcome

R, P, S = THREE


def test_shifts_are_counted_by_what_came_before():
    found = giveaways([Played(R, S), Played(R, P), Played(P, P), Played(R, P), Played(P, R)])
    assert {result: habit.counts for result, habit in found.after.items()} == {
        Outcome.WIN: (1, 0, 0),
        Outcome.LOSS: (0, 2, 0),
        Outcome.TIE: (0, 0, 1),
    }
    assert found.throws.counts == (3, 2, 0)
    assert found.claims == giveaways([]).claims == []


def test_a_real_habit_and_a_real_tell_are_named():
    luck, rounds = Random(1), [Played(R, R)]
    for _ in range(200):
        last = rounds[-1]
        move = last.player if (last.player, last.computer) in ((R, S), (P, R), (S, P)) else None
        move = move or luck.choice(THREE)
        tells = Tells(hand=luck.random(), smile=luck.random() / 2 + (move == S) / 3)
        rounds.append(Played(move, luck.choice(THREE), tells))
    found = giveaways(rounds)
    wins = sum(found.after[Outcome.WIN].counts)
    assert f"After a win you tend to stay: {wins} times in {wins}." in found.claims
    assert [x.claim for x in found.leaks.values() if x.claim] == [
        "You smile more before you throw scissors."
    ]


def test_random_players_are_seldom_told_a_myth():
    luck = Random(2)

    def player():
        looks = (Tells(*(luck.random() for _ in range(7))) for _ in range(80))
        return [Played(*luck.choices(THREE, k=2), tells) for tells in looks]

    assert sum(bool(giveaways(player()).claims) for _ in range(200)) <= 10


def test_a_hand_that_keeps_its_last_shape_is_no_tell():
    luck, rounds = Random(3), [Played(R, R)]
    for _ in range(500):
        last = rounds[-1].player
        move = last if luck.random() < 0.6 else luck.choice(THREE)
        rounds.append(Played(move, R, Tells(hand=(last == R) / 2 + luck.random() / 2)))
    leak = giveaways(rounds).leaks["hand"]
    assert leak.means[R] > leak.means[P] + 0.2
    assert not leak.claim


def test_the_rank_test_agrees_with_scipy():
    luck = Random(4)
    group = [(round(luck.random(), 1), luck.choice(THREE)) for _ in range(60)]
    rocks, others = ([x for x, move in group if (move == R) == side] for side in (True, False))
    expected = mannwhitneyu(rocks, others, use_continuity=False, alternative="greater").pvalue
    assert norm.sf(_z_score([_ranked(group)], R)) == pytest.approx(expected)
