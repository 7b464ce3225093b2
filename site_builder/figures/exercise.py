"""The reader works a run by hand. Its still is a worksheet, which knows nothing of the run.

In the page, templates/js/controls/exercise.js shows the plane alone, and asks the questions.
"""

from collections.abc import Sequence
from itertools import accumulate, islice
from typing import Any

import numpy as np

from site_builder import limits
from site_builder.advice import setting
from site_builder.errors import UserError
from site_builder.figures.steps import grid, widths_of
from site_builder.geometry.boundary import view_of
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.run import COLOURS
from site_builder.plot import boundaries
from site_builder.plot.drawing import Drawing, Swing
from site_builder.plot.kinds import VIEW, Window, kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import LINE, STYLES, TEXT, Box, Dots, Lines, Mark, Text
from site_builder.plot.parts import numbers
from site_builder.plot.plane import Plane
from site_builder.plot.text import fit, paragraph, wrap
from site_builder.plot.timeline import Frame, Timeline
from site_builder.plot.typeface import text_width
from site_builder.plot.view import view_for
from site_builder.runs.report import outcome
from site_builder.runs.steps import Row, count_of, ends_of_passes, looks
from site_builder.runs.working import Working, conventions, leeway, rule_of
from site_builder.values import Option
from site_builder.words.catalogue import spoken
from site_builder.words.numbers import mark
from site_builder.words.sentences import say

OPTIONS = {"answers": Option("choice", say("exercise.answers"), choices=("shown", "hidden"))}
GAP = 28
ROOM_TO_WRITE = 42  # The height of a blank row.
BY_CHANCE = "shuffled", "mistakes"


@kind(
    say("exercise.about"),
    shows=["points", "run"],
    needs=["perceptron", "two columns", "two classes"],
    options=OPTIONS | VIEW,
    controls="exercise",
    page=(896, 448),
    phone=(336, 880),
    beside=(532, 700),
)
def exercise(
    layout: Layout, run: Perceptron, answers: str = "shown", view: Window | None = None
) -> Drawing:
    check_length(run, answers)
    working = Working(run)
    listed = list_of_points(working)
    task = task_of(working)
    square, points_box, rows_box, task_box = places_in(layout, listed, task)
    corners = run.seen.min(axis=0).tolist(), run.seen.max(axis=0).tolist()
    seen = view_for(run, view) if view else view_of(*corners, square=True, with_origin=True)
    plane = Plane(square, run, seen, legend=run.task.data.classes != COLOURS, as_seen=True)
    ring = Dots(plane.places[plane.in_view], "ring", plane.radius + 7, "ring", name="ring")
    sheet: list[Mark] = [*table(points_box, listed, ROOM_TO_WRITE), *blank_rows(rows_box, working)]
    sheet += written(task_box, task)
    each = (f"{working.about(point)}." for point in range(run.points))
    alt = " ".join([say("exercise.alt", count=run.points), *each, task])
    points = [*plane.dots(), *numbers(plane, [ring])]
    if answers == "hidden":
        return Drawing(alt, [*plane.backdrop(), *sheet], points)

    def shown(frame: Frame) -> list[Mark]:
        """The worksheet, and then each state."""
        if not frame.step:
            return [*sheet, *points]
        state = run.states[frame.step - 1]
        marks = boundaries.margin_band(plane, state) if run.band else []
        marks += [*boundaries.tints(plane, state), plane.line(state, name="line")]
        theirs = plane.line(state, "muted", 2.4)._replace(paths=[], dashed=True, name="theirs")
        return [*marks, theirs, *plane.arrow(state, 0.4), *points, ring._replace(at=[])]

    counts = [0, *range(run.corrections + 1)]
    places = np.where(plane.in_view[:, None], plane.places.round(1), -layout.width)
    return Drawing(
        alt,
        plane.backdrop(),
        timeline=Timeline(len(counts), 1),
        shown=shown,
        poster=0,
        live={"places": places, **questions(working)},
        counts=counts,
        swing=Swing(run.states.vectors[counts].tolist(), run.options.features, seen, plane.box),
        cropped=max(square.right, square.bottom) + square.left,
    )


def check_length(run: Perceptron, answers: str) -> None:
    if run.points > limits.POINTS_BY_HAND:
        raise UserError(
            f'"exercise" takes at most {limits.POINTS_BY_HAND} points, and these are '
            f'{run.points:,}. Use fewer, or show their run with "steps" or "animation".'
        )
    if answers == "hidden" and run.options.order in BY_CHANCE:
        raise UserError(
            f'"exercise" with hidden answers needs an order that a student can follow, and '
            f'"{run.options.order}" is by chance. Give the scenario {setting(order="file")}.'
        )
    if answers != "hidden" and (count := count_of(run, "look")) > limits.LOOKS_BY_HAND:
        ends = ends_of_passes(run, range(min(run.passes, limits.LOOKS_BY_HAND)))
        passes = max(1, sum(int(end.looks) <= limits.LOOKS_BY_HAND for end in ends))
        raise UserError(
            f'"exercise" takes at most {limits.LOOKS_BY_HAND} looks at a point, and this run has '
            f"{count:,}, too many to do by hand. Stop it sooner with {setting(passes=passes)}."
        )


