"""What the Look inside page says, for someone who has not heard of a convolution."""

from gamelab.vision.cnn.inside import Inside
from gamelab.vision.pictures import seen_as

STEPS = (
    "Step 1: 16 detectors look for lines and edges. Bright means found",
    "Step 2: 32 detectors join those into bits of a hand",
    "Step 3: 128 voters weigh up the bits, then 64 weigh their votes",
)
STRONG, SLIGHT = 0.5, 0.1
"""Shares of the strongest in the same step, at which the words change."""


def headline(inside: Inside) -> str:
    label, percent = seen_as(inside.label), inside.verdict.percents[inside.label]
    if inside.label == inside.verdict.label:
        return f"Why it is {percent}% sure of {label}"
    if inside.points_wrong_way:
        return f"It points the wrong way for {label}"
    return f"Why it gives only {percent}% to {label}"


def about_detector(inside: Inside, layer: int, number: int, cell: tuple[int, int] | None) -> str:
    """What one detector found, in one cell or at best, and what that does to the answer."""
    values, shares = inside.maps[layer][number], inside.map_shares[layer]
    if not values.any():
        return "It finds its pattern nowhere in this hand, so it has no say."
    found = (values[cell] if cell else values.max()) / inside.maps[layer].max()
    how_good = "good" if found >= STRONG else "weak"
    if not cell:
        match = f"Its best match is in the green box, and is a {how_good} one."
    elif found:
        match = f"The green box is a {how_good} match for it."
    else:
        match = "The green box does not match it."
    label = seen_as(inside.label)
    push = shares[number] / max(abs(shares).max(), 1e-9)
    if abs(push) < SLIGHT:
        return f"{match} Overall it has little say about {label}."
    how = "strongly" if abs(push) >= STRONG else "a little"
    return f"{match} Overall it votes {how} {'for' if push > 0 else 'against'} {label}."
