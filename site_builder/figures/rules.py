"""The rules side by side: each one's accuracy on training and fresh points, as its run goes on."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from site_builder.advice import setting
from site_builder.data.points import Floats, Points
from site_builder.errors import UserError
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
OPTIONS = {"compare": Option("names", say("rules.compare"), 2, len(RULES), tuple(RULES))}


class Curve(NamedTuple):
    run: Run
    passes: Floats  # How far the run had got, at some of its corrections and at its end.
    shares: Floats  # That its answer got right then: a row for training points, and any for fresh.


@lru_cache(maxsize=1)
def contest(task: Task, rules: tuple[str, ...]) -> list[Curve]:
    training, fresh = task.split
    return [curve_of(entrant(training, rule), fresh) for rule in rules]


def curve_of(run: Run, fresh: Points) -> Curve:
    counts = np.unique(np.linspace(min(1, run.corrections), run.corrections, MOST_MOMENTS).round())
    answers = run.tested_on(fresh)
    right = (np.split(answers.right(int(k)), [run.points]) for k in [*counts, run.corrections])
    shares = np.transpose([[part.mean() for part in parts if len(part)] for parts in right])
    # A pass's corrections are spread evenly over it.
    totals = np.cumsum([0, *filter(None, run.steps_per_pass)])
    return Curve(run, np.append(np.interp(counts, totals, range(len(totals))), run.passes), shares)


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


@kind(say("rules.about"), shows=["run"], needs=[], options=OPTIONS, phone=(336, 520))
def rules(layout: Layout, run: Run, compare: tuple[str, ...] = ()) -> Drawing:
    if not isinstance(run, learner_of(run.options.rule)):
        raise UserError(
            '"rules" runs each rule itself, so a history has no place in it. To set one beside '
            'some runs, give them all to "accuracy" or "mistakes".'
        )
    curves = contest(run.task, chosen(run, compare))
    marks, top = key(layout.box, curves)
    low = lowest([shares for curve in curves for shares in curve.shares])
    sides = ["training", "fresh"] if len(curves[0].shares) > 1 else ["only_training"]
    boxes = layout.panels(*[1] * len(sides), within=layout.box._replace(top=top))
    for side, (box, name) in enumerate(zip(boxes, sides, strict=True)):
        marks.append(panel_heading(box.inset(top=8), say(f"rules.panel.{name}")))
        marks += panel(box, curves, side, low)
    return Drawing(" ".join([say("rules.alt"), *map(told, curves)]), marks)


def chosen(run: Run, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those asked for, or else this one and every perceptron that the options allow."""
    own = run.options.rule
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
    training, *fresh = map(percent, curve.shares[:, -1])
    if not fresh:
        return say("rules.ends_alone", rule=name_of(curve), training=training)
    return say("rules.ends", rule=name_of(curve), training=training, fresh=fresh[0])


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


def panel(box: Box, curves: list[Curve], side: int, low: float) -> list[Mark]:
    x = linear(0, max(c.run.passes for c in curves), box.width / 110, say("rules.across"), True)
    places = ticks(100 * low, 100, box.height / 110, whole=True)
    y = Axis(low, 1 + (1 - low) / 40, [(at / 100, percent(at / 100)) for at, _ in places])
    chart = Chart(box.inset(top=30, right=text_width(percent(1), TEXT, bold=True) + 8), x, y)
    marks, ends = chart.frame(), []
    for curve in curves:
        (colour, width), shares = curve.run.pen, curve.shares[side]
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
