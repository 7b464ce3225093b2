"""Tables too wide for whole numbers, where the verdict rests on a search in floating point."""

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_digits

from site_builder.geometry.exact import Kesler, exact_vectors
from site_builder.geometry.hulls import widest_line
from site_builder.geometry.margin import MOST_EXACT, geometry_of, separate
from site_builder.geometry.nearest import nearest
from site_builder.geometry.search import search


def examples_of(values, pink, standardize=False, bias=True):
    signs = np.outer(np.where(pink, 1, -1), np.r_[np.ones(values.shape[1]), bias])
    return exact_vectors(values * 1.0, "plain", standardize).times(signs)


def awkward(seed):
    """Columns of unlike scales, some far from zero, empty or repeated, and a few rows twice."""
    rng = np.random.default_rng(seed)
    cells = rng.integers(-2, 3, (rng.integers(20, 100), MOST_EXACT + 3))
    cells[:, 0], cells[:, 1] = 0, cells[:, 2]
    pink = cells @ rng.normal(size=cells.shape[1]) + rng.normal(size=len(cells)) * 20 > 0
    rows = np.r_[: len(cells), :3]
    offsets = rng.choice([0, 0, 0, 2000, 10**8], cells.shape[1])
    return (cells + offsets)[rows] / rng.choice([1, 10, 1000], cells.shape[1]), pink[rows]


@pytest.mark.slow
def test_the_search_agrees_with_whole_numbers():
    verdicts = []
    for seed in range(24):
        examples = examples_of(*awkward(seed), standardize=seed % 4 == 0, bias=seed % 3 > 0)
        (separator, _), margin = separate(examples)
        true = nearest(examples, search(examples).shares).distance
        error = 1e-6 if true > 1e-11 * examples.sizes.max() else 1e-4
        assert true * (1 - error) <= margin <= true * (1 + 1e-7)
        verdicts.append(separator is None)
    assert 4 < sum(verdicts) < 20


def test_a_badly_scaled_real_table_has_its_narrow_gap_found():
    examples = examples_of(*load_breast_cancer(return_X_y=True))
    assert separate(examples)[1] == pytest.approx(4.13707301e-5)
    assert 1 / np.linalg.norm(search(examples).separator) == pytest.approx(4.13707301e-5)


@pytest.mark.parametrize("start", [0, 1_700_000_000, 1_700_000_000_000])
def test_a_gap_of_one_tick_between_timestamps(start):
    values = np.c_[start + np.arange(6), np.ones((6, 200))]
    assert widest_line(examples_of(values, np.arange(6) > 2)).margin == pytest.approx(0.5, 1e-3)
    assert separate(examples_of(values, np.arange(6) > 2))[1] > 0
    assert separate(examples_of(values, np.arange(6) == 2))[1] == 0


def test_a_line_that_fails_on_the_points_is_not_believed(monkeypatch):
    # In floats its scores are all above zero. As typed, the middle one is zero.
    values = np.c_[[[0.1, 0.2, 0.3], [1, 1, 1]], np.zeros((2, 40))]
    line = np.r_[1, 1, -1, np.zeros(41)]
    examples = exact_vectors(values)
    assert (examples.floats @ line > 0).all()
    monkeypatch.setattr("site_builder.geometry.margin.search", lambda _: (line, {}))
    assert separate(examples)[0].separator is None


def test_where_there_is_no_line_the_witness_sums_to_nothing():
    values, digits = load_digits(return_X_y=True)
    examples = examples_of(values, digits % 2)
    (separator, witness), _ = separate(examples)
    shares = np.array(list(witness.values()))
    assert separator is None
    assert shares.min() >= 0
    assert np.abs(shares @ examples.floats[list(witness)]).max() < 1e-12 * shares.sum()


@pytest.mark.parametrize("columns", [2, 20])
@pytest.mark.parametrize("seed", range(6))
def test_many_classes_are_two_on_longer_vectors(columns, seed):
    rng, classes = np.random.default_rng(seed), np.arange(4 + seed * columns) % 3
    values = rng.integers(-3, 4, (len(classes), columns)) / 10
    vectors, signs = exact_vectors(values), np.eye(3)
    long = [
        np.kron(signs[own] - signs[rival], vector)
        for vector, own in zip(vectors.floats, classes, strict=True)
        for rival in {0, 1, 2} - {own}
    ]
    start = rng.normal(size=(3, columns + 1))
    written_out = geometry_of(examples_of(np.array(long), True, bias=False), start.ravel())
    assert geometry_of(Kesler(vectors, classes, 3), start)[:3] == pytest.approx(written_out[:3])


@pytest.mark.slow
def test_ten_digits_can_be_told_apart_unless_the_search_runs_out_of_work(monkeypatch):
    values, digits = load_digits(return_X_y=True)
    ten = Kesler(exact_vectors(values), digits, 10), np.zeros((10, 65))
    assert geometry_of(*ten).margin == pytest.approx(0.736685)
    monkeypatch.setattr("site_builder.geometry.search.MOST_WORK", 10**6)
    assert geometry_of(*ten).solution.separable is None
    assert separate(examples_of(values, digits == 1))[0].separable is None
    assert separate(examples_of(values[:99, 20:40], digits[:99] == 1))[1] > 0
