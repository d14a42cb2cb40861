"""Measure how strengths drift over real deals: `python -m tools.monkeystud.abstraction`."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import abstraction
from gamelab.monkeystud.analysis.abstraction import BANDS, band, look_at
from gamelab.monkeystud.analysis.odds import CARDS, grades
from gamelab.paths import atomic_write

SEED = 20160401


class Deals(NamedTuple):
    """Some deals of up cards, each with every pair of hole cards that is left."""

    strengths: Floats
    """[round, player, deal]"""
    boards: Floats
    """[round, deal]: the first player's strength as it looks to an onlooker."""
    share: Floats
    """[deal]: the first player's share of the pot at the showdown."""


def samples(rng: np.random.Generator, batches: int, size: int = 2000) -> Iterator[Deals]:
    first, second = np.nonzero(~np.eye(CARDS - 6, dtype=bool))
    for _ in range(batches):
        both, boards = np.empty((3, 2, size, len(first))), np.empty((3, size))
        share = np.empty((size, len(first)))
        for deal in range(size):
            deck = rng.permutation(CARDS)
            ups, holes = (
                deck[:6].reshape(2, 3).tolist(),
                np.array([deck[6:][first], deck[6:][second]]),
            )
            for round in range(3):
                by_hole, boards[round, deal] = look_at([cards[: round + 1] for cards in ups])
                both[round, :, deal] = np.take_along_axis(by_hole, holes, axis=1)
            mine, theirs = (grades()[(*ups[player], holes[player])] for player in (0, 1))
            share[deal] = (mine > theirs) + (mine == theirs) / 2
        yield Deals(both.reshape(3, 2, -1), boards.repeat(len(first), axis=1), share.ravel())


def measure(batches: Iterator[Deals]) -> dict[str, Floats]:
    """The arrays of the shipped file."""
    states = BANDS**2
    # A trace of the obvious guess, for states that no deal reached: nothing changes.
    steps = np.array([np.eye(states).ravel()] * 2) / 1000
    mine, theirs = np.divmod(np.arange(states), BANDS)
    won, seen = (1 + np.sign(mine - theirs)) / 2000, np.full(states, 1 / 1000)
    for sample in batches:
        bands = band(sample.strengths)
        for player, share in enumerate((sample.share, 1 - sample.share)):
            state = bands[:, player] * BANDS + bands[:, 1 - player]
            for round in (0, 1):
                steps[round] += np.bincount(
                    state[round] * states + state[round + 1], None, states**2
                )
            won += np.bincount(state[2], share, states)
            seen += np.bincount(state[2], None, states)
    steps = steps.reshape(2, states, states)
    visits = steps.sum(axis=2)
    arrays = {"start": visits[0] / visits[0].sum(), "drift": steps / visits[:, :, None]}
    return {
        name: each.astype(np.float16) for name, each in (arrays | {"shares": won / seen}).items()
    }


@click.command()
@click.option("--deals", default=30, type=click.IntRange(1, 100), help="In lots of 2,000 boards.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default=Path(abstraction.__file__).with_name(abstraction.FILE),
    help="The file to write. By default, the package's own.",
)
def rebuild(deals: int, out: Path) -> None:
    """Rebuild the abstraction that the shark plans with."""
    arrays = measure(samples(np.random.default_rng(SEED), deals))
    with atomic_write(out) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    click.echo(f"Wrote {out}.")


if __name__ == "__main__":
    rebuild()
