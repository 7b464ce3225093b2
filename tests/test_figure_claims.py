"""Every kind against every option of a run: what the figure says is held to the run."""

import re
from functools import cache
from pathlib import Path

import pytest
from support import figure_of, run

import only_when_wrong as oww
from site_builder.errors import UserError
from site_builder.geometry import margin
from site_builder.learners import task
from site_builder.options import RULES
from site_builder.plot.kinds import BUNDLED, kind_files
from site_builder.plot.marks import Text

THREE_POINTS = [(3, 3, 1), (4, 3, 1), (1, 1, -1)]
THREE_CLASSES = [(0, 2, "a"), (-2, -1, "b"), (2, -1, "c"), (0, 3, "a")]
PICTURES = [(1, 0, 0, 1, 1), (0, 1, 1, 0, -1)]
RUNS = {
    "no bias, and no line without one": ("and", {"bias": False, "passes": 3}),
    "no bias": ("four", {"bias": False}),
    "no bias, a table": (THREE_POINTS, {"bias": False, "passes": 3}),
    "no bias, and ties that end it": ("or", {"bias": False, "ties": "violet"}),
    "no bias, margin": ("four", {"bias": False, "rule": "margin", "passes": 2}),
    "no bias, pictures": (PICTURES, {"bias": False, "shape": "2x2", "label": "x5"}),
    "ties": ("or", {"ties": "pink"}),
    "a start": ("and", {"start": [2, 2, -2.5], "order": "restart"}),
    "no correction": ("and", {"start": [2, 2, -3]}),
    "eta": ("four", {"eta": 0.5, "order": "mistakes"}),
    "pocket": ("parity", {"rule": "pocket", "start": [1, 1, -0.5], "passes": 2}),
    "averaged": ("four", {"rule": "averaged"}),
    "standardized": (THREE_POINTS, {"standardize": True}),
    "a curve": ("or", {"features": "product"}),
    "no curve": ("parity", {"features": "radius", "passes": 2}),
    "three classes": (THREE_CLASSES, {"classes": ["a", "b", "c"]}),
    "cut short": ("four", {"passes": 1}),
    "cut short in a pass": ("four", {"updates": 3, "order": "cycle"}),
    "on past the clean pass": ("or", {"all_passes": True, "passes": 9}),
    **{
        f"{rule}, {points}": (points, {"rule": rule, "passes": 4})
        for rule in sorted(RULES.keys() - {"plain", "pocket", "averaged", "margin"})
        for points in ("or", "parity")
    },
}
# `room` makes runs of its own, and `playground` is drawn as `trails`.
KINDS = sorted(kind_files(Path("nowhere")).keys() - {"room", "playground"})


@cache
def trained(name):
    source, options = RUNS[name]
    return oww.train(source, **options).core


def words(figure):
    """The alt text, and what is written on the first frames, the still and the last."""
    drawing = figure.drawing
    frames = [*drawing.timeline]
    marks = [*drawing.backdrop, *drawing.points]
    for frame in {*frames[:2], drawing.still, frames[-1]}:
        marks += drawing.shown(frame)
    return "\n".join([drawing.alt, *(mark.text for mark in marks if isinstance(mark, Text))])


def straight(run):
    return run.options.features == "plain"


# What a figure may say only of a run for which this holds.
CLAIMS = {
    r"\+ b\b|\bb =|\bb:|[Bb]ias(?! =)": lambda run: run.options.bias,
    r"(?i)no line (exists|can)|nothing can|none works": lambda run: (
        run.options.bias and straight(run) and not run.separable
    ),
    r"No line through the origin|nothing is left": lambda run: not run.separable,
    r"no end|wanders|[Ss]topped": lambda run: not run.converged,
    r"this run ended|none in pass": lambda run: run.converged,
    r"Every point is right": lambda run: not run.wrong,
    r"the point it got wrong": lambda run: not run.band,
    r"points still wrong": lambda run: run.wrong,
    r"become|The line (turns|slides)|in the first pass and": lambda run: run.corrections,
    r"(?i)(old|same|last) line|the line turns|lines? tried": straight,
    r"The last lines": lambda run: not run.answers_apart,
    r"tip of w is|subtracted\.": lambda run: run.eta == 1,
    r"coin toss": lambda run: len(run.data.classes) == 2,
    r"\b1 (answers|mistakes|points|passes|corrections|lines)|each of 1 |\b0 lines": lambda _: False,
}


