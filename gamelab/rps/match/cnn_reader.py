"""Read a throw of five from each camera frame with the CNN, and record samples on the way."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gamelab.errors import StorageError
from gamelab.rps.match.gestures import NO_HAND, Reading
from gamelab.rps.rules import Move
from gamelab.vision.camera.pipeline import Frame, Sight
from gamelab.vision.cnn.model_files import Model, Verdict
from gamelab.vision.inputs.needle import draw_hand
from gamelab.vision.inputs.skin_mask import Region, Skin, skin_mask
from gamelab.vision.opencv import Image
from gamelab.vision.pictures import LABELS, Input, Pictures, seen_as
from gamelab.vision.samples.store import Burst
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.tracker import Tracker

SURE = 0.7
"""Below this confidence the round is void: a throw is never guessed."""


def disputes(verdict: Verdict, label: str) -> bool:
    """Whether the network knows a sample's label, and is sure that the sample is something else."""
    return label in verdict.labels and verdict.confidence >= SURE and verdict.label != label


class Look(NamedTuple):
    """What the network made of one frame."""

    picture: Pictures | None = None
    verdict: Verdict | None = None
    second_opinion: Verdict | None = None
    """The verdict of a newly trained model, while it is being compared with the current one."""
    failure: str = ""
    """Why recording stopped, if it did."""
    moves: Mapping[str, str] = {}
    """The moves that the player's own gestures stand for."""

    @property
    def reading(self) -> Reading:
        if self.verdict is None:
            return Reading(None, NO_HAND)
        throw = self.verdict.as_throw(self.moves)
        if throw.confidence < SURE:
            ranked = sorted(zip(throw.odds, LABELS, strict=True), reverse=True)
            first, second = (seen_as(label) for _, label in ranked[:2])
            return Reading(None, f"The network was unsure: {first} or {second}?")
        if throw.label != "none":
            return Reading(Move(throw.label))
        if self.verdict.label in LABELS:
            return Reading(None, "Your hand was none of the five throws.")
        return Reading(None, f"That was {self.verdict.label}, which stands for no move.")


@dataclass(frozen=True)
class Reader:
    """Reads on the inference thread, so it never changes: to change a choice, make a new one."""

    model: Model
    on_trial: Model | None = None
    region: Region = field(default_factory=Region)
    skin: Skin = field(default_factory=Skin)
    burst: Burst | None = None
    saving: threading.Lock = field(default_factory=threading.Lock)
    """Held while a sample is written."""

    def watch(self, frame: Frame, tracker: Tracker) -> Sight[Look]:
        needs_hand = self.model.input is Input.LANDMARKS
        hand, _ = tracker.track(frame.image, frame.time, hands=needs_hand, faces=False)
        return Sight(frame, hand, None, self.look(frame.image, hand))

    def read(self, image: Image, hand: Hand | None) -> Reading:
        return self.look(image, hand).reading

    def look(self, image: Image, hand: Hand | None) -> Look:
        model, on_trial = self.model, self.on_trial
        if model.input is Input.MASK:
            picture = skin_mask(self.region.cut(image), self.skin)
        else:
            picture = None if hand is None else draw_hand(hand.points)
        if picture is None:
            return Look()
        second_opinion = on_trial.classify(picture) if on_trial else None
        verdict = model.classify(picture)
        return Look(picture, verdict, second_opinion, self._record(picture, verdict), model.moves)

    def _record(self, picture: Pictures, verdict: Verdict) -> str:
        with self.saving:
            burst = self.burst
            try:
                if burst and not burst.full:
                    burst.add(picture, questioned=disputes(verdict, burst.label))
            except StorageError as error:
                return str(error)
        return ""
