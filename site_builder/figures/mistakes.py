"""Mistakes per pass, for one run or several. A history with no passes has its points wrong."""

from itertools import cycle

import numpy as np

from site_builder.learners.run import Run
from site_builder.plot.axes import Chart, envelope, linear
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Dots, Lines, Mark
from site_builder.runs.studies import title_of
from site_builder.theme import text_colour
from site_builder.words.sentences import say

COLOURS = "line", "ink", "pink", "violet"


@kind(
    say("figures.mistakes.about"),
    shows=["run"],
    several=True,
    page=(672, 280),
    phone=(336, 280),
)
def mistakes(layout: Layout, runs: list[Run]) -> Drawing:
    if by_pass := all(run.passes for run in runs):
        series = [(np.arange(run.passes) + 1, np.array(run.mistakes_per_pass)) for run in runs]
        across, up = say("figures.mistakes.across"), say("figures.mistakes.up")
        alt = [say("figures.mistakes.alt"), *map(course, runs)]
    else:
        series = [(run.points_wrong.counts, run.points_wrong.values) for run in runs]
        across, up = say("figures.animation.steps"), say("figures.course.wrong")
        alt = [say("figures.mistakes.alt_steps"), *map(ends, runs)]
    last, most = (max(1, *(int(each[side].max()) for each in series)) for side in (0, 1))
    x = linear(0.6 if by_pass else -0.4, last + 0.4, layout.box.width / 70, across, whole=True)
    y = linear(0, 1.15 * most, layout.box.height / 110, up, whole=True)
    chart = Chart(layout.box, x, y)
    lines = [envelope(chart.place(*each)) for each in series]
    marks: list[Mark] = []
    for spots, colour in zip(lines, cycle(COLOURS)):
        marks.append(Lines([spots], colour, 3.5 if last <= 100 else 1.5))
        marks.append(Dots(spots if last <= 40 else spots[-1:], colour, 6))
    labels = Labels(chart.box, marks, 24 if layout.roomy else 20)
    for run, spots, colour in zip(runs, lines, cycle(COLOURS)):
        labels.add(along(spots, 16)[::-1], title_of(run), text_colour(colour), gap=16)
    return Drawing(" ".join(alt), [*chart.frame(), *marks, *labels.marks])


def ends(run: Run) -> str:
    first, last = run.points_wrong.values[[0, -1]].tolist()
    return say("figures.mistakes.steps", title=title_of(run), first=first, last=last)


def course(run: Run) -> str:
    counts = run.mistakes_per_pass
    if run.converged:
        return say("figures.mistakes.ends", title=title_of(run), first=counts[0], count=run.passes)
    blanks = {"fewest": min(counts), "most": max(counts), "count": run.passes}
    form = "goes_on" if min(counts) < max(counts) else "level"
    return say(f"figures.mistakes.{form}", title=title_of(run), **blanks)
