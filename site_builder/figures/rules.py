"""The rules side by side: each one's accuracy on training and fresh points, as its run goes on."""

import math
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.advice import setting
from site_builder.data.points import Floats
from site_builder.errors import UserError, unknown
from site_builder.learners.passes import SEEKING
from site_builder.learners.perceptron import perceptrons
from site_builder.learners.run import Run, learner_of, run_of
from site_builder.learners.task import Task
from site_builder.options import INSEPARABLE_PASSES, RULES
from site_builder.plot.axes import Axis, Chart, linear, ticks
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import LINE, TEXT, Box, Dots, Lines, Mark, Text
from site_builder.plot.text import fit, line_swatch, panel_heading
from site_builder.plot.typeface import text_width
from site_builder.theme import text_colour
from site_builder.values import Option
from site_builder.words.numbers import percent
from site_builder.words.sentences import say

MOST_MOMENTS = 240
OPTIONS = {"compare": Option("names", say("rules.compare"), 2, len(RULES))}


class Curve(NamedTuple):
    run: Run
    passes: Floats  # How far the run had got, at some of its corrections and at its end.
    training: Floats  # The share of points that its answer got right then.
    fresh: Floats | None


@lru_cache(maxsize=1)
def contest(task: Task, rules: tuple[str, ...]) -> list[Curve]:
    training, fresh = task.split
    curves = []
    for rule in rules:
        run = entrant(training, rule)
        counts = np.unique(
            np.linspace(min(1, run.corrections), run.corrections, MOST_MOMENTS).round()
        )
        moments = [*counts.astype(int).tolist(), run.corrections]
        answers = run.tested_on(fresh)
        shares = np.array([shares_right(answers.right(k), run.points) for k in moments]).T
        passes = np.append(progress(run)[moments[:-1]], run.passes)
        curves.append(Curve(run, passes, shares[0], shares[1] if len(fresh.labels) else None))
    return curves


def entrant(task: Task, rule: str) -> Run:
    run = run_of(task.relearned(rule=rule), within_limits=True)
    try:
        return run.learned()
    except UserError:
        if not run.scores_all or task.options.order in SEEKING:
            raise
        raise UserError(
            f"the {rule} scores every point at each correction, and these are too many for even "
            f"one pass. Leave it out, with {setting(compare=tuple(perceptrons(scores_all=False)))}."
        ) from None


def shares_right(right: NDArray[np.bool_], own: int) -> tuple[float, float]:
    return right[:own].mean(), right[own:].sum() / max(1, len(right) - own)


def progress(run: Run) -> Floats:
    """In passes, after 0, 1, 2, … corrections. A pass's corrections are spread evenly over it."""
    totals = np.cumsum([0, *run.steps_per_pass])
    within = np.arange(1, run.corrections + 1) - totals[run.pass_of - 1]
    return np.append(0, run.pass_of - 1 + within / np.diff(totals)[run.pass_of - 1])


@kind(say("rules.about"), shows=["run"], needs=[], options=OPTIONS, phone=(336, 520))
def rules(layout: Layout, run: Run, compare: tuple[str, ...] = ()) -> Drawing:
    if not isinstance(run, learner_of(run.options.rule)):
        raise UserError(
            '"rules" runs each rule itself, so a history has no place in it. To set one beside '
            'some runs, give them all to "accuracy" or "mistakes".'
        )
    curves = contest(run.task, chosen(run, compare))
    marks, top = key(layout.box, curves)
    sides = {"training": [curve.training for curve in curves]}
    if fresh := [curve.fresh for curve in curves if curve.fresh is not None]:
        sides["fresh"] = fresh
    below = copy(layout)
    below.box = layout.box._replace(top=top)
    low = lowest([shares for side in sides.values() for shares in side])
    for box, (name, side) in zip(below.panels(*[1] * len(sides)), sides.items(), strict=True):
        heading = say(f"rules.panel.{name if fresh else 'only_training'}")
        marks += [panel_heading(box.inset(top=8), heading), *panel(box, curves, side, low)]
    return Drawing(" ".join([say("rules.alt"), *map(told, curves)]), marks)


