"""Samples and a model as the first format stored them. Never regenerate format1/."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from gamelab.vision.cnn.model import current_model
from gamelab.vision.drawing import draw_hands
from gamelab.vision.pictures import Input
from gamelab.vision.sample_files import finish
from gamelab.vision.sample_store import SampleStore

STORED = Path(__file__).parent / "format1"


def test_stored_samples_and_models_still_mean_what_they_did(home):
    shutil.copytree(STORED, home)
    lizard = json.loads((STORED / "lizard.json").read_text())
    drawings, masks = (finish(SampleStore(input).load()).samples for input in Input)
    assert (drawings.counts()["lizard"], masks.counts()["spock"]) == (1, 1)
    today = draw_hands(np.array([lizard["landmarks"]]))
    assert abs(today.astype(int) - drawings.pictures).mean() < 0.5
    model, refusal = current_model(Input.LANDMARKS)
    assert (model.shipped, refusal) == (False, "")
    assert model.classify(drawings.pictures[0]).odds == pytest.approx(lizard["odds"], abs=1e-4)
