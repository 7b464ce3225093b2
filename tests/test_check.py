"""`check`: a student's table of weights, as they would type it, held against a run."""

from fractions import Fraction

import pandas as pd
import pytest
from support import command

import only_when_wrong as oww
from site_builder import limits
from site_builder.errors import UserError
from site_builder.runs import trace

MIT = [[-1, -1], [1, 0], [-1, 1.5]], [1, -1, 1]
FOUR = [[1, 2], [3, 3], [-1, 3], [1, -2]], [1, -1, 1, -1]
LONG = [[3, 3], [4, 3], [1, 1], [0, 3], [2, 0]], [1, 1, -1, -1, -1]
HALVES = [[0.5, 1, 0.5], [-1, -0.5, 0], [-1.5, 1, 0.5]]  # Its run, with η = 0.5.


def four(**options):
    return oww.train(*FOUR, **{"order": "file"} | options)


def walk(run):
    return [state.both[: 2 + run.options.bias].tolist() for state in run.states][1:]


@pytest.fixture
def typed(tmp_path):
    def path_of(text):
        (tmp_path / "answer.txt").write_text(text, "utf-8")
        return tmp_path / "answer.txt"

    return path_of


FORMS = [
    "b,w2,w1,step\n0.5,1,0.5,1\n0,-0.5,-1,2\n0.5,1,-1.5,3",
    "Homework,,\n,,\n0.5,1,0.5\n-1,-0.5,0\n-1.5,1,0.5",
    "0.5,1,0.5\n-1,-0.5,0\n-1.5,1,0.5",
    "0 0 0\n.5 1 .5\n−1 −.5 0\n−1.5 1 .5\n",
    "0,5;1;0,5\n-1;-0,5;0\n-1,5;1;0,5",
    "0,5 1 0,5\n-1 -0,5 0\n-1,5 1 0,5",
    '"0,5",1,"0,5"\n-1,"-0,5",0\n"-1,5",1,"0,5"',
    "1/2, 1, 1/2\n-1, -1/2, 0\n-3/2, 1, 1/2",
    "½\t1\t½\n–1\t–½\t0\n–1½\t1\t½",
    "0.5,0.5,1\n0,-1,-0.5\n0.5,-1.5,1",
    "1,1,0.5,1,0.5\n2,2,-1,-0.5,0\n3,3,-1.5,1,0.5",
    "start 0 0 0\n1 0.5 1 0.5\n2 -1 -0.5 0\n3 -1.5 1 0.5",
    "(0.5, 1), 0.5\n(-1, -0.5), 0\n(-1.5, 1), 0.5",
    "(0,5; 1; 0,5)\n(-1; -0,5; 0)\n(-1,5; 1; 0,5)",
    "[[0.5,1,0.5],[-1,-0.5,0],[-1.5,1,0.5]]",
    "[[ 0.5  1.   0.5]\n [-1.  -0.5  0. ]\n [-1.5  1.   0.5]]",
    "Homework 2, question 1\nStep 1: w = (0.5, 1), b = 0.5\nStep 2: w = (-1, -0.5), b = 0\n"
    "Step 3: w = (-1.5, 1), b = 0.5\nSo it takes 3 corrections, in 2 passes.",
    "1. w = [1/2, 1]ᵀ, b = 1/2\n2. w = [-1, -1/2]ᵀ, b = 0\n3. w = [-3/2, 1]ᵀ, b = 1/2",
    "w = (0,0) + (0.5,1) = (0.5,1), b = 0 + 0.5 = 0.5\nw = (-1,-0.5), b = 0\nw=(-1.5,1),b=0.5",
    "w1=0.5, w2=1, b=0.5\nw1=-1, w2=-0.5, b=0\nw1=-1.5, w2=1, b=0.5",
    "pass,point,w0,w1,w2\n1,1,0.5,0.5,1\n1,2,0,-1,-0.5\n1,3,0.5,-1.5,1",
    "point score w₁ w₂ b\nstart 0 0 0\n1 0 0.5 1 0.5\n2 5 -1 -0.5 0\n3 -0.5 -1.5 1 0.5",
    "| step | x | wrong? | old w | new $w$ | $b$ |\n|---|---|---|---|---|---|\n"
    "| 1 | (1,2) | yes | (0,0) | $(\\frac{1}{2}, 1)$ | 0.5 |\n"
    "| 2 | (3,3) | yes | | (-1,-0.5) | 0 |\n"
    "| 3 | (-1,3) | yes | | (-1.5, 1) | 0.5 |\n| 4 | (1,-2) | no | | no change | - |",
    "Schritt;Punkt;w_1;w_2;b\n1;1;0,5;1;0,5\n2;2;-1;-0,5;0\n3;3;-1,5;1;0,5\n4;4;;;\n",
]


