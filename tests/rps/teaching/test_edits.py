"""Questioning samples, and changing them without losing any."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelab.rps.teaching import edits
from gamelab.rps.teaching.doubts import question_burst
from gamelab.rps.teaching.inventory import Inventory
from gamelab.vision.cnn.model_files import Model, current_model, shipped_model, use_model
from gamelab.vision.cnn.network import Network
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish

MODEL = shipped_model(Input.LANDMARKS)
HANDS = practice(Input.LANDMARKS, 20, np.random.default_rng(1))


def clear(label):
    pictures = HANDS.pictures[HANDS.labels == LABELS.index(label)]
    return [each for each in pictures if MODEL.classify(each).percents[label] > 90]


def record(store, label, pictures):
    burst = store.start_burst(label)
    for picture in pictures:
        burst.add(picture)
    return finish(question_burst(burst, MODEL))


def everything(store):
    return {sample for shelf in Shelf for sample in store.listing(shelf)}


def test_only_samples_read_as_another_gesture_are_questioned():
    store = SampleStore(Input.LANDMARKS)
    record(store, "paper", clear("paper")[:5] + clear("scissors")[:1])
    record(store, "rock", clear("spock")[:4])
    inventory = finish(Inventory.take(store, MODEL))
    assert list(map(str, inventory.questions)) == [
        "The network is sure that it sees Spock in 4 samples labelled rock.",
        "The network is sure that it sees scissors in 1 sample labelled paper.",
    ]
    assert finish(store.load()).samples.labels.tolist() == [LABELS.index("paper")] * 5


def test_the_most_doubtful_come_first_by_the_model_in_use():
    store = SampleStore(Input.LANDMARKS)
    finish(store.add(HANDS.take(np.arange(0, len(HANDS), 8))))
    for model in (MODEL, Model(Network.untrained(0), Input.LANDMARKS)):
        assert finish(Inventory.take(store, model)).unread == 15
        finish(Inventory.take(store, model, read_all=True))
        inventory = finish(Inventory.take(store, model))
        rows = inventory.most_doubtful_first(inventory.rows(Shelf.KEPT))
        chances = [
            model.classify(store.picture(sample)).odds[LABELS.index(sample.label)]
            for sample in map(inventory.samples.__getitem__, rows)
        ]
        assert (inventory.unread, np.diff(chances).min() > -1e-5) == (0, True)


def test_an_edit_names_what_it_does():
    history = edits.History(SampleStore(Input.LANDMARKS))
    rocks = record(history.store, "rock", clear("rock")[:2])
    papers = record(history.store, "paper", clear("paper")[:1])
    history.note(edits.adding("recording", papers))
    assert history.make(edits.deleting(rocks + papers)) == "Deleted 3 samples (2 rock, 1 paper)."
    assert history.undo() == "Undid deleting 3 samples (2 rock, 1 paper)."
    assert history.undo().startswith("Undid recording 1 sample of paper.")
    assert "nothing to undo" in history.undo()
    assert history.store.listing() == rocks
    history.erase(history.store.listing(Shelf.DELETED))
    assert everything(history.store) == set(rocks)


def test_a_gesture_is_renamed_everywhere_and_its_removal_is_undone():
    history = edits.History(store := SampleStore(Input.LANDMARKS))
    use_model(Model(Network.untrained(0, 2), Input.LANDMARKS, labels=("Rock", "wave")))
    store.gestures.stand_for("wave", "spock")
    waves = record(store, "wave", clear("paper")[:3])
    history.make(edits.deleting(waves[:1]))
    assert history.rename("wave", " Hi  there? ") == "Hi there?"
    model, _ = current_model(Input.LANDMARKS)
    assert (model.labels, model.throws) == (("rock", "Hi there?"), {"rock", "spock"})
    assert history.remove("Hi there?") == "Removed Hi there?, and deleted its 2 samples."
    assert (store.gestures.names(), current_model(Input.LANDMARKS)[0].throws) == ([], {"rock"})
    history.undo()
    history.undo()
    assert store.listing() == [each._replace(label="Hi there?") for each in waves]
    assert store.gestures.moves() == {"Hi there?": "spock"}


CHANGES = [edits.deleting, edits.keeping, lambda some: edits.relabelling(some, "lizard")]


@settings(max_examples=20)
@given(st.lists(st.tuples(st.sampled_from(CHANGES), st.sets(st.integers(0, 3))), max_size=5))
def test_any_edits_can_be_undone_and_done_again(tmp_path_factory, monkeypatch, steps):
    monkeypatch.setenv("GAMELAB_HOME", str(tmp_path_factory.mktemp("home")))
    history = edits.History(store := SampleStore(Input.LANDMARKS))
    finish(store.add(HANDS.take([0, 1, 20, 21]), np.array([False, True] * 2)))
    first = everything(store)
    for change, places in steps:
        samples = sorted(everything(store))
        history.make(change([samples[place] for place in places]))
    last = everything(store)
    assert {sample.key for sample in last} == {sample.key for sample in first}
    while history.done:
        history.undo()
    assert everything(store) == first
    while history.undone:
        history.redo()
    assert everything(store) == last
