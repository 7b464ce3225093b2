"""What exists in both Python and JavaScript gives the same bits in both."""

import json
import random

import numpy as np
import pytest
from support import HOSTILE, PENGUINS, record, run, run_on

from site_builder.content.scenarios import LIVE_RULES
from site_builder.data.points import FEATURES, Points
from site_builder.geometry.boundary import View, boundary, conic_of, foot
from site_builder.geometry.hulls import hull, shared_point
from site_builder.options import GENERATORS, OPTIONS, RunOptions
from site_builder.plot.view import view_for
from site_builder.tables.writing import as_csv

PROBE = """
import { taskOf } from "./learning/rule.js";
import { pointsOf } from "./playground/setup.js";
import { recordOf } from "./playground/run.js";
import { sharedPoint } from "./learning/boundary.js";
import { readTable } from "./tables/reading.js";
import "./reader.js";
import { asCsv } from "./playground/exports.js";
window.probe = (code, json) => JSON.stringify(JSON.parse(json).map(eval(code)));
"""
LOOKS = """([options, values, labels]) => {
  const task = taskOf(options, { values, labels }), learner = new Learner(task), scores = [];
  const found = recordOf(task, options.passes);
  while (!(learner.passOver && learner.pass === found.passes)) {
    const { state, index } = learner.check();
    if (learner.last.wrong) scores.push([state.score(index), state.right]);
  }
  return [found, learner.checked, scores];
}"""


@pytest.fixture
def in_page(visit, probed):
    """Maps a function over cases inside the joined script, where every module's names are seen."""
    tables = {"data/penguins.csv": PENGUINS.read_text("utf-8")}
    page = visit(probed(PROBE, scenarios={}, tables=tables))
    return lambda code, cases: json.loads(
        page.evaluate("([c, j]) => probe(c, j)", [code, json.dumps(cases)]), parse_int=float
    )


def learner_options(rng):
    return {
        "features": rng.choice(list(FEATURES)),
        "order": rng.choice(["shuffled", "file"]),
        "seed": rng.choice([0, 2**32 - 1, rng.randrange(2**32), rng.randrange(2**32)]),
        "eta": rng.choice([1.0, 0.1, rng.uniform(0.001, 9)]),
        "start": rng.choice(["zero", "random"]),
        "standardize": rng.random() < 0.3,
        "passes": rng.randint(1, 12),
    }


def test_generated_runs(in_page):
    rng, runs = random.Random(1), []
    for _ in range(400):
        name = rng.choice(
            [*(n for n, each in GENERATORS.items() if each.live), "gap", "gap", "xor", "rings"]
        )
        room = rng.choice([None, rng.uniform(0, GENERATORS[name].most_room)])
        runs.append(run(name, count=rng.randint(2, 150), room=room, **learner_options(rng)))
    code = """(options) => {
      const setup = { options }, task = taskOf(options, pointsOf(setup));
      return [task.points.values, recordOf(task, options.passes), viewFor(setup, task)];
    }"""
    for ours, (values, theirs, view) in zip(
        runs, in_page(code, [r.options._asdict() for r in runs]), strict=True
    ):
        assert values == ours.data.values.tolist()
        assert theirs == record(ours), ours.options
        assert ours.options.standardize or view == list(view_for(ours))


def test_awkward_points(in_page):
    rng, numbers, runs = random.Random(2), np.random.default_rng(2), []
    for _ in range(300):
        count = rng.randint(2, 12)
        units = np.array([rng.choice([1, 0.1, 1e-9, 1e12, 1e-29, 1e29]) for _ in range(2)])
        values = numbers.integers(-3, 4, (count, 2)) * units + rng.choice([0, 0, 2000, 1.7e9])
        points = Points(values.astype(float), np.resize([-1.0, 1], count))
        runs.append(run_on(RunOptions("", **learner_options(rng)), points))
    code = """([options, values, labels]) => {
      const task = taskOf(options, { values, labels }), { witness } = task.geometry;
      const shared = witness.size ? sharedPoint(task.points, witness) : null;
      return [recordOf(task, options.passes), shared, hull(values)];
    }"""
    cases = [[r.options._asdict(), r.data.values.tolist(), r.data.labels.tolist()] for r in runs]
    for ours, (theirs, shared, outline) in zip(runs, in_page(code, cases), strict=True):
        witness = ours.geometry.solution.witness
        assert theirs == record(ours)
        assert shared == ([*shared_point(*ours.data[:2], witness)] if witness else None)
        assert set(map(tuple, outline)) == set(hull(ours.data.values))


def test_penguins_in_other_columns(in_page):
    ours = run(PENGUINS, columns=("bill_depth_mm", "body_mass_g"), label="sex", standardize=True)
    options = ours.options._replace(points="data/penguins.csv", eta=1)._asdict()
    assert in_page(
        "(options) => recordOf(taskOf(options, pointsOf({ options })), 20)", [options]
    ) == [record(ours)]


def test_boundaries(in_page):
    rng, view, cases = random.Random(3), View(0.5, -1, 2, 3), []
    for _ in range(300):
        features = rng.choice(list(FEATURES))
        cases.append(
            [
                [
                    rng.choice([0, 1, rng.uniform(-3, 3)])
                    for _ in range(3 + len(FEATURES[features]))
                ],
                features,
                view,
            ]
        )
    found = in_page(
        "(given) => [boundary(conicOf(...given)), foot(boundary(conicOf(...given)))]", cases
    )
    for case, theirs in zip(cases, found, strict=True):
        pieces = boundary(conic_of(*case))
        assert theirs == json.loads(json.dumps([pieces, foot(pieces)]))


def test_exports(in_page):
    names = ["=1+1", HOSTILE + ","]
    points = Points(np.array([[0.25, -3], [1 / 3, 1e12]]), np.array([-1.0, 1]), names, names)
    theirs = {
        "values": points.values.tolist(),
        "labels": [-1, 1],
        "columns": names,
        "classes": names,
        "labelColumn": "label",
    }
    assert in_page("asCsv", [theirs]) == [as_csv(points)]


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
