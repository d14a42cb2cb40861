"""Play each hand, and then again from each of the bot's decisions with each other move.

The cards stay the same, and both bots play on as they would. So the difference is what that one
change would have won, with no model of either bot.
"""

import random
from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from gamelab.monkeystud.arena import heads_up
from gamelab.monkeystud.arena.heads_up import Progress, Setup, Table
from gamelab.monkeystud.arena.leaks.copies import Copies
from gamelab.monkeystud.arena.leaks.ledger import LeakLedger, WhatIf
from gamelab.monkeystud.arena.leaks.report import LeakReport
from gamelab.monkeystud.arena.leaks.situations import NamedMove, band_of, strength_of
from gamelab.monkeystud.helpers.plain_equity import equity as equity_of
from gamelab.monkeystud.helpers.state import State, read_state
from gamelab.monkeystud.hosting.lineup import Notes
from gamelab.monkeystud.hosting.players import derive_seed
from gamelab.monkeystud.rules.game import Deal
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.history import BET
from gamelab.monkeystud.rules.recorded_hand import RecordedHand

FIRST_REPORT = 250
"""The first report comes after this many hands, and another each time that they double."""
MARGIN = 0.1
"""The odds favour a move only if they would with this much more equity, and with this much less."""


class _Choice(NamedTuple):
    """A turn of the bot's at which it had more than one move."""

    view: View
    before: list[str]
    """Every reply that led there."""
    action: NamedMove
    others: list[NamedMove]


def find_leaks(setup: Setup) -> Generator[Progress[LeakReport], None, None]:
    """Find the leaks of the first entrant when it plays the second."""
    bot, rival = (entrant.id for entrant in setup.entrants)
    rng, ledger = random.Random(derive_seed(setup.seed, "cards")), LeakLedger()
    faults: Counter[str] = Counter()
    due = FIRST_REPORT
    with Table(setup.entrants, setup.seed, setup.deadline) as table, Copies(table, setup) as copies:
        for hands in range(1, setup.hands + 1):
            first, second = (bot, rival) if hands % 2 else (rival, bot)
            _study(table, copies, heads_up.deal(first, second, rng, setup.ante), ledger)
            if hands == setup.hands:
                copies.close()  # First, so that what the real bots save is what stays.
                table.catch_up()
                table.close()  # So that what the bots print as they end is reported too.
            notes, report = table.take_notes().and_then(Notes(copies.take_new_faults())), None
            faults.update(fault.view.player_id for fault in notes.faults)
            if hands in (due, setup.hands) and not any(each.benched for each in notes.faults):
                report, due = ledger.report(setup, dict(faults)), 2 * due
            yield Progress(hands, notes, report)
            table.check_all_play()
            copies.check_all_play()


def _study(table: Table, copies: Copies, deal: Deal, ledger: LeakLedger) -> None:
    table.begin_hand()
    copies.seed_like_originals()
    bot, hand, replies, choices = next(iter(table.players)), Hand(*deal), list[str](), []
    while (player := hand.to_act) is not None:
        view, actions = hand.view(player), _actions(hand)
        reply = table.decide(player, hand.cards(player), hand.history)
        if player == bot and len(actions) > 1:
            action = _action(reply, actions)
            others = [each for each in actions if each != action]
            choices.append(_Choice(view, replies.copy(), action, others))
        replies.append(reply)
        hand.act(reply)
    won, what_ifs = heads_up.antes_won(bot, deal, hand), []
    for view, before, action, others in choices:
        state = read_state(*view)
        equity = equity_of(state)
        where = state.round, strength_of(view.hand), band_of(equity)
        for other in others:
            changed = copies.play_on(deal, [*before, other.reply])
            gain = heads_up.antes_won(bot, deal, changed) - won
            by_odds = all(
                _by_the_odds(other, state, each) > _by_the_odds(action, state, each)
                for each in (equity - MARGIN, equity + MARGIN)
            )
            what_ifs.append(WhatIf(*where, action, other, gain, by_odds, equity, view))
    table.finish_hand(hand, list(table.players))
    ledger.add(RecordedHand(hand.history, hand.holes), hand.cards(bot), won, what_ifs)


def _actions(hand: Hand) -> list[NamedMove]:
    """What the player to act can do."""
    if hand.to_call:
        return [NamedMove.FOLD, NamedMove.CALL] + ([NamedMove.RAISE] if hand.to_raise > 0 else [])
    return [NamedMove.CHECK] + ([NamedMove.BET] if hand.to_raise > 0 else [])


def _action(reply: object, actions: list[NamedMove]) -> NamedMove:
    """What a reply amounts to: a free fold is a check, and an impossible raise is a call."""
    return (
        actions[-1]
        if reply == BET
        else next((each for each in actions if each.reply == reply), actions[0])
    )


def _by_the_odds(action: NamedMove, state: State, equity: float) -> float:
    """What a move wins if the rival holds any card, calls, and nobody bets again."""
    if action == NamedMove.FOLD:
        return 0.0
    extra = state.to_raise if action.reply == BET else 0
    return equity * (state.pot + state.to_call + 2 * extra) - state.to_call - extra
