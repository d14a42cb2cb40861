"""How long the three strongest bots take to decide, and how much memory the solver needs."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time

import psutil

from gamelab.monkeystud import Hand
from gamelab.monkeystud.rules.game import Game
from gamelab.monkeystud.rules.history import is_over
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.terminal import print_table
from tests.monkeystud.sparring import make, play_hand


def verify_shark():
    """Run `verify` with nothing compiled. Return its ratio, and the whole command's seconds."""
    command = [sys.executable, "-m", "gamelab", "monkeystud", "-s", "1", "verify", "p_shark"]
    with tempfile.TemporaryDirectory() as empty:
        started, cold = time.perf_counter(), os.environ | {"NUMBA_CACHE_DIR": empty}
        done = subprocess.run(command, env=cold, capture_output=True, encoding="utf-8")
        seconds = time.perf_counter() - started
    return re.search(r"([\d.]+) times", done.stdout + done.stderr)[1], seconds


def solver_decisions(antes, hands):
    """Against wild raises: the slowest decision, the longest wait to cancel, the most memory."""

    class Watch:
        """Stands in for the stop flag, which the bot looks at between iterations."""

        looked, gap, memory = time.perf_counter(), 0, 0

        def is_set(self):
            self.gap = max(self.gap, time.perf_counter() - self.looked)
            self.memory = max(self.memory, psutil.Process().memory_info().rss)
            self.looked = time.perf_counter()
            return False

    rng, watch, slowest = random.Random(antes), Watch(), 0
    play = make("p_solver", rng, watch)
    watch.gap = 0
    for _ in range(hands):
        hand = Hand([(seat, antes) for seat in rng.sample("ab", 2)], 1, rng.sample(DECK, 8), rng)
        while hand.to_act is not None:
            if len(hand.cards("a")) == 2:
                hand.act("C")  # The stacks are deepest when the first round is checked.
            elif hand.to_act == "b":
                hand.act("B")
            else:
                started = watch.looked = time.perf_counter()
                hand.act(play(*hand.view("a")))
                slowest = max(slowest, time.perf_counter() - started)
    return slowest, watch.gap, watch.memory / 1e6


def master_decisions(rivals, games):
    """Seconds for each decision in whole games, once a first game has loaded the kernels."""
    rng, seconds = random.Random(0), []
    master = make("p_master", rng)

    def timed(player, cards, history):
        started = time.perf_counter()
        move = master(player, cards, history)
        if number and not is_over(history):
            seconds.append(time.perf_counter() - started)
        return move

    bots = {"a": timed} | {
        seat: make(name, rng) for seat, name in zip("bcdef", rivals, strict=False)
    }
    for number in range(games + 1):  # noqa: B007
        game = Game.new(bots, rng)
        while game.winner is None:
            hand = Hand(*game.deal(), rng)
            play_hand(hand, bots)
            game.settle(hand)
    return seconds


def main():
    ratio, seconds = verify_shark()
    rows = [
        ("p_shark in verify, times p_random", ratio),
        ("All of that command, compiling included", f"{seconds:.0f} s"),
    ]
    for where, rivals in (("heads-up", ["p_shark"]), ("among six", ["p_odds", "p_raiser"] * 3)):
        seconds = master_decisions(rivals, 20)
        times = f"{1000 * sum(seconds) / len(seconds):.1f}, {1000 * max(seconds):.0f} ms"
        rows.append((f"p_master {where}: mean and slowest of {len(seconds):,}", times))
    for antes, hands in ((20, 8), (1000, 4), (4000, 4)):
        slowest, gap, megabytes = solver_decisions(antes, hands)
        rows += [
            (f"p_solver at {antes:,} antes: slowest decision", f"{slowest:.2f} s"),
            ("  longest wait to cancel", f"{gap * 1000:.0f} ms"),
            ("  memory of the whole process", f"{megabytes:.0f} MB"),
        ]
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
