"""The points alone."""

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Drawing
from site_builder.drawing.plane import CLASSES, Plane, view_for
from site_builder.drawing.text import Column, dot_swatch
from site_builder.runs.report import cast
from site_builder.runs.run import Run
from site_builder.runs.studies import plain_task
from site_builder.words.numbers import counted


def points(layout: Layout, run: Run) -> Drawing:
    main, side = layout.plane_and_side()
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
