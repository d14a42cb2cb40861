"""The bot that `new-bot` writes."""

from pathlib import Path

from gamelab.errors import BadInput
from gamelab.paths import atomic_write

STARTER = '''\
"""A MonkeyStud bot. Try it with:  monkeystud tournament THIS_FOLDER p_random"""

import monkeystud


def play(player_id, hand, history):
    """Return "F" to fold, "C" to check or call, or "B" to bet the pot.

    player_id  your id, such as "a"
    hand       your 2 to 4 cards as numbers, hole card first
    history    this hand so far, such as "a:S:1000 b:S:1000 a:A:1 b:A:1 a:D:xx ..."
    """
    events = [token.split(":") for token in history.split()]

    # One more call comes after the payout (W), so that you can learn. Its reply is ignored.
    if any(code == "W" for _, code, _ in events):
        return "F"

    # With two cards there is little to go on: stay in.
    if len(hand) < 3:
        return "C"

    # Collect the up cards (U) of the opponents who have not folded (F).
    showing = {}
    for player, code, value in events:
        if code == "U" and player != player_id:
            showing.setdefault(player, []).append(monkeystud.str_to_card(value))
        elif code == "F":
            showing.pop(player, None)

    # A larger value wins. Give up when someone's up cards alone beat you.
    mine = monkeystud.best_hand_value(hand)
    if any((monkeystud.best_hand_value(cards) or 0) > mine for cards in showing.values()):
        return "F"

    # The classes, worst first: HIGH, PAIR, STR, FLUSH, TRIP, STRF.
    made = monkeystud.hand_value_class(mine)
    if made >= monkeystud.STR:
        return "B"
    return "C" if made == monkeystud.PAIR else "F"
'''


def write_starter(folder: Path) -> Path:
    """Write `folder`/bot.py, unless that would replace one."""
    file = folder / "bot.py"
    try:
        if file.exists() or file.is_symlink():
            raise BadInput(f"{file} already exists. Choose another folder.")
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file, not a folder.")
    except OSError as error:
        raise BadInput(f"Could not use {folder}: {error.strerror}.") from error
    with atomic_write(file) as out:
        out.write(STARTER.encode())
    return file
