"""The classic level: fixed win-stay/lose-shift, which the tells can take over from."""

from random import Random
from typing import NamedTuple

from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.explanation import Odds, Read, Thinking
from gamelab.rps.rules import THREE, Move, Outcome, outcome, wheel

STRIKES = 3


class Strikes(NamedTuple):
    """How often the view that leads has been disputed by the other, and been wrong."""

    against: int = 0
    tells_lead: bool = False

    def one_more(self) -> "Strikes":
        if self.against + 1 == STRIKES:
            return Strikes(0, not self.tells_lead)
        return Strikes(self.against + 1, self.tells_lead)


class Classic:
    def __init__(self, moves: tuple[Move, ...]) -> None:
        self._moves = moves
        self._expected: Move | None = None
        self._because = ""
        self.strikes = Strikes()

    def think(self, tells: Tells, rng: Random) -> Thinking:
        prediction, shown = self._predict(tells), _favourite(tells)
        if prediction is None:
            reason = "There was nothing to go on yet, so it played at random."
        elif prediction == shown and (self.strikes.tells_lead or self._expected is None):
            reason = f"Your tells leaned to {prediction.word}."
        else:
            reason = self._because
        read = None
        if self._expected is not None and self._expected != prediction:
            read = Read(instead_of=self._next(self._expected))
        return Thinking(
            move=rng.choice(self._moves) if prediction is None else self._next(prediction),
            prediction=prediction,
            reason=reason,
            odds=self._sure_of(prediction) or dict.fromkeys(self._moves, 1 / len(self._moves)),
            habits=self._sure_of(self._expected),
            tells=None if tells.weights is None else dict(zip(THREE, tells.weights, strict=True)),
            read=read,
        )

    def learn(self, player: Move, computer: Move, tells: Tells) -> None:
        shown = _favourite(tells)
        disputed = None not in (shown, self._expected) and shown != self._expected
        if disputed and self._predict(tells) != player:
            self.strikes = self.strikes.one_more()

        result = outcome(player, computer)
        if result is Outcome.WIN:
            self._expected = player
            self._because = (
                f"The round before, you won with {player.word}, and winners tend to repeat."
            )
        else:
            self._expected = self._next(player)
            verb = "lost" if result is Outcome.LOSS else "tied"
            self._because = (
                f"The round before, you {verb} with {player.word}, so it expected you to move "
                f"on to {self._expected.word}."
            )

    def _predict(self, tells: Tells) -> Move | None:
        shown = _favourite(tells)
        return (shown or self._expected) if self.strikes.tells_lead else (self._expected or shown)

    def _next(self, move: Move) -> Move:
        """The next move in the order rock, paper, scissors, which is also the one that beats it."""
        order = wheel(self._moves)
        return order[(order.index(move) + 1) % len(order)]

    def _sure_of(self, move: Move | None) -> Odds | None:
        return None if move is None else {each: float(each == move) for each in self._moves}


def _favourite(tells: Tells) -> Move | None:
    """The move that the tells lean to. Level weights lean nowhere."""
    if tells.weights is None:
        return None
    best = max(tells.weights)
    return THREE[tells.weights.index(best)] if tells.weights.count(best) == 1 else None
