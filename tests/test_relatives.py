"""Adaline, logistic regression, the kernel perceptron and the network."""

import numpy as np
import pytest
from support import PENGUINS, ROOT, XOR_80, record, run

import only_when_wrong as oww
from site_builder.learners import descent, kernel
from site_builder.learners.passes import STRETCH
from site_builder.options import GENERATORS
from site_builder.runs.trace import FORMATS

DESCENTS = "adaline", "logistic", "network"
RELATIVES = *DESCENTS, "kernel"
SPECIES = "Adelie", "Chinstrap", "Gentoo"
GRAMS = {"columns": ("bill_depth_mm", "body_mass_g"), "label": "species", "classes": SPECIES[::2]}
THREE = {"columns": ("bill_length_mm", "body_mass_g"), "label": "species", "classes": SPECIES}
DIGITS = ROOT / "content" / "data" / "digits.csv"
LI_HANG = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


@pytest.mark.parametrize(
    ("rule", "batch", "passes", "wanted"),
    [
        ("adaline", "one", 1, (0.0632, 0.0542, -0.1268)),
        ("adaline", "one", 20, (0.829764, 0.771055, -1.173478)),
        ("logistic", "one", 1, (0.008501, 0.007284, -0.090249)),
        ("logistic", "one", 20, (0.440467, 0.425825, -1.058931)),
        ("adaline", "all", 1, (0, 0, -0.05)),
        ("logistic", "all", 1, (0, 0, -0.025)),
    ],
)
def test_descent_on_the_and_gate(rule, batch, passes, wanted):
    found = record(run("and", rule=rule, batch=batch, passes=passes, eta=0.1, order="file"))
    assert [*found["weights"], found["bias"]] == pytest.approx(wanted, abs=1e-6)
    assert found["steps"][-1]["weights"] == found["weights"]
    assert len(found["loss_per_pass"]) == found["passes"] == passes
    assert len(found["steps"]) == found["corrections"] == passes * (4 if batch == "one" else 1)
    assert "times_wrong" not in found


@pytest.mark.slow
@pytest.mark.parametrize("bias", [True, False])
@pytest.mark.parametrize("table", [GRAMS, THREE])
@pytest.mark.parametrize(("rule", "loss"), [("adaline", "squared_error"), ("logistic", "log_loss")])
def test_descent_equals_scikit_learn(rule, loss, table, bias):
    from sklearn.linear_model import SGDClassifier

    options = {"eta": 0.02, "passes": 7, "order": "file", "standardize": True, "bias": bias}
    ours = run(PENGUINS, rule=rule, **options, **table)
    plain = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}
    theirs = SGDClassifier(loss, eta0=0.02, max_iter=7, fit_intercept=bias, **plain)
    theirs.fit(ours.seen, ours.data.labels)
    assert np.atleast_2d(ours.weights) == pytest.approx(theirs.coef_)
    assert np.atleast_1d(ours.bias) == pytest.approx(theirs.intercept_)


def test_the_loss_is_the_mean_after_each_pass():
    for rule, loss in (
        ("adaline", lambda y, z: (y - z) ** 2 / 2),
        ("logistic", lambda y, z: np.log(1 + np.exp(-y * z))),
    ):
        found = run("gap", rule=rule, passes=3)
        scores = [found.states[80 * k].scores(found.vectors) for k in (1, 2, 3)]
        assert found.loss_per_pass == pytest.approx(
            [loss(found.data.labels, z).mean() for z in scores]
        )


@pytest.mark.parametrize("rule", DESCENTS)
@pytest.mark.parametrize("options", [GRAMS, THREE, GRAMS | {"bias": False}])
def test_the_gradient_agrees_with_finite_differences(rule, options):
    found = run(PENGUINS, rule=rule, batch="all", passes=3, **options)
    weights = found.record.kept[-1]
    nudges = 1e-6 * np.eye(weights.size).reshape(-1, *weights.shape)
    falls = [
        found.loss_in(found.state_of(weights - nudge))
        - found.loss_in(found.state_of(weights + nudge))
        for nudge in nudges
    ]
    downhill, _ = found.downhill(weights, found.rescaled, found.targets)
    assert downhill.ravel() / found.points == pytest.approx(np.array(falls) / 2e-6, abs=1e-7)


def test_a_start_means_the_same_line_whatever_the_columns_sizes():
    found = run(PENGUINS, rule="logistic", start=(-1, 0.002, 7), passes=1, **GRAMS)
    assert found.rescales
    assert found.states[0].both == pytest.approx([-1, 0.002, 7])


@pytest.mark.parametrize("batch", ["one", "all"])
def test_states_that_were_not_kept_are_worked_out_again(monkeypatch, batch):
    options = {"rule": "network", "batch": batch, "count": 6, "passes": 30}
    whole = run("xor", **options)
    monkeypatch.setattr(descent, "KEPT_WEIGHTS", 200)
    sparse = run("xor", **options)
    assert len(sparse.record.kept) < 10
    for count in (29, 3, 4, 17, 0, -1):
        assert sparse.states[count].hidden.tolist() == whole.states[count].hidden.tolist()


@pytest.mark.parametrize("batch", ["one", "all"])
@pytest.mark.parametrize("eta", [0.01, 1e30])
def test_a_run_that_diverges_stops_and_says_why(batch, eta):
    found = run(PENGUINS, rule="adaline", eta=eta, batch=batch, **GRAMS)
    assert found.corrections < 5
    assert found.verdict().startswith("It diverges, as η = ")
    assert np.isfinite([*found.weights, *found.loss_per_pass]).all()


