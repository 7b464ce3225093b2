"""Each figure's claim, checked from the data that it draws."""

import math
from fractions import Fraction

import numpy as np
import pytest
from support import BIRDS, PENGUINS, figure_of, run

from site_builder.figures import room
from site_builder.figures.layers import signals
from site_builder.figures.lift import Surface
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Arrow, Dots, Lines, Text
from site_builder.plot.plane import Plane
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.unit_diagram import AND, INPUTS, OR, TRUTH, Unit
from site_builder.plot.view import view_for
from site_builder.runs import studies

GAP, XOR = run("gap", seed=8386), run("xor", seed=5, passes=5)


def drawn(kind, *runs, **more):
    return figure_of(kind, runs, **more).drawing


def marks(drawing, kind, frame=None, **wanted):
    found = drawing.marks(drawing.still if frame is None else Frame(frame))
    return [
        m for m in found if type(m) is kind and all(getattr(m, k) == v for k, v in wanted.items())
    ]


def words(drawing, frame=None):
    return " ".join(mark.text for mark in marks(drawing, Text, frame))


def side(line, spots):
    (start, end), spots = np.array(line.paths[0]), np.array(spots)
    return np.sign(
        (end - start)[0] * (spots - start)[:, 1] - (end - start)[1] * (spots - start)[:, 0]
    )


def test_each_frame_rings_a_point_that_the_line_before_got_wrong():
    film = drawn("animation", GAP)
    assert len(film.timeline) == GAP.corrections + 2
    assert "No line yet" in words(film, 0)
    assert "Every point is right" in words(film)
    spots = {-1: iter(film.points[0].at), 1: iter(film.points[1].at)}
    places = [next(spots[label]).tolist() for label in GAP.data.labels]
    for frame, index in enumerate(GAP.corrected, 1):
        ring = next(m for m in film.shown(Frame(frame)) if isinstance(m, Dots))
        assert ring.at.tolist() == [places[index]]
        assert GAP.states.vectors[frame - 1] @ GAP.examples[index] <= 0


def test_the_last_line_parts_the_dots_and_w_stands_square_towards_pink():
    film = drawn("animation", GAP)
    line, arrow = (next(m for m in film.shown(film.still) if type(m) is t) for t in (Lines, Arrow))
    violet, pink = (set(side(line, dots.at)) for dots in film.points)
    assert len(violet) == len(pink) == 1
    assert violet != pink == set(side(line, [arrow.end]))
    along, out = np.subtract(*line.paths[0]), np.subtract(arrow.end, arrow.start)
    assert along @ out == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("every", [1, 5, 7])
def test_the_bars_end_at_the_mistakes_of_each_pass(every):
    heights = {}
    for bars in marks(drawn("animation", XOR, every=every), Area, colour="line"):
        for (left, top), _, (_, bottom), _ in bars.paths:
            heights[left] = bottom - top
    scaled = np.array([*heights.values()]) / max(heights.values()) * max(XOR.mistakes_per_pass)
    assert scaled == pytest.approx(XOR.mistakes_per_pass, abs=0.3)


def test_trails_say_when_they_leave_lines_out():
    assert len(marks(drawn("trails", XOR), Lines, width=1.1)) == XOR.corrections
    assert "one boundary in 13" in words(drawn("trails", run("xor", passes=300)))


def test_the_mistakes_chart_is_to_scale():
    chart = drawn("mistakes", GAP, XOR)
    downs = np.concatenate([dots.at[:, 1] for dots in marks(chart, Dots)])
    assert np.corrcoef(downs, GAP.mistakes_per_pass + XOR.mistakes_per_pass)[0, 1] == pytest.approx(
        -1
    )


def test_accuracy_bars_are_to_scale():
    bars = [
        area.paths[0] for area in marks(drawn("accuracy", GAP, XOR), Area) if area.colour != "paper"
    ]
    widths = np.array([bar[1][0] - bar[0][0] for bar in bars])
    assert widths / widths[0] == pytest.approx([*GAP.accuracies, *XOR.accuracies])


