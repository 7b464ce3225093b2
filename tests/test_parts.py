"""What `show` adds to the points: numbers, the wrong ones, supports and fresh ones."""

import re

import numpy as np
import pytest
from support import BILLS, PENGUINS, run

import only_when_wrong as oww
from site_builder.plot.kinds import BUNDLED, kind_files
from site_builder.plot.labels import extent
from site_builder.plot.marks import Arrow, Dots, Lines, Text
from site_builder.plot.timeline import Frame

THREE = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]
BIRDS = {"columns": BILLS, "label": "species", "standardize": True, "passes": 2}


def named(drawing, kind, name, step=None):
    marks = drawing.marks(drawing.still if step is None else Frame(step))
    return [mark for mark in marks if isinstance(mark, kind) and mark.name == name]


def values_at(plane, spots):
    """In the table's own units."""
    (x, y), box, scale = np.reshape(spots, (-1, 2)).T, plane.box, plane.run.scale
    shares = np.column_stack([(x - box.left) / box.width, (box.bottom - y) / box.height])
    return ((2 * shares - 1) * plane.view[2:] + plane.view[:2]) * scale.spread + scale.centre


def marked(drawing, name, step=None):
    dots = [m.at for m in named(drawing, Dots, name, step) if m.colour in ("ring", "goal")]
    found = values_at(drawing.plane, np.vstack([np.empty((0, 2)), *dots]))
    return sorted(found.round(6).tolist())


@pytest.mark.parametrize("kind", ["points", "trails", "animation"])
def test_each_number_stands_nearest_to_its_own_point(kind):
    drawing = oww.train(*THREE).figure(kind, show="numbered").drawing
    labels = named(drawing, Text, "numbers")
    assert [label.text for label in labels] == ["1", "2", "3"]
    apart = [np.hypot(*(drawing.plane.places - label.at).T) for label in labels]
    assert np.argmin(apart, axis=1).tolist() == [0, 1, 2]


def test_wrong_marks_every_point_that_is_wrong_now():
    found = oww.train(*THREE, order="restart")
    film = found.figure("animation", show="wrong").drawing
    assert [marked(film, "wrong", step) for step in (0, 1, 4, 7)] == [
        [[1, 1], [3, 3], [4, 3]],  # A score of zero is wrong.
        [[1, 1]],
        [[3, 3], [4, 3]],
        [],
    ]
    still = found.figure("trails", show="wrong", at=4)
    assert marked(still.drawing, "wrong") == [[3, 3], [4, 3]]
    assert still.alt.endswith("The 2 points edged in red are wrong.")


@pytest.mark.parametrize("kind", ["points", "trails", "animation"])
def test_the_supports_lie_on_the_edges_of_the_band(kind):
    drawing = oww.train(*THREE).figure(kind, show="support").drawing
    assert marked(drawing, "support") == [[1, 1], [3, 3]]
    [edges], [line] = (named(drawing, Lines, name) for name in ("band", "widest"))
    sums = [values_at(drawing.plane, np.vstack(m.paths)).sum(axis=1) for m in (edges, line)]
    assert np.concatenate(sums) == pytest.approx([2, 2, 6, 6, 4, 4])
    assert "2 points hold up the widest line" in drawing.alt


@pytest.mark.parametrize("kind", ["trails", "animation"])
@pytest.mark.parametrize("classes", [("Adelie", "Chinstrap"), ("Adelie", "Gentoo", "Chinstrap")])
def test_fresh_points_are_those_that_the_run_drawn_has_not_seen(kind, classes):
    found = run(PENGUINS, classes=classes, **BIRDS)
    training, fresh = found.held_out
    drawing = oww.figure(kind, found, show="fresh").drawing
    assert drawing.plane.run is training
    missed = ~training.tested_on(fresh).right(-1)[training.points :]
    assert marked(drawing, "missed") == sorted(fresh.values[missed].tolist()) != []
    ours, theirs = found.accuracies
    assert f"Right on {ours:.0%} of training points, {theirs:.0%} of fresh ones." in drawing.alt


@pytest.mark.slow
def test_another_boundary_keeps_its_place_though_the_rows_held_back_change_the_units():
    also = {"upright": lambda rows: rows[:, 0] - 45}
    drawing = oww.figure("trails", "overlap", show="fresh", also=also).drawing
    [line] = named(drawing, Lines, "upright")
    assert values_at(drawing.plane, np.vstack(line.paths))[:, 0] == pytest.approx(45)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("xor", {"show": "support"}, "no one line separates"),
        ("three-species", {"show": "support"}, "between two classes"),
        ("xor", {"show": "arrow", "rule": "kernel"}, "no weights to draw"),
        ("and", {"show": "fresh"}, "no fresh points"),
        ("gap", {"show": "numbered", "count": 101}, "room to number 100 points, not 101"),
    ],
)
def test_a_part_that_makes_no_sense_is_refused(source, options, message):
    with pytest.raises(oww.UserError, match=message):
        oww.figure("trails", source, **options)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["three", "penguins"])
