"""Hand-ins as students send them."""

CALLER = "def play(player_id, hand, history):\n    return 'C'\n"
FOLDER = "def play(player_id, hand, history):\n    return 'F'\n"
RAISER = "def play(player_id, hand, history):\n    return 'B'\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder
