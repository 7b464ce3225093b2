"""Many runs, and what their homeworks need: a target, a cycle, a test table, a set length."""

import json
import re
import shlex
import statistics

import numpy as np
import pytest
from support import ROOT, block, command, figure_of, run, write

import only_when_wrong as oww
from site_builder.plot.kinds import kind_files
from site_builder.plot.marks import Area, Lines, Text

THREE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
ONE_CLASS = {"count": 5, "seed": 8}


def named(drawing, name, sort):
    marks = drawing.marks(drawing.still)
    return [mark for mark in marks if isinstance(mark, sort) and mark.name == name]


def test_the_target_labels_its_points_and_more_points_keep_the_first():
    few, many = run("target", count=9).data, run("target", count=500).data
    *weights, bias = many.target
    assert (np.where(many.values @ weights + bias > 0, 1, -1) == many.labels).all()
    assert (many.values[:9] == few.values).all()
    assert np.histogram(many.values, 4, (-1, 1))[0] == pytest.approx([250] * 4, rel=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"features": "quadratic"}])
def test_the_target_is_drawn_and_named_where_its_weights_put_it(options):
    found = oww.train("target", count=20, **options)
    drawing, (*weights, bias) = found.figure("trails").drawing, found.data.target
    [target], places = named(drawing, "target", Lines), drawing.plane.places
    # The scores are linear in the picture's places too, and must be zero all along the line.
    fit = np.linalg.lstsq(np.c_[places, np.ones(20)], found.data.values @ weights + bias)[0]
    assert np.vstack(target.paths) @ fit[:2] + fit[2] == pytest.approx(0, abs=1e-3)
    assert [mark.text for mark in named(drawing, "target", Text)] == ["target"]
    assert not named(found.figure("trails", hide="target").drawing, "target", Lines)


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(kind_files(ROOT / "nowhere").keys() - {"sketch"}))
def test_a_draw_with_one_class_is_a_run_in_every_kind(kind):
    found = run("target", repeat=3, **ONE_CLASS)
    assert 0 in found.counts
    assert (found.converged, found.separable, found.accuracy) == (True, True, 1)
    assert found.widest is None
    drawing = figure_of(kind, [found]).drawing
    texts = [mark.text for mark in drawing.marks(drawing.still) if isinstance(mark, Text)]
    assert not re.search(r"\b(nan|inf)\b", " ".join([drawing.alt, *texts]))


def test_a_cycle_is_one_shuffle_for_every_pass():
    cycle, shuffled = (run("xor", order=order, passes=3) for order in ("cycle", "shuffled"))
    orders = [points.tolist() for _, points, _ in cycle.visits()]
    assert orders == [next(shuffled.visits())[1].tolist()] * 3
    assert sorted(orders[0]) == [*range(80)] != orders[0]


def test_all_passes_brings_the_average_round():
    options = {"rule": "averaged", "order": "file", "passes": 50}
    found = oww.train(*THREE, all_passes=True, **options)
    assert (found.passes, found.accuracy, found.converged) == (50, 1, True)
    assert [*found.weights, found.bias] == pytest.approx([1.09, 1.09, -2.79], abs=0.005)
    assert oww.train(*THREE, **options).passes == 6
    with pytest.raises(oww.UserError, match="all_passes: say how many"):
        oww.train(*THREE, all_passes=True)


@pytest.mark.parametrize("order", ["file", "cycle", "restart", "mistakes"])
def test_updates_cut_the_same_run_short(order):
    whole = run("xor", count=8, order=order, passes=200, rule="averaged")
    cut = run("xor", count=8, order=order, updates=170, rule="averaged")
    assert cut.steps == whole.steps[:170]
    assert cut.looks_before[-1] == whole.looks_before[169] + 1
    assert cut.weights == whole.answer_at(170, int(cut.looks_before[-1])).weights
    assert not cut.converged


TRAINING = "size,hue,kind\n100,red,a\n101,red,a\n104,blue,b\n105,red,b\n"


