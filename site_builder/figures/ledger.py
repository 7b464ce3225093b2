"""w as the signed sum of the mistakes; then the same run without the points never wrong."""

import numpy as np

from site_builder.data.points import Floats, Indices
from site_builder.learners.perceptron import Perceptron, perceptrons
from site_builder.plot.axes import Axis, Chart, even_steps
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import ALSO, AT, VIEW, Window, check_moment, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Arrow, Box, Dots, Lines, Mark, Text, callout
from site_builder.plot.plane import Plane, plane_in
from site_builder.plot.scatter import scatter, thinned
from site_builder.plot.text import Column, fit
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.view import widened
from site_builder.plot.weight_space import tip_to_tail
from site_builder.runs.report import if_stopped
from site_builder.runs.studies import replay_of_mistakes, variant
from site_builder.words.sentences import say

MOST_STEPS = 40
MOST_DOTS = 400  # They stand in every frame.


@kind(
    say("figures.ledger.about"),
    shows=["points", "run"],
    needs=["two columns", "two classes", "perceptron"],
    only={"start": ["zero"], "rule": perceptrons(answers_apart=False)},
    options=ALSO | VIEW | AT,
    controls="player",
    page=(896, 400),
    phone=(336, 560),
)
def ledger(
    layout: Layout, given: Perceptron, view: Window | None = None, at: int | None = None
) -> Drawing:
    run = variant(given)
    main, side = layout.panels(52, 48) if layout.wide else layout.panels(53, 47)
    held = widened(run, run.seen, range(run.corrections + 1))
    plane = plane_in(main, run, view, with_origin=True, legend=True, spots=held)
    height = 110 if layout.roomy else 70 if layout.on_page and run.converged else 90
    words = side._replace(bottom=side.top + height)
    chain = tips_in(side._replace(top=words.bottom), run.states.vectors)
    still = check_moment(at, run.corrections)
    steps = sorted({*even_steps(run.corrections, MOST_STEPS + 1), still})
    replay, spots = replay_of_mistakes(run), plane.places
    times_wrong = np.bincount(run.corrected, minlength=len(spots))
    culprits = np.flatnonzero(times_wrong)
    seen = culprits[plane.in_view[culprits]]
    drawn = seen[thinned(spots[seen], plane.classes[seen], MOST_DOTS)]

    signs = say(f"figures.ledger.{'signs' if run.eta == 1 else 'scaled'}", eta=run.eta)
    some = say("figures.ledger.some", drawn=len(drawn), points=len(culprits))
    corner = plane.box.right - 8, plane.box.top + 16
    omission = Text(corner, fit(some, TEXT, plane.box.width - 16), align=1, halo=True)

    def kept(step: int) -> list[Mark]:
        if step == len(steps):
            target = plane.line(run.answer, "muted", 2, dashed=True)
            cover = Box(0, main.top, main.right + 16, main.bottom + 8)
            return [Area([cover.corners], "paper"), *plane.backdrop(), target]
        if not 0 < step < len(steps):
            return []
        first, last = steps[step - 1], steps[step]
        if run.corrections > 3 * MOST_STEPS:
            return [Lines([chain[first + np.array(even_steps(last - first, 100))]], "faint")]
        return tip_to_tail(chain[first : last + 1], plane.classes[run.corrected[first:last]])

    def shown(frame: Frame) -> list[Mark]:
        again, step = frame.step >= len(steps), steps[frame.step % len(steps)]
        counts = times_wrong if again else np.bincount(run.corrected[:step], minlength=len(spots))
        marks = sized_dots(plane, drawn, counts[drawn], times_wrong.max())
        marks.append(plane.line((replay if again else run.states)[step]))
        origin, (x, y) = tuple(chain[0]), chain[step]
        marks.append(Arrow(origin, (x, y), "ink", 4))
        notes = Column(words)
        if again:
            same = f"same.{run.boundary}" if step == run.corrections else "same_mistakes"
            notes.write(say("figures.ledger.again", count=len(culprits)), "ink", 24, bold=True)
            notes.text(say(f"figures.ledger.{same}"))
        else:
            notes.write(say("figures.ledger.sum", count=step), "ink", 24, bold=True)
            cut_short = step == run.corrections and not run.converged
            notes.text(say("runs.stopped") if cut_short else signs)
        if len(drawn) < len(culprits):
            marks.append(omission)
        label = callout((x, y - 20), "w", size=24)
        return [*marks, *notes.marks, *([label] if step else [])]

    blanks = {"sum": say("figures.ledger.sum", count=run.corrections), "signs": signs}
    alt = say("figures.ledger.alt", culprits=len(culprits), points=run.points, **blanks)
    alt += if_stopped(run)
    backdrop = [*plane.backdrop(), *plane.omission(), Dots(chain[:1], "ink", 5)]
    for name, ever_wrong in (("culprits", True), ("bystanders", False)):
        rows = plane.drawn[(times_wrong[plane.drawn] > 0) == ever_wrong]
        backdrop += scatter(spots[rows], plane.classes[rows], 0.7 * plane.radius, "faint", name)
    timeline, poster = Timeline(2 * len(steps), fps=4), steps.index(still)
    return Drawing(alt, backdrop, (), timeline, kept, shown, poster, plane=plane)


def tips_in(box: Box, history: Floats) -> Floats:
    """Each w's tip, on equal scales that fill the box."""
    low, high = history[:, :2].min(axis=0), history[:, :2].max(axis=0)
    room = np.array([box.width - 40, box.height - 60])
    reach = (((high - low) / room).max() or 1) * np.array([box.width, box.height]) / 2
    x, y = (Axis(c - r, c + r, []) for c, r in zip((low + high) / 2, reach, strict=True))
    return Chart(box, x, y).place(history[:, 0], history[:, 1])


def sized_dots(plane: Plane, rows: Indices, counts: Indices, most: int) -> list[Mark]:
    """Area in proportion to the times wrong, the largest underneath."""
    unit = min(1.15 * plane.radius, 24 / most**0.5)
    radii = np.maximum(min(5, unit), (2 * unit * np.sqrt(counts)).round() / 2) * (counts > 0)
    marks: list[Mark] = []
    for radius in np.unique(radii[radii > 0])[::-1].tolist():
        alike = rows[radii == radius]
        marks += scatter(plane.places[alike], plane.classes[alike], radius, name="culprits")
    return marks
