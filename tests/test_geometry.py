"""Verdicts and margins, against brute force in fractions; and the boundary that is drawn."""

import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from site_builder.data.points import FEATURES, vectors_of
from site_builder.geometry.boundary import View, boundary, conic_of, gradient
from site_builder.geometry.exact import exact_vectors
from site_builder.geometry.hulls import shared_point, widest_line
from site_builder.geometry.margin import geometry_of

# A step and an offset for a column, as typed.
UNITS = [
    ("1", "0"),
    ("0.1", "70"),
    ("0.01", "-0.07"),
    ("1e-9", "0"),
    ("1e12", "0"),
    ("1", "1700000000"),
    ("0.001", "1700000000"),
    ("1", "1e14"),
    ("3e-30", "0"),
    ("3e29", "0"),
]


@st.composite
def tables(draw, width=2):
    """A few decimal points on a small grid, so that many coincide or stand in line."""
    units = [[*map(Fraction, draw(st.sampled_from(UNITS)))] for _ in range(width)]
    cells = st.tuples(*[st.integers(-2, 2)] * width)
    rows = draw(st.lists(cells, min_size=2, max_size=7))
    labels = [-1, 1, *(draw(st.sampled_from([-1, 1])) for _ in rows[2:])]
    spots = [[n * step + at for n, (step, at) in zip(row, units, strict=True)] for row in rows]
    return np.array(spots, object), np.array(labels, object)


def examples_of(spots, labels, features="plain", standardize=False, bias=True):
    vectors = exact_vectors(np.array(spots, float), features, standardize)
    return vectors.times(
        np.outer(np.array(labels, float), np.r_[np.ones(len(vectors.sizes) - 1), bias])
    )


def geometry(*table):
    examples = examples_of(*table)
    return geometry_of(examples, np.zeros(len(examples.divisors)))


def inner_products(spots, labels, features, standardize, bias):
    variances = np.full(spots.shape[1], Fraction(1))
    if standardize:
        spots = spots - spots.sum(axis=0) / len(spots)
        variances = np.array([v or Fraction(1) for v in (spots**2).sum(axis=0) / len(spots)])
    inner = (spots / variances) @ spots.T + bias
    xx, yy = (spots**2 / variances).T[:2]
    for a, b, c in FEATURES[features].values():
        added = spots[:, 0] * spots[:, 1] if b else a * xx + c * yy
        inner = inner + np.outer(added, added) / (variances.prod() if b else 1)
    return inner * np.outer(labels, labels)


def margin_squared(inner):
    """Tries every set of examples as the ones that the best separator rests on."""
    for size in range(1, len(inner) + 1):
        for support in map(list, combinations(range(len(inner)), size)):
            rows = np.c_[inner[support][:, support], np.full(size, Fraction(1))]
            for k in range(size):
                if not rows[k, k]:
                    break
                pivot = rows[k] / rows[k, k]
                rows -= np.outer(rows[:, k], pivot)
                rows[k] = pivot
            else:
                if min(rows[:, -1]) >= 0 and min(inner[:, support] @ rows[:, -1]) >= 1:
                    return 1 / sum(rows[:, -1])
    return None


def check(*table):
    found, inner = geometry(*table), inner_products(*table)
    squared = margin_squared(inner)
    assert (found.margin is None) == (squared is None)
    assert found.radius == pytest.approx(math.sqrt(inner.max()), rel=1e-12, abs=0)
    if squared:
        assert found.margin == pytest.approx(math.sqrt(squared), rel=1e-12, abs=0)
        assert found.bound == pytest.approx(float(inner.max() / squared), rel=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize("features", FEATURES)
@given(tables(), st.booleans(), st.booleans())
def test_the_verdict_and_margin_match_fractions(features, table, standardize, bias):
    check(*table, features, standardize, bias)


@settings(max_examples=20)
@given(st.sampled_from([3, 6, 9]).flatmap(tables), st.booleans(), st.booleans())
@pytest.mark.slow
def test_so_they_do_in_more_columns(table, standardize, bias):
    check(*table, "plain", standardize, bias)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("middle", [70.1, math.nextafter(70.1, 71)])
def test_decimals_in_line_have_no_separator_until_the_last_digit_moves(middle, standardize):
    found = geometry([[70.0, 1], [middle, 2], [70.2, 3]], [-1, 1, -1], "plain", standardize)
    assert (found.margin is None) == (middle == 70.1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_points_that_are_in_line_but_for_their_last_digits(seed):
    rng = np.random.default_rng(seed)
    values = (rng.integers(0, 9, (5, 1)) * [1, 3] + [700, 11]) / 10
    values += rng.integers(-1, 2, values.shape) * np.spacing(values)
    spots = np.array([[Fraction(repr(cell)) for cell in row] for row in values.tolist()])
    check(spots, np.array([-1, 1, -1, 1, 1], object), "plain", seed % 2, True)


def test_timestamps_with_added_features():
    seconds = [[1700000005, 4], [1700000009, 4], [1700000002, 4], [1700000002, 1]]
    assert geometry(seconds, [-1, 1, 1, 1], "quadratic").margin > 0
    dates = [[20240103, 20240104], [20240105, 20240109], [20240105, 20240102]]
    assert geometry(dates, [1, -1, -1], "quadratic").margin == pytest.approx(2.828, abs=5e-4)


@given(tables(), st.booleans())
@pytest.mark.slow
def test_the_shared_point_is_a_mean_of_each_class(table, standardize):
    witness = geometry(*table, "plain", standardize).solution.witness
    assume(witness)
    values, labels = (part.astype(float) for part in table)
    assert min(witness.values()) > 0
    pink, violet = (np.array(shared_point(values, side * labels, witness)) for side in (1, -1))
    assert (np.abs(pink - violet) <= 2e-15 * np.abs(values).max(axis=0)).all()


@pytest.mark.slow
@given(tables())
def test_the_widest_line_halves_the_shortest_way_between_the_hulls(table):
    spots, labels = table
    ways = np.array([a - b for a in spots[labels > 0] for b in spots[labels < 0]])
    found = widest_line(examples_of(*table))
    assert (found is None) == (geometry(*table).margin is None)
    if found:
        ends = [ways[0], *(nearest_between(a, b) for a, b in combinations(ways, 2))]
        way = min(ends, key=lambda way: way @ way)
        length, scores = math.sqrt(way @ way), spots @ way
        middle = (scores[labels > 0].min() + scores[labels < 0].max()) / 2
        assert found.margin == pytest.approx(length / 2, rel=1e-12, abs=0)
        assert found.weights[:2] == pytest.approx(way.astype(float) / length, abs=1e-12)
        assert found.weights[2] == pytest.approx(-middle / length, abs=1e-12 * abs(spots).max())


def nearest_between(a, b):
    along = a @ (a - b) / ((a - b) @ (a - b) or 1)
    return a + min(max(along, 0), 1) * (b - a)


@pytest.mark.slow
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
