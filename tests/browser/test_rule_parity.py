"""Every two-class rule and convention gives the same bits in the page as in Python."""

import random

import numpy as np
from support import record, run_on

from site_builder.content.scenarios import LIVE_RULES
from site_builder.data.points import FEATURES, Points
from site_builder.options import OPTIONS, RunOptions

LOOKS = """([options, values, labels]) => {
  const task = taskOf(options, { values, labels }), learner = new Learner(task), scores = [];
  const found = recordOf(task, options.passes);
  while (!(learner.passOver && learner.pass === found.passes)) {
    const { state, index } = learner.check();
    if (learner.last.wrong) scores.push([state.score(index), state.right]);
  }
  return [found, learner.checked, scores];
}"""


def homework(rng):
    """Small grids of decimals, where ties abound, near zero or far from it."""
    count, unit = rng.randint(2, 10), rng.choice([1, 10, 10, 1000, 7])
    offset = rng.choice([0, 0, 0, 2019, 1_700_000_000]) * unit
    values = [
        [(offset + rng.randint(-4, 4)) / unit, rng.randint(-4, 4) / unit] for _ in range(count)
    ]
    chosen = {"rule": rng.choice(LIVE_RULES)}
    chosen |= {name: rng.choice(OPTIONS[name].choices) for name in ("order", "ties", "features")}
    chosen |= {"ties": "wrong"} if chosen["rule"] == "margin" else {}
    bias = rng.random() < 0.6
    given = [rng.randint(-5, 5) / 10 for _ in range(2 + len(FEATURES[chosen["features"]]) + bias)]
    options = RunOptions(
        "",
        bias=bias,
        start=rng.choice(["zero", "zero", "random", tuple(given), tuple(given)]),
        eta=rng.choice([1.0, 0.1, 0.3, 2.5, rng.random()]),
        standardize=rng.random() < 0.3,
        seed=rng.randrange(2**32),
        passes=rng.randint(1, 10),
        **chosen,
    )
    return run_on(options, Points(np.array(values), np.resize([-1.0, 1], count)))


def test_runs_scores_and_counts(in_page):
    rng = random.Random(13)
    runs = [homework(rng) for _ in range(600)]
    cases = [[r.options._asdict(), r.data.values.tolist(), r.data.labels.tolist()] for r in runs]
    ties = 0
    for ours, (theirs, looks, scores) in zip(runs, in_page(LOOKS, cases), strict=True):
        assert theirs == record(ours), ours.options
        assert looks == ours.looks_before[-1]
        states, steps = ours.states, enumerate(ours.corrected.tolist())
        assert scores == [[states.score(k, point), states.right(k).sum()] for k, point in steps]
        ties += sum(score == 0 for score, _ in scores[1:])
    assert ties > 150


def test_the_page_refuses_what_python_does(in_page):
    clashes = [
        {"rule": "margin", "ties": "pink"},
        {"start": (1, 2)},
        {"start": (1, 2, 3), "bias": False},
    ]
    code = "(options) => mistakeIn(() => taskOf(options, { values: [[0, 1]], labels: [1] }))"
    found = in_page(code, [RunOptions("", **clash)._asdict() for clash in clashes])
    assert "a tie cannot be a guess" in found[0]
    assert found[1:] == [
        f"The start needs 2 weights, {end}." for end in ("then the bias", "and no bias")
    ]
