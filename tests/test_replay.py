"""Other people's learners: `replay`, `history` and `also`."""

import json
import pickle
import subprocess
import sys
import threading

import nbformat
import numpy as np
import pandas as pd
import pytest
from matplotlib.path import Path
from nbclient import NotebookClient
from PIL import Image
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris, make_blobs, make_moons
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDClassifier
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from support import ROOT, block, command

import only_when_wrong as oww
from site_builder.learners.own_states import state_of
from site_builder.plot.marks import Lines, Text

CORNERS, AND = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([-1, -1, -1, 1])
WALK = [[0, 0, -1], [1, 1, 0], [3, 2, -4]]
MOONS, SIDES = make_moons(60, noise=0.25, random_state=0)


def marks_of(figure):
    return [*figure.drawing.marks(figure.drawing.still)]


def named(figure, name):
    return [mark for mark in marks_of(figure) if mark.name == name]


@pytest.mark.parametrize(
    "history",
    [
        WALK,
        np.array(WALK),
        iter(WALK),
        [(np.array(row[:2]), row[2]) for row in WALK],
        [(np.array([row[:2]]), np.array(row[2:])) for row in WALK],
        pd.DataFrame(WALK, columns=["w1", "w2", "b"]).assign(step=[0, 1, 2])[
            ["step", "b", "w1", "w2"]
        ],
    ],
)
def test_weights_in_any_form(history):
    run = oww.replay(history, CORNERS, AND)
    assert [[*state.weights, state.bias] for state in run.states] == WALK
    assert (run.accuracy, run.wrong, run.weights) == (1, 0, [3, 2])


@pytest.mark.parametrize("state", [[3, 2, -4], np.array([3, 2, -4]), ([3, 2], -4), [[3, 2, -4]]])
def test_one_state_is_a_history(state):
    assert [each.weights for each in oww.replay(state, CORNERS, AND).states] == [[3, 2]]


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_column_of_ones_holds_the_bias(place):
    points, weights = np.insert(CORNERS, place, 1, axis=1), np.insert([3, 2], place, -4)
    run = oww.replay(weights, points, AND)
    assert (run.weights, run.bias, len(run.data.columns)) == ([3, 2], -4, 2)
    assert oww.replay(lambda rows: rows @ weights, points, AND).accuracy == 1
    assert oww.replay(SVC(C=100).fit(points, AND), points, AND).accuracy == 1


def test_what_changes_in_place_is_kept_as_it_was():
    def training(as_state):
        w = np.zeros(3)
        for row in WALK:
            w[:] = row
            yield as_state(w)

    for as_state in (lambda w: w, lambda w: lambda rows: rows @ w[:2] + w[2]):
        states = oww.replay(training(as_state), CORNERS, AND).states
        assert [int(states.right(k).sum()) for k in range(3)] == [3, 1, 4]
    model, shares = SGDClassifier(random_state=0), []

    def fitting():
        for _ in range(4):
            shares.append(model.partial_fit(MOONS, SIDES, classes=[0, 1]).score(MOONS, SIDES))
            yield model

    states = oww.replay(fitting(), MOONS, SIDES).states
    assert [states.right(k).mean() for k in range(4)] == shares
    assert len(set(shares)) > 1


def blobs(classes):
    points, labels = make_blobs(15 * classes, centers=classes, cluster_std=2.5, random_state=1)
    return points * (1, 1000), np.array([*"jihgfedcba"])[labels]


@pytest.mark.slow
@pytest.mark.parametrize("classes", [2, 3, 10])
@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(StandardScaler(), SVC()),
        make_pipeline(StandardScaler(), SVC(decision_function_shape="ovo")),
        RandomForestClassifier(4, random_state=0),
        KNeighborsClassifier(2),
        NearestCentroid(),
    ],
)
def test_every_point_lies_in_the_region_that_the_model_gives_it(model, classes):
    points, labels = blobs(classes)
    run = oww.replay(model.fit(points, labels), points, labels, standardize=classes == 3)
    assert run.accuracy == model.score(points, labels)
    plane = run.figure("trails").drawing.plane
    regions = dict(zip(run.data.classes, plane.regions(run.answer), strict=True))
    for spot, guess in zip(plane.places, model.predict(points), strict=True):
        assert sum(Path(outline).contains_point(spot) for outline in regions[guess]) % 2 == 1


