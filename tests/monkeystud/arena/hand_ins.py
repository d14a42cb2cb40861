"""Hand-ins as students send them."""

import io
import zipfile

CALLER = "def play(player_id, hand, history):\n    return 'C'\n"
FOLDER = "def play(player_id, hand, history):\n    return 'F'\n"
RAISER = "def play(player_id, hand, history):\n    return 'B'\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
