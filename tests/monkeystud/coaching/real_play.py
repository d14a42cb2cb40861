"""An oracle for the coach's worths: the rest of a hand, played by the real bots on real deals."""

import random
from functools import cache

from gamelab.monkeystud import Hand
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.hand_state import HandState
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.work import finish


def following_the_coach(bots):
    """A player who always makes the coach's move."""

    @cache
    def advised(player, cards, history):
        advice = finish(Coach().advise(View(player, list(cards), history), bots))
        return MOVES[advice.best.move] if advice else "C"

    return lambda view: advised(view.player_id, tuple(view.hand), view.history)


def play_outs(view, bots, move, later, count, seed=0):
    """The chips gained in each of `count` deals by a move, and then by those of `later(view)`.

    Each rival gets a hole card with which its bot makes the moves that it was seen to make.
    """
    rng, state, me = random.Random(seed), HandState(view.history), view.player_id
    plays = {player: BUILT_IN[bot].make(rng) for player, bot in bots.items()}
    ups = [cards[round] for round in range(3) for cards in state.ups if cards[round:]]
    unseen = [card for card in DECK if card not in (view.hand[0], *ups)]
    seats, tokens = list(zip(state.players, state.stacks, strict=True)), view.history.split()

    def fits(seat, hole):
        player = state.players[seat]
        for turn, made in state.moves:
            if turn.seat == seat and bots[player] != "p_random":
                cards = [hole, *state.ups[seat][: turn.round + 1]]
                reply = MOVES.index(plays[player](player, cards, " ".join(tokens[: turn.token])))
                if (reply if reply in turn.moves else 1) != made:
                    return False
        return True

    rivals = [seat for seat, player in enumerate(state.players) if player != me]
    fitting = [[hole for hole in unseen if fits(seat, hole)] for seat in rivals]
    gains = []
    while len(gains) < count:
        holes = [rng.choice(each) for each in fitting]
        if len(set(holes)) < len(holes):
            continue
        rest = [card for card in rng.sample(unseen, len(unseen)) if card not in holes]
        holes.insert(state.players.index(me), view.hand[0])
        hand = Hand(seats, state.ante, [*holes, *ups, *rest], rng)
        for _, made in state.moves:
            hand.act(MOVES[made])
        before = hand.chips[me]
        hand.act(MOVES[move])
        while (player := hand.to_act) is not None:
            seen = hand.view(player)
            hand.act(later(seen) if player == me else plays[player](*seen))
        gains.append(hand.chips[me] - before)
    return gains
