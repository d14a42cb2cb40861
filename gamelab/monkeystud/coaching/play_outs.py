"""What each move is worth among several rivals, by playing the rest of the hand out many times.

The rivals play by their rules. My own later moves start as Abacus's, and improve by trial: at each
of my turns in a play-out the other moves are tried on the same cards, and what they win is scored
by situation and equity. The worths come from fresh deals, so they are those of a way to play that
sees no hidden card and has not been fitted to these deals.

Players are numbered among those still in. A set of players or cards has a bit for each.
"""

from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Bytes, Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, TO_COME
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.bots.odds import move_for
from gamelab.monkeystud.coaching import fixed_rules
from gamelab.monkeystud.coaching.fixed_rules import ABACUS, BLIND, PIP
from gamelab.monkeystud.rules.hand import CARDS_EACH, bet_size
from gamelab.monkeystud.rules.hand_state import (
    BET_INDEX,
    CALL_INDEX,
    FIRST_ROUND,
    FOLD_INDEX,
    LAST_ROUND,
)
from gamelab.monkeystud.shark.habits import BETS, RAISES, STAYS, ordinary, setting, tempting

DEALS_AT_ONCE, PRACTICES, MEASUREMENTS = 1000, 8, 12
"""The deals between two yields, and how many such batches go to practice and to measuring."""
FADE = 0.85
"""The share of the scores that is kept after each batch, since later play has improved since."""
SITUATIONS = 4093
"""The size of the table of scores. Two situations that hash alike only share their play."""
STEPS = 8
"""Scores are kept at this many steps of equity, and shared between the two nearest."""
MOST_TURNS, ROLLS = 32, 4
_BY_CHANCE, _BY_OWN_CARDS, _BY_EQUITY, _BY_HABIT = range(4)


class Worths(NamedTuple):
    chips: Floats
    errors: Floats
    """The standard error of each move's worth."""


class _Table(NamedTuple):
    """The hand as the turn comes to `me`."""

    me: int
    round: int
    pot: int
    raises: int
    waiting: int
    """How many players are still to act in this round if nobody bets, myself included."""
    seen: int
    """The set of cards that are face up."""
    paid: Ints
    stacks: Ints
    styles: Ints
    mixes: Floats
    """For a player who ignores the cards, the chance of each move."""
    ranges: Floats
    habits: Floats
    pips_moves: Bytes
    grades: Ints


class _Notes(NamedTuple):
    """What the kernels keep from one play-out to the next."""

    scores: Floats
    """[situation, step of equity, move]"""
    turns: Ints
    """For each of my turns in the latest play-out: its situation, my move, and the moves' range."""
    equities: Floats
    """My equity at each of those turns."""
    beats: Floats
    """[round, player, grade]: the chance that the grade beats that player's final hand."""
    counted: Ints
    """By round, the set of face-up cards for which `beats` holds."""
    first_equities: Floats
    """[set of players, player, hole card] in the first round. Negative until it is known."""


def played_worths(spot: Spot, bots: Sequence[str], ranges: Floats) -> Generator[None, None, Worths]:
    """The chips that each move gains over giving up the pot. `bots` and `ranges` are by seat."""
    table, players = _table(spot, bots, ranges), len(spot.turn.live)
    notes = _Notes(
        np.zeros((SITUATIONS, STEPS + 1, 3)),
        np.zeros((MOST_TURNS, 4), np.int64),
        np.zeros(MOST_TURNS),
        np.zeros((LAST_ROUND, players, GRADES)),
        np.zeros(LAST_ROUND, np.int64),
        np.full((1 << players, players, CARDS), -1.0),
    )
    moves = np.array([move for move in spot.turn.moves if move != FOLD_INDEX])
    results = []
    for batch in range(PRACTICES + MEASUREMENTS):
        rng = np.random.default_rng(batch)
        cards = _deal(spot, ranges, rng)
        luck = rng.random((DEALS_AT_ONCE, players, LAST_ROUND + 1, ROLLS))
        won = _play_deals(table, notes, cards, luck, moves, batch < PRACTICES)
        if batch < PRACTICES - 1:
            notes.scores[:] *= FADE
        elif batch >= PRACTICES:
            results.append(won)
        yield None
    measured = np.concatenate(results)
    return Worths(measured.mean(axis=0), measured.std(axis=0) / np.sqrt(len(measured)))


