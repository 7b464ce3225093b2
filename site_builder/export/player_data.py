"""A figure's marks as data for the page, which paints them itself. js/figures/film.js reads it.

A mark is the number of its style, its words, and its paths. A path is a flat list of whole numbers:
each is the difference from the same place a frame earlier or, failing that, from the place before.
In its words, a zero character stands on each side of a formula.
"""

import json
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from operator import sub
from typing import Any, cast

import numpy as np

from site_builder import limits
from site_builder.export.svg import glyph_data
from site_builder.plot.drawing import Drawing
from site_builder.plot.figure import Figure
from site_builder.plot.marks import Area, Mark, Picture, Text, paths_of
from site_builder.plot.timeline import Frame
from site_builder.plot.typeface import parts, text_width

GRAIN = 3  # Places to a unit.
FAR = 1e6  # Beyond any screen.
NO_SHADE = ord("F")  # A picture has a letter to a cell. Those around this one need no escaping.
NOT_STYLE = "paths", "at", "start", "end", "box", "text", "values"
SAMPLES = 12


class Film:
    def __init__(self, figure: Figure) -> None:
        self.figure, self.drawing = figure, figure.drawing
        self.steps = steps_to_keep(self.drawing)
        counts = self.drawing.counts or range(self.drawing.timeline.steps)
        self.counts = [int(counts[step]) for step in self.steps]
        self.styles: dict[str, int] = {}
        self.looks: dict[object, int] = {}  # The same, by what is quicker to work out.
        self.colours: dict[str, str] = {}  # Of the first mark of each name.

    def script(self) -> bytes:
        """A script, because a page opened from file:// may not fetch."""
        drawing, layout, steps = self.drawing, self.figure.layout, self.steps
        data = {
            "alt": drawing.alt,
            "size": [round(drawing.cropped or side, 2) for side in (layout.width, layout.height)],
            "grain": GRAIN,
            "layers": self.packed([drawing.backdrop, drawing.points]),
            "kept": self.packed(
                [*drawing.kept(step), *drawing.gained(before, step)]
                for before, step in pairwise([0, *steps])
            ),
            "shown": self.packed(drawing.shown(Frame(step)) for step in steps),
            "poster": steps.index(drawing.still.step),
            "fps": drawing.timeline.fps,
            "counts": self.counts,
            "counted": bool(len(drawing.counts)),
            "live": drawing.live,
            "swing": self.swing(),
            "styles": [*map(json.loads, self.styles)],
        }
        return b"document.currentScript.film=%s;" % as_json(data)

    def swing(self) -> dict[str, Any] | None:
        if not (swing := self.drawing.swing):
            return None
        vectors = [[float(f"{part:.6g}") for part in swing.vectors[step]] for step in self.steps]
        return swing._replace(vectors=vectors)._asdict()

    def packed(self, frames: Iterable[Sequence[Mark]]) -> list[Any]:
        found = []
        earlier: dict[int, list[list[list[int]]]] = {}
        for marks in frames:
            rows: list[Any] = []
            now: dict[int, list[list[list[int]]]] = {}
            for mark in marks:
                style, paths = self.style_of(mark), grains_of(mark)
                alike, olds = now.setdefault(style, []), earlier.get(style, [])
                old = olds[len(alike)][: len(paths)] if len(alike) < len(olds) else []
                alike.append(paths)
                changes = (differences(*pair) for pair in zip_longest(paths, old, fillvalue=()))
                rows.append([style, words_of(mark), *changes])
            found.append(rows)
            earlier = now
        return found

    def style_of(self, mark: Mark) -> int:
        fields = zip(mark._fields, mark, strict=True)
        values = repr([value for name, value in fields if name not in NOT_STYLE])
        look = type(mark), values, *formulas_in(mark)
        if look not in self.looks:
            self.looks[look] = self.new_style(mark)
        return self.looks[look]

    def new_style(self, mark: Mark) -> int:
        for name in (mark.name, mark.colour.removesuffix("-text")):
            self.colours.setdefault(name, mark.colour)
        style: dict[str, Any] = {
            "is": "area" if isinstance(mark, Area) else type(mark).__name__.lower()
        }
        for name, value in mark._asdict().items():
            if name not in NOT_STYLE and (value or name == "opacity"):
                style[name] = value if isinstance(value, str) else np.round(value * 1, 2)
        if formulas := formulas_in(mark):  # A canvas cannot set maths, so it gets outlines.
            style["formulas"] = {f: [glyph_data(f), round(text_width(f, 1), 3)] for f in formulas}
        return self.styles.setdefault(as_json(style).decode(), len(self.styles))


def steps_to_keep(drawing: Drawing) -> list[int]:
    """All of them, or else as many as the limits allow, evenly spread, and the poster."""
    count = drawing.timeline.steps
    sample = range(count - 1, -1, -math.ceil(count / SAMPLES))
    marks = [mark for step in sample for mark in (*drawing.kept(step), *drawing.shown(Frame(step)))]
    places = sum(map(weight_of, marks)) / len(sample)
    most = max(2, min(limits.PAGE_FRAMES, int(limits.PAGE_PLACES / max(1, places))))
    if count <= most:
        return [*range(count)]
    return sorted(
        {*np.linspace(0, count - 1, most).round().astype(int).tolist(), drawing.still.step}
    )


def weight_of(mark: Mark) -> float:
    return 2 + len(words_of(mark)) / 6 + sum(map(len, paths_of(mark)))


def grains_of(mark: Mark) -> list[list[int]]:
    flat = (np.fmax(-FAR, np.fmin(FAR, path)).ravel() for path in paths_of(mark))
    return [np.rint(GRAIN * path).astype(int).tolist() for path in flat]


def words_of(mark: Mark) -> str:
    if isinstance(mark, Picture):
        return " ".join(bytes(row).decode() for row in (mark.shades + NO_SHADE).tolist())
    if formulas_in(mark):
        return "\0".join(part for part, _ in parts(cast(Text, mark).text))
    return mark.text if isinstance(mark, Text) else ""


def formulas_in(mark: Mark) -> list[str]:
    found = parts(mark.text) if isinstance(mark, Text) else []
    return [part for part, is_maths in found if is_maths]


def differences(path: Sequence[int], old: Sequence[int]) -> list[int]:
    return [*map(sub, path, [*old, *[0, 0, *path][len(old) :]])]


def as_json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), default=lambda array: array.tolist()).encode()
