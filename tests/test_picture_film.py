"""Runs on pictures: the film, its still, and the mark that they are made of."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from support import BILLS, BIRDS, HOSTILE, PENGUINS, ROOT, block, figure_of, run, run_on

from site_builder.data.points import Points
from site_builder.errors import UserError
from site_builder.export.formats import as_gif
from site_builder.export.painter import strips
from site_builder.export.player_data import Film
from site_builder.export.raster import picture
from site_builder.export.stills import svg
from site_builder.options import RunOptions
from site_builder.plot.marks import Area, Box, Lines, Picture, Text
from site_builder.plot.timeline import Frame
from site_builder.plot.typeface import text_width
from site_builder.theme import THEMES

DIGITS = ROOT / "content" / "data" / "digits.csv"
TWO = run(DIGITS, shape=(8, 8), classes=("0", "1"), order="file")
TEN = run(DIGITS, shape=(8, 8), classes=tuple("0123456789"), passes=1)


def noise(shape, classes, count=20, **options):
    values = np.random.default_rng(0).integers(0, 17, (count, shape[0] * shape[1])) * 1.0
    labels = np.arange(count) % classes * 1.0 if classes > 2 else np.resize([-1.0, 1], count)
    columns, names = range(values.shape[1]), [f"{k} {HOSTILE}" for k in range(classes)]
    points = Points(values, labels, tuple(map(str, columns)), tuple(names))
    return run_on(RunOptions("own.csv", shape=shape, passes=2, **options), points)


def only(kind, marks):
    return [mark for mark in marks if isinstance(mark, kind)]


def words(marks):
    return [mark.text for mark in only(Text, marks)]


def full_colour(film):
    return float(re.search(r"≥ ([\d.]+)", " ".join(words(film.backdrop)))[1])


def test_a_film_of_one_pass_draws_its_points_wrong_as_a_line():
    film = figure_of("animation", [TEN]).drawing
    assert "points wrong" in words(film.backdrop)
    assert {type(mark) for mark in film.kept_in(range(20))} == {Lines}


def test_each_frame_adds_or_takes_away_the_picture_that_it_shows():
    film = figure_of("animation", [TWO]).drawing
    before = np.zeros((8, 8))
    for step, point in enumerate(TWO.corrected, 1):
        marks, label = film.shown(Frame(step)), TWO.data.labels[point]
        weights, wrong = (mark.values for mark in only(Picture, marks))
        assert (16 * wrong.ravel() == TWO.data.values[point]).all()
        assert weights * full_colour(film) == pytest.approx(before + label * 16 * wrong)
        own, other = "01" if label < 0 else "10"
        said = ["added" if label > 0 else "taken away", f"its label: {own}"]
        assert {*said, f"the guess: {other if step > 1 else 'a tie'}"} <= {*words(marks)}
        before = weights * full_colour(film)
    assert before.ravel() == pytest.approx(TWO.weights)


@pytest.mark.slow
def test_with_ten_classes_it_goes_from_the_guess_to_the_label():
    film = figure_of("animation", [TEN]).drawing
    *before, _ = only(Picture, film.shown(Frame(199)))
    *after, wrong = only(Picture, marks := film.shown(Frame(200)))
    changes = [
        (b.values - a.values) * full_colour(film) for a, b in zip(before, after, strict=True)
    ]
    said = " ".join(words(marks))
    own, rival = map(int, re.search(r"added to (\d).*taken from (\d)", said).groups())
    signs = np.eye(10)[own] - np.eye(10)[rival]
    assert np.array(changes) == pytest.approx(signs[:, None, None] * 16 * wrong.values)
    boxes = {t.text: t.at for t in only(Text, marks)}
    assert [after[k].box.at(0, 0) for k in (own, rival)] == [
        pytest.approx(boxes[sign], abs=20) for sign in "+−"
    ]


def test_between_frames_the_next_picture_flies_over_and_sinks_in():
    film = figure_of("animation", [TWO]).drawing
    (start, _), (late, slot), (end, coming) = (
        only(Picture, film.shown(frame)) for frame in (Frame(3), Frame(3, 0.75), Frame(4))
    )
    assert (slot.values == coming.values).all()
    assert late.values == pytest.approx((start.values + end.values) / 2)
    for part, box in (0.01, slot.box), (0.5, end.box):
        [ink] = only(Area, film.shown(Frame(3, part)))
        assert np.mean(ink.paths, axis=(0, 1)) == pytest.approx(box.at(0.5, 0.5), abs=40)


@pytest.mark.parametrize("rule", ["pocket", "averaged"])
@pytest.mark.parametrize("classes", [2, 3])
def test_it_ends_on_the_rules_answer(rule, classes):
    found = noise((3, 2), classes, rule=rule, eta=0.5)
    assert found.weights != found.states[-1].weights
    for kind in "animation", "weights":
        film = figure_of(kind, [found]).drawing
        marks = [*film.marks(film.still)]
        shown = [mark.values.ravel() * full_colour(film) for mark in only(Picture, marks)]
        for weights in np.atleast_2d(found.weights):
            assert any(each == pytest.approx(weights) for each in shown if len(each) == 6)
        assert re.search("pocket|average", " ".join(words(marks)))


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", ["animation", "weights"])
@pytest.mark.parametrize("size", [(320, 240), (240, 320), (1280, 720), (600, 600), (540, 860)])
def test_nothing_meets_or_leaves_the_frame(kind, size):
    awkward = noise((2, 1), 2, standardize=True), noise((1, 30), 7), noise((5, 4), 2, rule="pocket")
    for found in TWO, TEN, *awkward:
        figure = figure_of(kind, [found], size, "A title")
        for step in {0, min(2, figure.drawing.still.step), figure.drawing.still.step}:
            marks = [*figure.drawing.marks(Frame(step))]
            boxes = [mark.box for mark in only(Picture, marks)]
            for text in (text for text in only(Text, marks) if not text.halo):
                width, half = text_width(text.text, text.size, text.bold), 0.3 * text.size
                left, y = text.at[0] - text.align * width, text.at[1]
                boxes.append(Box(left, y - half, left + width, y + half))
            low, high = np.array(boxes)[:, :2], np.array(boxes)[:, 2:]
            assert low.min() >= 0
            assert (high <= (figure.layout.width, figure.layout.height)).all()
            meets = ((low[:, None] < high) & (low < high[:, None])).all(axis=2)
            assert not np.triu(meets, 1).any(), (found.options.shape, step)


@pytest.mark.slow
@pytest.mark.parametrize("theme", THEMES)
def test_a_gif_holds_every_shade_exactly(theme):
    figure = figure_of("animation", [noise((8, 8), 3, count=9)], (640, 360))
    gif = Image.open(io.BytesIO(as_gif(figure, THEMES[theme])))
    gif.seek(4)
    true = picture(
        figure.drawing.marks(Frame(4)), figure.size, figure.layout.scale, THEMES[theme]
    ).rgb
    for mark in only(Picture, figure.drawing.shown(Frame(4))):
        left, top, right, bottom = (round(side * figure.layout.scale) for side in mark.box)
        cells = np.s_[(top + bottom) // 2 : bottom - 2, left + 2 : right - 2]
        assert (np.asarray(gif.convert("RGB"))[cells] == true[cells]).all()


def test_every_painter_puts_the_same_shade_in_each_cell():
    mark = Picture(Box(0, 0, 30, 20), np.array([[1, 1, 0], [-0.5, 0, -3]]), "pink", "violet")
    pixels = picture([mark], (30, 20), 1, THEMES["light"]).rgb[5::10, 5::10]
    colours = [[f"#{bytes(cell).hex()}" for cell in row] for row in pixels]
    pink, panel, violet = (THEMES["light"][name] for name in ("pink", "panel", "violet"))
    assert colours == [[pink, pink, panel], ["#a086be", panel, violet]]
    runs = {16: [0, 5, 20, 5], -8: [0, 15, 10, 15], -16: [20, 15, 30, 15]}
    assert {shade: [*ends.flat] for shade, ends in strips(mark, 0).items()} == runs


@pytest.mark.slow
def test_the_largest_pictures_stay_bounded(monkeypatch):
    found = noise((32, 32), 10, count=30)
    assert len(svg(figure_of("weights", [found]), THEMES["light"])) < 700_000
    monkeypatch.setattr("site_builder.limits.PAGE_PLACES", 20_000)
    assert (
        len(Film(figure_of("animation", [found])).script()) < 150_000 < 10_240 * found.corrections
    )


@pytest.mark.slow
def test_a_step_is_told_in_words_and_can_be_the_still():
    film = figure_of("animation", [TWO], at=2).drawing
    told = "Correction 2, in pass 1. A picture of 1 is taken for 0, so it is added to the weights."
    assert film.told(2) == film.alt == told
    assert "11 corrections" in film.told(12)
    assert "from those of" in figure_of("animation", [TEN]).drawing.told(200)


def test_the_bars_can_be_hidden_and_the_parts_of_a_plane_are_refused():
    assert figure_of("animation", [TWO]).drawing.gained(0, 1)
    assert not figure_of("animation", [TWO], hide=("bars",)).drawing.gained(0, 1)
    with pytest.raises(UserError, match="pictures"):
        _ = figure_of("animation", [TWO], show=("regions",)).drawing


def test_with_no_shape_the_weights_are_bars():
    marks = figure_of("weights", [run(PENGUINS, columns=BILLS, **BIRDS)]).drawing.backdrop
    lengths = np.array([bar.paths[0][1][0] - bar.paths[0][0][0] for bar in only(Area, marks)])
    assert lengths / -lengths[-1] == pytest.approx([29.5, -75.3, -1])
    assert {*BILLS, "bias", "29.5", "−75.3", "−1"} <= {*words(marks)}


def test_too_many_bars_give_way_to_the_largest():
    found = run_on(TWO.options._replace(shape=None), TWO.data)
    said = words(figure_of("weights", [found]).drawing.backdrop)
    names = [text for text in said if text in found.data.columns]
    assert f"the {len(names)} largest of 64 weights" in said
    sizes = dict(zip(found.data.columns, np.abs(found.weights), strict=True))
    assert [sizes[name] for name in names] == sorted(sizes.values())[::-1][: len(names)]


@pytest.mark.parametrize("kind", ["points", "trails", "hulls", "correction"])
def test_a_kind_that_needs_a_plane_says_which_kinds_show_pictures(kind):
    with pytest.raises(UserError, match=r'64 pixels.*"animation" and "weights"'):
        figure_of(kind, [TWO])


@pytest.mark.slow
def test_a_site_plays_many_classes_of_pictures_and_offers_their_table(small):
    table = "a,b,c,d,kind\n9,0,0,0,x\n0,9,0,0,y\n0,0,9,1,z\n"
    scenario = '[own]\npoints = "own.csv"\nshape = "2x2"\nclasses = ["x", "y", "z"]\n'
    files = {"own.csv": table, "scenarios.toml": scenario, "index.md": block("animation", "own")}
    site = small.build({f"content/{name}": text for name, text in files.items()})
    assert site["media/own.csv"].decode() == table
    assert b"3 pictures of 3 classes" in site["index.html"]
    assert b"playground.html#" not in site["index.html"]


@pytest.mark.slow
@pytest.mark.parametrize("classes", [("3", "8"), ("1", "4", "7")])
@pytest.mark.parametrize("options", [{}, {"standardize": True, "rule": "averaged", "eta": 0.5}])
def test_the_pages_weights_score_ink_as_the_run_does(classes, options):
    found = run(DIGITS, shape=(8, 8), classes=classes, passes=2, **options)
    drawing = figure_of("sketch", [found]).drawing
    scores = found.data.values / 16 @ drawing.live["weights"].T + drawing.live["biases"]
    assert scores.squeeze() == pytest.approx(found.answer.scores(found.vectors), abs=1e-6)
    first = np.flatnonzero(found.data.class_of == 0)[0]
    assert drawing.live["examples"][0] * 16 == pytest.approx(found.data.values[first])
    [verdict] = (m.text for m in drawing.backdrop if isinstance(m, Text) and m.name == "verdict")
    assert verdict == f"It says {classes[0]}"
