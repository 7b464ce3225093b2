"""What a figure says is held to its run, and none hides a point, a limit or an unfinished run."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import BILLS, BIRDS, PENGUINS, figure_of, run

import only_when_wrong as oww
from site_builder.errors import UserError
from site_builder.export.player_data import Film
from site_builder.export.raster import poster
from site_builder.export.stills import svg
from site_builder.figures import room as rooms
from site_builder.geometry import margin
from site_builder.learners import task
from site_builder.learners.task import Task
from site_builder.options import RULES, RunOptions
from site_builder.plot.kinds import BUNDLED, kind_files
from site_builder.plot.marks import Dots, Text
from site_builder.plot.scatter import MOST_DOTS
from site_builder.theme import THEMES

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


@pytest.mark.slow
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


@pytest.mark.slow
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
    assert re.search(r"(?i)class −1\b", said)
    assert not re.search(r"\b1 [-−]1|\b2 1\b", said)


def test_the_points_alone_do_not_say_whether_a_line_exists(monkeypatch):
    monkeypatch.setattr(task, margin.geometry_of.__name__, None)
    for source in ("and", "parity"):
        drawn = oww.figure("points", source)
        assert "line" not in words(drawn)


STACKED = [(1, 1, 0)] * 30 + [(1, 1, 1), *[(2, 1, 0)] * 5, *[(4, 3, 1)] * 9, (5, 2, 1), (3, 2, 0)]
HOUSES = {
    "year": [2019, 2021, 2020, 2022],
    "price": [250e3, 310e3, 300e3, 280e3],
    "sold": [0, 1] * 2,
}


def on_the_still(figure):
    drawing = figure.drawing
    return " ".join(m.text for m in drawing.marks(drawing.still) if isinstance(m, Text))


def pixels_of(colour, figure, near=None):
    picture = poster(figure, THEMES["light"]).rgb
    if near is not None:
        x, y = np.round(near).astype(int)
        picture = picture[y - 15 : y + 16, x - 15 : x + 16]
    return int((picture == [*bytes.fromhex(THEMES["light"][colour][1:])]).all(axis=2).sum())


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["points", "hulls", "trails", "animation"])
@pytest.mark.parametrize("common", [0, 1])
def test_both_classes_show_on_one_spot(kind, common):
    rows = [(x, y, label ^ common) for x, y, label in STACKED]
    figure = oww.figure(kind, oww.train(rows, passes=1))
    marks = figure.drawing.marks(figure.drawing.still)
    spot = max((m for m in marks if isinstance(m, Dots)), key=lambda m: len(m.at)).at[0]
    assert min(pixels_of(colour, figure, spot) for colour in ("pink", "violet")) > 25


@pytest.mark.parametrize("share", [0.5, 0.02])
@pytest.mark.slow
def test_in_a_crowd_neither_class_is_painted_over(share):
    numbers = np.random.default_rng(1)
    values = numbers.normal(size=(30_000, 2))
    values[-1] = 9, 9
    figure = oww.figure("points", oww.train(values, numbers.random(30_000) >= share, passes=1))
    violet, pink = (pixels_of(colour, figure) for colour in ("violet", "pink"))
    assert share / 2 < violet / (violet + pink) < share + 0.2
    drawn = np.vstack(
        [m.at for m in figure.drawing.backdrop if isinstance(m, Dots) and m.radius < 8]
    )
    assert len(drawn) <= MOST_DOTS
    assert np.diff(np.sort(drawn[:, 0]))[-1] > 100  # The stray is kept.
    assert re.search(r"\d,\d\d\d of 30,000 points drawn", on_the_still(figure))


@pytest.mark.slow
@pytest.mark.parametrize(
    "kind",
    [
        "animation",
        "trails",
        "units",
        "proof",
        "ledger",
        "lift",
        "mistakes",
        "accuracy",
        "separators",
    ],
)
def test_a_run_that_was_cut_short_says_so(kind):
    for passes, cut_short in ((2, True), (None, False)):
        figure = figure_of(kind, [run("and", passes=passes)])
        assert bool(re.search("(?i)stopped", on_the_still(figure))) == cut_short
        assert bool(re.search("(?i)stopped", figure.drawing.alt)) == cut_short


def test_a_table_that_takes_for_ever_to_learn_is_still_drawn(monkeypatch):
    monkeypatch.setattr("site_builder.limits.CORRECTIONS", 5000)
    assert "2020 " in on_the_still(oww.figure("points", [HOUSES]))
    assert "stay apart" in on_the_still(oww.figure("hulls", [HOUSES]))


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 2, st.booleans()), min_size=2, max_size=9))
@pytest.mark.slow
def test_room_marks_true_gaps(rows):
    assume(len({label for *_, label in rows}) == 2)
    slide = rooms.slider(oww.train([r[:2] for r in rows], [r[2] for r in rows], passes=1).task)
    for room in (rooms.ROOMS[0], rooms.ROOMS[-1]):
        assert 2 * Task(RunOptions(""), slide(room)).widest_line.margin == pytest.approx(room)


@pytest.mark.parametrize(("eta", "features"), [(1, "plain"), (0.1, "plain"), (2, "product")])
def test_a_correction_can_be_checked_by_hand_and_against_trace(eta, features):
    found = run("gap", seed=8386, eta=eta, features=features)
    text = on_the_still(figure_of("correction", [found])).replace("−", "-")
    old, point, new = (
        np.array(re.search(rf"{name} +\((.*?)\)", text)[1].split(","), float)
        for name in ("old w", "point", "new w")
    )
    biases, scores = (
        np.array(re.search(rf"{name}: (\S+) → (\S+)", text).groups(), float)
        for name in ("Bias b", r"w·p \+ b")
    )
    assert np.array([old, new]) @ point + biases == pytest.approx(scores, abs=0.04 * eta)
    assert any(
        [*s["weights"], s["bias"]] == pytest.approx([*new, biases[1]], rel=0.01)
        for s in found.steps
    )


def test_standardized_axes_claim_no_unit():
    birds = run(PENGUINS, columns=BILLS, standardize=True, **BIRDS)
    assert "_mm" not in on_the_still(figure_of("correction", [birds]))
    assert on_the_still(figure_of("units", [birds])).count("bill_length_mm") == 1
    assert "bill_length, standardized" in on_the_still(figure_of("units", [birds]))


@pytest.fixture(scope="module")
def largest():
    """As many points, and as many corrections, as the limits allow, near enough."""
    return run("xor", count=100_000, passes=3), run("parity", order="file", passes=100_000)


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(kind_files(BUNDLED).keys() - {"exercise"}))  # 12 points.
def test_every_kind_stays_small_at_the_limits(largest, kind):
    if kind == "argument":  # It needs a line through the origin.
        largest = run("gap", seed=6455, count=100_000), run("four", room=0.01, order="file")
    if kind == "spread":  # It makes each run again and again.
        largest = run("xor", count=100_000, passes=1, repeat=2), run("and", repeat=1000)
    if kind == "sketch":  # It needs pictures.
        pixels = np.random.default_rng(1).integers(0, 256, (40, 1024))
        largest = [
            oww.train(pixels, np.arange(40) % 10, shape="32x32", passes=1, classes=[*"0123456789"])
        ]
    # The pocket is refused at this size.
    options = {"animation": {"every": 2000}, "rules": {"compare": ("plain", "averaged")}}
    for found in largest:
        figure = figure_of(kind, [found], **options.get(kind, {}))
        assert len(svg(figure, THEMES["light"])) < 1_500_000
        assert len(Film(figure).script()) < 2_000_000


def test_units_draws_a_run_that_meets_a_limit_and_says_that_it_stopped(monkeypatch):
    monkeypatch.setattr("site_builder.limits.CORRECTIONS", 5000)
    text = on_the_still(oww.figure("units", [HOUSES]))
    assert re.search(r"As measured: stopped after [45],\d\d\d.*Standardized: \d", text)


@pytest.mark.parametrize(
    "kind", sorted(kind_files(BUNDLED).keys() - {"gate", "layers", "room", "sketch", "soften"})
)
@pytest.mark.parametrize(
    "option",
    [{"rule": "averaged"}, {"rule": "margin"}, {"start": "1,-2,1"}, {"order": "restart"}],
    ids=str,
)
@pytest.mark.slow
def test_an_option_changes_a_figure_or_the_figure_says_why_not(kind, option):
    def drawn(**options):
        figure = oww.figure(kind, "gap", count=12, room=0.6, seed=8386, **options)
        return figure, svg(figure, THEMES["light"])

    try:
        figure, picture = drawn(**option)
    except oww.UserError as error:
        assert next(iter(option)) in str(error)  # noqa: PT017
        return
    # These show the points alone, or full marks; or the walk, which an average leaves as it was.
    aloof = kind in ("points", "hulls", "accuracy") or option == {"rule": "averaged"}
    compares_the_rules = kind == "rules" and "rule" in option
    assert aloof or compares_the_rules or picture != drawn()[1]
    if figure.caveat:
        assert next(iter(option)) in figure.caveat
        assert figure.caveat in on_the_still(figure)
        assert figure.caveat in figure.alt


@pytest.mark.slow
def test_a_study_names_the_options_that_it_sets_aside():
    figure = oww.figure("room", "and", rule="pocket", bias=False)
    assert "only be drawn with rule = plain, bias = true." in on_the_still(figure)
    assert "only be drawn" not in on_the_still(oww.figure("loss", "gap"))


@pytest.mark.parametrize("kind", ["trails", "ledger", "proof", "correction"])
def test_a_still_shows_the_run_at_a_correction(kind):
    figure = oww.figure(kind, "and", at=5)
    drawing, weights = figure.drawing, run("and", order="file").states[5].weights
    assert (
        "after 5 of its 18" in on_the_still(figure)
        or "sum of 5 mistakes" in on_the_still(figure)
        or f"new w  ({weights[0]:g}, {weights[1]:g})" in on_the_still(figure)
        or drawing.counts[drawing.still.step] == 5
    )


@pytest.mark.parametrize("kind", ["points", "trails", "hulls", "separators", "ledger"])
def test_a_view_is_what_a_still_shows(kind):
    text = on_the_still(oww.figure(kind, "penguins", view="40,50,14,16", passes=1))
    assert re.search("14 14.5 15 15.5 16 40 .*48 .*50 bill", text)
    assert re.search(r"\d+ of 274 points drawn", text)


def test_mistakes_that_never_change_are_not_given_as_a_range():
    alt = figure_of("mistakes", [run("parity", order="file", passes=3)]).drawing.alt
    assert alt.endswith("4 in each of 3 passes.")
    assert "between" not in alt
