import copy

from gamelab.monkeystud.rules.narration import MOVE, tell
from gamelab.monkeystud.table.move_labels import offers
from tests.monkeystud.spots import dealt, random_turns


def test_every_button_says_all_that_it_takes():
    all_ins = 0
    for hand in random_turns(seed=3, hands=60, most_chips=60):
        player, chips = hand.to_act, hand.chips[hand.to_act]
        for move, offer in offers(hand).items():
            if offer.is_open:
                (after := copy.deepcopy(hand)).act(move)
                steps = [step for step in tell(after.history, {}, {}) if step.kind == MOVE]
                cost = chips - steps[-1].scene.seats[player].chips
                assert [word for word in offer.words.split() if word.isdigit()] == [str(cost)][
                    :cost
                ]
                assert offer.words.startswith("All in") == offer.all_in == (0 < cost == chips)
                all_ins += offer.all_in
    assert all_ins > 10


def test_a_raise_that_takes_every_chip():
    hand = dealt("2c 3c 4c 5c", "2d 3d 4d 5d", moves="B", chips=[2000, 973], ante=162)
    assert [offer.words for offer in offers(hand).values()] == [
        "Fold",
        "Call 324",
        "All in: raise for 811",
    ]
