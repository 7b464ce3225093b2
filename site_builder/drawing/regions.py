"""Where each class is the guess, as outlines in a view's own units."""

from functools import reduce
from itertools import pairwise

import numpy as np

from site_builder.learning.boundary import Conic, Point, View, conic_of
from site_builder.learning.points import Floats
from site_builder.learning.states import State

EDGE = 1.03  # Just outside the picture, so that a region's outline shows only between classes.
SQUARE = [(-EDGE, -EDGE), (EDGE, -EDGE), (EDGE, EDGE), (-EDGE, EDGE), (-EDGE, -EDGE)]
CELLS = 56
Outlines = list[list[Point]]


def regions(state: State, features: str, view: View) -> list[Outlines]:
    """A class to an entry. Where the highest scores tie, no class has the spot."""
    rows = state.vector if state.vector.ndim > 1 else [-state.vector, state.vector]
    sums = np.array([conic_of(row.tolist(), features, view) for row in rows])
    leads = [own - np.delete(sums, place, axis=0) for place, own in enumerate(sums)]
    return [*map(straight if features == "plain" else curved, leads)]


def straight(leads: Floats) -> Outlines:
    outline = reduce(where_positive, (Conic(*lead) for lead in leads.tolist()), SQUARE)
    return [outline] if outline else []


def where_positive(outline: list[Point], lead: Conic) -> list[Point]:
    kept = []
    for (ax, ay), (bx, by) in pairwise(outline):
        a, b = (lead.x * x + lead.y * y + lead.one for x, y in ((ax, ay), (bx, by)))
        if a > 0:
            kept.append((ax, ay))
        if (a > 0) != (b > 0):
            kept.append((ax + (bx - ax) * a / (a - b), ay + (by - ay) * a / (a - b)))
    return kept + kept[:1]


def curved(leads: Floats) -> Outlines:
    from contourpy import FillType, contour_generator

    x, y = np.meshgrid(*[np.linspace(-EDGE, EDGE, CELLS)] * 2)
    least = (np.stack([x * x, x * y, y * y, x, y, np.ones_like(x)], axis=-1) @ leads.T).min(axis=-1)
    if least.max() <= 0:
        return []
    filled = contour_generator(x, y, least, fill_type=FillType.OuterOffset).filled(0, np.inf)
    return [
        [(across, up) for across, up in spots[first:end].tolist()]
        for spots, offsets in zip(*filled, strict=True)
        for first, end in pairwise(offsets)
    ]
