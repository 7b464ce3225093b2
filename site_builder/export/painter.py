"""What each mark looks like, in any format: as paths, repeated shapes and lines of glyphs."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.data.points import Floats
from site_builder.plot.marks import (
    SHADES,
    Area,
    Arrow,
    Box,
    Dots,
    Lines,
    Mark,
    Picture,
    Polyline,
    Text,
)
from site_builder.plot.typeface import EM, shape
from site_builder.theme import Theme, mix

CAP_MIDDLE = 0.36  # Of an em, above the baseline.
DASHES = 4, 10
HALO = 6
Matrix = tuple[float, float, float, float, float, float]


class Pen(NamedTuple):
    """Colours are #rrggbb, or empty for none. Its width is in a layout's units."""

    fill: str = ""
    stroke: str = ""
    width: float = 0
    opacity: float = 1
    dashed: bool = False
    clip: Box | None = None


class Painter(ABC):
    def __init__(self, size: tuple[int, int], scale: float, theme: Theme) -> None:
        self.size, self.scale, self.theme = size, scale, theme

    @abstractmethod
    def draw(self, pen: Pen, paths: Sequence[Polyline]) -> None: ...

    @abstractmethod
    def stamp(self, pen: Pen, dots: Dots) -> None: ...

    @abstractmethod
    def write(self, pen: Pen, text: Text) -> None: ...

    def clear(self) -> None:
        width, height = (side / self.scale + 1 for side in self.size)
        self.paint([Area([Box(-1, -1, width, height).corners], "paper")])

    def paint(self, marks: Iterable[Mark]) -> None:
        theme = self.theme
        for mark in marks:
            match mark:
                case Text():
                    if mark.halo:
                        self.write(Pen("", theme["paper"], HALO), mark)
                    self.write(Pen(theme[mark.colour]), mark)
                case Lines(paths, colour, width, opacity, dashed, clip):
                    self.draw(Pen("", theme[colour], width, opacity, dashed, clip), paths)
                case Area(paths, colour, opacity, clip):
                    self.draw(Pen(theme[colour], opacity=opacity, clip=clip), paths)
                case Arrow():
                    self.draw(Pen(theme[mark.colour]), [arrow_outline(mark)])
                case Dots() if len(mark.at):
                    self.dots(mark)
                case Picture():
                    self.picture(mark)

    def dots(self, mark: Dots) -> None:
        """A rim of paper keeps touching dots apart, and any of them clear of the trails."""
        paper, colour = self.theme["paper"], self.theme[mark.colour]
        if mark.shape == "ring":
            self.stamp(Pen("", paper, 5), mark)
            self.stamp(Pen("", colour, 3), mark)
        else:
            self.stamp(Pen(colour, paper, min(1.4, mark.radius / 5)), mark)

    def picture(self, mark: Picture) -> None:
        box, colours, overlap = Box(*mark.box), ramp(self.theme, mark), 0.5 / self.scale
        self.paint([Area([box.corners], "panel")])
        for shade, strokes in strips(mark, overlap).items():
            colour = f"#{colours[shade].tobytes().hex()}"
            self.draw(Pen("", colour, box.height / len(mark.values) + overlap), [*strokes])


def placing(mark: Text, scale: float = 1) -> Matrix:
    """From a line of glyphs, whose y is upwards, to a picture, whose y is downwards."""
    size = mark.size * scale / EM
    back, down = mark.align * shape(mark.text, mark.bold)[1] * size, CAP_MIDDLE * EM * size
    x, y = mark.at[0] * scale, mark.at[1] * scale
    if mark.upright:
        return 0, -size, -size, 0, x + down, y + back
    return size, 0, 0, -size, x - back, y + down


def arrow_outline(arrow: Arrow) -> list[tuple[float, float]]:
    start, end = complex(*arrow.start), complex(*arrow.end)
    length, half = abs(end - start), arrow.width / 2
    if length < 1:
        return []
    head = min(6 + 3 * arrow.width, 0.6 * length)
    side = [complex(0, half), complex(length - head, half), complex(length - head, 0.42 * head)]
    spots = [*side, complex(length), *(spot.conjugate() for spot in side[::-1])]
    return [(z.real, z.imag) for z in (start + spot * (end - start) / length for spot in spots)]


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
