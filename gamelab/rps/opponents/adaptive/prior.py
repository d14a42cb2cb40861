"""How people in general play: a small network that scores each move from its situation."""

from functools import cache
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.errors import GameLabError
from gamelab.paths import atomic_write

VERSION = 1


class Prior(NamedTuple):
    """One hidden layer beside a direct path. Every move goes through the same weights."""

    inner: Floats
    bias: Floats
    outer: Floats
    direct: Floats

    def hidden(self, rows: Floats) -> Floats:
        return np.maximum(rows @ self.inner + self.bias, 0)

    def scores(self, rows: Floats) -> Floats:
        """The log-odds, up to a constant, that the player throws each row's move."""
        return self.hidden(rows) @ self.outer + rows @ self.direct

    def save(self, path: Path) -> None:
        with atomic_write(path) as file:
            np.savez(file, version=VERSION, **self._asdict())


@cache
def shipped_prior() -> Prior:
    with (resources.files(__package__) / "prior.npz").open("rb") as file, np.load(file) as saved:
        if saved["version"] != VERSION:
            raise GameLabError("The opponent's prior is from another release. Reinstall Game Lab.")
        return Prior(*(saved[name] for name in Prior._fields))
