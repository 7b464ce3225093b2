"""The points alone. They may be a homework, so nothing is said of what a line can do."""

from site_builder.learners.run import Run
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import ALSO, VIEW, Window, kind
from site_builder.plot.layout import Layout
from site_builder.plot.parts import Parts, part_options
from site_builder.plot.plane import labels_on, plane_in
from site_builder.runs.report import cast
from site_builder.runs.studies import plain_points
from site_builder.words.sentences import say


@kind(
    say("figures.points.about"),
    shows=["points"],
    needs=["two columns"],
    options=ALSO | VIEW | part_options("widest", "support", "numbered"),
    page=(672, 440),
)
def points(
    layout: Layout,
    given: Run,
    view: Window | None = None,
    show: tuple[str, ...] = (),
    hide: tuple[str, ...] = (),
) -> Drawing:
    run = plain_points(given)
    who = say("figures.points.labels", **cast(run))
    if run.data.many:
        each = zip(run.counts, run.class_names, strict=True)
        who = " ".join(say("figures.points.class", points=n, name=name) for n, name in each)
    parts = Parts(run, show, hide)
    alt = say("figures.points.alt", who=who, **cast(run))
    if told := parts.told(0):
        words = layout.headline(told[0].rstrip("."), say("plane.support.ringed"))
    else:
        words = layout.headline(say("figures.points.heading", count=run.points), who)
    plane = plane_in(words.rest, run, view)
    marks = [*parts.under(plane), *plane.dots()]
    marks += parts.over(plane, marks)
    marks += labels_on(plane, marks).marks
    return Drawing(" ".join([alt, *told]), [*words.marks, *plane.backdrop(), *marks], plane=plane)
