"""Mistakes per pass, for one run or several."""

from itertools import cycle

import numpy as np

from site_builder.drawing.axes import Chart, linear, outline
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Box, Dots, Lines, Mark, Text
from site_builder.drawing.text import fit
from site_builder.drawing.typeface import text_width
from site_builder.learning.points import Floats
from site_builder.runs.run import Run
from site_builder.runs.studies import title_of
from site_builder.theme import text_colour
from site_builder.words.sentences import say

COLOURS = "line", "ink", "pink", "violet"


@kind(say("figures.mistakes.about"), needs=["run"], several=True, page=(672, 280), phone=(336, 280))
def mistakes(layout: Layout, runs: list[Run]) -> Drawing:
    passes = max(run.passes for run in runs)
    most = max(1, *(max(run.mistakes_per_pass) for run in runs))
    x = linear(0.6, passes + 0.4, layout.box.width / 70, say("figures.mistakes.across"), whole=True)
    y = linear(0, 1.15 * most, layout.box.height / 110, say("figures.mistakes.up"), whole=True)
    chart, size = Chart(layout.box, x, y), 24 if layout.roomy else 20
    marks: list[Mark] = chart.frame()
    lines = [outline(chart.place(np.arange(r.passes) + 1, r.mistakes_per_pass)) for r in runs]
    labels: list[Mark] = []
    taken: list[Box] = []
    for run, spots, colour in zip(runs, lines, cycle(COLOURS)):
        marks.append(Lines([spots], colour, 3.5 if passes <= 100 else 1.5))
        marks.append(Dots(spots if passes <= 40 else spots[-1:], colour, 6))
        text = fit(title_of(run), size, chart.box.width * 0.8, bold=True)
        width = text_width(text, size, bold=True)
        left, bottom = min(spots[-1, 0] + 8, chart.box.right - width), spots[-1, 1] - 6
        place = Box(left, bottom - size * 1.2, left + width, bottom)
        while place.top > chart.box.top and is_blocked(place, lines, taken):
            place = place.inset(top=-6, bottom=6)
        taken.append(place)
        labels.append(Text(place.at(0, 0.5), text, text_colour(colour), size, bold=True, halo=True))
    alt = " ".join([say("figures.mistakes.alt"), *map(course, runs)])
    return Drawing(alt, marks + labels)


def is_blocked(place: Box, lines: list[Floats], taken: list[Box]) -> bool:
    across = np.linspace(place.left - 6, place.right + 6, 60)
    heights = np.array([np.interp(across, s[:, 0], s[:, 1], -99, -99) for s in lines])
    return bool(((place.top - 4 < heights) & (heights < place.bottom + 4)).any()) or any(
        a.left < place.right
        and place.left < a.right
        and a.top < place.bottom
        and place.top < a.bottom
        for a in taken
    )


def course(run: Run) -> str:
    counts = run.mistakes_per_pass
    if run.converged:
        return say("figures.mistakes.ends", title=title_of(run), first=counts[0], last=run.passes)
    blanks = {"fewest": min(counts), "most": max(counts), "count": run.passes}
    return say("figures.mistakes.goes_on", title=title_of(run), **blanks)
