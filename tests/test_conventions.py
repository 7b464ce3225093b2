"""Courses' conventions and the rule's variants, against worked examples and scikit-learn."""

import tracemalloc
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_digits, load_iris
from sklearn.linear_model import Perceptron, SGDClassifier
from support import BILLS, PENGUINS, record

import only_when_wrong as oww
from site_builder import limits
from site_builder.data.points import Points
from site_builder.geometry.margin import Solution
from site_builder.learners.run import run_of
from site_builder.learners.task import Task
from site_builder.options import OPTIONS, RunOptions
from site_builder.runs.report import story
from site_builder.runs.studies import replay_of_mistakes
from site_builder.values import as_text

SPECIES = {"label": "species", "classes": "Adelie,Chinstrap,Gentoo"}
OVERLAP = {"columns": BILLS, "label": "species", "classes": "Adelie,Chinstrap", "standardize": True}


def train(*source, **options):
    return oww.train(*source, **{"order": "file"} | options)


def test_mit_homework_with_no_bias():
    run = train([[-1, -1], [1, 0], [-1, 1.5]], [1, -1, 1], bias=False)
    assert [(s["weights"], s["bias"]) for s in run.steps] == [([-1, -1], 0), ([-2, 0.5], 0)]
    assert run.radius == pytest.approx(3.25**0.5)
    assert run.margin == pytest.approx(2.5 / 6.25**0.5)
    assert run.widest == pytest.approx(run.margin)


def test_berkeley_from_a_given_start():
    points, labels = [[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1]
    run = train(points, labels, start="0,0,-1", passes=1)
    scores = [run.states.score(k, point) for point, k in enumerate([0, 0, 1, 1, 1])]
    assert (scores, run.weights, run.bias) == ([-1, -1, 14, 17, 12], [1, -1], -1)


def test_berkeley_with_three_classes():
    start = [[-2, 2, 1], [0, 3, 4], [1, 4, -2]]
    run = train([[-2, 3], [0, 0], [1, 1]], ["c", "b", "a"], classes="a,b,c", start=start, passes=1)
    assert run.states.score(0, 0) == [11, 13, 8]
    assert run.states[1].both.tolist() == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


@pytest.mark.parametrize(
    ("options", "corrections", "answer"),
    [
        ({"ties": "pink"}, 11, [2, 1, -3]),
        ({"ties": "violet"}, 10, [2, 1, -2]),
        ({"rule": "averaged"}, 18, [25 / 12, 4 / 3, -23 / 9]),
        ({"rule": "margin"}, 35, [5, 4, -7]),
    ],
)
def test_the_and_gate(options, corrections, answer):
    found = record(train("and", **options))
    assert (found["corrections"], [*found["weights"], found["bias"]]) == (corrections, answer)
    assert (found["accuracy"], found["converged"]) == (1, True)


@pytest.mark.parametrize(("rule", "right"), [("plain", 204), ("averaged", 213), ("pocket", 216)])
def test_overlapping_penguins(rule, right):
    run = train(PENGUINS, rule=rule, **OVERLAP)
    assert (run.passes, run.accuracy) == (20, right / 219)
    assert run.steps == train(PENGUINS, **OVERLAP).steps
    assert (f"{right} of 219 right; the last weights get 204" in story(run)) == (rule != "plain")


@pytest.mark.parametrize(("pair", "effort"), [((0, 1), (11, 3)), ((3, 8), (67, 11))])
def test_digits(pair, effort):
    run = train(*load_digits(return_X_y=True), classes=pair)
    assert (run.corrections, run.passes) == effort


@given(st.integers(0, 999), st.integers(2, 5), st.sampled_from([1, 0.25, 3]), st.booleans())
@pytest.mark.slow
def test_averaged_and_margin_agree_with_scikit_learn(seed, width, eta, bias):
    values, labels = np.random.default_rng(seed).normal(size=(14, width)), [-1, 1] * 7
    same = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    for rule, loss in (("averaged", "perceptron"), ("margin", "hinge")):
        ours = train(values, labels, rule=rule, eta=eta, bias=bias, passes=6)
        theirs = SGDClassifier(
            loss, average=rule == "averaged", eta0=eta, fit_intercept=bias, **same
        )
        theirs.set_params(max_iter=ours.passes).fit(values, labels)
        assert [*ours.weights, ours.bias] == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


@pytest.mark.slow
def test_iris_agrees_with_scikit_learn_in_whole_numbers_but_not_always_in_floats():
    (table, species), differ = load_iris(return_X_y=True), 0
    theirs = Perceptron(shuffle=False, tol=None, max_iter=1000, fit_intercept=False)
    for left_out, columns in product(range(3), combinations(range(4), 2)):
        values, labels = table[species != left_out][:, columns], species[species != left_out]
        ours = train(values, labels, passes=1000).answer.both.tolist()
        vectors = np.ascontiguousarray(np.column_stack([values, np.ones(100)]))
        assert ours == (theirs.fit((10 * vectors).round(), labels).coef_[0] / 10).tolist()
        differ += ours != pytest.approx(theirs.fit(vectors, labels).coef_[0].tolist())
    assert differ >= 4


@given(
    st.integers(0, 999), st.sampled_from([0.05, 1, 20]), st.sampled_from(OPTIONS["order"].choices)
)
@pytest.mark.slow
def test_the_margin_rule_keeps_its_promises(seed, eta, order):
    run = train("gap", count=20, seed=seed, rule="margin", eta=eta, order=order)
    assert run.bound == pytest.approx((run.radius**2 + 2 / eta) / run.margin**2)
    assert run.corrections <= run.bound
    least = run.answer.scores(run.examples).min()
    assert least > 1
    assert least / np.linalg.norm(run.answer.both) >= run.margin / (2 + eta * run.radius**2)
    assert run.verdict() == "Every point clears the band"


def test_three_penguins_need_all_four_measurements():
    four = (*BILLS, "flipper_length_mm", "body_mass_g")
    run = train(PENGUINS, columns=four, standardize=True, order="shuffled", **SPECIES)
    assert (run.counts, run.accuracy, run.converged) == ([151, 68, 123], 1, True)
    assert run.corrections <= run.bound
    assert (np.shape(run.weights), np.shape(run.bias)) == ((3, 4), (3,))
    assert train(PENGUINS, columns=BILLS, **SPECIES).verdict() == "No such lines can do it"


def test_three_irises():
    values, labels = load_iris(return_X_y=True)
    run = oww.train(values, labels, classes=[0, 1, 2], rule="pocket", standardize=True)
    assert (run.separable, run.passes) == (False, 20)
    assert run.accuracy == (run.answer.scores(run.vectors).argmax(axis=1) == labels).mean() > 0.95
    assert run.fresh_accuracy > 0.85


def test_a_clean_pass_does_not_vouch_for_the_average():
    run = train([[1, 0], [0, 1], [0.9, 0.1]], [-1, 1, 1], rule="averaged")
    assert run.converged
    assert run.verdict() == "A clean pass, but the average gets 1 point wrong"


def test_the_verdict_with_no_bias_is_for_lines_through_the_origin():
    assert train("and", bias=False).verdict() == "No line through the origin separates them"
    on_the_line = train([[1, 0], [-1, 0], [0, -1]], [1, 1, -1], bias=False, ties="pink")
    assert (on_the_line.separable, on_the_line.verdict()) == (False, "Every point is right")


def test_a_verdict_that_cannot_be_had_is_not_made_up(monkeypatch):
    monkeypatch.setattr("site_builder.geometry.margin.separate", lambda _: (Solution(None, {}), 0))
    stopped = train(PENGUINS, columns=BILLS, **SPECIES)
    assert (stopped.separable, stopped.cut_short, stopped.passes) == (None, True, 20)
    assert "Whether it is separable takes too long" in str(stopped)
    assert train([[0, 1], [1, 0], [-1, -1]], [0, 1, 2], classes=[0, 1, 2]).separable


@pytest.mark.parametrize("order", OPTIONS["order"].choices)
@pytest.mark.parametrize("rule", ["plain", "margin"])
def test_the_points_never_wrong_change_nothing(rule, order):
    run = train("gap", rule=rule, order=order)
    assert replay_of_mistakes(run).vectors.tolist() == run.states.vectors.tolist()


@pytest.mark.parametrize(
    "start", ["0,0.5,-1", " (0, .5; −1) ", [0, 0.5, -1], np.array([[0, 0.5], [-1, 0]]).ravel()[:3]]
)
def test_a_start_may_be_typed_as_in_a_book(start):
    run = train("and", start=start, eta=0.3)
    assert (run.states[0].weights, run.states[0].bias) == ([0, 0.5], -1)
    assert as_text(run.options.start) == "0,0.5,-1"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": "1,2"}, "give 3 numbers, not 2: 2 weights, then the bias"),
        ({"start": "1,2,3", "features": "product"}, "give 4 numbers, not 3"),
        ({"start": "1,2,3", "bias": False}, "gives a bias, but this run has none"),
        ({"start": "1,2,3", **SPECIES}, "give 9 numbers, not 3: for each of the 3 classes"),
        ({"start": "1,nan,3"}, "will not do. Give zero, or random, or numbers"),
        ({"start": "1,,3"}, "will not do"),
        ({"start": "1,1e31,3"}, "will not do"),
        ({"rule": "margin", "ties": "pink"}, "corrects every score"),
        ({"ties": "violet", **SPECIES}, "is for two classes"),
    ],
)
def test_options_that_make_no_sense_are_refused(options, words):
    with pytest.raises(oww.UserError, match=words):
        train(PENGUINS, **OVERLAP | options)


