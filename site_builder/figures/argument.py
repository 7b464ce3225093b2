"""Novikoff's proof among the points, a stage to an idea.

The run has no bias, so the plane is the whole of its space. With u pointing up, the floor is
level, the ceiling is a dome, and the tip of w is always in the cap between them.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from site_builder.data.points import Floats
from site_builder.errors import UserError
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import GAMMA, STYLES, Area, Arrow, Box, Dots, Lines, Mark, right_angle
from site_builder.plot.scatter import by_class
from site_builder.plot.text import Column
from site_builder.plot.timeline import Frame, Timeline, eased
from site_builder.plot.weight_space import MOST_ARROWS, THROUGH_ORIGIN, tip_to_tail
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import sample, variant
from site_builder.words.sentences import say

MOST_POINTS = 120
ORIGIN = np.zeros(2)


class RotatedRun:
    """Turned so that u points up."""

    def __init__(self, run: Perceptron) -> None:
        best = run.geometry.solution.separator
        if best is None or run.margin is None:
            raise UserError(
                '"argument" draws the proof for a line through the origin, and no such line '
                'separates these points. Use "proof", which takes any.'
            )
        self.radius, self.margin, self.corrections = run.radius, run.margin, run.corrections
        self.bound = (self.radius / self.margin) ** 2
        x, y = best[:2] / np.hypot(*best[:2])
        turn = np.array([(y, x), (-x, y)])
        steps = run.examples[:, :2] @ turn  # Each point times its label.
        farthest, lowest = np.hypot(*steps.T).argmax(), steps[:, 1].argmin()
        rows = [farthest, lowest, *sample(run.data, MOST_POINTS, run.options.seed)]
        self.steps, self.labels = steps[rows], run.data.labels[rows]
        self.walk = run.states.vectors[:, :2] @ turn  # w/η after each correction.
        self.classes = run.data.class_of[run.corrected]  # Of each correction's point.


class Canvas:
    """Gathers one frame's marks and their names. It shows the heights from `low` to `high`."""

    def __init__(self, box: Box, low: float, high: float, half_width: float) -> None:
        self.box = box
        self.zoom = min(box.height / (high - low), box.width / (2 * half_width))
        self.origin = np.add(box.at(0.5, 0.5), (0, self.zoom * (low + high) / 2))
        self.marks: list[Mark] = []
        self.names: list[tuple[ArrayLike, str, str, str]] = []

    def place(self, places: ArrayLike) -> Floats:
        return np.asarray(self.origin + np.asarray(places) * (self.zoom, -self.zoom))

    def level(self, height: float) -> Floats:
        down = self.place((0, height))[1]
        return np.array([(self.box.left, down), (self.box.right, down)])

    def arc(self, radius: float, spread: float = math.pi) -> Floats:
        """Around the origin, as far as `spread` to each side of straight up."""
        turn = np.linspace(-spread, spread, 7 + int(16 * spread))
        return self.place(radius * np.column_stack([np.sin(turn), np.cos(turn)]))

    def draw(self, *marks: Mark) -> None:
        self.marks += marks

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: str, width: float, name: str) -> None:
        self.draw(Arrow(tuple(self.place(start)), tuple(self.place(end)), colour, width, name=name))

    def label(self, spots: ArrayLike, text: str, colour: str, name: str) -> None:
        self.names.append((spots, text, colour, name))

    def labels(self) -> list[Mark]:
        labels = Labels(self.box, self.marks)
        for name in reversed(self.names):  # What is drawn last matters most.
            labels.add(*name)
        return labels.marks


BETWEEN = 10  # Frames from one stage to the next.


