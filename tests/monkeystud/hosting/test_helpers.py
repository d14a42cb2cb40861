"""What `import monkeystud` adds to the original's, and the bots that `new-bot` copies."""

import random
import runpy
from itertools import combinations

import pytest

import monkeystud
from gamelab.errors import BadInput
from gamelab.monkeystud import Hand
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.template import SOURCES, write_starter
from gamelab.monkeystud.rules.ranking import DECK, best_value


def turns(hands, most_players):
    """Each turn of some random hands, and each hand's end."""
    rng = random.Random(1)
    for _ in range(hands):
        seats = [(each, rng.randint(1, 300)) for each in "abcdefgh"[: rng.randint(2, most_players)]]
        hand = Hand(seats, rng.randint(1, 9), rng.sample(DECK, 32), rng)
        while hand.to_act is not None:
            yield hand
            hand.act(rng.choice("FCCCB"))
        yield hand


def test_the_state_agrees_with_the_engine():
    for hand in turns(200, 8):
        player = hand.to_act or "a"
        state = monkeystud.read_state(*hand.view(player))
        assert (state.to_call, state.to_raise) == (hand.to_call, hand.to_raise)
        assert (state.stacks, state.is_over) == (hand.chips, hand.to_act is None)
        assert state.up_cards == {each: hand.cards(each)[1:] for each in hand.chips}
        assert state.players_in == [each for each in hand.chips if f"{each}:F" not in hand.history]
        assert state.is_over or (state.pot, state.round) == (hand.pot, len(state.hand) - 1)
    onlooker = monkeystud.read_state("z", None, hand.history)
    assert (onlooker.hand, monkeystud.equity(onlooker)) == ([], 0)


def counted_equity(state):
    """Every way to deal the unseen cards, one at a time."""
    seen = {*state.hand, *(card for cards in state.up_cards.values() for card in cards)}

    def deal(hands, left):
        if not hands:
            yield []
            return
        for draw in combinations(left, 4 - len(hands[0])):
            for rest in deal(hands[1:], left - set(draw)):
                yield [best_value([*hands[0], *draw]), *rest]

    hands = [state.hand, *(state.up_cards[each] for each in state.rivals)]
    shares = [(v[0] == max(v)) / v.count(max(v)) for v in deal(hands, set(DECK) - seen)]
    return sum(shares) / len(shares)


def test_equity_agrees_with_counting():
    checked = set()
    for hand in turns(10, 3):
        state = monkeystud.read_state(*hand.view(hand.to_act or "a"))
        case = (state.round, len(state.rivals))
        if not state.is_over and case in {(2, 1), (3, 1), (3, 2)}:
            within = 1e-12 if len(state.rivals) == 1 else 0.05
            assert monkeystud.equity(state) == pytest.approx(counted_equity(state), abs=within)
            checked.add(case)
    assert len(checked) == 3


@pytest.mark.parametrize("name", SOURCES)
def test_a_copy_plays_as_the_built_in_bot_between_two(name, tmp_path, monkeypatch):
    copy = runpy.run_path(str(write_starter(tmp_path, name)))["play"]
    built_in = BUILT_IN[name].make(random.Random(1))
    monkeypatch.setattr(random, "choice", random.Random(1).choice)
    views = [hand.view(hand.to_act) for hand in turns(60, 2) if hand.to_act]
    assert [copy(*view) for view in views] == [built_in(*view) for view in views]


def test_a_bot_with_no_short_source_is_refused(tmp_path):
    with pytest.raises(BadInput, match=r"p_shark.*These do: p_caller"):
        write_starter(tmp_path / "new", "p_shark")
    assert not (tmp_path / "new").exists()


def test_a_star_import_replaces_no_name_of_a_bots_own():
    names = {"equity": "mine"}
    exec("from monkeystud import *", names)
    assert (names["equity"], names["FLUSH"]) == ("mine", 3)
