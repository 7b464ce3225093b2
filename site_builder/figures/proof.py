"""Novikoff's proof as a picture: a real run between a straight floor and a curved ceiling."""

import numpy as np

from site_builder.learners.perceptron import Perceptron, perceptrons
from site_builder.plot.axes import Chart, even_steps, linear
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import AT, check_moment, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import GAMMA, Area, Box, Dots, Lines, Mark, callout
from site_builder.plot.text import Column, panel_heading
from site_builder.plot.timeline import Frame, Timeline
from site_builder.runs.report import effort, if_stopped
from site_builder.runs.studies import squeeze, variant
from site_builder.theme import text_colour
from site_builder.words.sentences import say

MOST_STEPS = 60
MOST_SPOTS = 300


@kind(
    say("figures.proof.about"),
    shows=["run"],
    needs=["two classes", "perceptron"],
    only={"start": ["zero"], "rule": perceptrons(band=0)},
    options=AT,
    controls="player",
    page=(896, 340),
    phone=(336, 470),
)
def proof(layout: Layout, given: Perceptron, at: int | None = None) -> Drawing:
    run = variant(given)
    bound, radius = run.bound, run.radius
    near, far = layout.panels(1, 1)
    end = bound or 16 * run.corrections
    heading = say(
        f"figures.proof.{'close_up' if run.converged else 'stopped'}", count=run.corrections
    )
    close_up, near_marks = walls(near, run, run.corrections, heading)
    fate = say("figures.proof.meet", bound=bound) if bound else say("figures.proof.endless")
    whole, far_marks = walls(far, run, end, fate)
    backdrop = near_marks + far_marks
    along, lengths = squeeze(run)
    series = [(lengths, "‖v‖", "ink", -18)]
    series += [] if along is None else [(along, "v·u", "line", 20)]
    still = check_moment(at, run.corrections)
    steps = sorted({*even_steps(run.corrections, MOST_STEPS + 1), still})

    def shown(frame: Frame) -> list[Mark]:
        ks = even_steps(steps[frame.step], MOST_SPOTS)
        marks: list[Mark] = []
        for values, name, colour, shift in series:
            marks.append(Lines([whole.place(ks, values[ks])], colour, 2))
            spots = close_up.place(ks, values[ks])
            marks += [Lines([spots], colour, 3), Dots(spots[-1:], colour, 6)]
            at = max(spots[-1, 0], close_up.box.left + 44), spots[-1, 1] + shift
            marks.append(callout(at, name, text_colour(colour), align=1))
        return marks

    if bound:
        x, y = whole.at(bound, radius * bound**0.5)
        backdrop.append(Dots([(x, y)], "ring", 12, "ring"))
        backdrop.append(callout((x - 20, y - 14), f"(R/{GAMMA})²", "ring", align=1))
        alt = say("figures.proof.alt_meet", bound=bound, **effort(run))
    else:
        note = Column(Box(*whole.box.at(0.36, 0.52), *whole.box[2:]))
        note.text(run.obstacle())
        backdrop += note.marks
        alt = say("figures.proof.alt_endless", reason=run.obstacle(), **effort(run))
    alt += if_stopped(run)
    timeline, poster = Timeline(len(steps), fps=6), steps.index(still)
    return Drawing(alt, backdrop, timeline=timeline, shown=shown, poster=poster, counts=steps)


def walls(box: Box, run: Perceptron, end: float, heading: str) -> tuple[Chart, list[Mark]]:
    radius, margin = run.radius, run.margin or 0
    x = linear(0, end * 1.05, box.width / 110, say("figures.proof.axis"), whole=True)
    chart = Chart(box.inset(top=36), x, linear(0, 1.12 * radius * end**0.5, box.height / 110))
    ks = np.linspace(0, 1, 60) ** 2 * end
    ceiling, floor = chart.place(ks, radius * np.sqrt(ks)), chart.place(ks, margin * ks)
    left, top = ceiling[44] - (6, 18)
    marks: list[Mark] = [
        *chart.frame(),
        panel_heading(box, heading),
        Area([np.vstack([ceiling, floor[::-1]])], "goal", 0.1),
        Lines([ceiling], "muted", 3, name="ceiling"),
        callout((left, top), say("figures.proof.ceiling"), "muted", align=1, name="ceiling"),
    ]
    if margin:
        at = min(floor[42, 0], box.right - 90), min(floor[42, 1] + 24, chart.box.bottom - 13)
        marks += [
            Lines([floor], "goal", 3, name="floor"),
            callout(at, say("figures.proof.floor"), "goal", align=0, name="floor"),
        ]
    return chart, marks
