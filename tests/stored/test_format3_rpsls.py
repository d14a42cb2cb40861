"""A player's own gestures, and a model of them, as first stored. Never regenerate them."""

import shutil
from pathlib import Path

from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish


def test_own_gestures_keep_their_names_moves_and_directions(home):
    shutil.copytree(Path(__file__).parent / "format3" / "rpsls", home / "rpsls")
    store = SampleStore(Input.LANDMARKS)
    assert store.gestures.names() == ["V up?", "вниз", "empty"]
    assert [sample.label for sample in store.listing(Shelf.DELETED)] == ["CON"]
    model, refusal = current_model(Input.LANDMARKS)
    assert (model.moves, refusal) == ({"V up?": "spock"}, "")
    samples = finish(store.load()).samples
    read = [model.classify(picture) for picture in samples.pictures]
    assert [verdict.label for verdict in read] == samples.each_label == ["V up?", "вниз"]
    assert min(verdict.confidence for verdict in read) > 0.9
