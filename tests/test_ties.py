"""A run is the one that a student works out on paper, under every rule and convention."""

import csv
import math
from fractions import Fraction

import numpy as np
import pytest
from by_hand import ByHand
from hypothesis import given, settings
from hypothesis import strategies as st
from support import record, run_on

from site_builder.data.points import Points
from site_builder.learners.perceptron import perceptrons
from site_builder.options import OPTIONS, RunOptions
from site_builder.runs.trace import as_csv, as_text

TENTHS = st.integers(-6, 6).map(lambda n: n / 10)


def points_of(rows, labels, classes=2):
    names = tuple(f"x{k}" for k in range(len(rows[0])))
    return Points(np.array(rows, float), np.array(labels, float), names, tuple("abcd"[:classes]))


@st.composite
def homework(draw):
    """Few decimals on a small grid, so that ties and duplicates abound; some far from zero."""
    width, classes = draw(st.sampled_from([2, 2, 3])), draw(st.sampled_from([2, 2, 2, 3, 4]))
    offset = draw(st.sampled_from([0, 0, 0, 2019, 1_700_000_000]))
    unit = draw(st.sampled_from([1, 10, 10, 10**5, 7, 10**9]))
    cells = st.lists(st.integers(-4, 4), min_size=width, max_size=width)
    rows = draw(st.lists(cells, min_size=classes, max_size=9))
    rows = [[(offset * unit + x) / unit, *(y / unit for y in rest)] for x, *rest in rows]
    kinds = [-1, 1] if classes == 2 else [*range(classes)]
    labels = kinds + [draw(st.sampled_from(kinds)) for _ in rows[classes:]]
    chosen = {n: draw(st.sampled_from(OPTIONS[n].choices)) for n in ("order", "ties", "features")}
    chosen["rule"] = draw(st.sampled_from(perceptrons()))
    if classes > 2 or chosen["rule"] == "margin":
        chosen["ties"] = "wrong"
    if width > 2:
        chosen["features"] = "plain"
    bias, size = (
        draw(st.booleans()),
        width + {"plain": 0, "quadratic": 3}.get(chosen["features"], 1),
    )
    if draw(st.booleans()):
        places = [*[True] * size, bias] * (classes if classes > 2 else 1)
        chosen["start"] = tuple(draw(TENTHS) if free else 0.0 for free in places)
    eta = draw(st.sampled_from([1.0, 0.1, 0.3, 2.5, 10.0]))
    options = RunOptions("", eta=eta, bias=bias, passes=draw(st.integers(1, 12)), **chosen)
    return points_of(rows, labels, classes), options


def floats(weights):
    return [float(w) for row in weights for w in row]


@settings(max_examples=250)
@given(homework())
@pytest.mark.slow
def test_every_run_is_the_one_in_fractions(case):
    theirs, ours = ByHand(*case), run_on(case[1], case[0])
    assert ours.corrected.tolist() == theirs.corrected
    assert ours.rivals.tolist() == theirs.rivals
    assert ours.mistakes_per_pass == theirs.mistakes_per_pass
    assert ours.answer.both.ravel().tolist() == floats(theirs.answer)
    assert ours.accuracy == theirs.right(theirs.answer) / ours.points
    steps = [np.column_stack([np.atleast_2d(s["weights"]), s["bias"]]) for s in ours.steps]
    assert [step.ravel().tolist() for step in steps] == [*map(floats, theirs.states[1:])]
    for k in reversed(range(0, len(theirs.states), 3)):
        assert ours.states.right(k).sum() == theirs.right(theirs.states[k])
    assert ours.bound is None or ours.corrections <= ours.bound


@settings(max_examples=60)
@given(homework())
@pytest.mark.slow
def test_every_look_prints_the_score_in_fractions(case):
    theirs, ours = ByHand(*case), run_on(case[1], case[0])
    heading, *rows = csv.reader(as_csv(ours, "look"))
    for row, (point, scores, wrong, weights) in zip(rows, theirs.looks, strict=True):
        cells = dict(zip(heading, row, strict=True))
        assert (int(cells["point"]) - 1, cells["result"] != "right") == (point, wrong)
        assert [float(cells[n]) for n in heading if n.startswith("score")] == floats([scores])
        printed = [float(cell) for cell in row[heading.index("result") + 1 + theirs.many :]]
        shown = floats(each[: None if ours.options.bias else -1] for each in weights)
        assert printed[: len(shown)] == shown


@pytest.mark.slow
def test_a_great_many_long_decimals_print_the_same_digits():
    values = np.random.default_rng(1).normal(size=(12_000, 2))
    found = run_on(RunOptions("", passes=3), points_of(values, np.resize([-1, 1], 12_000)))
    printed = [line.split()[3:] for line in as_text(found).splitlines()[1:4]]
    assert not found.arithmetic.known.any()
    ends = np.cumsum(found.mistakes_per_pass)
    assert printed == [[f"{w:.6g}" for w in found.states[k].both] for k in ends]


def test_a_point_on_the_line_is_not_right():
    found = record(
        run_on(RunOptions("", order="file"), points_of([[1, 0], [0, 1], [0.9, 0.1]], [-1, 1, 1]))
    )
    assert (found["corrections"], found["passes"], found["accuracy"]) == (23, 12, 1)
    assert (found["weights"], found["bias"]) == ([-1.1, 2.1], 1)


@settings(max_examples=60)
@given(homework(), st.permutations([-7, -1, -1, 1, 1, 7, -5, 5, -7, 7]), st.randoms())
@pytest.mark.slow
def test_standardizing_is_exact(case, column, random):
    """These columns have the mean 0 and the variance 25 before they are stretched and moved."""
    points, options = case
    columns = [random.sample(column, len(column)) for _ in points.columns]
    labels = np.resize(points.labels, len(column))
    raw = [
        [(3 * x + 20190) / 10, *((y + 3) / 100 for y in rest)]
        for x, *rest in zip(*columns, strict=True)
    ]
    seen = points._replace(values=np.array(columns).T / 5, labels=labels)
    ours = run_on(options._replace(standardize=True), seen._replace(values=np.array(raw)))
    theirs = ByHand(seen, options)
    assert ours.corrected.tolist() == theirs.corrected
    assert ours.answer.both.ravel().tolist() == floats(theirs.answer)


@pytest.mark.parametrize(("start", "first"), [((1.0, -1.0, 0.0), 0), ((1.0, -1.0, 1e-25), 1)])
def test_a_tie_is_found_where_the_standard_deviation_is_no_fraction(start, first):
    """Both columns standardize to the same numbers, so the start scores each point as its bias."""
    points = points_of([[0.1, 0.7], [0.2, 1.4], [0.4, 2.8]], [1, -1, 1])
    found = run_on(RunOptions("", order="file", standardize=True, start=start, passes=1), points)
    assert found.corrected[0] == first
    assert [found.states.score(0, point) for point in range(3)] == [start[2]] * 3
    assert found.states[1].weights[0] == pytest.approx(1 + [-4, 1][first] / math.sqrt(14))


def test_a_fresh_point_on_the_line_is_not_right():
    found = run_on(
        RunOptions("", order="file"), points_of([[1, 0], [0, 1], [0.9, 0.1]], [-1, 1, 1])
    )
    on_line = [
        [float((10 + 21 * Fraction(y)) / 11), float(y)] for y in ("0.1", "1.2", "2.3", "-3.2")
    ]
    assert found.accuracy_on(points_of(on_line * 2, [1] * 4 + [-1] * 4)) == 0
