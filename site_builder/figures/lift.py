"""The points rise onto a curved surface, where a flat cut parts them. Its shadow is the curve."""

import math
from itertools import product
from typing import Any

import numpy as np

from site_builder.data.points import Floats, vectors_of
from site_builder.geometry.boundary import boundary, conic_of, view_of
from site_builder.geometry.hulls import hull
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, callout
from site_builder.plot.scatter import scatter
from site_builder.plot.timeline import Frame, Timeline, eased
from site_builder.plot.typeface import text_width
from site_builder.runs.report import outcome
from site_builder.runs.studies import sample, variant
from site_builder.words.sentences import say

RISING, TURNING = 12, 48
FIRST_ANGLE = -0.42  # Radians.
DISTANCE = 6.5  # Of the eye, which is just above the cut, so that no point hides behind that.
FLOOR = -1.75
MOST_POINTS = 400
CORNERS = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])


class Surface:
    """The surface, the cut and the points, inside a box that runs from −1 to 1 each way."""

    def __init__(self, run: Perceptron) -> None:
        low, high = (tuple(corner(run.seen, axis=0).tolist()) for corner in (np.min, np.max))
        self.features, self.view = run.options.features, view_of(low, high, False, False)
        weights = run.answer.vector
        added = weights[2:-1]
        # Several added features make one height: their mix in the last weights.
        self.mix = added if len(added) > 1 and added.any() else np.eye(len(added))[0]
        steps = np.linspace(-1, 1, 17)
        rows = [np.column_stack([steps, np.full(17, level)]) for level in steps[::2]]
        mesh = rows + [row[:, ::-1] for row in rows]
        heights = self.height(np.vstack(mesh))
        self.middle, self.spread = (heights.max() + heights.min()) / 2, np.ptp(heights) / 2 or 1
        self.mesh = [self.raised(line) for line in mesh]
        chosen = sample(run.data, MOST_POINTS, run.options.seed)
        self.labels, self.classes = run.data.labels[chosen], run.data.class_of[chosen]
        self.points = self.raised((run.seen[chosen] - self.view[:2]) / self.view[2:])
        pieces = boundary(conic_of(weights.tolist(), self.features, self.view))
        fine = (along(piece, 500) for piece in pieces)  # So that trimming to the box loses little.
        within = (spots[np.abs(spots).max(axis=1) <= 1] for spots in fine)
        self.cut = [self.raised(along(spots, 49)) for spots in within if len(spots) > 1]
        climb = added @ self.mix / (self.mix @ self.mix)
        self.normal = np.array([*weights[:2] * self.view[2:], climb * self.spread])
        self.offset = weights[:2] @ self.view[:2] + climb * self.middle + weights[-1]

    def height(self, spots: Floats) -> Floats:
        values = spots * self.view[2:] + self.view[:2]
        return np.asarray((vectors_of(values, self.features)[:, 2:-1] * self.mix).sum(axis=1))

    def raised(self, spots: Floats) -> Floats:
        return np.column_stack([spots, (self.height(spots) - self.middle) / self.spread])

    def side(self, spots: Floats) -> Floats:
        return np.asarray((spots * self.normal).sum(axis=-1) + self.offset)

    def sheet(self) -> Floats:
        """Where the flat cut meets the edges of the box."""
        found = []
        for axis, corner in product(range(3), CORNERS[:4]):
            start, end = np.insert(corner, axis, -1), np.insert(corner, axis, 1)
            a, b = self.side(start), self.side(end)
            if (a > 0) != (b > 0):
                found.append(start + (end - start) * a / (a - b))
        return np.array(found).reshape(-1, 3)


def lifted(run: Perceptron) -> Perceptron:
    """Plain points get x·y for a height, which a given start has no weight for."""
    if run.options.features != "plain":
        return variant(run)
    start = run.options.start
    start = start if isinstance(start, str) else (*start[:2], 0, *start[2:])
    return variant(run, features="product", start=start)


