"""The animation: its arithmetic, its smooth motion, its parts, and what each rule adds."""

import io
import re
from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from PIL import Image, ImageSequence
from pypdf import PdfReader
from support import BILLS, PENGUINS, ROOT, block, command, figure_of, run

import only_when_wrong as oww
from site_builder.data.points import FEATURES, vectors_of
from site_builder.export.formats import as_gif
from site_builder.export.video import check_size
from site_builder.geometry.boundary import View
from site_builder.learners.history import Weights
from site_builder.plot.figure import Figure
from site_builder.plot.kinds import kind_file
from site_builder.plot.labels import extent
from site_builder.plot.marks import STYLES, Area, Arrow, Dots, Lines, Text
from site_builder.plot.regions import regions
from site_builder.plot.timeline import Frame, Timeline
from site_builder.theme import THEMES

GAP = run("gap", seed=8386)
BIRDS = {"columns": BILLS, "label": "species", "standardize": True, "order": "file"}
OVERLAP = BIRDS | {"classes": ("Adelie", "Chinstrap")}
THREE = BIRDS | {"classes": ("Adelie", "Chinstrap", "Gentoo"), "passes": 2}


def film(found, **options):
    return oww.figure("animation", found, **options).drawing


def shown(drawing, frame, kind, **wanted):
    marks = drawing.marks(frame if isinstance(frame, Frame) else Frame(frame))
    return [
        m for m in marks if isinstance(m, kind) and all(getattr(m, k) == wanted[k] for k in wanted)
    ]


def words(drawing, frame):
    return " ".join(m.text for m in shown(drawing, frame, Text)).replace("−", "-")


def scores_along(drawing, line, state):
    (x, y), (_, _, view, box) = np.vstack(line.paths).T, drawing.swing
    shares = np.column_stack([(x - box.left) / box.width, (box.bottom - y) / box.height])
    values = (2 * shares - 1) * view[2:] + view[:2]
    return state.scores(vectors_of(values, drawing.swing.features))


@pytest.mark.parametrize("title", ["", "A title"])
def test_on_a_phone_the_arithmetic_has_its_heading(title):
    slide = figure_of("animation", [GAP])
    phone = Figure(slide.file, slide.runs, slide.kind.phone, title, on_page=True)
    assert "w₁ w₂ b before" in words(phone.drawing, 1)


def test_a_frame_works_its_correction_by_hand():
    table = [[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1]
    drawing = film(oww.train(*table, order="file", start="0,0,-1", passes=1, eta=0.5))
    assert "before 0.0 0 -1.0 + 0.5 × point 1.5 1 0.5 after 1.5 1 -0.5" in words(drawing, 1)
    assert "This point is 1, but w·p + b = -1" in words(drawing, 1)
    assert drawing.told(2).replace("−", "-").split("\n") == [
        "Correction 2, in pass 1.",
        "This point is -1, but w·p + b = 5.5",
        "before: (1.5, 1), b = -0.5",
        "- 0.5 × point: (1, 1.5), b = 0.5",
        "after: (0.5, -0.5), b = -1",
    ]


def test_numbers_show_when_there_is_time_to_read_them_and_before_the_key():
    assert "w·p + b" in words(film(GAP), 3)
    assert "the line before" not in words(film(GAP), 3)
    assert "w·p + b" in words(film(GAP, size=(320, 240)), 3)
    quick = film(GAP, fps=10)
    assert "w·p + b" not in words(quick, 3)
    assert "the line before" in words(quick, 3)
    assert "answer: ≈ (-4.77, 4.99), b = 0" in words(quick, 27)
    assert "w·p + b" in words(film(GAP, fps=10, show="numbers"), 3)
    assert "4.77" not in words(film(GAP, hide="numbers"), 27)


@pytest.mark.parametrize(
    ("part", "found"),
    [
        ("regions", lambda d: shown(d, 9, Area, name="regions")),
        ("widest", lambda d: shown(d, 9, Lines, name="widest")),
        ("key", lambda d: "pointing to" in words(d, 9)),
        ("bars", lambda d: shown(d, 9, Area, colour="line") or "per pass" in words(d, 9)),
        ("trails", lambda d: shown(d, 9, Lines, colour="trail")),
        ("arrow", lambda d: shown(d, 9, Arrow, name="arrow")),
    ],
)
def test_each_part_can_be_shown_and_hidden(part, found):
    assert found(film(GAP, show=[part]))
    assert not found(film(GAP, hide=part))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"show": "regoins"}, 'Did you mean "regions"'),
        ({"show": "key", "hide": "key"}, "both name"),
        ({"view": "2,1,0,1"}, "the lower of each pair first"),
        ({"view": "1,2,3"}, "x0,x1,y0,y1"),
        ({"at": 999}, "makes only"),
        ({"show": "widest"}, "no one line separates"),
        ({"smooth": True, "fps": 0.1}, "raise `fps`"),
    ],
)
def test_a_picture_option_that_cannot_be_honoured_is_refused(options, message):
    with pytest.raises(oww.UserError, match=message):
        len(film("xor", **options).timeline)


