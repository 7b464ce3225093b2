"""Names written beside their marks, each where it covers least."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from site_builder.data.points import Floats
from site_builder.geometry.boundary import Point
from site_builder.plot.marks import GAMMA, TEXT, Area, Arrow, Box, Dots, Lines, Mark, Text, callout
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width

# Where a label may stand from its spot, the best first.
SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])
MOST_OBSTACLES = 1500  # Of one mark.


class Labels:
    """Keeps each label within `box`, and off the marks and the labels before it."""

    def __init__(self, box: Box, marks: Sequence[Mark], size: float = TEXT) -> None:
        self.box, self.size = box, size
        self.marks: list[Mark] = []
        self.taken = np.empty((0, 3))  # x, y, and how much it matters to leave that spot clear.
        self.dots = np.empty((0, 2))
        for mark in marks:
            self.avoid(mark)

    def avoid(self, mark: Mark) -> None:
        match mark:
            case Dots():
                self.dots = np.vstack([self.dots, np.reshape(mark.at, (-1, 2))])
                reach = (mark.radius + 4) * SIDES[:4]
                spots, worth = np.reshape(mark.at, (-1, 1, 2))[:MOST_OBSTACLES] + reach, 1.0
            case Arrow():
                spots, worth = along([mark.start, mark.end]), 1.0
            case Lines() if len(mark.paths):
                spots, worth = np.vstack([*map(along, mark.paths)]), mark.width * mark.opacity / 4
            case Area() if len(mark.paths):
                spots, worth = np.vstack([*map(along, mark.paths)]), 0.3
            case Text():
                spots, worth = along([*extent(mark).corners, *extent(mark).corners[::2]]), 9.0
            case _:
                return
        spots = spots.reshape(-1, 2)
        self.taken = np.vstack([self.taken, np.column_stack([spots, np.full(len(spots), worth)])])

    def add(
        self, spots: ArrayLike, text: str, colour: str = "ink", name: str = "", gap: float = 10
    ) -> Text:
        self.keep(label := self.placed(spots, text, colour, name, gap))
        return label

    def keep(self, mark: Mark) -> None:
        self.marks.append(mark)
        self.avoid(mark)

    def placed(self, spots: ArrayLike, text: str, colour: str, name: str, gap: float) -> Text:
        """Beside one of `spots`. Of those that are equally clear, the first."""
        is_letter = len(text) == 1 and not text.isdigit()  # One gets lost.
        size = {GAMMA: 32}.get(text, 24 if is_letter else self.size)
        text = fit(text, size, self.box.width, bold=True)
        half = np.array([text_width(text, size, bold=True), size]) / 2
        shifts = SIDES * (half + gap / np.hypot(*SIDES.T)[:, None])
        wanted = (np.reshape(spots, (-1, 1, 2)) + shifts).reshape(-1, 2)
        places = np.clip(wanted, self.box[:2] + half, self.box[2:] - half)
        (xs, ys, worth), (across, down) = self.taken.T.copy(), half + 4
        covered = (np.abs(xs - places[:, :1]) < across) & (np.abs(ys - places[:, 1:]) < down)
        costs = covered @ worth + np.abs(places - wanted).sum(axis=1) / 8
        x, y = places[costs.argmin()].tolist()
        return callout((x, y), text, colour, size, name=name)

    def name_line(self, line: Lines, text: str, colour: str) -> None:
        """Near one end of the part that is in view, or further off if that would cover a dot."""
        spots = np.vstack([np.empty((0, 2)), *(along(path, 24) for path in line.paths)])
        spots = spots[self.box.holds(spots)]
        if not len(spots):
            return
        outermost = np.argsort(-np.hypot(*(spots - self.box.at(0.5, 0.5)).T), kind="stable")
        spots = spots[outermost[:24]]
        label = self.placed(spots, text, colour, line.name, gap=12)
        if extent(label).inset(-5, -5, -5, -5).holds(self.dots).any():
            self.point_out(spots[np.hypot(*(spots - label.at).T).argmin()], text, colour, line.name)
        else:
            self.keep(label)

    def point_out(
        self, spot: Point | Floats, text: str, colour: str, name: str, clear: float = 0
    ) -> None:
        """For a spot in a crowd: the words stand off, and a line leads to within `clear` of it."""
        turns = np.exp(2j * np.pi * np.arange(12) / 12)
        around = np.outer(clear + np.array([4, 30, 70, 120, 180]), turns).ravel() + complex(*spot)
        words = self.add(np.column_stack([around.real, around.imag]), text, colour, name, gap=0)
        box = extent(words).inset(-6, -4, -6, -4)
        way = np.clip(spot, box[:2], box[2:]) - spot
        if (length := np.hypot(*way)) > clear + 8:
            self.keep(Lines([spot + way * [[clear / length], [1]]], colour, 1.5, name=name))


def along(path: ArrayLike, count: int = 0) -> Floats:
    """Evenly spaced spots on a path: `count` of them, or one every few units."""
    corners = np.reshape(path, (-1, 2)).astype(float)
    if not len(corners):
        return corners
    reached = np.append(0, np.hypot(*np.diff(corners, axis=0).T).cumsum())
    stops = np.linspace(0, reached[-1], count or int(min(MOST_OBSTACLES, 2 + reached[-1] / 6)))
    return np.column_stack([np.interp(stops, reached, side) for side in corners.T])


def extent(text: Text) -> Box:
    (x, y), width = text.at, text_width(text.text, text.size, text.bold)
    left = x - text.align * width
    return Box(left, y - text.size / 2, left + width, y + text.size / 2)
