import json
import random
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.monkeystud import Hand
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.game import Game
from gamelab.monkeystud.rules.history import events
from gamelab.monkeystud.rules.history_parser import MAX_CHARACTERS, read_history
from gamelab.monkeystud.rules.narration import tell
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, CARD_TEXT

LINES = (Path(__file__).parent / "data" / "hands.jsonl").read_text().splitlines()
ORIGINALS = [json.loads(line) for line in LINES]
HISTORY = ORIGINALS[1]["history"]
DECK = ["6c", "7h", "4s", "8h", "5d", "9s", "6h", "9c"]


class Picks(random.Random):
    """Gives the odd chips to whoever the original gave them to."""

    def choice(self, winners):
        assert self.lucky in winners
        return self.lucky


def test_all_600_of_the_originals_hands_play_out_the_same():
    assert len(ORIGINALS) == 600
    for original in ORIGINALS:
        rng = Picks()
        rng.lucky = events(original["history"])[-1].player
        hand = Hand(original["seats"], original["ante"], original["deck"], rng)
        for player, reply in original["replies"]:
            assert hand.to_act == player
            hand.act(reply if reply in ("C", "B") else "F")  # As a bot's host does.
        assert hand.to_act is None
        assert (hand.history, hand.chips) == (original["history"], original["chips_after"])


@given(st.lists(st.integers(1, 300), min_size=2, max_size=8), st.integers())
def test_random_games_keep_their_chips_hide_their_cards_and_parse_back(stacks, seed):
    rng = random.Random(seed)
    game = Game(dict(zip("abcdefgh", stacks, strict=False)), rng)
    while game.winner is None:
        deal = game.deal()
        hand = Hand(*deal, rng)
        holes = {player: hand.cards(player)[0] for player, _ in deal.seats}
        while (player := hand.to_act) is not None:
            view = hand.view(player)
            assert not any(CARD_TEXT[card] in view.history for card in holes.values())
            assert set(view.hand) & set(holes.values()) == {holes[player]}
            assert hand.pot + sum(hand.chips.values()) == sum(stacks)
            assert min(hand.chips.values()) >= 0
            hand.act(rng.choice("FCCB"))
        game.settle(hand)
        assert sum(game.chips.values()) == sum(stacks)

        steps = tell(read_history(hand.history), {}, {})
        last = steps[-1].scene.seats
        assert {player: seat.chips for player, seat in last.items()} == hand.chips
        for player, seat in last.items():
            assert seat.seen == hand.cards(player)[0 if seat.shown else 1 :]
        for step in steps:
            assert step.scene.pot + sum(s.chips for s in step.scene.seats.values()) == sum(stacks)
    assert game.chips[game.winner] == sum(stacks)


def test_antes_rise_and_seats_shuffle():
    game = Game.new("abc", random.Random(1))
    orders = set()
    for number in range(1, 41):
        deal = game.deal()
        assert deal.ante == number
        orders.add(tuple(player for player, _ in deal.seats))
        game.settle(Hand(*deal))
        game.chips = dict.fromkeys("abc", 1000)
    assert len(orders) == 6


def test_every_card_is_as_likely_in_every_place():
    game = Game.new("abcdefgh", random.Random(1))
    counts = Counter(pair for _ in range(3200) for pair in enumerate(game.deal().deck))
    assert len(counts) == 32 * 32
    assert 50 < min(counts.values()) < max(counts.values()) < 150


@pytest.mark.parametrize(
    ("seats", "ante", "deck", "named"),
    [
        ([("a", 9), ("b", 0)], 1, DECK, "not 1"),
        ([(each, 9) for each in "abcdefghi"], 1, DECK, "not 9"),
        ([("a", 9), ("a", 9)], 1, DECK, "Two seats"),
        ([("a b", 9), ("c", 9)], 1, DECK, "'a b'"),
        ([("a", 9), ("b", -1)], 1, DECK, "-1"),
        ([("a", 9), ("b", 9)], 0, DECK, "ante"),
        ([("a", 9), ("b", 9)], 1, ["Ts", *DECK], "'Ts'"),
        ([("a", 9), ("b", 9)], 1, ["6c", *DECK], "6c twice"),
        ([("a", 9), ("b", 9)], 1, DECK[:3], "run out"),
    ],
)
def test_an_impossible_hand_is_refused(seats, ante, deck, named):
    with pytest.raises(BadInput, match=named):
        Hand(seats, ante, deck)


