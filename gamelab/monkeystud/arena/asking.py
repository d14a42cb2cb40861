"""Ask a freshly loaded bot again about the decisions of a recorded hand."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.monkeystud.helpers.state import read_state
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import BAD_REPLY
from gamelab.monkeystud.hosting.lineup import Lineup, Notes
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.history import BET, FOLD, SEAT, amounts, is_over
from gamelab.monkeystud.rules.ranking import CARD_TEXT, name_hand
from gamelab.monkeystud.rules.recorded_hand import RecordedHand


class Query(NamedTuple):
    view: View
    recorded: str | None
    """The move that was made then, if the record goes on to show it."""

    @property
    def words(self) -> str:
        state = read_state(*self.view)
        if state.is_over:
            return "The end-of-hand call."
        cards = " ".join(CARD_TEXT[card] for card in state.hand)
        price = f"{state.to_call:,} to call" if state.to_call else "nothing to call"
        held = f"{cards} ({name_hand(state.hand).lower()})"
        return f"Round {state.round}, holding {held}: pot {state.pot:,}, {price}."

    def does(self, move: str) -> str:
        """The name of what a reply does here, such as "raise" or "check"."""
        state = read_state(*self.view)
        if move == BET and state.to_raise:
            return "raise" if state.to_call else "bet"
        return "check" if not state.to_call else "fold" if move == FOLD else "call"


class Reply(NamedTuple):
    bot: Entrant
    question: Query
    move: str | None
    """None after a fault, and in the end-of-hand call."""
    notes: Notes

    @property
    def words(self) -> str:
        name, does, recorded = self.bot.name, self.question.does, self.question.recorded
        if self.notes.faults:
            return f"{name} has a fault: {self.notes.faults[0].trouble.summary}"
        if self.move is None:
            return f"{name} gets through it."
        now = f'{name} answers "{self.move}": a {does(self.move)}'
        if recorded is None:
            return f"{now}."
        same = does(recorded) == does(self.move)
        return f"{now}, as recorded." if same else f"{now}. The record has a {does(recorded)}."


def questions(hand: RecordedHand, bot: Entrant, player: str | None = None) -> list[Query]:
    """The decisions to ask about: the one that the record points at, or else all of one seat's."""
    player = _seat(hand, bot, player)
    if player not in hand.holes:
        raise BadInput(f"The record does not show {player}’s hole card, which a bot needs.")
    made: dict[int, str | None] = dict(hand.decisions(player))
    if player == hand.player and hand.tokens is not None:
        made = {hand.tokens: made.get(hand.tokens)}
    if not made:
        raise BadInput(f"{player} makes no decision in that hand.")
    return [Query(hand.view(player, tokens), move) for tokens, move in made.items()]


def ask(
    bot: Entrant, asked: Sequence[Query], seed: int, deadline: float | None
) -> Generator[Reply, None, None]:
    bot, replies = bot._replace(id=asked[0].view.player_id), list[Reply]()
    with Lineup([bot], seed, deadline) as lineup:
        for question in asked:
            lineup.players[bot.id].begin_game(len(replies))  # So that it never sits out.
            move = lineup.decide(bot.id, list(question.view.hand), question.view.history)
            faults = lineup.take_faults()
            if over := is_over(question.view.history):  # Any reply will do there.
                faults = [each for each in faults if each.trouble.kind != BAD_REPLY]
            answer = None if faults or over else str(move)
            replies.append(Reply(bot, question, answer, Notes(faults)))
    # Only now is all that it printed sure to have arrived.
    replies[0] = replies[0]._replace(notes=lineup.take_notes().and_then(replies[0].notes))
    yield from replies


def _seat(hand: RecordedHand, bot: Entrant, chosen: str | None) -> str:
    seats = list(amounts(hand.history, SEAT))
    if chosen is not None and chosen not in seats:
        raise BadInput(f"That hand has no player “{chosen}”, only {', '.join(seats)}.")
    if seat := chosen or hand.player:
        return seat
    for likely in ([each for each in seats if hand.names.get(each) == bot.name], list(hand.holes)):
        if len(likely) == 1:
            return likely[0]
    listed = (f"{each} ({hand.names[each]})" if hand.names else each for each in seats)
    raise BadInput(f"Say with --player whose seat {bot.name} takes: {' or '.join(listed)}.")
