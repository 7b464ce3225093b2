"""One correction, up close: w, the wrong point, and their sum."""

from dataclasses import replace

import numpy as np

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Arrow, Dots, Drawing, Lines, Mark, Text
from site_builder.drawing.plane import CLASSES, Plane
from site_builder.drawing.text import Column, arrow_swatch
from site_builder.learning.boundary import Point, View
from site_builder.learning.points import Floats, dot, scale_of
from site_builder.runs.run import Run
from site_builder.words.numbers import number


def telling_step(run: Run) -> int:
    """The one that shows best: a wide triangle, and a pink point, plainly wrong, put right."""
    w, added = run.history[:-1], run.examples[run.corrected]
    area = np.abs(w[:, 0] * added[:, 1] - w[:, 1] * added[:, 0])
    size = np.maximum(dot(w[:, :2], w[:, :2]), dot(added[:, :2], added[:, :2])) + 1e-300
    mended = dot(w + added, added) > 0
    plainly = np.minimum(0.4, -dot(w, added) / size)
    return int((area / size * (0.02 + plainly) * (1 + mended) * (3 + added[:, -1])).argmax())


def correction(layout: Layout, run: Run) -> Drawing:
    step = telling_step(run) if run.corrections else 0
    before = run.history[step]
    example = run.examples[run.corrected[step] if run.corrections else 0]
    after = before + example if run.corrections else before
    label = example[-1]
    point = example[:2] * label
    _, colour, shape = CLASSES[int(label > 0)]
    reach = 1.35 * float(np.abs([before[:2], after[:2], point]).max()) or 1
    main, side = layout.plane_and_side()
    task = replace(run, scale=scale_of(run.seen, standardize=False))  # Ticks in w's own units.
    plane = Plane(main, task, View(0, 0, reach, reach), legend=False)
    origin, old, new, spot = (plane.at(*v[:2]) for v in (np.zeros(2), before, after, point))
    marks: list[Mark] = [
        *plane.backdrop(),
        plane.line(before, width=2)._replace(dashed=True),
        plane.line(after)._replace(name="line"),
        Lines([[origin, spot]], colour, 2, dashed=True, name="ray"),
        Arrow(origin, old, "faint", 4),
        Arrow(old, new, colour, 4, name="step"),
        Arrow(origin, new, "ink", 4, name="sum"),
        Dots([spot], colour, 10, shape, name="point"),
        Dots([spot], "ring", 19, "ring", name="ring"),
        Text(beyond(origin, old), "old w", "muted", align=0.5, bold=True, halo=True),
        Text(beyond(origin, new), "new w", align=0.5, bold=True, halo=True, name="label"),
    ]
    verb = "add" if label > 0 else "subtract"
    scores = [number(float(dot(w, example) * label)) for w in (before, after)]
    notes = Column(side)
    notes.heading(f"Wrong, so {verb} it" if run.corrections else "Right: no change", name="verdict")
    notes.key(arrow_swatch("faint"), f"old w  {pair(before)}")
    notes.key(arrow_swatch(colour), f"{'+' if label > 0 else '−'} point  {pair(point)}", "added")
    notes.key(arrow_swatch("ink"), f"new w  {pair(after)}", "result")
    notes.space()
    notes.text(f"Its score: {scores[0]} → {scores[1]}", name="score")
    notes.text("Dashed is the old line. A line always stands square to its w.")
    alt = (
        f"A {colour} point at {pair(point)} scores {scores[0]}. The weights {pair(before)} "
        f"become {pair(after)}, the line turns, and the point's score becomes {scores[1]}."
    )
    live = {"kind": "correction", "weights": before, "point": point, "label": label}
    live |= {"features": run.options.features, "view": plane.view, "box": plane.box}
    return Drawing(alt, marks + notes.beside(plane.box), live=live)


def pair(vector: Floats) -> str:
    return f"({', '.join(number(value).replace(',', '') for value in vector[:2])})"


def beyond(origin: Point, tip: Point) -> Point:
    """A spot just past an arrow's tip."""
    dx, dy = tip[0] - origin[0], tip[1] - origin[1]
    length = float(np.hypot(dx, dy)) or 1
    return tip[0] + 38 * dx / length, tip[1] + 20 * dy / length
