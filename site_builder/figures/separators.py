"""Where many shuffles end, beside the widest line."""

from collections.abc import Iterator

from site_builder.learners.perceptron import Perceptron
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import ALSO, VIEW, Window, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Mark
from site_builder.plot.plane import labels_on, plane_in
from site_builder.runs.report import widest_name
from site_builder.runs.studies import last_lines
from site_builder.words.numbers import spelling
from site_builder.words.sentences import say


@kind(
    say("figures.separators.about"),
    shows=["points", "run"],
    needs=["run", "two columns", "two classes", "perceptron"],
    only={"order": ["shuffled", "file"]},
    options=ALSO | VIEW,
    page=(672, 390),
    phone=(336, 400),
)
def separators(layout: Layout, run: Perceptron, view: Window | None = None) -> Drawing:
    runs, widest = last_lines(run), run.widest_line
    findings = [*room_left(run, runs, widest.margin)] if widest else [f"{run.obstacle()}."]
    if run.separable and not widest:
        findings = [say("figures.separators.alone")]
    answers = len({each.answer.vector.tobytes() for each in runs})
    heading = say("figures.separators.heading", shuffles=len(runs), count=answers)
    words = layout.headline(heading, *findings)
    plane = plane_in(words.rest, run, view)
    ends = [plane.line(each.answer, width=1.4, opacity=0.45, name="ends") for each in runs]
    marks: list[Mark] = [*ends]
    dots = plane.dots()
    labels = labels_on(plane, marks + dots)
    if widest:
        line = boundaries.widest(plane)
        marks.insert(0, line)  # Or it would hide the runs that come near it.
        labels.name_line(line, widest_name(run), "goal")
    labels.name_line(ends[0], say("figures.separators.end"), "line-text")
    alt = say(
        f"figures.separators.alt.{run.boundary}", shuffles=len(runs), finding=" ".join(findings)
    )
    return Drawing(
        alt, [*words.marks, *plane.backdrop(), *marks, *dots, *labels.marks], plane=plane
    )


def room_left(run: Perceptron, runs: list[Perceptron], widest: float) -> Iterator[str]:
    ended = [each for each in runs if each.converged]
    if stopped := len(runs) - len(ended):
        yield say("figures.separators.stopped", count=stopped)
    if not ended:
        return
    if wrong := sum(each.wrong > 0 for each in ended):  # As an average can, after a clean pass.
        yield say("figures.separators.wrong", count=wrong)
    gaps = [0 if each.wrong else each.closest or 0 for each in ended]
    best, least, most = map(spelling([widest]), (widest, min(gaps), max(gaps)))
    yield say("figures.separators.clearance", widest=best, least=least, most=most)
    if run.options.standardize or run.boundary == "curve":
        yield say("figures.separators.as_seen")
