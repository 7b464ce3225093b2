import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import StandardScaler
from support import BILLS, BIRDS, PENGUINS, XOR_80, record, run, run_on

from site_builder import limits
from site_builder.data.generators import generate
from site_builder.data.points import Points
from site_builder.data.randomness import permutations, uniform
from site_builder.errors import UserError
from site_builder.learners.task import hold_out
from site_builder.options import GENERATORS, RunOptions

seeds = st.integers(0, 2**32 - 1)
MASS = ("bill_depth_mm", "body_mass_g")
FLIPPER = ("bill_depth_mm", "flipper_length_mm")


def pair(left, right):
    points = Points(np.array([[left, 0.0], [right, 0]]), np.array([-1.0, 1]))
    return run_on(RunOptions("", order="file"), points)


def test_the_and_gate():
    found = record(run("and", order="file"))
    assert found["mistakes_per_pass"] == [2, 3, 3, 2, 2, 3, 2, 1, 0]
    assert (found["weights"], found["bias"], found["bound"]) == ([3, 2], -4, 51)
    assert found["steps"][0] == {"pass": 1, "point": 0, "weights": [0, 0], "bias": -1}


def test_the_bound_counts_the_bias():
    near, far = pair(10, 12), pair(100, 101)
    assert (near.corrections, near.passes, near.geometry.bound) == (233, 128, 17_690)
    assert (far.corrections, far.passes, far.answer.vector.tolist()) == (
        40_405,
        20_304,
        [2, 0, -201],
    )


@pytest.mark.parametrize(
    ("half", "corrections", "bound"),
    [(4, 10, 33), (8, 34, 129), (16, 130, 513), (32, 514, 2049), (64, 2050, 8193)],
)
def test_four_points_quadruple(half, corrections, bound):
    found = run("four", room=2 / half, order="file")
    assert (found.corrections, found.geometry.bound) == (corrections, bound)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("columns", "corrections", "passes", "bound", "standardized"),
    [
        (BILLS, 23, 12, 26_514.7, None),
        (FLIPPER, 859, 400, 422_471.5, 1),
        (MASS, 6937, 3155, 1.236e8, 3),
    ],
)
def test_penguins(columns, corrections, passes, bound, standardized):
    found = run(PENGUINS, columns=columns, **BIRDS)
    assert (len(found.examples), found.corrections, found.passes) == (274, corrections, passes)
    assert found.geometry.bound == pytest.approx(bound, rel=3e-4)
    scaled = run(PENGUINS, columns=columns, standardize=True, **BIRDS)
    assert scaled.seen == pytest.approx(StandardScaler().fit_transform(found.seen))
    assert standardized in (None, scaled.corrections)


def test_chinstraps_need_all_four_measurements():
    birds = BIRDS | {"classes": ("Adelie", "Chinstrap"), "passes": 1}
    assert not run(PENGUINS, columns=BILLS, **birds).separable
    assert run(PENGUINS, columns=(*BILLS, "flipper_length_mm", "body_mass_g"), **birds).separable


def test_the_widest_line_is_not_novikoffs():
    found = run(PENGUINS, columns=FLIPPER, **BIRDS)
    assert found.widest == pytest.approx(0.994, abs=1e-3)


def test_xor_80():
    assert run(XOR_80, order="file", passes=5).mistakes_per_pass == [38, 41, 42, 38, 42]
    lifted = run(XOR_80, order="file", features="product")
    assert (lifted.corrections, lifted.passes, round(lifted.geometry.bound, 2)) == (4, 2, 88.07)


def test_separable_comes_from_geometry_not_from_running_out():
    stopped = run("and", passes=2)
    assert (stopped.separable, stopped.converged) == (True, False)
    assert run("parity", order="file").mistakes_per_pass == [4] * 20


@pytest.mark.slow
@given(seeds, st.sampled_from(["plain", "product", "radius", "quadratic"]), st.integers(1, 12))
def test_weights_equal_scikit_learns(seed, features, passes):
    values = np.random.default_rng(seed).normal(size=(30, 2))
    points = Points(values, np.array([-1.0, 1] * 15))
    ours = run_on(RunOptions("", order="file", features=features, passes=passes), points)
    inputs = np.ascontiguousarray(ours.examples[:, :-1] * points.labels[:, None])
    theirs = Perceptron(shuffle=False, tol=None, eta0=1, max_iter=passes).fit(inputs, points.labels)
    assert ours.answer.vector.tolist() == pytest.approx([*theirs.coef_[0], *theirs.intercept_])


