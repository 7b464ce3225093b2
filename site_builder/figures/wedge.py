"""The plane beside weight space, where each point is a wall and the lines that work are a wedge."""

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.axes import even_steps
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, heading_over
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Arrow, Dots, Lines, Mark, Text
from site_builder.plot.plane import CLASSES
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.weight_space import (
    MOST_ARROWS,
    THROUGH_ORIGIN,
    Square,
    WeightSpace,
    allowed,
    cut,
)
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import sample, variant
from site_builder.words.sentences import say

MOST_POINTS = 100


@kind(
    say("wedge.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    only=THROUGH_ORIGIN | {"rule": ["plain"], "ties": ["wrong"]},
    controls="arrow",
    page=(720, 348),
    phone=(336, 560),
)
def wedge(layout: Layout, given: Perceptron) -> Drawing:
    run = variant(given)
    left, right = (box.inset(top=34) for box in layout.panels(1, 1))
    plane, space = Square(left, 1.12 * np.abs(run.seen).max()), WeightSpace(right, run)
    rows = sample(run.data, MOST_POINTS, run.options.seed)
    examples, spots = run.examples[rows, :2], plane.spots(run.seen[rows])
    walls = [space.square_to(example) for example in examples]
    works = space.spots(allowed(space.outline, run.examples[:, :2]))
    backdrop: list[Mark] = [
        *shading(space, examples),
        Lines(walls, "faint", 1, 0.7 if len(rows) < 40 else 0.3, name="walls"),
        Area([works], "goal", 0.28, name="wedge"),
        *plane.backdrop(),
        *space.backdrop(),
    ]
    key = f"wedge.wrong.{'all' if len(rows) == run.points else 'some'}"
    tallies = [say(key, wrong=wrong, points=len(rows)) for wrong in range(len(rows) + 1)]
    fate = "open" if len(works) else "shut"
    backdrop.append(heading_over(space.box, say(f"wedge.space.{fate}")))
    end = Dots(space.spots(space.walk[-1]), "ink", 16)
    labels = Labels(space.box, [*space.steps(0, run.corrections), end])
    if len(works):
        far = works[np.argsort(-np.hypot(*(works - space.origin).T))[:2]].mean(axis=0)
        x, y = far + 0.2 * (space.origin - far)
        labels.point_out((x, y), say("wedge.works"), "goal", "wedge")
    radius = 7 if len(rows) < 40 else 5
    points = [
        Dots(spots[run.data.labels[rows] == label], colour, radius, shape, name="points")
        for label, colour, shape in CLASSES
    ]
    counts = even_steps(run.corrections, MOST_ARROWS + 1)

    def shown(frame: Frame) -> list[Mark]:
        w = space.walk[counts[frame.step]]
        wrong = ~run.states.right(counts[frame.step])[rows]
        words = tallies[wrong.sum()] if w.any() else say("wedge.zero")
        wrong &= w.any()  # With no line yet, every ring and wall would be lit.
        tip = space.at(*w)
        twin = plane.at(*w * plane.reach / space.reach)
        return [
            Area([plane.spots(cut(plane.outline, w))[: 9 * w.any()]], "pink", 0.09, name="side"),
            Lines([plane.square_to(w)], "line", 3.5, name="line"),
            Dots(spots[wrong], "ring", radius + 6, "ring", name="wrong"),
            Lines([walls[row] for row in np.flatnonzero(wrong)], "ring", 1.5, name="crossed"),
            Arrow(plane.origin, twin, "ink", 3.5, name="twin"),
            Dots([tip], "ink", 16, name="handle"),
            Text((tip[0], tip[1] - 2), "w", "paper", align=0.5, bold=True, name="letter"),
            heading_over(plane.box, words)._replace(name="count"),
        ]

    def kept(step: int) -> list[Mark]:
        return space.steps(*counts[step - 1 : step + 1]) if step else []

    live = {"examples": examples, "spots": spots, "walls": walls, "tallies": tallies}
    live |= {"plane": [plane.box, plane.view], "space": [space.box, space.view]}
    return Drawing(
        say(f"wedge.alt.{fate}", count=run.corrections) + if_stopped(run),
        backdrop,
        [*points, *labels.marks],
        Timeline(len(counts), fps=max(1.5, len(counts) / 8)),
        kept,
        shown,
        live=live | {"walk": space.walk[counts]},
        counts=counts,
    )


def shading(space: WeightSpace, examples: Floats) -> list[Mark]:
    """The slices between the walls, each the greyer for every point that it gets wrong."""
    facing = np.arctan2(examples[:, 1], examples[:, 0])
    edges = np.unique((facing[:, None] + (np.pi / 2, -np.pi / 2)) % (2 * np.pi))
    slices: list[Mark] = []
    for start, end in zip(edges, [*edges[1:], edges[0] + 2 * np.pi], strict=True):
        angles = np.array([start + np.pi / 2, end - np.pi / 2, (start + end) / 2])
        first, second, middle = np.column_stack([np.cos(angles), np.sin(angles)])
        outline = space.spots(cut(cut(space.outline, first), second))
        if wrong := float((examples @ middle <= 0).mean()):
            slices.append(Area([outline], "muted", 0.3 * wrong, name="walls"))
    return slices
