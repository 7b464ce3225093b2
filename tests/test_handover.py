"""What other programs make of our output: shells, PowerPoint, LaTeX and notebooks."""

import io
import json
import re
import zipfile
from base64 import b64decode, b64encode

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image
from support import ROOT, XOR_80, command, write

import only_when_wrong as oww
from site_builder.export import notebook
from site_builder.runs.trace import FORMATS

GREEK = "α,größe ≥ 1,label\n1,2,a\n2,3,a\n5,1,b\n6,0,b\n"


@pytest.mark.slow
def test_output_sent_to_a_file_is_utf8_as_on_windows(tmp_path):
    write(tmp_path, {"greek.csv": GREEK})
    windows = {"PYTHONIOENCODING": "cp1252"}
    done = command("trace", "greek.csv", "--format", "csv", cwd=tmp_path, env=windows)
    assert "w(α),w(größe ≥ 1)" in done.stdout
    assert "größe ≥ 1" in done.stderr


def xml_in(pptx):
    with zipfile.ZipFile(io.BytesIO(pptx)) as archive:
        return "".join(archive.read(n).decode() for n in archive.namelist() if n.endswith(".xml"))


def assert_language_and_no_date(pptx, tag):
    xml = xml_in(pptx)
    assert {*re.findall(r'<a:\w+ [^>]*\blang="(.*?)"', xml)} == {tag}
    assert f"<dc:language>{tag}<" in xml
    runs = re.findall(r"<a:r>(<[^>]*>)", xml)
    assert runs
    assert all(f'lang="{tag}"' in run for run in runs)
    assert not re.findall(r"dcterms:(?:created|modified)|\d+/\d+/\d+<", xml)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "tag"), [("en", "en-US"), ("de", "de-DE"), ("de-CH",) * 2])
def test_a_figures_pptx_declares_its_language_and_no_date(tmp_path, language, tag):
    figure = oww.figure("points", "and", title="Titel", language=language)
    assert_language_and_no_date(figure.save(tmp_path / "a.pptx").read_bytes(), tag)


@pytest.mark.slow
def test_a_decks_pptx_follows_the_sites_language(small):
    small.build({"content/slides.md": "## Eins\n\n| a |\n| - |\n| b |\n\nNotes: Zwei\n"})
    files = small.build({"content/site.toml": 'title = "Small"\nlanguage = "de"\n'})
    assert_language_and_no_date(files["slides.pptx"], "de-DE")


def follow(course, table, *more, folder):
    """Traces a table with the flags that the manual gives for a course."""
    manual = (ROOT / "docs/rules.md").read_text("utf-8")
    flags = re.search(rf"^\| {course}.*? \| `(.*?)`", manual, re.MULTILINE)[1].split()
    write(folder, {"t.csv": table})
    return json.loads(command("trace", "t.csv", *flags, *more, "--json", cwd=folder).stdout)


@pytest.mark.slow
def test_the_manuals_flags_give_cs188s_many_class_example(tmp_path):
    table = "f,g,h,y\n-2,3,1,C\n0,0,1,B\n-1,0,0,A\n"
    start = "--start=-2,2,1,0,3,4,1,4,-2"
    given = start, "--columns", "f,g,h", "--label", "y", "--passes", 1
    step = follow("The same, with many", table, *given, folder=tmp_path)["steps"][0]
    assert step["weights"] == [[-2, 2, 1], [2, 0, 3], [-1, 7, -1]]


@pytest.mark.slow
def test_the_manuals_flags_give_raschkas_weights_from_his_start(tmp_path):
    points, labels = np.array([[5.1, 1.4], [4.9, 1.4], [7, 4.7], [6.4, 4.5]]), [0, 0, 1, 1]
    start = np.random.RandomState(1).normal(scale=0.01, size=2)
    weights, bias = start.copy(), 0
    for point, label in [*zip(points, labels, strict=True)] * 10:
        update = 0.1 * (label - (point @ weights + bias >= 0))
        weights, bias = weights + update * point, bias + update
    table = "a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(points, labels, strict=True))
    given = "--eta", 0.1, "--start={},{},0".format(*start)
    run = follow("Raschka", table, *given, folder=tmp_path)
    assert [*run["weights"], run["bias"]] == pytest.approx([*weights, bias])


def test_latex_spells_what_pdflatex_refuses_as_typed():
    names = ["α", "größe ≥ x₁", 'a|b "c" <d>', "Жук 漢"]
    run = oww.train(dict.fromkeys(names, (0, 1)) | {"y": ["−", "β"]}, columns=names, label="y")
    table = "\n".join(line for line in FORMATS["latex"](run, "look") if line[0] != "%")
    for cell in r"\ensuremath{\alpha}", r"gr\"o{\ss}e \ensuremath{\geq} x\ensuremath{_1}", "Жук 漢":
        assert cell in table
    assert table.replace("Жук 漢", "").isascii()
    assert not re.search(r"(?<!\\ensuremath{)[<>|]", table)


def shown_in_a_notebook(figure):
    """What Jupyter stores, and the film in that."""
    stored, _ = DisplayFormatter().format(figure)
    size = len(stored["text/html"]) + len(b64encode(stored["image/png"]))
    film = b64decode(re.search('base64,(.*?)"', stored["text/html"])[1])
    return stored, size, Image.open(io.BytesIO(film))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["points", "animation"])
def test_a_notebook_has_a_still_for_its_pdf_and_a_short_film_whole(kind):
    figure = oww.figure(kind, "and", size=(640, 360))
    stored, _, film = shown_in_a_notebook(figure)
    assert Image.open(io.BytesIO(stored["image/png"])).size == film.size == (640, 360)
    assert film.n_frames == len(figure.drawing.timeline)
    assert "<p>" not in stored["text/html"]


@pytest.mark.slow
def test_a_long_film_in_a_notebook_is_thinned_to_2_mb_and_ends_as_the_whole_does():
    figure = oww.figure("animation", XOR_80, order="file", passes=25)
    stored, size, film = shown_in_a_notebook(figure)
    assert 1e6 < size < 2e6
    assert f"shows {film.n_frames} of the film’s 997 frames" in stored["text/html"]
    film.seek(film.n_frames - 1)
    still = Image.open(io.BytesIO(stored["image/png"]))
    assert np.abs(np.subtract(film.convert("RGB"), still.convert("RGB"), dtype=int)).mean() < 2


@pytest.mark.slow
def test_a_film_that_cannot_fit_a_notebook_is_a_still(monkeypatch):
    monkeypatch.setattr(notebook, "MOST_BYTES", 1000)
    stored, _, film = shown_in_a_notebook(oww.figure("animation", "and", size="320x240"))
    assert film.format == "PNG"
    assert "shows 1 of" in stored["text/html"]