def _table(spot: Spot, bots: Sequence[str], ranges: Floats) -> _Table:
    turn, live = spot.turn, list(spot.turn.live)
    styles = dict.fromkeys(BLIND, _BY_CHANCE) | {PIP: _BY_OWN_CARDS, ABACUS: _BY_EQUITY}
    paid = np.array(spot.paid)[live]
    return _Table(
        me=turn.position,
        round=turn.round,
        pot=turn.pot,
        raises=turn.raises,
        waiting=int((paid < turn.stake).sum()) if turn.to_call else len(live) - turn.position,
        seen=sum(1 << card for cards in spot.ups for card in cards),
        paid=paid,
        stacks=np.array(spot.stacks)[live],
        styles=np.array([styles.get(bots[seat], _BY_HABIT) for seat in live]),
        mixes=np.array([BLIND.get(bots[seat], (0, 0, 0)) for seat in live], float),
        ranges=ranges[live],
        habits=ordinary().chances,
        pips_moves=fixed_rules.pips_moves(),
        grades=odds.grades(),
    )


def _deal(spot: Spot, ranges: Floats, rng: np.random.Generator) -> Ints:
    """Everyone's four cards, as [deal, player, card] with the hole card first."""
    live, dealt = spot.turn.live, spot.turn.round + 2
    cards = np.empty((DEALS_AT_ONCE, len(live), CARDS_EACH), np.int64)
    holes = odds.deal_out(spot, ranges, DEALS_AT_ONCE, int(rng.integers(2**31))).holes.T
    cards[:, :, 0], cards[:, :, 1:dealt] = holes, [spot.ups[seat] for seat in live]
    order = np.where(odds.unseen(spot.ups), rng.random((DEALS_AT_ONCE, CARDS)), np.inf)
    np.put_along_axis(order, holes, np.inf, axis=1)
    drawn = order.argsort(axis=1)[:, : len(live) * (CARDS_EACH - dealt)]
    cards[:, :, dealt:] = drawn.reshape(cards[:, :, dealt:].shape)
    return cards


_bet_size, _move_for = inlined(bet_size), inlined(move_for)
_setting, _tempting = inlined(setting), inlined(tempting)


@kernel
def _play_deals(
    table: _Table, notes: _Notes, cards: Ints, luck: Floats, moves: Ints, practise: bool
) -> Floats:
    """What each [deal, first move] wins. In practice, every later move of mine is also scored."""
    won, tried = np.zeros((len(cards), 3)), np.zeros(3)
    no_turn = len(notes.turns)  # A literal would compile `_play` again.
    for deal in range(len(cards)):
        notes.counted[table.round + 1 :] = 0
        for first in moves:
            chips, count = _play(table, notes, cards[deal], luck[deal], first, no_turn, first)
            won[deal, first] = chips
            if not practise:
                continue
            turns, equities = notes.turns[:count].copy(), notes.equities[:count].copy()
            for turn in range(count):
                _, made, least, most = turns[turn]
                for move in range(least, most + 1):
                    tried[move] = chips
                    if move != made:
                        tried[move], _ = _play(
                            table, notes, cards[deal], luck[deal], first, turn, move
                        )
                step, above = _nearest_steps(equities[turn])
                for move in range(least, most + 1):
                    notes.scores[turns[turn, 0], step, move] += (1 - above) * tried[move]
                    notes.scores[turns[turn, 0], step + 1, move] += above * tried[move]
    return won


@inlined
def _nearest_steps(equity: float) -> tuple[int, float]:
    """The step below an equity, and how far the equity lies towards the next."""
    step = min(int(equity * STEPS), STEPS - 1)
    return step, equity * STEPS - step


