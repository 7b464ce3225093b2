"""Every line that a run tried."""

import math

from site_builder.drawing.annotated import finding, labels_on, name_line, plane_under
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Mark
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run
from site_builder.words.sentences import say

# More than these merge into a flat wash. The figure says when some are left out.
MOST = {"line": 1000, "curve": 400}


@kind(
    say("figures.trails.about"),
    needs=["run", "two columns", "two classes"],
    page=(672, 372),
    phone=(336, 380),
)
def trails(layout: Layout, run: Run) -> Drawing:
    # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
    every = math.ceil(len(run.states) / MOST[shape(run)]) | 1
    tried = [run.states[count] for count in range(0, run.corrections, every)]
    words = finding(
        layout,
        say(f"figures.trails.tried.{shape(run)}", count=run.corrections),
        say("figures.trails.outcome", verdict=verdict(run), count=run.passes),
        say("figures.trails.some", every=every) if every > 1 else "",
    )
    plane = plane_under(words, run, with_origin=True)
    opacity = max(0.12, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = [*words.marks, *plane.backdrop()]
    marks += [plane.line(s, width=1.1)._replace(opacity=opacity, name="trails") for s in tried]
    colour, text_colour = ("ink", "ink") if len(tried) > 200 else ("line", "line-text")
    last = plane.line(run.answer, colour)._replace(name="last")
    front = [last, *plane.dots()]
    labels = labels_on(plane, front)
    name_line(labels, last, say(f"figures.trails.last.{shape(run)}"), text_colour)
    alt = say(f"figures.trails.alt.{shape(run)}")
    return Drawing(f"{alt} {story(run)}", marks + front + labels.marks)
