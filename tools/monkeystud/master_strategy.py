"""Rebuild the master's shipped strategy: `python -m tools.monkeystud.master_strategy`.

Boards are sorted into kinds by k-means. Then linear CFR plays all three rounds, at every depth of
stack, on a stream of real deals. The last round's strategy is dropped: it is solved at the table.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from gamelab import terminal
from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.odds import CARDS, grades
from gamelab.monkeystud.master import strategy
from gamelab.monkeystud.master.boards import RatedBoards, first_kinds, look_at, nearest
from gamelab.monkeystud.master.cfr import DealBatch, Learnt, learn
from gamelab.monkeystud.master.strategy import FILE, STEPS, whole_hands
from gamelab.monkeystud.rules.hand_state import CALL_INDEX, FIRST_ROUND, LAST_ROUND, SECOND_ROUND
from gamelab.paths import atomic_write

SEED = 20160401
KINDS = 320
"""Of board, in each of the later rounds."""

BATCH = 4000


def deal_boards(rng: np.random.Generator, count: int) -> list[RatedBoards]:
    """The same deals in each of the three rounds."""
    ups = rng.random((count, CARDS)).argsort()[:, :6].reshape(count, 2, 3)
    # The first round is the slowest to rate, and has few boards.
    distinct, which = np.unique(ups[:, :, :1], axis=0, return_inverse=True)
    first = RatedBoards._make(field[which.ravel()] for field in look_at(distinct, None))
    second = look_at(ups[:, :, :2], first)
    return [first, second, look_at(ups, second)]


def k_means(looks: Floats, rng: np.random.Generator, steps: int = 20) -> Floats:
    """The typical looks of each kind."""
    typical = rng.choice(np.unique(looks, axis=0), KINDS, replace=False)
    for _ in range(steps):
        kinds = nearest(looks, typical)
        for kind in np.unique(kinds):
            typical[kind] = looks[kinds == kind].mean(axis=0)
    return typical.astype(np.float16).astype(np.float32)  # As they will be shipped.


def train(
    tables: Learnt, typical: list[Floats], rng: np.random.Generator, deals: int
) -> Iterator[float]:
    """Yields the part that is done. `typical` is for the second and the last round."""
    ranges = np.ones((2, CARDS), np.float32)
    ranges[:, :2] = 0  # The two cards in sight.
    for done in range(0, deals, BATCH):
        count = min(BATCH, deals - done)
        first, second, last = rounds = deal_boards(rng, count)
        kinds = (
            first_kinds(first),
            nearest(second.looks, typical[0]),
            nearest(last.looks, typical[1]),
        )
        orders = np.stack([boards.order for boards in rounds], axis=1)
        batch = DealBatch(
            np.stack(kinds, axis=1), orders, grades()[tuple(last.ups.transpose(2, 0, 1))]
        )
        by_kind = kinds[LAST_ROUND].argsort()  # Keeps the largest tables in the processor's cache.
        batch = DealBatch(*(field[by_kind] for field in batch))
        weights = np.arange(done + 1, done + count + 1, dtype=np.float32) / deals
        learn(whole_hands(), tables, batch, ranges, weights, np.float32(-1e30))
        yield (done + count) / deals


def in_steps(average: Floats, round: int) -> Ints:
    """A round's mixes as whole numbers, [decision, move, kind, bucket]. Rounding drops noise."""
    tree = whole_hands()
    played = average[:, tree.decisions(round - 1) : tree.decisions(round)].transpose(1, 2, 0, 3)
    played = played.astype(np.float64)
    played[:, CALL_INDEX] += 1e-60
    steps: Ints = np.rint(STEPS * played / played.sum(axis=1, keepdims=True)).astype(np.uint8)
    return np.ascontiguousarray(steps)


@click.command()
@click.option("--deals", default=800_000, type=click.IntRange(1000), show_default=True)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default=Path(strategy.__file__).with_name(FILE),
    help="The file to write. By default, the package's own.",
)
def rebuild(deals: int, out: Path) -> None:
    """Rebuild p_master's strategy for the first two rounds."""
    rng, tree = np.random.default_rng(SEED), whole_hands()
    with terminal.progress_bar("Rebuilding") as show:
        _, *later = deal_boards(rng, min(deals, 50_000))
        typical = [k_means(boards.looks, rng) for boards in later]
        sizes = tree.decisions(LAST_ROUND), tree.decisions(SECOND_ROUND)
        tables = Learnt(*(np.zeros((KINDS, size, 3, CARDS), np.float32) for size in sizes))
        for part in train(tables, typical, rng, deals):
            show(part)
    mixes = np.vstack([in_steps(tables.average, round) for round in (FIRST_ROUND, SECOND_ROUND)])
    with atomic_write(out) as file:
        np.savez_compressed(file, mixes=mixes, typical=typical[0].astype(np.float16))
    click.echo(f"Wrote {out}.")


if __name__ == "__main__":
    rebuild()
