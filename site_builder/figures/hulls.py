"""Why no line exists: the classes' hulls, and a point that lies in both."""

from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Dots, Lines, Mark
from site_builder.drawing.plane import CLASSES, Plane, view_for
from site_builder.drawing.text import Column, dot_swatch, line_swatch
from site_builder.learning.hulls import hull, shared_point
from site_builder.learning.states import State
from site_builder.runs.report import cast
from site_builder.runs.studies import plain_task
from site_builder.runs.task import Task
from site_builder.words.sentences import say


@kind(say("figures.hulls.about"), needs=["two columns", "two classes"])
def hulls(layout: Layout, given: Task) -> Drawing:
    task = plain_task(given)
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, task, view_for(task, with_origin=False)), Column(side)
    marks: list[Mark] = plane.backdrop()
    for label, colour, _ in CLASSES:
        outline = hull(plane.spots(task.seen[task.data.labels == label]))
        marks += [Area([outline], colour, 0.13), Lines([[*outline, outline[0]]], colour, 2)]
    fate = "apart" if task.separable else "overlap"
    heading, reason = say(f"figures.hulls.{fate}.heading"), say(f"figures.hulls.{fate}.reason")
    notes.heading(heading)
    if task.widest_line:
        marks.append(plane.line(State(task.widest_line.weights)))
        notes.key(line_swatch("line"), say("figures.hulls.widest"))
    elif not task.separable:
        spot = plane.at(*shared_point(task.seen, task.data.labels, task.geometry.solution.witness))
        marks += [Dots([spot], "ink", 5), Dots([spot], "ring", 20, "ring")]
        notes.key(dot_swatch("ring", "ring", 11), say("figures.hulls.spot"))
    notes.space()
    notes.text(reason)
    alt = say("figures.hulls.alt", heading=heading, reason=reason, **cast(task))
    return Drawing(alt, marks + plane.dots() + notes.beside(plane.box))
