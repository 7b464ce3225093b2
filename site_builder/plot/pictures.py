"""Rows of a table as pictures, and weights as pictures of what a learner looks for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats, Indices
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.plot.marks import SHADES, TEXT, Box, Lines, Mark, Picture, Text
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.runs.report import cast, effort
from site_builder.words.sentences import say

ROW = 30  # The height of a name over a picture.
NAME = 44  # The least room for a name, however narrow its picture.
FOOT = 54  # The room for a scale, under the weights.


class Tone(NamedTuple):
    fill: str
    text: str
    speaks: str = ""  # For or against what, on the scale.


# For what is taken away, and what is added. Beside grey, one class's strokes stand out.
TONES = {
    "two": (Tone("violet-wash", "violet-text", "violet"), Tone("pink", "pink-text", "pink")),
    "many": (Tone("faint", "muted", "against"), Tone("pink-text", "pink-text", "for")),
}


class Pictures:
    def __init__(self, run: Run) -> None:
        self.values = run.data.values
        shape: tuple[int, int] = run.options.shape or (len(run.data.columns), 1)
        self.width, self.height = shape
        self.paper, self.ink = self.values.min(), self.values.max()

    def cells(self, points: int | Indices) -> Floats:
        """From 0, the least value in the table, to 1, the greatest. Of several, their mean."""
        mean = self.values[np.atleast_1d(points)].mean(axis=0)
        shares = (mean - self.paper) / (self.ink - self.paper or 1)
        return np.asarray(shares).reshape(self.height, self.width)

    def tiles(self, room: Box, count: int, above: float = ROW, gap: float = 14) -> list[Box]:
        """The largest grid of pictures that fits, centred, with a line of text above each."""

        below, least = (gap / 2, NAME) if above else (gap, 0)
        most = max(1, min(count, int((room.width + gap) / (least + gap))))

        def cell(across: int) -> float:
            down = math.ceil(count / across)
            sideways = ((room.width + gap) / across - gap) / self.width
            return min(sideways, ((room.height + below) / down - above - below) / self.height)

        # A full last row is worth a little size.
        across = max(range(1, most + 1), key=lambda n: cell(n) * (0.8 if count % n else 1))
        width, height = (max(cell(across) * side, 1) for side in (self.width, self.height))
        pitch, drop = max(width, least) + gap, height + above + below
        left = room.left + (room.width - (across - 1) * pitch - width) / 2
        top = room.top + (room.height + below - math.ceil(count / across) * drop) / 2 + above
        corners = [(left + k % across * pitch, top + k // across * drop) for k in range(count)]
        return [Box(x, y, x + width, y + height) for x, y in corners]


class WeightPictures:
    """A named picture for each set of weights, over the scale that they share."""

    def __init__(self, room: Box, run: Run, names: Sequence[str], full: float) -> None:
        """`full` is the weight that gets the full colour."""
        self.pictures, self.tones, self.full = Pictures(run), TONES[run.data.form], full or 1
        self.tiles = self.pictures.tiles(room.inset(bottom=FOOT), len(names))
        first, last = self.tiles[0], self.tiles[-1]
        right = max(tile.right for tile in self.tiles)
        self.box = Box(first.left, first.top - ROW, right, last.bottom + FOOT)
        widest = max(first.width, NAME) + 10 if len(names) > 1 else room.width
        labels = [name_over(t, n, widest) for t, n in zip(self.tiles, names, strict=True)]
        self.backdrop = [*labels, framed(self.tiles), *self.scale(room, run)]

    def marks(self, vectors: Floats) -> list[Mark]:
        """Each row ends with its bias, which has no place in a picture."""
        shape = len(self.tiles), self.pictures.height, self.pictures.width
        cells = (vectors[..., :-1] / self.full).reshape(shape)
        return [*map(self.shaded, self.tiles, cells)]

    def shaded(self, box: Box, values: Floats) -> Picture:
        return Picture(box, values, self.tones[1].fill, self.tones[0].fill)

    def scale(self, room: Box, run: Run) -> list[Mark]:
        ends = [
            say(f"pictures.scale.{tone.speaks}", weight=sign * self.full, name=name)
            for tone, sign, name in zip(self.tones, (-1, 1), run.class_names, strict=False)
        ]
        needed = 2 * max(text_width(end, TEXT) for end in ends) + 20
        (middle, bottom), usual = self.box.at(0.5, 1), min(self.box.width, 480)
        half = min(max(needed, usual), room.width) / 2
        self.box = self.box._replace(
            left=min(self.box.left, middle - half), right=max(self.box.right, middle + half)
        )
        bar = Box(middle - half, bottom - 40, middle + half, bottom - 28)
        marks: list[Mark] = [self.shaded(bar, np.linspace(-1, 1, 2 * SHADES + 1)[None])]
        for side, (end, tone) in enumerate(zip(ends, self.tones, strict=True)):
            at = bar.at(side, 0)[0], bottom - 11
            marks.append(Text(at, fit(end, TEXT, half - 6), tone.text, align=side))
        return marks


def strong(vectors: Floats) -> float:
    """A round weight that few pass. Colouring by the very largest would leave the rest too pale."""
    sizes = np.abs(vectors[:, :-1])
    return float(f"{np.quantile(sizes[sizes > 0], 0.93):.2g}") if sizes.any() else 0


def names_of(run: Run) -> list[str]:
    """Of the pictures that a rule's answer makes."""
    if run.data.many:
        return run.class_names
    return [say(f"pictures.weights.{run.options.rule if isinstance(run, Perceptron) else 'plain'}")]


def told(run: Run) -> str:
    width, height = run.options.shape or (0, 0)
    blanks = cast(run) | effort(run) | {"width": width, "height": height}
    story = say(f"pictures.alt.{run.data.form}", learner=run.name, verdict=run.verdict(), **blanks)
    return f"{story} {run.about_answer()}".strip()


def name_over(tile: Box, name: str, widest: float) -> Text:
    at = tile.at(0.5, 0)[0], tile.top - ROW / 2 - 1
    return Text(at, fit(name, TEXT, widest, bold=True), align=0.5, bold=True)


def outline(box: Box, by: float = 0.8) -> list[tuple[float, float]]:
    corners = box.inset(-by, -by, -by, -by).corners
    return [*corners, *corners[:2]]


def framed(tiles: Sequence[Box], colour: str = "faint", width: float = 1.2) -> Lines:
    return Lines([outline(tile, width / 2 + 0.7) for tile in tiles], colour, width)
