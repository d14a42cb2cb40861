"""The bots at a table, safe to call from any thread, one call at a time."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.hosting.players import BuiltInPlayer, Player
from gamelab.monkeystud.rules.hand import Hand, View


class Answer(NamedTuple):
    move: str
    """Empty after an end-of-hand call."""
    faults: list[Fault]


class SeatedBots:
    def __init__(self, bots: Sequence[Entrant], seed: int) -> None:
        self._lineup = Lineup(bots, seed)
        self._loaded: set[str] = set()
        self._lock = threading.Lock()
        self.closed = False

    def is_loaded(self, player: str) -> bool:
        return player in self._loaded

    def load_folders(self) -> list[str]:
        """Load the users' bots, and return warnings for their writers. Built-in bots may have
        kernels to compile, so they load later and the deal does not wait."""
        for each, player in self._lineup.players.items():
            if not isinstance(player, BuiltInPlayer):
                self.reload(each)
        return self._lineup.take_warnings()

    def reload(self, player: str) -> None:
        with self._lock:
            self._load(player)

    def decide(self, view: View) -> Answer:
        with self._lock:
            move = self._ready(view.player_id).decide(view.hand, view.history)
            return Answer(move, self._lineup.take_faults())

    def end_hand(self, hand: Hand, table: Sequence[str]) -> Answer:
        with self._lock:
            for each in self._lineup.players:
                self._ready(each)
            self._lineup.end_hand(hand, table)
            for player in self._lineup.players.values():
                player.catch_up()
            return Answer("", self._lineup.take_faults())

    def close(self) -> None:
        """End every process. One that is in the middle of a call is not waited for."""
        if not self._lock.acquire(blocking=False):
            self._lineup.interrupt()
            self._lock.acquire()
        try:
            self._lineup.close()
            self._lineup.interrupt()  # A job that was already on its way must start nothing.
            self.closed = True
        finally:
            self._lock.release()

    def _load(self, player: str) -> None:
        if not self.closed:
            self._lineup.players[player].start()
            self._loaded.add(player)

    def _ready(self, player: str) -> Player:
        if self.closed:
            raise GameLabError("The game has been left.")
        if player not in self._loaded:
            self._load(player)
        return self._lineup.players[player]