def test_a_models_classes_say_which_side_is_which():
    model = LogisticRegression().fit(MOONS, SIDES)
    assert oww.replay(model, MOONS, SIDES, classes="1,0").accuracy == model.score(MOONS, SIDES)
    gap = oww.train("gap").data
    assert oww.replay(SVC().fit(gap.values, gap.labels), "gap").fresh_accuracy > 0.99
    line = LinearRegression().fit(MOONS, SIDES)
    assert oww.replay(line, MOONS, SIDES).accuracy == ((line.predict(MOONS) > 0.5) == SIDES).mean()


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_model_of_a_data_frame_gets_one():
    frame = load_iris(as_frame=True).frame.iloc[:, [0, 1, 4]]
    columns = [*frame.columns[:2]]
    scaled = make_column_transformer((StandardScaler(), columns))
    model = make_pipeline(scaled, LogisticRegression()).fit(frame[columns], frame.target)
    run = oww.replay(model, frame, columns=columns[::-1])
    assert (run.accuracy, run.fresh_accuracy) == (model.score(frame[columns], frame.target), None)
    assert "LogisticRegression" in run.figure("accuracy").alt


def test_many_classes_have_a_row_of_weights_each():
    ours = oww.train(*blobs(3), classes="h,i,j", passes=2, standardize=True)
    for history in ([s.both for s in ours.states], ours.answer.both, (ours.weights, ours.bias)):
        assert oww.replay(history, *blobs(3), standardize=True).accuracy == ours.accuracy


class Locked:
    def __init__(self):
        self.lock = threading.Lock()

    def predict(self, rows):
        return np.ones(len(rows), int)


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ([], "no states"),
        (iter([]), "no states"),
        (
            [[1, 2, 3], [1, 2]],
            "state 1: it has 2 numbers, but these points need 3: 2 weights, then",
        ),
        ([1, 2], "If it has no bias"),
        ([[1, 2, 3], [np.nan, 1, 1]], "state 1: .* diverged"),
        ([np.zeros(3)] * 5, "the same object"),
        ([(w := np.zeros(2), 1), (w, 2)], "the same object"),
        ([[1, 2, 3], np.sum], "not \\(\\)"),
        ([[1, 2, 3], lambda rows: rows[:, 0] - 0.5], "both numbers and models"),
        ([{"w": 1}], "is no state"),
        (SVC(), "not fitted"),
        (SVC().fit(CORNERS, [*"aabb"]), """classes are "a", "b", but the points' are "-1", "1\""""),
        (SVC().fit(np.c_[CORNERS, AND], AND), 'cannot score rows of "x", "y"'),
        (lambda rows: 1 / (1 + np.exp(-rows[:, 0])), "Subtract 0.5"),
        (lambda rows: rows[:, 0] * np.nan, "diverged"),
        (lambda rows: np.random.normal(size=len(rows)), "must not be random"),
        (Locked(), "cannot be copied"),
    ],
)
def test_a_history_that_does_not_fit_says_how(history, cause):
    with pytest.raises(oww.UserError, match=cause):
        oww.replay(history, CORNERS, AND)


def test_what_may_be_a_slip_is_noted(capsys):
    oww.replay([-4, 3, 2], CORNERS, AND, eta=2)
    said = capsys.readouterr().err
    assert "100% if their first number were the bias" in said
    assert '"eta" has no effect on a history' in said


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "kind", ["animation", "trails", "mistakes", "accuracy", "steps", "weights"]
)
def test_its_words_never_call_it_a_perceptron(kind, language):
    figure = oww.replay(WALK, CORNERS, AND, title="Mine").figure(kind, language=language)
    words = [figure.alt, *(mark.text for mark in marks_of(figure) if isinstance(mark, Text))]
    words += map(figure.drawing.told, range(figure.drawing.timeline.steps))
    for word in ("perceptron", "perzeptron", "correction", "korrektur"):
        assert word not in " ".join(words).lower()


