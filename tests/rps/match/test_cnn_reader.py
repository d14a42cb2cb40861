import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gamelab.rps.match.cnn_reader import Look
from gamelab.vision.cnn.model_files import Verdict


@pytest.mark.parametrize(
    ("verdict", "move", "why"),
    [
        (Verdict("spock", 0.9, (0, 0.1, 0, 0, 0.9, 0)), "spock", ""),
        (Verdict("spock", 0.6, (0, 0.4, 0, 0, 0.6, 0)), None, "unsure: Spock or paper"),
        (Verdict("none", 0.9, (0.1, 0, 0, 0, 0, 0.9)), None, "none of the five"),
        (None, None, "No hand"),
    ],
)
def test_only_a_sure_throw_counts(verdict, move, why):
    reading = Look(verdict=verdict).reading
    assert reading.move == move
    assert why in reading.why


@pytest.mark.parametrize(
    ("odds", "move", "why"),
    [
        ((0.1, 0.9, 0), "spock", ""),
        ((0.5, 0.4, 0.1), "spock", ""),
        ((0, 0.1, 0.9), None, "That was wave, which stands for no move."),
    ],
)
def test_an_own_gesture_counts_as_the_move_that_it_stands_for(odds, move, why):
    verdict = Verdict.of(np.array(odds), ("spock", "three", "wave"))
    assert Look(verdict=verdict, moves={"three": "spock"}).reading[:2] == (move, why)


@given(st.lists(st.floats(1e-6, 1), min_size=6, max_size=6))
@example([0.166, 0.166, 0.166, 0.166, 0.166, 0.17])
def test_the_confidences_shown_add_up_to_100(weights):
    odds = np.array(weights) / sum(weights)
    percents = list(Verdict.of(odds).percents.values())
    assert sum(percents) == 100
    assert abs(percents - 100 * odds).max() <= 1
