from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from site_builder.learning.boundary import View, boundary, conic_of, gradient
from site_builder.learning.features import vectors_of
from site_builder.learning.hulls import shared_point
from site_builder.learning.margin import geometry_of

cells = st.integers(-4, 4)
point_sets = st.lists(st.tuples(cells, cells, st.sampled_from([-1, 1])), min_size=2, max_size=8)
UNITS = [
    (Fraction(1, 10), Fraction(1, 10), 0),
    (Fraction(1, 10**9), Fraction(1, 10**9), 0),
    (10**12, 10**12, 0),
    (Fraction(1, 10**9), 10**12, 0),
    (Fraction(1, 10), 1, 2000),
    (1, 1, 10**12),
]


def exact_shortest(examples):
    """‖u‖² by trying every set of up to three examples as the support, in fractions."""
    best = None
    for size in (1, 2, 3):
        for support in combinations(examples, size):
            rows = [
                [sum(a * b for a, b in zip(p, q, strict=True)) for q in support] + [Fraction(1)]
                for p in support
            ]
            for k in range(size):
                if not rows[k][k]:
                    break
                pivot = rows[k] = [value / Fraction(rows[k][k]) for value in rows[k]]
                rows = [
                    r if r is pivot else [a - r[k] * b for a, b in zip(r, pivot, strict=True)]
                    for r in rows
                ]
            else:
                u = [
                    sum(row[-1] * p[k] for row, p in zip(rows, support, strict=True))
                    for k in range(3)
                ]
                if all(sum(a * b for a, b in zip(u, p, strict=True)) >= 1 for p in examples):
                    best = min(best or np.inf, sum(value * value for value in u))
    return best


@pytest.mark.parametrize(("across", "up", "offset"), UNITS)
@given(point_sets)
def test_the_verdict_and_margin_match_exact_arithmetic(across, up, offset, points):
    assume({label for *_, label in points} == {-1, 1})
    examples = [(t * (x * across + offset), t * y * up, t) for x, y, t in points]
    exact = exact_shortest(examples)
    found = geometry_of(np.array(examples, float), np.zeros(3))
    assert (found.margin is None) == (exact is None)
    if exact is not None:
        assert found.margin == pytest.approx(
            float(exact) ** -0.5, rel=1e-2 if offset > 1e9 else 1e-6, abs=0
        )


@given(point_sets)
def test_the_witness_lies_in_both_hulls(points):
    examples = np.array([(t * x, t * y, t) for x, y, t in points], float)
    witness = geometry_of(examples, np.zeros(3)).solution.witness
    assume(witness)
    assert min(witness.values()) >= 0
    assert shared_point(examples, witness) == pytest.approx(
        shared_point(-examples, witness), abs=1e-9
    )


@given(st.lists(st.sampled_from([0, 0, 1, -1, 0.5, -2.3, 7, 1e-4]), min_size=6, max_size=6))
def test_the_boundary_is_exactly_where_the_sign_changes(weights):
    view = View(0.3, -0.2, 2, 3)
    conic = conic_of(weights, "quadratic", view)

    def value(spots):
        return vectors_of(np.array(spots) * view[2:] + view[:2], "quadratic") @ weights

    pieces = [np.array(piece) for piece in boundary(conic)]
    for piece in pieces:
        slope = np.hypot(*gradient(conic, *piece.T))
        assert (np.abs(value(piece)) <= 1e-5 * slope + 1e-9).all()
    steps = np.linspace(0, 1, 200)[:, None, None]
    drawn = [(piece[:-1] + steps * np.diff(piece, axis=0)).reshape(-1, 2) for piece in pieces]
    along = np.linspace(-0.987, 0.991, 120)
    for level in along[::17]:
        for line in (np.c_[along, np.full(120, level)], np.c_[np.full(120, level), along]):
            for crossing in np.flatnonzero(np.diff(value(line) > 0)):
                assert np.hypot(*(np.vstack(drawn) - line[crossing]).T).min() < 0.025
