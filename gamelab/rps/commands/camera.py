"""`gamelab rps classify`, `tells` and `referee`: what the game would see in a file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import terminal
from gamelab.errors import GameLabError
from gamelab.rps.rules import FIVE, THREE
from gamelab.vision.commands import each_image, need_hand_model

if TYPE_CHECKING:
    from gamelab.rps.match.watcher import Read
    from gamelab.vision.camera.pipeline import Frame
    from gamelab.vision.tracking.tracker import Tracker


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="IMAGE_OR_FOLDER...")
@terminal.json_option
def classify(paths: tuple[str, ...], as_json: bool) -> None:
    """Name the throw in each picture: rock, paper, scissors or none."""
    from gamelab.rps.match.gestures import read_throw, unless_cut_off
    from gamelab.vision.tracking.finder import HandFinder

    with ExitStack() as stack:
        finder = None
        for path, image in each_image(paths):
            if finder is None:  # Not before a picture has been read: a typo should fail at once.
                need_hand_model()
                finder = stack.enter_context(HandFinder())
            hand = finder.find(image)
            gesture = unless_cut_off(read_throw(hand), hand, image).move or "none"
            if as_json:
                terminal.print_json({"path": str(path), "gesture": gesture})
            else:
                click.echo(terminal.plain(f"{gesture:<9} {path}"))


@click.command()
@click.argument("video")
@terminal.json_option
def tells(video: str, as_json: bool) -> None:
    """Say, frame by frame, what the hand, the mouth and the eyes do in a video."""
    for frame in _frames(Path(video)):
        if as_json:
            terminal.print_json(frame)
            continue
        if frame["frame"] == 0:
            click.echo("".join(f"{title:<10}" for title in frame).rstrip())
        cells = ("-" if cell is None else cell for cell in frame.values())
        click.echo("".join(f"{cell:<10}" for cell in cells).rstrip())


@click.command("referee")
@click.argument("video")
@click.option("--five", is_flag=True, help="Read lizard and Spock too, with the CNN.")
@click.option("--players", type=click.IntRange(1, 2), default=1, help="Two stand side by side.")
@terminal.json_option
def referee_command(video: str, five: bool, players: int, as_json: bool) -> None:
    """Find the rounds in a video, pumped or held, as the window would."""
    from gamelab.rps.match.watcher import by_geometry
    from gamelab.rps.referee import referee

    read, thrown = _network() if five else by_geometry, 0
    with _watching(Path(video)) as (frames, tracker):
        for call in referee(frames, tracker, players, FIVE if five else THREE, read):
            thrown += bool(call.throws)
            if not as_json:
                said = " against ".join(move.word for move in call.throws)
                click.echo(f"{call.time:7.2f} s  {said or f'void: {call.why_void}'}")
            elif call.throws:
                times = {"sealed": round(call.sealed, 3), "time": round(call.time, 3)}
                terminal.print_json({**times, "throws": call.throws})
    if not thrown and not as_json:
        click.echo(
            "No throw was found. Pump and throw on the third beat, or hold a shape up for 3 s."
        )


def _network() -> Read:
    from gamelab.rps.match.cnn_reader import Reader
    from gamelab.vision.cnn.model_files import current_model
    from gamelab.vision.pictures import Input

    model, refusal = current_model(Input.LANDMARKS)
    if refusal:
        terminal.warn(refusal)
    return Reader(model).read


@contextmanager
def _watching(video: Path) -> Iterator[tuple[Iterator[Frame], Tracker]]:
    from gamelab.vision.camera.pipeline import frames_of
    from gamelab.vision.camera.sources import Video, open_recording
    from gamelab.vision.tracking.tracker import Tracker

    with closing(open_recording(video)) as source, Tracker() as tracker:
        need_hand_model()
        tracker.load_hands()
        try:
            tracker.load_face()
        except GameLabError as error:
            terminal.warn(f"Mouth and eye tells are off. {error}")
        yield frames_of(source), tracker
        if isinstance(source, Video) and source.is_cut_short:
            terminal.warn(
                f"{video} may be damaged: it ends at frame {source.count} of {source.promised}."
            )


def _frames(video: Path) -> Iterator[dict[str, int | str | None]]:
    from gamelab.rps.match.gestures import read_throw
    from gamelab.vision.tracking.face import RestingFace
    from gamelab.vision.tracking.hands import CLENCHED, clench

    with _watching(video) as (frames, tracker):
        resting = RestingFace()
        for number, frame in enumerate(frames):
            hand, face = tracker.track(frame.image, frame.time)
            look = resting.read(face, frame.time) if face else None
            yield {
                "frame": number,
                "gesture": read_throw(hand).move or "none",
                "hand": _state(clench(hand) > CLENCHED) if hand else None,
                "mouth": _state(not look.mouth_open) if look else None,
                "eyes": _state(look.eyes_shut) if look else None,
            }


def _state(closed: bool) -> str:
    return "closed" if closed else "open"