@pytest.mark.parametrize("name", RUNS)
def test_a_figure_claims_only_what_holds_of_its_run(name):
    false, learned = [], trained(name)
    for kind in KINDS:
        try:
            figure = figure_of(kind, [learned], **{"fps": 9} if kind == "animation" else {})
            said = words(figure)
        except UserError as error:
            if f'"{kind}"' not in str(error):  # It may refuse, in its own name.
                raise
            continue
        if kind == "animation":
            said += words(figure_of(kind, [learned]))
        # These two show other runs besides, or in its place.
        other_run = kind in ("lift", "units", "rules", "accuracy", "separators")
        for claim, holds in CLAIMS.items():
            if other_run and re.search("topped|is right", claim):
                continue
            if (found := re.search(claim, said)) and not holds(figure.runs[0]):
                false.append((kind, found[0]))
    assert false == []


def test_the_table_covers_the_bundled_kinds():
    assert {*KINDS, "room", "playground"} == {p.stem for p in BUNDLED.glob("[a-z]*.py")}


@pytest.mark.parametrize("kind", ["units", "proof", "wedge", "separators", "trails"])
def test_with_no_bias_it_is_only_through_the_origin_that_no_line_exists(kind):
    drawing = figure_of(kind, [trained("no bias, a table")]).drawing
    written = " ".join(m.text for m in drawing.marks(drawing.still) if isinstance(m, Text))
    assert "through the origin" in written.lower()
    assert "through the origin" in drawing.alt


def test_the_widest_line_with_no_bias_is_the_widest_through_the_origin():
    assert "widest line through the origin" in words(figure_of("separators", [trained("no bias")]))


def test_a_line_that_gets_a_point_wrong_leaves_no_room():
    alt = figure_of("separators", [trained("averaged")]).drawing.alt
    widest, least, most = map(float, re.search(r"by (\S+)\. .* (\S+) to (\S+)\.", alt).groups())
    assert (widest, least) == (0.25, 0)
    assert most <= widest


@pytest.mark.parametrize("kind", ["argument", "wedge", "loss"])
def test_a_run_through_the_origin_that_was_cut_short_says_so(kind):
    for passes in (1, None):
        alt = figure_of(kind, [run("four", bias=False, passes=passes)]).drawing.alt
        assert ("stopped" in alt) == bool(passes)


@pytest.mark.parametrize("kind", ["gate", "layers"])
def test_a_unit_wired_by_hand_says_that_it_shows_no_table(kind):
    assert "only be drawn with points =" in words(figure_of(kind, [trained("standardized")]))
    assert "only be drawn" not in words(figure_of(kind, [trained("ties")]))


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({"start": [2, 2, 0]}, "The line slides", "(2, 2) become"),
        ({"start": [2, 1, -3.5]}, "The line turns", "slides"),
        ({"start": [-2, -2, -1]}, "The line slides", "turns"),
        ({"start": [-0.5, -0.5, -0.5]}, "its sides change places", "slides"),
        ({"start": [0, 0, -1]}, "A line appears", "turns"),
        ({"start": [-1, -1, -1]}, "No line is left", "turns"),
        ({"bias": False}, "The weights stay", "appears"),
        ({"start": [2, 2, -3]}, "nothing changes", "become"),
    ],
)
def test_a_correction_says_how_the_line_moves(options, said, unsaid):
    learned = oww.train("and", order="file", passes=2, **options)
    alt = learned.figure("correction", at=1 if learned.corrections else None).alt
    assert said in alt
    assert unsaid not in alt


def test_a_pocket_is_never_worse_than_its_start():
    learned = trained("pocket")
    assert (learned.accuracy, learned.weights, learned.bias) == (0.75, [1, 1], -0.5)
    assert "still holds the start" in learned.about_answer()


@pytest.mark.parametrize("kind", ["points", "hulls", "trails"])
def test_a_class_that_is_a_number_never_follows_its_count(kind):
    said = words(figure_of(kind, [trained("standardized")]))
    assert re.search(r"(?i)class -1\b", said)
    assert not re.search(r"\b1 -1|\b2 1\b", said)


def test_the_points_alone_do_not_say_whether_a_line_exists(monkeypatch):
    monkeypatch.setattr(task, margin.geometry_of.__name__, None)
    for source in ("and", "parity"):
        drawn = oww.figure("points", source)
        assert "line" not in words(drawn)