@pytest.mark.parametrize(
    "options", [{"rule": "pocket"}, {"order": "restart"}, {"order": "mistakes"}]
)
def test_scoring_every_point_has_a_limit_and_the_advice_works(monkeypatch, options):
    monkeypatch.setattr(limits, "CHECKS", 2000)
    with pytest.raises(oww.UserError, match=r"250 corrections, since .* scores all 80") as error:
        train("xor", **options)
    passes = int(str(error.value).split("passes=")[1].rstrip("."))
    assert train("xor", passes=passes, **options).corrections <= 250


def test_within_limits_a_run_ends_with_its_last_whole_pass(monkeypatch):
    monkeypatch.setattr(limits, "CORRECTIONS", 101)
    points = Points(np.array([[100.0, 0], [101, 0]]), np.array([-1.0, 1]))
    run = run_of(Task(RunOptions("", order="file"), points), within_limits=True)
    assert (run.corrections, run.passes, run.cut_short) == (100, 50, True)
    assert (run.weights, run.bias) == ([50, 0], 0)


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["plain", "pocket", "averaged"])
def test_a_long_wide_run_keeps_no_weights(rule):
    values = np.random.default_rng(0).integers(0, 9, (10, 1000))
    task = train(np.vstack([values, values]), [1] * 10 + [-1] * 10, passes=1)
    tracemalloc.start()
    run = run_of(Task(task.options._replace(rule=rule, order="shuffled", passes=2500), task.data))
    assert run.states[run.corrections // 2].weights != run.weights
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 40e6 < run.corrections * 1000 * 8 / 5
