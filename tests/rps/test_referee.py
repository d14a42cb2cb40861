"""Whole rounds from real frames, through real MediaPipe."""

import json

import pytest

from gamelab.rps.match.attempt import BROKEN_OFF, TWO_HANDS
from gamelab.vision.tracking.tracker import Tracker
from tests.commands import gamelab
from tests.rps import clips
from tests.vision.props import write_video


@pytest.fixture
def calls(shared):
    with Tracker() as tracker:
        tracker.load_hands()
        yield lambda clip, **options: clips.calls(clip, tracker, **options)


@pytest.mark.parametrize(
    ("name", "vary"),
    [
        ("0026", clips.halved),
        ("0027", clips.with_a_fourth_beat),
        ("0043", clips.mirrored),
        ("0112", clips.dim),
        ("0027", clips.tilted),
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


def test_a_pump_that_breaks_off_is_void(shared, calls):
    clip = clips.made(shared, "drgfreeman", ["rock"], beats=2, hold=1.5, rate=15)
    assert [(call.throws, call.why_void) for call in calls(clip)] == [([], BROKEN_OFF)]


def test_two_who_pump_are_refereed_or_asked_about(shared, calls):
    pair = clips.real(shared, "0112"), clips.mirrored(clips.real(shared, "0043"))
    together = clips.halved(clips.side_by_side(*pair))
    assert [call.throws for call in calls(together, players=2)] == [["rock", "paper"]]
    assert [call.why_void for call in calls(together)] == [TWO_HANDS]
    (late,) = calls(clips.halved(clips.side_by_side(*pair, delay=0.8)), players=2)
    assert late.why_void.startswith("Right threw 0.")


@pytest.mark.parametrize("name", ["intel_asl_yes", "intel_asl_milk"])
def test_a_fist_that_nods_or_squeezes_is_no_round(shared, calls, name):
    frames, rate = clips.read_frames(shared / f"hands/video/{name}.mp4")
    assert not [call for call in calls(clips.Clip(frames, [], 0, 0, 0, rate)) if call.throws]


def test_the_command_reads_five_throws_and_prints_nothing_else(shared, tmp_path):
    clip = clips.made(shared, "teunrensing", ["spock", "lizard"], rate=15)
    done = gamelab(
        "rps", "referee", write_video(tmp_path / "five.avi", clip.frames, 15), "--five", "--json"
    )
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["throws"], second["throws"], done.stderr) == (["spock"], ["lizard"], "")
    assert first["sealed"] < clip.forms < first["time"] < second["sealed"] < second["time"]
