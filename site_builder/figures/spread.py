"""The same experiment on many seeds: a histogram, with its mean and its median."""

import math
from collections.abc import Callable

import numpy as np

from site_builder.advice import setting
from site_builder.data.points import Floats, Indices
from site_builder.errors import UserError
from site_builder.learners.run import Run
from site_builder.plot.axes import Axis, Chart, linear, ticks
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Text
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.runs.facts import MEASURES, SUMMARIES
from site_builder.runs.repeats import numbers_of
from site_builder.theme import text_colour
from site_builder.values import Option
from site_builder.words.numbers import mark, number
from site_builder.words.sentences import say

BAR = 26  # The least width, in a layout's units.
FEWEST_BARS = 7
SHOWN = 0.98  # Corrections have a long tail, which would squeeze all other runs into one bar.
PENS = {"mean": "ink", "median": "muted"}


@kind(
    say("spread.about"),
    shows=["run"],
    needs=[],
    options={"of": Option("choice", "What is counted.  [default: corrections]", choices=MEASURES)},
    page=(672, 340),
    phone=(336, 380),
)
def spread(layout: Layout, run: Run, of: str = "corrections") -> Drawing:
    numbers = numbers_of(run, ("corrections", of))  # Fresh points may cost each run a second run.
    if None in numbers[of]:
        raise UserError(f"of: some runs have no fresh points. Give {setting(test='more.csv')}.")
    is_count = of == "corrections"
    spell: Callable[[float], str] = number if is_count else as_percent
    # Every value is a whole number over this.
    whole = 1 if is_count else run.points if of == "accuracy" else len(run.task.split[1].labels)
    values = np.rint(np.multiply(numbers[of], whole))
    found = {name: numbers[f"{name}_{of}"] for name in SUMMARIES}
    blanks = {name: spell(value) for name, value in found.items()}
    measure = "steps" if is_count and run.unit == "step" else of
    heading = say(f"spread.heading.{measure}", **blanks)
    form = "same" if found["min"] == found["max"] else "range"
    notes = [say(f"spread.values.{form}", count=numbers["runs"], points=run.points, **blanks)]
    notes += [say("spread.stopped", count=n) for n in [numbers["stopped"]] if n and is_count]
    words = layout.headline(heading, *notes)

    last = max(np.quantile(values, SHOWN, method="higher"), values.mean())
    last = last if is_count and values.max() > 1.5 * last else values.max()
    edges, counts = bins(values, last, words.rest.width / BAR)
    if of.endswith("accuracy"):  # The bars start from 100%, or the last would be half empty.
        edges, counts = bins(whole - values, whole - values.min(), words.rest.width / BAR)
        edges, counts = whole - edges[::-1], counts[::-1]
    low, high = edges[[0, -1]] / whole
    places = ticks(max(0, low), high, words.rest.width / 100, whole=is_count)
    places = [(at, label if is_count else spell(at)) for at, label in places if is_count or at <= 1]
    x = Axis(low, high, places, say(f"spread.axis.{measure}"))
    y = linear(0, 1.04 * counts.max(), words.rest.height / 90, say("spread.runs"), whole=True)
    chart = Chart(words.rest.inset(top=30), x, y)
    chart.box = chart.box.inset(right=0 if is_count else 20)  # Room to write 100%.
    marks = [*words.marks, *chart.frame(), bars(chart, edges / whole, counts)]
    marks += middles(chart, {name: (found[name], blanks[name]) for name in PENS})
    if beyond := len(values) - int(counts.sum()):
        text = fit(say("spread.beyond", count=beyond), TEXT, chart.box.width)
        at = chart.box.right, chart.at(high, counts[len(counts) // 2 :].max())[1] - 18
        marks.append(Text(at, text, "muted", align=1, halo=True))
    return Drawing(" ".join([say("spread.alt"), f"{heading}.", *notes]), marks)


def as_percent(share: float) -> str:
    """To three digits, or as many as keep it short of a perfect score."""
    digits = max(3, 2 - math.floor(math.log10(1 - share))) if 0.999 < share < 1 else 3
    return mark("percent").replace("{value}", number(100 * share, digits))


def bins(values: Floats, last: float, most: float) -> tuple[Floats, Indices]:
    """Edges and counts. Each bar holds equally many whole numbers, so none is tall by accident."""
    first, most = values.min(), min(most, 4 + 2 * math.sqrt(len(values)))
    widths = (step * 10**power for power in range(9) for step in (1, 2, 5))
    width = next(each for each in widths if (last - first) / each < most)
    first, last = first // width, last // width
    spare = max(0, FEWEST_BARS - (last - first)) // 2
    first, last = max(0, first - spare), last + spare + max(0, spare - first)
    edges = np.arange(first, last + 2) * width - 0.5
    return edges, np.histogram(values, edges)[0]


def bars(chart: Chart, edges: Floats, counts: Indices) -> Area:
    lefts, tops = chart.place(edges[:-1], counts).T.tolist()
    width, floor = chart.box.width / len(counts), chart.box.bottom
    boxes = (
        Box(left + 1, min(top, floor - 2), left + width - 1, floor)  # One run still shows.
        for left, top, count in zip(lefts, tops, counts, strict=True)
        if count
    )
    return Area([box.corners for box in boxes], "trail", name="bars")


def middles(chart: Chart, found: dict[str, tuple[float, str]]) -> list[Mark]:
    """A line for each, with their names back to back above the chart."""
    box, top = chart.box, chart.box.top - 22
    names = sorted(found, key=lambda name: found[name][0])
    across = [chart.at(found[name][0], 0)[0] for name in names]
    texts = [say(f"spread.middle.{name}", value=found[name][1]) for name in names]
    first, second = (text_width(text, TEXT, bold=True) for text in texts)
    # Each is centred on its line, unless the other or the edge is in its way.
    left = min(across[0] - first / 2, sum(across) / 2 - first - 8, box.right - second - first - 16)
    left = max(left, chart.outer.left)
    starts = left, min(max(across[1] - second / 2, left + first + 16), box.right - second)
    marks: list[Mark] = []
    for name, x, start, text in zip(names, across, starts, texts, strict=True):
        line = Lines([[(x, top + 15), (x, box.bottom)]], PENS[name], 3, name=name)
        marks.append(line._replace(dashed=name == "median"))
        marks.append(Text((start, top), text, text_colour(PENS[name]), bold=True, name=name))
    return sorted(marks, key=lambda each: getattr(each, "dashed", False))
