"""One palette for every frame of a GIF, which holds the theme's colours exactly."""

import numpy as np

from site_builder.paint.raster import Bytes, Pixels
from site_builder.theme import Theme

UNCHANGED = 0  # The transparent index.

# Colours that meet in an animation, and how many shades their soft edges get. More shades
# look no smoother, and make the file larger.
BLENDS = [
    ("paper", "ink", 7),
    ("paper", "muted", 5),
    ("paper", "trail", 5),
    ("paper", "line", 4),
    ("paper", "line-text", 3),
    ("paper", "pink", 4),
    ("paper", "pink-text", 4),
    ("paper", "violet", 4),
    ("paper", "violet-text", 4),
    ("paper", "ring", 3),
    ("paper", "grid", 1),
    ("trail", "line", 2),
    ("trail", "ink", 2),
    ("trail", "ring", 1),
    ("line", "pink", 1),
    ("line", "violet", 1),
    ("line", "ink", 1),
    ("ring", "violet", 1),
    ("ink", "pink", 1),
]


class Palette:
    def __init__(self, theme: Theme) -> None:
        rgb = {name: np.array([*bytes.fromhex(value[1:])]) for name, value in theme.items()}
        shades = [np.linspace(rgb[a], rgb[b], count + 2)[1:-1] for a, b, count in BLENDS]
        self.colours = np.vstack([rgb["paper"], *rgb.values(), *shades]).round().astype(np.int32)
        # An index for each of the 2²⁴ colours, filled as they turn up. Untouched pages cost nothing.
        self.table = np.zeros(2**24, np.uint8)

    def indices(self, pixels: Pixels) -> Bytes:
        keys = pixels & np.uint32(0xFFFFFF)
        found = self.table.take(keys)
        if not found.all():
            new = np.sort(keys[found == UNCHANGED])
            new = new[np.append(True, new[1:] != new[:-1])]
            self.table[new] = self.nearest(new)
            found = self.table.take(keys)
        return found

    def nearest(self, keys: Pixels) -> Bytes:
        parts = (keys[:, None].astype(np.int32) >> shift & 255 for shift in (0, 8, 16))
        distance = sum((part - own) ** 2 for part, own in zip(parts, self.colours[1:].T, strict=True))
        return np.asarray(np.argmin(distance, axis=1) + 1, np.uint8)
