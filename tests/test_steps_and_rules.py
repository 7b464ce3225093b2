"""The figures `steps` and `rules`."""

import io

import numpy as np
import pytest
from lxml import html
from pptx import Presentation
from support import BILLS, PENGUINS, block, figure_of, run, tree, write

import only_when_wrong as oww
from site_builder import limits
from site_builder.figures.rules import contest
from site_builder.plot.marks import Text

OVERLAP = {"columns": BILLS, "label": "species", "standardize": True, "order": "file"}
TWO = run(PENGUINS, classes=("Adelie", "Chinstrap"), **OVERLAP)
AND = run("and", order="file")


def words_of(drawing):
    return [mark.text for mark in drawing.backdrop if isinstance(mark, Text)]


def project(folder, **pages):
    scenarios = '[and]\npoints = "and"\norder = "file"\n'
    write(folder / "content", {"site.toml": 'title = "T"', "scenarios.toml": scenarios})
    write(folder / "content", {f"{name}.md": text for name, text in pages.items()})
    return folder


@pytest.mark.slow
def test_steps_is_a_real_table_in_a_page_a_slide_and_powerpoint(tmp_path):
    steps = block("steps", "and", rows=5)
    oww.build(project(tmp_path, index=f"# T\n\n{steps}", slides=f"## Key\n\n{steps}"))
    site = tree(tmp_path / "build" / "site")
    wanted = [
        ["correction", "pass", "point", "x", "label", "score", "result", "(w, bias)"],
        ["1", "1", "1", "(0, 0)", "−1", "0", "wrong", "(0, 0, −1)"],
        ["2", "1", "4", "(1, 1)", "+1", "−1", "wrong", "(1, 1, 0)"],
        ["3", "2", "1", "(0, 0)", "−1", "0", "wrong", "(1, 1, −1)"],
        ["…"] * 8,
        ["18", "8", "2", "(0, 1)", "−1", "0", "wrong", "(3, 2, −4)"],
    ]
    for page in ("index.html", "slides.html"):
        [figure] = html.fromstring(site[page].decode()).find_class("figure-steps")
        assert [[cell.text for cell in row] for row in figure.iter("tr")] == wanted
        assert "14 corrections are left out." in figure.text_content()
        assert not figure.xpath(".//img")
    [deck] = (data for name, data in site.items() if name.endswith(".pptx"))
    shapes = [shape for slide in Presentation(io.BytesIO(deck)).slides for shape in slide.shapes]
    [table] = (shape.table for shape in shapes if getattr(shape, "has_table", False))
    assert [[cell.text for cell in row.cells] for row in table.rows] == wanted


def test_the_picture_has_the_tables_cells_or_says_what_it_lacks():
    wide = figure_of("steps", [AND], by="look").drawing
    cells = [cell for row in wide.table.rows for cell in row]
    assert words_of(wide) == [*cells, wide.table.note]
    small = " ".join(words_of(figure_of("steps", [AND], (320, 240), rows=200).drawing))
    assert "corrections are left out" in small
    assert "There is no room here for: result" in small


def test_steps_says_when_a_run_was_cut_short_and_stays_small():
    long = run("gap", count=20_000, room=0.001, passes=3)
    table = figure_of("steps", [long], by="look").drawing.table
    assert (len(table.rows), table.rows[-1][0]) == (13, "60000")
    assert "59,989 looks are left out. Stopped early" in table.note


def test_many_classes_show_the_two_that_change():
    start = "-2,2,1, 0,3,4, 1,4,-2"
    three = oww.train(
        [[-2, 3], [0, 0], [1, 1]], [*"cba"], classes="a,b,c", start=start, order="file"
    )
    first = three.figure("steps").drawing.table.rows[1]
    assert first[4:] == ["c", "(11, 13, 8)", "wrong", "b", "(−1, 7, −1)", "(2, 0, 3)"]


def test_each_rules_course_ends_at_its_own_accuracies():
    rules = "plain", "margin", "averaged", "pocket"
    for rule, course in zip(rules, contest(TWO.task, rules), strict=True):
        alone = run(PENGUINS, classes=("Adelie", "Chinstrap"), rule=rule, **OVERLAP)
        assert tuple(course.shares[:, -1]) == alone.accuracies
        assert (np.diff(course.passes) >= 0).all()
        assert course.passes[-1] == 20
        assert (np.diff(course.shares[0]) >= 0).all() == (rule == "pocket")


def test_rules_compares_those_that_it_can_and_says_so():
    assert "Margin" in figure_of("rules", [AND]).drawing.alt
    tied = figure_of("rules", [run("and", ties="pink", passes=1)]).drawing
    assert "Margin" not in tied.alt
    assert {"Pocket, stopped early", "Right, of the training points (there are no fresh ones)"} <= {
        *words_of(tied)
    }
    for options, words in [
        ({"compare": "plain,margin", "ties": "pink"}, "corrects every score"),
        ({"compare": "plain,voted"}, "compare: .*voted"),
        ({"compare": "plain,pocket", "rule": "margin"}, "name that one too"),
    ]:
        with pytest.raises(oww.UserError, match=words):
            oww.figure("rules", "and", **options)


@pytest.mark.slow
def test_a_pocket_that_meets_its_limit_is_marked_or_left_out(monkeypatch):
    monkeypatch.setattr(limits, "CHECKS", 2000)
    alt = oww.figure("rules", "xor", passes=20).alt
    assert "Pocket, stopped early" in alt
    assert "Plain: " in alt
    with pytest.raises(oww.UserError, match='"plain", "averaged"'):
        oww.figure("rules", "xor", count=400)
    assert "Averaged" in oww.figure("rules", "xor", count=400, compare="plain,averaged").alt