@kind(
    say("argument.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    only=THROUGH_ORIGIN | {"rule": ["plain"], "ties": ["wrong"], "eta": [1]},
    controls="player",
    page=(672, 400),
    phone=(336, 320),
)
def argument(layout: Layout, given: Perceptron) -> Drawing:
    learned = variant(given)
    run = RotatedRun(learned)
    box, spans = layout.box.inset(top=62 if layout.box.width < 450 else 38), heights(run)
    numbers = {"radius": run.radius, "margin": run.margin, "bound": run.bound}

    def shown(frame: Frame) -> list[Mark]:
        moment = (frame.step + frame.part) / BETWEEN
        stage = math.ceil(moment)
        part = eased(moment - stage + 1)
        low, high = (1 - part) * spans[stage - 1] + part * spans[stage]
        canvas = Canvas(box, low, high, 1.05 * max(run.radius, *np.abs(run.walk[:, 0])))
        STAGES[stage](canvas, run, part)
        canvas.draw(Dots(canvas.place([ORIGIN]), "ink", 4.5))
        words, key = Column(Box(*layout.box[:3], box.top)), STAGES[stage].__name__
        heading = say(f"argument.heading.{key}", k=run.corrections, **numbers)
        words.write(heading, "ink", 26 if layout.roomy else 20, bold=True)
        # On the move, labels would hop from one clear spot to another.
        return [*canvas.marks, *(canvas.labels() if part == 1 else []), *words.marks]

    alt = say("argument.alt", corrections=run.corrections, **numbers) + if_stopped(learned)
    timeline = Timeline((len(STAGES) - 1) * BETWEEN + 1, fps=10)
    return Drawing(alt, [], timeline=timeline, shown=shown, poster=STAGES.index(trapped) * BETWEEN)


def heights(run: RotatedRun) -> Floats:
    """The lowest and the highest place that each stage shows."""
    chain, dome = max(run.radius, *np.hypot(*run.walk.T)), run.radius * run.corrections**0.5
    tops = [run.radius, chain, 1.1 * chain, dome, run.radius**2 / run.margin]
    around = [(-1.05 * run.radius, 1.05 * run.radius)] * 2
    return np.array(around + [(-0.1 * top, 1.1 * top) for top in tops])


def radius(canvas: Canvas, run: RotatedRun, part: float, swing: float = -1) -> None:
    """The points in their circle. `swing` takes the violet ones across, to their steps."""
    farthest = run.steps[0] * max(run.labels[0], swing)
    canvas.draw(Lines([canvas.arc(run.radius)], "muted", 2.5, clip=canvas.box, name="radius"))
    canvas.draw(Lines([canvas.place([ORIGIN, farthest])], "muted", 2, name="radius"))
    canvas.label(canvas.place(farthest * [[0.5], [0.35], [0.65]]), "R", "muted", "radius")
    spots = canvas.place(run.steps * np.maximum(run.labels, swing)[:, None])
    size = 7 if len(spots) < 60 else 5
    canvas.draw(*by_class(spots, (run.labels > 0).astype(np.intp), size, "points"))


def margin(canvas: Canvas, run: RotatedRun, part: float) -> None:
    band = np.vstack([canvas.level(side * part * run.margin)[::side] for side in (1, -1)])
    canvas.draw(Area([band], "goal", 0.14, name="margin"))
    canvas.label(canvas.level(0), say("argument.best"), "goal", "best")
    radius(canvas, run, 1)
    best(canvas, run, part * run.margin)


def steps(canvas: Canvas, run: RotatedRun, part: float) -> None:
    cap(canvas, run.margin, run.radius, part)
    canvas.draw(Lines([canvas.level(run.margin)], "goal", 2.5, name="margin"))
    radius(canvas, run, 1, swing=2 * part - 1)
    best(canvas, run, run.margin)


def progress(canvas: Canvas, run: RotatedRun, part: float) -> None:
    k = max(1, part * run.corrections)
    if run.corrections <= MOST_ARROWS:
        rungs = [canvas.level(rung * run.margin) for rung in range(1, math.ceil(k))]
        canvas.draw(Lines(rungs, "goal", 1, 0.4, name="floor"))
    floor(canvas, k * run.margin)
    faint_points(canvas, run)
    best(canvas, run, run.margin)
    chain(canvas, run, math.floor(k))


def sideways(canvas: Canvas, run: RotatedRun, part: float) -> None:
    """A correction that goes well sideways and back, inside the right triangle that bounds it."""
    before, after = run.walk[:-1], run.walk[1:]
    width = np.abs(before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0])
    which = int((width * (1e-3 - (before * (after - before)).sum(axis=1))).argmax())
    old, step = before[which], after[which] - before[which]
    new, (colour, shape) = old + part * step, STYLES[run.classes[which]]
    faint_points(canvas, run)
    if length := np.hypot(*old):
        ahead, far = old / length, 4 * canvas.box.width / canvas.zoom
        side = np.array([-ahead[1], ahead[0]])
        side *= 1 if side @ step >= 0 else -1
        line = np.array([-far * side, far * side])
        worst = old + part * run.radius * side  # The step that would lengthen w most.
        beyond = canvas.place([*(old + line), *(line[::-1] + far * ahead)])
        canvas.draw(
            Area([beyond], "muted", 0.1, canvas.box, name="ahead"),
            Lines([beyond[:2]], "muted", 1.5, clip=canvas.box, name="ahead"),
            Area([canvas.place([ORIGIN, old, worst])], "goal", 0.14, canvas.box, name="worst"),
            Lines([canvas.place([old, worst, ORIGIN])], "goal", 2.5, clip=canvas.box, name="worst"),
            Lines([right_angle(*canvas.place([old, ORIGIN, worst]))], "goal", 2.5, name="worst"),
            Lines([canvas.place(line)], "line", 2.5, clip=canvas.box, name="line"),
        )
        further = canvas.place(old + 100 / canvas.zoom * ahead)
        canvas.label(further, say("argument.ahead"), "muted", "ahead")
        sense = ahead[0] * side[1] - ahead[1] * side[0]
        turned = complex(*worst) * np.exp(np.linspace(0, 0.6j, 12) * sense)
        longest = canvas.place(np.column_stack([turned.real, turned.imag]))
        canvas.draw(Lines([longest], "goal", 1.5, dashed=True, clip=canvas.box, name="worst"))
        canvas.label(canvas.place((old + worst) / 2), "R", "goal", "worst")
        canvas.label(longest[5:], say("argument.longest"), "goal", "worst")
        canvas.label(canvas.place(old * [[0.6], [0.45]]), say("argument.old"), "muted", "w")
    canvas.draw(Lines([canvas.place([ORIGIN, step])], colour, 2, dashed=True, name="step"))
    canvas.draw(Dots(canvas.place([step]), colour, 7, shape, name="step"))
    canvas.draw(Dots(canvas.place([step]), "ring", 15, "ring", name="step"))
    canvas.arrow(ORIGIN, old, "muted", 4, "w")
    canvas.arrow(old, new, colour, 4, "step")
    canvas.arrow(ORIGIN, new, "ink", 4, "w")
    canvas.label(canvas.place((old + new) / 2), say("argument.step"), f"{colour}-text", "step")
    canvas.label(canvas.place(new * [[0.6], [0.45]]), say("argument.new"), "ink", "w")


