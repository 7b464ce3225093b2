"""Every line that a run tried."""

import math

from site_builder.animation.hidden_units import unit_lines
from site_builder.animation.strip import strip
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import Run
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import ALSO, MOMENTS, VIEW, Window, check_moment, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Mark
from site_builder.plot.parts import ON_POINTS, Parts, grown, part_options
from site_builder.plot.plane import labels_on, plane_in
from site_builder.plot.view import widened
from site_builder.runs.report import outcome, story
from site_builder.theme import text_colour
from site_builder.words.sentences import say

# More than these merge into a flat wash. The figure says when some are left out.
MOST = {"line": 1000, "curve": 400}
FEW = 24  # Of boundaries that are traced on a grid.


@kind(
    say("figures.trails.about"),
    shows=["points", "run"],
    needs=["run", "two columns"],
    options=ALSO
    | VIEW
    | MOMENTS
    | part_options("regions", "widest", "trails", "arrow", "units", *ON_POINTS),
    page=(672, 440),
    phone=(336, 420),
)
def trails(
    layout: Layout,
    given: Run,
    view: Window | None = None,
    at: int | tuple[int, ...] | None = None,
    show: tuple[str, ...] = (),
    hide: tuple[str, ...] = (),
) -> Drawing:
    simple, one_border = given.has_line, not given.data.many
    usual = ["regions"] * (not simple) + ["trails"] * (one_border and not given.keeps_counts)
    parts = Parts(given, show, hide, usual)
    run = parts.run
    if isinstance(at, tuple):
        return strip(layout, parts, at, view)
    end = check_moment(at, run.corrections)
    # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
    every = math.ceil((end + 1) / (MOST[run.boundary] if simple else FEW)) | 1
    tried = [run.states[count] for count in range(0, end, every) if "trails" in parts]
    moment = say("figures.trails.outcome", verdict=run.verdict(), count=run.passes)
    moment = moment if run.passes else outcome(run)
    if end < run.corrections:
        key = "figures.trails.so_far" if run.unit == "correction" else "figures.trails.so_far_steps"
        moment = say(key, at=end, corrections=run.corrections)
    notes = [moment, say("figures.trails.some", every=every) if every > 1 and tried else ""]
    if isinstance(run, Perceptron) and simple and "trails" in parts:
        count = end + int(run.task.first_weights.any())  # A start is a line too, unless it is zero.
        notes.insert(0, say(f"figures.trails.tried.{run.boundary}", count=count))
    elif not run.passes and not run.corrections and run.title:
        notes.insert(0, run.title)
    told = parts.told(end)
    if "fresh" in parts:  # Then that is the finding.
        notes = [told[0].rstrip("."), *told[1:], *notes[-1:], moment * (end < run.corrections)]
    words = layout.headline(*notes, *([] if "fresh" in parts else told))
    # The view is the whole run's, so that stills of several moments can be compared.
    spots = widened(run, parts.spots, range(run.corrections + 1) if "trails" in parts else [end])
    plane = plane_in(words.rest, run, view, with_origin=True, spots=spots)
    state = run.answers[end]
    opacity = max(0.12, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = [*words.marks, *plane.backdrop()]
    marks += boundaries.tints(plane, state) if "regions" in parts else []
    marks += boundaries.margin_band(plane, state) if run.band else []
    marks += [plane.line(s, width=1.1, opacity=opacity, name="trails") for s in tried]
    colour = "ink" if len(tried) > 200 else "line"
    last = plane.line(state, colour, name="last")
    units, tags = unit_lines(plane, state) if "units" in parts else ([], [])
    front = [*parts.under(plane), *units, last, *plane.dots(), *grown(plane, end), *tags]
    front += parts.at(plane, end)
    front += plane.arrow(state) if "arrow" in parts else []
    front += parts.over(plane, front)
    front += [] if last.paths else boundaries.pointer(plane, boundaries.way_to(plane, state), front)
    labels = labels_on(plane, front)
    name = say(f"figures.trails.last.{run.boundary}")
    if run.answers_apart:
        name = say(f"figures.trails.answer.{run.options.rule}")
    if (run.corrections and one_border) or simple:
        labels.name_line(last, name, text_colour(colour))
    alt = say(f"figures.trails.alt.{run.boundary}") if tried or simple else ""
    alt += f" {story(run) if end == run.corrections else moment}"
    return Drawing(" ".join([alt.strip(), *told]), marks + front + labels.marks, plane=plane)
