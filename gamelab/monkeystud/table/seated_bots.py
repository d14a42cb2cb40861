"""The bots at a table, safe to call from any thread, one call at a time."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.errors import GameLabError
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.hosting.players import BuiltInPlayer, Player
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.history import is_over
from gamelab.monkeystud.rules.recorded_hand import RecordedHand


class Answer(NamedTuple):
    move: str
    """Empty after an end-of-hand call."""
    faults: list[Fault]


class SeatedBots:
    """The built-in bots that learn first recall the `earlier` hands, each from its own seat. A
    user's bot does not: it may have saved a memory of its own, and would learn them twice."""

    def __init__(
        self, bots: Sequence[Entrant], seed: int, earlier: Sequence[RecordedHand] = ()
    ) -> None:
        self._lineup, self._earlier = Lineup(bots, seed), earlier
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
        self._earlier = ()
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
            bot = self._lineup.players[player]
            bot.start()
            if bot.entrant.bot in BUILT_IN and BUILT_IN[bot.entrant.bot].learns:
                self._recall(bot)
            self._loaded.add(player)

    def _recall(self, bot: Player) -> None:
        """Make the calls that the bot had before, and ignore its answers."""
        player = bot.entrant.id
        for hand in self._earlier:
            if not self._earlier:
                return  # The table is being closed.
            if player in hand.holes:
                for decision in hand.decisions(player):
                    bot.decide(*hand.view(player, decision.tokens)[1:])
                if is_over(hand.history):
                    bot.tell(*hand.view(player)[1:])

    def _ready(self, player: str) -> Player:
        if self.closed:
            raise GameLabError("The game has been left.")
        if player not in self._loaded:
            self._load(player)
        return self._lineup.players[player]
