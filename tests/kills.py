"""Kill a process in the middle of each kind of write, then see what is left.

    python -m tests.kills [KILLS]

A forked child writes without pause and reports each write that it finishes. After SIGKILL the data
must open with no repair and hold every reported write, whole, and at most one more.
"""

import json
import os
import random
import signal
import sqlite3
import sys
import tempfile
import time
import traceback
from contextlib import closing
from itertools import count, pairwise
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from gamelab import paths, players
from gamelab.holdem import records
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.monkeystud.coaching.advice import Advice, HandReview, Slip
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.hosting import entrants
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.table import records as stud
from gamelab.monkeystud.table.ladder import HEADS_UP
from gamelab.monkeystud.table.schema import SCHEMA as STUD_SCHEMA
from gamelab.monkeystud.table.session import Session
from gamelab.rps.players import csv_games
from gamelab.rps.players import records as rps
from gamelab.rps.rules import FIVE, Move
from gamelab.storage import Database
from gamelab.ui import settings
from gamelab.vision.cnn import model_files
from gamelab.vision.image_files import read_image
from gamelab.vision.pictures import Input
from gamelab.vision.samples.store import SampleStore, Shelf

ROUND = csv_games.Played(Move.ROCK, Move.PAPER)
TABLE = Scenario((Seat("AhKh", stack="50"), Seat("QQ+", name="Zoë"), Seat()), "2c3d4h", pot="9")
LAST_HAND = Deal([("a", 1), ("b", 1)], 1, ["9c", "2c", "9d", "3d", "9h", "5h", "9s", "7s"])


class Writes:
    """`write(n)` saves the nth thing; `saved()` checks what is there and counts it."""

    database = None

    def open(self, name, schema):
        self.database = Database.open(name, schema)
        assert not self.database.notice, self.database.notice
        return self.database

    def close(self):
        if self.database:
            self.database.close()


class NewDatabases(Writes):
    def write(self, n):
        self.open(f"new-{n}", rps.SCHEMA).close()

    def saved(self):
        found = len(list(paths.home().glob("new-*.sqlite3")))
        if found:
            assert rps.Records(self.open(f"new-{found}", rps.SCHEMA)).count(players.GUEST) == 0
        return found


class Settings(Writes):
    def __init__(self):
        self.settings = settings.Settings(self.open("settings", settings.SCHEMA))

    def write(self, n):
        self.settings.set("number", n)

    def saved(self):
        return self.settings.get("number", 0)


class Rounds(Writes):
    def __init__(self):
        self.records = rps.Records(self.open(rps.NAME, rps.SCHEMA))
        self.player = players.Player(1, "Zoë")

    def write(self, n):
        self.records.save(self.player, [ROUND])

    def saved(self):
        assert set(self.records.rounds(self.player, 50)) <= {ROUND}
        return self.records.count(self.player)


class RoundsTakenOut(Rounds):
    def __init__(self):
        super().__init__()
        self.five = rps.Records(self.database, FIVE)

    def write(self, n):
        self.five.save(self.player, [ROUND])
        self.five.take_back(self.player, ROUND)
        super().write(n)

    def saved(self):
        assert set(self.five.rounds(self.player)) <= {ROUND}
        return super().saved()


class ForgottenPlayers(Rounds):
    def __init__(self):
        super().__init__()
        self.names = players.PlayerList(Database.open(players.NAME, players.SCHEMA))

    def close(self):
        self.names.database.close()
        super().close()

    def write(self, n):
        passing = self.names.add(os.urandom(8).hex())
        self.records.save(passing, [ROUND] * 40)
        rps.KEEPER.forget(passing.id)
        self.names.remove(passing)
        super().write(n)

    def saved(self):
        for other in self.names.everyone():
            assert len(self.records.rounds(other)) in (0, 40)
        return super().saved()


class RangesAndScenarios(Writes):
    def __init__(self):
        self.library = records.Library(self.open(records.NAME, records.SCHEMA))

    def write(self, n):
        self.library.remember(TABLE)
        self.library.save_range(os.urandom(8).hex(), "QQ+")
        passing = self.library.save_scenario(os.urandom(8).hex(), Scenario())
        self.library.update({}, {passing: TABLE})
        self.library.rename("scenario", passing, f"#{n:06}")

    def saved(self):
        every = self.library.names("scenario")
        names = [name for name in every if name.startswith("#")]
        passing = set(every).difference(names)
        assert all(self.library.scenario(name) in (Scenario(), TABLE) for name in passing)
        assert self.library.scenario() in (TABLE, None)
        assert all(self.library.scenario(name) == TABLE for name in names[-20:])
        assert len(self.library.ranges()) >= len(names)
        return len(names)


class PokerHands(Writes):
    def __init__(self):
        self.records = stud.Records(self.open("monkeystud", STUD_SCHEMA))
        self.game = next((game.id for game in self.records.games(1)), None)
        self.session = self.game and self.records.resume(self.game, random.Random())

    def write(self, n):
        if not self.session or self.session.game.winner:
            bots = entrants.find(["p_caller"] * 2)
            self.game, self.session = None, Session.new(bots, random.Random())
        elif self.session.hand.to_act is None:
            self.session.next_hand()
        while self.session.hand.to_act is not None:
            self.session.act("C")
            self.game = self.records.save(self.game, self.session, 0)

    def saved(self):
        found = self.records.games()
        for game in found:
            assert sum(game.chips.values()) == 2000
            assert len(self.records.hands(game.id)) == game.hands
        return sum(game.hands for game in found)


