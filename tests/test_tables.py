"""A table is read as it was meant, or refused with its cause. Each row is used or counted."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy import sparse
from support import HOSTILE, command, load, run, write
from table_cases import (
    AWKWARD,
    CLEAN,
    LABELS,
    REFUSED,
    SAME,
    TRICKY,
    VALUES,
    following_advice,
    workbook,
)

import only_when_wrong as oww
from site_builder import limits
from site_builder.data.points import Points
from site_builder.errors import UserError
from site_builder.files import read_text
from site_builder.options import RunOptions
from site_builder.tables.writing import as_csv


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "t.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return tmp_path / "t.csv"

    return save


@pytest.mark.slow
@pytest.mark.parametrize("name", SAME)
def test_every_form_gives_the_same_points(saved, name):
    points, _ = load(RunOptions(str(saved(SAME[name]))))
    assert (points.values.tolist(), points.labels.tolist()) == (VALUES, LABELS)


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_table_is_refused_with_its_cause(saved, name):
    text, cause = REFUSED[name]
    with pytest.raises(UserError, match=f"t.csv: .*{cause}"):
        load(RunOptions(str(saved(text))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["é", CLEAN, "a = {b: “c”}; // ±1 × ½ – €\n" * 200, "x" * 99_999 + "ü"]
)
def test_text_is_decoded_exactly(saved, encoding, text):
    assert read_text(saved(text.encode(encoding))) == text


@pytest.mark.parametrize("text", ["t = −1 ≤ 0", "猫,犬\n1,2", "😀"])
def test_utf_8_is_never_taken_for_windows_1252(saved, text):
    assert read_text(saved(text)) == text


def test_rows_with_gaps_are_counted_but_other_classes_are_not(saved):
    path = saved(CLEAN + "NA,1,Ente\n2,3,\nNA,4,Gans\nbad,4,Gans\n")
    points, left_out = load(RunOptions(str(path), classes=("möwe", "ENTE")))
    assert (left_out, points.classes, points.labels[0]) == (2, ("Möwe", "Ente"), -1)


@pytest.mark.parametrize(
    ("header", "columns"), [("2019,2020,kind", ("2020", "2019")), ("# x,y,kind", ("y", "x"))]
)
def test_an_odd_header_can_still_be_named(saved, header, columns):
    path = saved(f"{header}\n1,2,a\n5,6,b\n")
    points, _ = load(RunOptions(str(path), columns=columns, label="kind"))
    assert points.values.tolist() == [[2, 1], [6, 5]]


def test_a_wrong_name_gets_a_suggestion(saved):
    with pytest.raises(UserError, match='Did you mean "Höhe"'):
        load(RunOptions(str(saved(CLEAN)), columns=("Länge", "Hohe")))


@pytest.mark.slow
def test_too_many_points(saved):
    with pytest.raises(UserError, match="limit of 100,000 points"):
        load(RunOptions(str(saved("1,2,a\n3,4,b\n" * (limits.POINTS // 2 + 1)))))


@pytest.mark.parametrize("names", [("=1+1", "@SUM(A1)"), ("-x", "+y"), (HOSTILE, "a,b;c;d")])
def test_an_export_is_no_formula_and_reads_back_the_same(saved, names):
    points = Points(np.array([[-1e-9, 1 / 3], [1e12, -2]]), np.array([-1.0, 1]), names, names)
    text = as_csv(points)
    words = [
        cell for row in csv.reader(io.StringIO(text)) for cell in row if cell.lstrip("'") in names
    ]
    assert len(words) == 4
    assert not any(word.startswith(tuple("=+-@")) for word in words)
    again, _ = load(RunOptions(str(saved(text)), classes=names))
    assert (again.values.tolist(), *again[2:]) == (points.values.tolist(), *points[2:])


@pytest.mark.parametrize(
    ("rows", "separable"),
    [
        ("1,5,a\n2,5,a\n3,5,b", True),
        ("1,1,a\n1,1,b\n2,3,b", False),
        ("0,0,a\n0,0,b", False),
        ("0.1,0.2,a\n0.2,0.3,b\n0.3,0.4,a", False),
        ("1e-9,2e-9,a\n3e-9,1e-9,b", True),
        ("1000000000000,1,a\n1000000000001,1,b", True),
    ],
)
@pytest.mark.parametrize("standardize", [False, True])
def test_awkward_data_gets_the_right_verdict(saved, rows, separable, standardize):
    found = run(saved(rows), passes=30, standardize=standardize)
    assert found.separable == separable
    assert found.converged or not (separable and standardize)


def test_many_classes_keep_their_order_and_read_back_the_same(saved):
    classes = "Möwe", "Gans", "Ente"
    points, _ = load(RunOptions(str(saved(CLEAN + "1,2,Gans\n")), classes=classes))
    again, _ = load(RunOptions(str(saved(as_csv(points))), classes=classes))
    assert points.labels.tolist() == again.labels.tolist() == [0, 2, 0, 2, 1]


XOR, GATE = [0, 1, 1, 0], np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


@pytest.mark.parametrize("name", TRICKY)
def test_a_table_is_read_as_it_was_meant(name):
    data, names, count, left_out, notes = TRICKY[name]
    table = following_advice(data, drawing=False)
    assert ",".join([*table.points.columns, table.points.label_column]) == names
    assert (len(table.points.labels), table.left_out) == (count, left_out)
    assert re.fullmatch(notes, " ".join(table.notes))


def test_none_is_a_class_among_words():
    with pytest.raises(UserError, match='3 classes: "Insomnia", "Apnea", "None"'):
        oww.train(AWKWARD / "class-none.csv")


def test_none_in_python_is_a_gap():
    run = oww.train(GATE, ["a", None, "b", "b"])
    assert (run.points, run.left_out) == (3, 1)


def test_merged_cells_fill_the_rows_that_they_span():
    assert oww.train(AWKWARD / "merged-label.xlsx").data.labels.tolist() == [-1] * 3 + [1] * 3


@pytest.mark.slow
def test_trace_says_which_word_is_one():
    done = command("trace", AWKWARD / "yes-no.csv", "--columns", "rain,cold", "--label", "walk")
    assert 'in "rain", "cold", "n" is 0 and "y" is 1.' in done.stderr


@pytest.mark.parametrize(
    ("zero", "one"), [("n", "Y"), ("nein", "ja"), ("cold", "hot"), (False, True)]
)
def test_an_input_of_two_values_is_zero_and_one(zero, one):
    frame = pd.DataFrame(np.where(GATE, one, zero), columns=["p", "q"])
    assert oww.train(frame, XOR).data.values.tolist() == GATE.tolist()
    assert oww.train(frame.assign(t=XOR), label="t").data.values.tolist() == GATE.tolist()


def test_booleans_with_a_gap():
    frame = pd.DataFrame({"p": pd.array([True, None, False], "boolean"), "q": [1, 2, 3]})
    run = oww.train(frame, [0, 1, 1])
    assert (run.data.values.tolist(), run.left_out) == ([[1, 1], [0, 3]], 1)


def test_a_sheet_is_chosen_by_name(capsys):
    assert oww.train(AWKWARD / "two-sheets.xlsx", sheet="homework").data.columns == ("u", "v")
    assert capsys.readouterr().err == ""
    with pytest.raises(UserError, match='no sheet "Week 2" among "Example", "Homework"'):
        oww.train(AWKWARD / "two-sheets.xlsx", sheet="Week 2")


def test_a_sheet_is_idle_without_a_workbook(capsys):
    oww.train(AWKWARD / "first-row.csv", sheet="a")
    oww.train(AWKWARD / "float-tiffs", shape="4x4", sheet="a")
    oww.train(GATE, XOR, sheet="a")
    oww.train("and", sheet="a")
    assert capsys.readouterr().err.count('"sheet" has no effect') == 4


@pytest.mark.slow
def test_a_sheet_in_a_scenario(small):
    rows = [["a", "b", "t"], [0, 0, 0], [1, 1, 1]]
    scenarios = '[own]\npoints = "t.xlsx"\nsheet = "Sheet 2"\n'
    book = workbook(rows, [*rows, [2, 2, 1]])
    small.write({"content/t.xlsx": book, "content/scenarios.toml": scenarios})
    assert small.article("{{ own.pink }}") == "<p>2</p>"


def test_float_pictures_are_not_blank():
    assert oww.train(AWKWARD / "float-tiffs", shape="4x4").separable


def tiff(greys):
    data = io.BytesIO()
    Image.fromarray(np.array(greys, np.float32)).save(data, "TIFF")
    return data.getvalue()


@pytest.mark.parametrize("white", [1, 255, 65535])
def test_float_pictures_may_have_any_scale(tmp_path, white):
    dark = white / 20
    write(tmp_path, {"a/1.tif": tiff([[dark, dark, white]]), "b/1.tif": tiff([[dark] * 3])})
    assert oww.train(tmp_path, shape="3x1").data.values.tolist() == [[0, 0, 16], [0, 0, 0]]
    write(tmp_path, {"b/2.tif": tiff([[0, np.nan, 0]])})
    with pytest.raises(UserError, match=r"cannot read the picture b/2\.tif"):
        oww.train(tmp_path, shape="3x1")


@pytest.mark.parametrize("kind", [sparse.csr_matrix, sparse.coo_array])
def test_a_sparse_matrix_is_read(kind):
    assert oww.train(kind(GATE), XOR).data.values.tolist() == GATE.tolist()
    with pytest.raises(UserError, match="1,000,000,000 columns are past the limit"):
        oww.train(kind((4, 10**9)), XOR)


def test_two_columns_of_one_name_are_told_apart():
    run = oww.train(pd.DataFrame(GATE, columns=["x", "x"]), XOR)
    assert (run.data.columns, run.data.values.tolist()) == (("x (1)", "x (2)"), GATE.tolist())


@pytest.mark.parametrize("form", [np.ma.asarray, list])
def test_masked_values_are_left_out(form):
    rows = np.ma.masked_equal([[0, 0], [-999, 1], [1, 0], [1, 1]], -999)
    run = oww.train(form(rows), np.ma.masked_equal([0, 1, 9, 1], 9))
    assert (run.data.values.tolist(), run.left_out) == ([[0, 0], [1, 1]], 2)


@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_column_of_ones_is_no_axis(place, capsys):
    run = oww.train(np.insert(GATE, place, 1, axis=1), [0, 0, 0, 1])
    assert (run.data.columns, run.data.values.tolist()) == (("x", "y"), GATE.tolist())
    assert run.data.ones == place
    assert "is 1 in every row" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", [{"columns": "x1..x3"}, {"bias": False}, {"start": [0, 0, 0, 1]}, {"shape": "3x1"}]
)
def test_a_column_of_ones_stays_where_the_options_count_on_it(options):
    run = oww.train(np.insert(GATE, 0, 1, axis=1), [0, 0, 0, 1], **options)
    assert (run.data.columns, run.data.ones, run.separable) == (("x1", "x2", "x3"), None, True)


def test_with_no_bias_the_advice_keeps_a_column_of_ones():
    table = following_advice(TRICKY["ones first"][0], drawing=False, bias=False)
    assert table.points.columns == ("bias", "x1", "x2")


def test_rows_of_other_classes_are_counted(tmp_path, capsys):
    write(tmp_path, {"t.csv": CLEAN + "1,2,Gans\n3,4,None\n"})
    assert oww.train(tmp_path / "t.csv", classes="Ente,Möwe").left_out == 0
    assert 'left out 2 rows of other classes: "Gans", "None".' in capsys.readouterr().err