def chosen(run: Run, compare: tuple[str, ...]) -> tuple[str, ...]:
    """Those asked for, or else this one and every perceptron that the options allow."""
    names, own = [name.lower() for name in compare], run.options.rule
    for name in names:
        if name not in RULES:
            raise UserError(f"compare: {unknown('rule', name, RULES)}")
    if names and own not in ("plain", *names):
        raise UserError(f'compare: the rule is "{own}", so name that one too.')
    allowed = [own, *(perceptrons() if run.options.ties == "wrong" else perceptrons(band=0))]
    rules = [rule for rule in RULES if rule in (names or allowed)]
    # The restless rules are thin, and lie underneath. Then come the others, the widest first.
    widths = {rule: learner_of(rule).pen[1] for rule in rules}
    return tuple(sorted(rules, key=lambda rule: (widths[rule] > 2, -widths[rule])))


def name_of(curve: Curve) -> str:
    name = say(f"rules.name.{curve.run.options.rule}")
    run = curve.run
    at_limit = not run.converged and run.passes < (run.options.passes or INSEPARABLE_PASSES)
    at_limit = at_limit and run.unit == "correction"  # A descent may end when it likes.
    return say("rules.stopped", rule=name) if run.cut_short or at_limit else name


def told(curve: Curve) -> str:
    blanks = {"rule": name_of(curve), "training": percent(curve.training[-1])}
    if curve.fresh is None:
        return say("rules.ends_alone", **blanks)
    return say("rules.ends", fresh=percent(curve.fresh[-1]), **blanks)


def key(box: Box, curves: list[Curve]) -> tuple[list[Mark], float]:
    """In as many lines as it needs. With where it ends."""
    marks: list[Mark] = []
    left, down = box.left, box.top + TEXT * 0.7
    for curve in curves:
        colour, width = curve.run.pen
        name = fit(name_of(curve), TEXT, box.width - 42)
        if left > box.left and left + 42 + text_width(name, TEXT) > box.right:
            left, down = box.left, down + LINE
        marks += [
            line_swatch(colour, width + 0.5)((left + 16, down)),
            Text((left + 42, down), name),
        ]
        left += 42 + text_width(name, TEXT) + 26
    return marks, down + LINE


def lowest(series: list[Floats]) -> float:
    """The first few answers are wild, and would squash the rest. They may run off the chart."""
    least = min(float(shares[len(shares) // 10 :].min()) for shares in series)
    return max(0, min(0.95, math.floor(20 * least - 0.1) / 20))


def panel(box: Box, curves: list[Curve], side: list[Floats], low: float) -> list[Mark]:
    x = linear(0, max(c.run.passes for c in curves), box.width / 110, say("rules.across"), True)
    places = ticks(100 * low, 100, box.height / 110, whole=True)
    y = Axis(low, 1 + (1 - low) / 40, [(at / 100, percent(at / 100)) for at, _ in places])
    chart = Chart(box.inset(top=30, right=text_width(percent(1), TEXT, bold=True) + 8), x, y)
    marks, ends = chart.frame(), []
    for curve, shares in zip(curves, side, strict=True):
        colour, width = curve.run.pen
        spots = chart.place(curve.passes, shares)
        stairs = np.column_stack([spots[:, 0].repeat(2)[1:], spots[:, 1].repeat(2)[:-1]])
        opacity = 1 if width > 2 else 0.65
        marks += [
            Lines([stairs], colour, width, opacity, clip=chart.box),
            Dots(spots[-1:], colour, 5),
        ]
        ends.append((spots[-1, 1], percent(shares[-1]), text_colour(colour)))
    ends.sort()
    downs = apart([down for down, *_ in ends], chart.box.bottom)
    for down, (_, text, colour) in zip(downs, ends, strict=True):
        marks.append(Text((chart.box.right + 12, down), text, colour, bold=True))
    return marks


def apart(downs: list[float], bottom: float) -> list[float]:
    """Labels' heights, in order, moved just enough to keep a line between them."""
    steps = TEXT * 1.05 * np.arange(len(downs))
    placed = np.maximum.accumulate(np.array(downs) - steps)
    return list(np.minimum(placed, bottom - steps[-1]) + steps)
