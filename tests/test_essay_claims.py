"""What the essay says of a rule holds over many seeds. scenarios.toml holds it to its own runs."""

import numpy as np
import pytest
from support import ROOT

import only_when_wrong as oww

pytestmark = pytest.mark.slow
SEEDS = range(12)


def test_narrow_bumps_get_every_example_right_and_do_worse_on_fresh_points(monkeypatch):
    monkeypatch.chdir(ROOT)
    runs = {s: [oww.train("slips", sigma=s, seed=k) for k in SEEDS] for s in (0.15, 2)}
    narrow, wide = (
        np.median([(run.accuracy, run.fresh_accuracy) for run in each], axis=0)
        for each in runs.values()
    )
    assert narrow[0] == 1 > wide[0] + 0.1
    assert narrow[1] < wide[1]


def test_two_units_sometimes_fail_on_xor_and_a_few_more_seldom_do():
    options = {"rule": "network", "batch": "all", "eta": 0.8, "passes": 110}
    two, five = (
        sum(oww.train("xor", hidden=hidden, seed=seed, **options).wrong > 0 for seed in SEEDS)
        for hidden in (2, 5)
    )
    assert five <= 1 < 3 <= two <= 9


def test_the_last_line_on_xor_is_a_coin_toss_on_average():
    runs = [oww.train("xor", seed=seed, passes=5) for seed in range(60)]
    assert np.mean([run.accuracy for run in runs]) == pytest.approx(0.5, abs=0.05)


def test_the_margin_is_about_half_the_room_and_small_steps_come_near_it():
    for seed in SEEDS:
        plain, timid = (
            oww.train("gap", seed=seed),
            oww.train("gap", seed=seed, rule="margin", eta=0.1),
        )
        assert plain.margin == pytest.approx(0.35 / 2, rel=0.15)
        assert timid.closest > 0.8 * plain.widest
