"""The first homework of Learning From Data, as a plain NumPy loop: RUNS runs on POINTS points."""

import sys

import numpy as np

FRESH_POINTS = 1000


def main(runs: int, count: int) -> None:
    rng = np.random.default_rng(1)
    corrections, fresh_accuracy = [], []
    for _ in range(runs):
        (x1, y1), (x2, y2) = rng.uniform(-1, 1, (2, 2))
        target = np.array([y2 - y1, x1 - x2, x2 * y1 - x1 * y2])
        size = count + FRESH_POINTS
        every = np.column_stack([rng.uniform(-1, 1, (size, 2)), np.ones(size)])
        points, fresh = every[:count], every[count:]
        labels, weights, made = np.sign(points @ target), np.zeros(3), 0
        while len(wrong := np.flatnonzero(labels * (points @ weights) <= 0)):
            point = wrong[rng.integers(len(wrong))]
            weights += labels[point] * points[point]
            made += 1
        corrections.append(made)
        fresh_accuracy.append(np.mean(np.sign(fresh @ weights) == np.sign(fresh @ target)))
    print(np.mean(corrections), np.mean(fresh_accuracy))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