def test_the_view_holds_every_line_but_not_where_the_run_is_not_shown(source):
    found = oww.train(*THREE, order="restart") if source == "three" else oww.train(source)
    film = found.figure("animation").drawing
    for step, count in enumerate(film.counts):
        [line] = named(film, Lines, "line", step)
        assert bool(line.paths) == found.states[count].vector[:2].any()
    assert (np.ptp(film.plane.places, axis=0) > 0.25 * film.plane.box.height).all()
    views = {found.figure("points", start=start).drawing.plane.view for start in ("0,0,0", "1,1,9")}
    assert len(views) == 1


@pytest.mark.parametrize("smooth", [False, True])
@pytest.mark.parametrize("points", [THREE, ([[30, 1], [20, 3], [50, 1]], [1, 1, -1])])
def test_with_no_bias_w_stands_on_the_origin(points, smooth):
    film = oww.train(*points, bias=False, passes=2).figure("animation", smooth=smooth).drawing
    [arrow] = named(film, Arrow, "arrow", 1)
    assert arrow.start == pytest.approx(film.plane.at(0, 0))


def test_among_many_classes_a_correction_is_two_sums():
    found = oww.train([[1, 2], [3, 1], [0.5, 4]], [*"abc"], classes="a,b,c", order="file", passes=1)
    texts = (m.text for m in found.figure("animation").drawing.shown(Frame(2)) if type(m) is Text)
    sums = "b −1 −2 −1 + point 3 1 1 after 2 −1 0 a 1 2 1 − point 3 1 1 after −2 1 0"
    assert sums in " ".join(texts)


def test_another_boundary_is_named_on_its_piece_among_the_points_and_covers_none():
    also = {"two pieces": lambda rows: (rows[:, 0] - 0.1) * (rows[:, 0] - 2.4)}
    drawing = oww.figure("points", "gap", count=400, also=also).drawing
    [label], places = named(drawing, Text, "two pieces"), drawing.plane.places
    assert abs(values_at(drawing.plane, label.at)[0, 0]) < 1.2
    box = extent(label)
    assert not ((places > box[:2]) & (places < box[2:])).all(axis=1).any()


def test_one_model_is_headed_by_its_title():
    drawing = oww.replay(lambda rows: rows[:, 0] - 2, *THREE, title="Mine").figure("trails").drawing
    assert drawing.backdrop[0].text == "Mine"


def test_a_table_of_steps_shares_its_decimals_and_says_so():
    table = oww.figure("steps", "gap").drawing.table
    assert table.rows[4][3:] == ["(0.56, 0.90)", "+1", "−1.10", "wrong", "(−0.86, 1.68, 0)"]
    assert table.note.endswith("Long numbers are rounded.")


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(kind_files(BUNDLED).keys() - {"room"}))
def test_with_no_bias_no_figure_speaks_of_one(kind):
    pictures = {"shape": "2x1"} if kind == "sketch" else {}
    found = oww.train([[1, 2], [2, 1], [-1, 1]], [1, -1, 1], bias=False, **pictures)
    drawing = found.figure(kind).drawing
    steps = range(0, drawing.timeline.steps, 1 + drawing.timeline.steps // 5)
    texts = [m.text for step in steps for m in drawing.marks(Frame(step)) if type(m) is Text]
    told = " ".join([drawing.alt, *texts, *map(drawing.told, steps), str(drawing.table)])
    assert not re.search(r"\b(b|bias)\b", told.replace("bias = ", ""))


def test_the_circle_of_units_has_the_radius_that_is_printed():
    marks = oww.train([[1, 0], [-1, 0], [0, 0.5]], [1, -1, 1]).figure("units").drawing.backdrop
    circle = next(m.paths[0] for m in marks if type(m) is Lines and m.dashed)
    violet, pink = [m.at[0][0] for m in marks if type(m) is Dots][:2]
    assert marks[1].text.startswith("R = 1.41,")
    assert np.ptp(circle[:, 0]) / (pink - violet) == pytest.approx(2**0.5)


def test_on_equal_scales_a_films_plane_is_about_square_and_a_long_films_is_smaller():
    short, long = (oww.figure("animation", "xor", passes=n).drawing.plane.box for n in (2, 15))
    assert [box.width / box.height for box in (short, long)] == pytest.approx([1, 1], abs=0.1)
    assert long.height < 580 < short.height


def test_a_ring_clears_the_edge_of_a_point_that_is_still_wrong():
    learned = oww.train(*THREE, order="restart")
    drawing = learned.figure("animation", at=2, show="wrong").drawing
    [ring] = [mark for mark in named(drawing, Dots, "") if mark.shape == "ring" and mark.radius > 9]
    edge, _ = named(drawing, Dots, "wrong")
    assert np.allclose(ring.at, edge.at)
    assert ring.radius > 1.22 * edge.radius + 3  # Past the diamond's tips.
