"""Mistakes per pass, for one run or several. A history with no passes has its points wrong."""

from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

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
BY_STEP = "figures.animation.steps", "figures.course.wrong"
Series = tuple[NDArray[Any], NDArray[Any]]


@kind(
    say("figures.mistakes.about"),
    shows=["run"],
    needs=["run"],
    several=True,
    page=(672, 280),
    phone=(336, 280),
)
def mistakes(layout: Layout, runs: list[Run]) -> Drawing:
    by_pass = all(run.passes for run in runs)
    series = [by_passes(run) if by_pass else by_steps(run) for run in runs]
    last, most = (max(1, *(int(each[side].max()) for each in series)) for side in (0, 1))
    across, up = ("figures.mistakes.across", "figures.mistakes.up") if by_pass else BY_STEP
    x = linear(0.6 if by_pass else -0.4, last + 0.4, layout.box.width / 70, say(across), whole=True)
    y = linear(0, 1.15 * most, layout.box.height / 110, say(up), whole=True)
    chart = Chart(layout.box, x, y)
    lines = [envelope(chart.place(*each)) for each in series]
    marks: list[Mark] = []
    for spots, colour in zip(lines, cycle(COLOURS)):
        marks.append(Lines([spots], colour, 3.5 if last <= 100 else 1.5))
        marks.append(Dots(spots if last <= 40 else spots[-1:], colour, 6))
    labels = Labels(chart.box, marks, 24 if layout.roomy else 20)
    for run, spots, colour in zip(runs, lines, cycle(COLOURS)):
        labels.add(along(spots, 16)[::-1], title_of(run), text_colour(colour), gap=16)
    alt = (
        " ".join([say("figures.mistakes.alt"), *map(course, runs)])
        if by_pass
        else " ".join([say("figures.mistakes.alt_steps"), *map(ends, runs, series)])
    )
    return Drawing(alt, [*chart.frame(), *marks, *labels.marks])


def by_passes(run: Run) -> Series:
    return np.arange(run.passes) + 1, np.array(run.mistakes_per_pass)


def by_steps(run: Run) -> Series:
    return run.points_wrong.counts, run.points_wrong.values


def ends(run: Run, series: Series) -> str:
    first, last = series[1][[0, -1]].tolist()
    return say("figures.mistakes.steps", title=title_of(run), first=first, last=last)


def course(run: Run) -> str:
    counts = run.mistakes_per_pass
    if run.converged:
        return say("figures.mistakes.ends", title=title_of(run), first=counts[0], count=run.passes)
    blanks = {"fewest": min(counts), "most": max(counts), "count": run.passes}
    form = "goes_on" if min(counts) < max(counts) else "level"
    return say(f"figures.mistakes.{form}", title=title_of(run), **blanks)