@kernel
def _play(
    table: _Table, notes: _Notes, cards: Ints, luck: Floats, first: int, change_at: int, to: int
) -> tuple[float, int]:
    """Play one deal from my `first` move, making the move `to` at my later turn `change_at`.
    Returns the chips that I gain from here, and how many later turns I had."""
    me, players, paid = table.me, len(cards), table.paid.copy()
    pot, stake, raises, seen = table.pot, paid.max(), table.raises, table.seen
    live, left, cap = (1 << players) - 1, players, table.stacks.min()
    player, waiting, turns, warned = me, table.waiting, -1, 0
    for round in range(table.round, LAST_ROUND + 1):
        if round > table.round:
            player, waiting, warned = 0, left, min(warned, 1)
            for each in range(players):
                if live >> each & 1:
                    seen |= 1 << cards[each, round + 1]
        lap = 0
        while waiting and left > 1:
            if live >> player & 1:
                owed = stake - paid[player]
                extra, price = _bet_size(pot, owed, cap - stake), owed / (pot + owed)
                least, most = FOLD_INDEX if owed else CALL_INDEX, BET_INDEX if extra else CALL_INDEX
                style, roll = table.styles[player], luck[player, round, lap % ROLLS]
                if player == me and turns < 0:
                    move, turns = first, 0
                elif least == most:
                    move = CALL_INDEX
                elif player != me and style == _BY_CHANCE:
                    folds, calls, _ = table.mixes[player]
                    move = int(roll >= folds) + int(roll >= folds + calls)
                elif player != me and style == _BY_OWN_CARDS:
                    hole, one, two, three = cards[player]
                    two = two if round > FIRST_ROUND else TO_COME
                    three = three if round == LAST_ROUND else TO_COME
                    move = int(table.pips_moves[hole, one, two, three])
                else:
                    equity = _equity(table, notes, cards, round, seen, live, player)
                    move = min(_move_for(equity, left, price), most)
                    if player == me:
                        depth = int(np.log2(cap / stake)) + int(extra > 0)
                        code = ((live * 3 + round) * 2 + int(owed > 0)) * 16 + depth
                        situation = (code * 4 + min(warned, 3)) % SITUATIONS
                        scores = notes.scores[situation]
                        move = _best_scored(scores, equity, move, least, most, cap)
                        move = to if turns == change_at else move
                        # One at a time: setting a whole row takes seconds longer to compile.
                        for field, noted in enumerate((situation, move, least, most)):
                            notes.turns[turns, field] = noted
                        notes.equities[turns] = equity
                        turns += 1
                    elif style == _BY_HABIT:
                        opens = live & (1 << player) - 1 == 0
                        habits = table.habits[round, :, _setting(raises, opens, owed > 0)]
                        move = _habitual_move(habits, equity, left, price, roll)
                move, waiting = min(max(move, least), most), waiting - 1
                if move == FOLD_INDEX:
                    if player == me:
                        return float(table.paid[me] - paid[me]), turns
                    live, left, cap = live ^ 1 << player, left - 1, table.stacks[me]
                    for each in range(players):
                        if live >> each & 1:
                            cap = min(cap, table.stacks[each])
                else:
                    if move == BET_INDEX:
                        stake, raises, waiting = stake + extra, raises + 1, left - 1
                        # A bet by a player who looks at their cards is a warning. It counts for
                        # less once the next cards are out.
                        if player != me and style != _BY_CHANCE:
                            warned = 3 if owed else max(warned, 2)
                    pot, paid[player] = pot + stake - paid[player], stake
            player = (player + 1) % players
            lap += player == 0
    return pot * _my_share(table, cards, live) - (paid[me] - table.paid[me]), turns


@inlined
def _best_scored(
    scores: Floats, equity: float, usual: int, least: int, most: int, stack: int
) -> int:
    """The `usual` move, unless another has outscored it by more than one lucky deal could."""
    step, above = _nearest_steps(equity)
    best, best_score = usual, -np.inf
    for move in range(least, most + 1):
        score = (1 - above) * scores[step, move] + above * scores[step + 1, move]
        if move == usual:
            score += stack
        if score > best_score:
            best, best_score = move, score
    return best


