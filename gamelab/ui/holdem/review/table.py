"""The table at one moment of a hand that is being replayed."""

from gamelab.holdem.history import words
from gamelab.holdem.history.hands import with_unseen
from gamelab.holdem.history.moments import hand_text
from gamelab.holdem.ranges.parse import read_range
from gamelab.ui.holdem.review.playback import Playback
from gamelab.ui.holdem.table.picture import SeatPicture, TablePicture
from gamelab.ui.holdem.table.view import LEAST_WITH_BETS, TableView
from gamelab.ui.widgets.cards import MARK


class ReplayTable(TableView):
    def __init__(self, playback: Playback) -> None:
        super().__init__(playback.lab.settings, LEAST_WITH_BETS)
        self._playback = playback
        playback.changed.connect(self._refresh)

    def _refresh(self) -> None:
        playback = self._playback
        assert playback.own
        hand, moment = playback.hand, playback.moment
        seats = [_seat(playback, player) for player in range(len(hand.players))]
        self.show_picture(
            TablePicture(seats, playback.own.player, moment.board, hand.money(moment.pot))
        )


def _seat(playback: Playback, player: int) -> SeatPicture:
    hand, moment, who = playback.hand, playback.moment, playback.hand.players[player]
    has_folded, typed = player in moment.folded, playback.ranges.get(player, "").strip()
    is_acting = moment.decision is not None and moment.decision.player == player
    won = who.won if moment.is_result else 0
    stack = moment.stacks[player] + won
    behind = hand.money(stack) if stack or moment.is_result else "All in"
    if is_acting:
        chips = words.deed(hand, moment).capitalize()
    elif won:
        chips = hand.money(won, signed=True)
    else:
        chips = hand.money(moment.bets[player]) if moment.bets[player] else ""
    picture = SeatPicture(
        name=who.name,
        ink="muted" if has_folded else "accent",
        cards=() if has_folded and not who.cards else with_unseen(who.cards, hand),
        weights=read_range(typed) if typed and not hand.game.is_omaha else None,
        position=who.position,
        stack="" if who.stack is None else behind,
        words="Folded" if has_folded else "",
        words_ink="text"
        if hand_text(hand, player, playback.ranges) and not has_folded
        else "muted",
        chips=chips,
        chips_stand_out=is_acting or won > 0,
        outline=MARK if is_acting else "accent" if player == playback.seat else "",
        has_folded=has_folded,
    )
    found = playback.odds.get(playback.at)
    if found and player in found.odds:
        odds = found.odds[player]
        return picture._replace(equity=odds.equity, words=words.share(odds))
    return picture
