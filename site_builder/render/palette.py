"""One palette for every frame of a GIF, which holds the theme's colours exactly."""

from collections.abc import Sequence

import numpy as np
from PIL import Image

from site_builder.drawing.classes import STYLES
from site_builder.render.damage import Pixels
from site_builder.render.raster import Bytes
from site_builder.theme import Theme

UNCHANGED = 0  # The transparent index.
MOST_SHADES = 160  # Of pictures, which leaves room for the rest.

# Colours that meet in an animation, and how many shades their soft edges get.
EDGES = [
    ("paper", "ink", 3),
    ("paper", "muted", 1),
    ("paper", "trail", 3),
    ("paper", "pink", 2),
    ("paper", "violet", 2),
    ("paper", "ring", 2),
    ("trail", "line", 1),
    ("line", "violet", 1),
]
# Every further shade costs bytes in every frame, so these serve only the two that are held still.
FINE_EDGES = [
    ("paper", name, 6) for name in ("ink", "muted", "line-text", "pink-text", "violet-text")
] + [("paper", name, 5) for name in ("pink", "violet")]


class Palette:
    """The coarse palette is the start of the fine one, so they share their indices."""

    def __init__(
        self, theme: Theme, fine: bool, ramps: Sequence[Bytes] = (), sample: Bytes | None = None
    ) -> None:
        rgb = {name: np.array([*bytes.fromhex(value[1:])]) for name, value in theme.items()}
        edges = EDGES + FINE_EDGES * fine
        shades = [np.linspace(rgb[a], rgb[b], count + 2)[1:-1] for a, b, count in edges]
        # A colour that is not in the picture would only catch the soft edges of the others.
        rare = {"panel", *(colour for colour, _ in STYLES[2:])} if sample is None else set()
        exact = [tuple(rgb[name]) for name in rgb if name not in rare]
        exact += [*dict.fromkeys(tuple(shade) for ramp in ramps for shade in ramp)][:MOST_SHADES]
        self.colours = np.vstack([rgb["paper"], *exact, *shades]).round().astype(np.int32)
        if sample is not None:  # A picture whose tints get all the places that are left.
            tints = Image.fromarray(sample).quantize(256 - len(self.colours)).getpalette() or []
            self.colours = np.vstack([self.colours, np.array(tints, np.int32).reshape(-1, 3)])[:256]
        # An index for each of the 2²⁴ colours, filled in as they turn up.
        self.table = np.zeros(2**24, np.uint8)
        self.indices(np.array(self.colours @ (1, 1 << 8, 1 << 16), np.uint32))

    def indices(self, pixels: Pixels) -> Bytes:
        keys = pixels & np.uint32(0xFFFFFF)
        found = self.table.take(keys)
        if len(missing := np.flatnonzero(found == UNCHANGED)):
            wanted = keys.take(missing)
            new = np.sort(wanted)
            new = new[np.append(True, new[1:] != new[:-1])]
            self.table[new] = self.nearest(new)
            found[missing] = self.table.take(wanted)
        return found

    def nearest(self, keys: Pixels) -> Bytes:
        """The square of a distance is |key|² − 2 key·colour + |colour|², and |key|² is shared."""
        rgb, colours = keys.view(np.uint8).reshape(-1, 4)[:, :3], self.colours[1:].astype(float)
        return np.asarray(
            ((colours**2).sum(axis=1) - 2 * (rgb @ colours.T)).argmin(axis=1) + 1, np.uint8
        )
