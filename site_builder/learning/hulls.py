"""The two classes as convex shapes: their outlines, and the widest line between them."""

from typing import NamedTuple

import numpy as np

from site_builder.learning.margin import shortest
from site_builder.learning.points import Floats, dot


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


def shared_point(examples: Floats, witness: dict[int, float]) -> tuple[float, float]:
    """The point in both hulls that a proof of no separator names."""
    x = y = weight = 0.0
    for index, share in witness.items():
        if examples[index, -1] > 0:
            x, y = x + share * examples[index, 0], y + share * examples[index, 1]
            weight += share
    return float(x / weight), float(y / weight)


def widest_line(examples: Floats) -> Widest | None:
    """The separator farthest from every point. Unlike Novikoff's, its bias is free."""
    pink, violet = examples[examples[:, -1] > 0, :-1], -examples[examples[:, -1] < 0, :-1]

    def worst(normal: Floats) -> tuple[int, Floats]:
        low, high = int(dot(pink, normal).argmin()), int(dot(violet, normal).argmax())
        return low * len(violet) + high, pink[low] - violet[high]

    normal = shortest(worst, np.ptp(np.vstack([pink, violet]), axis=0)).separator
    if normal is None:
        return None
    normal = normal / np.sqrt(dot(normal, normal))
    low, high = dot(pink, normal).min(), dot(violet, normal).max()
    return Widest(np.append(normal, -(low + high) / 2), float(low - high) / 2)
