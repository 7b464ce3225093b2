"""Mistakes per pass, for one run or several."""

from itertools import cycle

import numpy as np

from site_builder.plot.axes import Chart, linear, outline
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Dots, Lines, Mark
from site_builder.runs.run import Run
from site_builder.runs.studies import title_of
from site_builder.theme import text_colour
from site_builder.words.sentences import say

COLOURS = "line", "ink", "pink", "violet"


@kind(
    say("figures.mistakes.about"),
    shows=["run"],
    needs=["run"],
    several=True,
    page=(672, 280),
    phone=(336, 280),
)
def mistakes(layout: Layout, runs: list[Run]) -> Drawing:
    passes = max(run.passes for run in runs)
    most = max(1, *(max(run.mistakes_per_pass) for run in runs))
    x = linear(0.6, passes + 0.4, layout.box.width / 70, say("figures.mistakes.across"), whole=True)
    y = linear(0, 1.15 * most, layout.box.height / 110, say("figures.mistakes.up"), whole=True)
    chart = Chart(layout.box, x, y)
    lines = [outline(chart.place(np.arange(r.passes) + 1, r.mistakes_per_pass)) for r in runs]
    marks: list[Mark] = []
    for spots, colour in zip(lines, cycle(COLOURS)):
        marks.append(Lines([spots], colour, 3.5 if passes <= 100 else 1.5))
        marks.append(Dots(spots if passes <= 40 else spots[-1:], colour, 6))
    labels = Labels(chart.box, marks, 24 if layout.roomy else 20)
    for run, spots, colour in zip(runs, lines, cycle(COLOURS)):
        labels.add(along(spots, 16)[::-1], title_of(run), text_colour(colour), gap=16)
    alt = " ".join([say("figures.mistakes.alt"), *map(course, runs)])
    return Drawing(alt, [*chart.frame(), *marks, *labels.marks])


def course(run: Run) -> str:
    counts = run.mistakes_per_pass
    if run.converged:
        return say("figures.mistakes.ends", title=title_of(run), first=counts[0], last=run.passes)
    blanks = {"fewest": min(counts), "most": max(counts), "count": run.passes}
    return say("figures.mistakes.goes_on", title=title_of(run), **blanks)