@pytest.mark.parametrize(
    ("points", "options", "counts", "passes"),
    [
        ("parity", {"kernel": "quadratic"}, [8, 6, 6, 5], 9),
        ("parity", {"sigma": 0.5}, [1, 1, 1, 1], 2),
    ],
)
def test_the_kernels_counts(points, options, counts, passes):
    found = record(run(points, rule="kernel", order="file", **options))
    assert (found["times_wrong"], found["passes"], found["accuracy"]) == (counts, passes, 1)


def test_the_kernel_on_xor():
    assert run(XOR_80, rule="kernel", order="file", kernel="quadratic").corrections == 4
    assert run(XOR_80, rule="kernel", order="file", sigma=1).corrections == 8


def test_li_hangs_dual_form():
    found = oww.train(*LI_HANG, rule="kernel", kernel="linear", order="restart")
    assert (found.times_wrong, found.weights, found.bias) == ([2, 0, 5], [1, 1], -3)
    lines = [*FORMATS["csv"](found.core, "correction")]
    assert lines[0].endswith("n(1),n(2),n(3),bias")
    assert lines[-1].endswith("2,0,5,-3")


@pytest.mark.slow
@pytest.mark.parametrize("more", [{}, {"bias": False}, {"order": "mistakes"}, {"eta": 0.5}])
def test_the_linear_kernel_is_the_plain_rule(more):
    for points, options in (("gap", {}), (PENGUINS, THREE | {"standardize": True})):
        plain = run(points, passes=4, **options, **more)
        dual = run(points, rule="kernel", kernel="linear", passes=4, **options, **more)
        assert dual.times_wrong == plain.times_wrong
        assert np.array(dual.weights) == pytest.approx(np.array(plain.weights))
        assert dual.accuracy == plain.accuracy


def test_a_narrow_kernel_knows_only_what_it_has_seen():
    narrow, usual = (run("spiral", rule="kernel", sigma=sigma) for sigma in (0.01, None))
    assert narrow.accuracy == usual.accuracy == 1
    assert narrow.fresh_accuracy < 0.8 < 0.98 < usual.fresh_accuracy


@pytest.mark.slow
@pytest.mark.parametrize("rule", RELATIVES)
def test_with_no_options_each_does_well(rule):
    for name in GENERATORS:
        found = run(name, rule=rule)
        if found.separable or rule in ("kernel", "network"):
            assert found.accuracy > 0.95, name
        assert "diverges" not in found.verdict()
    assert run(PENGUINS, rule=rule, **GRAMS).accuracy == 1
    assert run(PENGUINS, rule=rule, **THREE).accuracy > 0.93
    assert run(DIGITS, rule=rule, shape=(8, 8), classes=("3", "8")).accuracy > 0.97


@pytest.mark.parametrize("batch", ["one", "all"])
def test_two_units_learn_xor(batch):
    assert run("xor", rule="network", hidden=2, batch=batch).accuracy == 1
    assert oww.train("xor", rule="network", hidden=2).accuracy == 1  # The scenario has few passes.


@pytest.mark.parametrize(
    ("rule", "options", "message"),
    [
        ("adaline", {"order": "restart"}, "order: .* learns from every point"),
        ("logistic", {"ties": "pink"}, 'ties: .* Use ties="wrong"'),
        ("kernel", {"start": "random"}, "start: .* every count at zero"),
        ("network", {"start": "1,2,3"}, "start: .* random weights"),
        ("logistic", {"passes": 10**6}, "limit of 1,000,000 steps.* passes=12500"),
    ],
)
def test_what_a_rule_cannot_do_is_refused(rule, options, message):
    with pytest.raises(oww.UserError, match=message):
        oww.train("gap", rule=rule, **options)


@pytest.mark.slow
@pytest.mark.parametrize("rule", RELATIVES)
@pytest.mark.parametrize("by", ["pass", "correction", "look"])
def test_every_table_has_a_cell_to_each_heading(rule, by):
    for found in (
        run("and", rule=rule, passes=2),
        run("and", rule=rule, passes=2, batch="all", bias=False),
        run(PENGUINS, rule=rule, updates=5, **THREE),
    ):
        heading, *rows = (line.split(",") for line in FORMATS["csv"](found, by))
        assert {len(row) for row in rows} == {len(heading)}
        assert all([*lines(found, by)] for lines in FORMATS.values())


def test_a_network_with_all_passes_does_not_stop_once_it_has_learned():
    options = {"rule": "network", "batch": "all"}
    assert oww.train("or", **options).passes < 3000
    assert oww.train("or", **options, all_passes=True).passes == 3000


def test_a_run_stops_within_the_pass_of_its_last_correction(monkeypatch):
    made, correct = [], kernel.Counter.correct
    monkeypatch.setattr(kernel.Counter, "correct", lambda *given: made.append(correct(*given)))
    count = 4 * STRETCH
    points = np.random.default_rng(0).normal(size=(count, 3))
    noise = oww.train(points[:, :2], np.sign(points[:, 2]), rule="kernel", updates=5)
    assert noise.corrections == 5
    assert len(made) < STRETCH


def test_the_film_of_a_large_kernel_run_keeps_fewer_corrections(monkeypatch):
    spiral = oww.train("spiral", rule="kernel")
    assert spiral.figure("animation").drawing.every == 1
    monkeypatch.setattr(kernel, "FILM_PAIRS", kernel.FILM_PAIRS // 10_000)
    assert spiral.figure("animation").drawing.every > 1
    assert spiral.figure("animation", every=1).drawing.every == 1
