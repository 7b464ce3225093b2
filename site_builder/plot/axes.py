"""Scales, ticks and grid lines."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from site_builder.data.points import Floats
from site_builder.geometry.boundary import Point
from site_builder.plot.marks import TEXT, Box, Lines, Mark, Text
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.words.numbers import number

Ticks = Sequence[tuple[float, str]]


class Axis(NamedTuple):
    low: float
    high: float
    ticks: Ticks
    label: str = ""
    log: bool = False

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis these values lie, from 0 to 1."""
        warp = np.log if self.log else np.asarray
        return np.asarray((warp(values) - warp(self.low)) / (warp(self.high) - warp(self.low)))


def ticks(low: float, high: float, most: float, whole: bool = False) -> Ticks:
    # Counting from a round number nearby keeps the steps exact far from zero.
    unit = 10.0 ** math.ceil(math.log10(high - low) + 1)
    base = unit * round(low / unit)
    locator = MaxNLocator(
        max(2, int(most)), steps=[1, 2, 5, 10], integer=whole, min_n_ticks=2 - whole
    )
    places = locator.tick_values(low - base, high - base)
    step = places[1] - places[0]
    values = [round(place / step) * step + base for place in places]
    digits = math.floor(math.log10(max(-low, high))) - math.floor(math.log10(step * 1.01)) + 1
    values = [value for value in values if low <= value <= high + step * 1e-9]
    grouped = max(map(abs, values), default=0) >= 10_000  # Four digits may be a year.
    return [(value, number(value, max(1, digits), grouped)) for value in values]


def linear(low: float, high: float, most: float, label: str = "", whole: bool = False) -> Axis:
    return Axis(low, high, ticks(low, high, most, whole), label)


def even_steps(last: int, most: int) -> list[int]:
    """At most this many whole numbers, spread from 0 to `last`."""
    return sorted(set(np.linspace(0, last, most).round().astype(int).tolist()))


def envelope(spots: Floats, most: int = 2000) -> Floats:
    """A long series in fewer spots that look the same: the highest and lowest of each stretch."""
    if len(spots) <= most:
        return spots
    stretches = np.array_split(np.arange(len(spots)), most // 2)
    ends = [part[pick(spots[part, 1])] for part in stretches for pick in (np.argmin, np.argmax)]
    return spots.take(np.unique([0, *ends, len(spots) - 1]), axis=0)


def gutters(x: Axis, y: Axis) -> tuple[float, float]:
    """The room that labels need to the left of a chart, and below it."""
    widest = max((text_width(label, TEXT) for _, label in y.ticks), default=-10)
    return widest + 10 + (32 if y.label else 0), (30 if x.ticks else 0) + (28 if x.label else 0)


class Chart:
    def __init__(self, outer: Box, x: Axis, y: Axis) -> None:
        left, bottom = gutters(x, y)
        self.outer, self.x, self.y = outer, x, y
        self.box = outer.inset(left=left, top=10, right=6, bottom=bottom)

    def place(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        across = self.box.left + self.x.share(xs) * self.box.width
        down = self.box.bottom - self.y.share(ys) * self.box.height
        return np.column_stack(np.broadcast_arrays(across, down))

    def at(self, x: float, y: float) -> Point:
        across, down = self.place(x, y)[0].tolist()
        return across, down

    def frame(self, upright_grid: bool = False) -> list[Mark]:
        box, x, y = self.box, self.x, self.y
        rows = [(self.at(x.low, value)[1], label) for value, label in y.ticks]
        columns = [(self.at(value, y.low)[0], label) for value, label in x.ticks]
        grid = [[(box.left, down), (box.right, down)] for down, _ in rows]
        grid += [[(at, box.top), (at, box.bottom)] for at, _ in columns if upright_grid]
        marks: list[Mark] = [Lines(grid, "grid", 1.2)]
        marks += [Text((box.left - 10, down), label, "muted", align=1) for down, label in rows]
        taken = -math.inf
        for across, label in columns:
            half = text_width(label, TEXT) / 2
            if across - half > taken + 12 and across + half < self.outer.right + 14:
                marks.append(Text((across, box.bottom + 19), label, "muted", align=0.5))
                taken = across + half
        left, bottom = gutters(x, y)
        centre, middle = box.at(0.5, 0.5)
        if x.label:
            label = fit(x.label, TEXT, box.width)
            marks.append(Text((centre, box.bottom + bottom - 11), label, align=0.5))
        if y.label:
            at, label = (box.left - left + 11, middle), fit(y.label, TEXT, box.height)
            marks.append(Text(at, label, align=0.5, upright=len(label) > 1))
        return marks
