"""The bots of one run, and the games that they play."""

import random
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from typing import NamedTuple, Self

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.players import BuiltInPlayer, IsolatedPlayer, Player, derive_seed
from gamelab.monkeystud.rules.game import Game, play_out
from gamelab.monkeystud.rules.hand import MAX_SEATS, Hand

DEADLINE = 5.0
"""Seconds that a user's bot has for each decision."""


class GameResult(NamedTuple):
    """How a game went."""

    number: int
    table: list[str]
    winner: str
    hands: int
    thinking: dict[str, tuple[int, float]]
    """Each player's decisions, and the seconds that they took."""


class Lineup:
    """Use it in a `with`, which loads every bot first and ends their processes afterwards."""

    def __init__(
        self,
        entrants: Iterable[Entrant],
        seed: int,
        deadline: float = DEADLINE,
        sitting_out: Collection[str] = (),
    ) -> None:
        self._seed = seed
        self._last_cards: dict[str, list[int]] = {}
        self.players: dict[str, Player] = {}
        for entrant in entrants:
            self.players[entrant.id] = player = (
                BuiltInPlayer(entrant, seed)
                if entrant.bot in BUILT_IN
                else IsolatedPlayer(entrant, seed, deadline)
            )
            player.sitting_out = entrant.id in sitting_out

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self.start()
            on_failure.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if kind is not None:
            self.interrupt()
        self.close()

    def start(self) -> None:
        for player in self.players.values():
            if not player.sitting_out:
                player.start()

    def interrupt(self) -> None:
        for player in self.players.values():
            player.interrupt()

    def close(self) -> None:
        for player in self.players.values():
            player.close()

    def play_game(self, number: int, on_hand: Callable[[str], object] | None = None) -> GameResult:
        """Play the run's game of this number, passing each hand's history to `on_hand`."""
        players = self.players
        rng = random.Random(derive_seed(self._seed, "cards", number))
        table = list(players)
        if len(table) > MAX_SEATS:
            table = rng.sample(table, MAX_SEATS)
        for player in players.values():
            player.begin_game(number)
        game = Game.new(table, rng)
        while (winner := game.winner) is None:
            hand = Hand(*game.deal(), rng)
            play_out(hand, self.decide)
            game.settle(hand)
            self.end_hand(hand, table)
            if on_hand is not None:
                on_hand(hand.history)
        for player in players.values():
            player.catch_up()
        thinking = {each: (players[each].decisions, players[each].seconds) for each in table}
        return GameResult(number, table, winner, game.hands, thinking)

    def decide(self, player: str, hand: list[int], history: str) -> object:
        return self.players[player].decide(hand, history)

    def end_hand(self, hand: Hand, table: Sequence[str]) -> None:
        """Make the end-of-hand calls. As in the original, a bot that is out of the game gets
        the last cards that it held, and one that is not at the table gets None."""
        for each in table:
            if each in self.players:
                if cards := hand.cards(each):
                    self._last_cards[each] = cards
                self.players[each].tell(list(self._last_cards.get(each, ())), hand.history)
        for each, player in self.players.items():
            if each not in table:
                player.tell(None, hand.history)

    def take_faults(self) -> list[Fault]:
        faults = [fault for player in self.players.values() for fault in player.faults]
        for player in self.players.values():
            player.faults.clear()
        return faults

    def take_output(self) -> list[tuple[str, str]]:
        """Each new line that a bot has printed, with the bot's id."""
        return [(each, line) for each, bot in self.players.items() for line in bot.output.take()]
