"""Keeping a run's lines in sight: the view that holds them, and a pointer to one that is not."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from site_builder.data.points import Floats
from site_builder.geometry.boundary import conic_of
from site_builder.learners.history import State, Weights
from site_builder.learners.run import Run
from site_builder.plot.labels import Labels
from site_builder.plot.marks import TEXT, Arrow, Mark
from site_builder.plot.plane import Plane, has_fixed_view, view_for
from site_builder.plot.typeface import text_width
from site_builder.words.sentences import say

# How far a view may reach past the points, in their own span. Any further, and they are a speck.
FURTHER = 0, 0.15, 0.3, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25
WORTH = 0.25  # The share of the lines that must come into sight, for a view e times the area.
MOST_LINES = 100  # That are weighed.


def widened(run: Run, spots: Floats, counts: Sequence[int]) -> Floats:
    """These spots, and two more that bring in the lines after these counts of corrections."""
    low, span = spots.min(axis=0), np.ptp(spots, axis=0)
    if run.boundary != "line" or run.data.many or has_fixed_view(run) or not span.all():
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


def way_to(plane: Plane, state: State) -> tuple[int, int]:
    """Across and down, the edge or the corner beyond which a line lies. Else (0, 0)."""
    if plane.run.boundary != "line" or not isinstance(state, Weights) or state.vector.ndim > 1:
        return 0, 0
    line = conic_of(state.vector.tolist(), "plain", plane.view)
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


def notice(plane: Plane, text: str, avoided: list[Mark]) -> list[Mark]:
    """Along the top or the bottom, if there is room."""
    box = plane.box.inset(10, 10, 10, 10)
    if text_width(text, TEXT, bold=True) > box.width:
        return []
    spots = [box.at(across, down) for down in (0, 1) for across in (0.5, 0, 1)]
    return [Labels(box, avoided).add(spots, text, "line-text", gap=0)]
