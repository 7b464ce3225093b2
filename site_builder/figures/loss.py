"""Learning as descent: each point has a loss, and their average is a hill over weight space."""

from collections.abc import Callable

import numpy as np
from contourpy import LineType, contour_generator

from site_builder.data.points import Floats
from site_builder.geometry.hulls import hull
from site_builder.learners.run import Run, learner_of
from site_builder.options import RULES
from site_builder.plot.axes import Chart, linear
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Dots, Lines, Mark
from site_builder.plot.scatter import by_class
from site_builder.plot.text import heading_over
from site_builder.plot.timeline import Frame
from site_builder.plot.weight_space import WeightSpace, allowed, handle
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import sample, variant
from site_builder.words.numbers import fixed
from site_builder.words.sentences import say

CONTOURS, GRID, MOST_POINTS, CURVE = 10, 81, 100, 241
DESCENDING = [rule for rule in RULES if not learner_of(rule).answers_apart]


@kind(
    say("loss.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "weights"],
    only={"features": ["plain"], "bias": [False], "rule": DESCENDING},
    controls="arrow",
    page=(896, 384),
    phone=(336, 560),
)
def loss(layout: Layout, given: Run) -> Drawing:
    loss_of = given.loss_of
    flat_past_band = not loss_of(np.array([given.band, given.band + 1.0])).any()
    run = variant(given)
    shares = (58, 42) if layout.wide else (38, 62)
    left, right = (box.inset(top=34) for box in layout.panels(*shares))
    space, rows = WeightSpace(right, run), sample(run.data, MOST_POINTS, 0)
    if layout.wide:
        left = left._replace(top=space.box.top, bottom=space.box.bottom)
    examples, counts = run.examples[rows, :2], space.counts

    # The page looks losses up on this curve, which has a knot where a ramp bends.
    farthest = np.abs(space.outline @ examples.T).max() or 1
    leads = np.union1d(np.linspace(-farthest, farthest, CURVE), [0, run.band])
    reach = 1.05 * max(*(np.abs(space.walk @ each).max() for each in examples), 2 * run.band) or 1
    top = min(float(loss_of(np.array(-reach))), 1.5 * reach + 1)
    chart = Chart(
        left.inset(right=14),
        linear(-reach, reach, left.width / 90, say("loss.score")),
        linear(-0.05 * top, top, left.height / 90),
    )
    curve = Lines([chart.place(leads, loss_of(leads))], "line", 3.5, clip=chart.box, name="ramp")
    wrong = chart.box._replace(right=chart.at(0, 0)[0])
    flat = space.spots(allowed(space.outline, run.examples[:, :2], run.band))
    flat = flat if flat_past_band else flat[:0]
    rings = contours(space, lambda w: loss_of(w @ examples.T).mean(axis=-1))
    backdrop: list[Mark] = [
        Area([wrong.corners], "muted", 0.07, name="wrong"),
        *chart.frame(),
        curve,
        heading_over(left, say("loss.each")),
        Area([space.box.corners], "trail", 0.9, name="hill"),
        *(Area([ring], "paper", 0.2, name="hill") for ring in rings),
        Lines([[*ring, ring[0]] for ring in rings], "line", 1, 0.45, name="hill"),
        Area([flat], "paper", name="flat"),
        Area([flat], "goal", 0.28, name="flat"),
        *space.backdrop(),
    ]
    names = Labels(chart.box, [curve])
    names.add(chart.box.at(0.42, 0.02), say("loss.wrong"), "muted", "wrong", gap=0)
    names.add(chart.box.at(0.58, 0.02), say("loss.right"), "muted", gap=0)
    end = Dots(space.spots(space.walk[-1]), "ink", 18)
    on_hill = Labels(space.box, [*space.steps(0, run.corrections), end])
    if len(flat):
        on_hill.add(flat.mean(axis=0), say("loss.none"), "goal", "flat")
    which = "all" if len(rows) == run.points else "some"
    heading = say(f"loss.hill.{which}", points=len(rows), loss="\0")

    def average(w: Floats) -> str:
        return fixed(float(loss_of(examples @ w).mean()))

    def shown(frame: Frame) -> list[Mark]:
        w = space.walk[counts[frame.step]]
        now = examples @ w
        spots = np.clip(chart.place(now, loss_of(now)), chart.box[:2], chart.box[2:])
        return [
            *by_class(spots, run.data.class_of[rows], 7, "points"),
            *handle(space.at(*w)),
            heading_over(space.box, heading.replace("\0", average(w)))._replace(name="count"),
        ]

    first, last = map(average, space.walk[[0, -1]])
    live = space.live(examples)
    live["loss"] = {
        "curve": [leads.round(5), loss_of(leads).round(5)],
        "chart": [chart.box, [0, 0.475 * top, reach, 0.525 * top]],
        "labels": run.data.labels[rows],
        "heading": heading,
    }
    return Drawing(
        say("loss.alt", first=first, last=last) + if_stopped(run),
        backdrop,
        [*names.marks, *on_hill.marks],
        space.timeline,
        space.kept,
        shown,
        live=live,
        counts=counts,
    )


def contours(space: WeightSpace, height: Callable[[Floats], Floats]) -> list[Floats]:
    """Outlines of the ground below each level. A loss is convex, so each is one hull."""
    side = np.linspace(-space.reach, space.reach, GRID)
    heights = height(np.stack(np.meshgrid(side, side), axis=-1))
    # Closer together low down, where the run ends.
    levels = heights.min() + np.ptp(heights) * (np.arange(1, CONTOURS + 1) / (CONTOURS + 1)) ** 2
    tracer = contour_generator(side, side, heights, line_type=LineType.Separate)
    edges = (
        np.vstack([space.outline[height(space.outline) < level], *tracer.lines(level)])
        for level in levels
    )
    return [space.spots(hull(edge)) for edge in edges if len(edge)]
