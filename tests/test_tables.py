import csv
import io

import numpy as np
import pytest
from support import HOSTILE, load, run
from table_cases import CLEAN, LABELS, REFUSED, SAME, VALUES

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
