"""The claims of the figures that drop the bias: the proof among the points, and weight space."""

import math

import numpy as np
import pytest
from support import figure_of, run

import only_when_wrong as oww
from site_builder.errors import UserError
from site_builder.figures.loss import contours
from site_builder.figures.soften import error
from site_builder.plot.figure import Figure
from site_builder.plot.marks import Area, Arrow, Box, Dots, Lines, Text
from site_builder.plot.timeline import Frame
from site_builder.plot.weight_space import WeightSpace, allowed, area

SQUARE = np.array([(-5.0, -5), (5, -5), (5, 5), (-5, 5)])


RULES = ["plain", "margin", "adaline", "logistic"]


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


@pytest.mark.parametrize("rule", RULES)
def test_a_contour_keeps_to_one_level_of_the_loss(rule):
    found = origin(rule=rule)
    space = WeightSpace(Box(0, 0, 400, 400), found)

    def height(w):
        return found.loss_of(w @ found.examples[:, :2].T).mean(axis=-1)

    weights = (contours(space, height)[5] - space.origin) / (space.zoom, -space.zoom)
    within = height(weights[np.abs(weights).max(axis=1) < 0.99 * space.reach])
    assert len(within) > 5
    assert within == pytest.approx(within[0], rel=0.01)


@pytest.mark.parametrize("rule", RULES)
def test_each_step_goes_straight_down_its_points_loss_from_high_on_the_hill(rule):
    found = origin(rule=rule, order="file", start=(1.6, -1.2), eta=0.25, passes=3)
    walk, examples = WeightSpace(Box(0, 0, 400, 400), found).walk, found.examples[:, :2]
    for before, after, row in zip(walk, walk[1:], found.corrected, strict=False):
        nudged = found.loss_of((before + 1e-7 * np.eye(2)) @ examples[row])
        slope = (nudged - found.loss_of(before @ examples[row])) / 1e-7
        assert after - before == pytest.approx(-0.25 * slope, abs=1e-5)
    first, last = (found.loss_of(examples @ w).mean() for w in walk[[0, -1]])
    assert last < first / 3
    assert figure_of("loss", [found]).drawing.alt.count(f"{first:.2f}, and ends at {last:.2f}.")


def test_a_few_walls_stand_square_to_their_points_and_each_narrows_what_works():
    areas = []
    for walls in (1, 2, 20):
        drawing = figure_of("wedge", [origin()], walls=walls).drawing
        live, last = drawing.live, drawing.still.step
        assert len(live["examples"]) == walls
        for example, (start, end) in zip(live["examples"], live["wedge"]["walls"], strict=True):
            assert (end - start) * (1, -1) @ example == pytest.approx(0, abs=1e-9)
        areas.append(area(named(drawing, last, "wedge", Area)[0].paths[0]))
    assert areas[0] > 1.3 * areas[1] > 1.3 * areas[2]


def test_a_shadow_times_the_length_of_w_is_the_dot_product():
    found = oww.train([(1, 2, 1), (3, 3, -1), (-1, 3, 1)], start=[2, 1.5, -2.5], order="file")
    drawing = found.figure("shadow", at=0).drawing
    [[(origin, foot)]] = (mark.paths for mark in named(drawing, 0, "shadow", Lines))
    [arrow] = named(drawing, 0, "w", Arrow)
    assert math.dist(origin, foot) / math.dist(arrow.start, arrow.end) == pytest.approx(2 / 2.5)
    assert "shadow × length = 5. With b = −2.5: score = 2.5. It guesses pink." in drawing.alt
    with pytest.raises(UserError, match="w is zero"):
        oww.figure("shadow", "and", at=0).alt  # noqa: B018


def test_jumps_leave_the_error_flat_and_any_softness_gives_it_a_slope_towards_xor():
    assert error([0.9, 1.5, 2.2, 2.3], 0) == pytest.approx([2, 0, 1, 1])
    for softness in (0.4, 0.7, 1):
        assert np.diff(error([1.6, 2, 2.24, 2.25], softness)).min() > 0
        assert "slopes down" in oww.figure("soften", "parity", softness=softness).alt
    assert "stays at 1.00" in oww.figure("soften", "parity").alt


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
    assert named(drawing, 1, "count", Text)[0].text == f"Wrong: {wrong} of 20"
    assert "nothing is left" in figure_of("wedge", [run("xor", passes=1)]).drawing.alt


@pytest.mark.parametrize(("size", "leaders"), [((672, 356), 0), ((336, 192), 1)])
def test_a_name_that_the_wedge_has_no_room_for_is_led_to_it(size, leaders):
    wedge = figure_of("wedge", [origin()], walls=2)
    drawing = Figure(wedge.file, wedge.runs, size, "", wedge.options, on_page=True).drawing
    assert len(named(drawing, 0, "wedge", Lines)) == leaders