def test_view_axes_and_at():
    options = {"view": (40, 50, 16, 18), "axes": ["Long", "Deep"], "at": 7, "every": 5}
    drawing = film(run(PENGUINS, **OVERLAP), **options)
    text = words(drawing, drawing.still)
    assert text.startswith("16 16.5 17 17.5 18 40 42 44 46 48 50 Long Deep")
    assert drawing.counts[drawing.still.step] == 7
    assert drawing.alt.startswith("Correction 7")
    (x, y), box = (
        np.vstack([m.at for m in drawing.points if isinstance(m, Dots)]).T,
        drawing.swing.box,
    )
    assert box.left - 1 < x.min() < x.max() < box.right + 1
    assert box.top - 1 < y.min() < y.max() < box.bottom + 1
    assert f"{len(x)} of 219 points drawn" in text


@pytest.mark.slow
def test_a_scenarios_axes_go_with_its_columns(small):
    scenario = '[own]\npoints = "own.csv"\naxes = ["Long", "Deep"]\n'
    page = block("animation", "own", view="-1,4,-1,4", show="regions", hide="key, bars", at=1)
    small.build({"content/scenarios.toml": scenario, "content/index.md": page})
    assert "Long Deep" in words(film("own"), 0)
    assert " b a " in words(film("own", columns="b,a"), 0)


def test_real_data_fills_the_view_and_a_line_outside_it_is_told():
    drawing = film("penguins", view=(30, 62, 12, 23))
    assert "the line It calls every point here Adelie" in words(drawing, 9)
    [arrow], box = shown(drawing, 9, Arrow, colour="line"), drawing.swing.box
    assert arrow.end == pytest.approx((box.left + 8, box.bottom - 8))
    drawing = film("overlap")
    spots = np.vstack([dots.at for dots in drawing.points if isinstance(dots, Dots)])
    assert (np.ptp(spots, axis=0) > 0.85 * np.array([box.width, box.height])).all()


@pytest.mark.parametrize(
    ("state", "caption", "has_line"),
    [
        ([1, 0, 0], "", False),  # On the view's very edge.
        ([1, 0, 1], "It calls every point here pink", False),
        (lambda rows: rows[:, 0] - 5, "It calls every point here violet", False),
        (lambda rows: np.maximum(0, 4 * rows[:, 0] - 2), "", True),
        (lambda rows: np.minimum(0, 4 * rows[:, 0] - 2), "", True),
    ],
)
def test_a_view_is_said_to_be_of_one_class_only_if_it_is(state, caption, has_line):
    drawing = oww.replay([state], "and").figure("animation", view=(0, 1, 0, 1)).drawing
    said = [each.text for each in shown(drawing, 0, Text) if each.text.startswith("It calls")]
    [line] = shown(drawing, 0, Lines, name="line")
    assert (said, bool(line.paths)) == ([caption] * bool(caption), has_line)


