"""The last line's score on the points that it learned from, and on fresh ones."""

from site_builder.drawing.axes import Axis, Chart
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import TEXT, Area, Box, Drawing, Lines, Mark, Text
from site_builder.drawing.text import fit
from site_builder.runs.run import Run
from site_builder.runs.sources import accuracies
from site_builder.words.numbers import percent

BARS = (("training points", "line", "line-text"), ("fresh points", "muted", "muted"))


def accuracy(layout: Layout, runs: list[tuple[str, Run]]) -> Drawing:
    quarters = [(share / 4, percent(share / 4)) for share in range(5)]
    x = Axis(0, 1, quarters, "share of points on the right side")
    chart = Chart(layout.box.inset(left=20, top=24), x, Axis(0, 1, []))
    chart.box = chart.box.inset(right=64)
    box, marks = chart.box, chart.frame(upright_grid=True)
    coin = box.at(0.5, 0)[0]
    marks.append(Lines([[(coin, box.top), (coin, box.bottom)]], "muted", 1.5, dashed=True))
    marks.append(Text((coin, box.top - 16), "a coin toss", "muted", align=0.5))
    pitch = box.height / len(runs)
    thickness = max(2, min(46, (pitch - 52) / 2))
    described = []
    for row, (title, run) in enumerate(runs):
        top = box.top + pitch * (row + 0.5) - thickness + 16
        name = fit(title, 22, box.width, bold=True)
        marks.append(Text((box.left, top - 19), name, size=22, bold=True, halo=True))
        for share, (what, colour, text_colour) in zip(accuracies(run), BARS, strict=True):
            bar = Box(box.left, top, box.at(share or 0, 0)[0], top + thickness - 3)
            marks += bar_marks(bar, what, colour, text_colour, share)
            described += [] if share is None else [f"{title}, {what}: {percent(share)}."]
            top += thickness
    return Drawing(f"Accuracy. {' '.join(described)}", marks)


def bar_marks(
    bar: Box, what: str, colour: str, text_colour: str, share: float | None
) -> list[Mark]:
    middle = bar.at(0, 0.5)[1]
    if share is None:
        return [Text((bar.left, middle), f"there are no {what}", "muted", halo=True)]
    named_inside = bar.width > 170 and bar.height >= TEXT + 2
    value = percent(share) if bar.width > 170 else f"{percent(share)} of {what}"
    return [
        Area([Box(bar.right, middle - 13, bar.right + 60, middle + 13).corners], "paper"),
        Area([bar.corners], colour),
        Text((bar.right + 8, middle), value, text_colour, bold=True, halo=True),
        *([Text((bar.left + 12, middle), what, "paper", bold=True)] if named_inside else []),
    ]
