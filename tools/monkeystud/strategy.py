"""Rebuild the shipped strategy: `python -m tools.monkeystud.strategy`.

Boards are sorted into kinds by k-means. Then linear CFR plays all three rounds, at every depth of
stack, on a stream of real deals. The last round's strategy is dropped: it is solved at the table.
What each first-round move is worth is kept too, since it would take too long to work out there.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
import numpy as np

from gamelab import terminal
from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.odds import CARDS, grades
from gamelab.monkeystud.rules.hand_state import CALL_INDEX, FIRST_ROUND, LAST_ROUND, SECOND_ROUND
from gamelab.monkeystud.solver import strategy
from gamelab.monkeystud.solver.boards import RatedBoards, first_kinds, look_at, nearest
from gamelab.monkeystud.solver.cfr import Deals, Tables, learn
from gamelab.monkeystud.solver.strategy import DEPTHS, FILE, shipped, whole_hand
from gamelab.monkeystud.solver.tree import DECISION, BettingTree
from gamelab.paths import atomic_write

SEED = 20160401
KINDS = 320
"""How many kinds of board there are in each of the later rounds."""
FIRST_KINDS = 128
STEPS = 16
"""A shipped mix is in sixteenths. Rounding drops noise, and keeps the file small."""
WORTH_STEP = 1 / 64
"""A shipped worth is rounded to this many antes."""

BATCH = 4000
FIXED = 1e12
"""Regrets of this size never move, so the strategy that they give stays as it is."""


def deal_boards(rng: np.random.Generator, count: int) -> list[RatedBoards]:
    """The same deals in each of the three rounds."""
    ups = rng.random((count, CARDS)).argsort()[:, :6].reshape(count, 2, 3)
    first = RatedBoards._make(field[ups[:, 0, 0] * CARDS + ups[:, 1, 0]] for field in _first())
    second = look_at(ups[:, :, :2], first)
    return [first, second, look_at(ups, second)]


@cache
def _first() -> RatedBoards:
    """Every pair of first up cards. They are the slowest boards to rate, and there are few."""
    return look_at(np.indices((CARDS, CARDS)).reshape(2, -1).T[:, :, None], None)


def k_means(looks: Floats, rng: np.random.Generator, steps: int = 10) -> Floats:
    """The typical looks of each kind."""
    typical = rng.choice(looks, KINDS, replace=False)
    for _ in range(steps):
        kinds = nearest(looks, typical)
        for kind in np.unique(kinds):
            typical[kind] = looks[kinds == kind].mean(axis=0)
    return typical.astype(np.float16).astype(np.float32)  # As they will be shipped.


def as_deals(rounds: list[RatedBoards], typical: list[Floats]) -> Deals:
    """`typical` is for the second and the last round."""
    first, second, last = rounds
    kinds = first_kinds(first), nearest(second.looks, typical[0]), nearest(last.looks, typical[1])
    by_kind = kinds[LAST_ROUND].argsort()  # Keeps the largest tables in the processor's cache.
    cards = np.stack([boards.order for boards in rounds], axis=1)[by_kind]
    buckets = np.empty(cards.shape, np.uint8)
    np.put_along_axis(buckets, cards, np.arange(CARDS, dtype=np.uint8), axis=-1)
    rivals = np.take_along_axis(buckets[:, :, ::-1], cards, axis=-1)
    earlier = np.take_along_axis(buckets[:, :-1], cards[:, 1:], axis=-1)
    later = np.take_along_axis(buckets[:, 1:], cards[:, :-1], axis=-1)
    unseen = np.arange(CARDS) >= 2 * np.arange(1, 4)[:, None, None]  # Those in sight come first.
    final = grades()[tuple(last.ups[by_kind].transpose(2, 0, 1))].astype(np.int16)
    final, holes = np.take_along_axis(final, cards[:, -1], axis=-1), cards[:, -1].astype(np.uint8)
    showdowns = np.sign(final[:, :, None] - final[:, ::-1, :, None])
    showdowns *= holes[:, :, None] != holes[:, ::-1, :, None]
    return Deals(
        np.stack(kinds, axis=1)[by_kind],
        np.ascontiguousarray(rivals),
        np.ascontiguousarray(earlier),
        np.ascontiguousarray(later),
        np.full(cards.shape, unseen, np.float32),
        showdowns.astype(np.float32, order="C"),
    )


def train(
    tables: dict[float, Tables], typical: list[Floats], rng: np.random.Generator, deals: int
) -> Iterator[float]:
    """Fill the tables of each depth. Yields the part that is done."""
    ranges = np.ones((1, 2, CARDS), np.float32)
    ranges[:, :, :2] = 0  # The two cards in sight.
    for done in range(0, deals, BATCH):
        count = min(BATCH, deals - done)
        weights = np.full(count, (done + count) / deals, np.float32)
        batch = as_deals(deal_boards(rng, count), typical)
        for depth, learnt in tables.items():
            learn(whole_hand(depth), learnt, batch, ranges, weights, -1e30)
        yield (done + count) / deals


def mixes(tables: Tables) -> Ints:
    """The average strategy in whole numbers, as [decision, move, kind, bucket]."""
    played = tables.average.transpose(1, 2, 0, 3).astype(np.float64)
    played[:, CALL_INDEX] += 1e-60
    steps = np.rint(STEPS * played / played.sum(axis=1, keepdims=True))
    return np.ascontiguousarray(steps, np.uint8)


def worths(tables: Tables, tree: BettingTree) -> Floats:
    """What each first-round move gained over giving up, as [decision, move, kind, bucket]."""
    paid = tree.stake[(tree.kind == DECISION) & (tree.round == FIRST_ROUND)][:, None, None]
    value, reach = tables.value[:FIRST_KINDS], tables.reach[:FIRST_KINDS]
    gained = np.where(reach > 0, value / np.maximum(reach, 1e-30) + paid, 0).transpose(1, 2, 0, 3)
    return np.ascontiguousarray(np.rint(gained / WORTH_STEP) * WORTH_STEP, np.float16)


@click.command()
@click.option("--deals", default=800_000, type=click.IntRange(1000), show_default=True)
@click.option(
    "--worths-only", is_flag=True, help="Keep the shipped mixes, and measure their worths."
)
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default=Path(strategy.__file__).with_name(FILE),
    help="The file to write. By default, the package's own.",
)
def rebuild(deals: int, worths_only: bool, out: Path) -> None:
    """Rebuild the sound strategy for the first two rounds."""
    averaged = FIRST_ROUND - 1 if worths_only else SECOND_ROUND
    rng, rounds = np.random.default_rng(SEED), (LAST_ROUND, averaged, FIRST_ROUND)
    tables = {
        depth: Tables.empty(KINDS, *map(whole_hand(depth).decisions, rounds)) for depth in DEPTHS
    }
    with terminal.progress_bar("Rebuilding") as show:
        _, *later = deal_boards(rng, min(deals, 20_000))
        typical = [k_means(boards.looks, rng) for boards in later]

        if worths_only:
            typical[0] = shipped("typical")
            for depth, learnt in tables.items():
                kept = shipped(f"mixes {depth}").transpose(2, 0, 1, 3)
                learnt.regret[:, : kept.shape[1]] = np.float32(FIXED) * kept
        for part in train(tables, typical, rng, deals):
            show(part)
    saved: dict[str, Ints | Floats] = {"typical": typical[0]}
    for depth, learnt in tables.items():
        saved[f"mixes {depth}"] = shipped(f"mixes {depth}") if worths_only else mixes(learnt)
        saved[f"worths {depth}"] = worths(learnt, whole_hand(depth))
    with atomic_write(out) as file:
        np.savez_compressed(file, allow_pickle=False, **saved)
    click.echo(f"Wrote {out}.")


if __name__ == "__main__":
    rebuild()
