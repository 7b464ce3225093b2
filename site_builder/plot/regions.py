"""Where each class is the guess, as outlines in a view's own units."""

from collections.abc import Iterable
from functools import cache, cached_property, reduce
from itertools import chain, pairwise
from operator import or_, sub
from typing import Any

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from site_builder.data.points import Floats, Indices, vectors_of
from site_builder.geometry.boundary import Conic, Point, View, conic_of
from site_builder.learners.history import State, Weights
from site_builder.plot.marks import Polyline

EDGE = 1.03  # Just outside the picture, so that a region's outline shows only between classes.
SQUARE = [(-EDGE, -EDGE), (EDGE, -EDGE), (EDGE, EDGE), (-EDGE, EDGE), (-EDGE, -EDGE)]
CELLS = 56  # Across a conic's picture.
COARSE, FINEST = 64, 512  # Cells across any other's. The finest are about a pixel wide.
CORNERS, NINE = (np.indices((size, size)).reshape(2, -1, 1) for size in (2, 3))
BELOW_ZERO = -1e-300  # A score of zero is neither class's.
Outlines = list[Polyline]


def regions(state: Weights, features: str, view: View) -> list[Outlines]:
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
    x, y = mesh(CELLS)
    terms = np.stack([x * x, x * y, y * y, x, y, np.ones_like(x)], axis=-1)
    return where_above_zero((terms @ np.transpose(leads)).min(axis=-1))


def where_above_zero(grid: Floats) -> Outlines:
    return filled(contours(grid), 0, np.inf) if grid.max() > 0 else []


def filled(tracer: Any, above: float, up_to: float) -> Outlines:
    return [
        spots[first:end]
        for spots, offsets in zip(*tracer.filled(above, up_to), strict=True)
        for first, end in pairwise(offsets)
    ]


def contours(grid: Floats) -> Any:
    from contourpy import contour_generator

    x, y = mesh(len(grid))
    return contour_generator(x, y, grid, fill_type="OuterOffset", line_type="Separate")


@cache
def mesh(nodes: int) -> tuple[Floats, ...]:
    return tuple(np.meshgrid(*[np.linspace(-EDGE, EDGE, nodes)] * 2))