@pytest.mark.slow
@pytest.mark.parametrize("text", FORMS)
def test_a_table_as_a_student_types_it(typed, text):
    assert four(eta=0.5).check(typed(text))
    slip = four(eta=0.5).check(
        typed(text.replace("-1", "-7").replace("−1", "-7").replace("–1", "-7"))
    )
    assert not slip
    assert "w₁ = 0.5 − 0.5 × 3 = −1, not −7" in str(slip)


@pytest.mark.slow
@pytest.mark.parametrize("form", ["text", "markdown", "csv"])
@pytest.mark.parametrize("by", ["correction", "look"])
@pytest.mark.parametrize("options", [{}, {"bias": False, "passes": 3}, {"standardize": True}])
def test_it_takes_what_trace_prints(typed, form, by, options):
    run = oww.train("and", **options)
    result = run.check(typed("\n".join(trace.FORMATS[form](run.core, by))))
    assert result, result


def test_a_long_table_from_a_program(typed):
    rows = "".join(f"{b:.18e},{x:.18e},{y:.18e}\n" for x, y, b in HALVES + HALVES[-1:] * 700)
    assert four(eta=0.5).check(typed(f"b,w1,w2\n{rows}"))


def test_a_workbook(tmp_path):
    frame = pd.DataFrame(HALVES, columns=["w1", "w2", "b"])
    frame.to_excel(tmp_path / "a.xlsx")
    assert four(eta=0.5).check(tmp_path / "a.xlsx")
    assert four(eta=0.5).check(frame[["b", "w1", "w2"]])


def test_states_in_python():
    assert four(eta=0.5).check([([Fraction(a), b], c) for a, b, c in HALVES])
    assert four().check(four().states)


