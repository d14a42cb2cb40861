"""How long the three strongest bots take to decide."""

import os
import random
import re
import subprocess
import sys
import tempfile
import time

from gamelab.monkeystud import Hand
from gamelab.monkeystud.rules.game import Game
from gamelab.monkeystud.rules.history import is_over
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


def decisions(bot, rivals, games):
    """Seconds for each decision in whole games, once a first game has loaded the kernels."""
    rng, seconds = random.Random(0), []
    play = make(bot, rng)

    def timed(player, cards, history):
        started = time.perf_counter()
        move = play(player, cards, history)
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
    rows = []
    for bot, where, rivals in (
        ("p_master", "heads-up", ["p_shark"]),
        ("p_master", "among six", ["p_odds", "p_raiser"] * 3),
        ("p_solver", "heads-up", ["p_shark"]),
    ):
        seconds = decisions(bot, rivals, 20)
        times = f"{1000 * sum(seconds) / len(seconds):.1f}, {1000 * max(seconds):.0f} ms"
        rows.append((f"{bot} {where}: mean and slowest of {len(seconds):,}", times))
    ratio, seconds = verify_shark()
    rows.append(("p_shark in verify, times p_random", ratio))
    rows.append(("All of that command, compiling included", f"{seconds:.0f} s"))
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
