"""The steps of a build, in order."""

import shutil
import sys
from collections.abc import Callable

from tools.bundling import contents, licences, packing, trimming
from tools.bundling.target import TARGETS, Target

STEPS: dict[str, Callable[[Target], None]] = {
    "Checking the models": contents.fetch_models,
    "Fetching Python": contents.add_python,
    "Fetching the libraries": contents.add_libraries,
    "Adding Game Lab": contents.add_game_lab,
    "Gathering the licences": licences.gather,
    "Leaving out what is not used": trimming.trim,
    "Compiling": contents.compile_everything,
    "Packing": packing.pack,
}

if __name__ == "__main__":
    target = TARGETS[sys.argv[1]]
    shutil.rmtree(target.folder.parent, ignore_errors=True)
    for doing, step in STEPS.items():
        print(f"{doing}...", flush=True)
        step(target)
