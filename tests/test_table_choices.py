"""Files as courses hand them out: what is chosen, what is asked, and where the advice leads."""

import json
import re
import shlex

import numpy as np
import pytest
from click.testing import CliRunner
from support import command, write
from table_cases import CELLS, DOUBTFUL, HANDED_OUT, workbook

import only_when_wrong as oww
from site_builder.advice import advising
from site_builder.api import sources
from site_builder.cli import commands
from site_builder.errors import UserError
from site_builder.options import RunOptions
from site_builder.tables.reading import read_table


def read(data, **options):
    return read_table(
        data if isinstance(data, bytes) else data.encode(), RunOptions("t", **options)
    )


def words(text):
    return tuple(word.replace("column_", "column ") for word in text.split())


UNNAMED = "column_1 column_2 column_3"


@pytest.mark.parametrize(
    ("name", "names", "classes", "first"),
    [
        ("label-first.csv", "column_2 column_3 column_1", "-1 1", [1.5, 2.5, 1]),
        ("id-column-suggested.csv", "x y kind", "a b", [0, 0, -1]),
        ("single-quoted-labels.csv", UNNAMED, "-1 1", [1, 2, 1]),
        ("savetxt-header.txt", "x1 x2 y", "0 1", [1, 2, 1]),
        ("pandas-default-names.csv", "0 1 2", "0.0 1.0", [1, 2, 1]),
        ("spaces-then-tab.dat", UNNAMED, "-1 1", [0.5, 0.25, 1]),
        ("r-write-table.txt", "x y c", "a b", [1, 2, -1]),
        ("whole-row-quoted.csv", UNNAMED, "0 1", [1, 2, 1]),
        ("markdown-table.txt", "x y c", "a b", [1, 2, -1]),
        ("tiny.arff", "x y c", "a b", [1, 2, -1]),
    ],
)
def test_a_file_needs_no_options(name, names, classes, first):
    points, left_out, notes = read(HANDED_OUT[name])
    assert ((*points.columns, points.label_column), points.classes) == (
        words(names),
        words(classes),
    )
    assert [*points.values[0], points.labels[0]] == first
    assert (len(points.labels), left_out, notes) == (4, 0, ())


@pytest.mark.parametrize(
    ("data", "note", "count"),
    [
        (HANDED_OUT["pandas-numbered-header-as-point.csv"], "line 1 was read as a point", 5),
        ("0,1,2\n1,2,0\n2,3,0\n4,1,1\n5,1,1\n", "line 1 was read as the names", 4),
        (HANDED_OUT["gbk.csv"], "not UTF-8, so it was read as Windows-1252.*save it as UTF-8", 4),
        ("won,age,member\n0,21,1\n1,35,1\n1,50,0\n", 'last column, though "won" has two', 3),
        ("id,age,kind\n1,21,a\n2,35,b\n", '"id" .* number the rows', 2),
        (workbook([["Notes"]], CELLS), 'the sheet "Sheet 2"', 4),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_could_be_read_otherwise_is_said(data, note, count):
    points, _, [said] = read(data)
    assert re.search(note, said)
    assert len(points.labels) == count


@pytest.mark.parametrize(
    ("text", "options", "label"),
    [
        ("x,y,out\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n", {}, "out"),
        ("age,y,kind\n1,4,0\n0,7,0\n1,7,1\n0,1,0\n", {}, "kind"),
        ("a,b,c\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n", {}, "c"),
        ("on,x,n\n0,1.5,0\n1,2.5,1\n1,3.5,2\n0,4,2\n", {"classes": ("0", "1")}, "n"),
        ("a,b,s,t\n1,2,m,u\n3,4,f,v\n", {"columns": ("a", "b"), "classes": ("u", "v")}, "t"),
        ("a,b,on,target\n1,2,0,1\n3,4,1,0\n", {"columns": ("a", "b")}, "target"),
    ],
)
def test_the_label_is_clear(text, options, label):
    assert read(text, **options).points.label_column == label


def test_with_two_possible_labels_it_asks():
    with pytest.raises(UserError, match=r'may be any of "target", "sex".*label="target"'):
        read("a,b,sex,target\n1,2,m,1\n3,4,f,0\n", columns=("a", "b"))


def test_money_and_per_cent_are_numbers_as_typed():
    points = read('pay,share,t\n"$30,000",50%,a\n$900,0,b\n').points
    assert points.values.tolist() == [[30000, 50], [900, 0]]


WIDE = "x1,y1,x2,t,y2,x3,a..b\n1,2,3,u,4,5,6\n7,8,9,v,1,2,3\n"


@pytest.mark.parametrize(
    ("columns", "meant"),
    [
        ("x1..x3", "x1 x2 x3"),
        ("y1..x3", "y1 x2 y2 x3"),
        ("X2..x1 y2", "x2 x1 y2"),
        ("a..b x1", "a..b x1"),
        ("y2..a..b", "y2 x3 a..b"),
    ],
)
def test_ranges_of_columns(columns, meant):
    assert read(WIDE, columns=words(columns), label="t").points.columns == words(meant)


@pytest.mark.parametrize(
    ("columns", "cause"), [("x1..x9", 'unknown column "x9"'), ("x1..x3 x2", "must be different")]
)
def test_a_bad_range_is_refused(columns, cause):
    with pytest.raises(UserError, match=cause):
        read(WIDE, columns=words(columns))


def test_advice_for_a_wide_table_is_short_and_offers_a_shape():
    rows = np.random.default_rng(1).random((6, 25)).round(3)
    text = "".join(f"{','.join(map(str, row))},{i % 2}\n" for i, row in enumerate(rows))
    with pytest.raises(UserError) as caught, advising(spelling="flags", drawing=False):
        read(text)
    assert '--columns "column 1..column 25" --label "column 26"' in str(caught.value)
    assert '--shape "5x5"' in str(caught.value)


def advice_in(error, pattern):
    """The options of its first suggestion."""
    return re.search(rf"(?:as in|pass) ({pattern}.*?)\.(?: [A-Z]|$)", str(error))[1]


def assert_uses(points, name, drawing):
    _, *columns, label, classes = DOUBTFUL[name]
    used = points.columns, (points.label_column,), points.classes
    assert used == (words(columns[drawing]), words(label), words(classes))


@pytest.mark.parametrize("name", DOUBTFUL)
@pytest.mark.parametrize(
    "words", ["trace t.csv", pytest.param("chart points t.csv -o t.svg", marks=pytest.mark.slow)]
)
def test_advice_to_a_command_leads_to_the_right_run(tmp_path, monkeypatch, name, words):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"t.csv": DOUBTFUL[name][0]})
    loaded = []
    monkeypatch.setattr(sources, "notes_on", lambda task: loaded.append(task) or [])
    with advising(spelling="flags"):
        advice = advice_in(CliRunner().invoke(commands, words).exception, "--")
    done = CliRunner().invoke(commands, [*words.split(), *shlex.split(advice), "--passes", "2"])
    assert done.exception is None
    assert_uses(loaded[0].data, name, drawing="chart" in words)


