import errno

import pytest

from gamelab import paths
from gamelab.errors import StorageError


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(home):
    path = home / "model.npz"
    with paths.atomic_write(path) as file:
        file.write(b"old")
    with pytest.raises(StorageError, match="No space"), paths.atomic_write(path) as file:  # noqa: PT012
        file.write(b"ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(each.name, each.read_bytes()) for each in home.iterdir()] == [("model.npz", b"old")]
