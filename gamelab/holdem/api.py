"""The one function that scripts call. The engine, and numba with it, loads on first use."""

from collections import deque
from collections.abc import Sequence

from gamelab.errors import BadInput
from gamelab.holdem.pots import all_in_pots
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
    stacks: Sequence[float] | None = None,
    pot: float = 0,
) -> Result:
    """The odds of 2 to 10 players, each two cards, a range or "random".

    With `exact=True` every deal is counted. With `exact=False` deals are sampled: `trials` of
    them, or until each equity's standard error is down to `error` (0.0002). Left alone, it is
    exact where that is quick. A `seed` repeats a sample on any number of `threads`.
    With `stacks`, everyone is all in for those amounts, on top of any `pot` in the middle: the
    result gains `pots`, and each player the chips `expected`.
    Bad input raises a `ValueError` that names the cause.
    """
    import gamelab.holdem.engine.equity as engine
    import gamelab.holdem.spot as spots

    if isinstance(players, str):
        raise BadInput('Give the players as a list, like ["AhKh", "QQ+"].')
    hands = list(map(_text, players))
    spots.check_filled(hands)
    if isinstance(trials, float) and trials.is_integer():  # As in 1e6.
        trials = int(trials)
    options = engine.Options(exact, trials, seed, threads, error)
    spot = spots.read_spot(hands, _text(board), _text(dead))
    if stacks is None:
        if pot:
            raise BadInput("A pot needs stacks as well: say what each player is all in for.")
        return engine.answer(spot, options)

    from gamelab.holdem.engine.side_pots import stream_pots

    pots = all_in_pots(stacks, len(hands), pot)
    return deque(stream_pots(spot, pots, options), maxlen=1)[0].result


def _text(cards: object) -> str:
    """Take ["Ah", "Kd"] and None as kindly as "AhKd" and ""."""
    return "" if cards is None else str(cards)
