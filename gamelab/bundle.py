"""What differs when the program runs from a bundle, which brings its own Python.

A menu entry starts that Python directly, so none of this can be left to a launcher.
"""

import os
import sys
from pathlib import Path

KERNELS_CPU = "x86-64-v3"
KERNELS_FEATURES = ("avx", "avx2", "bmi", "bmi2", "f16c", "fma", "lzcnt", "movbe", "xsave")
"""A bundle's kernels are compiled for any processor with these, which most have had since 2015."""


def models() -> Path | None:
    """The bundle's folder of MediaPipe models, or None if this is no bundle."""
    folder = Path(sys.prefix, "gamelab-models")
    return folder if folder.is_dir() else None


def is_running() -> bool:
    return models() is not None


def kernels_suit_this_processor() -> bool:
    from llvmlite.binding import get_host_cpu_features

    found = get_host_cpu_features()
    return all(found.get(feature) for feature in KERNELS_FEATURES)


def aim_at_shipped_kernels() -> None:
    """Have numba compile for the bundle's processor, since its cache is keyed by that.

    On an older processor numba is left alone, and so compiles for the one that is there.
    """
    if is_running() and kernels_suit_this_processor():
        import numba

        os.environ["NUMBA_CPU_NAME"] = KERNELS_CPU
        os.environ["NUMBA_CPU_FEATURES"] = ",".join(f"+{each}" for each in KERNELS_FEATURES)
        numba.config.reload_config()
