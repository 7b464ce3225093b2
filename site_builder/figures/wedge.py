"""The plane beside weight space, where each point is a wall and the lines that work are a wedge."""

from collections.abc import Iterator

import numpy as np
from matplotlib.path import Path

from site_builder.data.points import Floats
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.drawing import Drawing, nothing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, extent
from site_builder.plot.layout import Layout
from site_builder.plot.marks import STYLES, Area, Arrow, Dots, Lines, Mark, right_angle
from site_builder.plot.scatter import by_class
from site_builder.plot.text import heading_over
from site_builder.plot.timeline import Frame
from site_builder.plot.weight_space import THROUGH_ORIGIN, Square, WeightSpace, allowed, cut, handle
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import sample, variant
from site_builder.values import Option
from site_builder.words.sentences import say

MOST_POINTS = 100
FEW = 3  # Walls that can be told apart by their points' colours.


@kind(
    say("wedge.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    only=THROUGH_ORIGIN | {"rule": ["plain"], "ties": ["wrong"]},
    options={
        "walls": Option("integer", "Show only this many points, and their walls.", 1, MOST_POINTS)
    },
    controls="arrow",
    page=(672, 356),
    phone=(336, 192),
    beside=(532, 288),
)
def wedge(layout: Layout, given: Perceptron, walls: int | None = None) -> Drawing:
    run = variant(given)
    left, right = (box.inset(top=34) for box in layout.panels(1, 1))
    plane, space = Square(left, 1.12 * np.abs(run.seen).max()), WeightSpace(right, run)
    rows = telling_rows(run, walls)
    examples, spots = run.examples[rows, :2], plane.spots(run.seen[rows])
    lines = [space.square_to(example) for example in examples]
    works = space.spots(allowed(space.outline, examples if walls else run.examples[:, :2]))
    partial = bool(walls) and len(rows) < run.points  # The walk would make no sense among them.
    few = len(rows) <= FEW
    backdrop: list[Mark] = [
        *shading(space, examples),
        Lines(lines, "faint", 1, 0.7 if len(rows) < 40 else 0.3, name="walls"),
        Area([works], "goal", 0.28, name="wedge"),
        *(own_walls(plane, space, rows) if few else []),
        *plane.backdrop(),
        *space.backdrop(),
    ]
    key = f"wedge.wrong.{'all' if walls or len(rows) == run.points else 'some'}"
    tallies = [say(key, wrong=wrong, points=len(rows)) for wrong in range(len(rows) + 1)]
    fate = "open" if len(works) else "shut"
    backdrop.append(heading_over(space.box.inset(right=-4), say(f"wedge.space.{fate}")))
    walk = [] if partial else space.steps(0, run.corrections)
    end = Dots(space.spots(space.walk[-1]), "ink", 16)
    avoided = [*walk, end, Lines(lines if few else [], "ink", 4)]
    name = name_of_wedge(space, works, avoided, few) if len(works) else []
    radius = 10 if few else 7 if len(rows) < 40 else 5
    points, counts = by_class(spots, run.data.class_of[rows], radius, "points"), space.counts

    def shown(frame: Frame) -> list[Mark]:
        w = space.walk[counts[frame.step]]
        wrong = ~run.states.right(counts[frame.step])[rows]
        words = tallies[wrong.sum()] if w.any() else say("wedge.zero")
        wrong &= w.any()  # With no line yet, every ring and wall would be lit.
        twin = plane.at(*w * plane.reach / space.reach)
        return [
            Area([plane.spots(cut(plane.outline, w))], "pink", 0.09, name="side"),
            Lines([plane.square_to(w)], "line", 3.5, name="line"),
            Dots(spots[wrong], "ring", radius + 6, "ring", name="wrong"),
            Lines([lines[row] for row in np.flatnonzero(wrong)], "ring", 1.5, name="crossed"),
            Arrow(plane.origin, twin, "ink", 3.5, name="twin"),
            *handle(space.at(*w)),
            heading_over(plane.box, words)._replace(name="count"),
        ]

    live = space.live(examples)
    live["wedge"] = {"spots": spots, "walls": lines, "tallies": tallies, "plane": plane.box}
    return Drawing(
        say("wedge.alt.few", count=len(rows))
        if partial
        else say(f"wedge.alt.{fate}", count=run.corrections) + if_stopped(run),
        backdrop,
        [*points, *name],
        space.timeline,
        nothing if partial else space.kept,
        shown,
        live=live,
        counts=counts,
    )


def name_of_wedge(space: WeightSpace, works: Floats, avoided: list[Mark], few: bool) -> list[Mark]:
    """Within it, if few walls leave the room. Or else apart, with a line that leads there."""
    text, labels = say("wedge.works"), Labels(space.box, avoided)
    far = works[np.argsort(-np.hypot(*(works - space.origin).T))[:2]].mean(axis=0)
    target = far + 0.2 * (space.origin - far)
    if few:
        spots = (works + 2 * works.mean(axis=0)) / 3
        label = labels.placed(spots, text, "goal", "wedge", gap=0)
        if Path(works).contains_points(extent(label).inset(2, 2, 2, 2).corners).all():
            return [label]
        target = spots[np.hypot(*(spots - space.spots(space.walk[-1])).T).argmax()]
    labels.point_out(target, text, "goal", "wedge")
    return labels.marks


def telling_rows(run: Perceptron, most: int | None) -> list[int]:
    """If only a few, then from each class and each side of w by turns, so that each wall tells."""
    left = sample(run.data, MOST_POINTS, run.options.seed)
    if not most:
        return left
    examples, w = run.examples[:, :2] @ [1, 1j], run.answer.vector[:2] @ [1, 1j]
    angles, rows = np.angle(examples * np.conj(w or 1)), []
    for k in range(min(most, len(left))):
        side = (-1) ** k
        misfit = np.abs(angles - side * (0.55 + 0.1 * (k // 2))) + 9 * (run.data.labels != side)
        rows.append(left.pop(int(misfit[left].argmin())))
    return rows


def own_walls(plane: Square, space: WeightSpace, rows: list[int]) -> Iterator[Mark]:
    """Each in its point's colour, and square to that point's direction."""
    for row in rows:
        point, colour = space.run.seen[row], STYLES[space.run.data.class_of[row]][0]
        if point.any():
            wall, way = space.square_to(point), space.at(*point * space.reach / plane.reach)
            rays = [plane.origin, plane.at(*point)], [space.origin, way]
            yield Lines(rays, colour, 2, dashed=True, name="walls")
            yield Lines([right_angle(space.origin, wall[0], way)], colour, 1.5, name="walls")
            yield Lines([wall], colour, 3.5, name="walls")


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
