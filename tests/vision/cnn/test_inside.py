import numpy as np
import pytest

from gamelab.vision.cnn.inside import field_of_view, filter_picture, look_inside
from gamelab.vision.cnn.model_files import Model, shipped_model
from gamelab.vision.cnn.network import Network
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import GESTURES, LABELS, Input

HANDS = practice(Input.LANDMARKS, 4, np.random.default_rng(3), GESTURES).pictures
NOISE = np.random.default_rng(0).integers(1, 200, (50, 50), np.uint8)


def lead(network, picture, label):
    """By the training code, which shares no convolution with the code under test."""
    scores = network.score(picture[None])[0]
    return scores[LABELS.index(label)] - np.delete(scores, LABELS.index(label)).mean()


@pytest.mark.parametrize("label", [None, "lizard"])
def test_without_biases_the_shares_add_up_to_the_lead(label):
    network = Network.untrained(1)
    inside = look_inside(Model(network, Input.LANDMARKS), NOISE, label)
    for shares in (inside.pixels, *inside.map_shares):
        assert shares.sum() == pytest.approx(lead(network, NOISE, inside.label), abs=1e-3)


def test_erasing_the_deciding_pixels_costs_the_answer_more_than_erasing_others():
    network, random = shipped_model(Input.LANDMARKS).network, np.random.default_rng(0)
    for hand in HANDS:
        inside = look_inside(Model(network, Input.LANDMARKS), hand)
        deciding, others = hand.copy(), hand.copy()
        deciding.flat[np.argsort(-inside.pixels.ravel())[:30]] = 0
        others.flat[random.choice(np.flatnonzero(hand), 30, replace=False)] = 0
        assert lead(network, deciding, inside.label) < lead(network, others, inside.label)


@pytest.mark.parametrize("layer", [0, 1])
def test_a_cell_depends_on_its_field_of_view_and_on_nothing_else(layer):
    network = Network.untrained(2)

    def cell(picture):
        return look_inside(Model(network, Input.LANDMARKS), picture).maps[layer][:, 2, 3]

    top, left, side = field_of_view(network, layer, 2, 3)
    for shrink, is_same in ((0, True), (1, False)):
        field = np.s_[top : top + side - shrink, left : left + side - shrink]
        picture = np.full_like(NOISE, 255)
        picture[field] = NOISE[field]
        assert np.allclose(cell(picture), cell(NOISE), atol=1e-5) == is_same


def test_a_filters_picture_holds_its_weights():
    network = Network.untrained(0)
    assert (filter_picture(network, 0, 3) == network.weights["conv1"][3, :, :, 0]).all()
    assert (filter_picture(network, 1, 5)[4:7, 8:11] == network.weights["conv2"][5, ..., 6]).all()
