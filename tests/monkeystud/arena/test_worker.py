"""Work in a process of its own."""

import time
from contextlib import closing

import pytest

from gamelab.errors import GameLabError
from gamelab.monkeystud.arena.worker import stream


def hides_the_interrupt():
    """As numpy does when it is interrupted while it loads."""
    try:
        yield "started"
        while True:
            time.sleep(0.01)
    except KeyboardInterrupt:
        raise ImportError("could not import") from None


def breaks():
    yield "started"
    raise ImportError("could not import")


def test_being_stopped_is_no_error(home):
    with closing(stream(hides_the_interrupt)) as records:
        assert next(filter(None, records)) == "started"
        time.sleep(0.2)
    assert not (home / "errors.log").exists()


def test_an_error_is_told_and_logged(home):
    with pytest.raises(GameLabError):
        list(stream(breaks))
    assert "could not import" in (home / "errors.log").read_text("utf-8")