@pytest.mark.parametrize(
    ("table", "share"),
    [
        ("size,hue,kind\n90,red,a\n120,red,b\n120,blue,a\n90,red,A\n", 0.75),
        ("Kind;id;HUE;size\nb;1;red;120,5\nb;2;red;90,5\n", 0.5),  # One class, and one word.
        ("size,hue,kind\n90,red,a\n120,red,c\n120,green,a\n,red,a\n", 1),
    ],
)
def test_a_test_table_is_read_and_scaled_as_the_first_is(tmp_path, table, share):
    write(tmp_path, {"a.csv": TRAINING, "b.csv": table})
    options = {"columns": "size,hue", "label": "kind", "standardize": True}
    found = oww.train(tmp_path / "a.csv", test=tmp_path / "b.csv", **options)
    assert (found.fresh_accuracy, found.fresh_error) == (share, 1 - share)
    assert found.weights == oww.train(tmp_path / "a.csv", **options).weights


def test_a_test_table_may_be_arrays_and_may_test_a_history():
    fresh = np.array([[9, 9], [0, 0], [8, 8], [7, 7]]), [1, -1, -1, 1]
    assert oww.train(*THREE, test=fresh).fresh_accuracy == 0.75
    assert oww.replay([1, 1, -3], *THREE, test=fresh).fresh_accuracy == 0.75
    assert oww.repeat(3, *THREE, test=fresh).fresh_error == [0.25] * 3
    with pytest.raises(oww.UserError, match="test: it has 3 columns, and the points have 2"):
        oww.train(*THREE, test=([[4, 2, 3]], [1]))


@pytest.mark.parametrize(
    ("source", "options"),
    [("target", {"count": 9}), ("penguins", {"standardize": True, "order": "cycle"})],
)
def test_repeats_are_the_runs_of_the_seeds_from_seed_up(source, options):
    many = oww.repeat(4, source, seed=2**32 - 2, **options)
    each = [oww.train(source, seed=seed, **options) for seed in (2**32 - 2, 2**32 - 1, 0, 1)]
    for name in "corrections", "accuracy", "fresh_accuracy":
        values = [getattr(one, name) for one in each]
        assert getattr(many, name) == values
        assert getattr(many, f"mean_{name}") == pytest.approx(statistics.mean(values))
        assert getattr(many, f"median_{name}") == pytest.approx(statistics.median(values))


@pytest.mark.slow
@pytest.mark.parametrize("of", ["corrections", "fresh_accuracy", "fresh_error"])
def test_the_histogram_accounts_for_every_run(of):
    many = oww.repeat(120, "target", count=10, order="mistakes", seed=1)
    drawing = many.figure(of=of).drawing
    [bars], [mean] = named(drawing, "bars", Area), named(drawing, "mean", Lines)
    corners = np.array(bars.paths)
    heights, middles = np.ptp(corners[..., 1], axis=1), corners[..., 0].mean(axis=1)
    texts = " ".join(mark.text for mark in drawing.backdrop if isinstance(mark, Text))
    beyond = sum(map(int, re.findall(r"(\d+) more", texts)))
    assert bool(beyond) == (of == "corrections")
    assert heights.sum() / heights.min() + beyond == pytest.approx(120)
    if not beyond:
        width = np.ptp(corners[0, :, 0])
        assert mean.paths[0][0][0] == pytest.approx(np.average(middles, weights=heights), abs=width)


@pytest.mark.slow
def test_a_page_quotes_the_spread_follows_the_test_table_and_keeps_it_private(small):
    scenarios = (
        '[own]\npoints = "own.csv"\ntest = "held.csv"\nrepeat = 7\n'
        '[long]\npoints = "and"\npasses = 30\nall_passes = true\n'
    )
    page = "Wrong: {{ own.mean_fresh_error }} in {{ own.runs }}.\n\n"
    page += block("spread", "own", "Of {{ this.runs }}.", repeat=5, test="held.csv")
    page += block("animation", "own", test="held.csv") + block("animation", "long")
    held = "a,b,kind\n987.654,987.654,no\n9,9,yes\n"
    files = small.build(
        {"content/scenarios.toml": scenarios, "content/index.md": page, "content/held.csv": held}
    )
    html, script = files["index.html"].decode(), files["assets/scenarios.js"].decode()
    assert "Wrong: 0.5 in 7." in html
    assert "Of 5." in html
    assert {*re.findall(r'playground.html#([^"]*)', html)} == {"scenario=own"}
    assert [*json.loads(script.partition("=")[2][:-1])["scenarios"]] == ["own"]
    for secret in b"987.654", bytes(small.folder), b"content-held":
        assert not [name for name, data in files.items() if secret in name.encode() + data]
    again = small.build({"content/held.csv": held + "8,8,yes\n7,7,yes\n"})
    assert b"Wrong: 0.25 in 7." in again["index.html"]
    link = {"content/index.md": "[Try](playground.html#scenario=long)"}
    assert 'cannot run "long"' in small.errors(link)


