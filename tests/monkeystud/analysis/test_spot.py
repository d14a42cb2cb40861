from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import DECK
from tests.monkeystud.spots import dealt, random_turns, spot_of


def test_every_turn_agrees_with_the_engine():
    for hand in random_turns(seed=1, hands=200):
        spot = spot_of(hand)
        turn = spot.turn
        assert (turn.pot, turn.to_call, turn.to_raise) == (hand.pot, hand.to_call, hand.to_raise)
        assert [DECK[card] for card in (spot.hole, *spot.ups[turn.seat])] == hand.cards(hand.to_act)
        assert list(spot.holes) == [turn.seat]
        for player, stack, paid in zip(spot.players, spot.stacks, spot.paid, strict=True):
            assert stack - paid == hand.chips[player]


def test_past_turns_are_read_back_as_they_were():
    hand, turns = dealt("2c 3c 4c 5c", "2d 3d 4d 5d", chips=1000), []
    for move in "CBBCCCBF":
        turns.append((spot_of(hand).turn, MOVES.index(move)))
        hand.act(move)
    assert read_spot(*hand.view("b")).moves == turns


def test_the_stakes_ahead_count_dead_chips_and_stop_at_the_shorter_stack():
    hand = dealt("2c 3c 4c 5c", "2d 3d 4d 5d", "2h 3h 4h 5h", moves="BF", chips=[90, 50, 70])
    assert spot_of(hand).turn.stakes(8) == [1, 4, 13, 40, 70]
    assert spot_of(hand).turn.stakes(1) == [1, 4, 13]


def test_a_player_who_was_not_dealt_in_has_no_spot():
    hand = dealt("2c 3c 4c 5c", "2d 3d 4d 5d", moves="BF")
    assert read_spot("c", [0, 8], hand.history) is None
    assert read_spot("c", None, hand.history) is None
