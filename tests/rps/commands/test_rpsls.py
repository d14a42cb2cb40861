import json

import numpy as np
from click.testing import CliRunner

from gamelab.rps.commands.rpsls import rpsls
from gamelab.vision.cnn.model_files import SHIPPED, current_model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import finish, write_samples
from tests.commands import gamelab


def run(*arguments):
    return CliRunner().invoke(rpsls, [*map(str, arguments)], catch_exceptions=False).stdout


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_it_reads_photos_of_someone_it_never_saw(shared):
    photos = shared / "hands" / "photos"
    nobody = sorted((photos / "intel" / "none").iterdir())[:3]
    read = lines(gamelab("rpsls", "classify", photos / "teunrensing", *nobody, "--json").stdout)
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
    assert "no samples yet" in gamelab("rpsls", "train", status=2).stderr
    wrong = ("classify", tmp_path / "few" / "paper", "--model", SHIPPED / "landmarks.npz")
    assert "reads landmark drawings" in gamelab("rpsls", *wrong, status=2).stderr
