"""The last line's score on the points that it learned from, and on fresh ones."""

from site_builder.learners.run import Run
from site_builder.plot.axes import Axis, Chart
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Text, callout
from site_builder.plot.text import fit
from site_builder.plot.typeface import text_width
from site_builder.runs.studies import title_of
from site_builder.theme import text_colour
from site_builder.words.numbers import percent
from site_builder.words.sentences import say

BARS = ("training", "line"), ("fresh", "muted")


@kind(
    say("figures.accuracy.about"),
    shows=["run"],
    several=True,
    page=(672, 300),
    phone=(336, 320),
)
def accuracy(layout: Layout, runs: list[Run]) -> Drawing:
    quarters = [(share / 4, percent(share / 4)) for share in range(5)]
    x = Axis(0, 1, quarters, say("figures.accuracy.axis"))
    chart = Chart(layout.box.inset(left=20, top=24), x, Axis(0, 1, []))
    chart.box = chart.box.inset(right=64)
    box, marks = chart.box, chart.frame(upright_grid=True)
    classes, *others = {len(run.data.classes) for run in runs}
    if not others:
        luck = box.at(1 / classes, 0)[0]
        word = say(f"figures.accuracy.{'coin' if classes == 2 else 'guess'}")
        marks.append(Lines([[(luck, box.top), (luck, box.bottom)]], "muted", 1.5, dashed=True))
        left = max(luck, box.left + text_width(word, TEXT) / 2)
        marks.append(Text((left, box.top - 16), word, "muted", align=0.5))
    pitch = box.height / len(runs)
    thickness = max(2, min(46, (pitch - 52) / 2))
    alt = [say("figures.accuracy.alt")]
    for row, run in enumerate(runs):
        top = box.top + pitch * (row + 0.5) - thickness + 16
        name = fit(title_of(run), 22, box.width, bold=True)
        marks.append(callout((box.left, top - 19), name, size=22, align=0))
        for share, (what, colour) in zip(run.accuracies, BARS, strict=True):
            bar = Box(box.left, top, box.at(share or 0, 0)[0], top + thickness - 3)
            marks += bar_marks(bar, what, colour, share)
            if share is not None:
                blanks = {"title": title_of(run), "share": percent(share)}
                alt.append(say(f"figures.accuracy.alt_bar.{what}", **blanks))
            top += thickness
    return Drawing(" ".join(alt), marks)


def bar_marks(bar: Box, what: str, colour: str, share: float | None) -> list[Mark]:
    middle = bar.at(0, 0.5)[1]
    if share is None:
        return [Text((bar.left, middle), say("figures.accuracy.none"), "muted", halo=True)]
    named_inside = bar.width > 170 and bar.height >= TEXT + 2
    name, value = say(f"figures.accuracy.{what}"), percent(share)
    if bar.width <= 170:
        value = say(f"figures.accuracy.share.{what}", share=value)
    return [
        Area([Box(bar.right, middle - 13, bar.right + 60, middle + 13).corners], "paper"),
        Area([bar.corners], colour),
        callout((bar.right + 8, middle), value, text_colour(colour), align=0),
        *([Text((bar.left + 12, middle), name, "paper", bold=True)] if named_inside else []),
    ]
