import pytest

from gamelab.rps import THREE, Opponent, Tells

LEANS_ROCK = Tells(hand=1.0, weights=(0.8, 0.1, 0.1))
LEANS_SCISSORS = Tells(hand=0.5, weights=(0.1, 0.1, 0.8))


def after_a_win_with_rock():
    opponent = Opponent("classic", seed=1)
    opponent.observe("rock", "scissors")
    return opponent


@pytest.mark.parametrize(
    ("player", "computer", "expected", "answer"),
    [
        ("rock", "scissors", "rock", "paper"),
        ("rock", "paper", "paper", "scissors"),
        ("paper", "paper", "scissors", "rock"),
        ("scissors", "rock", "rock", "paper"),
    ],
)
def test_winners_repeat_and_others_move_on(player, computer, expected, answer):
    opponent = Opponent("classic")
    opponent.observe(player=player, computer=computer)
    assert opponent.choose() == answer
    assert opponent.thinking.prediction == expected


def test_the_first_round_is_random_unless_tells_lean():
    assert {Opponent("classic", seed).choose() for seed in range(30)} == set(THREE)
    assert {Opponent("classic", seed).choose(LEANS_ROCK) for seed in range(30)} == {"paper"}


@pytest.mark.parametrize(
    ("tells", "thrown", "strikes"),
    [
        (LEANS_SCISSORS, "scissors", 1),
        (LEANS_SCISSORS, "paper", 1),
        (LEANS_SCISSORS, "rock", 0),
        (LEANS_ROCK, "paper", 0),
        (Tells(), "paper", 0),
        (Tells(hand=0.5, weights=(1 / 3, 1 / 3, 1 / 3)), "paper", 0),
    ],
)
def test_a_strike_needs_a_dispute_and_a_wrong_prediction(tells, thrown, strikes):
    opponent = after_a_win_with_rock()
    assert opponent.choose(tells) == "paper"
    opponent.observe(thrown, "paper")
    assert opponent.strikes == (strikes, False)


def test_three_strikes_hand_over_the_lead_and_three_more_hand_it_back():
    opponent = after_a_win_with_rock()

    def disputed_round(thrown):
        move = opponent.choose(LEANS_SCISSORS)
        opponent.observe(thrown, move)
        opponent.observe("rock", "scissors")
        return move

    assert [disputed_round("scissors") for _ in range(3)] == ["paper"] * 3
    assert opponent.strikes == (0, True)
    assert opponent.choose() == "paper"  # With nothing seen, the tells have nothing to lead with.
    assert disputed_round("scissors") == "rock"
    assert opponent.strikes == (0, True)
    assert [disputed_round("rock") for _ in range(3)] == ["rock"] * 3
    assert opponent.strikes == (0, False)
    assert opponent.choose(LEANS_SCISSORS) == "paper"
