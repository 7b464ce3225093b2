"""The exercise's questions are the run's, and its worksheet knows nothing of the run."""

import re
from fractions import Fraction

import pytest
from support import PENGUINS, block, figure_of, run

from site_builder.errors import UserError
from site_builder.plot.figure import Figure
from site_builder.plot.marks import Text
from site_builder.words.catalogue import Catalogue


def worked(text):
    """A sum as the reader sees it."""
    plain = text.replace("×", "*").replace("−", "-")
    return eval(re.sub(r"[\d.]+", r'Fraction("\g<0>")', plain), {"Fraction": Fraction})


@pytest.mark.parametrize(
    "options",
    [
        {"ties": "pink"},
        {"ties": "violet", "eta": 0.1, "order": "restart"},
        {"bias": False, "passes": 3, "order": "cycle"},
        {"start": (0.5, -1, 2), "order": "shuffled"},
        {"features": "product", "order": "mistakes"},
        {"rule": "margin"},
        {"rule": "pocket", "passes": 2},
    ],
    ids=str,
)
def test_its_sums_can_be_checked_by_hand(options):
    ours = run("and", **{"order": "file"} | options)
    live = figure_of("exercise", [ours]).drawing.live
    assert [look["point"] for look in live["looks"] if look["sums"]] == ours.corrected.tolist()
    for look in live["looks"]:
        assert worked(look["score"]) == worked(re.search(r"scores (\S+),", look["verdict"])[1])
        for place, line in enumerate(look["sums"] or []):
            _, total, result = line.split(" = ")
            assert float(worked(total)) == live["weights"][look["before"] + 1][place]
            assert worked(total) == worked(result)


def test_the_worksheet_is_the_same_however_long_the_run():
    def sheet(eta, answers):
        drawing = figure_of(
            "exercise", [run("and", order="file", rule="margin", eta=eta)], answers=answers
        ).drawing
        marks = drawing.marks(drawing.still)
        return [repr(m) for m in marks if not (isinstance(m, Text) and " " in m.text)]

    assert sheet(0.01, "hidden") == sheet(1, "hidden") == sheet(1, "shown")


@pytest.mark.parametrize(
    ("ours", "answers", "cause"),
    [
        (run("gap"), "hidden", "at most 12 points, and these are 80"),
        (run("and", order="shuffled"), "hidden", 'order="file"'),
        (run("parity", passes=40), "shown", "has 160, too many to do by hand. .* passes=25"),
        (
            run(
                PENGUINS,
                columns=("bill_length_mm", "bill_depth_mm"),
                label="species",
                passes=1,
                classes=("Adelie", "Gentoo", "Chinstrap"),
            ),
            "shown",
            "shows two classes",
        ),
    ],
)
def test_what_cannot_be_done_by_hand_is_refused(ours, answers, cause):
    with pytest.raises(UserError, match=cause):
        assert figure_of("exercise", [ours], answers=answers).drawing


def test_no_control_can_show_hidden_answers(small):
    sheet = block("exercise", "and", vary="answers = hidden, shown")
    assert "would publish the answers" in small.errors({"content/index.md": sheet})


@pytest.mark.parametrize(("size", "on_page"), [((336, 880), True), ((1024, 768), False)])
@pytest.mark.parametrize("start", ["zero", "random"])
def test_a_long_task_and_its_start_are_written_out_whole(size, on_page, start):
    sheet = figure_of("exercise", [run("parity", features="quadratic", start=start)])
    drawing = Figure(sheet.file, sheet.runs, size, words=Catalogue("de"), on_page=on_page).drawing
    assert ("w₅ = " in drawing.alt) == (start == "random")
    assert not any("…" in getattr(mark, "text", "") for mark in drawing.marks(drawing.still))
