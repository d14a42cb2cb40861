from itertools import permutations

import pytest

from gamelab.monkeystud.analysis import odds as counting
from gamelab.monkeystud.rules.narration import MOVE, tell
from gamelab.monkeystud.rules.ranking import DECK, best_value
from gamelab.monkeystud.table.all_in import ALL_IN, chances, is_running_out, turned_up
from tests.monkeystud.spots import dealt, random_turns

CARDS = "9s 4d 7h 2c", "5d 5h 6c 8d", "3c 4c 8h 9d"


def told(hand):
    return turned_up(tell(hand.history, {}, {}), {})


def test_cards_turn_up_only_when_no_decision_is_left():
    hands = {id(hand): hand for hand in random_turns(seed=5, hands=150, most_chips=25)}.values()
    turned = 0
    for hand in hands:
        plain, steps = tell(hand.history, {}, {}), told(hand)
        assert steps[-1] == plain[-1]
        for place, step in enumerate(steps):
            if step.kind == ALL_IN:
                turned += 1
                assert steps[:place] == plain[:place]
                assert {
                    each.lines[0].split()[1] for each in plain[place:] if each.kind == MOVE
                } == {"checks"}
                assert all(seat.shown != seat.folded for seat in step.scene.seats.values())
    assert turned > 10


def test_an_all_in_that_is_not_called_shows_nothing():
    for moves in ("B", "BF"):
        assert ALL_IN not in [step.kind for step in told(dealt(*CARDS[:2], moves=moves, chips=3))]


@pytest.mark.parametrize("players", [2, 3])
def test_chances_agree_with_dealing_every_last_card(players):
    hand = dealt(*CARDS[:players], moves="C" * 3 * players, chips=1)
    scene = [step.scene for step in told(hand) if is_running_out(step.scene)][-1]
    held = [seat.seen for seat in scene.live.values()]
    deals = list(permutations(set(DECK).difference(*held), players))
    shares = [0] * players
    for deal in deals:
        values = [best_value([*cards, card]) for cards, card in zip(held, deal, strict=True)]
        for place, value in enumerate(values):
            shares[place] += (value == max(values)) / values.count(max(values)) / len(deals)
    assert list(chances(scene).values()) == pytest.approx(shares)


def test_sampled_chances_are_near_the_counted_ones(monkeypatch):
    hand = dealt(*CARDS[:2], moves="C" * 6, chips=1)
    scene = next(step.scene for step in told(hand) if is_running_out(step.scene))
    exact = chances(scene)
    monkeypatch.setattr(counting, "MOST_WAYS", 0)
    assert chances(scene) == pytest.approx(exact, abs=0.01)
