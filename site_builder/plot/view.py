"""Which part of the plane a figure shows: enough for its points, and for most of its lines."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from site_builder.data.points import Floats
from site_builder.geometry.boundary import View, view_of
from site_builder.learners.run import Run
from site_builder.options import GENERATORS
from site_builder.plot.kinds import Window

GENERATED_VIEW = View(0, 0, 2.15, 2.15)
# How far a view may reach past the points, in their own span. Any further, and they are a speck.
FURTHER = 0, 0.15, 0.3, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25
WORTH = 0.25  # The share of the lines that must come into sight, for a view e times the area.
MOST_LINES = 100  # That are weighed.


def has_fixed_view(run: Run) -> bool:
    """Points that are made at random all get the same view, as in the playground."""
    generator = GENERATORS.get(run.options.points)
    return bool(generator and generator.takes_count and not run.options.standardize)


def view_for(
    run: Run, window: Window | None = None, with_origin: bool = True, spots: Floats | None = None
) -> View:
    """In the units that the learner sees. Real data fills it; made-up points keep their origin."""
    if window:
        corners = run.scale.apply(np.array([window[::2], window[1::2]]))
        return View(*corners.mean(axis=0).tolist(), *(np.ptp(corners, axis=0) / 2).tolist())
    generator = GENERATORS.get(run.options.points)
    if generator and has_fixed_view(run):
        return View(*(side * generator.reach / 2 for side in GENERATED_VIEW))
    spots = run.seen if spots is None else spots
    (left, low), (right, high) = spots.min(axis=0).tolist(), spots.max(axis=0).tolist()
    square = bool(generator) or is_on_graph_paper(run)
    return view_of((left, low), (right, high), square, with_origin and bool(generator))


def is_on_graph_paper(run: Run) -> bool:
    """Like columns, near their origin, as in a textbook. Equal scales keep their angles true."""
    low, spans = run.seen.min(axis=0), np.ptp(run.seen, axis=0)
    near = np.maximum(low, -low - spans) <= spans
    return bool(not run.options.standardize and spans.max() <= 2 * spans.min() and near.all())


def widened(run: Run, spots: Floats, counts: Sequence[int]) -> Floats:
    """These spots, and two more that bring in the lines after these counts of corrections."""
    low, span = spots.min(axis=0), np.ptp(spots, axis=0)
    if run.boundary != "line" or not run.has_line or has_fixed_view(run) or not span.all():
        return spots
    vectors = run.states.vectors[[*counts[:: len(counts) // MOST_LINES | 1]]].astype(float)
    vectors = vectors[vectors[:, :2].any(axis=1)]
    pairs = np.array([pair for pair in product(FURTHER, repeat=2) if sum(pair) <= FURTHER[-1]])
    # Every view, by how far it reaches below the points and above them on each axis.
    below, above = pairs[np.indices((len(pairs), len(pairs))).reshape(2, -1)].T
    growth = 1 + below + above
    centres, halves = low + span * (growth / 2 - below), span * growth / 2
    # A line that only cuts a corner does not count.
    scores, slopes = centres @ vectors[:, :2].T + vectors[:, 2], np.abs(vectors[:, :2]).T
    gain = (np.abs(scores) < 0.88 * halves @ slopes).sum(axis=1) / max(1, len(vectors))
    view, area = view_for(run), growth.prod(axis=1)
    if square := view.half_width == view.half_height:  # Then its longer side sets the scale.
        area = halves.max(axis=1) ** 1.6 * area**0.2
    # With no bias, w stands on the origin. On equal scales it is only good to see.
    gain += (np.abs(centres) < 0.8 * halves).all(axis=1) * (0.1 * square if run.options.bias else 1)
    best = (gain - WORTH * np.log(area)).argmax()
    return np.vstack([spots, low - span * below[best], low + span * (1 + above[best])])
