"""Proof that the computer chose first."""

import hashlib
import secrets
from dataclasses import dataclass, field

from gamelab.rps.rules import Move


@dataclass(frozen=True)
class Seal:
    """A promise of a move. The digest gives nothing away, and fits no other move."""

    move: Move
    nonce: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def text(self) -> str:
        return f"{self.move}:{self.nonce}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()
