"""The two classes as convex shapes: their outlines, and the widest line between them."""

import math
from typing import NamedTuple

import numpy as np

from site_builder.data.points import Floats
from site_builder.geometry.exact import Exact
from site_builder.geometry.margin import separate


class Widest(NamedTuple):
    weights: Floats  # Of unit length, then the bias.
    margin: float


def hull(values: Floats) -> list[tuple[float, float]]:
    """The outline of some points, by Andrew's monotone chain."""
    spots = sorted({(x, y) for x, y in values.tolist()})

    def chain(ordered: list[tuple[float, float]]) -> list[tuple[float, float]]:
        kept: list[tuple[float, float]] = []
        for x, y in ordered:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append((x, y))
        return kept[:-1]

    return chain(spots) + chain(spots[::-1]) or spots


def shared_point(values: Floats, labels: Floats, witness: dict[int, float]) -> tuple[float, float]:
    """The point in both hulls that a proof of no separator names."""
    x = y = weight = 0.0
    for index, share in witness.items():
        if labels[index] > 0:
            x, y = x + share * values[index, 0], y + share * values[index, 1]
            weight += share
    return float(x / weight), float(y / weight)


def widest_line(examples: Exact) -> Widest | None:
    """The separator farthest from every point. Unlike Novikoff's, its bias is free.

    The bias is the last weight. On a huge input it is so small that it adds nothing to the length.
    """
    factors = np.ones(len(examples.sizes))
    factors[-1] = math.ldexp(1, 32 + math.frexp(examples.sizes.max())[1])
    (separator, _), margin = separate(examples.times(factors))
    return None if separator is None else Widest(separator * factors * margin, margin)
