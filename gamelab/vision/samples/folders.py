"""Where each player's samples and models are kept. A player is an id, and the guest's is 0."""

import shutil
from pathlib import Path

from gamelab import paths
from gamelab.errors import StorageError

GUEST = 0


def player_folder(player: int = GUEST) -> Path:
    top = paths.home() / "rpsls"
    return top if player == GUEST else top / "players" / str(player)


def forget_player(player: int) -> None:
    """Delete a named player's samples and models for good."""
    folder = player_folder(player)
    try:
        if player != GUEST and folder.exists():
            shutil.rmtree(folder)
    except OSError as error:
        raise StorageError(f"Could not delete {folder}: {error.strerror}.") from error