@kind(
    say("figures.lift.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    controls="turntable",
    page=(896, 400),
    phone=(336, 390),
)
def lift(layout: Layout, given: Perceptron) -> Drawing:
    run = lifted(given)
    surface = Surface(run)
    names = run.added
    height = names[0] if len(names) == 1 else say("figures.lift.mix")
    notes = [outcome(run)]
    if len(surface.points) < run.points:
        notes.append(say("figures.plane.some", drawn=len(surface.points), points=run.points))
    heading = say("figures.lift.heading", height=height)
    # In a wide picture the words stand in a corner, and the saddle gets all the height.
    words = layout.headline(heading, *notes, share=0.24 if layout.wide else 1)
    main = layout.box.inset(left=0.1 * layout.box.width) if layout.wide else words.rest

    def shown(frame: Frame) -> list[Mark]:
        moment = frame.step + frame.part
        angle = FIRST_ANGLE + 2 * math.pi * max(0, moment - RISING) / TURNING
        return picture(surface, main, eased(min(1, moment / RISING)), angle)

    alt = say("figures.lift.alt", height=height, verdict=run.verdict())
    timeline = Timeline(RISING + TURNING + 1, fps=12)
    return Drawing(alt, words.marks, timeline=timeline, shown=shown, poster=RISING)


def picture(surface: Surface, box: Box, risen: float, angle: float) -> list[Mark]:
    cos, sin = math.cos(angle), math.sin(angle)
    size = min(box.width / 3.4, box.height / 1.9)
    across, away = np.array([cos, -sin]), np.array([sin, cos])
    sheet = surface.sheet()
    eye = np.array([*-DISTANCE * away, 0])
    eye[2] = np.clip(0.55 - surface.side(eye) / (surface.normal[2] or 1e-9), -0.6, 1.1)
    # The nearest corner is the highest and the lowest that anything gets.
    top, bottom = (np.array([1, FLOOR]) - eye[2]) * DISTANCE / (DISTANCE - math.sqrt(2))
    tall = 0.98 * box.height / (top - bottom)

    def seen(spots: Floats, share: float = risen) -> Floats:
        nearness = DISTANCE / (DISTANCE + spots[:, :2] @ away)
        heights = (FLOOR + share * (spots[:, -1] - FLOOR) - eye[2]) * nearness
        xs = box.at(0.5, 0)[0] + size * nearness * (spots[:, :2] @ across)
        return np.column_stack([xs, box.top + tall * (top - heights)])

    def dots(rows: Any, share: float, radius: float, colour: str = "") -> list[Mark]:
        return scatter(seen(surface.points[rows], share), surface.classes[rows], radius, colour)

    def name(corners: Floats, text: str, colour: str) -> list[Mark]:
        """At the right, level with the middle of the shape, so that it holds still in a turn."""
        left = min(box.at(0.5, 0)[0] + 1.5 * size, box.right - text_width(text, TEXT, True))
        if not len(corners):
            return []
        down = (corners[:, 1].min() + corners[:, 1].max()) / 2
        return [callout((left, down), text, colour, align=0)]

    floor, radius = seen(CORNERS, 0), min(7.5, max(3, size / 30))
    marks: list[Mark] = [Area([floor], "panel"), Lines([floor], "faint", 1.2)]
    marks += dots(slice(None), 0, radius * 0.55, "faint")
    marks.append(Lines([seen(line) for line in surface.mesh], "muted", 1, 0.55))
    if risen < 1:
        return marks + dots(slice(None), risen, radius)
    nearer = np.sign(surface.side(eye)) * surface.side(surface.points)
    outline = hull(seen(sheet))
    return [
        *marks,
        Lines([seen(piece, 0) for piece in surface.cut], "line", 2.5, dashed=True),
        *dots(nearer <= 0, 1, radius),
        Area([outline], "trail", 0.4),
        Lines([seen(piece) for piece in surface.cut], "line", 4),
        *dots(nearer > 0, 1, radius),
        *name(np.array(outline), say("figures.lift.cut"), "line-text"),
        *name(floor, say("figures.lift.shadow"), "muted"),
    ]
