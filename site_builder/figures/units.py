"""The same points in their own units and standardized, each as the learner sees them."""

from dataclasses import replace

import numpy as np

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import GAMMA, Box, Drawing, Lines, Mark
from site_builder.drawing.plane import Plane
from site_builder.drawing.text import Column
from site_builder.learning.boundary import View
from site_builder.learning.points import scale_of
from site_builder.runs.run import Run
from site_builder.runs.studies import variant
from site_builder.words.numbers import counted, number


def units(layout: Layout, run: Run) -> Drawing:
    marks: list[Mark] = []
    told = []
    names = "In their own units", "Standardized"
    for box, name, standardize in zip(layout.panels(1, 1), names, (False, True), strict=True):
        each = variant(run, standardize=standardize)
        heading = f"{name}: {counted(each.corrections, 'correction')}"
        marks += panel(box, each, heading)
        told.append(f"{heading}; {reason(each)}.")
    return Drawing(" ".join(told), marks)


def panel(box: Box, run: Run, heading: str) -> list[Mark]:
    notes = Column(box)
    notes.tight = True
    notes.write(heading, "ink", 24 if box.width > 500 else 20, bold=True)
    notes.text(reason(run).replace("γ", GAMMA))
    reach = float(np.hypot(*run.seen.T).max()) or 1
    seen = run.points._replace(values=run.seen)
    task = replace(run, points=seen, scale=scale_of(run.seen, standardize=False))
    view = View(0, 0, 1.08 * reach, 1.08 * reach)
    plane = Plane(notes.rest.inset(top=4), task, view, legend=box.height > 450)
    turn = np.linspace(0, 2 * np.pi, 91)
    circle = Lines([plane.place(reach * np.cos(turn), reach * np.sin(turn))], "faint", 2, 1, True)
    line = plane.line(run.history[-1], width=2.5)
    return [*notes.marks, *plane.backdrop(), circle, line, *plane.dots()]


def reason(run: Run) -> str:
    radius, margin, bound, _ = run.geometry
    if margin is None or bound is None:
        return f"R = {number(radius)}, and no line exists"
    return f"R = {number(radius)}, γ = {number(margin)}, bound {number(bound)}"