def test_a_correction_is_w_plus_the_point_and_raises_its_score():
    picture = drawn("correction", GAP)
    old, step, new = marks(picture, Arrow, width=4)
    [point] = marks(picture, Dots, name="point")
    assert (old.start, old.end, step.end) == (new.start, step.start, new.end)
    label = picture.live["label"]
    assert np.subtract(step.end, step.start) == pytest.approx(
        label * np.subtract(point.at[0], old.start)
    )
    assert picture.live["weights"] @ [*picture.live["point"], 1] * label <= 0


@pytest.mark.parametrize("found", [GAP, XOR, run("rings", features="radius"), run("and")])
def test_the_same_visits_without_the_points_never_wrong_give_the_same_run(found):
    assert studies.replay_of_mistakes(found).vectors.tolist() == found.states.vectors.tolist()


def test_the_ledger_joins_tip_to_tail_at_w():
    ledger = drawn("ledger", GAP)
    links, [w] = marks(ledger, Arrow, width=2), marks(ledger, Arrow, width=4)
    assert len(links) == GAP.corrections
    assert [link.start for link in links] + [w.end] == [w.start] + [link.end for link in links]
    sized = [dots for dots in ledger.shown(ledger.still) if isinstance(dots, Dots)]
    assert sum(len(dots.at) for dots in sized) == len(set(GAP.corrected))
    assert "The same line" in words(ledger, len(ledger.timeline) - 1)


@pytest.mark.parametrize("found", [GAP, run("and"), run("xor", features="product")])
def test_the_run_is_squeezed_between_walls_that_meet_at_the_bound(found):
    along, lengths = studies.squeeze(found)
    radius, margin, bound, _ = found.geometry
    k = np.arange(found.corrections + 1)
    assert (np.diff([k * margin, along, lengths, radius * np.sqrt(k)], axis=0) >= -1e-9).all()
    assert bound * margin == pytest.approx(radius * bound**0.5)
    picture = drawn("proof", found)
    ceiling, floor = (marks(picture, Lines, name=n)[-1].paths[0][-1] for n in ("ceiling", "floor"))
    assert ceiling == pytest.approx(floor)


@pytest.mark.slow
def test_halving_the_gap_quadruples_the_bound_but_not_a_typical_run():
    bounds, _, typical, many = np.array([*room.studies(GAP)[0].values()]).T
    assert (bounds[1:] / bounds[:-1])[1:] == pytest.approx(4, rel=0.15)
    assert (many <= bounds).all()
    assert -1.5 < np.polyfit(np.log(room.ROOMS), np.log(typical), 1)[0] < -0.8
    assert room.worst_case()[1:] == [10, 34, 130, 514, 2050]


@pytest.mark.slow
def test_more_points_leave_the_bound_where_it_was():
    crowds = room.studies(GAP)[1]
    assert list(crowds) == [80, 160, 320, 640, 1280]
    assert [effort.bound for effort in crowds.values()] == pytest.approx([crowds[80].bound] * 5)


def test_every_shuffle_separates_and_none_is_the_widest():
    runs = studies.last_lines(GAP)
    assert all(each.accuracy == 1 for each in runs)
    assert len({each.answer.vector.tobytes() for each in runs}) > 30
    assert max(each.closest for each in runs) < GAP.widest


def test_the_ringed_spot_is_inside_both_hulls():
    picture = drawn("hulls", XOR)
    spot = marks(picture, Dots, colour="ink")[0].at
    for hull in marks(picture, Area):
        corners = hull.paths[0]
        for edge in zip(corners, corners[1:] + corners[:1], strict=True):
            (ax, ay), (bx, by), (x, y) = *edge, spot[0]
            assert (bx - ax) * (y - ay) - (by - ay) * (x - ax) > -1e-6
    assert "stay apart" in words(drawn("hulls", GAP))


@pytest.mark.parametrize(
    ("points", "features"), [("xor", "product"), ("rings", "radius"), ("rings", "quadratic")]
)
def test_the_flat_cut_parts_the_lifted_points_and_holds_the_curve(points, features):
    scene = Surface(run(points, features=features))
    assert np.sign(scene.side(scene.points)).tolist() == scene.labels.tolist()
    assert scene.side(np.vstack(scene.cut)) == pytest.approx(
        0, abs=0.01 * np.abs(scene.normal).sum()
    )


