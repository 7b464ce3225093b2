"""No figure hides a point, a limit or a run that never finished."""

import re

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import BILLS, BIRDS, PENGUINS, figure_of, run

import only_when_wrong as oww
from site_builder.export.player_data import Film
from site_builder.export.raster import poster
from site_builder.export.stills import svg
from site_builder.figures import room as rooms
from site_builder.learners.task import Task
from site_builder.options import RunOptions
from site_builder.plot.kinds import BUNDLED, kind_files
from site_builder.plot.marks import Dots, Text
from site_builder.plot.scatter import MOST_DOTS
from site_builder.theme import THEMES

STACKED = [(1, 1, 0)] * 30 + [(1, 1, 1), *[(2, 1, 0)] * 5, *[(4, 3, 1)] * 9, (5, 2, 1), (3, 2, 0)]
HOUSES = {
    "year": [2019, 2021, 2020, 2022],
    "price": [250e3, 310e3, 300e3, 280e3],
    "sold": [0, 1] * 2,
}


def words(figure):
    drawing = figure.drawing
    return " ".join(m.text for m in drawing.marks(drawing.still) if isinstance(m, Text))


def pixels_of(colour, figure, near=None):
    picture = poster(figure, THEMES["light"]).rgb
    if near is not None:
        x, y = np.round(near).astype(int)
        picture = picture[y - 15 : y + 16, x - 15 : x + 16]
    return int((picture == [*bytes.fromhex(THEMES["light"][colour][1:])]).all(axis=2).sum())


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
    assert re.search(r"\d,\d\d\d of 30,000 points drawn", words(figure))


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
        assert bool(re.search("(?i)stopped", words(figure))) == cut_short
        assert bool(re.search("(?i)stopped", figure.drawing.alt)) == cut_short


def test_a_table_that_takes_for_ever_to_learn_is_still_drawn(monkeypatch):
    monkeypatch.setattr("site_builder.limits.CORRECTIONS", 5000)
    assert "2020 " in words(oww.figure("points", [HOUSES]))
    assert "stay apart" in words(oww.figure("hulls", [HOUSES]))


@given(st.lists(st.tuples(*[st.integers(0, 4)] * 2, st.booleans()), min_size=2, max_size=9))
@pytest.mark.slow
def test_room_marks_true_gaps(rows):
    assume(len({label for *_, label in rows}) == 2)
    slide = rooms.slider(oww.train([r[:2] for r in rows], [r[2] for r in rows], passes=1))
    for room in (rooms.ROOMS[0], rooms.ROOMS[-1]):
        assert 2 * Task(RunOptions(""), slide(room)).widest == pytest.approx(room)


@pytest.mark.parametrize(("eta", "features"), [(1, "plain"), (0.1, "plain"), (2, "product")])
def test_a_correction_can_be_checked_by_hand_and_against_trace(eta, features):
    found = run("gap", seed=8386, eta=eta, features=features)
    text = words(figure_of("correction", [found])).replace("−", "-")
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
    assert "_mm" not in words(figure_of("correction", [birds]))
    assert words(figure_of("units", [birds])).count("bill_length_mm") == 1
    assert "bill_length, standardized" in words(figure_of("units", [birds]))


@pytest.fixture(scope="module")
def largest():
    """As many points, and as many corrections, as the limits allow, near enough."""
    return run("xor", count=100_000, passes=3), run("parity", order="file", passes=100_000)


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(kind_files(BUNDLED).keys() - {"exercise"}))  # 12 points.
def test_every_kind_stays_small_at_the_limits(largest, kind):
    if kind == "argument":  # It needs a line through the origin.
        largest = run("gap", seed=6455, count=100_000), run("four", room=0.01, order="file")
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
    text = words(oww.figure("units", [HOUSES]))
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
        assert figure.caveat in words(figure)
        assert figure.caveat in figure.alt


def test_a_study_names_the_options_that_it_sets_aside():
    figure = oww.figure("room", "and", rule="pocket", bias=False)
    assert "only be drawn with rule = plain, bias = true." in words(figure)
    assert "only be drawn" not in words(oww.figure("loss", "gap"))


@pytest.mark.parametrize("kind", ["trails", "ledger", "proof", "correction"])
def test_a_still_shows_the_run_at_a_correction(kind):
    figure = oww.figure(kind, "and", at=5)
    drawing, weights = figure.drawing, run("and", order="file").states[5].weights
    assert (
        "after 5 of its 18" in words(figure)
        or "sum of 5 mistakes" in words(figure)
        or f"new w  ({weights[0]:g}, {weights[1]:g})" in words(figure)
        or drawing.counts[drawing.still.step] == 5
    )


@pytest.mark.parametrize("kind", ["points", "trails", "hulls", "separators", "ledger"])
def test_a_view_is_what_a_still_shows(kind):
    text = words(oww.figure(kind, "penguins", view="40,50,14,16", passes=1))
    assert re.search("14 14.5 15 15.5 16 40 .*48 .*50 bill", text)
    assert re.search(r"\d+ of 274 points drawn", text)
