"""Every gradient against finite differences, and the convolution against scipy's."""

import numpy as np
import pytest
from scipy.signal import correlate

from gamelab.vision.cnn.layers import ConvPool, Dense, Dropout, Relu, cross_entropy
from gamelab.vision.cnn.network import Network

normal = np.random.default_rng(1).normal


def numerical_gradients(loss, values, places, step=1e-6):
    gradients = []
    for place in places:
        kept = values.flat[place]
        values.flat[place] = kept + step
        above = loss()
        values.flat[place] = kept - step
        gradients.append((above - loss()) / (2 * step))
        values.flat[place] = kept
    return gradients


def assert_gradients(loss, values, gradients, most=60):
    places = np.random.default_rng(0).permutation(values.size)[:most]
    assert np.any(gradients.flat[places])
    assert gradients.flat[places] == pytest.approx(
        numerical_gradients(loss, values, places), abs=1e-6
    )


LAYERS = {
    "5×5 convolution, pooled by 2": (
        lambda weights: ConvPool(*weights, pool=2), [(4, 5, 5, 1), (4,)], (2, 10, 10, 1),
    ),
    "3×3 convolution, pooled by 3": (
        lambda weights: ConvPool(*weights, pool=3), [(3, 3, 3, 16), (3,)], (2, 8, 8, 16),
    ),
    "dense": (lambda weights: Dense(*weights), [(12, 5), (5,)], (3, 2, 2, 3)),
    "relu": (lambda weights: Relu(), [], (3, 7)),
    "dropout": (lambda weights: Dropout(0.4, np.random.default_rng(0)), [], (3, 7)),
}  # fmt: skip


@pytest.mark.parametrize(("build", "shapes", "input_shape"), LAYERS.values(), ids=LAYERS)
def test_each_layers_gradients(build, shapes, input_shape):
    weights, inputs = [normal(size=shape) for shape in shapes], normal(size=input_shape)
    layer = build(weights)
    pull = normal(size=layer.forward(inputs).shape)

    def loss():
        return (build(weights).forward(inputs) * pull).sum()

    assert_gradients(loss, inputs, layer.backward(pull))
    for values, gradients in zip(weights, layer.gradients, strict=True):
        assert_gradients(loss, values, gradients)


def test_the_gradient_of_the_softmax_loss():
    scores, targets = normal(size=(4, 6)), np.random.default_rng(0).dirichlet(np.ones(6), 4)
    gradients = cross_entropy(scores, targets)[1]
    assert_gradients(lambda: cross_entropy(scores, targets)[0], scores, gradients)


def test_the_whole_networks_gradients():
    weights = {name: w.astype(float) for name, w in Network.untrained(0).weights.items()}
    pictures = np.random.default_rng(0).integers(256, size=(2, 50, 50), dtype=np.uint8)
    targets = np.eye(6)[[1, 4]]

    def loss():
        return cross_entropy(Network(weights).find_gradients(pictures, targets), targets)[0]

    network = Network(weights)
    network.find_gradients(pictures, targets)
    gradients = {
        id(values): gradients
        for layer in network.layers
        for values, gradients in zip(layer.weights, layer.gradients, strict=True)
    }
    for name, values in weights.items():
        assert_gradients(loss, values, gradients[id(network.weights[name])], most=12)


def test_both_ways_of_convolving_agree_with_scipy():
    filters, biases = normal(size=(3, 3, 3, 16)), normal(size=3)
    inputs = normal(size=(1, 8, 8, 16))
    sums = np.concatenate([correlate(inputs[0], each, "valid") for each in filters], axis=2)
    expected = [[sums[y : y + 3, x : x + 3].max(axis=(0, 1)) for x in (0, 3)] for y in (0, 3)]
    layer = ConvPool(filters, biases, pool=3)
    assert layer.apply(inputs)[0] == pytest.approx(expected + biases)
    assert layer.forward(inputs)[0] == pytest.approx(expected + biases)


def test_dropout_keeps_the_mean_and_rests_when_answering():
    layer, ones = Dropout(0.25, np.random.default_rng(0)), np.ones(20_000)
    dropped = layer.forward(ones)
    assert ((dropped == 0).mean(), dropped.mean()) == pytest.approx((0.25, 1), abs=0.02)
    assert (layer.apply(ones) == 1).all()
