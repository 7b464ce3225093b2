"""`trace --by` and `--format`: the answer key to a homework sheet."""

import csv

import pytest
from lxml import html
from markdown_it import MarkdownIt
from support import HOSTILE, command, write

import only_when_wrong as oww
from site_builder.advice import advising
from site_builder.runs.trace import FORMATS

BERKELEY = "f1,f2,y\n1,1,-1\n3,2,1\n2,4,1\n3,4,1\n2,3,-1\n"


def lines(run, by, form="text"):
    return [*FORMATS[form](getattr(run, "core", run), by)]


def cells(run, by):
    return [*csv.DictReader(lines(run, by, "csv"))]


@pytest.mark.slow
def test_the_command_prints_a_published_example(tmp_path):
    write(tmp_path, {"sheet.csv": BERKELEY})
    flags = "--order", "file", "--start", "0,0,-1", "--passes", 1, "--by", "look"
    printed = command("trace", "sheet.csv", *flags, cwd=tmp_path).stdout.splitlines()
    assert [" ".join(line.split()) for line in printed[:8]] == [
        "look pass point f1 f2 label score result w(f1) w(f2) bias",
        "1 1 1 1 1 -1 -1 right 0 0 -1",
        "2 1 2 3 2 +1 -1 wrong 3 2 0",
        "3 1 3 2 4 +1 14 right 3 2 0",
        "4 1 4 3 4 +1 17 right 3 2 0",
        "5 1 5 2 3 -1 12 wrong 1 -1 -1",
        "",
        "Stopped early, but a line exists: 2 corrections in 1 pass.",
    ]
    done = command("trace", "sheet.csv", *flags, "--format", "csv", cwd=tmp_path)
    assert len(done.stdout.splitlines()) == 6
    assert "Stopped early" in done.stderr


@pytest.mark.slow
def test_json_is_no_table():
    assert "Leave out --by" in command("trace", "and", "--json", "--by", "look", ok=False).stderr


@pytest.mark.slow
@pytest.mark.parametrize("order", ["shuffled", "restart", "mistakes"])
@pytest.mark.parametrize("rule", ["plain", "pocket", "averaged", "margin"])
def test_the_three_tables_tell_of_one_run(rule, order):
    run = oww.train("and", rule=rule, order=order, eta=0.7)
    looks, corrections, passes = (cells(run, by) for by in ("look", "correction", "pass"))
    wrong = [row for row in looks if row["result"] != "right"]
    assert [[*row.values()][1:] for row in wrong] == [[*row.values()][1:] for row in corrections]
    weights = [*passes[0]][3:]
    ends = {row["pass"]: [row[name] for name in weights] for row in looks}
    assert [[row[name] for name in weights] for row in passes] == [*ends.values()]
    assert [float(passes[-1][name]) for name in weights[-3:]] == [*run.weights, run.bias]


def test_the_margin_rule_tells_wrong_from_too_close():
    rows = cells(oww.train("and", rule="margin", order="file"), "look")
    for row in rows:
        lead = int(row["label"]) * int(row["score"])
        assert row["result"] == ("wrong" if lead <= 0 else "too close" if lead == 1 else "right")
    assert len({row["result"] for row in rows}) == 3


def test_a_point_is_shown_as_the_learner_sees_it():
    run = oww.train([[0.1, 0.3], [0.7, 0.1]], [-1, 1], order="file", features="product", bias=False)
    first = cells(run, "look")[0]
    assert (first["x·y"], first["w(x·y)"], "bias" in first) == ("0.03", "-0.03", False)


def test_many_classes_show_every_score_and_the_rival():
    start = "-2,2,1, 0,3,4, 1,4,-2"
    run = oww.train([[-2, 3], [0, 0], [1, 1]], [*"cba"], classes="a,b,c", start=start, order="file")
    row = " ".join(lines(run, "correction")[1].split())
    assert row == "1 1 1 -2 3 c (11, 13, 8) wrong b (-2, 2, 1) (2, 0, 3) (-1, 7, -1)"
    assert cells(run, "correction")[0]["c w(y)"] == "7"


def test_names_stay_text():
    names = [HOSTILE + "|*a*", "50% a_b \\x"]
    run = oww.train({names[0]: [0, 1], names[1]: [1, 0], "y": [0, 1]}, columns=names, label="y")
    page = MarkdownIt().enable("table").render("\n".join(lines(run, "look", "markdown")))
    tree = html.fromstring(page)
    assert [cell.text_content() for cell in tree.xpath("//th")][3:5] == names
    assert len(tree.xpath("//tbody/tr")) == 2 * run.passes
    heading = lines(run, "look", "latex")[2]
    assert r"\$x\$ \& " in heading
    assert r"50\% a\_b {\textbackslash}x" in heading
    assert [*cells(run, "look")[0]][3:5] == names


def test_a_spreadsheet_runs_no_name_in_a_csv():
    table = {"=a": [0, 1, 2], "@b": [-1, 1, 0], "y": ["=c", "+d", "e"]}
    run = oww.train(table, label="y", classes=["=c", "+d", "e"], order="file")
    first = cells(run, "correction")[0]
    assert (first["'=a"], first["'@b"], first["label"], first["rival"]) == ("0", "-1", "'=c", "'+d")


def test_latex_sets_numbers_as_maths():
    run = oww.train([[1e-12, 1], [2e20, -3]], [-1, 1], order="file", passes=1)
    row = [cell.strip() for cell in lines(run, "look", "latex")[4].split("&")]
    assert row[3:6] == [r"$1\times10^{-12}$", "$1$", "$-1$"]


def test_only_text_by_pass_leaves_rows_out():
    run = oww.train("xor", count=8, passes=40)
    assert "20 more passes" in str(run)
    assert len(cells(run, "pass")) == 40
    assert sum(line.endswith(r"\\") for line in lines(run, "pass", "latex")) == 41


def test_a_pictures_weights_are_only_in_csv():
    run = oww.train([[0, 1, 2, 3], [3, 2, 1, 0]], [0, 1], shape="2x2")
    assert lines(run, "pass")[0].split() == ["pass", "mistakes", "corrections"]
    assert "`weights`" in lines(run, "pass")[-1]
    with advising(spelling="flags"):
        assert "--format csv" in lines(run, "pass")[-1]
    assert len(cells(run, "pass")[0]) == 8
