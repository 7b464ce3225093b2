"""Every line that a run tried."""

import math

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Drawing, Mark
from site_builder.drawing.plane import Plane
from site_builder.drawing.text import Column, line_swatch
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run
from site_builder.words.numbers import counted

# More than these merge into a flat wash. The key says when some are left out.
MOST = {"line": 1000, "curve": 400}


def trails(layout: Layout, run: Run) -> Drawing:
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, run), Column(side)
    # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
    every = math.ceil(len(run.history) / MOST[shape(run)]) | 1
    tried = run.history[:-1:every]
    opacity = max(0.12, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = plane.backdrop()
    marks += [plane.line(weights, width=1.1)._replace(opacity=opacity) for weights in tried]
    last = "ink" if len(tried) > 200 else "line"
    marks += [*plane.dots(), plane.line(run.history[-1], last)]
    notes.heading(f"{counted(run.corrections, shape(run))} tried")
    notes.text(f"{verdict(run)[0]}: {counted(run.passes, 'pass')}.")
    notes.space()
    earlier = "each earlier one" if every == 1 else f"one in {every:,} of the earlier ones"
    notes.key(line_swatch("trail", 2), earlier)
    notes.key(line_swatch(last), f"the last {shape(run)}")
    return Drawing(
        f"The {shape(run)}s that it tried. {story(run)}", marks + notes.beside(plane.box)
    )
