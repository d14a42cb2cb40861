from dataclasses import replace

import numpy as np
import pytest

from gamelab.errors import BadInput
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.training import measure, train
from gamelab.vision.cnn.ways import Way
from gamelab.vision.pictures import GESTURES, LABELS, Input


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
        *_, last = train(hands(10, 0), epochs=2, seed=seed)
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


def test_too_few_samples_are_named():
    samples = hands(12, 0)
    with pytest.raises(BadInput, match="rock has 0, paper has 4"):
        next(train(samples.take(np.arange(20, len(samples)))))


@pytest.mark.parametrize(("input", "floor"), [(Input.LANDMARKS, 0.9), (Input.MASK, 0.6)])
def test_the_shipped_models_read_newly_generated_hands(input, floor):
    confusion = measure(shipped_model(input), hands(60, 2, input=input)).confusion
    assert confusion.diagonal().min() / 60 > floor
