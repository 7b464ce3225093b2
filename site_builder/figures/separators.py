"""Where many shuffles end, beside the widest line."""

from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Drawing, Mark
from site_builder.drawing.plane import Plane, view_for
from site_builder.drawing.text import Column, line_swatch
from site_builder.learning.hulls import widest_line
from site_builder.runs.facts import closest
from site_builder.runs.report import shape
from site_builder.runs.run import Run
from site_builder.runs.studies import last_lines
from site_builder.words.numbers import number


def separators(layout: Layout, run: Run) -> Drawing:
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, run, view_for(run, with_origin=False)), Column(side)
    runs, widest = last_lines(run), widest_line(run.examples) if run.separable else None
    marks: list[Mark] = plane.backdrop()
    marks += [plane.line(each.history[-1], width=1.4)._replace(opacity=0.45) for each in runs]
    notes.heading(f"{len(runs)} shuffles, {len({r.history[-1].tobytes() for r in runs})} answers")
    notes.key(line_swatch("line", 1.5), "where a shuffle ends")
    clearances = sorted(closest(each) or 0 for each in runs if each.converged)
    finding = f"None of them separates the points{'' if widest else ': nothing can'}."
    if widest:
        marks.append(plane.line(widest.weights, "ink", 3)._replace(dashed=True))
        notes.key(line_swatch("ink", 3, dashed=True), f"the widest {shape(run)}")
    if widest and clearances:
        least, most = number(clearances[0], 2), number(clearances[-1], 2)
        finding = (
            f"The widest clears every point by {number(widest.margin, 2)}. "
            f"The perceptron leaves {least} to {most}."
        )
    notes.space()
    notes.text(finding)
    alt = f"The last {shape(run)}s of {len(runs)} shuffles of the same points. {finding}"
    return Drawing(alt, marks + plane.dots() + notes.beside(plane.box))
