"""Why no line exists: the classes' hulls, and a point that lies in both."""

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Dots, Drawing, Lines, Mark
from site_builder.drawing.plane import CLASSES, Plane, view_for
from site_builder.drawing.text import Column, dot_swatch, line_swatch
from site_builder.learning.hulls import hull, shared_point, widest_line
from site_builder.runs.report import cast
from site_builder.runs.run import Run
from site_builder.runs.studies import plain_task


def hulls(layout: Layout, run: Run) -> Drawing:
    task = plain_task(run)
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, task, view_for(task, with_origin=False)), Column(side)
    marks: list[Mark] = plane.backdrop()
    for label, colour, _ in CLASSES:
        outline = hull(plane.spots(task.seen[task.points.labels == label]))
        marks += [Area([outline], colour, 0.13), Lines([[*outline, outline[0]]], colour, 2)]
    marks += plane.dots()
    if task.separable:
        heading, reason = "The hulls stay apart", "So a straight line fits between them."
        notes.heading(heading)
        if widest := widest_line(task.examples):
            marks.append(plane.line(widest.weights))
            notes.key(line_swatch("line"), "the widest line")
    else:
        heading = "The hulls overlap"
        reason = "A line that worked would have this spot on both of its sides."
        spot = plane.at(*shared_point(task.examples, task.geometry.solution.witness))
        marks += [Dots([spot], "ink", 5), Dots([spot], "ring", 16, "ring")]
        notes.heading(heading)
        notes.key(dot_swatch("ring", "ring", 11), "a spot inside both")
    notes.space()
    notes.text(reason)
    alt = f"{cast(run)}, each class wrapped in its hull. {heading}. {reason}"
    return Drawing(alt, marks + notes.beside(plane.box))
