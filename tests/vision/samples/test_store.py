import errno
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from gamelab.errors import BadInput, StorageError
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import MARKER
from gamelab.vision.samples.folders import GUEST, KEEPER
from gamelab.vision.samples.store import SampleStore, Shelf
from gamelab.work import finish
from tests.vision.samples.test_samples import MASKS, contents


def record(store, label, count):
    burst = store.start_burst(label, count)
    while not burst.full:
        burst.add(MASKS.pictures[0])


def test_two_imports_at_once_store_each_sample_once():
    first, second = (SampleStore(Input.MASK).add(MASKS) for _ in range(2))
    while not SampleStore(Input.MASK).listing():
        next(first)
    assert [next(second) for _ in range(2)] == [0, 0]
    assert (len(finish(first)), len(finish(second))) == (12, 0)
    assert contents(finish(SampleStore(Input.MASK).load()).samples) == contents(MASKS)


def test_a_sample_that_was_relabelled_is_not_imported_again():
    store = SampleStore(Input.MASK)
    first = finish(store.add(MASKS))[0]
    store.move({first: first._replace(label="spock" if first.label == "rock" else "rock")})
    assert finish(store.add(MASKS)) == {}


def test_an_import_that_is_stopped_adds_nothing():
    store = SampleStore(Input.MASK)
    record(store, "rock", 3)
    before, importing = store.listing(), store.add(MASKS)
    while store.listing() == before:
        next(importing)
    importing.close()
    assert store.listing() == before


def test_each_player_and_input_has_samples_of_its_own(home):
    stores = [SampleStore(Input.MASK), SampleStore(Input.MASK, 7), SampleStore(Input.LANDMARKS, 7)]
    for count, store in enumerate(stores, 1):
        record(store, "rock", count)
    assert [len(store.listing()) for store in stores] == [1, 2, 3]
    for player in (7, GUEST):
        KEEPER.forget(player)
    assert [len(store.listing()) for store in stores] == [1, 0, 0]
    assert not list((home / "rpsls" / "players").iterdir())


def test_the_limit_holds_for_restoring_too(monkeypatch):
    monkeypatch.setattr("gamelab.vision.samples.store.MOST", 3)
    store = SampleStore(Input.MASK)
    record(store, "rock", 3)
    deleted = store.move({each: each._replace(shelf=Shelf.DELETED) for each in store.listing()})
    record(store, "paper", 1)
    with pytest.raises(BadInput, match="limit of 3"):
        store.move({new: old for old, new in deleted.items()})


def test_a_full_disk_loses_no_sample(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = SampleStore(Input.MASK)
    burst = store.start_burst("rock")
    burst.add(MASKS.pictures[0])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        burst.add(MASKS.pictures[1])
    assert contents(finish(store.load()).samples) == contents(MASKS.take([0]))


def test_a_kill_while_recording_loses_no_sample():
    script = """
import numpy
from gamelab.vision.samples.store import Input, SampleStore
burst = SampleStore(Input.MASK).start_burst("rock")
while True:
    burst.add(numpy.tri(50, dtype="u1") * 255)
    print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        for _ in range(20):
            process.stdout.readline()
        process.kill()
        saved = 20 + len(process.stdout.readlines())
    samples, skipped, *_ = finish(SampleStore(Input.MASK).load())
    assert (len(samples) - saved, skipped) in ((0, []), (1, []))


def test_a_newer_folder_is_refused_untouched():
    store = SampleStore(Input.MASK)
    record(store, "rock", 1)
    (store.folder / MARKER).write_text('{"format": 2}')
    [sample] = store.listing()
    delete = partial(store.move, {sample: sample._replace(shelf=Shelf.DELETED)})
    for attempt in (delete, lambda: finish(store.load()), lambda: store.start_burst("rock")):
        with pytest.raises(BadInput, match="newer Game Lab"):
            attempt()
    assert store.counts()["rock"] == 1


@pytest.mark.parametrize("change", ["move", "erase"])
def test_a_sample_that_is_being_read_stays_put_as_windows_requires(monkeypatch, change):
    store = SampleStore(Input.MASK)
    record(store, "rock", 1)
    [kept] = store.listing()
    deleted = kept._replace(shelf=Shelf.DELETED)
    store.move({kept: deleted})
    reading, read = threading.Event(), np.fromfile

    def read_slowly(*arguments, **options):
        reading.set()
        time.sleep(0.1)
        return read(*arguments, **options)

    monkeypatch.setattr(np, "fromfile", read_slowly)
    with ThreadPoolExecutor() as pool:
        picture = pool.submit(store.picture, deleted)
        reading.wait()
        store.move({deleted: kept}) if change == "move" else store.erase([deleted])
    assert np.array_equal(picture.result(), MASKS.pictures[0])
    assert not store.listing(Shelf.DELETED)
