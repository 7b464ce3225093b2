"""A picture's cells, as colours and as shapes."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from site_builder.drawing.marks import SHADES, Box, Picture
from site_builder.learning.points import Floats
from site_builder.theme import Theme, mix


def ramp(theme: Theme, mark: Picture) -> NDArray[np.uint8]:
    """Red, green and blue for each shade. Negative shades count from the end, as indices do."""
    return ramp_between(theme["panel"], theme[mark.colour], theme[mark.negative])


@lru_cache(maxsize=64)
def ramp_between(zero: str, positive: str, negative: str) -> NDArray[np.uint8]:
    colours = [mix(zero, positive, shade / SHADES) for shade in range(SHADES + 1)]
    colours += [mix(zero, negative, shade / SHADES) for shade in range(SHADES, 0, -1)]
    return np.array([[*bytes.fromhex(colour[1:])] for colour in colours], np.uint8)


def strips(mark: Picture, overlap: float) -> dict[int, Floats]:
    """By shade, the two ends of a stroke through each run of like cells.

    Each reaches a little into its neighbours, so that no seam shows. Shade 0 is the background.
    """
    box, shades = Box(*mark.box), mark.shades
    height, width = shades.shape
    rows, starts = np.nonzero(np.diff(shades, prepend=SHADES + 1))
    ends = np.where(np.roll(starts, -1) > 0, np.roll(starts, -1), width)
    across = box.left + np.column_stack([starts, ends]) * box.width / width + (0, overlap)
    down = box.top + (rows[:, None] + 0.5) * box.height / height
    strokes, found = np.stack(np.broadcast_arrays(across, down), axis=-1), shades[rows, starts]
    return {shade: strokes[found == shade] for shade in sorted({*found.tolist()} - {0})}