@pytest.mark.slow
@pytest.mark.parametrize("found", [GAP, run("xor", features="product"), run("and", rule="margin")])
def test_a_smooth_line_swings_through_the_true_weights(found):
    drawing = film(found, smooth=True)
    assert (drawing.timeline.rate, drawing.timeline.fps) == (30, 1)
    shares = []
    for frame in [drawing.timeline[60 + index] for index in range(31)]:
        [line] = shown(drawing, frame, Lines, name="line")
        before, after = (scores_along(drawing, line, found.states[k]) for k in (2, 3))
        share = np.median(before / (before - after))
        assert before + share * (after - before) == pytest.approx(0, abs=1e-6)
        shares.append(share)
    assert (shares[0], shares[-1]) == pytest.approx((0, 1), abs=1e-6)
    assert -1e-9 < np.diff(shares).min() < np.diff(shares).max() < 0.15


def test_the_wrong_point_is_ringed_and_its_arrow_is_laid_on_w():
    drawing = film(GAP, smooth=True)

    def arrows(part):
        step, old, new = shown(drawing, Frame(6, part), Arrow)
        return step, old, new, shown(drawing, Frame(6, part), Dots, shape="ring")[0].at[0]

    step, _, w, point = arrows(0.25)
    assert [*step.start, *step.end] == pytest.approx([*w.start, *point])
    step, _, w, _ = arrows(0.51)
    assert step.start == pytest.approx(w.end)
    step, old, new, _ = arrows(0.95)
    assert [*step.start, *step.end] == pytest.approx([*old.end, *new.end])
    [line] = shown(drawing, Frame(6, 0.7), Lines, name="line")
    w = arrows(0.7)[2]
    assert np.subtract(*line.paths[0]) @ np.subtract(w.end, w.start) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("fps", [0.7, 4, 50])
def test_smooth_frames_come_thirty_a_second_whatever_the_pace(fps):
    timeline = film(GAP, smooth=True, fps=fps).timeline
    assert timeline.rate == 30
    assert sum(frame.seconds for frame in timeline) - timeline.hold == pytest.approx(
        27 / fps, abs=0.034
    )
    assert timeline[-1][:2] == (27, 0)


@pytest.mark.slow
@pytest.mark.parametrize("fps", [3, 30, 40])
def test_a_gif_plays_at_the_rate_asked_for(fps):
    gif = as_gif(oww.figure("animation", "and", fps=fps, size=(320, 240)), THEMES["light"])
    delays = [
        frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(io.BytesIO(gif)))
    ]
    assert sum(delays[:-1]) == pytest.approx(19_000 / fps, abs=5)
    assert min(delays) >= 20  # Browsers slow any shorter delay down.


@pytest.mark.slow
def test_smooth_video(tmp_path):
    import imageio_ffmpeg

    command("animate", "or", "--smooth", "--fps", 2, "--size", "480x270", "-o", tmp_path / "a.mp4")
    about, *frames = imageio_ffmpeg.read_frames(tmp_path / "a.mp4")
    assert about["fps"] == 30
    assert len(frames) == 15 * (run("or").corrections + 1) + 90


def test_an_mp4_that_windows_cannot_play_is_refused():
    check_size(3840, 2160, Timeline(fps=30).rate)
    for size in ((4096, 4096, 3), (3840, 2160, 50)):
        with pytest.raises(oww.UserError, match="Windows"):
            check_size(*size)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "words_at_end"), [("pocket", "pocket: 99%"), ("averaged", "average: 97%")]
)
def test_a_rules_answer_stands_beside_the_restless_line(rule, words_at_end):
    found = run(PENGUINS, rule=rule, **OVERLAP)
    drawing = film(found)
    for step in (40, -1):
        frame, count = drawing.timeline[step], drawing.counts[step]
        for name, state in (("answer", found.answers[count]), ("line", found.states[count])):
            [line] = shown(drawing, frame, Lines, name=name)
            assert scores_along(drawing, line, state) == pytest.approx(0, abs=1e-9)
    assert words_at_end in words(drawing, drawing.still)
    assert "now: 93%" in words(drawing, drawing.still)


