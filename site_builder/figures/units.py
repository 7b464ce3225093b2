"""The same points in their own units and standardized, each as the learner sees them."""

import numpy as np

from site_builder.geometry.boundary import View
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import GAMMA, Box, Lines, Mark
from site_builder.plot.plane import Plane, labels_on
from site_builder.plot.text import Column
from site_builder.runs.report import effort
from site_builder.runs.studies import variant
from site_builder.words.sentences import say


@kind(
    say("figures.units.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    page=(896, 390),
    phone=(336, 640),
)
def units(layout: Layout, given: Perceptron) -> Drawing:
    marks: list[Mark] = []
    told = []
    for box, name in zip(layout.panels(1, 1), ("own", "standardized"), strict=True):
        each = variant(given, standardize=name == "standardized")
        fate = "done" if each.converged else "stopped"
        heading = say(f"figures.units.{name}.{fate}", **effort(each))
        marks += panel(box, each, heading)
        told.append(f"{heading}; {reason(each)}.")
    return Drawing(" ".join(told), marks)


def panel(box: Box, run: Perceptron, heading: str) -> list[Mark]:
    notes = Column(box, tight=True)
    notes.write(heading, "ink", 24 if box.width > 500 and run.converged else 20, bold=True)
    notes.text(reason(run).replace("γ", GAMMA))
    reach = run.radius or 1  # It counts the bias's input too, so the circle may touch no point.
    view = View(0, 0, 1.08 * reach, 1.08 * reach)
    plane = Plane(notes.rest.inset(top=4), run, view, legend=False, as_seen=True)
    turn = np.linspace(0, 2 * np.pi, 91)
    circle = Lines([plane.place(reach * np.cos(turn), reach * np.sin(turn))], "faint", 2, 1, True)
    line = plane.line(run.answer, width=2.5)
    front = [line, *plane.dots()]
    labels = labels_on(plane, [circle, *front])
    corners = 0.79 * reach * np.array([(1, -1), (-1, 1), (1, 1)])
    labels.add(plane.spots(corners), "R", "muted", gap=0)
    return [*notes.marks, *plane.backdrop(), circle, *front, *labels.marks]


def reason(run: Perceptron) -> str:
    if run.margin is None or run.bound is None:
        return say("figures.units.inseparable", radius=run.radius, reason=run.obstacle())
    return say("figures.units.separable", radius=run.radius, margin=run.margin, bound=run.bound)