def homework(row, folder, runs):
    """Runs the command that the manual's table of courses gives, so many times."""
    manual = (ROOT / "docs/rules.md").read_text("utf-8")
    words = shlex.split(re.search(rf"^\| {row}.*? \| `(.*?)`", manual, re.MULTILINE)[1])
    return json.loads(command(*words, "--repeat", runs, "--json", cwd=folder).stdout)


@pytest.mark.slow
def test_caltechs_first_homework(tmp_path):
    found = homework("Its first homework at Caltech", tmp_path, 2000)
    assert found["runs"] == len(found["corrections"]) == 2000
    assert found["mean_corrections"] == pytest.approx(9.5, rel=0.15)
    assert found["mean_fresh_error"] == pytest.approx(0.11, rel=0.1)


@pytest.mark.slow
def test_ntus_first_homework(tmp_path):
    """Its tables have four numbers and a label, and no header. These are made up alike."""
    rng, tables = np.random.default_rng(1), {}
    for name, noise in ("clean", 0), ("train", 0.1), ("test", 0.1):
        points = rng.random((200, 4)).round(5)
        scores = points @ [2, -1, 3, -2] - 1
        labels = np.sign(scores) * np.where(rng.random(200) < noise, -1, 1)
        tables[name] = points[abs(scores) > 0.1], labels[abs(scores) > 0.1].astype(int)
        rows = (f"{' '.join(map(str, x))}\t{y}\n" for x, y in zip(*tables[name], strict=True))
        write(tmp_path, {f"{name}.dat": "".join(rows)})

    def guesses(weights, points):
        return np.where(points @ weights[:-1] + weights[-1] > 0, 1, -1)

    found, (points, labels) = homework("Its first homework: ", tmp_path, 5), tables["clean"]
    for seed, corrections in enumerate(found["corrections"], 1):
        order = next(oww.train(points, labels, seed=seed).visits())[1]
        weights, made = np.zeros(5), 0
        while (guesses(weights, points) != labels).any():
            for x, y in zip(points[order], labels[order], strict=True):
                if guesses(weights, x) != y:
                    weights, made = weights + y * np.append(x, 1), made + 1
        assert corrections == made

    found, (points, labels) = homework("The same, with the pocket", tmp_path, 5), tables["train"]
    assert found["corrections"] == [50] * 5
    for seed, error in enumerate(found["fresh_error"], 1):
        walk = oww.train(points, labels, seed=seed, order="mistakes", ties="violet", passes=1)
        states = walk.states.vectors[1:51]
        pocket = max(states, key=lambda weights: (guesses(weights, points) == labels).sum())
        fresh, truth = tables["test"]
        assert error == pytest.approx((guesses(pocket, fresh) != truth).mean())


def test_a_histogram_that_reaches_a_perfect_score_says_so_on_its_axis():
    many = oww.repeat(60, "target", count=100, order="mistakes")
    marks = many.figure(of="fresh_accuracy").drawing.backdrop
    assert "100%" in [mark.text for mark in marks if isinstance(mark, Text)]


def test_a_histogram_of_corrections_tests_no_fresh_points(monkeypatch):
    monkeypatch.delattr("site_builder.learners.run.Run.accuracies")
    assert "median" in oww.figure("spread", "gap", repeat=3).alt


def test_runs_that_would_take_too_long_are_refused_after_the_first():
    with pytest.raises(oww.UserError, match=r"of 200 passes over 100 points.*at most 50,000, or"):
        oww.repeat(50_001, "xor", count=100, passes=200)
