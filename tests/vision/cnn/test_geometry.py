import numpy as np
import pytest

from gamelab.vision.cnn import sightings
from gamelab.vision.cnn.geometry import GeometryNetwork, distances, shape_odds
from gamelab.vision.cnn.synthetic import render
from gamelab.vision.pictures import LABELS
from gamelab.vision.tracking.hands import Hand
from tools.hands import survey
from tools.hands import train as rebuild


def test_size_place_side_and_slant_leave_the_distances_alone():
    points, world = np.random.default_rng(0).normal(size=(2, 5, 21, 3))
    mirrored_and_slanted = np.array([[0.6, 0.8, 0], [0.8, -0.6, 0], [0, 0, 1]])
    moved = distances(70 * points @ mirrored_and_slanted + 9, world @ mirrored_and_slanted)
    assert moved == pytest.approx(distances(points, world), abs=1e-5)


def test_new_portraits_are_tracked_stored_and_read(shared, monkeypatch, tmp_path):
    monkeypatch.setattr(survey, "PORTRAITS", dict.fromkeys(LABELS, 5))
    for module in (sightings, survey):
        monkeypatch.setattr(module, "SIGHTINGS", tmp_path / "sightings.npz")
    seen = list(survey.in_portraits(np.random.default_rng(99)))
    assert len(seen) >= 25
    assert np.median([each.error for each in seen]) < 0.12
    survey.save_sightings(seen)
    with np.load(sightings.SIGHTINGS) as table:
        stored = map(Hand, table["points"].astype("f4"), table["world"].astype("f4"))
    right = 0
    for each, copy in zip(seen, stored, strict=True):
        odds = shape_odds(copy)
        assert odds == pytest.approx(shape_odds(each.hand), abs=0.1)
        right += max(odds, key=odds.get) == each.label
    assert right > 0.7 * len(seen)


def test_a_short_rebuild_already_reads_posed_hands(monkeypatch, tmp_path):
    monkeypatch.setattr(rebuild, "GEOMETRY_ROUNDS", 1)
    rebuild.rebuild(["geometry", "--out", str(tmp_path / "new.npz")], standalone_mode=False)
    with np.load(tmp_path / "new.npz") as weights:
        network = GeometryNetwork(weights)
    for number, label in enumerate(LABELS):
        hands = render.tracked_hands(label, 50, np.random.default_rng(5))
        assert np.bincount(network.read(distances(hands, hands)).argmax(axis=1)).argmax() == number
