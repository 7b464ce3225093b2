"""Every line that a run tried."""

import math

from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import AT, VIEW, check_moment, chosen, kind, part_options
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Mark
from site_builder.plot.plane import Window, finding, labels_on, name_line, plane_in
from site_builder.runs.report import shape, story, verdict
from site_builder.runs.run import Run
from site_builder.theme import text_colour
from site_builder.words.sentences import say

# More than these merge into a flat wash. The figure says when some are left out.
MOST = {"line": 1000, "curve": 400}


@kind(
    say("figures.trails.about"),
    shows=["points", "run"],
    needs=["run", "two columns", "two classes"],
    options=VIEW | AT | part_options("regions", "widest", "trails", "arrow"),
    page=(672, 372),
    phone=(336, 380),
)
def trails(
    layout: Layout,
    run: Run,
    view: Window | None = None,
    at: int | None = None,
    show: tuple[str, ...] = (),
    hide: tuple[str, ...] = (),
) -> Drawing:
    end, parts = check_moment(at, run.corrections), chosen(["trails"], show, hide)
    # Odd, because the bias is odd and even by turns, and so an even stride would miss half.
    every = math.ceil((end + 1) / MOST[shape(run)]) | 1
    tried = [run.states[count] for count in range(0, end, every) if "trails" in parts]
    moment = say("figures.trails.outcome", verdict=verdict(run), count=run.passes)
    if end < run.corrections:
        moment = say("figures.trails.so_far", at=end, corrections=run.corrections)
    words = finding(
        layout,
        say(f"figures.trails.tried.{shape(run)}", count=end),
        moment,
        say("figures.trails.some", every=every) if every > 1 else "",
    )
    plane, state = plane_in(words.rest, run, view, with_origin=True), run.answers[end]
    opacity = max(0.12, min(0.4, 2.6 / math.sqrt(len(tried) + 1)))
    marks: list[Mark] = [*words.marks, *plane.backdrop()]
    marks += boundaries.tints(plane, state) if "regions" in parts else []
    marks += boundaries.margin_band(plane, state) if run.band else []
    marks += [plane.line(s, width=1.1)._replace(opacity=opacity, name="trails") for s in tried]
    colour = "ink" if len(tried) > 200 else "line"
    last = plane.line(state, colour)._replace(name="last")
    front = [*([boundaries.widest(plane)] if "widest" in parts else []), last, *plane.dots()]
    front += plane.arrow(state) if "arrow" in parts else []
    labels = labels_on(plane, front)
    name = say(f"figures.trails.last.{shape(run)}")
    if run.answers_apart:
        name = say(f"figures.trails.answer.{run.options.rule}")
    name_line(labels, last, name, text_colour(colour))
    alt = say(f"figures.trails.alt.{shape(run)}")
    return Drawing(
        f"{alt} {story(run) if end == run.corrections else moment}", marks + front + labels.marks
    )
