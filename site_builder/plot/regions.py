"""Where each class is the guess, as outlines in a view's own units."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, reduce
from itertools import chain, pairwise
from operator import or_, sub
from typing import Any, cast

import numpy as np
from matplotlib.path import Path
from numpy.typing import ArrayLike, NDArray

from site_builder.data.points import Floats, Indices, for_each_class, vectors_of
from site_builder.geometry.boundary import Conic, Point, View, boundary, conic_of
from site_builder.learners.history import State, Weights
from site_builder.plot.marks import Polyline

EDGE = 1.03  # Just outside the picture, so that a region's outline shows only between classes.
SQUARE = [(-EDGE, -EDGE), (EDGE, -EDGE), (EDGE, EDGE), (-EDGE, EDGE), (-EDGE, -EDGE)]
CELLS = 56  # Across a conic's picture.
COARSE, FINEST = 64, 512  # Cells across any other's. The finest are about a pixel wide.
CORNERS, NINE = (np.indices((size, size)).reshape(2, -1, 1) for size in (2, 3))
NODES = np.indices((COARSE + 1,) * 2)[::-1].reshape(2, -1) * (2 * EDGE / COARSE) - EDGE
Outlines = list[Polyline]


def one_conic(state: State, features: str, view: View) -> Conic | None:
    """Its whole boundary, if it is one set of weights."""
    if isinstance(state, Weights) and state.vector.ndim == 1:
        return conic_of(state.vector.tolist(), features, view)
    return None


def borders(state: Weights, features: str, view: View) -> Sequence[Polyline]:
    """Between the classes: one boundary for two, and the outline of each region for more."""
    conic = one_conic(state, features, view)
    return boundary(conic) if conic else [*chain(*regions(state, features, view))]


def regions(state: Weights, features: str, view: View) -> list[Outlines]:
    """A class to an entry. Where the highest scores tie, no class has the spot."""
    rows = for_each_class(np.atleast_2d(state.vector))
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
    from contourpy import contour_generator

    if grid.max() <= 0:
        return []
    x, y = mesh(len(grid))
    tracer = contour_generator(x, y, grid, fill_type="ChunkCombinedOffset")
    [spots], [offsets] = cast(Any, tracer.filled(0, np.inf))
    return [spots[first:end] for first, end in pairwise(offsets)]


@cache
def mesh(nodes: int) -> tuple[Floats, ...]:
    return tuple(np.meshgrid(*[np.linspace(-EDGE, EDGE, nodes)] * 2))


class ScoreGrid:
    """Any state's scores over a view. Scoring is slow, so only cells on a boundary are split."""

    def __init__(self, state: State, features: str, view: View, shown: Floats) -> None:
        """It is made to agree with the state at the points `shown`, in the view's units."""
        self.state, self.features, self.view = state, features, view
        scores = self.scores(np.hstack([NODES, shown.T]))
        grid, truth = np.hsplit(scores, [NODES.shape[1]])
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
            smooth = self.split(*places_of(mixed)) * FINEST / cells < 0.6
        self.grid[:, rows + CORNERS[0], columns + CORNERS[1]] = truth[:, None, lost]

    def scores(self, spots: Floats) -> Floats:
        """Of a row of x and a row of y."""
        vectors = vectors_of(spots.T * self.view[2:] + self.view[:2], self.features)
        return np.atleast_2d(self.state.scores(vectors).T)

    def split(self, rows: Indices, columns: Indices) -> float:
        """Halves every cell, and scores these. Says how far the boundary moves, in old cells."""
        self.grid, known = doubled(doubled(self.grid, 1), 2), self.known
        self.known = np.zeros(self.grid.shape[1:], bool)
        block = 2 * rows + NINE[0], 2 * columns + NINE[1]
        self.known[block], self.known[::2, ::2] = True, self.known[::2, ::2] | known
        new = self.known.copy()
        new[::2, ::2] &= ~known
        expected, (rows, columns) = self.grid[:, *block], places_of(new)
        self.grid[:, rows, columns] = self.scores(spots_of(rows, columns, len(new) - 1))
        found = self.grid[:, *block]
        errors = np.abs(found - expected).max(axis=(0, 1)) / (
            np.ptp(found, axis=1).max(axis=0) + 1e-300
        )
        return float(np.sort(errors)[int(0.9 * len(errors))])

    @cached_property
    def regions(self) -> list[Outlines]:
        """A score of zero is neither class's."""
        if len(grid := self.grid) == 1:
            pink = simplified(where_above_zero(grid[0]))
            if grid.all() and grid.min() < 0:  # Then all the rest is violet.
                return [[np.array(SQUARE), *(outline[::-1] for outline in pink)], pink]
            return [simplified(where_above_zero(-grid[0])), pink]
        second, first = grid[0] * 0 - np.inf, grid[0]
        for scores in grid[1:]:
            second, first = np.maximum(second, np.minimum(first, scores)), np.maximum(first, scores)
        leads = (own - np.where(own == first, second, first) for own in grid)
        return [simplified(where_above_zero(lead)) for lead in leads]

    @cached_property
    def boundary(self) -> Outlines:
        if len(self.grid) > 1:
            return [*chain(*self.regions)]
        violet, pink = self.regions
        is_blank = np.count_nonzero(self.grid == 0) > 0.01 * self.grid.size
        edges = pink + violet if is_blank else pink if violet else []  # A blank stretch has two.
        return [piece for outline in edges for piece in inner_parts(outline)]


def inner_parts(outline: Polyline) -> Iterator[Floats]:
    """Those that do not run along the edge of the square."""
    spots = np.asarray(outline)
    sides = np.trunc(spots / (EDGE - 1e-9))
    cuts = np.flatnonzero((sides[:-1] * sides[1:] > 0).any(axis=1)) + 1
    parts = np.split(spots, cuts)
    if len(cuts):  # It is closed, so its end goes on at its start.
        parts[0] = np.vstack([parts.pop()[:-1], parts[0]])
    return (part for part in parts if len(part) > 1)


def spots_of(rows: Indices, columns: Indices, cells: int) -> Floats:
    return np.array([columns, rows]) * (2 * EDGE / cells) - EDGE


def places_of(chosen: NDArray[np.bool_]) -> tuple[Indices, Indices]:
    """As `nonzero` gives them, but several times as fast."""
    return np.divmod(np.flatnonzero(chosen), chosen.shape[1])


def guess(scores: Floats) -> NDArray[Any]:
    if len(scores) > 1:
        return np.asarray(scores.argmax(axis=0))
    return np.asarray(np.subtract(scores[0] > 0, scores[0] < 0, dtype=np.int8))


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
