"""The bots of one run, and the games that they play."""

import random
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import ExitStack
from typing import NamedTuple, Self

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.players import BuiltInPlayer, IsolatedPlayer, Player, derive_seed
from gamelab.monkeystud.rules.game import Deal, Game, play_out
from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.recorded_hand import RecordedHand

DEADLINE = 5.0
"""Seconds that a user's bot has for each decision."""
SEEDS = 10**9
"""A seed that nobody chose is below this, to be short enough to type again."""


class GameResult(NamedTuple):
    """How a game went."""

    number: int
    table: list[str]
    winner: str | None
    """Whoever lasted longest of those who did not sit out."""
    hands: int
    thinking: dict[str, tuple[int, float]]
    """Each player's decisions, and the seconds that they took."""
    chips: dict[str, int]


class Notes(NamedTuple):
    """What a run has to tell the bots' writers, apart from its result."""

    faults: Sequence[Fault] = ()
    output: Sequence[tuple[str, str]] = ()
    """Each line that a bot printed, with the bot's id."""
    warnings: Sequence[str] = ()

    def and_then(self, later: "Notes") -> "Notes":
        return Notes(
            [*self.faults, *later.faults],
            [*self.output, *later.output],
            [*self.warnings, *later.warnings],
        )


class Lineup:
    """The seated bots. Use it in a `with`, which loads every bot first and ends their processes
    after.

    With no `deadline`, users' bots run in this process, for a debugger.
    """

    def __init__(
        self,
        entrants: Iterable[Entrant],
        seed: int,
        deadline: float | None = DEADLINE,
        sitting_out: Collection[str] = (),
    ) -> None:
        self._seed = seed
        self._last_cards: dict[str, list[int]] = {}
        self._recent: deque[Hand] = deque(maxlen=2)
        self.players = {entrant.id: _seat(entrant, seed, deadline) for entrant in entrants}
        for each, player in self.players.items():
            player.sitting_out = each in sitting_out

    @property
    def last_hand(self) -> RecordedHand:
        """The one that `play_hand` has just played, with every hole card."""
        return RecordedHand(self._recent[-1].history, self._recent[-1].holes)

    def __enter__(self) -> Self:
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            self.start()
            on_failure.pop_all()
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def start(self) -> None:
        for player in self.players.values():
            if not player.sitting_out:
                player.start()

    def interrupt(self) -> None:
        for player in self.players.values():
            player.interrupt()

    def close(self) -> None:
        with ExitStack() as closing:
            for player in self.players.values():
                closing.callback(player.close)
                player.hang_up()  # All at once, so that they save side by side.

    def forget(self) -> None:
        """Replace every bot that still plays with a new one, which has seen no hand."""
        self._last_cards.clear()
        for player in self.players.values():
            if not player.sitting_out:
                player.forget()

    def play_game(
        self,
        number: int,
        on_hand: Callable[[str], object] | None = None,
        quick: bool = False,
        table: list[str] | None = None,
    ) -> GameResult:
        """Play the run's game of this number, passing each hand's history to `on_hand`.

        Everyone plays, unless `table` names those who do.
        """
        players = self.players
        rng = random.Random(derive_seed(self._seed, "cards", number))
        table = table or list(players)
        for player in players.values():
            player.begin_game(number)
        game = Game.new(table, rng, quick)
        lasted: dict[str, tuple[int, int]] = {}
        while game.winner is None:
            deal = game.deal()
            for each, chips in deal.seats:
                lasted[each] = game.hands, chips
            hand = self.play_hand(deal, rng, table)
            game.settle(hand)
            if on_hand is not None:
                on_hand(hand.history)
        self.catch_up()
        playing = [each for each in table if not players[each].sitting_out]
        winner = max(playing, key=lambda each: (game.chips[each], lasted[each]), default=None)
        thinking = {each: (players[each].decisions, players[each].seconds) for each in table}
        return GameResult(number, table, winner, game.hands, thinking, game.chips)

    def play_hand(
        self,
        deal: Deal,
        rng: random.Random | None,
        table: Sequence[str],
        decide: Callable[[str, list[int], str], str] | None = None,
    ) -> Hand:
        """Play a hand among the bots, end-of-hand calls included."""
        hand = Hand(*deal, rng)
        play_out(hand, decide or self.decide)
        self.finish_hand(hand, table)
        return hand

    def finish_hand(self, hand: Hand, table: Sequence[str]) -> None:
        """Do `end_hand` where no person plays, so that a fault may show every hole card."""
        self.end_hand(hand, table)
        self._recent.append(hand)
        self._add_holes_to_faults()

    def catch_up(self) -> None:
        """Wait until every bot is done with the last end-of-hand call."""
        for player in self.players.values():
            player.catch_up()
        self._add_holes_to_faults()

    def decide(self, player: str, hand: list[int], history: str) -> str:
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

    def take_warnings(self) -> list[str]:
        warnings = [each for player in self.players.values() for each in player.warnings]
        for player in self.players.values():
            player.warnings.clear()
        return warnings

    def take_notes(self) -> Notes:
        return Notes(self.take_faults(), self.take_output(), self.take_warnings())

    def take_output(self) -> list[tuple[str, str]]:
        """Each new line that a bot has printed, with the bot's id."""
        return [(each, line) for each, bot in self.players.items() for line in bot.output.take()]

    def _add_holes_to_faults(self) -> None:
        # A fault in an end-of-hand call comes to light only in the next hand.
        for player in self.players.values():
            for place, fault in enumerate(player.faults):
                for hand in () if fault.holes else self._recent:
                    # By the deal alone, since `leaks` asks about lines that were not played.
                    if _opening(hand.history) == _opening(fault.view.history):
                        player.faults[place] = fault._replace(holes=hand.holes)


def _opening(history: str) -> list[str]:
    """The tokens of a history up to the first decision."""
    return history.split()[: 4 * history.count(":S:")]


def _seat(entrant: Entrant, seed: int, deadline: float | None) -> Player:
    if entrant.bot in BUILT_IN:
        return BuiltInPlayer(entrant, seed)
    if deadline is None:
        from gamelab.monkeystud.hosting.debugging import DebuggedPlayer

        return DebuggedPlayer(entrant, seed)
    return IsolatedPlayer(entrant, seed, deadline)
