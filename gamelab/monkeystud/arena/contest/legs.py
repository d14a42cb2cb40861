"""A leg: one run of heads-up games between two hand-ins, each on a chess clock.

A pair plays two legs on the same deals, with the seats swapped. Every leg starts from fresh copies
of both hand-ins, so that no bot can remember a deal, in its globals or in a file.
"""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.contest.hand_ins import Unpacked
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault, Trouble
from gamelab.monkeystud.hosting.lineup import DEADLINE, Lineup
from gamelab.monkeystud.hosting.players import IsolatedPlayer

GAMES, MOST_GAMES, CLOCK = 100, 10_000, 0.25
SPARE_SECONDS = 5.0
"""What a clock holds beyond its allowance for each game. It pays for loading the bot."""
OUT_OF_TIME, SAT_OUT, NOT_LOADED = "ran out of time", "had repeated faults", "did not load"


class Rules(NamedTuple):
    seed: int
    games: int = GAMES
    """How many each pair plays. It is even, since each deal is played from both seats."""
    clock: float = CLOCK
    """The seconds that a bot may take for each game, on average over a leg."""
    deadline: float = DEADLINE

    @classmethod
    def of(cls, seed: int, games: int, clock: float, deadline: float = DEADLINE) -> "Rules":
        """The rules for any number of games, which is rounded up to an even one."""
        return cls(seed, games + games % 2, clock, deadline)

    @property
    def deals(self) -> int:
        return self.games // 2

    @property
    def seconds_a_leg(self) -> float:
        return SPARE_SECONDS + self.clock * self.deals


class Contestant(NamedTuple):
    name: str
    files: Unpacked
    runs_in: Path
    """Its working folder, relative to the root of its files."""


class Faults:
    """How often each fault came up, and the first time that it did."""

    MOST = 10

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.examples: dict[str, Fault] = {}

    def add(self, fault: Fault, times: int = 1) -> None:
        # The same line may fail with another message each time.
        key = fault.trouble.kind + fault.trouble.summary.partition(": ")[0]
        self.counts[key] += times
        if len(self.examples) < self.MOST:
            self.examples.setdefault(key, fault._replace(benched=False))

    def add_all(self, other: "Faults") -> None:
        self.counts += other.counts
        for example in other.examples.values():
            self.add(example, times=0)

    def __len__(self) -> int:
        return self.counts.total()

    def __iter__(self) -> Iterator[tuple[Fault, int]]:
        """Each example and its count, the commonest first."""
        keys = sorted(self.examples, key=lambda key: -self.counts[key])
        return ((self.examples[key], self.counts[key]) for key in keys)


class Forfeit(NamedTuple):
    seat: int
    why: str
    games: int
    detail: str = ""


class LegResult(NamedTuple):
    winners: list[int]
    """The seat that won each game, 0 or 1."""
    faults: list[Faults]
    forfeit: Forfeit | None
    warnings: list[str]


class _GivesUp(Exception):
    """Its arguments are the bot's id, the reason, and any detail."""


class _OnTheClock(IsolatedPlayer):
    """A bot that gives up once it has used its time, or would sit out."""

    def __init__(self, entrant: Entrant, rules: Rules) -> None:
        super().__init__(entrant, rules.seed, rules.deadline)
        self._allowed = rules.seconds_a_leg

    def start(self) -> None:
        try:
            super().start()
        except BadInput as error:
            raise _GivesUp(self.entrant.id, NOT_LOADED, str(error)) from error
        self._check()

    def decide(self, hand: list[int], history: str) -> str:
        move = super().decide(hand, history)
        self._check()
        return move

    def catch_up(self) -> None:
        super().catch_up()
        self._check()

    def _check(self) -> None:
        if self.time_taken > self._allowed:
            raise _GivesUp(self.entrant.id, OUT_OF_TIME, "")
        if self.sitting_out:
            raise _GivesUp(self.entrant.id, SAT_OUT, "")


def play_leg(pair: Sequence[Contestant | str], rules: Rules) -> LegResult:
    """Play each deal once. A bot that gives up loses the games that are left.

    A built-in bot may take a seat, by its name.
    """
    winners, faults, forfeit = list[int](), [Faults(), Faults()], None
    with fresh_copies(pair) as (entrants, without_paths):
        seats = [entrant.id for entrant in entrants]
        lineup = Lineup(entrants, rules.seed)
        for entrant in (each for each in entrants if each.runs_in):
            lineup.players[entrant.id] = _OnTheClock(entrant, rules)
        with closing(lineup):
            try:
                lineup.start()
                for number in range(rules.deals):
                    winners.append(seats.index(lineup.play_game(number).winner or ""))
                    _collect(lineup.take_faults(), faults, seats, without_paths)
            except _GivesUp as given_up:
                id, why, detail = given_up.args
                left = rules.deals - len(winners)
                forfeit = Forfeit(seats.index(id), why, left, without_paths(detail))
                winners += [1 - forfeit.seat] * left
            finally:
                _collect(lineup.take_faults(), faults, seats, without_paths)
        return LegResult(winners, faults, forfeit, [*map(without_paths, lineup.take_warnings())])


@contextmanager
def fresh_copies(
    players: Sequence[Contestant | str],
) -> Iterator[tuple[list[Entrant], Callable[[str], str]]]:
    """The entrants a and b, and a function that takes their copies' folders out of a message."""
    with tempfile.TemporaryDirectory(prefix="contest", ignore_cleanup_errors=True) as scratch:
        roots, entrants = [Path(scratch, id).resolve() for id in "ab"], []
        for root, player in zip(roots, players, strict=True):
            if isinstance(player, str):
                entrants.append(Entrant(root.name, player, player))
            else:
                shutil.copytree(player.files.root, root)
                bot, runs_in = root / player.files.bot, root / player.runs_in
                entrants.append(Entrant(root.name, player.name, str(bot), str(runs_in)))

        def without_paths(text: str) -> str:
            return text.replace(f"{roots[0]}{os.sep}", "").replace(f"{roots[1]}{os.sep}", "")

        yield entrants, without_paths


def _collect(
    found: Iterable[Fault], faults: list[Faults], seats: list[str], tidy: Callable[[str], str]
) -> None:
    for fault in found:
        kind, summary, details = fault.trouble
        trouble = Trouble(kind, tidy(summary), tidy(details))
        faults[seats.index(fault.view.player_id)].add(fault._replace(trouble=trouble))
