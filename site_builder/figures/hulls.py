"""Why no line exists: the classes' hulls, and a point that lies in both."""

from site_builder.geometry.hulls import hull, shared_point
from site_builder.learners.run import Run
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import ALSO, VIEW, Window, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import STYLES, Area, Dots, Lines, Mark
from site_builder.plot.plane import labels_on, plane_in
from site_builder.runs.report import cast
from site_builder.runs.studies import plain_points
from site_builder.words.sentences import say


@kind(
    say("figures.hulls.about"),
    shows=["points"],
    needs=["two columns", "two classes"],
    options=ALSO | VIEW,
    page=(672, 390),
    phone=(336, 400),
)
def hulls(layout: Layout, given: Run, view: Window | None = None) -> Drawing:
    run = plain_points(given)
    fate = "apart" if run.separable else "overlap"
    fate = fate if all(run.counts) else "alone"
    heading, reason = say(f"figures.hulls.{fate}.heading"), say(f"figures.hulls.{fate}.reason")
    words = layout.headline(heading, reason)
    plane = plane_in(words.rest, run, view)
    marks: list[Mark] = []
    for place, (colour, _) in enumerate(STYLES[:2]):
        outline, name = hull(plane.places[plane.classes == place]), f"{colour}-hull"
        if not outline:
            continue
        marks.append(Area([outline], colour, 0.13, plane.box, name))
        marks.append(Lines([[*outline, outline[0]]], colour, 2, clip=plane.box, name=name))
    dots = plane.dots()
    labels = labels_on(plane, marks + dots)
    if run.widest_line:
        widest = boundaries.widest(plane)
        marks.append(widest)
        labels.avoid(widest)
        labels.name_line(widest, say("figures.hulls.widest"), "goal")
    elif not run.separable:
        spot = plane.at(*shared_point(run.seen, run.data.labels, run.geometry.solution.witness))
        marks += [Dots([spot], "ink", 5, name="spot"), Dots([spot], "ring", 20, "ring", "spot")]
        labels.point_out(spot, say("figures.hulls.spot"), "ring", "spot", clear=20)
    alt = say("figures.hulls.alt", heading=heading, reason=reason, **cast(run))
    return Drawing(
        alt, [*words.marks, *plane.backdrop(), *marks, *dots, *labels.marks], plane=plane
    )
