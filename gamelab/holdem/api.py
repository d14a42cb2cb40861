"""The functions that scripts call. The engine, and numba with it, loads on first use."""

from collections import deque
from collections.abc import Mapping, Sequence
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from gamelab import work
from gamelab.errors import BadInput
from gamelab.holdem.games import read_game
from gamelab.holdem.pots import all_in_pots
from gamelab.holdem.results import Result

if TYPE_CHECKING:
    from gamelab.holdem.history.played import Histories
    from gamelab.holdem.pushfold.solution import Solution
    from gamelab.holdem.ranking.ranked_hand import RankedHand


def calculate(
    players: Sequence[str],
    board: str = "",
    dead: str = "",
    exact: bool | None = None,
    trials: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    *,
    game: str = "holdem",
    error: float | None = None,
    stacks: Sequence[float] | None = None,
    pot: float = 0,
) -> Result:
    """The odds of 2 to 10 players, each two cards, a range or "random".

    With `game` "omaha" or "omaha5", a player is four or five cards, or a pattern such as "AA**".
    With `exact=True` every deal is counted. With `exact=False` deals are sampled: `trials` of
    them, or until each equity's standard error is down to `error` (0.0002). Left alone, it is
    exact where that is quick. A `seed` repeats a sample on any number of `threads`.
    With `stacks`, everyone is all in for those amounts, on top of any `pot` in the middle: the
    result gains `pots`, and each player the chips `expected`.
    Bad input raises a `ValueError` that names the cause.
    """
    import gamelab.holdem.engine.equity as engine
    import gamelab.holdem.omaha_spot as omaha_spot
    import gamelab.holdem.spot as spots

    if isinstance(players, str):
        raise BadInput('Give the players as a list, like ["AhKh", "QQ+"].')
    hands = list(map(_text, players))
    spots.check_filled(hands)
    if isinstance(trials, float) and trials.is_integer():  # As in 1e6.
        trials = int(trials)
    options = engine.Options(exact, trials, seed, threads, error)
    spot = omaha_spot.read_any_spot(read_game(str(game)), hands, _text(board), _text(dead))
    if stacks is None:
        if pot:
            raise BadInput("A pot needs stacks as well: say what each player is all in for.")
        return engine.answer(spot, options)

    from gamelab.holdem.engine.side_pots import stream_pots

    pots = all_in_pots(stacks, len(hands), pot)
    return deque(stream_pots(spot, pots, options), maxlen=1)[0].result


def solve_push_fold(
    stacks: Sequence[float],
    blinds: tuple[float, float] = (0.5, 1),
    ante: float = 0,
    payouts: Sequence[float] = (),
    *,
    big_blind_ante: float = 0,
    locks: Mapping[str, str] | None = None,
) -> "Solution":
    """Every seat's shoving and calling ranges, for 2 to 9 `stacks` in the order of acting.

    The last two are the blinds. With `payouts`, gains are in prize money rather than chips.
    `locks` holds turns to ranges of your own, as in {"SB": "40%", "BB vs SB": "22+,A2+"}.
    """
    from gamelab.holdem.pushfold.solver import solve
    from gamelab.holdem.pushfold.table import Table

    table = Table(stacks, blinds, ante, payouts, big_blind_ante)
    locked = {table.read_turn(str(turn)): str(hands) for turn, hands in (locks or {}).items()}
    return work.finish(solve(table, locked))


def rank_hand(cards: str) -> "RankedHand":
    """The best five of five to seven cards. Of two results, the greater wins."""
    from gamelab.holdem.ranking.ranked_hand import ranked

    return ranked(_text(cards))


def read_range(text: str) -> dict[str, float]:
    """The combos of a range, such as "AhKh", each with its weight."""
    from gamelab.holdem.ranges import combos, parse

    if not _text(text).strip():
        raise BadInput("The range is empty. Write random for any hand.")
    weights = parse.read_range(_text(text)).tolist()
    return {combos.combo_name(combo): weight for combo, weight in enumerate(weights) if weight}


def read_histories(*paths: str | PathLike[str], text: str | None = None) -> "Histories":
    """The `hands` in files, folders and zips, or in `text`, and why any were left `unread`."""
    from gamelab.holdem.history.loading import load_paths, load_text
    from gamelab.holdem.history.played import Histories, as_played

    if not all(isinstance(path, str | PathLike) and "\n" not in str(path) for path in paths):
        raise BadInput("Give each file or folder as an argument, and a history itself as text=.")
    if not paths and text is None:
        raise BadInput("Give a file, a folder or text=.")
    histories = Histories([], [])
    pasted = () if text is None else load_text(_text(text), "The text")
    for batch in chain(load_paths(map(Path, paths)), pasted):
        histories.hands.extend(map(as_played, batch.hands))
        histories.unread.extend(refusal.text for refusal in batch.refusals)
    return histories


def _text(cards: object) -> str:
    """Take ["Ah", "Kd"] and None as kindly as "AhKd" and ""."""
    return "" if cards is None else str(cards)
