"""Rebuild the shipped strategy and abstraction: `python -m tools.monkeystud.first_round`.

The first round is played inside a sketch of all three, in which a state is what both players know
of the cards, and states follow one another as often as they do in real deals. Discounted CFR solves
that sketch for each depth of stack, and only its first round is kept.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np

from gamelab import terminal
from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis import abstraction
from gamelab.monkeystud.rules.hand_state import (
    BET_INDEX,
    CALL_INDEX,
    FOLD_INDEX,
    LAST_ROUND,
    ladder,
    legal_moves,
)
from gamelab.monkeystud.solver import first_round
from gamelab.monkeystud.solver.first_round import BOARD_BANDS, DEPTHS, HAND_BANDS, MOST_RAISES
from gamelab.paths import atomic_write
from tools.monkeystud.abstraction import Deals, measure, samples

SEED = 20160401
SITUATIONS = [boards * hands for boards, hands in zip(BOARD_BANDS, HAND_BANDS, strict=True)]


class States(NamedTuple):
    """The states that some deal reached."""

    situations: list[Ints]
    """For each round, [player, state]."""
    start: Floats
    """The chance of each state of the first round."""
    steps: list[Floats]
    """The chance of each [state, state in the next round]."""
    lead: Floats
    """For each state of the last round, how much more often the first player wins than loses."""


def count_states(batches: Iterator[Deals]) -> States:
    codes: list[list[Ints]] = [[], [], []]
    leads = []
    for sample in batches:
        for round, size in enumerate(SITUATIONS):
            both = first_round.situation(round, sample.boards[round], sample.strengths[round])
            codes[round].append((both[0] * size + both[1]).astype(np.int32))
        leads.append((2 * sample.share - 1).astype(np.int8))
    situations, states, counts = [], [], []
    for round, size in enumerate(SITUATIONS):
        code = np.concatenate(codes[round])
        count = np.bincount(code)
        situations.append(np.array(np.divmod(np.flatnonzero(count), size)))
        states.append((np.cumsum(count > 0, dtype=np.int32) - 1)[code])
        counts.append(count[count > 0])
    steps = []
    for round in (0, 1):
        here, there = len(counts[round]), len(counts[round + 1])
        pairs = np.bincount(states[round] * there + states[round + 1], None, here * there)
        steps.append((pairs.reshape(here, there) / counts[round][:, None]).astype(np.float32))
    lead = np.bincount(states[2], np.concatenate(leads)) / counts[2]
    return States(situations, counts[0] / counts[0].sum(), steps, lead)


class AbstractSolver:
    """A decision is named by how earlier rounds ended, and by its node: 2 × raises + player."""

    def __init__(self, states: States, depth: float) -> None:
        self._states = states
        self._stakes = ladder(1.0, 0.0, depth, MOST_RAISES)
        self._regrets: dict[tuple[int, ...], Floats] = {}
        self._iterations = 0
        self._played, self._won, self._met = np.zeros((3, 2 * MOST_RAISES + 2, 3, SITUATIONS[0]))

    def iterate(self) -> None:
        self._iterations += 1
        for hero in (0, 1):
            self._decide(hero, (), 0, 0, self._states.start)

    def result(self) -> tuple[Ints, Floats]:
        """The first round's mix and worth, as `first_round` reads them."""
        mix = np.zeros_like(self._played)
        mix[:, CALL_INDEX] = 1
        total = self._played.sum(axis=1, keepdims=True)
        np.divide(self._played, total, out=mix, where=total > 0)
        worth = np.divide(self._won, self._met, out=np.zeros_like(mix), where=self._met > 0)
        worth[:2, FOLD_INDEX] = worth[2 * len(self._stakes) - 2 :, BET_INDEX] = np.nan
        return np.rint(mix * 255).astype(np.uint8), worth.astype(np.float16)

    def _decide(
        self, hero: int, past: tuple[int, ...], node: int, level: int, reach: Floats
    ) -> Floats:
        """The hero's value in each state, given how often chance and the rival lead there."""
        round, player, owes = len(past), node % 2, node >= 2
        known, size = self._states.situations[round][player], SITUATIONS[round]
        moves = legal_moves(owes, level + 1 < len(self._stakes))
        regret = self._regrets.setdefault((*past, node), np.zeros((len(moves), size)))
        mix = regret + 1e-30
        mix /= mix.sum(axis=0)
        chances = mix[:, known]
        paid = self._stakes[level - owes]

        values = np.empty_like(chances)
        for index, move in enumerate(moves):
            onward = reach if player == hero else reach * chances[index]
            if move == FOLD_INDEX:
                values[index] = -paid if player == hero else paid
            elif move == BET_INDEX:
                values[index] = self._decide(hero, past, node + 3 - 2 * player, level + 1, onward)
            elif node == 0:
                values[index] = self._decide(hero, past, 1, level, onward)
            else:
                values[index] = self._next_round(hero, (*past, node), level, onward)

        if player == hero:
            won = np.array([np.bincount(known, reach * value, size) for value in values])
            grown = (self._iterations - 1) ** 1.5
            np.maximum(regret * grown / (grown + 1) + won - (won * mix).sum(axis=0), 0, out=regret)
            if not past:
                met = np.bincount(known, reach, size)
                self._won[node, moves] += self._iterations**2 * (won + paid * met)
                self._met[node, moves] += self._iterations**2 * met
        elif not past:
            # The trace keeps a mix for hands that the player's own strategy never brings here.
            own_reach = np.bincount(known, reach + 1e-9 * self._states.start, size)
            self._played[node, moves] += self._iterations**2 * own_reach * mix
        value: Floats = (chances * values).sum(axis=0)
        return value

    def _next_round(self, hero: int, past: tuple[int, ...], level: int, reach: Floats) -> Floats:
        if len(past) > LAST_ROUND:
            return self._states.lead * (-self._stakes[level] if hero else self._stakes[level])
        step = self._states.steps[len(past) - 1]
        reach = np.where(reach > 1e-20, reach, 0).astype(np.float32)
        return step @ self._decide(hero, past, 0, level, reach @ step).astype(np.float32)


@click.command()
@click.option("--deals", default=30, type=click.IntRange(1, 100), help="In lots of 2,000 boards.")
@click.option("--iterations", default=200, type=click.IntRange(1), help="For each depth.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default=Path(abstraction.__file__).parents[1],
    help="The folder to write into. By default, the package's own.",
)
def rebuild(deals: int, iterations: int, out: Path) -> None:
    """Rebuild the abstraction of the game and the first round's strategy."""
    with terminal.progress_bar("Rebuilding") as show:
        arrays = measure(samples(np.random.default_rng(SEED), deals))
        with atomic_write(out / "analysis" / abstraction.FILE) as file:
            np.savez_compressed(file, allow_pickle=False, **arrays)
        states = count_states(samples(np.random.default_rng(SEED), deals))
        results = []
        for done, depth in enumerate(DEPTHS, 1):
            show(done / (len(DEPTHS) + 1))
            solver = AbstractSolver(states, depth)
            for _ in range(iterations):
                solver.iterate()
            results.append(solver.result())
        mix, worth = zip(*results, strict=True)
        with atomic_write(out / "solver" / first_round.FILE) as file:
            np.savez_compressed(file, mix=mix, worth=worth)
    click.echo(f"Wrote analysis/{abstraction.FILE} and solver/{first_round.FILE} in {out}.")


if __name__ == "__main__":
    rebuild()
