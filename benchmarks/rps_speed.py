"""How fast the adaptive opponent decides, and how fast a long record loads."""

import os
import statistics
import tempfile
import time
from contextlib import closing
from random import Random

from gamelab.players import Player
from gamelab.rps import THREE, Opponent, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players import records
from gamelab.rps.players.profile import Profile
from gamelab.rps.players.records import Records
from gamelab.storage import Database
from gamelab.work import finish


def rounds(count):
    """Random rounds with every tell in view, which is the most work."""
    luck = Random(0)
    for _ in range(count):
        tells = Tells(*(luck.random() for _ in range(7)), (0.5, 0.3, 0.2))
        yield Played(luck.choice(THREE), luck.choice(THREE), tells, "adaptive", "2026-01-01T12:00Z")


def report(measure, result):
    print(f"{measure:<52}{result:>10}")


def decisions():
    opponents = {100: Opponent(seed=1), 10_000: Opponent(seed=1)}
    for age, opponent in opponents.items():
        for played in rounds(age):
            opponent.observe(played.player, played.computer, played.tells)
    times = {age: [] for age in opponents}
    for played in rounds(100):
        for age, opponent in opponents.items():
            start = time.perf_counter()
            opponent.observe(played.player, opponent.choose(played.tells))
            times[age].append(1000 * (time.perf_counter() - start))
    for age, each in times.items():
        report(f"Choose and learn, after {age:,} rounds", f"{statistics.median(each):.2f} ms")


def loading():
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        saved = Records(database)
        player = Player(1, "Veteran")
        saved.save(player, list(rounds(100_000)))
    start = time.perf_counter()
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        opened = time.perf_counter()
        seat = Profile(Records(database), player)
        seated = time.perf_counter()
        opponent = finish(seat.meet("adaptive"))
        opponent.choose()
        ready = time.perf_counter()
    report(f"Load a player with {seat.total:,} rounds", f"{1000 * (ready - start):.0f} ms")
    longest = max(opened - start, seated - opened)
    report("  its longest step on the GUI thread", f"{1000 * longest:.0f} ms")


if __name__ == "__main__":
    report("Measure", "Result")
    with tempfile.TemporaryDirectory() as os.environ["GAMELAB_HOME"]:
        loading()
    decisions()
