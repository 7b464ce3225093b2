"""The claims of the figures that drop the bias: the proof among the points, and weight space."""

import numpy as np
import pytest
from support import figure_of, run

from site_builder.errors import UserError
from site_builder.figures.loss import below, total_loss
from site_builder.plot.marks import Area, Arrow, Dots, Lines, Text
from site_builder.plot.timeline import Frame
from site_builder.plot.weight_space import allowed

SQUARE = np.array([(-5.0, -5), (5, -5), (5, 5), (-5, 5)])


def origin(room=0.8, **options):
    return run("gap", seed=6455, count=20, room=room, bias=False, **options)


def named(drawing, frame, name, kind):
    return [m for m in drawing.marks(Frame(frame)) if m.name == name and isinstance(m, kind)]


def inside(outline, spots):
    edges, offsets = np.roll(outline, -1, axis=0) - outline, spots[:, None] - outline
    turns = edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]
    return (turns >= -1e-9).all(axis=1) | (turns <= 1e-9).all(axis=1)


def proof_at(found, frame):
    """Measures the marks of a frame from the origin, with y upwards and u as the unit."""
    drawing = figure_of("argument", [found]).drawing
    [u] = named(drawing, frame, "u", Arrow)
    assert u.start[0] == pytest.approx(u.end[0])
    unit = np.array([1, -1]) * (u.start[1] - u.end[1])
    return drawing, lambda places: (np.asarray(places) - u.start) / unit


@pytest.mark.parametrize("room", [1, 0.8, 0.2])
def test_every_step_lies_in_the_cap_and_two_touch_its_edges(room):
    found = origin(room)
    drawing, measure = proof_at(found, 20)
    steps = measure(np.vstack([dots.at for dots in named(drawing, 20, "points", Dots)]))
    assert steps[:, 1].min() == pytest.approx(found.margin)
    assert np.hypot(*steps.T).max() == pytest.approx(found.radius)


@pytest.mark.parametrize("room", [1, 0.8, 0.2])
def test_the_tip_of_w_is_between_the_floor_and_the_ceiling_as_drawn(room):
    found = origin(room)
    drawing, measure = proof_at(found, 50)
    [floor], [dome] = (named(drawing, 50, name, Lines) for name in ("floor", "ceiling"))
    k, tip = found.corrections, measure(named(drawing, 50, "w", Arrow)[0].end)
    assert measure(floor.paths[0])[:, 1] == pytest.approx(k * found.margin)
    assert np.hypot(*measure(dome.paths[0]).T) == pytest.approx(found.radius * k**0.5)
    assert np.hypot(*tip) == pytest.approx(np.hypot(*found.weights))
    assert k * found.margin <= tip[1] <= np.hypot(*tip) <= found.radius * k**0.5


def test_the_sideways_step_does_not_lean_along_w_and_the_cap_closes():
    drawing = figure_of("argument", [origin()]).drawing
    [old, new], [step] = (named(drawing, 40, name, Arrow) for name in ("w", "step"))
    assert (old.end, step.end) == (step.start, new.end)
    assert np.subtract(old.end, old.start) @ np.subtract(step.end, step.start) <= 0
    [floor], [dome] = (named(drawing, 60, name, Lines) for name in ("floor", "ceiling"))
    assert floor.paths[0][0, 1] == pytest.approx(dome.paths[0][:, 1].min(), abs=1)


def test_the_proof_is_refused_where_no_line_through_the_origin_works():
    with pytest.raises(UserError, match=r'through the origin.*"proof"'):
        _ = figure_of("argument", [run("and")]).drawing


@pytest.mark.parametrize("least", [0, 1])
def test_the_wedge_holds_just_the_weights_that_work(least):
    examples = origin().examples[:, :2]
    weights = np.random.default_rng(1).uniform(-5, 5, (2000, 2))
    works = (weights @ examples.T > least).all(axis=1)
    assert works.any()
    assert inside(allowed(SQUARE, examples, least), weights).tolist() == works.tolist()
    assert not len(allowed(SQUARE, run("xor").examples[:, :2], least))


@pytest.mark.parametrize("least", [0, 1])
def test_a_contour_keeps_to_one_level_of_the_loss(least):
    examples = origin().examples[:, :2]
    contour = below(SQUARE, examples, least, 12)
    within = contour[np.abs(contour).max(axis=1) < 5]
    assert len(within) > 5
    assert total_loss(examples, within, least) == pytest.approx(12, rel=0.01)


@pytest.mark.parametrize("rule", ["plain", "margin"])
def test_each_correction_goes_straight_down_its_points_ramp_and_the_run_ends_at_no_loss(rule):
    found, least = origin(rule=rule, order="file"), float(rule == "margin")
    walk, examples = found.states.vectors[:, :2], found.examples[:, :2]
    for before, after, row in zip(walk[1:], walk[2:], found.corrected[1:], strict=False):
        nudged = total_loss(examples[[row]], before + 1e-6 * np.eye(2), least)
        slope = (nudged - total_loss(examples[[row]], before, least)) / 1e-6
        assert after - before == pytest.approx(-slope, abs=1e-5)
    assert figure_of("loss", [found]).drawing.alt.endswith("the sum is 0.")


def test_the_wedge_narrows_with_the_room_and_the_run_ends_inside_it():
    angles = []
    for room in (1, 0.6, 0.2):
        drawing = figure_of("wedge", [origin(room)]).drawing
        last = drawing.still.step
        [[outline]] = (area.paths for area in named(drawing, last, "wedge", Area))
        tips = [named(drawing, frame, "handle", Dots)[0].at[0] for frame in range(last + 1)]
        assert inside(outline, np.array(tips[1:])).tolist() == [False] * (last - 1) + [True]
        rays = (outline - tips[0]) @ [1, 1j]
        angles.append(np.ptp(np.angle(rays[np.abs(rays) > 1])))
        # Every w within this angle of u works.
        assert np.sin(angles[-1] / 2) >= origin(room).margin / origin(room).radius - 1e-9
    assert angles == sorted(angles, reverse=True)


def test_the_wedge_rings_the_wrong_points_and_says_when_it_is_shut():
    found = origin()
    drawing = figure_of("wedge", [found]).drawing
    wrong = int((found.examples @ found.states.vectors[1] <= 0).sum())
    assert len(named(drawing, 1, "wrong", Dots)[0].at) == wrong > 0
    assert named(drawing, 1, "count", Text)[0].text == f"Wrong: {wrong} of the 20 points"
    assert "nothing is left" in figure_of("wedge", [run("xor", passes=1)]).drawing.alt