def questions(working: Working) -> dict[str, Any]:
    """Every answer, in numbers and in words, so that the page works out nothing."""
    run = working.run
    weights = [working.weights(count) for count in range(run.corrections + 1)]
    words = spoken().section("exercise").items()
    return {
        "names": working.names,
        "weights": weights,
        "spelled": [[*map(working.spelled, each)] for each in weights],
        "leeway": leeway(run, np.array(weights)),
        "points": [working.about(point) for point in range(run.points)],
        "colours": [STYLES[each][0] for each in run.data.class_of],
        "looks": [
            {
                "pass": look.pass_number,
                "point": look.point,
                "before": look.corrections - look.corrected,
                "score": working.score(look),
                "verdict": working.verdict(look),
                "sums": working.correction(look) if look.corrected else None,
            }
            for look in looks(run, range(limits.LOOKS_BY_HAND))
        ],
        "words": {key.rpartition(".")[2]: text for key, text in words if "exercise.live." in key}
        | {
            "conventions": conventions(run),
            "rule": rule_of(run),
            "outcome": f"{outcome(run)} {run.about_answer()}".strip(),
        },
    }


def order_of(run: Perceptron) -> str:
    name = run.options.order
    if name in ("file", "restart"):
        return say(f"exercise.order.{name}")
    orders = [*islice(run.task.orders(), 1)]
    if name in BY_CHANCE:
        orders = [points for _, points, _ in run.visits()]
    listed = " | ".join(" ".join(str(point + 1) for point in each) for each in orders)
    return say(f"exercise.order.{'listed' if name in BY_CHANCE else 'cycle'}", points=listed)


def start_of(working: Working) -> list[str]:
    return [*map(working.spelled, working.run.task.first_weights[: len(working.names)].tolist())]


def task_of(working: Working) -> str:
    run = working.run
    told = [order_of(run), conventions(run), rule_of(run)]
    if run.task.first_weights.any():
        weights = map("{} = {}".format, working.names, start_of(working))
        told.insert(0, say("exercise.start", weights=mark("separator").join(weights)))
    if run.options.passes:
        told.append(say("exercise.stop", count=run.options.passes))
    return " ".join(told)


def places_in(layout: Layout, listed: Sequence[Row], text: str) -> tuple[Box, Box, Box, Box]:
    """For the plane, which is a square in the first corner, the points, the rows and the task."""
    box = layout.box
    needed = sum(widths_of(listed)) * TEXT
    wide = layout.wide and box.width > 900
    side = min(0.78 * box.height, 0.39 * box.width) if wide else min(box.width, 0.38 * box.height)
    square = Box(box.left, box.top, box.left + side, box.top + side)
    beside, below = box._replace(left=square.right + GAP), box._replace(top=square.bottom + GAP / 2)
    if wide:
        middle = beside.left + min(max(needed, 0.36 * beside.width), 0.55 * beside.width)
        table = beside._replace(right=middle, bottom=square.bottom)
        return square, table, beside._replace(left=middle + GAP), below._replace(right=middle)
    table = beside._replace(bottom=square.bottom)
    if beside.width < needed:
        table = below._replace(bottom=below.top + min(len(listed) * 1.5 * TEXT, below.height / 2))
    task = below._replace(top=table.bottom + GAP / 2)
    lines = min(len(wrap(text, TEXT, task.width)), (task.height - 2 * ROOM_TO_WRITE) // LINE)
    task = task._replace(bottom=task.top + max(5, lines) * LINE)
    return square, table, below._replace(top=task.bottom), task


def written(box: Box, text: str) -> list[Text]:
    lines, most = wrap(text, TEXT, box.width), max(1, int(box.height / LINE + 0.01))
    lines[most - 1 :] = [fit(" ".join(lines[most - 1 :]), TEXT, box.width)]
    return paragraph(box.left, box.top, lines)


def table(box: Box, rows: Sequence[Row], pitch: float) -> list[Mark]:
    """As many rows as fit."""
    pitch = max(1.1 * TEXT, min(pitch, box.height / len(rows)))
    if len(rows) > (most := max(2, int(box.height / pitch + 0.01))):
        rows = [*rows[: most - 1], ["…"] * len(rows[0])]
    return grid(box._replace(bottom=box.top + pitch * len(rows)), rows, TEXT)


def list_of_points(working: Working) -> list[Row]:
    run = working.run
    names = (fit(name, TEXT, 3.5 * TEXT, True) for name in run.options.axes or run.column_names)
    rows = [
        [str(point + 1), *map(working.spelled, working.inputs(point)[:2]), working.label(point)]
        for point in range(run.points)
    ]
    return [[say("steps.heading.point"), *names, say("exercise.label")], *rows]


def blank_rows(box: Box, working: Working) -> list[Mark]:
    """They fill their box, however long the run is."""
    start = start_of(working)
    heading = [say("steps.heading.point"), say("steps.heading.score"), *working.names]
    rows = [heading, [say("film.first"), "", *start]]
    if sum(widths_of(rows)) * TEXT > box.width:
        # Only zeros are sure to fit. The task gives any other start.
        rows = [["#", *working.names]] + [["", *start]] * (not working.run.task.first_weights.any())
    # A figure space is as wide as a digit. What is left over is room to write weights in.
    spare = int((box.width / TEXT - sum(widths_of(rows))) / len(start) / text_width("0", 1, True))
    rows[0][-len(start) :] = ["\u2007" * min(2, spare) + name for name in working.names]
    rows += [[""] * len(rows[0])] * (int(box.height / ROOM_TO_WRITE) - len(rows))
    *edges, across = accumulate(widths_of(rows))
    uprights = [[box.at(edge / across, 0), box.at(edge / across, 1)] for edge in edges]
    return [Lines(uprights, "grid", 1.2), *table(box, rows, box.height)]
