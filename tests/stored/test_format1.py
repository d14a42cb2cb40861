"""A data folder as the first formats stored it. Never regenerate format1/: add a folder."""

import json
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

from gamelab.holdem import records
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.monkeystud.table import records as stud
from gamelab.monkeystud.table.schema import SCHEMA as STUD_SCHEMA
from gamelab.rps import Tells
from gamelab.rps.players import records as rps
from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.inputs.landmarks import draw_hands
from gamelab.vision.pictures import Input
from gamelab.vision.samples.store import SampleStore
from gamelab.work import finish

STORED = Path(__file__).parent / "format1"


@pytest.fixture(autouse=True)
def home(home):
    return shutil.copytree(STORED, home)


def test_players_and_their_rounds(lab):
    records = rps.Records(lab.database(rps.NAME, rps.SCHEMA))
    [player] = lab.players.everyone()[1:]
    tells = Tells(hand=0.9, mouth=0.5, weights=(0.5, 0.25, 0.25))
    assert player.name == "Player one"
    assert records.rounds(player) == [
        ("rock", "paper", tells, "adaptive", "2026-12-25T10:00:00Z"),
        ("scissors", "paper", Tells(), "classic", "2026-12-25T10:00:09Z"),
    ]


def test_ranges_and_scenarios(lab):
    saved = records.Library(lab.database(records.NAME, records.SCHEMA))
    seats = (Seat("AhKh"), Seat("QQ+"), Seat("7c2d", folded=True))
    assert saved.ranges() == {"Mine": "QQ+,AKs:0.5"}
    assert saved.scenario("Flush draw") == Scenario(seats, "7h2h9c", "3s")
    assert saved.scenario() == Scenario((Seat("AsAd"), Seat("")))


def test_a_game_left_in_the_middle_of_a_hand(lab):
    records = stud.Records(lab.database("monkeystud", STUD_SCHEMA))
    [game] = records.games()
    [hand] = records.hands(game.id)
    assert (game.names, game.chips) == ({"a": "You", "b": "p_caller"}, {"a": 999, "b": 1001})
    assert hand.history.endswith("b:R:4h,3c,2s,5d a:R:3s,6c,8d,9c b:W:2")
    assert hand.holes == {"a": 11}
    history = "a:S:999 b:S:1001 a:A:2 b:A:2 a:D:xx b:D:xx a:U:7d b:U:2s a:B:4"
    assert records.resume(game.id, random.Random()).hand.view("a") == ("a", [0, 41], history)


def test_settings(lab, open_tab):
    tab = open_tab("rps")
    assert (lab.settings.theme, lab.settings.four_colours) == ("dark", False)
    assert tab.play.levels["classic"].isChecked()
    assert not lab.warnings


def test_samples_and_models_still_mean_what_they_did():
    lizard = json.loads((STORED / "lizard.json").read_text())
    drawings, masks = (finish(SampleStore(input).load()).samples for input in Input)
    assert (drawings.counts()["lizard"], masks.counts()["spock"]) == (1, 1)
    today = draw_hands(np.array([lizard["landmarks"]]))
    assert abs(today.astype(int) - drawings.pictures).mean() < 0.5
    model, refusal = current_model(Input.LANDMARKS)
    assert (model.shipped, refusal) == (False, "")
    assert model.classify(drawings.pictures[0]).odds == pytest.approx(lizard["odds"], abs=1e-4)