@pytest.mark.parametrize("name", DOUBTFUL)
def test_advice_in_python_is_keywords(tmp_path, name):
    write(tmp_path, {"t.csv": DOUBTFUL[name][0]})
    with pytest.raises(UserError) as caught:
        oww.train(tmp_path / "t.csv")
    keywords = eval(f"dict({advice_in(caught.value, r'[a-z]+=')})")
    assert_uses(oww.train(tmp_path / "t.csv", passes=2, **keywords).data, name, drawing=False)


@pytest.mark.slow
def test_advice_in_a_build_is_keys_for_its_scenario(small):
    error = small.errors(
        {
            "content/own.csv": DOUBTFUL["penguins"][0],
            "content/index.md": "[a](playground.html#scenario=own)",
        }
    )
    keys = advice_in(error, "columns = ").replace(" and ", "\n")
    small.write({"content/scenarios.toml": f'[own]\npoints = "own.csv"\n{keys}\n'})
    assert small.article("{{ own.pink }}") == "<p>123</p>"


@pytest.mark.slow
@pytest.mark.parametrize("data", [HANDED_OUT["tiny.arff"], workbook(CELLS)], ids=["arff", "xlsx"])
def test_standard_input_and_what_trace_says_it_used(tmp_path, data):
    write(tmp_path, {"t": data})
    with (tmp_path / "t").open("rb") as stream:
        done = command("trace", "-", "--json", "--seed", 7, stdin=stream)
    assert json.loads(done.stdout)["points"] == 4
    assert re.fullmatch(
        r'Columns: "\w+", "\w+"; label: "(c|Art)" \("(a|Ente)" is −1.*; order: shuffled, seed 7.\n',
        done.stderr,
    )


def test_arrays_give_the_numbers_that_were_typed():
    rows = np.array([[0.1, 2], [np.nan, 1], [-0.0, 3]], np.float32)
    run = oww.train(rows, [0, 1, 1])
    assert (str(run.data.values.tolist()), run.left_out) == ("[[0.1, 2.0], [0.0, 3.0]]", 1)
    with pytest.raises(UserError, match='"inf" in "y" is not a finite'):
        oww.train([[1, np.inf], [2, 3]], [0, 1])