def test_a_finished_hand_takes_no_more_moves():
    hand = Hand([("a", 9), ("b", 9)], 1, DECK)
    hand.act("B")
    hand.act("F")
    with pytest.raises(BadInput, match="over"):
        hand.act("C")


@pytest.mark.parametrize(
    ("held", "move"),
    [
        ("7c 7d", "C"), ("2c 9c", "C"), ("8c 9d", "F"),
        ("2c 5c 9c", "B"), ("5c 6d 7h", "C"), ("9c 9d 8h", "F"),
        ("8c 8d 8h 2s", "B"), ("2c 5c 9c 9d", "C"), ("5c 6d 7h 8s", "F"),
    ],
)  # fmt: skip
def test_p_computer_plays_by_its_own_cards(held, move):
    play = BUILT_IN["p_computer"].make(random.Random())
    assert play("a", [CARD_NUMBER[card] for card in held.split()], "") == move


def test_the_originals_histories_read_back_whole_or_cut_short():
    rng = random.Random(0)
    for original in ORIGINALS:
        assert read_history(original["history"]) == original["history"]
        tokens = original["history"].split()
        start = " ".join(tokens[: rng.randrange(len(original["seats"]) + 1, len(tokens))])
        assert read_history(start) == start


@pytest.mark.parametrize(
    "pasted",
    [
        HISTORY.replace(" ", "\r\n") + "\r\n",
        "\ufeff  " + HISTORY.replace(" ", "\u00a0\t"),
        f"HISTORY\t{HISTORY}",
        f"History: {HISTORY}",
        f"“{HISTORY}”",
        repr(HISTORY),
        HISTORY.replace(":U:4c", ":u:4C"),
    ],
)
def test_a_history_may_be_pasted_as_people_copy_it(pasted):
    assert read_history(pasted) == HISTORY


@pytest.mark.parametrize(
    ("good", "bad", "reason"),
    [
        ("c:U:4c", "c:U:Tc", "a card from 2c to 9s"),
        ("a:U:8h", "a:U:4c", "already been dealt"),
        ("c:B:75", "c:B:80", "c:B:75"),
        ("c:B:75", "b:B:75", "c’s turn"),
        ("c:B:75", "c:X:75", "code"),
        ("c:B:75", "hello", "id:code:value"),
        ("b:W:675", "c:W:675", "b:W:675"),
        ("a:S:1000", "c:S:1000", "already has a seat"),
    ],
)
def test_a_bad_history_names_its_token(good, bad, reason):
    place = HISTORY.split().index(good) + 1
    with pytest.raises(BadInput, match=f"Token {place}, “{bad}”: .*{reason}"):
        read_history(HISTORY.replace(good, bad))


def test_an_overlong_history_is_refused():
    with pytest.raises(BadInput, match="limit"):
        read_history("a" * (MAX_CHARACTERS + 1))


def test_a_mangled_history_gives_steps_or_a_clear_error():
    rng = random.Random(2)
    refused = 0
    for _ in range(800):
        tokens = rng.choice(ORIGINALS)["history"].split()
        for _ in range(rng.randrange(1, 3)):
            place = rng.randrange(len(tokens))
            other = rng.choice(rng.choice(ORIGINALS)["history"].split())
            tokens[place : place + rng.randrange(3)] = [other] * rng.randrange(2)
        try:
            assert tell(read_history(" ".join(tokens)), {}, {})
        except BadInput:
            refused += 1
    assert 400 < refused < 800


@given(st.text() | st.text("ab:SADUCBFRWZ019cx, \n"))
def test_other_text_gives_a_clear_error(text):
    with pytest.raises(BadInput):
        read_history(text)


def test_a_hand_is_told_in_words():
    steps = tell(ORIGINALS[0]["history"], {"a": "You", "b": "Ann"}, {})
    assert [line for step in steps if step.kind != "deal" for line in step.lines] == [
        "Everyone antes 1", "You bet 2", "Ann calls 2", "You check", "Ann bets 6", "You call 6",
        "You bet 18", "Ann folds", "You win 36",
    ]  # fmt: skip


@pytest.mark.parametrize("move", ["c", "call", "", None, 1, ["C"]])
def test_what_is_not_a_move_is_refused_and_changes_nothing(move):
    hand = Hand([("a", 9), ("b", 9)], 1, DECK)
    hand.act("B")
    before = hand.history
    with pytest.raises(ValueError, match="is not a move"):
        hand.act(move)
    assert (hand.history, hand.to_act) == (before, "b")
