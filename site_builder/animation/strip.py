"""The textbook's picture: some moments of a run, side by side on the same axes."""

import math
from collections.abc import Collection, Sequence

from site_builder.animation import arithmetic
from site_builder.animation.scene import Scene
from site_builder.errors import UserError
from site_builder.learners.run import COLOURS, Run
from site_builder.plot.axes import gutters
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import Window, check_moment, strip_columns
from site_builder.plot.layout import Layout
from site_builder.plot.marks import LINE, TEXT, Box, Dots, Mark, Text
from site_builder.plot.parts import Parts
from site_builder.plot.plane import Plane, plane_in
from site_builder.plot.text import LEGEND, fit, legend, legend_rows, paragraph, wrap
from site_builder.plot.typeface import text_width
from site_builder.plot.view import widened
from site_builder.theme import text_colour
from site_builder.words.sentences import say

GAP = 26
SMALLEST = 60  # Of a panel's sides.
MOST_TRAILS = 100
Line = tuple[str, str]  # Its words and its colour.


def strip(layout: Layout, parts: Parts, counts: Sequence[int], view: Window | None) -> Drawing:
    run = parts.run
    check_moment(max(counts), run.corrections)
    spots = widened(run, parts.spots, counts)
    notes = parts.lasting() + [say("plane.strip.key")] * ("wrong" in parts)
    names = (
        [] if run.task.data.classes == COLOURS else legend_rows(run.class_names, layout.box.width)
    )
    under = [line for note in notes for line in wrap(note, TEXT, layout.box.width)]
    box = layout.box.inset(top=(LEGEND + 4) * len(names), bottom=LINE * len(under))
    left, bottom = 70.0, 58.0

    def panel_size(columns: int) -> tuple[float, float, float]:
        """Its width, its height, and that of its heading."""
        rows, width = math.ceil(len(counts) / columns), (box.width - left - 6 + GAP) / columns - GAP
        head = LINE * (1 + max(len(facts(parts, count, width)) for count in counts)) + 6
        height = (box.height - bottom + GAP / 2) / rows - GAP / 2 - head
        return width, min(height, 1.2 * width), head

    columns = max(range(1, len(counts) + 1), key=lambda n: min(panel_size(n)[:2]))
    columns = strip_columns(len(counts), layout.size[0]) if layout.on_page else columns
    for _ in range(3):  # The ticks decide the panels' size, and the panels the ticks.
        width, height, head = panel_size(columns)
        if min(width, height) < SMALLEST:
            raise UserError(f"at: {len(counts)} panels do not fit. Give fewer, or a larger size.")
        outer = Box(0, 0, left + width + 6, height + bottom + 10)
        plane = plane_in(outer, run, view, True, spots=spots)
        left, bottom = gutters(plane.x, plane.y)
    rows, pitch = math.ceil(len(counts) / columns), (width + GAP, head + height + GAP / 2)
    x, y = box.left + left, box.top + (box.height - bottom - rows * pitch[1] + GAP / 2) / 2 + head
    marks = legend(names, x, y - head - LEGEND / 2 - 6, box.right)
    planes, told = [], []
    for place, count in enumerate(counts):
        row, column = divmod(place, columns)
        across, down = x + column * pitch[0], y + row * pitch[1]
        at = Box(across, down, across + plane.box.width, down + plane.box.height)
        planes.append(plane.within(at, column == 0, place + columns >= len(counts)))
        lines = facts(parts, count, width)
        marks += heading(run, count, at.inset(top=-head), lines) + panel(planes[-1], parts, count)
        told.append(f"{name_of(run, count)}: {'; '.join(text for text, _ in facts(parts, count))}.")
    foot = y - head + rows * pitch[1] - GAP / 2 + bottom
    marks += paragraph(box.left, foot, under, "muted")
    alt = say("plane.strip.alt", count=len(counts), points=run.points)
    return Drawing(" ".join([alt, *told, *notes]), marks, plane=planes[0], panels=planes[1:])


def panel(plane: Plane, parts: Parts, count: int) -> list[Mark]:
    dots = plane.dots()
    scene = Scene(plane, parts, dots)
    earlier = range(0, count * ("trails" in parts), count // MOST_TRAILS | 1)
    marks = [*parts.under(plane), *(scene.trail(each, len(earlier)) for each in earlier), *dots]
    marks += scene.marks(count, count, count > 0, last=count == parts.run.corrections)
    marks += parts.at(plane, count)
    return [*plane.backdrop(), *marks, *parts.over(plane, marks)]


def name_of(run: Run, count: int) -> str:
    return say(f"plane.strip.{run.unit if count else 'start'}", number=count)


def heading(run: Run, count: int, box: Box, lines: Collection[Line]) -> list[Mark]:
    name, down = fit(name_of(run, count), TEXT, box.width, True), box.top + LINE / 2
    marks: list[Mark] = [Text((box.left, down), name, bold=True)]
    if count and run.corrected is not None:  # This is the key to the ring as well.
        point = say("plane.strip.point", number=int(run.corrected[count - 1]) + 1)
        left = box.right - text_width(point, TEXT)
        if left - 34 > box.left + text_width(name, TEXT, True):
            marks += [
                Dots([(left - 15, down)], "ring", 8, "ring"),
                Text((left, down), point, "muted"),
            ]
    return marks + [
        Text((box.left, down + k * LINE), text, colour) for k, (text, colour) in enumerate(lines, 1)
    ]


def facts(parts: Parts, count: int, width: float = math.inf) -> list[Line]:
    """The weights where they are few, or else how many points are right."""
    run, lines = parts.run, list[Line]()
    for row in arithmetic.rows_of(run, run.answers[count]):
        equations = arithmetic.equations(run, row.values)
        together = say("common.number.separator").join(equations)
        texts = [together] if text_width(together, TEXT) <= width else equations
        lines += [(text, text_colour(row.colour)) for text in texts]
    if len(lines) > 3:
        lines = []
    if "wrong" in parts:
        lines.append((say("plane.strip.wrong", count=run.answers.wrong(count)), "muted"))
    elif parts.fresh or not lines:
        right = run.points - run.answers.wrong(count)
        lines.append((say("plane.strip.right", count=right, points=run.points), "muted"))
    if parts.fresh:
        lines.append((say("plane.strip.fresh", share=parts.accuracies(count)[1]), "muted"))
    return [(line, colour) for text, colour in lines for line in wrap(text, TEXT, width)]
