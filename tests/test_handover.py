"""What other programs make of our output: shells, PowerPoint, LaTeX and notebooks."""

import io
import json
import re
import zipfile

import numpy as np
import pytest
from support import ROOT, command, write

import only_when_wrong as oww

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