@pytest.mark.slow
@given(seeds, st.floats(0.03, 2), st.sampled_from(["zero", "random"]), st.floats(0.01, 10))
def test_corrections_never_exceed_the_bound(seed, room, start, eta):
    found = run("gap", seed=seed, room=room, start=start, eta=eta)
    assert found.converged
    assert found.accuracy == 1
    assert found.corrections <= found.geometry.bound


@pytest.mark.slow
@given(seeds, st.sampled_from(["gap", "xor", "rings"]))
def test_w_is_the_signed_sum_of_exactly_the_mistakes(seed, points):
    found = run(points, seed=seed, passes=4)
    weights, corrected = np.zeros(3), []
    for order in permutations(seed, np.arange(6, 6 + found.passes), 80):
        for index in order:
            label, vector = found.data.labels[index], [*found.data.values[index], 1]
            if label * (weights @ vector) <= 0:
                weights += label * np.array(vector)
                corrected.append(index)
    assert corrected == found.corrected.tolist()
    assert weights.tolist() == found.answer.vector.tolist()


@given(seeds, st.sampled_from(["and", "gap", "xor"]), st.floats(1e-6, 1e6))
@pytest.mark.slow
def test_eta_changes_nothing_from_a_zero_start(seed, points, eta):
    plain, scaled = run(points, seed=seed), run(points, seed=seed, eta=eta)
    assert plain.corrected.tolist() == scaled.corrected.tolist()
    assert record(scaled)["bias"] == pytest.approx(eta * record(plain)["bias"], rel=1e-15)


@given(seeds, st.sampled_from(["gap", "xor", "rings", "spiral"]), st.floats(0, 1))
def test_generated_points_stay_on_the_plane_and_keep_their_places(seed, name, share):
    room = share * GENERATORS[name].most_room
    few, many = generate(name, 20, room, seed), generate(name, 400, room, seed)
    assert np.abs(many.values).max() <= 2.001
    assert few.values.tolist() == many.values[:20].tolist()


@given(seeds, st.floats(0.02, 0.5))
@pytest.mark.slow
def test_room_is_the_gap_and_only_slides_the_groups(seed, room):
    narrow, wide = run("gap", seed=seed, room=room), run("gap", seed=seed, room=2 * room)
    assert 2 * narrow.widest == pytest.approx(room, abs=2e-4)
    moves = (wide.seen - narrow.seen) * narrow.data.labels[:, None]
    assert np.ptp(moves, axis=0).max() < 2e-4


@pytest.mark.parametrize(
    ("name", "weights"),
    [
        ("gap", [2.01641845703125, 1.86328125, 0.63922119140625]),
        ("xor", [0.8612060546875, 0.35308837890625, 0.63922119140625]),
        ("rings", [0.2186279296875, 1.91033935546875, -1.36077880859375]),
    ],
)
def test_a_seed_keeps_its_run_so_that_links_do(name, weights):
    assert run(name, seed=3, start="random", passes=2).answer.vector.tolist() == weights


def test_random_numbers_are_even_and_unrelated():
    first, second = uniform(0, 0, 20_000), uniform(0, 1, 20_000)
    assert np.histogram(first, 10, (-1, 1))[0] == pytest.approx(2000, rel=0.08)
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.03
    assert abs(np.corrcoef(first[1:], first[:-1])[0, 1]) < 0.03


def test_a_quarter_of_each_class_is_held_out():
    training, fresh = hold_out(run(PENGUINS, columns=BILLS, **BIRDS).data, seed=1)
    assert [(fresh.labels == y).sum() for y in (-1, 1)] == [38, 31]
    assert len(training.labels) == 274 - 69


@pytest.mark.parametrize(
    ("limit", "words"), [("CORRECTIONS", "100 corrections"), ("CHECKS", "100 looks")]
)
def test_a_run_past_a_limit_says_how_far_it_may_go(monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(UserError, match=f"limit of {words}.*passes=.*standardize=True"):
        pair(100, 101)
