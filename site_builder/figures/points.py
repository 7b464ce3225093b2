"""The points alone."""

from site_builder.figures.marks import Drawing
from site_builder.figures.plane import CLASSES, Plane, view_for
from site_builder.figures.sheet import Sheet
from site_builder.figures.words import Column, dot_swatch
from site_builder.scenarios.report import cast
from site_builder.scenarios.run import Run
from site_builder.scenarios.studies import plain_task
from site_builder.wording import counted


def points(sheet: Sheet, run: Run) -> Drawing:
    main, side = sheet.plane_and_side()
    plane, notes = Plane(main, run, view_for(run, with_origin=False)), Column(side)
    notes.heading(counted(len(run.examples), "point"))
    for (label, colour, shape), name in zip(CLASSES, run.points.classes, strict=True):
        count = (run.points.labels == label).sum()
        notes.key(dot_swatch(colour, shape), f"{count:,} {name}, labelled {'−+'[label > 0]}1")
    notes.space()
    fate = f"{'A' if plain_task(run).separable else 'No'} straight line can separate them."
    notes.text(fate)
    return Drawing(
        f"{cast(run)}. {fate}", plane.backdrop() + plane.dots() + notes.beside(plane.box)
    )
