"""Whole rounds from real frames, through real MediaPipe."""

import json

import pytest

from gamelab.vision.tracking.tracker import Tracker
from tests.commands import gamelab
from tests.rps import clips
from tests.vision.props import write_video


@pytest.fixture
def calls(shared):
    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        yield lambda clip, **options: clips.calls(clip, tracker, **options)


@pytest.mark.parametrize(
    ("name", "vary"),
    [
        ("0026", clips.halved),
        ("0027", clips.with_a_fourth_beat),
        ("0043", clips.mirrored),
        ("0112", clips.dim),
    ],
)
def test_a_real_throw_is_sealed_before_it_forms_and_read_as_it_lands(shared, calls, name, vary):
    clip = vary(clips.real(shared, name))
    (call,) = calls(clip)
    assert call.throws == clip.throws
    assert call.sealed < clip.second_beat + 0.2 < clip.forms + 0.1
    assert clip.lands - 0.1 < call.time < clip.lands + 0.5


def test_a_bystanders_hand_does_not_play(shared, calls):
    scissors = clips.photo(shared, "hagrid", "scissors", 1)
    clip = clips.with_a_bystander(clips.real(shared, "0112"), scissors)
    assert [call.throws for call in calls(clip)] == [["rock"]]


def test_a_rock_that_relaxes_afterwards_stays_a_rock(shared, calls):
    rock, paper = (clips.made(shared, "drgfreeman", [x], rate=15) for x in ("rock", "paper"))
    relaxed = round((rock.lands + 0.5) * 15)
    clip = rock._replace(frames=rock.frames[:relaxed] + paper.frames[-1:] * 10)
    assert [call.throws for call in calls(clip)] == [["rock"]]


@pytest.mark.parametrize(
    ("name", "start", "end", "throws"),
    [
        ("made_small_pump", 0.3, 2.5, [["paper"]]),
        ("made_late_open", 8.6, 10.7, [["scissors"]]),
        ("made_head_scratch", 0.3, 3.4, []),
        ("made_nodding", 3.2, 5.0, []),
        ("intel_asl_yes", 0, 2.2, []),
    ],
)
def test_no_wrong_result_and_no_void(shared, calls, name, start, end, throws):
    assert [call.throws for call in calls(clips.style(shared, name, start, end))] == throws


@pytest.mark.parametrize(("place", "throws"), [((225, 150), []), ((440, 200), [["rock"]])])
def test_a_fist_under_the_chin_starts_nothing_but_one_held_clear_does(shared, calls, place, throws):
    assert [call.throws for call in calls(clips.fist_by_a_face(shared, place, 50))] == throws


def test_something_that_bobs_in_the_background_does_not_hide_a_held_hand(shared, calls):
    clip = clips.with_a_bouncing_ball(clips.held(clips.photo(shared, "hagrid", "rock", 1)), 0.1)
    assert [call.throws for call in calls(clip)] == [["rock"]]


def test_two_real_people_on_one_stroke_and_with_fingers_over_the_middle(shared, calls):
    stroke = clips.halved(clips.style(shared, "hold_then_one_stroke", 13.9, 15.4))
    assert [call.throws for call in calls(stroke, players=2)] == [["rock", "scissors"]]
    pumped = clips.two_of_three(shared, 0.9, 2.6)
    assert [call.throws for call in calls(pumped, players=2)] == [["rock", "scissors"]]


def test_a_second_player_with_time_to_react_does_not_win(shared, calls):
    (late,) = calls(clips.style(shared, "made_late_second_player", 0.9, 2.8), players=2)
    assert late.why_void.startswith("Right threw 0.")


def test_a_real_pumper_who_lands_a_third_of_a_second_late_does_not_win(shared, calls):
    rock, paper = clips.real(shared, "0112"), clips.mirrored(clips.real(shared, "0206"))
    (late,) = calls(clips.side_by_side(rock, paper, 0.35), players=2)
    assert late.why_void.startswith("Right threw 0.")


def test_the_command_reads_five_throws_and_prints_nothing_else(shared, tmp_path):
    clip = clips.made(shared, "teunrensing", ["spock", "lizard"], rate=15)
    done = gamelab(
        "rps", "referee", write_video(tmp_path / "five.avi", clip.frames, 15), "--five", "--json"
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["throws"], second["throws"], done.stderr) == (["spock"], ["lizard"], "")
    assert first["sealed"] < clip.forms < first["time"] < second["sealed"] < second["time"]
