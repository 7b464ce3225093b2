"""What lies under a run of tints.

Agg is slow to blend. So tints are painted solid, as they would look on bare paper, and then the few
pixels that were not paper are made to show through.
"""

import numpy as np
from numpy.typing import NDArray

from site_builder.render.damage import Patch, Pixels


class Underlay:
    def __init__(self, grid: Pixels, patch: Patch, paper: Pixels, opacity: float) -> None:
        self.patch, self.paper, self.opacity = patch, paper, opacity
        self.whole = grid[patch.area].copy()
        self.places = patch.places(self.whole != paper, grid.shape[1])
        self.inked = grid.take(self.places)
        ink = parts_of(self.inked) - parts_of(paper.repeat(len(self.places)))
        self.faded = (ink * (1 - opacity)).round().astype(np.int16)

    def serves(self, grid: Pixels, patch: Patch, opacity: float) -> bool:
        """It mostly does, from one frame to the next."""
        alike = (patch, opacity) == (self.patch, self.opacity)
        return alike and np.array_equal(grid[patch.area], self.whole)

    def lift(self, pixels: Pixels) -> None:
        pixels[self.places] = self.paper[0]

    def show_through(self, pixels: Pixels) -> None:
        solid = pixels.take(self.places)
        both = (parts_of(solid) + self.faded).clip(0, 255).astype(np.uint8).view(np.uint32)
        pixels[self.places] = np.where(solid == self.paper, self.inked, both)


def parts_of(pixels: Pixels) -> NDArray[np.int16]:
    return pixels.view(np.uint8).astype(np.int16)
