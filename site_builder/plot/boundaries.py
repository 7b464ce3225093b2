"""What a state looks like in the plane: its boundary, its regions, and what its rule adds."""

from collections.abc import Sequence
from itertools import cycle, product

import numpy as np

from site_builder.errors import UserError
from site_builder.geometry.hulls import Widest
from site_builder.learners.history import State, Weights
from site_builder.learners.own_states import Scorer
from site_builder.learners.run import Run
from site_builder.plot.labels import Labels, along
from site_builder.plot.marks import STYLES, TEXT, Area, Box, Lines, Mark, Polyline, Text, Tint
from site_builder.plot.plane import Plane, name_line
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.values import Boundary
from site_builder.words.sentences import say

TINT = 0.11
OTHERS = "goal", "blue", "plum", "brown", "slate"  # The colours of the boundaries in `also`.


def tints(plane: Plane, state: State) -> list[Mark]:
    return tinted(plane.regions(state), plane.box)


def tinted(regions: Sequence[Sequence[Polyline]], box: Box) -> list[Mark]:
    colours = (colour.replace("violet", "violet-wash") for colour, _ in STYLES)
    return [
        Tint(outlines, colour, TINT, box, "regions")
        for outlines, colour in zip(regions, colours, strict=False)
        if outlines
    ]


def margin_band(plane: Plane, state: State, colour: str = "line") -> list[Mark]:
    """Where the score is from −1 to 1, which the margin rule wants clear of points."""
    if not isinstance(state, Weights) or state.vector.ndim > 1 or not state.vector.any():
        return []
    shift = np.eye(len(state.vector))[-1] / state.eta
    low, high = Weights(state.vector + shift), Weights(state.vector - shift)
    outer, inner = (plane.regions(each)[1] for each in (low, high))
    between = [*outer, *(outline[::-1] for outline in inner)]
    edges = Lines([*plane.paths(low), *plane.paths(high)], colour, 1.5, clip=plane.box, name="band")
    return [Area(between, colour, 0.14, plane.box, "band"), edges]


def widest_of(run: Run) -> Widest:
    if run.data.many:
        raise UserError("show: the widest line lies between two classes. Name two.")
    if run.options.bias and not all(run.counts):
        raise UserError("show: there is no widest line, as these points are all of one class.")
    if run.widest_line is None:
        line_of = "line" if run.options.bias else "line through the origin"
        raise UserError(
            f"show: there is no widest line, as no one {line_of} separates these points."
        )
    return run.widest_line


def widest(plane: Plane) -> Lines:
    line = plane.line(Weights(widest_of(plane.run).weights), "goal", 3)
    return line._replace(dashed=True, name="widest")


def other_lines(plane: Plane, also: Sequence[Boundary]) -> list[Lines]:
    task = plane.run.task  # With fresh points held out, its units are not the figure's run's.
    return [
        plane.line(Scorer(state.function, task), colour, 3)._replace(dashed=True, name=name)
        for (name, state), colour in zip(also, cycle(OTHERS))
    ]


def others(plane: Plane, also: Sequence[Boundary], marks: Sequence[Mark]) -> list[Mark]:
    """Each named on its line, clear of these marks, or in a corner if it is out of view."""
    lines = other_lines(plane, also)
    labels = Labels(plane.box.inset(4, 4, 4, 4), [*marks, *lines])
    for line in lines:
        named = len(labels.marks)
        name_line(labels, nearest_piece(plane, line), line.name, line.colour)
        if len(labels.marks) == named:
            corners = [labels.box.at(*corner) for corner in product((0, 1), (1, 0))]
            labels.add(corners, say("figures.plane.out_of_view", name=line.name), line.colour)
    return [*lines, *labels.marks]


def nearest_piece(plane: Plane, line: Lines) -> Lines:
    """A boundary may have pieces far from any point, which matter to nobody."""
    points = plane.places[plane.drawn[:: 1 + len(plane.drawn) // 200]]

    def distance(path: Polyline) -> float:
        apart = np.hypot(*(along(path, 24)[:, None] - points).T)
        return float(apart.min(axis=0, initial=np.inf).mean())

    return line._replace(paths=sorted(line.paths, key=distance)[:1])


def label_on(plane: Plane, paths: list[Polyline], text: str, colour: str, end: int) -> list[Mark]:
    """Words beside a boundary, near its left end (0) or its right (−1), and inside the picture."""
    box = plane.box.inset(8, 16, 8, 16)
    spots = sorted((x, y) for path in paths for x, y in path)
    inside = [(x, y) for x, y in spots if abs(y - box.at(0, 0.5)[1]) <= plane.box.height / 2 + 1]
    if not inside:
        return []
    text, (x, y) = fit(text, TEXT, box.width, bold=True), inside[end]
    half = text_width(text, TEXT, bold=True) / 2
    x, y = min(max(x, box.left + half), box.right - half), y + (22 if end else -22)
    at = x, min(max(y, box.top), box.bottom)
    return [Text(at, text, colour, align=0.5, bold=True, halo=True)]
