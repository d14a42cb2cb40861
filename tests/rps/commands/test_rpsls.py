import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from gamelab import players
from gamelab.errors import BadInput
from gamelab.rps.commands.rpsls import rpsls
from gamelab.storage import Database
from gamelab.vision.cnn.model_files import SHIPPED, current_model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import write_samples
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish
from tests.commands import gamelab


def invoke(*arguments):
    return CliRunner().invoke(rpsls, [*map(str, arguments)], catch_exceptions=False)


def run(*arguments):
    return invoke(*arguments).stdout


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_it_reads_photos_of_someone_it_never_saw(shared):
    photos = shared / "hands" / "photos"
    nobody = sorted((photos / "intel" / "none").iterdir())[:1]
    some = [
        path
        for folder in (photos / "teunrensing").iterdir()
        for path in sorted(folder.iterdir())[:4]
    ]
    read = lines(run("classify", *some, *nobody, "--json"))
    for label in ("rock", "paper", "scissors", "lizard", "spock", "none"):
        right = [
            line["gesture"] == label
            for line in read
            if f"/{label}/" in line["path"].replace("\\", "/")
        ]
        assert np.mean(right) >= 0.75, label
    assert all(0 <= line["confidence"] <= 1 for line in read)


def test_import_train_use_export_and_restore(tmp_path):
    masks, model = tmp_path / "masks.csv", tmp_path / "mine.npz"
    finish(write_samples(practice(Input.MASK, 20, np.random.default_rng(0)), masks))
    assert "Added 120 skin masks" in run("import", masks)

    report = json.loads(run("train", "--epochs", 3, "--out", model, "--json"))
    confusion = np.array(report["confusion"])
    assert confusion.sum(axis=1).tolist() == [4] * 6
    assert report["validation_accuracy"] == confusion.trace() / 24
    assert current_model(Input.MASK)[0].shipped
    assert report["verdict"] == "worse"
    assert report["comparison"]["yours"]["all"]["new"]["right"] == confusion.trace()

    run("export", tmp_path / "out")
    shipped = lines(run("classify", tmp_path / "out", "--json"))
    named = lines(run("classify", tmp_path / "out", "--model", model, "--json"))
    assert len(named) == 120
    assert named != shipped
    run("use", model)
    assert lines(run("classify", tmp_path / "out", "--json")) == named
    run("restore")
    assert lines(run("classify", tmp_path / "out", "--json")) == shipped


def test_bad_input_is_named(tmp_path):
    finish(write_samples(practice(Input.MASK, 2, np.random.default_rng(0)), tmp_path / "few"))
    (tmp_path / "few" / "rock" / "broken.png").write_bytes(b"junk")
    complaint = gamelab("rpsls", "train", tmp_path / "few", status=2).stderr
    assert "broken.png" in complaint
    assert "lizard has 2" in complaint
    with pytest.raises(BadInput, match="no samples yet"):
        run("train")
    with pytest.raises(BadInput, match="reads landmark drawings"):
        run("classify", tmp_path / "few" / "paper", "--model", SHIPPED / "landmarks.npz")


def test_a_model_is_never_saved_over_samples(tmp_path):
    masks = practice(Input.MASK, 2, np.random.default_rng(0))
    for name in ("mine.csv", "mine.npz.csv", "folder"):
        finish(write_samples(masks, tmp_path / name))
    picture, before = next(tmp_path.glob("folder/*/*.png")), (tmp_path / "mine.csv").read_bytes()
    for dataset, out in (("mine.csv",) * 2, ("mine.csv", "mine.npz.csv"), ("folder", picture)):
        with pytest.raises(BadInput, match="would be lost"):
            run("train", tmp_path / dataset, "--out", tmp_path / out)
    assert (tmp_path / "mine.csv").read_bytes() == before


def test_own_gestures_are_trained_imported_and_played(tmp_path):
    names, model = ("Fist", "Rock on", "all"), tmp_path / "own.npz"
    for seed, name in enumerate(("mine", "theirs")):
        hands = practice(
            Input.LANDMARKS, 10, np.random.default_rng(seed), ["rock", "paper", "scissors"]
        )
        finish(write_samples(replace(hands, names=names), tmp_path / name))
    with pytest.raises(BadInput, match="add --own"):
        run("train", tmp_path / "mine")
    report = json.loads(
        run("train", tmp_path / "mine", "--own", "--epochs", 25, "--out", model, "--json")
    )
    assert (sorted(report["labels"]), np.shape(report["confusion"])) == (list(names), (3, 3))
    assert report["comparison"]["yours"]["all"]["samples"] == 6
    read = lines(run("classify", tmp_path / "theirs", "--model", model, "--json"))
    assert np.mean([x["gesture"] == Path(x["path"]).parent.name for x in read]) > 0.85

    with pytest.raises(BadInput, match="“Fist” could be rock, or a new gesture"):
        run("import", tmp_path / "mine")
    said = run("import", tmp_path / "mine", "--name", "Fist", "rock", "--name", "Rock on", "Horns")
    assert "2 new gestures: all and Horns" in said
    assert ["Horns", "Spock", "10"] in map(
        str.split, run("gestures", "horns", "--plays", "spock").splitlines()
    )


def test_training_ends_in_a_verdict_in_words(tmp_path):
    finish(write_samples(practice(Input.MASK, 12, np.random.default_rng(0)), tmp_path / "a.csv"))
    said = run("train", tmp_path / "a.csv", "--epochs", 1, "--augmentation", "none")
    assert "Worse than the current model. Of " in said
    assert "too few to say" in said


@pytest.mark.parametrize(
    ("options", "shelf", "label"),
    [
        ((), Shelf.KEPT, "rock"),
        (("--questioned", "relabel"), Shelf.KEPT, "spock"),
        (("--questioned", "delete"), Shelf.DELETED, "rock"),
        (("--questioned", "later"), Shelf.QUESTIONED, "rock"),
    ],
)
def test_an_import_questions_spock_under_rock(tmp_path, options, shelf, label):
    hands = practice(Input.LANDMARKS, 12, np.random.default_rng(0), ["spock"])
    sure = finish(current_model(Input.LANDMARKS)[0].read_all(hands.pictures))[:, 4] > 0.9
    hands = replace(hands, labels=hands.labels * 0).take(np.flatnonzero(sure)[:5])
    finish(write_samples(hands, tmp_path / "a.csv"))
    said = invoke("import", tmp_path / "a.csv", *options).stderr
    assert "sees Spock in 5 samples labelled rock" in said
    assert [sample.label for sample in SampleStore(Input.LANDMARKS).listing(shelf)] == [label] * 5


def test_a_named_player_has_samples_of_their_own_and_every_stray_is_named(tmp_path):
    with closing(Database.open(players.NAME, players.SCHEMA)) as database:
        player = players.PlayerList(database).add("Zoë")
    finish(write_samples(practice(Input.MASK, 1, np.random.default_rng(0)), tmp_path / "set"))
    for number in range(60):
        (tmp_path / "set" / f"note{number}.txt").touch()
    assert invoke("import", tmp_path / "set", "--player", "zoë").stderr.count(".txt") == 60
    assert len(SampleStore(Input.MASK, player.id).listing()) == 6
    assert not SampleStore(Input.MASK).listing()
    with pytest.raises(BadInput, match="The players are: Guest, Zoë"):
        run("restore", "--player", "Zed")


def test_a_phone_photo_is_classified(shared):
    [line] = lines(run("classify", shared / "inputs" / "scissors.heic", "--json"))
    assert line["gesture"] == "scissors"