@inlined
def _habitual_move(habits: Floats, equity: float, players: int, price: float, roll: float) -> int:
    """The move of a player with these chances of a yes, by [choice, band of strength]."""
    fair, bands = 1 / players, habits.shape[1]
    strength = (1 + (equity - fair) / (fair if equity < fair else 1 - fair)) / 2
    band = min(int(strength * bands), bands - 1)
    if not price:
        return BET_INDEX if roll < habits[BETS, band] else CALL_INDEX
    stays = habits[STAYS, min(band + _tempting(price), bands - 1)]
    if roll >= stays:
        return FOLD_INDEX
    return BET_INDEX if roll < stays * habits[RAISES, band] else CALL_INDEX


@inlined
def _my_share(table: _Table, cards: Ints, live: int) -> float:
    mine, winners = _grade(table, cards, table.me, cards[table.me, 0]), 0
    for player in range(len(cards)):
        if live >> player & 1:
            grade = _grade(table, cards, player, cards[player, 0])
            if grade > mine:
                return 0.0
            winners += grade == mine
    return 1 / winners


@inlined
def _grade(table: _Table, cards: Ints, player: int, hole: int) -> int:
    return int(table.grades[cards[player, 1], cards[player, 2], cards[player, 3], hole])


@kernel
def _equity(
    table: _Table, notes: _Notes, cards: Ints, round: int, seen: int, live: int, player: int
) -> float:
    """A player's equity by what they can see. It is a little rough, as it lets two rivals hold the
    same card."""
    hole, first, second, _ = cards[player]
    rivals, known = live ^ 1 << player, seen | 1 << hole
    if round == LAST_ROUND:
        grade, equity = _grade(table, cards, player, hole), 1.0
        for rival in range(len(cards)):
            if rivals >> rival & 1:
                won = total = 0.0
                for card in range(CARDS):
                    if not known >> card & 1:
                        weight = table.ranges[rival, card] if player == table.me else 1.0
                        other = _grade(table, cards, rival, card)
                        won += weight * (int(grade > other) + int(grade >= other)) / 2
                        total += weight
                equity *= won / total
        return equity

    if round == FIRST_ROUND and notes.first_equities[live, player, hole] >= 0:
        return float(notes.first_equities[live, player, hole])
    if notes.counted[round] != seen:
        _count_final_hands(table, notes.beats[round], cards, round, seen)
        notes.counted[round] = seen
    total, draws = 0.0, 0
    for last in range(CARDS):
        for other in range(last) if round == FIRST_ROUND else range(second, second + 1):
            if not known >> last & 1 and (round > FIRST_ROUND or not known >> other & 1):
                grade, chance = table.grades[hole, first, other, last], 1.0
                for rival in range(len(cards)):
                    if rivals >> rival & 1:
                        chance *= notes.beats[round, rival, grade]
                total, draws = total + chance, draws + 1
    if round == FIRST_ROUND:
        notes.first_equities[live, player, hole] = total / draws
    return total / draws


@kernel
def _count_final_hands(table: _Table, beats: Floats, cards: Ints, round: int, seen: int) -> None:
    """For each player who was dealt into this round, the chance that each grade beats theirs."""
    deck, size = np.empty(CARDS, np.int64), 0
    for card in range(CARDS):
        if not seen >> card & 1:
            deck[size], size = card, size + 1
    for player in range(len(cards)):
        if not seen >> cards[player, round + 1] & 1:
            continue
        beats[player], draws = 0, 0
        for place, hole in enumerate(deck[:size]):
            for before in range(place):
                finals = table.grades[cards[player, 1], hole, deck[before]]
                for other in range(before if round == FIRST_ROUND else 1):
                    card = deck[other] if round == FIRST_ROUND else cards[player, 2]
                    beats[player, finals[card]] += 1
                    draws += 1
        below = 0.0
        for grade in range(GRADES):
            chance = beats[player, grade] / draws
            beats[player, grade], below = below + chance / 2, below + chance
