"""Where many shuffles end, beside the widest line."""

from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Mark
from site_builder.drawing.plane import Plane, view_for
from site_builder.drawing.text import Column, line_swatch
from site_builder.learning.states import State
from site_builder.runs.report import shape
from site_builder.runs.run import Run
from site_builder.runs.studies import last_lines
from site_builder.words.numbers import number
from site_builder.words.sentences import say


@kind(say("figures.separators.about"), needs=["run", "two columns", "two classes"])
def separators(layout: Layout, run: Run) -> Drawing:
    main, side = layout.plane_and_side()
    plane, notes = Plane(main, run, view_for(run, with_origin=False)), Column(side)
    runs, widest = last_lines(run), run.widest_line
    marks: list[Mark] = plane.backdrop()
    marks += [plane.line(each.answer, width=1.4)._replace(opacity=0.45) for each in runs]
    answers = len({each.answer.vector.tobytes() for each in runs})
    notes.heading(say("figures.separators.heading", shuffles=len(runs), answers=answers))
    notes.key(line_swatch("line", 1.5), say("figures.separators.end"))
    clearances = sorted(each.closest or 0 for each in runs if each.converged)
    findings = [] if widest else [say("figures.separators.none_can")]
    if widest:
        marks.append(plane.line(State(widest.weights), "ink", 3)._replace(dashed=True))
        notes.key(line_swatch("ink", 3, True), say(f"figures.separators.widest.{shape(run)}"))
    if widest and clearances:
        best, least, most = (
            number(gap, 2) for gap in (widest.margin, clearances[0], clearances[-1])
        )
        findings.append(say("figures.separators.clearance", widest=best, least=least, most=most))
    if widest and (stopped := len(runs) - len(clearances)):
        findings.insert(0, say("figures.separators.stopped", stopped=stopped))
    finding = " ".join(findings)
    notes.space()
    notes.text(finding)
    alt = say(f"figures.separators.alt.{shape(run)}", shuffles=len(runs), finding=finding)
    return Drawing(alt, marks + plane.dots() + notes.beside(plane.box))
