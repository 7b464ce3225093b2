"""The rule as descent: each point's loss is a ramp, and their sum is a hill with a flat foot."""

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.perceptron import Perceptron, perceptrons
from site_builder.plot.axes import Chart, even_steps, linear
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, along, heading_over
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Dots, Lines, Mark
from site_builder.plot.plane import CLASSES
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.weight_space import MOST_ARROWS, THROUGH_ORIGIN, WeightSpace, allowed, cut
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import sample, variant
from site_builder.words.sentences import say

CONTOURS, MOST_CUTS, MOST_POINTS = 9, 40, 100


def total_loss(examples: Floats, w: Floats, least: float) -> Floats:
    """By how much the scores fall short of `least`, summed, for each row of `w`."""
    return np.asarray(np.maximum(0, least - w @ examples.T).sum(axis=-1))


def below(outline: Floats, examples: Floats, least: float, level: float) -> Floats:
    """Where the loss is at most `level`. The hill is made of flat faces, so cut along each."""
    for _ in range(MOST_CUTS):
        losses = total_loss(examples, outline, least)
        if not len(outline) or losses.max() <= level * 1.002:
            break
        short = examples[examples @ outline[losses.argmax()] < least]
        outline = cut(outline, short.sum(axis=0), least * len(short) - level)
    return outline


@kind(
    say("loss.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    only=THROUGH_ORIGIN | {"rule": perceptrons(answers_apart=False)},
    controls="player",
    page=(780, 348),
    phone=(336, 540),
)
def loss(layout: Layout, given: Perceptron) -> Drawing:
    run = variant(given)
    least = float(run.band)
    shares = (56, 44) if layout.wide else (40, 60)
    left, right = (box.inset(top=34) for box in layout.panels(*shares))
    space, examples = WeightSpace(right, run), run.examples[:, :2]
    if layout.wide:
        left = left._replace(top=space.box.top, bottom=space.box.bottom)
    rows, counts = sample(run.data, MOST_POINTS, 0), even_steps(run.corrections, MOST_ARROWS + 1)
    scores = space.walk[counts] @ examples[rows].T
    low, high = 1.1 * min(scores.min(), -least), 1.05 * max(scores.max(), 2 * least)
    low, high = min(low, -0.3 * high) or -1, max(high, -0.3 * low) or 1
    chart = Chart(
        left.inset(right=14),
        linear(low, high, left.width / 90, say("loss.score")),
        linear(0.06 * (low - least), least - low, left.height / 90),
    )
    ramp = chart.place([low, least, high], [least - low, 0, 0])
    flat = space.spots(allowed(space.outline, examples, least))
    peak = total_loss(examples, space.outline, least).max()
    # Closer together low down, where the run is.
    levels = peak * (np.arange(1, CONTOURS + 1) / (CONTOURS + 1)) ** 2
    rings = [space.spots(below(space.outline, examples, least, level)) for level in levels]
    backdrop: list[Mark] = [
        *chart.frame(),
        Lines([ramp[:2]], "line", 3.5, name="ramp"),
        Lines([ramp[1:]], "goal", 3.5, name="flat"),
        heading_over(left, say("loss.each")),
        Area([space.box.corners], "trail", 0.85, name="hill"),
        *(Area([ring], "paper", 0.2, name="hill") for ring in rings),
        Lines([[*ring, ring[0]] for ring in rings if len(ring)], "line", 1, 0.45, name="hill"),
        Area([flat], "paper", name="flat"),
        Area([flat], "goal", 0.28, name="flat"),
        *space.backdrop(),
    ]
    names = Labels(chart.box, [Lines([ramp], "line", 4)])
    formula = say(f"loss.ramp.{'margin' if least else 'plain'}")
    names.add(along(ramp[:2], 5)[1:3], formula, "line-text", "ramp", gap=22)
    on_hill = Labels(space.box, space.steps(0, run.corrections))
    if len(flat):
        on_hill.add(flat.mean(axis=0), say("loss.none"), "goal", "flat")

    def shown(frame: Frame) -> list[Mark]:
        now, w = scores[frame.step], space.walk[counts[frame.step]]
        spots = chart.place(now, np.maximum(0, least - now))
        total = float(total_loss(examples, w, least))
        return [
            *(Dots(spots[run.data.labels[rows] == y], c, 7, s, "points") for y, c, s in CLASSES),
            Dots([space.at(*w)], "ink", 8, name="w"),
            heading_over(space.box, say("loss.all", loss=total)),
        ]

    def kept(step: int) -> list[Mark]:
        return space.steps(*counts[step - 1 : step + 1]) if step else []

    last = float(total_loss(examples, space.walk[-1], least))
    return Drawing(
        say("loss.alt", count=run.corrections, loss=last) + if_stopped(run),
        backdrop,
        [*names.marks, *on_hill.marks],
        Timeline(len(counts), fps=max(1.5, len(counts) / 8)),
        kept,
        shown,
        counts=counts,
    )
