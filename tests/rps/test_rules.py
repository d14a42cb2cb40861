from itertools import permutations

import pytest

from gamelab.errors import BadInput
from gamelab.rps.opponents.adaptive.payoffs import payoffs
from gamelab.rps.rules import FIVE, THREE, Move, Outcome, outcome, parse_move, points, rule, wheel

RULES = (
    "scissors cuts paper, paper covers rock, rock crushes lizard, lizard poisons Spock, "
    "Spock smashes scissors, scissors decapitates lizard, lizard eats paper, "
    "paper disproves Spock, Spock vaporizes rock, rock crushes scissors"
)


def test_every_pair_is_settled_by_one_of_the_ten_rules():
    for first, second in permutations(FIVE, 2):
        (sentence,) = [x for x in RULES.split(", ") if {first.word, second.word} < set(x.split())]
        assert rule(first, second) == sentence[0].upper() + sentence[1:]
        won = sentence.startswith(first.word)
        assert outcome(first, second) is (Outcome.WIN if won else Outcome.LOSS)
    assert outcome(Move.SPOCK, Move.SPOCK) is Outcome.TIE
    assert rule(Move.SPOCK, Move.SPOCK) == "Both threw Spock"


@pytest.mark.parametrize("moves", [THREE, FIVE])
def test_arithmetic_on_the_wheel_agrees_with_the_rules(moves):
    order = wheel(moves)
    assert payoffs(len(moves)).tolist() == [[points(a, b) for b in order] for a in order]


def test_moves_are_read_as_people_write_them():
    assert [parse_move(x) for x in (" R", "Paper", "SCISSORS", "l", "Spock")] == list(FIVE)
    with pytest.raises(BadInput, match=r"'lizard' is not a move\. Use rock, paper or scissors"):
        parse_move("lizard", THREE)
