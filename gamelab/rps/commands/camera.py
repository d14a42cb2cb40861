"""`gamelab rps classify` and `gamelab rps tells`: what the game would see in a file."""

from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import click

from gamelab import terminal
from gamelab.errors import GameLabError
from gamelab.vision.commands import each_image, need_hand_model


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="IMAGE_OR_FOLDER...")
@terminal.json_option
def classify(paths: tuple[str, ...], as_json: bool) -> None:
    """Name the throw in each picture: rock, paper, scissors or none."""
    from gamelab.rps.match.gestures import read_throw
    from gamelab.vision.tracking.finder import HandFinder

    with ExitStack() as stack:
        finder = None
        for path, image in each_image(paths):
            if finder is None:  # Not before a picture has been read: a typo should fail at once.
                need_hand_model()
                finder = stack.enter_context(HandFinder())
            gesture = read_throw(finder.find(image)).move or "none"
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


def _frames(video: Path) -> Iterator[dict[str, int | str | None]]:
    from gamelab.rps.match.gestures import read_throw
    from gamelab.vision.camera.sources import Video, open_recording
    from gamelab.vision.opencv import shrink
    from gamelab.vision.tracking.face import RestingFace
    from gamelab.vision.tracking.hands import CLENCHED, clench
    from gamelab.vision.tracking.landmarkers import LONGEST_SIDE
    from gamelab.vision.tracking.tracker import Tracker

    with ExitStack() as stack:
        source = stack.enter_context(closing(open_recording(video)))
        need_hand_model()
        tracker = stack.enter_context(Tracker())
        tracker.load_hands()
        try:
            tracker.load_face()
        except GameLabError as error:
            terminal.warn(f"Mouth and eye tells are off. {error}")
        resting = RestingFace()
        number = 0
        while (image := source.read()) is not None:
            seconds = number / source.rate
            hand, face = tracker.track(shrink(image, LONGEST_SIDE), seconds)
            look = resting.read(face, seconds) if face else None
            yield {
                "frame": number,
                "gesture": read_throw(hand).move or "none",
                "hand": _state(clench(hand) > CLENCHED) if hand else None,
                "mouth": _state(not look.mouth_open) if look else None,
                "eyes": _state(look.eyes_shut) if look else None,
            }
            number += 1
        if isinstance(source, Video) and number < source.promised / 2:
            terminal.warn(
                f"{video} may be damaged: it ends at frame {number} of {source.promised}."
            )


def _state(closed: bool) -> str:
    return "closed" if closed else "open"
