"""What the perceptron sees of a point: its columns, any added features, and a 1 for the bias."""

import numpy as np

from site_builder.learning.points import Floats

# Each added feature, as how much it holds of x², x·y and y².
FEATURES: dict[str, dict[str, tuple[int, int, int]]] = {
    "plain": {},
    "product": {"x·y": (0, 1, 0)},
    "radius": {"x²+y²": (1, 0, 1)},
    "quadratic": {"x²": (1, 0, 0), "x·y": (0, 1, 0), "y²": (0, 0, 1)},
}


def vectors_of(values: Floats, features: str) -> Floats:
    x, y = values[:, 0], values[:, 1]
    added = [a * x * x + b * x * y + c * y * y for a, b, c in FEATURES[features].values()]
    return np.column_stack([values, *added, np.ones(len(values))])
