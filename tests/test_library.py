"""`import only_when_wrong`, as a script or a notebook uses it."""

import base64
import io
import re
import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from PIL import Image
from support import BILLS, BIRDS, HOSTILE, PENGUINS, ROOT, command, record, run

import only_when_wrong as oww
from site_builder.learners import task
from site_builder.learners.perceptron import Perceptron
from site_builder.runs.facts import FACTS

CORNERS, AND = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 0, 0, 1]


@pytest.mark.slow
def test_a_run_has_every_key_of_the_json_and_every_quotable_number():
    found, printed = oww.train("penguins"), record(run(PENGUINS, columns=BILLS, **BIRDS))
    assert {key: getattr(found, key) for key in printed} == printed
    assert None not in [getattr(found, name) for name in FACTS]
    assert (found.corrections, found.left_out, found.pink) == (23, 2, 123)


@pytest.mark.parametrize(
    "given",
    [
        (CORNERS, AND),
        (np.array(CORNERS, bool), np.array(AND, bool)),
        (np.array(CORNERS, np.float32), np.array(AND)[:, None]),
        (pd.DataFrame(CORNERS), pd.Series(["no", "no", "no", "yes"], dtype="category")),
        ({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "on": AND},),
        (np.column_stack([CORNERS, AND]),),
        (pd.DataFrame([[*c, t] for c, t in zip(CORNERS, AND, strict=True)], index=[9, 3, 4, 1]),),
    ],
)
def test_any_form_of_table_gives_the_same_run(given):
    found = oww.train(*given, order="file")
    assert (found.corrections, found.weights, found.bias) == (18, [3, 2], -4)


@pytest.mark.parametrize("types", ["as read", "nullable", "float32"])
def test_a_data_frame_gives_the_run_of_its_file(types):
    frame = pd.read_csv(PENGUINS)
    frame = frame.convert_dtypes() if types == "nullable" else frame
    frame = frame.astype(dict.fromkeys(BILLS, "float32")) if types == "float32" else frame
    found = oww.train(frame, columns=BILLS, **BIRDS)
    assert record(found) == record(oww.train(PENGUINS, columns=BILLS, **BIRDS))
    assert found.left_out == 2


def test_with_labels_every_column_is_an_input():
    assert len(oww.train(np.eye(4), [1, 1, 2, 2]).weights) == 4


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (lambda: oww.train("gpa"), 'Did you mean "gap"'),
        (lambda: oww.train("gap", sed=1), 'Did you mean "seed"'),
        (lambda: oww.train("gap", eta=-1), 'eta: "-1"'),
        (lambda: oww.train("gap", AND), "its own labels"),
        (lambda: oww.train(CORNERS, [0, 1]), "4 points, but .* 2 values"),
        (lambda: oww.train([[1, 2], [3]], [0, 1]), "differ in length"),
        (lambda: oww.train([1, 2], [0, 1]), "a row each"),
        (lambda: oww.train(None), "a row each"),
        (lambda: oww.train(np.zeros((0, 2)), []), "no rows"),
        (lambda: oww.train([[1, np.inf], [2, 3]], [0, 1]), "inf"),
        (lambda: oww.train(CORNERS, [1, 1, 1, 1]), "one class"),
        (lambda: oww.figure("trials", "and"), 'Did you mean "trails"'),
        (lambda: oww.figure("points", ["and", "or"]), "takes one source"),
        (lambda: oww.figure("mistakes", []), "0 were given"),
        (lambda: oww.figure("points", "and", every=2), 'unknown option "every"'),
        (lambda: oww.figure("points", "and", size=(10, 10)), "320x240"),
        (lambda: oww.figure("points", "and", theme="blue"), "light or dark"),
        (lambda: oww.figure("points", "and").save("a.doc"), ".gif or .mp4"),
        (lambda: oww.train("gap").figure("points", room=1), r"Pass this option to train\(\)"),
        (lambda: oww.train(np.eye(3), [0, 0, 1]).figure("trails"), '"trails" has two axes'),
        (lambda: oww.build("nowhere"), "no content/ folder"),
    ],
)
def test_a_mistake_is_a_user_error(action, message):
    with pytest.raises(oww.UserError, match=message):
        action()


