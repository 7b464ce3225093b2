"""Every line that a run tried."""

import math

from site_builder.figures.marks import Drawing, Lines, Mark
from site_builder.figures.plane import Plane
from site_builder.figures.sheet import Sheet
from site_builder.figures.words import Column, line_swatch
from site_builder.scenarios.report import shape, story, verdict
from site_builder.scenarios.run import Run
from site_builder.wording import counted

MOST = {"line": 15_000, "curve": 1500}
LAYERS = 120  # Lines of one layer share a path, which keeps vector files small.


def trails(sheet: Sheet, run: Run) -> Drawing:
    main, side = sheet.plane_and_side()
    plane, notes = Plane(main, run), Column(side)
    every = math.ceil(len(run.history) / MOST[shape(run)])
    tried = run.history[:-1:every]
    opacity = max(0.025, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = plane.backdrop()
    for layer in range(min(LAYERS, len(tried))):
        paths = [path for weights in tried[layer::LAYERS] for path in plane.paths(weights)]
        marks.append(Lines(paths, "line", 1.2 if len(tried) < 1000 else 0.8, opacity, clip=plane.box))
    ink = "ink" if len(tried) > 200 else "line"
    marks += [*plane.dots(), plane.line(run.history[-1], ink)]
    notes.heading(f"{counted(run.corrections, shape(run))} tried")
    notes.text(f"{verdict(run)[0]}: {counted(run.passes, 'pass')}.")
    notes.space()
    earlier = "each earlier one" if every == 1 else f"one in {every:,} of the earlier ones"
    notes.key(line_swatch("trail", 2), earlier)
    notes.key(line_swatch(ink), f"the last {shape(run)}")
    return Drawing(f"Every {shape(run)} tried. {story(run)}", marks + notes.beside(plane.box))