@pytest.mark.parametrize("kind", ["rules", "loss", "spread", "units", "ledger", "exercise"])
def test_a_kind_that_would_draw_some_other_run_refuses(kind):
    with pytest.raises(oww.UserError, match=r"history|another learner"):
        marks_of(oww.replay(WALK, CORNERS, AND).figure(kind))


def test_runs_are_told_apart_by_their_titles():
    runs = oww.train("and", title="Ours"), oww.replay(SVC().fit(CORNERS, AND), CORNERS, AND)
    for kind in ("mistakes", "accuracy"):
        assert all(name in oww.figure(kind, runs).alt for name in ("Ours", "SVC"))


@pytest.mark.parametrize(
    "text",
    [
        "0,0,-1\n1,1,0\n3,2,-4\n",
        '"","b","w1","w2"\n"1",-1,0,0\n"2",0,1,1\n"3",-4,3,2\n',
        "epoch;w0;w1;w2;errors\n0;-1;0;0;1\n1;0;1;1,0;3\n2;-4;3;2;0\n",
        "w0 w1 bias\n0 0 -1\n1 1 0\n3 2 −4\n",
        "  0.0e+00  0.0e+00 -1.0e+00\n  1.0e+00  1.0e+00  0.0e+00\n  3.0e+00  2.0e+00 -4.0e+00\n",
    ],
)
def test_a_history_from_a_table(tmp_path, text):
    (tmp_path / "w.csv").write_text(text, "utf-8")
    run = oww.train("and", history=tmp_path / "w.csv")
    assert [[*state.weights, state.bias] for state in run.states] == WALK


@pytest.mark.slow
def test_the_commands_take_a_history_and_other_boundaries(tmp_path):
    table = command("trace", "and", "--by", "correction", "--format", "csv").stdout
    (tmp_path / "w.csv").write_text(table, "utf-8")
    found = json.loads(command("trace", "and", "--history", "w.csv", "--json", cwd=tmp_path).stdout)
    assert (found["weights"], found["bias"], found["accuracy"]) == ([3, 2], -4, 1)
    also = "--also", "target=1,1,-1.5", "--also", "or"
    command("animate", "and", "--history", "w.csv", *also, "-o", "a.html", cwd=tmp_path)
    assert "Also drawn: target, or." in (tmp_path / "a.html").read_text("utf-8")
    wrong = command("trace", "digits", "--history", "w.csv", cwd=tmp_path, ok=False)
    assert "w.csv: history: state 0: it has 3 numbers, but these points need 65" in wrong.stderr


@pytest.mark.slow
def test_a_page_shows_a_history_and_follows_its_file(small):
    page = (
        block("trails", "mine", also="target = 1, 1, -1.5; rival = and") + "{{ mine.wrong }} wrong."
    )
    scenarios = '[and]\npoints = "and"\n[mine]\npoints = "and"\nhistory = "w.csv"\n'
    small.write({"content/scenarios.toml": scenarios, "content/w.csv": "0,0,-1\n3,2,-4\n"})
    html = small.article(page)
    assert "0 wrong." in html
    assert "Also drawn: target, rival." in html
    assert "playground.html#" not in html
    small.write({"content/w.csv": "3,2,-4\n0,0,-1\n"})
    assert "1 wrong." in small.article(page)
    assert not any(
        bytes(small.folder) in bytes(data)
        for data in small.build().values()
        if isinstance(data, bytes)
    )
    assert 'index.md:1: also: "x": unknown scenario "nad"' in small.errors(
        {"content/index.md": block("trails", "and", also="x = nad")}
    )
    assert "playground" in small.errors({"content/index.md": block("playground", "mine")})


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["animation", "trails", "points", "hulls", "separators", "ledger"])
@pytest.mark.parametrize("options", [{}, {"features": "product"}, {"bias": False}])
def test_also_draws_each_boundary_where_it_is_with_its_name(kind, options):
    also = {"target": [1, 1, -1.5], "mine": lambda rows: rows[:, 0] - 0.25, "far": [1, 0, 99]}
    figure = oww.train("and", passes=3, **options).figure(kind, also=also)
    plane = figure.drawing.plane
    origin, unit = np.array(plane.at(0, 0)), np.subtract(plane.at(1, 1), plane.at(0, 0))
    for name, weights, level in (("target", (1, 1), 1.5), ("mine", (1, 0), 0.25)):
        line, label = named(figure, name)
        assert ((np.vstack(line.paths) - origin) / unit) @ weights == pytest.approx(level, abs=1e-3)
        assert label.text == name
        assert ((label.at - origin) / unit) @ weights == pytest.approx(level, abs=0.8)
    assert "far: out of view" in [mark.text for mark in marks_of(figure) if isinstance(mark, Text)]


