"""Exact vectors, against the same vectors worked out to 200 digits."""

import pickle
from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from site_builder.data.generators import generate
from site_builder.data.points import FEATURES
from site_builder.geometry.exact import BLUR, exact_vectors

cells = st.sampled_from([0, 1, -3, 0.1, 70.2, 1 / 3, 1700000000.1, 1700000000.3, 1e30, -7e-30])


def by_hand(values, features, standardize):
    columns = [[Decimal(repr(float(cell))) for cell in column] for column in values.T]
    if standardize:
        columns = [[cell * len(column) - sum(column) for cell in column] for column in columns]
        spreads = [(sum(cell**2 for cell in column) / len(column)).sqrt() for column in columns]
        columns = [[cell / (s or 1) for cell in c] for c, s in zip(columns, spreads, strict=True)]
    added = FEATURES[features].values()
    return [
        [x, y, *(a * x * x + b * x * y + c * y * y for a, b, c in added), 1]
        for x, y in zip(*columns, strict=True)
    ]


@given(
    st.lists(st.tuples(cells, cells), min_size=2, max_size=12),
    st.sampled_from(list(FEATURES)),
    st.booleans(),
)
@pytest.mark.slow
def test_whole_numbers_and_floats_both_stand_for_what_was_typed(spots, features, standardize):
    values, labels = np.array(spots, float), np.resize([1, -1], len(spots))
    exact = exact_vectors(values, features, standardize).times(labels[:, None] * 1.0)
    with localcontext(prec=200):
        for index, vector in enumerate(by_hand(values, features, standardize)):
            true = [int(labels[index]) * cell for cell in vector]
            found = exact.rows(np.array([index]))[0], exact.divisors, exact.floats[index]
            for cell, whole, divisor, near in zip(true, *found, strict=True):
                assert abs(whole / Decimal(divisor).sqrt() - cell) <= abs(cell) * Decimal("1e-190")
                assert abs(Decimal(near) - cell) <= abs(cell) * Decimal(BLUR)


def test_an_inner_product_is_a_fraction_though_the_spread_is_not():
    exact = exact_vectors(np.array([[0.1, 5], [0.2, 5], [0.4, 5]]), standardize=True)
    first, _, last = pickle.loads(pickle.dumps(exact)).rows(np.arange(3))
    assert sum(map(Fraction, first * last, exact.divisors)) == 1 - Fraction(20, 14)


@pytest.mark.parametrize("name", ["gap", "xor", "rings"])
def test_a_generated_point_is_its_own_shortest_decimal(name):
    values = generate(name, 500, 1, seed=4).values.ravel().tolist()
    assert [Fraction(repr(value)) for value in values] == [Fraction(value) for value in values]


def test_fresh_points_are_standardized_as_the_first_ones_were():
    exact = exact_vectors(np.array([[1, 5], [3, 5], [6, 5.5]]), standardize=True, fitted=2)
    assert exact.floats.tolist() == [[-1, 0, 1], [1, 0, 1], [4, 0.5, 1]]
