"""Why a network needs smooth units: with jumps its error is flat, and has no downhill."""

import numpy as np
from numpy.typing import ArrayLike

from site_builder.data.points import Floats
from site_builder.learners.run import Run
from site_builder.plot.axes import Axis, Chart, linear
from site_builder.plot.boundaries import between
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Arrow, Box, Dots, Lines, Mark, callout
from site_builder.plot.text import heading_over
from site_builder.plot.unit_diagram import (
    AND,
    INPUTS,
    LAST,
    OR,
    TRUTH,
    Unit,
    corners,
    label,
    square,
)
from site_builder.values import Option
from site_builder.words.numbers import fixed
from site_builder.words.sentences import say

MISPLACED = 2.25  # The AND unit's threshold, past the corner that it should cut off.
WIDEST = 0.25  # Of a slope: any more, and no threshold gives XOR.
FLAT = 0.02  # A slope that nobody could see.


def response(scores: ArrayLike, softness: float) -> Floats:
    """From 0 to 1: at once, or along the logistic curve."""
    return np.asarray(0.5 + 0.5 * np.tanh(np.divide(scores, 2 * WIDEST * softness + 1e-9)))


def output(sums: ArrayLike, threshold: ArrayLike, softness: float) -> Floats:
    """Of the units in `layers`, for x + y, which is all that the first two see."""
    either, both = (response(np.subtract(sums, t), softness) for t in (OR.threshold, threshold))
    return response(LAST.first * either + LAST.second * both - LAST.threshold, softness)


def error(thresholds: ArrayLike, softness: float) -> Floats:
    """Squared, over the four corners. With jumps, that is how many are wrong."""
    outputs = output(np.sum(INPUTS, axis=1), np.reshape(thresholds, (-1, 1)), softness)
    return np.asarray(((outputs - TRUTH["XOR"]) ** 2).sum(axis=1))


@kind(
    say("soften.about"),
    needs=[],
    only={"points": ["parity", "and", "or"]},
    options={"softness": Option("number", "0 is a jump, and 1 the gentlest slope.", 0, 1)},
    page=(896, 290),
    phone=(336, 440),
)
def soften(layout: Layout, run: Run, softness: float = 0) -> Drawing:
    if layout.wide:
        spare = max(0, layout.box.height - 0.42 * layout.box.width) / 2
        boxes = [box.inset(top=spare, bottom=spare) for box in layout.panels(28, 31, 41)]
    else:
        both, last = layout.panels(45, 55)
        middle = both.at(0.44, 0)[0]
        boxes = [both._replace(right=middle - 10), both._replace(left=middle + 10), last]
    unit, plane, hill = (box.inset(top=34) for box in boxes)
    [before, height, after] = error(MISPLACED + np.array([-1e-4, 0, 1e-4]), softness)
    slope = (after - before) / 2e-4
    fate = "slope" if slope > FLAT else "flat"
    return Drawing(
        say(f"soften.alt.{fate}", error=fixed(height)),
        [
            *one_unit(unit, softness),
            *network(plane, softness),
            *errors(hill, softness, height, slope if fate == "slope" else 0),
        ],
    )


def one_unit(box: Box, softness: float) -> list[Mark]:
    x, y = Axis(-1, 1, [(0, "0")], say("soften.score")), Axis(-0.1, 1.1, [(0, "0"), (1, "1")])
    chart, scores = Chart(box, x, y), np.linspace(-1, 1, 200)
    return [
        *chart.frame(upright_grid=True),
        heading_over(box, say("soften.unit")),
        Lines([chart.place(scores, response(scores, softness))], "line", 4, name="response"),
    ]


def network(box: Box, softness: float) -> list[Mark]:
    """Pinker where it fires harder: a strip for each level that its output passes."""
    plane, sums = square(box), np.linspace(-1, 3, 801)
    outputs = output(sums, MISPLACED, softness)
    strips: list[Mark] = []
    for level in np.arange(0.05, 1, 0.1):
        if len(firing := sums[outputs > level]):
            strip = between(plane, Unit(1, 1, firing[0]).state, Unit(1, 1, firing[-1]).state)
            strips.append(Area(strip, "pink", 0.018, plane.box, "output"))
    marks = [*strips, *plane.backdrop(), heading_over(box, say("soften.network"))]
    for name, each in (("OR", OR), ("AND", AND._replace(threshold=MISPLACED))):
        spot = plane.at(each.threshold / 2, each.threshold / 2)
        marks.append(plane.line(each.state, width=3, name=name.lower()))
        at = (spot[0], spot[1]) if name == "OR" else (spot[0] - 62, plane.box.top + 18)
        marks.append(callout(at, label(name), "line-text"))
    return [*marks, *corners(plane, TRUTH["XOR"]), Dots([plane.at(1, 1)], "ring", 21, "ring")]


def errors(box: Box, softness: float, height: float, slope: float) -> list[Mark]:
    x = linear(0.6, 2.9, box.width / 100, say("soften.threshold"))
    chart = Chart(box, x, Axis(-0.15, 2.15, [(k, str(k)) for k in range(3)]))
    thresholds = np.linspace(x.low, x.high, 300)
    curve = Lines([chart.place(thresholds, error(thresholds, softness))], "line", 4, name="error")
    spot = chart.at(MISPLACED, height)
    marks: list[Mark] = [curve, Dots([spot], "ink", 9, name="here")]
    if slope:
        way = np.subtract(chart.at(MISPLACED - 1, height - slope), spot)
        tip = spot + 70 * way / np.hypot(*way)
        marks.insert(1, Arrow(spot, (tip[0], tip[1]), "ink", 4, name="here"))
    labels = Labels(chart.box, marks)
    labels.add([spot], say("soften.downhill" if slope else "soften.flat"), "ink", "here", gap=18)
    return [*chart.frame(), heading_over(box, say("soften.error")), *marks, *labels.marks]
