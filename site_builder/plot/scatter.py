"""Points as dots: never too many, and never one class hidden under another."""

import numpy as np

from site_builder.data.points import Floats, Indices
from site_builder.data.randomness import HOLD_OUT, permutations
from site_builder.plot.marks import STYLES, Dots, Mark

FEW, MOST_DOTS = 1000, 5000
DEPTHS = 6
COVERED = 0.7  # Of a radius: a dot this near to another hides most of it.


def thinned(spots: Floats, classes: Indices, most: int = MOST_DOTS) -> Indices:
    """Which points to draw. A sample shows where they crowd, and one to a cell keeps the strays."""
    if len(spots) <= most:
        return np.arange(len(spots))
    order, cell = permutations(0, HOLD_OUT, len(spots))[0], 2.0
    while len(strays := order[first_in_cells(spots[order] // cell, classes[order])]) > most // 2:
        cell *= 1.5
    return np.union1d(strays, order[: most - len(strays)])


def first_in_cells(cells: Floats, classes: Indices) -> Indices:
    keys = cells[:, 0] + 1j * (cells[:, 1] * (classes.max() + 1) + classes)
    return np.unique(keys, return_index=True)[1]


def scatter(
    spots: Floats, classes: Indices, radius: float, colour: str = "", name: str = ""
) -> list[Mark]:
    """Where classes mix, the rarer is painted over the commoner, which grows if it is covered."""
    if len(spots) > FEW:  # Of those on one pixel, one will do. That bounds the pairs of neighbours.
        apart = np.sort(first_in_cells(spots // 1, classes))
        spots, classes = spots[apart], classes[apart]
    a, b, distance = neighbours(spots, 2 * radius)
    same = classes[a] == classes[b]
    own_share = np.bincount(a[same], minlength=len(spots)) / np.bincount(a, minlength=len(spots))
    layer = np.ceil((1 - own_share) * DEPTHS).astype(np.intp) * len(STYLES) + classes
    hiding = ~same & (distance < COVERED * radius) & (layer[b] > layer[a])
    covers = np.zeros((len(spots), len(STYLES)), bool)
    covers[a[hiding], classes[b[hiding]]] = True
    growth = covers.sum(axis=1)
    order = layer - growth * (layer.max(initial=0) + 1)  # The largest go first.
    marks: list[Mark] = []
    for each in np.unique(order):
        chosen = np.flatnonzero(order == each)
        own, shape = STYLES[classes[chosen[0]]]
        size = radius * (1 + 0.8 * growth[chosen[0]])
        marks.append(Dots(spots[chosen], colour or own, size, shape, name))
    return marks


def by_class(spots: Floats, classes: Indices, radius: float, name: str) -> list[Dots]:
    """One mark to a class, for dots that move or that the page's script moves."""
    styles = ((classes == each, *STYLES[each]) for each in np.unique(classes))
    return [Dots(spots[own], colour, radius, shape, name) for own, colour, shape in styles]


def neighbours(spots: Floats, reach: float) -> tuple[Indices, Indices, Floats]:
    """Every pair within reach, each spot with itself included, and their distance."""
    places = spots[:, 0] + 1j * spots[:, 1]
    order = np.argsort(places)
    across = spots[order, 0]
    found = [(order[:0], order[:0], across[:0])]
    for first in range(0, len(spots), 256):
        part = order[first : first + 256]
        low, high = np.searchsorted(across, [across[first] - reach, spots[part[-1], 0] + reach])
        near = order[low:high]
        distance = np.abs(places[part, None] - places[near])
        rows, columns = np.nonzero(distance < reach)
        found.append((part[rows], near[columns], distance[rows, columns]))
    a, b, distance = map(np.concatenate, zip(*found, strict=True))
    return a, b, distance