@pytest.mark.slow
def test_units_shows_both_runs_and_their_bounds():
    text = words(drawn("units", run(PENGUINS, columns=("bill_depth_mm", "body_mass_g"), **BIRDS)))
    for claim in (
        "6,937 corrections",
        "bound 123,625,974",
        "Standardized: 3 corrections",
        "bound 97.4",
    ):
        assert claim in text


def test_one_unit_never_reaches_xor_but_three_do():
    assert [AND.fires(*pair) for pair in INPUTS] == TRUTH["AND"]
    assert [OR.fires(*pair) for pair in INPUTS] == TRUTH["OR"]
    dial = np.arange(-2, 2.1, 0.25)
    units = (Unit(a, b, c) for a in dial for b in dial for c in dial)
    assert all([unit.fires(*pair) for pair in INPUTS] != TRUTH["XOR"] for unit in units)
    assert [signals(*pair)[-1] for pair in INPUTS] == TRUTH["XOR"]
    assert marks(drawn("gate", GAP), Text, name="AND5")[0].text == "4/4"


def test_a_timeline_gives_each_frame_its_step_part_and_duration():
    timeline = Timeline(steps=3, fps=2, frames_a_step=2)
    assert [*timeline] == [(0, 0, 0.25), (0, 0.5, 0.25), (1, 0, 0.25), (1, 0.5, 0.25), (2, 0, 3)]


def plane_of(task, **view):
    return Plane(Layout((1280, 720)).plane_and_side()[0], task, view_for(task, **view))


def values_at(plane, spots):
    (x, y), box = np.array(spots).T, plane.box
    shares = np.column_stack([(x - box.left) / box.width, (box.bottom - y) / box.height])
    return (2 * shares - 1) * plane.view[2:] + plane.view[:2]


def reading_of(drawing, axis, warp=float):
    """Each tick's place, and the value that its label gives."""
    labels = marks(drawing, Text, colour="muted", size=20, align=(0.5, 1)[axis])
    values = [warp(Fraction(m.text.replace("−", "-").replace(",", ""))) for m in labels]
    return [(m.at[axis], value) for m, value in zip(labels, values, strict=True)]


def read_off(ticks, places):
    return np.polyval(np.polyfit(*np.array(ticks).T, 1), places)


@pytest.mark.slow
def test_points_stand_where_the_axes_say_in_their_classes_colours():
    birds = run(PENGUINS, columns=("bill_depth_mm", "body_mass_g"), **BIRDS)
    picture = drawn("points", birds)
    for label, colour in ((-1, "violet"), (1, "pink")):
        spots = max((m.at for m in marks(picture, Dots, colour=colour)), key=len)
        found = [read_off(reading_of(picture, axis), spots[:, axis]) for axis in (0, 1)]
        assert np.transpose(found) == pytest.approx(birds.data.values[birds.data.labels == label])
    assert "Adelie has 151, labelled −1, and class Gentoo has 123, labelled +1" in words(picture)


def test_separators_draws_each_shuffles_last_line_and_the_widest():
    picture = drawn("separators", GAP)
    lines = [*marks(picture, Lines, name="ends"), *marks(picture, Lines, name="widest")]
    ends = [each.answer.vector for each in studies.last_lines(GAP)]
    for line, weights in zip(lines, [*ends, GAP.widest_line.weights], strict=True):
        spots = np.transpose(line.paths[0])
        values = [read_off(reading_of(picture, axis), spots[axis]) for axis in (0, 1)]
        scores = weights[:2] @ values + weights[2]
        assert scores == pytest.approx(0, abs=1e-9)


@pytest.mark.slow
def test_room_plots_its_studies_against_its_axes():
    picture = drawn("room", GAP)
    across, up = (reading_of(picture, axis, math.log) for axis in (0, 1))
    studied = [[*study.values()] for study in room.studies(GAP)]
    for colour, panels in {
        "goal": [[effort.bound for effort in study] for study in studied],
        "line": [[effort.typical for effort in study] for study in studied],
        "ink": [room.worst_case()],
    }.items():
        found = marks(picture, Dots, colour=colour)
        for dots, wanted in zip(found, panels, strict=True):
            assert np.exp(read_off(up, dots.at[:, 1])) == pytest.approx(wanted)
        assert np.exp(read_off(across[:6], found[0].at[:, 0])) == pytest.approx(room.ROOMS)
