"""The one function that scripts call. The engine, and numba with it, loads on first use."""

from collections import deque
from collections.abc import Sequence

from gamelab.errors import BadInput
from gamelab.holdem.results import Result


def calculate(
    players: Sequence[str],
    board: str = "",
    dead: str = "",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    *,
    error: float | None = None,
) -> Result:
    """The odds of 2 to 10 players, each two cards, a range or "random".

    With `exact=True` every deal is counted. With `exact=False` deals are sampled: `trials` of
    them, or until each equity's standard error is down to `error` (0.0002). Left alone, it is
    exact where that is quick. A `seed` repeats a sample on any number of `threads`.
    Bad input raises a `ValueError` that names the cause.
    """
    from gamelab.holdem.engine.equity import Options, stream
    from gamelab.holdem.scenario import Scenario

    if isinstance(players, str):
        raise BadInput('Give the players as a list, like ["AhKh", "QQ+"].')
    scenario = Scenario.of(map(_text, players), _text(board), _text(dead))
    if isinstance(trials, float) and trials.is_integer():  # As in 1e6.
        trials = int(trials)
    options = Options(exact, trials, seed, threads, error)
    return deque(stream(scenario.spot(), options), maxlen=1)[0].result


def _text(cards: object) -> str:
    """Take ["Ah", "Kd"] and None as kindly as "AhKd" and ""."""
    return "" if cards is None else str(cards)
