import pytest

from gamelab.monkeystud.rules.narration import percent, tell
from tests.monkeystud.spots import dealt

NAMES = {"a": "You", "b": "Pip", "c": "Mango"}


def outcome(*cards, moves=None, **table):
    hand = dealt(*cards, moves=moves or "CCC" * len(cards), **table)
    return tell(hand.history, NAMES, {})[-1].lines


@pytest.mark.parametrize(
    ("mine", "theirs", "said"),
    [
        ("4c 4d 9h 2s", "4h 4s 7c 2d", "pair of 4s, 9 kicker, over pair of 4s, 7 kicker"),
        ("9c 9d 4h 2s", "9h 9s 3c 2d", "pair of 9s, 4 kicker, over pair of 9s, 3 kicker"),
        ("5c 5d 9h 2s", "4h 4s 7c 2d", "pair of 5s, over pair of 4s"),
        ("9c 7d 4h 2s", "9h 7s 3c 2d", "high card 9-7-4, over high card 9-7-3"),
        ("2h 5h 9h 3s", "5c 6d 7h 2s", "flush 9-5-2, over straight to the 7"),
    ],
)
def test_a_showdown_names_what_decided_it(mine, theirs, said):
    assert outcome(mine, theirs) == [f"You win 2 with {said}"]


def test_a_split_pot_and_its_odd_chip():
    split, odd = outcome("4c 4d 9h 2s", "4h 4s 9c 2d", "8c 6d 3h 2c")
    assert split == "You and Pip split 3 with pair of 4s, 9 kicker, over high card 8-6-3: 1 each"
    assert odd in ("You get the odd chip, by lot", "Pip gets the odd chip, by lot")


def test_knock_outs_are_named_and_a_fold_shows_nothing():
    cards = "8c 6d 3h 2c", "9s 9d 9h 2s", "4h 4s 9c 2d"
    assert outcome(*cards, chips=[1, 5, 1])[1] == "You and Mango are knocked out"
    assert outcome(*cards, chips=[5, 5, 1])[1] == "Mango is knocked out"
    assert outcome(*cards, moves="BFF") == ["You win 6"]


def test_only_what_is_certain_shows_as_certain():
    shown = [percent(share) for share in (0, 0.004, 0.006, 0.994, 0.996, 1)]
    assert shown == ["0%", "<1%", "1%", "99%", ">99%", "100%"]
