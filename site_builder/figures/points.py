"""The points alone."""

from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.plane import CLASSES, Plane, view_for
from site_builder.drawing.text import Column, dot_swatch
from site_builder.runs.report import cast
from site_builder.runs.studies import plain_task
from site_builder.runs.task import Task
from site_builder.words.sentences import say


@kind(say("figures.points.about"), needs=["two columns", "two classes"])
def points(layout: Layout, task: Task) -> Drawing:
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, task, view_for(task, with_origin=False)), Column(side)
    notes.heading(say("figures.points.heading", count=task.points))
    for (label, colour, shape), name in zip(CLASSES, task.data.classes, strict=True):
        count, sign = int((task.data.labels == label).sum()), "+1" if label > 0 else "−1"
        words = say("figures.points.key", points=count, name=name, label=sign)
        notes.key(dot_swatch(colour, shape), words)
    notes.space()
    fate = say(f"figures.points.{'separable' if plain_task(task).separable else 'inseparable'}")
    notes.text(fate)
    alt = say("figures.points.alt", fate=fate, **cast(task))
    return Drawing(alt, plane.backdrop() + plane.dots() + notes.beside(plane.box))
