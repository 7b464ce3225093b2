"""w as the signed sum of the mistakes; then the same run without the points never wrong."""

from itertools import pairwise

import numpy as np

from site_builder.drawing.axes import Axis, Chart, even_steps
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Arrow, Box, Dots, Drawing, Lines, Mark, Text
from site_builder.drawing.plane import CLASSES, Plane
from site_builder.drawing.text import Column
from site_builder.learning.points import Floats, Indices
from site_builder.runs.run import Run
from site_builder.runs.studies import replay_of_mistakes, variant
from site_builder.words.numbers import counted

MOST_STEPS = 40


def ledger(layout: Layout, given: Run) -> Drawing:
    run = variant(given, start="zero")
    main, side = layout.panels(52, 48) if layout.wide else layout.panels(58, 42)
    plane = Plane(main, run)
    words = side._replace(bottom=side.top + (110 if layout.roomy else 90))
    chain = weight_space(side._replace(top=words.bottom), run.history)
    steps = even_steps(run.corrections, MOST_STEPS + 1)
    replay, spots = replay_of_mistakes(run), plane.spots(run.seen)
    times_wrong = np.bincount(run.corrected, minlength=len(spots))
    culprits = int(np.count_nonzero(times_wrong))

    def kept(frame: int) -> list[Mark]:
        if frame == len(steps):
            target = plane.line(run.history[-1], "muted", 2)._replace(dashed=True)
            cover = Box(0, main.top, main.right + 16, main.bottom + 8)
            return [Area([cover.corners], "paper"), *plane.backdrop(), target]
        if not 0 < frame < len(steps):
            return []
        first, last = steps[frame - 1], steps[frame]
        if run.corrections > 3 * MOST_STEPS:
            return [Lines([chain[first : last + 1]], "faint")]
        links = pairwise(map(tuple, chain[first : last + 1].tolist()))
        labels = run.points.labels[run.corrected[first:last]]
        return [
            Arrow(*link, CLASSES[int(y > 0)][1], 2) for link, y in zip(links, labels, strict=True)
        ]

    def shown(frame: int) -> list[Mark]:
        again, step = frame >= len(steps), steps[frame % len(steps)]
        counts = times_wrong if again else np.bincount(run.corrected[:step], minlength=len(spots))
        marks = sized_dots(plane, spots, counts, times_wrong.max())
        marks.append(plane.line((replay if again else run.history)[step]))
        origin, (x, y) = tuple(chain[0]), chain[step]
        marks.append(Arrow(origin, (x, y), "ink", 4))
        notes = Column(words)
        if again:
            notes.write(f"Again, with only {counted(culprits, 'point')}", "ink", 24, bold=True)
            notes.text("The same line." if step == run.corrections else "The same mistakes…")
        else:
            notes.write(f"w is the sum of {counted(step, 'mistake')}", "ink", 24, bold=True)
            notes.text("Pink ones are added and violet ones subtracted, tip to tail.")
        label = Text((x, y - 20), "w", size=24, align=0.5, bold=True, halo=True)
        return [*marks, *notes.marks, *([label] if step else [])]

    alt = (
        f"The {run.corrections:,} mistakes, tip to tail, add up to w. They come from {culprits:,} "
        f"of the {len(spots):,} points; a replay on those alone ends on the same line."
    )
    backdrop = [*plane.backdrop(), *plane.dots("grid"), Dots(chain[:1], "ink", 5)]
    return Drawing(alt, backdrop, (), 2 * len(steps), kept, shown, poster=len(steps) - 1)


def weight_space(box: Box, history: Floats) -> Floats:
    """Each w's tip, on equal scales that fill the box."""
    low, high = history[:, :2].min(axis=0), history[:, :2].max(axis=0)
    room = np.array([box.width - 40, box.height - 60])
    reach = (((high - low) / room).max() or 1) * np.array([box.width, box.height]) / 2
    x, y = (Axis(c - r, c + r, []) for c, r in zip((low + high) / 2, reach, strict=True))
    return Chart(box, x, y).place(history[:, 0], history[:, 1])


def sized_dots(plane: Plane, spots: Floats, counts: Indices, most: int) -> list[Mark]:
    """Area in proportion to the times wrong, the largest underneath."""
    unit = min(plane.radius, 24 / most**0.5)
    radii = np.maximum(2.5, (2 * unit * np.sqrt(counts)).round() / 2) * (counts > 0)
    return [
        Dots(spots[chosen], colour, radius, shape)
        for radius in np.unique(radii[radii > 0])[::-1].tolist()
        for label, colour, shape in CLASSES
        if (chosen := (radii == radius) & (plane.task.points.labels == label)).any()
    ]