def test_the_published_examples():
    mit = oww.train(*MIT, order="file", bias=False)
    assert mit.check([[-1, -1], [-2, 0.5]])
    assert mit.check([[1, -1, -1], [2, -2, 0.5]])
    assert not mit.check([[-1, 0]])  # That is its run from the second point on.
    points, labels = [[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1]
    berkeley = oww.train(points, labels, order="file", start=[0, 0, -1], passes=1)
    result = berkeley.check([[-1, 0, 0], [-1, 0, 0], [0, 3, 2], [0, 3, 2], [0, 3, 2], [-1, 1, -1]])
    assert str(result) == (
        "The answer is the run: 2 corrections. "
        "It has the start and then a row to each look, with the bias first."
    )


def test_a_tie_that_floating_point_misses_is_found():
    run = oww.train([[1, 0], [0, 1], [0.9, 0.1]], [-1, 1, 1], order="file")
    assert "It stops early: its rows are right, but hold only 21 of the run's 23" in str(
        run.check(walk(run)[:21])
    )


def test_three_classes():
    run = oww.train([[1, 0], [0, 1], [-1, -1]], [*"abc"], classes="a,b,c", order="file")
    rows = [state.both.copy() for state in run.states]
    assert run.check(rows)
    rows[2][0, 0] += 1
    assert "correction 2" in str(run.check(rows))


@pytest.mark.parametrize(
    "theirs",
    [
        {"ties": "pink"},
        {"ties": "violet"},
        {"order": "restart"},
        {"eta": 0.1},
        {"ties": "pink", "order": "restart", "eta": 0.25},
        {"bias": False},
    ],
    ids=str,
)
def test_another_books_convention_is_named(theirs):
    result = oww.train(*LONG, order="file").check(
        walk(oww.train(*LONG, **{"order": "file"} | theirs))
    )
    assert (bool(result), result.convention) == (False, theirs)
    assert "But the whole answer is right if" in str(result)


def test_any_choice_among_the_wrong_points_is_another_order():
    theirs = oww.train(*LONG, order="mistakes", ties="pink", eta=2)
    result = oww.train(*LONG, order="file", ties="pink").check(walk(theirs))
    assert result.convention == {"eta": 2, "corrected": theirs.corrected.tolist()}


def test_the_tables_order_and_swapped_classes_are_conventions_too(typed):
    result = oww.train(*LONG).check(walk(oww.train(*LONG, order="file")))
    assert result.convention == {"order": "file"}
    run = oww.train(typed("x,y,kind\n0,1,no\n2,2,yes\n"), order="file")
    assert run.check([[-w for w in row] for row in walk(run)]).convention == {
        "classes": ("yes", "no")
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([[1, 2, 1], [-2, 1, 0], [-3, 4, 1]], "correction 2: row 2 has w = (−2, 1), b = 0, but"),
        ([[1, 2, 1], [-2, 1, 0]], "w₂ = 2 − 3 = −1, not 1"),
        ([[1, 2, 1], [-2, -1, 0]], "It stops early"),
        ([[0, 0, 0]], "only 0 of the run's 3 corrections"),
        ([[1, 2, 1], [-2, -1, 0], [-3, 2, 1], [-4, 4, 0]], "It goes on too long"),
        ([[1, 2, 1], [-2, -1, 0], [-3, 2, 1], [-4, 4, 0]], "corrects point 4, which is no mistake"),
        ([[1, 2, 1], [1, 2, 1], [1, 2, 1], [1, 2, 1]], "look 2"),
        ([[-3, 2, 1]], "correction 1"),
    ],
)
def test_the_first_wrong_step_is_named(rows, said):
    result = four().check(rows)
    assert said in str(result)
    assert (bool(result), result.convention) == (False, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no row of weights"),
        (",2,1\n-2,-1,0\n-3,2,1", "line 1 has 2"),
        ("1,2,1\n-2,-1\n-3,2,1", "line 2 has 2 numbers"),
        ("w1,w2,b\n1,2,1\n-2,oops,0", "oops"),
        ("1,2,1\n-2,1/0,0", "1/0"),
        ("w1,w2,b\n1,2,1\n-2,(1.5),0", r'"\(1.5\)" is none'),  # A spreadsheet's negative.
        ("w1,w2,w3,b\n1,2,1,1", "4 numbers, but this run needs 3"),
    ],
)
def test_a_table_that_cannot_be_read_is_not_a_wrong_answer(typed, text, cause):
    with pytest.raises(UserError, match=f"answer.txt: .*{cause}"):
        four().check(typed(text))


def test_a_class_that_is_a_number_does_not_pass_for_a_score():
    said = str(four().check([[1, 2, 1], [-2, 1, 0]]))
    assert "Point 2 is class −1:" in said
    assert "which says class 1, but it is class −1." in said


@pytest.mark.slow
def test_the_command(typed):
    answer = typed("\n".join(map(str, walk(oww.train("and", order="file", ties="pink")))))
    assert "is the run" in command("check", "and", answer, "--order=file", "--ties=pink").stdout
    wrong = command("check", "and", answer, "--order=file", ok=False)
    assert (wrong.returncode, wrong.stderr) == (1, "")
    assert wrong.stdout.count("--ties") == 1


def test_a_wrong_answer_on_many_points_is_not_refused_for_another_conventions_limit(monkeypatch):
    monkeypatch.setattr(limits, "CHECKS", 20_000)  # So "restart" may make 200 corrections.
    result = oww.train("xor", count=1000, passes=1).check([[1, 2, 3], [4, 5, 6]])
    assert str(result).startswith("The answer is not this run.")


@pytest.mark.slow
def test_a_convention_must_hold_past_the_opening_rows():
    ours, theirs = (oww.train("xor", order=order, updates=150) for order in ("file", "restart"))
    rows = walk(theirs)
    assert ours.check(rows).convention == {"order": "restart"}
    rows[120][0] += 7
    assert ours.check(rows).convention is None
