from dataclasses import replace

import numpy as np
import pytest

from gamelab.errors import BadInput
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.synthetic.poses import pose_hands
from gamelab.vision.cnn.training import measure, train
from gamelab.vision.cnn.ways import Way
from gamelab.vision.inputs.needle import draw_hand
from gamelab.vision.pictures import GESTURES, LABELS, Input
from gamelab.vision.samples.dataset import SampleCollector


def hands(each, seed, labels=LABELS, input=Input.LANDMARKS):
    return practice(input, each, np.random.default_rng(seed), labels)


def test_a_new_network_learns_and_reports_as_it_goes():
    *_, last = records = list(train(hands(100, 0, GESTURES), epochs=8))
    assert [record.step for record in records] == sorted(record.step for record in records)
    assert not any(record.result for record in records[:-1])
    assert last.points[-1].validation.loss < last.points[0].validation.loss / 2
    assert last.result.validation.confusion.sum(axis=1).tolist() == [20] * 5 + [0]
    assert measure(last.result.model, hands(20, 1, GESTURES)).accuracy > 0.6
    # It was given no look-alikes, and must still know that they exist.
    assert measure(last.result.model, hands(50, 1, ["none"])).accuracy > 0.15


def test_the_seed_decides_the_model():
    def weights(seed):
        *_, last = train(hands(10, 0), epochs=1, seed=seed)
        return last.result.model.network.weights["dense1"]

    assert (weights(1) == weights(1)).all()
    assert (weights(1) != weights(2)).any()


def test_fine_tuning_learns_an_odd_hand_and_forgets_nothing():
    # This player's lizard is drawn like no hand that the shipped model has seen.
    odd = hands(100, 0, ["paper"])
    odd = replace(odd, pictures=odd.pictures[:, ::-1].copy(), labels=odd.labels * 0 + 3)
    shipped, others = shipped_model(Input.LANDMARKS), hands(40, 1)
    *_, last = train(odd, Way.TUNE, epochs=6)
    assert measure(shipped, last.result.held_out).accuracy < 0.5
    assert last.result.validation.accuracy >= 0.95
    assert measure(last.result.model, others).accuracy > measure(shipped, others).accuracy - 0.03


def test_gestures_that_differ_only_in_direction_are_told_apart():
    def shown(seed, *gestures):
        found = SampleCollector(Input.LANDMARKS)
        for name, shape, y in gestures:
            for hand in pose_hands(shape, 10, np.random.default_rng(seed)):
                found.add(draw_hand(hand * (1, y, 1)), name, name)
        return found.samples()

    twins = ("up", "scissors", -1), ("down", "scissors", 1)
    *_, last = train(shown(0, *twins, ("flat", "paper", -1)), Way.OWN, epochs=20)
    # A gesture that has no twin may still point any way.
    assert measure(last.result.model, shown(1, *twins, ("flat", "paper", 1))).accuracy > 0.95


def test_too_few_samples_are_named():
    samples = hands(12, 0)
    with pytest.raises(BadInput, match="rock has 0, paper has 4"):
        next(train(samples.take(np.arange(20, len(samples)))))


@pytest.mark.parametrize(("input", "floor"), [(Input.LANDMARKS, 0.9), (Input.MASK, 0.6)])
def test_the_shipped_models_read_newly_generated_hands(input, floor):
    confusion = measure(shipped_model(input), hands(60, 2, input=input)).confusion
    assert confusion.diagonal().min() / 60 > floor
