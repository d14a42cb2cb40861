"""The loops of training that numpy is slow at. Pictures are (count, height, width, channels).

Indices are unsigned throughout: a signed one might count from the end, and the check for that
keeps a loop from being vectorised. A short loop's length comes as a tuple's, which is part of
its type: numba compiles for each length, and unrolls.
"""

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.jit import fast_kernel

Offsets = NDArray[np.uint64]
Run = tuple[int, ...]
"""A tuple as long as one line of a patch. Only its length matters."""


@fast_kernel
def copy_patches(
    picture: Floats, starts: Offsets, lines: Offsets, run: Run, patches: Floats
) -> None:
    """Lay out each patch of a flat picture as a row, so that convolving is one product."""
    for patch in range(starts.size):
        for line in range(lines.size):
            start = starts[patch] + lines[line]
            for step in range(np.uint64(len(run))):
                patches[patch, line, step] = picture[start + step]


@fast_kernel
def keep_largest(sums: Floats, largest: Floats, winners: NDArray[np.uint8]) -> None:
    """The largest of each column, and which row it was in."""
    for column in range(largest.size):
        largest[column] = sums[0, column]
        winners[column] = 0
    for place in range(1, sums.shape[0]):
        for column in range(largest.size):
            value, best, winner = sums[place, column], largest[column], winners[column]
            winners[column] = np.uint8(place) if value > best else winner
            largest[column] = max(value, best)


@fast_kernel
def pass_back(
    pictures: Floats,
    filters: Floats,
    gradients: Floats,
    winners: NDArray[np.uint8],
    starts: Offsets,
    lines: Offsets,
    run: Run,
    filter_gradients: Floats,
    picture_gradients: Floats,
) -> None:
    """Add up the gradients of a pooled convolution, for the pictures only if there is room.

    Only the patch that won its pool has any, so this does a fraction of the forward work.
    """
    count, cells, depth = gradients.shape
    active = np.empty(depth + 1, np.uint64)
    for n in range(count):
        for cell in range(cells):
            # Listed without a branch, which the processor would guess wrong half of the time.
            found = 0
            for place in range(depth):
                active[found] = place
                found += gradients[n, cell, place] != 0
            for index in range(found):
                f = active[index]
                gradient = gradients[n, cell, f]
                corner = starts[winners[n, cell, f], cell]
                for line in range(lines.size):
                    start = corner + lines[line]
                    for step in range(np.uint64(len(run))):
                        filter_gradients[f, line, step] += gradient * pictures[n, start + step]
                    if picture_gradients.size:
                        for step in range(np.uint64(len(run))):
                            picture_gradients[n, start + step] += gradient * filters[f, line, step]
