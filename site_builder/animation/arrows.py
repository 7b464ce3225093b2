"""The heart of a smooth film: the wrong point's arrow is laid on w, and w slides along it."""

import cmath
from typing import NamedTuple

import numpy as np

from site_builder.animation.arithmetic import rows_of
from site_builder.data.points import Floats
from site_builder.geometry.boundary import Point
from site_builder.learners.perceptron import Perceptron
from site_builder.plot.marks import STYLES, Arrow, Dots, Lines, Mark, callout
from site_builder.plot.plane import Plane
from site_builder.plot.timeline import eased
from site_builder.theme import text_colour


class Phases(NamedTuple):
    """How far each movement of a correction has got, from 0 to 1."""

    ringed: float = 1
    drawn: float = 1
    laid: float = 1
    swung: float = 1


SPANS = (0, 0.16), (0.06, 0.24), (0.26, 0.5), (0.52, 0.92)


def phases(part: float) -> Phases:
    shares = (min(1, max(0, (part - start) / (end - start))) for start, end in SPANS)
    return Phases(*map(eased, shares))


class ArrowSum:
    """Works in the picture's own units, with places and arrows as complex numbers."""

    def __init__(self, plane: Plane, run: Perceptron) -> None:
        self.plane, self.run, box = plane, run, plane.box
        self.colours = [row.colour for row in rows_of(run, run.answer)]
        across, up = box.width / 2 / plane.view.half_width, box.height / 2 / plane.view.half_height
        self.origin = complex(*plane.at(0, 0))
        inner = box.inset(*[0.3 * box.width, 0.3 * box.height] * 2)
        central = (
            inner.left < self.origin.real < inner.right
            and inner.top < self.origin.imag < inner.bottom
        )
        at_origin = plane.roots_w or (central and bool(np.isclose(across, up)))
        self.true_to_scale = at_origin and np.isclose(across, up)
        self.anchor = self.origin if at_origin else complex(*box.at(0.5, 0.5))
        # Weights shrink where their axis is stretched, which keeps w square to the line as drawn.
        self.axes = np.array([1 / across, -1j / up])
        tips = (run.states.vectors[..., :2] @ self.axes).ravel()
        x, y = self.anchor.real, self.anchor.imag
        reaches = -tips.real.min(), -tips.imag.min(), tips.real.max(), tips.imag.max()
        rooms = x - box.left, y - box.top, box.right - x, box.bottom - y
        most = 1 / max(*np.divide(reaches, np.maximum(10, np.subtract(rooms, 30))), 1e-300)
        self.axes *= min(most, across * across) if self.true_to_scale else most

    def arrow_of(self, weights: Floats) -> complex:
        return complex(weights[:2] @ self.axes)

    def marks(self, count: int, now: Phases) -> list[Mark]:
        """Correction `count`, under way."""
        run, (point, own, changes) = self.run, self.run.correction(count)
        before, after = (np.atleast_2d(run.states[k].vector) for k in (count - 1, count))
        spot, marks = complex(*self.plane.places[point]), []
        for row, _ in changes:
            old, new = self.arrow_of(before[row]), self.arrow_of(after[row])
            born = spot - self.origin if self.true_to_scale else self.arrow_of(run.vectors[point])
            marks += self.travelling(spot - born, born, old, new - old, STYLES[own][0], now)
            marks += self.weights(
                old + now.swung * (new - old), self.colours[row], old if now.swung else 0
            )
        return marks

    def at_rest(self, count: int) -> list[Mark]:
        if not self.run.has_line:
            return []
        return self.weights(self.arrow_of(self.run.states[count].vector), "ink", 0)

    def travelling(
        self, tail: complex, born: complex, old: complex, step: complex, colour: str, now: Phases
    ) -> list[Mark]:
        """It grows out to the point, then flies to w's tip, turning round if it is subtracted."""
        if not born or not step:
            return []
        middle = tail + born / 2 + now.laid * (self.anchor + old + step / 2 - tail - born / 2)
        length = abs(born) + now.laid * (abs(step) - abs(born))
        turn = cmath.phase(born) + now.laid * abs(cmath.phase(step / born))
        start = middle - cmath.rect(length, turn) / 2
        return clear(
            Arrow(place(start), place(start + now.drawn * cmath.rect(length, turn)), colour, 5)
        )

    def weights(self, arrow: complex, colour: str, old: complex) -> list[Mark]:
        start, tip = place(self.anchor), self.anchor + arrow
        marks: list[Mark] = [
            Arrow(start, place(self.anchor + old), "faint", 3),
            *clear(Arrow(start, place(tip), colour, 5, name="arrow")),
            Dots([start], "ink", 4),
        ]
        if abs(arrow) > 12:
            at = place(tip + 18 * arrow / abs(arrow))
            marks.append(callout(at, "w", text_colour(colour), 26))
        return marks


def clear(arrow: Arrow) -> list[Mark]:
    """On a strip of paper, so that it stands out among the points."""
    return [Lines([[arrow.start, arrow.end]], "paper", 3 * arrow.width, 0.75), arrow]


def place(spot: complex) -> Point:
    return spot.real, spot.imag
