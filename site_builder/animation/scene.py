"""One moment of a run in its plane: the boundary, w, and the point that was corrected."""

from functools import cached_property, lru_cache
from itertools import compress

import numpy as np

from site_builder.animation.arrows import ArrowSum, Phases
from site_builder.animation.hidden_units import unit_lines
from site_builder.learners.history import State, Weights, between
from site_builder.learners.perceptron import Perceptron
from site_builder.plot import boundaries
from site_builder.plot.labels import Labels
from site_builder.plot.marks import STYLES, TEXT, Dots, Lines, Mark, Polyline, callout
from site_builder.plot.parts import Parts, grown
from site_builder.plot.plane import Plane
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.words.numbers import percent
from site_builder.words.sentences import class_name, say

DONE = Phases()


class Scene:
    def __init__(
        self, plane: Plane, parts: Parts, points: list[Mark], smooth: bool = False
    ) -> None:
        """Its words keep clear of `points`."""
        run = self.run = parts.run
        self.plane, self.parts, self.points, self.smooth = plane, parts, points, smooth
        # A line is drawn in three frames running: as itself, as the one before, and as a trail.
        self.state = lru_cache(maxsize=4)(run.states.__getitem__)
        self.paths = lru_cache(maxsize=4)(lambda count: plane.paths(self.state(count)))
        self.notices = lru_cache(maxsize=None)(self.notices_for)
        self.arrows = None
        if smooth and "arrow" in parts and isinstance(run, Perceptron) and run.boundary == "line":
            self.arrows = ArrowSum(plane, run)

    @cached_property
    def longest(self) -> float:
        return float(np.hypot(*self.run.states.vectors.T[:2]).max()) or 1

    def state_at(self, moment: float) -> State:
        whole, rest = int(moment), moment % 1
        state = self.state(whole)
        return between(state, self.state(whole + 1), rest) if rest else state

    def trail(self, count: int, among: int) -> Lines:
        opacity = max(0.12, min(0.6, 3.4 / among**0.5))
        return Lines(self.paths(count), "trail", 1.3, opacity, clip=self.plane.box)

    def marks(
        self, count: int, moment: float, correcting: bool, now: Phases = DONE, last: bool = False
    ) -> list[Mark]:
        """At `moment`, which lies on the way to correction `count`, or has reached it."""
        run, plane, whole, rest = self.run, self.plane, int(moment), moment % 1
        state = self.state_at(moment)
        paths = plane.paths(state) if rest else self.paths(whole)
        marks = boundaries.margin_band(plane, state) if run.band else []
        if "regions" in self.parts:
            marks += boundaries.tints(plane, run.answer if last else state)
        if correcting and moment > count - 1 and "before" in self.parts:
            marks.append(Lines(self.paths(count - 1), "line", 2.4, dashed=True, clip=plane.box))
        units, tags = unit_lines(plane, state) if "units" in self.parts else ([], [])
        marks += [*units, Lines(paths, "line", 3.5, clip=plane.box, name="line"), *tags]
        marks += grown(plane, round(moment))
        if run.answers_apart:
            marks += self.answer_beside(whole, rest, state)
        if self.arrows:
            marks += self.arrows.marks(count, now) if correcting else self.arrows.at_rest(count)
        elif "arrow" in self.parts and not self.smooth and isinstance(state, Weights):
            marks += plane.arrow(state, float(np.hypot(*state.vector.T[:2]).max()) / self.longest)
        if not paths and not rest:
            names = [*compress(run.class_names, plane.regions(state))]
            only = names[0] if len(names) == 1 else None  # A line on the very edge leaves two.
            marks += self.notices(boundaries.way_to(plane, state), only)
        if correcting and run.corrected is not None:
            marks += self.ring(int(run.corrected[count - 1]), whole, now)
        return marks

    def notices_for(self, way: tuple[int, int], name: str | None) -> list[Mark]:
        """Where the line has gone, and which side of it the whole picture lies on."""
        marks = boundaries.pointer(self.plane, way, self.points)
        text = "" if name is None else say("film.out_of_sight", name=class_name(name))
        box = self.plane.box.inset(10, 10, 10, 10)
        if 0 < text_width(text, TEXT, bold=True) <= box.width:
            spots = [box.at(across, down) for down in (0, 1) for across in (0.5, 0, 1)]
            marks.append(Labels(box, self.points + marks).add(spots, text, "line-text", gap=0))
        return marks

    def ring(self, point: int, count: int, now: Phases) -> list[Mark]:
        plane, at = self.plane, self.plane.places[point][None]
        if not plane.in_view[point]:
            return []
        radius = plane.radius + 7.5 + 34 * (1 - now.ringed)
        if "wrong" in self.parts and not self.run.answers.right_about(count, point):
            radius += 0.5 * plane.radius + 1  # Clear of its red edge.
        marks: list[Mark] = [Dots(at, "ring", radius, "ring")]
        if len(plane.drawn) < self.run.points:
            colour, outline = STYLES[plane.classes[point]]
            marks.append(Dots(at, colour, plane.radius + 2, outline))
        return marks

    def answer_beside(self, count: int, rest: float, walker: State) -> list[Mark]:
        """The pocket's line or the average, and how each of the two lines is doing."""
        run, plane = self.run, self.plane
        paths = plane.paths(run.answer_between(count, rest) if rest else run.answers[count])
        ours, theirs = (percent(each.right(count).mean()) for each in (run.answers, run.states))
        name = say(f"film.answer.{run.options.rule}", share=ours)
        return [
            Lines(paths, "ink", 4.5, clip=plane.box, name="answer"),
            *label_on(plane, paths, name, "ink", 0),
            *label_on(
                plane, plane.paths(walker), say("film.answer.walk", share=theirs), "line-text", -1
            ),
        ]


def label_on(plane: Plane, paths: list[Polyline], text: str, colour: str, end: int) -> list[Mark]:
    """Words beside a boundary, near its left end (0) or its right (−1), and inside the picture."""
    box = plane.box.inset(8, 16, 8, 16)
    spots = sorted((x, y) for path in paths for x, y in path)
    inside = [(x, y) for x, y in spots if abs(y - box.at(0, 0.5)[1]) <= plane.box.height / 2 + 1]
    if not inside:
        return []
    text, (x, y) = fit(text, TEXT, box.width, bold=True), inside[end]
    half = text_width(text, TEXT, bold=True) / 2
    x, y = min(max(x, box.left + half), box.right - half), y + (22 if end else -22)
    at = x, min(max(y, box.top), box.bottom)
    return [callout(at, text, colour)]
