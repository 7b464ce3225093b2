"""Where each class is the guess, as outlines in a view's own units."""

from functools import reduce
from itertools import pairwise
from operator import sub

import numpy as np

from site_builder.geometry.boundary import Conic, Point, View, conic_of
from site_builder.learners.history import State

EDGE = 1.03  # Just outside the picture, so that a region's outline shows only between classes.
SQUARE = [(-EDGE, -EDGE), (EDGE, -EDGE), (EDGE, EDGE), (-EDGE, EDGE), (-EDGE, -EDGE)]
CELLS = 56
Outlines = list[list[Point]]


def regions(state: State, features: str, view: View) -> list[Outlines]:
    """A class to an entry. Where the highest scores tie, no class has the spot."""
    rows = state.vector if state.vector.ndim > 1 else [-state.vector, state.vector]
    sums = [conic_of(row.tolist(), features, view) for row in rows]
    leads = [[Conic(*map(sub, own, other)) for other in sums if other is not own] for own in sums]
    return [*map(straight if features == "plain" else curved, leads)]


def straight(leads: list[Conic]) -> Outlines:
    outline = reduce(where_positive, leads, SQUARE)
    return [outline] if outline else []


def where_positive(outline: list[Point], lead: Conic) -> list[Point]:
    kept = []
    for (ax, ay), (bx, by) in pairwise(outline):
        a, b = lead.x * ax + lead.y * ay + lead.one, lead.x * bx + lead.y * by + lead.one
        if a > 0:
            kept.append((ax, ay))
        if (a > 0) != (b > 0):
            kept.append((ax + (bx - ax) * a / (a - b), ay + (by - ay) * a / (a - b)))
    return kept + kept[:1]


def curved(leads: list[Conic]) -> Outlines:
    from contourpy import FillType, contour_generator

    x, y = np.meshgrid(*[np.linspace(-EDGE, EDGE, CELLS)] * 2)
    terms = np.stack([x * x, x * y, y * y, x, y, np.ones_like(x)], axis=-1)
    least = (terms @ np.transpose(leads)).min(axis=-1)
    if least.max() <= 0:
        return []
    filled = contour_generator(x, y, least, fill_type=FillType.OuterOffset).filled(0, np.inf)
    return [
        [(across, up) for across, up in spots[first:end].tolist()]
        for spots, offsets in zip(*filled, strict=True)
        for first, end in pairwise(offsets)
    ]