def test_the_band_lies_where_the_score_is_one_and_ends_clear_of_points():
    found = run("gap", rule="margin", eta=0.5)
    drawing = film(found)
    [edges], [band] = (shown(drawing, drawing.still, kind, name="band") for kind in (Lines, Area))
    assert scores_along(drawing, edges, found.answer) == pytest.approx([-1, -1, 1, 1])
    spots = np.vstack([dots.at for dots in drawing.points])
    outer, inner = (Path(path).contains_points(spots) for path in band.paths)
    assert (outer == inner).all()


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("rows", [(), (3,), (10,)])
def test_a_region_is_where_its_class_scores_highest(features, rows):
    numbers = np.random.default_rng(len(features))
    state, spots = (
        Weights(numbers.normal(size=(*rows, 3 + len(FEATURES[features])))),
        numbers.uniform(-1, 1, (500, 2)),
    )
    scores = state.scores(vectors_of(2 * spots, features))
    guesses = scores.argmax(axis=1) if rows else scores > 0
    for place, outlines in enumerate(regions(state, features, View(0, 0, 2, 2))):
        inside = sum(Path(outline).contains_points(spots) for outline in outlines) % 2
        assert (inside != (guesses == place)).mean() <= (0 if features == "plain" else 0.005)


def test_each_of_many_classes_has_its_region_colour_and_shape():
    found = run(PENGUINS, **THREE)
    drawing = film(found, fps=1)
    assert {(dots.colour, dots.shape) for dots in drawing.points if isinstance(dots, Dots)} == {
        *STYLES[:3]
    }
    assert len(shown(drawing, drawing.still, Area, name="regions")) == 3
    assert re.search(r"is \w+, which scores \S+, against \S+ for \w+", words(drawing, 5))
    assert len({*(colour for colour, _ in STYLES)}) == len({shape for _, shape in STYLES}) == 10


@pytest.mark.parametrize("theme", THEMES.values())
def test_classes_stand_out_from_the_paper_and_from_each_other(theme):
    def light(name):
        return np.array(to_rgb(theme[name])) ** 2.2 @ [0.2126, 0.7152, 0.0722] + 0.05

    for colour, _ in STYLES:
        assert max(light(colour) / light("paper"), light("paper") / light(colour)) >= 3
    for (a, _), (b, _) in combinations(STYLES, 2):
        assert np.abs(np.subtract(to_rgb(theme[a]), to_rgb(theme[b]))).sum() > 0.3


@pytest.mark.slow
def test_at_makes_a_still_and_says_that_it_does_not_shorten_a_film(tmp_path):
    command("animate", "and", "--at", 3, "-o", "a.svg", cwd=tmp_path)
    assert "Correction 3, in pass 2." in (tmp_path / "a.svg").read_text("utf-8")
    command("animate", "and", "--at", 3, "-o", "a.pdf", cwd=tmp_path)
    assert len(PdfReader(tmp_path / "a.pdf").pages) == 1
    assert (
        "does not shorten"
        in command("animate", "and", "--at", 3, "-o", "a.gif", cwd=tmp_path).stderr
    )


@pytest.mark.parametrize("size", [(800, 390), (336, 490)])
def test_a_classes_name_keeps_clear_of_the_notice_that_the_line_is_out_of_sight(size):
    birds = oww.train("penguins", features="product", passes=9)
    file = kind_file("animation", ROOT / "figures")
    drawing = Figure(file, [birds], size, on_page=True).drawing
    names = [extent(mark) for mark in drawing.points if isinstance(mark, Text)]
    notices = [extent(m) for k in range(9) for m in shown(drawing, k, Text, colour="line-text")]
    assert len(names) == 2
    assert notices
    for a, b in product(names, notices):
        assert a.top > b.bottom or a.right < b.left or b.right < a.left


def test_no_weight_of_a_run_that_diverged_is_cut_off():
    drawing = figure_of(
        "animation", [run("gap", rule="adaline", eta=50, batch="all")], show=("numbers",)
    ).drawing
    texts = [mark.text for mark in drawing.shown(drawing.still) if isinstance(mark, Text)]
    assert [text for text in texts if "…" in text] == []
    assert sum("e" in text and text[-1].isdigit() for text in texts) == 3
