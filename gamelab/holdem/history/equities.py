"""Everyone's equity at each moment of a hand, and what each call was worth."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelab import cards
from gamelab.errors import GameLabError
from gamelab.holdem.engine.equity import Options
from gamelab.holdem.engine.side_pots import stream_pots
from gamelab.holdem.history.hands import Action, HandHistory, Verb
from gamelab.holdem.history.moments import Moment, RangeTexts, hand_text
from gamelab.holdem.omaha_spot import read_any_spot
from gamelab.holdem.pots import Pot
from gamelab.holdem.results import Odds, ResultWithPots
from gamelab.holdem.spot import Misplaced

# A hand has dozens of moments, and a decision hangs on no finer figure than this.
_OPTIONS = Options(seed=1, threads=1, error=0.001, quick=0.1, patience=0.3)


class MomentOdds(NamedTuple):
    moment: int
    odds: dict[int, Odds]
    """For the main pot, by player. The cards of those who have folded are taken as unseen."""
    call_value: tuple[float, float] | None = None
    """What a call that closes the betting gains over a fold, and its standard error."""
    problem: str = ""
    """Why there are no odds."""


def odds_by_moment(
    hand: HandHistory, moments: Sequence[Moment], ranges: RangeTexts, first: int = 0
) -> Iterator[MomentOdds]:
    """The moment `first`, and then those around it."""
    answers: dict[object, ResultWithPots] = {}

    def answer(moment: Moment, pots: Sequence[Pot]) -> ResultWithPots:
        if (key := (moment.folded, moment.board, *pots)) not in answers:
            texts = [hand_text(hand, player, ranges) for player in moment.left]
            spot = read_any_spot(hand.game, texts, cards.names(moment.board))
            answers[key] = deque(stream_pots(spot, pots, _OPTIONS), maxlen=1)[0].result
        return answers[key]

    for number in sorted(range(len(moments)), key=lambda number: abs(number - first)):
        moment, left = moments[number], moments[number].left
        if len(left) < 2 or moment.is_result:
            continue
        try:
            one_pot = [Pot(1, tuple(range(len(left))))]
            odds, value = dict(zip(left, answer(moment, one_pot).players, strict=True)), None
            if moment.decision and moment.price and not moment.price.waiting:
                player, cost = moment.decision.player, moment.price.cost
                call = Action(player, Verb.CALL, cost, len(moment.board))
                own = answer(moment, hand.pots([*moment.before, call])[1]).players
                chips = own[left.index(player)]
                value = chips.expected - cost, chips.expected_error
            yield MomentOdds(number, dict(odds), value)
        except GameLabError as error:
            problem = str(error)
            if isinstance(error, Misplaced):  # Its seat numbers would mean nothing here.
                problem = "No hand of a range fits beside the board and the other players' cards."
            yield MomentOdds(number, {}, None, problem)
