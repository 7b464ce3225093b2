"""Every line that a run tried."""

import math

from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Mark
from site_builder.drawing.plane import Plane
from site_builder.drawing.text import Column, line_swatch
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run
from site_builder.words.sentences import say

# More than these merge into a flat wash. The key says when some are left out.
MOST = {"line": 1000, "curve": 400}


@kind(say("figures.trails.about"), needs=["run", "two columns", "two classes"])
def trails(layout: Layout, run: Run) -> Drawing:
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, run), Column(side)
    # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
    every = math.ceil(len(run.states) / MOST[shape(run)]) | 1
    tried = [run.states[count] for count in range(0, run.corrections, every)]
    opacity = max(0.12, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = plane.backdrop()
    marks += [plane.line(state, width=1.1)._replace(opacity=opacity) for state in tried]
    last = "ink" if len(tried) > 200 else "line"
    marks += [*plane.dots(), plane.line(run.answer, last)]
    notes.heading(say(f"figures.trails.tried.{shape(run)}", count=run.corrections))
    notes.text(say("figures.trails.outcome", verdict=verdict(run), count=run.passes))
    notes.space()
    earlier = say("figures.trails.each") if every == 1 else say("figures.trails.some", every=every)
    notes.key(line_swatch("trail", 2), earlier)
    notes.key(line_swatch(last), say(f"figures.trails.last.{shape(run)}"))
    alt = say(f"figures.trails.alt.{shape(run)}")
    return Drawing(f"{alt} {story(run)}", marks + notes.beside(plane.box))
