"""A picture's cells, as colours and as shapes."""

from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from site_builder.drawing.marks import SHADES, Box, Picture
from site_builder.theme import Theme, mix


def ramp(theme: Theme, mark: Picture) -> NDArray[np.uint8]:
    """Red, green and blue for each shade. Negative shades count from the end, as indices do."""
    return ramp_between(theme["panel"], theme[mark.colour], theme[mark.negative])


@lru_cache(maxsize=64)
def ramp_between(zero: str, positive: str, negative: str) -> NDArray[np.uint8]:
    colours = [mix(zero, positive, shade / SHADES) for shade in range(SHADES + 1)]
    colours += [mix(zero, negative, shade / SHADES) for shade in range(SHADES, 0, -1)]
    return np.array([[*bytes.fromhex(colour[1:])] for colour in colours], np.uint8)


def strips(mark: Picture, overlap: float) -> dict[int, list[Box]]:
    """By shade: a background, and runs of like cells, which overlap so that no seam shows."""
    box, shades = Box(*mark.box), mark.shades
    height, width = shades.shape
    found = {0: [box]}
    for row, cells in enumerate(shades.tolist()):
        end = 0
        for shade, alike in groupby(cells):
            start, end = end, end + len([*alike])
            left, top = box.at(start / width, row / height)
            right, bottom = box.at(end / width, (row + 1) / height)
            if shade:
                strip = Box(left, top, right + overlap, bottom + overlap)
                found.setdefault(shade, []).append(strip)
    return found