def test_only_what_is_asked_for_is_worked_out(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(task, "geometry_of", None)
        assert oww.train("and").figure("animation").alt.endswith("Every point is right.")
    monkeypatch.setattr(Perceptron, "learner", None)
    assert "Class Adelie has 151" in oww.figure("points", "penguins-grams").alt


def test_a_figure_of_a_run_may_change_how_it_learns():
    found = oww.train(CORNERS, AND, order="file")
    assert "5 corrections in 2 passes" in found.figure("trails", passes=2).alt
    assert found.corrections == 18


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["animation", "layers", "points"])
@pytest.mark.parametrize(
    ("ending", "start"),
    [
        ("gif", b"GIF"),
        ("mp4", b"ftyp"),
        ("pdf", b"PDF"),
        ("pptx", b"PK"),
        ("PNG", b"PNG"),
        ("svg", b"xml"),
    ],
)
def test_any_figure_in_any_format(tmp_path, kind, ending, start):
    figure = oww.figure(kind, "or", size=(480, 270))
    path = figure.save(tmp_path / "new" / f"a.{ending}")
    assert start in path.read_bytes()[:12]
    if ending == "gif":
        with Image.open(path) as gif, Image.open(figure.save(tmp_path / "still.png")) as still:
            assert gif.n_frames == len(figure.drawing.timeline)
            gif.seek(figure.drawing.still.step)
            assert np.abs(np.asarray(gif.convert("RGB"), int) - np.asarray(still)).mean() < 1


@pytest.mark.slow
def test_it_gives_the_commands_bytes_and_builds_a_site(small):
    runs = [oww.train("and"), oww.train("own")]
    ours = oww.figure("mistakes", runs, theme="dark", size=(800, 450)).save("ours.svg")
    command(
        "chart", "mistakes", "and", "own", "--theme", "dark", "--size", "800x450", "-o", "a.svg"
    )
    assert ours.read_bytes() == (small.folder / "a.svg").read_bytes()
    assert "It takes 18." in oww.build(str(small.folder)).read_text("utf-8")


def test_names_stay_text_in_a_notebook():
    found = oww.train(CORNERS, ["a", "a", "a", HOSTILE])
    for html in (found._repr_html_(), found.figure("points", size="320x240")._repr_html_()):
        assert "<b>" not in html
        assert "&lt;b&gt;" in html


GUEST = """
import multiprocessing, signal, sys, time
import matplotlib
print("started", flush=True)
matplotlib.rcParams.update({"path.simplify": False, "svg.id": "mine", "backend": "pdf"})
def state():
    return dict(matplotlib.rcParams), [signal.getsignal(s) for s in (signal.SIGINT, signal.SIGTERM)]
before = state()
child = multiprocessing.get_context("fork").Process(target=time.sleep, args=(600,), daemon=True)
child.start()
import only_when_wrong as oww
from site_builder import workers
workers.cores, workers.start_method = lambda: 2, lambda: sys.argv[1]
workers.WORTH_IT[sys.argv[1]] = 0
film = oww.figure("animation", "xor", passes=1, size=(480, 270))
film.save("a.gif"), film.save("a.svg")
try:
    list(workers.in_parallel(int, ["1", "fault", "3"], 9))
except ValueError:
    child.join(0.5)
    print(state() == before, child.is_alive())
"""


@pytest.mark.slow
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_it_leaves_the_callers_settings_signals_and_processes_alone(tmp_path, method):
    (tmp_path / "guest.py").write_text(GUEST)
    done = subprocess.run(
        [sys.executable, "guest.py", method], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.stdout == "started\nTrue True\n", done.stderr
    film = oww.figure("animation", "xor", passes=1, size=(480, 270))
    for ending in ("gif", "svg"):
        ours = film.save(tmp_path / f"b.{ending}")
        assert ours.read_bytes() == (tmp_path / f"a.{ending}").read_bytes()


@pytest.mark.slow
def test_the_example_notebook_ends_on_a_playing_animation():
    notebook = nbformat.read(ROOT / "examples" / "penguins.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": ROOT / "examples"}}).execute()
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", [])]
    table, film = (out.data["text/html"] for out in outputs if "text/html" in out.get("data", ()))
    assert "<td>12</td><td>0</td><td>23</td><td>29.5</td>" in table
    gif = Image.open(io.BytesIO(base64.b64decode(re.search('gif;base64,([^"]*)', film)[1])))
    assert (gif.n_frames, gif.info["loop"]) == (25, 0)


def test_a_number_that_a_learner_lacks_is_none():
    run = oww.train("and", rule="adaline")
    assert (run.bound, run.ever_wrong, run.most_mistakes) == (None, None, None)