def trapped(canvas: Canvas, run: RotatedRun, part: float) -> None:
    walls(canvas, run.corrections * run.margin, part * run.radius * run.corrections**0.5)
    faint_points(canvas, run)
    best(canvas, run, run.margin)
    chain(canvas, run, run.corrections)


def closed(canvas: Canvas, run: RotatedRun, part: float) -> None:
    k = (1 - part) * run.corrections + part * run.bound
    walls(canvas, k * run.margin, run.radius * k**0.5)
    canvas.draw(Lines([canvas.level(0)], "goal", 2, dashed=True, name="best"))
    chain(canvas, run, run.corrections, width=1.5)
    if part == 1:
        canvas.draw(Dots(canvas.place([(0, k * run.margin)]), "ring", 12, "ring", name="meeting"))


STAGES = radius, margin, steps, progress, sideways, trapped, closed


def best(canvas: Canvas, run: RotatedRun, gap: float) -> None:
    """The best line, with u and γ."""
    across = -0.6 * run.radius
    # Of length 1, unless the points' units would make that a speck or a spear.
    up = np.array([0, 1 if 1.1 < run.radius < 6 else run.radius / 2])
    bar = canvas.place([(across, 0), (across, gap)])
    canvas.draw(Lines([canvas.level(0)], "goal", 2, dashed=True, name="best"))
    canvas.draw(Lines([bar], "goal", 4, name="margin"))
    canvas.arrow(ORIGIN, up, "goal", 4, "u")
    canvas.label(bar.mean(axis=0), GAMMA, "goal", "margin")
    canvas.label(canvas.place([0.9 * up, up, 0.7 * up]), "u", "goal", "u")


def faint_points(canvas: Canvas, run: RotatedRun) -> None:
    canvas.draw(Dots(canvas.place(run.steps), "faint", 4.5, name="points"))


def cap(canvas: Canvas, level: float, dome: float, strength: float = 1) -> None:
    if level < dome:
        outline = canvas.arc(dome, math.acos(level / dome))
        canvas.draw(Area([outline], "goal", 0.14 * strength, canvas.box, name="cap"))


def floor(canvas: Canvas, level: float) -> None:
    canvas.draw(Lines([canvas.level(level)], "goal", 2.5, name="floor"))
    canvas.label(along(canvas.level(level), 12)[-2:0:-1], say("argument.floor"), "goal", "floor")


def walls(canvas: Canvas, level: float, dome: float) -> None:
    cap(canvas, level, dome)
    floor(canvas, level)
    canvas.draw(Lines([canvas.arc(dome, 1.7)], "muted", 2.5, clip=canvas.box, name="ceiling"))
    canvas.label(canvas.arc(dome, 0.6)[:5], say("argument.ceiling"), "muted", "ceiling")


def chain(canvas: Canvas, run: RotatedRun, made: int, width: float = 2.5) -> None:
    """The first steps, tip to tail, and the w that they add up to."""
    if run.corrections > MOST_ARROWS:
        path = canvas.place(run.walk[: made + 1 : 1 + made // 100])
        canvas.draw(Lines([path], "faint", 1.2, name="step"))
    else:
        tips = canvas.place(run.walk[: made + 1])
        canvas.draw(*tip_to_tail(tips, run.classes[:made], width, "step"))
    canvas.arrow(ORIGIN, run.walk[made], "ink", 4, "w")
    canvas.label(canvas.place(run.walk[made]), "w", "ink", "w")
