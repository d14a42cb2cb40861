import errno
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput, StorageError
from gamelab.vision.cnn import model_files as models
from gamelab.vision.cnn.model_files import SHIPPED, Model, current_model, load_model, use_model
from gamelab.vision.cnn.network import Network
from gamelab.vision.pictures import Input

GOOD = SHIPPED / "mask.npz"


def mine(seed, input=Input.MASK):
    return Model(Network.untrained(seed), input)


def same(model, other):
    weights = other.network.weights
    return all((w == weights[name]).all() for name, w in model.network.weights.items())


@pytest.mark.parametrize("input", Input)
def test_a_small_model_ships_for_each_input(input):
    assert load_model(SHIPPED / f"{input}.npz").input is input
    assert (SHIPPED / f"{input}.npz").stat().st_size < 2_000_000


def test_replacing_and_restoring_keep_every_earlier_model():
    use_model(mine(1))
    use_model(mine(2))
    assert same(current_model(Input.MASK)[0], mine(2))
    assert current_model(Input.LANDMARKS)[0].shipped
    models.restore_shipped(Input.MASK)
    assert current_model(Input.MASK)[0].shipped
    kept = [load_model(path) for path in models.models_folder().iterdir()]
    assert all(any(same(model, mine(seed)) for model in kept) for seed in (1, 2))


def test_a_full_disk_loses_no_model(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    use_model(mine(1))
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        use_model(mine(2))
    assert same(current_model(Input.MASK)[0], mine(1))


@pytest.mark.parametrize(
    ("content", "reason"), [(b"junk", "damaged"), (GOOD.read_bytes(), "trained on skin masks")],
    ids=["damaged", "other input"],
)  # fmt: skip
def test_the_shipped_model_stands_in_for_one_that_is_refused(content, reason):
    path = models.models_folder() / "landmarks.npz"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    model, refusal = current_model(Input.LANDMARKS)
    assert (model.shipped, model.input) == (True, Input.LANDMARKS)
    assert reason in refusal
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"gamelab_model": 3}, "newer Game Lab"),
        ({"gamelab_model": "one"}, "not a Game Lab model"),
        ({"input": "depth"}, "damaged"),
        ({"labels": ["cat", "dog"]}, "damaged"),
        ({"conv1": np.zeros(3, np.float32)}, "damaged"),
        ({"conv1_bias": np.full(16, np.nan, np.float32)}, "damaged"),
        ({"conv1": np.array([{}], object)}, "damaged"),
        ({"padding": np.zeros(9_000_000, np.uint8)}, "limit of 8 MB"),
    ],
)
def test_foreign_files_are_refused(tmp_path, change, reason):
    with np.load(GOOD) as arrays:
        np.savez_compressed(tmp_path / "odd.npz", **{**arrays, **change})
    with pytest.raises(BadInput, match=reason):
        load_model(tmp_path / "odd.npz")


@given(st.integers(-900, 900) | st.integers(0, 800_000), st.binary(max_size=8), st.booleans())
def test_a_damaged_file_is_refused_or_unharmed(tmp_path, place, noise, cut):
    data = GOOD.read_bytes()
    (tmp_path / "x.npz").write_bytes(data[:place] + noise + (b"" if cut else data[place:][8:]))
    try:
        model = load_model(tmp_path / "x.npz")
    except BadInput:
        return
    assert same(model, load_model(GOOD))