def test_another_runs_answer_keeps_its_own_units():
    own, scaled = (
        oww.train(MOONS * 50, SIDES, passes=1),
        oww.train(MOONS * 50, SIDES, standardize=True, passes=1),
    )
    [line] = [
        m for m in named(own.figure("points", also={"it": scaled}), "it") if isinstance(m, Lines)
    ]
    plane = own.figure("points").drawing.plane
    spots = (np.vstack(line.paths) - plane.at(0, 0)) / np.subtract(plane.at(1, 1), plane.at(0, 0))
    assert scaled.scale.apply(spots) @ scaled.weights + scaled.bias == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("also", "cause"),
    [
        ("1,2,3", "Give a name and its weights"),
        ("a=1,2", '"a": it has 2 numbers'),
        ("a=gpa", 'Did you mean "gap"'),
        ({"a": "digits"}, "64 columns"),
    ],
)
def test_a_boundary_that_cannot_be_drawn_says_why(also, cause):
    with pytest.raises(oww.UserError, match=cause):
        oww.figure("points", "and", also=also)


@pytest.mark.slow
def test_a_model_that_uses_threads_is_filmed_by_forked_workers(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_WAIT_POLICY", "passive")  # Or on a busy machine they spin for long.
    script = """import only_when_wrong as oww
from sklearn.datasets import make_moons
from sklearn.neighbors import KNeighborsClassifier as Near
X, y = make_moons(300, noise=0.3, random_state=0)
models = (Near(k, algorithm="brute").fit(X, y) for k in range(1, 80))
oww.replay(models, X, y).figure("animation", size=(480, 270)).save("a.gif")"""
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, timeout=200)
    assert Image.open(tmp_path / "a.gif").n_frames == 80


@pytest.mark.slow
def test_the_example_notebook_films_a_loop_and_a_network_and_compares_an_svm():
    notebook = nbformat.read(ROOT / "examples" / "own-models.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    shown = [
        out.data["text/html"]
        for cell in notebook.cells
        for out in cell.get("outputs", [])
        if "data" in out
    ]
    assert ["image/gif" in html for html in shown] == [True, True, False, False]
    assert "Every point is right" in shown[0]
    assert "Also drawn: SVM." in shown[2]


def test_a_log_of_losses_is_copied_whole_and_in_one_piece():
    losses = [*np.linspace(1, 0, 1000)]
    task = oww.train("or").task
    copied = pickle.dumps(state_of(lambda rows: rows[:, 0] - losses[500], task))
    assert len(copied) < 8 * len(losses) + 3000  # One by one, they take over twice that.
    assert pickle.loads(copied).scores(task.vectors)[0] == -losses[500]


def test_a_history_too_long_for_a_film_still_has_stills(tmp_path, monkeypatch):
    monkeypatch.setattr("site_builder.limits.FRAMES", 20)
    found = oww.replay([[1, 1, -k / 50] for k in range(100)], CORNERS, AND)
    assert "b = −0.74" in found.figure("animation", at=37).alt
    film = found.figure("animation")
    assert film.drawing.timeline.steps < 25
    assert film.save(tmp_path / "last.svg").stat().st_size
    for name in ("a.gif", "a.mp4", "a.pdf", "a.pptx", "a.html", "%d.png"):
        with pytest.raises(oww.UserError, match=r"101 frames .* Keep fewer with every=\d+\.$"):
            film.save(tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["last.svg"]
