"""What a state looks like in the plane: its boundary, its regions, and where it has gone."""

from collections.abc import Sequence
from itertools import cycle, product

import numpy as np

from site_builder.errors import UserError
from site_builder.geometry.hulls import Widest
from site_builder.learners.history import State, Weights
from site_builder.learners.own_states import Scorer
from site_builder.learners.run import Run
from site_builder.plot.labels import Labels, along
from site_builder.plot.marks import STYLES, Area, Arrow, Box, Lines, Mark, Polyline, Tint
from site_builder.plot.plane import Plane
from site_builder.values import Boundary
from site_builder.words.sentences import say

OTHERS = "goal", "blue", "plum", "brown", "slate"  # The colours of the boundaries in `also`.


def tints(plane: Plane, state: State) -> list[Mark]:
    return tinted(plane.regions(state), plane.box)


def tinted(regions: Sequence[Sequence[Polyline]], box: Box, opacity: float = 0.11) -> list[Mark]:
    colours = (colour.replace("violet", "violet-wash") for colour, _ in STYLES)
    return [
        Tint(outlines, colour, opacity, box, "regions")
        for outlines, colour in zip(regions, colours, strict=False)
        if outlines
    ]


def between(plane: Plane, wider: State, narrower: State) -> list[Polyline]:
    """Where one state says pink and the other does not, as an outline with a hole."""
    outer, inner = (plane.regions(each)[1] for each in (wider, narrower))
    return [*outer, *(outline[::-1] for outline in inner)]


def margin_band(plane: Plane, state: State, colour: str = "line") -> list[Mark]:
    """Where the score is from −1 to 1, which the margin rule wants clear of points."""
    if not (isinstance(state, Weights) and plane.conic(state) and state.vector.any()):
        return []
    shift = np.eye(len(state.vector))[-1] / state.eta
    low, high = Weights(state.vector + shift), Weights(state.vector - shift)
    edges = Lines([*plane.paths(low), *plane.paths(high)], colour, 1.5, clip=plane.box, name="band")
    return [Area(between(plane, low, high), colour, 0.14, plane.box, "band"), edges]


def widest_of(run: Run) -> Widest:
    run.data.insist_on_two("show: the widest line lies between")
    if run.options.bias and not all(run.counts):
        raise UserError("show: there is no widest line, as these points are all of one class.")
    if run.widest_line is None:
        line_of = "line" if run.options.bias else "line through the origin"
        raise UserError(
            f"show: there is no widest line, as no one {line_of} separates these points."
        )
    return run.widest_line


def widest(plane: Plane, width: float = 3, dashed: bool = False) -> Lines:
    state = Weights(widest_of(plane.run).weights)
    return plane.line(state, "goal", width, dashed=dashed, name="widest")


def other_lines(plane: Plane, also: Sequence[Boundary]) -> list[Lines]:
    task = plane.run.task  # With fresh points held out, its units are not the figure's run's.
    return [
        plane.line(Scorer(state.function, task), colour, 3, dashed=True, name=name)
        for (name, state), colour in zip(also, cycle(OTHERS))
    ]


def others(plane: Plane, also: Sequence[Boundary], marks: Sequence[Mark]) -> list[Mark]:
    """Each named on its line, clear of these marks, or in a corner if it is out of view."""
    lines = other_lines(plane, also)
    labels = Labels(plane.box.inset(4, 4, 4, 4), [*marks, *lines])
    for line in lines:
        named = len(labels.marks)
        labels.name_line(nearest_piece(plane, line), line.name, line.colour)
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


def way_to(plane: Plane, state: State) -> tuple[int, int]:
    """Across and down, the edge or the corner beyond which a line lies. Else (0, 0)."""
    if plane.run.boundary != "line" or not (line := plane.conic(state)):
        return 0, 0
    most = max(abs(line.x), abs(line.y)) * np.sign(line.one) or np.inf
    return round(-line.x / most), round(line.y / most)


def pointer(plane: Plane, way: tuple[int, int], avoided: list[Mark]) -> list[Mark]:
    """An arrow out of the picture, where it and its words hide least."""
    if not any(way):
        return []
    box, step = plane.box.inset(8, 8, 8, 8), np.array(way) / np.hypot(*way)
    shares = [[(side + 1) / 2 if side else share for side in way] for share in (0.5, 0.25, 0.75)]
    tips, labels = np.array([box.at(*each) for each in shares]), Labels(box, avoided)
    near = np.hypot(*(labels.taken[:, None, :2] - (tips - 40 * step)).T) < 60
    tip = tips[near.sum(axis=1).argmin()]
    labels.avoid(arrow := Arrow(tuple(tip - 36 * step), tuple(tip), "line", 3.5))
    return [arrow, labels.add([tip - 18 * step, arrow.start], say("plane.line"), "line-text")]
