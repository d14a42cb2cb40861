"""A named player's RPSLS folder as it was first stored. Never regenerate it."""

import shutil
from pathlib import Path

from gamelab.rps.teaching.inventory import Inventory
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish

STORED = Path(__file__).parent


def test_a_players_kept_questioned_and_deleted_samples_beside_the_guests(home):
    for format in ("format1", "format2"):
        shutil.copytree(STORED / format / "rpsls", home / "rpsls", dirs_exist_ok=True)
    store = SampleStore(Input.LANDMARKS, player=2)
    inventory = finish(Inventory.take(store, shipped_model(Input.LANDMARKS), read_all=True))
    assert [sample[:2] for sample in inventory.samples] == [
        (Shelf.KEPT, "paper"),
        (Shelf.QUESTIONED, "rock"),
        (Shelf.DELETED, "scissors"),
    ]
    assert [inventory.verdict(row).label for row in range(3)] == ["paper", "spock", "scissors"]
    assert [sample.label for sample in SampleStore(Input.LANDMARKS).listing()] == ["lizard"]
