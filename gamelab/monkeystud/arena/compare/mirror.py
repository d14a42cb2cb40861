"""Play each deal at two tables, with the new bot at one and the old bot in its seat at the other.

Each table has its own copy of a bot, so none sees a deal twice and knows what is coming.
"""

import random
from collections import Counter
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.arena import heads_up
from gamelab.monkeystud.arena.compare import luck, mimic, verdict
from gamelab.monkeystud.arena.compare.dice import Dice
from gamelab.monkeystud.arena.compare.mimic import SIZES, Situation
from gamelab.monkeystud.arena.compare.ratings import ROUNDS, rate
from gamelab.monkeystud.arena.compare.verdict import BotComparison, Series
from gamelab.monkeystud.arena.heads_up import Progress, Setup, Table
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.lineup import Notes
from gamelab.monkeystud.hosting.players import derive_seed
from gamelab.monkeystud.rules.game import Deal
from gamelab.monkeystud.rules.history import MOVES

SMALLEST_BATCH, LARGEST_BATCH = 500, 4000
"""The least and most deals in a batch. The mimics are grown again for each."""
REMEMBERED = 25_000
"""How many of each bot's latest decisions its mimic learns from."""

_BAND, _MADE = map(Situation._fields.index, ("band", "made"))


def compare(setup: Setup) -> Generator[Progress[BotComparison], None, None]:
    """The entrants are the new bot, the old one, and perhaps a third that both play against."""
    new, old, *third = setup.entrants
    pairs = [(new, *(third or [old])), (old, *(third or [new]))]
    with ExitStack() as running:
        tables = [running.enter_context(_table(pair, setup)) for pair in pairs]
        match = _Match(tables, setup)
        for look in verdict.looks(setup.hands // 2):
            while (done := match.hands // 2) < look:
                size = min(max(done // 2, SMALLEST_BATCH), LARGEST_BATCH)
                yield from match.play(look - done if look - done < 1.5 * size else size)
                yield Progress(match.hands, Notes(), match.result(finished=False))
            if match.result(finished=False).is_clear:
                break
        for table in tables:
            table.catch_up()
    yield Progress(match.hands, match.take_notes(), match.result(finished=True))


def _table(pair: Sequence[Entrant], setup: Setup) -> Table:
    """Seat two bots, seeded by role, so that what a bot draws as it loads is the same at both
    tables."""
    table = Table(pair, setup.seed, setup.deadline)
    for role, player in enumerate(table.players.values()):
        player.seed = derive_seed(setup.seed, "role", role)
    return table


class _Played(NamedTuple):
    """One hand, from the side of the bot that is being judged at its table."""

    won: float
    bets: list[int]
    """How many bets had been made as each round began, as `luck.Hands` takes them."""
    moves: list[tuple[str, int, Situation, int]]
    """For each decision: who made it, their seat, the situation but for the cards, and the move."""


class _Match:
    def __init__(self, tables: Sequence[Table], setup: Setup) -> None:
        self._tables = tables
        self._setup = setup
        self._rng = random.Random(derive_seed(setup.seed, "cards"))
        self._dice = Dice(derive_seed(setup.seed, "dice"))
        ids = {each for table in tables for each in table.players}
        self._seen: dict[str, Ints] = dict.fromkeys(ids, np.empty((0, len(SIZES) + 1), np.int64))
        # Head to head, what one wins the other loses, so the difference counts it twice.
        self._scale = 0.5 if len(ids) == 2 else 1.0
        self._won: Floats = np.empty((2, 0))
        self._gains: Floats = np.empty(0)
        self._faults: Counter[str] = Counter()
        self._unlike = 0
        self.hands = 0

    def result(self, finished: bool) -> BotComparison:
        plain = float(self._won.var(axis=1, ddof=1).sum()) * self._scale**2
        gains = Series.of(self._gains)
        return BotComparison(self._setup, gains, plain, self._unlike, dict(self._faults), finished)

    def take_notes(self) -> Notes:
        notes = self._tables[0].take_notes().and_then(self._tables[1].take_notes())
        self._faults.update(fault.view.player_id for fault in notes.faults)
        return notes

    def play(self, deals: int) -> Iterator[Progress[BotComparison]]:
        """Play a batch, in which the judged bots act first on every other deal."""
        strata = self._dice.roll(deals, ROUNDS, 2, 2, luck.MAX_BETS + 1)
        dealt = [heads_up.deal("", "", self._rng, self._setup.ante) for _ in range(deals)]
        played: list[list[_Played]] = [[], []]
        for number, deal in enumerate(dealt):
            seeds: dict[tuple[int, ...], int] = {}
            for table, hands in zip(self._tables, played, strict=True):
                hands.append(self._play_hand(table, deal, number % 2, strata[number], seeds))
            self._unlike += _line(played[0][-1]) != _line(played[1][-1])
            self.hands += 2
            yield Progress(self.hands, self.take_notes())
            for table in self._tables:
                table.check_all_play()
        won = np.array([[hand.won for hand in hands] for hands in played])
        self._won = np.hstack([self._won, won])
        new, old = won - self._luck(dealt, strata, played)
        self._gains = np.append(self._gains, (new - old) * self._scale)

    def _play_hand(
        self, table: Table, deal: Deal, place: int, strata: Ints, seeds: dict[tuple[int, ...], int]
    ) -> _Played:
        """Play with the judged bot in seat `place`. Both tables get the same `seeds`."""
        order, stacks = _order(table, place), [chips for _, chips in deal.seats]
        deal = deal._replace(seats=list(zip(order, stacks, strict=True)))
        bets_before = [luck.NOT_REACHED] * ROUNDS
        moves = []

        def decide(player: str, cards: list[int], history: str) -> str:
            seat, round, bets = order.index(player), len(cards) - 2, history.count(":B:")
            if bets_before[round] == luck.NOT_REACHED:
                bets_before[round] = bets
            facing, all_in = min(bets - bets_before[round], 2), deal.ante * 3**bets >= min(stacks)
            if all_in and not facing:  # There is nothing to choose.
                return table.decide(player, cards, history)
            turn = (round, seat, min(facing, 1), bets)
            stratum = int(strata[turn])
            if turn not in seeds:
                seeds[turn] = self._dice.seed_for(stratum)
            table.players[player].reseed(seeds[turn])
            move = table.decide(player, cards, history)
            setting = (seat, mimic.FACING_BET, mimic.FACING_RAISE)[facing]
            where = Situation(round, 0, 0, stratum, setting, min(bets, SIZES.bets - 1), all_in)
            moves.append((player, seat, where, MOVES.index(move)))
            return move

        hand = table.play(deal, decide)
        return _Played(heads_up.antes_won(order[place], deal, hand), bets_before, moves)

    def _luck(self, dealt: list[Deal], strata: Ints, played: list[list[_Played]]) -> Floats:
        """[table, deal]: the judged bot's luck. A mimic that had seen a hand would know its end,
        so each half of the batch is judged by mimics that have seen only the other."""
        cards = np.array([[INDEX[card] for card in deal.deck] for deal in dealt]).reshape(-1, 4, 2)
        depths = np.array([min(chips for _, chips in deal.seats) / deal.ante for deal in dealt])
        seeds = np.array([self._rng.getrandbits(31) for _ in dealt])
        bets = np.array([[hand.bets for hand in hands] for hands in played])
        numbers, ratings = np.arange(len(dealt)), rate(cards)
        halves = np.array_split(numbers, 2)
        fresh = [{bot: _rows(played, ratings, half, bot) for bot in self._seen} for half in halves]
        found = np.zeros((2, len(dealt)))
        for half, other in zip(halves, fresh[::-1], strict=True):
            mimics = {
                each: mimic.imitate(np.vstack([seen, other[each]]))
                for each, seen in self._seen.items()
            }
            for at, table in enumerate(self._tables):
                for place, sign in enumerate((1, -1)):
                    if len(some := half[half % 2 == place]):
                        arrays = (each[some] for each in (cards, strata, depths, bets[at], seeds))
                        seated = (mimics[each] for each in _order(table, place))
                        found[at, some] = sign * luck.luck(luck.Hands(*arrays), *seated)
        for each, seen in self._seen.items():
            self._seen[each] = np.vstack([seen, fresh[0][each], fresh[1][each]])[-REMEMBERED:]
        return found


def _order(table: Table, place: int) -> list[str]:
    judged, rival = table.players
    return [rival, judged] if place else [judged, rival]


def _line(hand: _Played) -> tuple[object, ...]:
    """A summary that differs for any two ways of playing the same deal."""
    return hand.won, [move[1:3] for move in hand.moves]


def _rows(played: list[list[_Played]], ratings: Ints, deals: Ints, bot: str) -> Ints:
    """A bot's decisions in these deals, as a mimic learns from them."""
    made = [
        (deal, seat, *where, move)
        for hands in played
        for deal in deals.tolist()
        for player, seat, where, move in hands[deal].moves
        if player == bot
    ]
    table = np.array(made, np.int64).reshape(-1, len(SIZES) + 3)
    # By deal and seat, so that two bots that play alike get the very same mimic.
    table = table[np.lexsort((table[:, 1], table[:, 0]))]
    deal, seat, rows = table[:, 0], table[:, 1], table[:, 2:]
    rows[:, [_BAND, _MADE]] = ratings[deal, rows[:, 0], seat]
    return rows
