"""A plane that fills a figure, with a finding above it and names on its marks."""

from collections.abc import Sequence

import numpy as np

from site_builder.drawing.classes import STYLES
from site_builder.drawing.column import Column
from site_builder.drawing.fitting import colour_names
from site_builder.drawing.labels import Labels, along
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Box, Lines, Mark
from site_builder.drawing.plane import Plane, Window, view_for
from site_builder.learning.boundary import View
from site_builder.learning.hulls import hull
from site_builder.learning.points import Floats
from site_builder.runs.task import Task
from site_builder.theme import text_colour

MOST_STRETCH = 2  # Wider than this, a plane on unequal scales only flattens its points.


def finding(layout: Layout, heading: str, *notes: str, share: float = 1) -> Column:
    """Words across this share of the top. The picture gets the column's `rest`."""
    column = Column(Box(*layout.box[:2], *layout.box.at(share, 0.42 if share == 1 else 1)))
    column.tight = True
    column.write(heading, "ink", 30 if layout.roomy else 22, bold=True)
    column.write(" ".join(notes), "muted", 23 if layout.roomy else TEXT)
    column.box = layout.box
    return column


def filling(box: Box, task: Task, view: View, spots: Floats, as_seen: bool = False) -> Plane:
    """A plane as large as the box. Equal scales stay equal, and zoom until `spots` just fit."""
    if view.half_width != view.half_height:
        spare = max(0, box.width - MOST_STRETCH * box.height) / 2
        return Plane(box.inset(left=spare, right=spare), task, view, False, as_seen)
    reach = 1.14 * np.abs(spots - view[:2]).max(axis=0)
    size = np.array([box.width, box.height])
    for _ in range(3):  # The ticks decide how much of the box is left, and the view the ticks.
        half = size * ((reach / size).max() or view.half_height / size[1])
        plane = Plane(box, task, View(*view[:2], *half.tolist()), False, as_seen)
        size = np.array([plane.box.width, plane.box.height])
    return plane


def plane_in(
    box: Box, task: Task, window: Window | None, with_origin: bool = False, legend: bool = False
) -> Plane:
    """The view that was asked for, or else one in which the points fill the box."""
    view = view_for(task, window, with_origin)
    return Plane(box, task, view, legend) if window else filling(box, task, view, task.seen)


def labels_on(plane: Plane, marks: Sequence[Mark]) -> Labels:
    """Starts with the classes' names, unless those are only the names of their colours."""
    labels = Labels(plane.box.inset(4, 4, 4, 4), marks)
    if plane.task.data.classes != colour_names():
        places, classes = plane.places[plane.drawn], plane.classes[plane.drawn]
        for index, name in enumerate(plane.task.data.classes):
            if not (outline := hull(places[classes == index])):
                continue  # None of them is in view.
            spots = along([*outline, outline[0]], 16)
            # On the side away from the other points, so that it is plain whose name it is.
            others = places[classes != index]
            apart = np.hypot(*(spots[:, None] - others).T).min(axis=0, initial=np.inf)
            labels.add(spots[np.argsort(-apart)[:6]], name, text_colour(STYLES[index][0]), gap=16)
    return labels


def name_line(labels: Labels, line: Lines, text: str, colour: str) -> None:
    """Near one end of the part that is in view, if any is."""
    spots = np.vstack([np.empty((0, 2)), *(along(path, 24) for path in line.paths)])
    spots = spots[((spots >= labels.box[:2]) & (spots <= labels.box[2:])).all(axis=1)]
    if len(spots):
        outermost = np.argsort(-np.hypot(*(spots - labels.box.at(0.5, 0.5)).T), kind="stable")
        labels.add(spots[outermost[:24]], text, colour, line.name, gap=12)
