"""The points alone."""

from site_builder.drawing.annotated import finding, labels_on, plane_under
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.layout import Layout
from site_builder.runs.report import cast
from site_builder.runs.studies import plain_task
from site_builder.runs.task import Task
from site_builder.words.sentences import say


@kind(say("figures.points.about"), needs=["two columns", "two classes"], page=(672, 390))
def points(layout: Layout, task: Task) -> Drawing:
    fate = say(f"figures.points.{'separable' if plain_task(task).separable else 'inseparable'}")
    count = say("figures.points.heading", count=task.points)
    words = finding(layout, count, say("figures.points.labels", **cast(task)), fate)
    plane = plane_under(words, task)
    dots = plane.dots()
    marks = [*words.marks, *plane.backdrop(), *dots, *labels_on(plane, dots).marks]
    return Drawing(say("figures.points.alt", fate=fate, **cast(task)), marks)