class ScoreGrid:
    """Any state's scores over a view. Scoring is slow, so only cells on a boundary are split."""

    def __init__(self, state: State, features: str, view: View, shown: Floats) -> None:
        """It is made to agree with the state at the points `shown`, in the view's units."""
        self.state, self.features, self.view = state, features, view
        nodes = np.indices((COARSE + 1, COARSE + 1)).reshape(2, -1)
        scores = self.scores(np.vstack([spots_of(nodes[0], nodes[1], COARSE), shown]))
        grid, truth = np.hsplit(scores, [nodes.shape[1]])
        self.grid = grid.reshape(-1, COARSE + 1, COARSE + 1)  # By score, row and column.
        self.known = np.ones(self.grid.shape[1:], bool)
        smooth = False
        while True:
            cells = self.grid.shape[1] - 1
            (columns, rows), (across, up) = np.divmod((shown.T + EDGE) / (2 * EDGE) * cells, 1)
            rows, columns = rows.astype(np.intp), columns.astype(np.intp)
            corners = self.grid[:, rows + CORNERS[0], columns + CORNERS[1]]
            shares = np.where(CORNERS[0], up, 1 - up) * np.where(CORNERS[1], across, 1 - across)
            lost = guess((corners * shares).sum(axis=1)) != guess(truth)
            if cells == FINEST:  # Where scores jump, only a whole cell is sure to hold its point.
                lost = (guess(corners) != guess(truth)).any(axis=0)
            rows, columns = rows[lost], columns[lost]
            if cells == FINEST or (smooth and not lost.any()):
                break
            mixed = mixed_cells(guess(self.grid))
            mixed[rows, columns] = True
            if not mixed.any():
                break
            smooth = self.split(*np.nonzero(mixed)) * FINEST / cells < 0.6
        self.grid[:, rows + CORNERS[0], columns + CORNERS[1]] = truth[:, None, lost]

    def scores(self, spots: Floats) -> Floats:
        vectors = vectors_of(spots * self.view[2:] + self.view[:2], self.features)
        return np.atleast_2d(self.state.scores(vectors).T)

    def split(self, rows: Indices, columns: Indices) -> float:
        """Halves every cell, and scores these. Says how far the boundary moves, in old cells."""
        self.grid, known = doubled(doubled(self.grid, 1), 2), self.known
        self.known = np.zeros(self.grid.shape[1:], bool)
        block = 2 * rows + NINE[0], 2 * columns + NINE[1]
        self.known[block], self.known[::2, ::2] = True, self.known[::2, ::2] | known
        new = self.known.copy()
        new[::2, ::2] &= ~known
        expected, (rows, columns) = self.grid[:, *block], np.nonzero(new)
        self.grid[:, rows, columns] = self.scores(spots_of(rows, columns, len(new) - 1))
        found = self.grid[:, *block]
        errors = np.abs(found - expected).max(axis=(0, 1)) / (
            np.ptp(found, axis=1).max(axis=0) + 1e-300
        )
        return float(np.quantile(errors, 0.9))

    @cached_property
    def tracer(self) -> Any:
        """Of two classes: making one takes as long as using it."""
        return contours(self.grid[0])

    @cached_property
    def regions(self) -> list[Outlines]:
        grid = self.grid
        if len(grid) == 1:
            sides = (-np.inf, BELOW_ZERO), (0, np.inf)
            return [simplified(filled(self.tracer, *side)) for side in sides]
        second, first = grid[0] * 0 - np.inf, grid[0]
        for scores in grid[1:]:
            second, first = np.maximum(second, np.minimum(first, scores)), np.maximum(first, scores)
        leads = (own - np.where(own == first, second, first) for own in grid)
        return [simplified(where_above_zero(lead)) for lead in leads]

    @cached_property
    def boundary(self) -> Outlines:
        if len(self.grid) > 1:
            return [*chain(*self.regions)]
        if self.grid.min() >= 0:
            return []
        is_blank = np.count_nonzero(self.grid == 0) > 0.01 * self.grid.size
        levels = (0, BELOW_ZERO) if is_blank else (0,)  # A blank stretch has two edges.
        return simplified(chain(*map(self.tracer.lines, levels)))


def spots_of(rows: Indices, columns: Indices, cells: int) -> Floats:
    return np.column_stack([columns, rows]) * (2 * EDGE / cells) - EDGE


def guess(scores: Floats) -> NDArray[Any]:
    return np.asarray(np.sign(scores[0]) if len(scores) == 1 else scores.argmax(axis=0))


def mixed_cells(guesses: NDArray[Any]) -> NDArray[np.bool_]:
    first = guesses[:-1, :-1]
    others = guesses[1:, :-1], guesses[:-1, 1:], guesses[1:, 1:]
    return np.asarray(reduce(or_, (first != other for other in others)))


def doubled(grid: Floats, axis: int) -> Floats:
    """With the mean of each two neighbours put between them."""
    old = grid.swapaxes(0, axis)
    new = np.empty([2 * size - 1 if k == axis else size for k, size in enumerate(grid.shape)])
    new.swapaxes(0, axis)[::2], new.swapaxes(0, axis)[1::2] = old, (old[:-1] + old[1:]) / 2
    return new


def simplified(outlines: Iterable[ArrayLike]) -> Outlines:
    """Without the spots that lie in line with their neighbours, to a small part of a pixel."""
    paths = (Path(np.multiply(outline, FINEST / 2)) for outline in outlines)
    kept = (np.asarray(path.cleaned(simplify=True).vertices)[:-1] / (FINEST / 2) for path in paths)
    return [*kept]