def stored_slip():
    """A real one, from a file, since working one out would load numba."""
    path = Path(__file__).resolve().parent / "stored" / "format2" / "monkeystud.sqlite3"
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as stored:
        [(slips,)] = stored.execute("SELECT slips FROM reviews")
    move, advice = json.loads(slips)[-1]
    return Slip(1, move, Advice.from_json(advice))


class PokerResults(Writes):
    """A game of one hand, and with it a rating, a review and a puzzle."""

    def __init__(self):
        self.records = stud.Records(self.open("monkeystud", STUD_SCHEMA))
        self.coaching = CoachRecords(self.database, self.records)
        self.slips = (stored_slip(),)

    def write(self, n):
        game = Game({"a": 1, "b": 1}, random.Random())
        self.records.save(None, Session(HEADS_UP[0].entrants, game, LAST_HAND, "C" * 6), n)
        self.coaching.keep(self.records.games(1)[0], "a", HandReview(1, 1, self.slips, self.slips))

    def saved(self):
        games, results = self.records.games(), self.records.career().results
        reviews = [each for game in games for each in self.coaching.reviews(game.id, "a")]
        assert sorted(game.id for game in games) == [result.game for result in results]
        assert all(one.after == other.before for one, other in pairwise(results))
        assert reviews == [HandReview(1, 1, self.slips)] * self.coaching.tally().waiting
        return len(reviews)


class Samples(Writes):
    def __init__(self):
        self.store, self.burst = SampleStore(Input.MASK), None

    def write(self, n):
        self.burst = self.burst or self.store.start_burst("rock")
        self.burst.add(np.full((50, 50), n % 256, np.uint8))

    def saved(self):
        files = self.store.files()["rock"]
        assert not files or (read_image(Path(files[-1])) == len(files) % 256).all()
        return len(files)


class SampleEdits(Writes):
    """Each write relabels, deletes or restores the same few samples, and then records one."""

    def __init__(self):
        self.store = SampleStore(Input.MASK, player=7)
        if not self.edited():
            burst = self.store.start_burst("rock")
            for _ in range(5):
                burst.add(np.zeros((50, 50), np.uint8))
        self.tally = Samples()

    def edited(self):
        return [sample for shelf in Shelf for sample in self.store.listing(shelf)]

    def write(self, n):
        place = {"shelf": list(Shelf)[n % 3], "label": ("rock", "spock")[n % 2]}
        self.store.move({sample: sample._replace(**place) for sample in self.edited()})
        self.tally.write(n)

    def saved(self):
        assert len(self.edited()) == len({sample.key for sample in self.edited()}) == 5
        return self.tally.saved()


class Models(Writes):
    def __init__(self):
        self.model, refusal = model_files.current_model(Input.MASK)
        assert not refusal, refusal
        self.mark = next(iter(self.model.network.weights.values())).reshape(-1)

    def write(self, n):
        self.mark[0] = n / 1024
        model_files.use_model(self.model)

    def saved(self):
        for earlier in model_files.models_folder().glob("mask-*.npz"):
            model_files.load_model(earlier)
            earlier.unlink()
        return 0 if self.model.shipped else round(self.mark[0] * 1024)


class Exports(Writes):
    def write(self, n):
        csv_games.write_game(paths.home() / "rounds.csv", "Zoë", [ROUND] * n)

    def saved(self):
        path = paths.home() / "rounds.csv"
        return len(csv_games.read_games(path)[0]) if path.exists() else 0


def saved(kind):
    writes = kind()
    try:
        return writes.saved()
    finally:
        writes.close()


def kill_while_writing(kind, first, delay):
    """Returns how many writes the child reported."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            writes = kind()
            os.write(writer, b"!")
            for n in count(first):
                writes.write(n)
                os.write(writer, b".")
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(writer)
    with os.fdopen(reader, "rb") as reports:
        reports.read(1)
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the writer failed by itself"
        return len(reports.read())


def main(kills):
    luck, failures = random.Random(1), 0
    print(f"{'Kind of write':<22}{'Kills':>7}{'Writes':>9}{'Losses':>9}")
    for kind in (NewDatabases, Settings, Rounds, RoundsTakenOut, ForgottenPlayers,
                 RangesAndScenarios,
                 PokerHands, PokerResults, Samples, SampleEdits, Models, Exports):  # fmt: skip
        with tempfile.TemporaryDirectory(prefix="Zoë's data ") as home:
            os.environ["GAMELAB_HOME"] = home
            total = losses = 0
            for _ in range(kills):
                promised = total + kill_while_writing(kind, total + 1, luck.uniform(0, 0.03))
                total = saved(kind)
                losses += total not in (promised, promised + 1)
        print(f"{kind.__name__:<22}{kills:>7}{total:>9}{losses:>9}", flush=True)
        failures += losses
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100))
