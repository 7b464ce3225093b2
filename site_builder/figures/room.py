"""Room against effort, and beside it the number of points against effort."""

import math
from collections.abc import Sequence

import numpy as np

from site_builder.drawing.axes import Axis, Chart
from site_builder.drawing.drawing import Drawing
from site_builder.drawing.kind import kind
from site_builder.drawing.labels import Labels, along
from site_builder.drawing.layout import Layout
from site_builder.drawing.marks import Area, Box, Dots, Lines, Mark
from site_builder.drawing.text import panel_heading
from site_builder.learning.points import Floats
from site_builder.runs.rooms import (
    CROWD_ROOM,
    ROOMS,
    TRIALS,
    Effort,
    crowd_study,
    room_study,
    worst_case,
)
from site_builder.runs.task import Task
from site_builder.theme import text_colour
from site_builder.words.numbers import number
from site_builder.words.sentences import say


@kind(
    say("figures.room.about"),
    needs=["two classes"],
    only={
        "rule": ["plain"],
        "bias": [True],
        "ties": ["wrong"],
        "start": ["zero"],
        "order": ["shuffled", "file"],
    },
    page=(840, 350),
    phone=(336, 520),
)
def room(layout: Layout, task: Task) -> Drawing:
    left, right = layout.panels(55, 45)
    by_room, by_count, worst = room_study(task), crowd_study(task), worst_case()
    top = math.ceil(math.log10(max(worst[-1], by_room[-1].bound)))
    powers = [(10**n, number(10**n)) for n in range(top + 1)]
    y = Axis(1, 10**top, powers, say("figures.room.corrections"), log=True)
    rooms = Axis(
        1.15, ROOMS[-1] / 1.15, [(r, fraction(r)) for r in ROOMS], say("figures.room.gap"), True
    )
    counts = list(by_count)
    labels = [(count, number(count)) for count in counts]
    crowds = Axis(counts[0] / 1.2, counts[-1] * 1.2, labels, say("figures.room.points"), log=True)
    chart, marks = panel(left, rooms, y, ROOMS, by_room, say("figures.room.halving"))
    awkward = chart.place(ROOMS, worst)
    marks += series(awkward, "ink", "four")
    marks += names(chart, marks)
    heading = say("figures.room.crowding", gap=fraction(CROWD_ROOM))
    chart, more = panel(right, crowds, y._replace(label=""), counts, [*by_count.values()], heading)
    marks += more + names(chart, more)
    blanks = {
        "runs": TRIALS,
        "few": counts[0],
        "many": counts[-1],
        "bound": by_count[counts[0]].bound,
    }
    for end, place in (("wide", 0), ("narrow", -1)):
        blanks[f"{end}_bound"], blanks[f"{end}_median"] = (
            by_room[place].bound,
            by_room[place].typical,
        )
        blanks[f"{end}_four"] = worst[place]
    alt = say("figures.room.alt", gap=fraction(ROOMS[-1]), **blanks)
    return Drawing(alt, marks)


def panel(
    box: Box, x: Axis, y: Axis, places: Sequence[float], efforts: list[Effort], heading: str
) -> tuple[Chart, list[Mark]]:
    chart = Chart(box.inset(top=44), x, y)
    bound, few, typical, many = (chart.place(places, each) for each in zip(*efforts, strict=True))
    return chart, [
        *chart.frame(),
        panel_heading(box, heading),
        Area([np.vstack([few, many[::-1]])], "line", 0.2, name="typical"),
        *series(bound, "goal", "bound"),
        *series(typical, "line", "typical"),
    ]


def series(spots: Floats, colour: str, name: str) -> list[Mark]:
    return [Lines([spots], colour, 3, name=name), Dots(spots, colour, 5.5, name=name)]


def names(chart: Chart, marks: list[Mark]) -> list[Mark]:
    lines = [mark for mark in marks if isinstance(mark, Lines) and mark.name]
    labels = Labels(chart.box, [mark for mark in marks if mark.name])
    for line in lines:
        colour, words = text_colour(line.colour), say(f"figures.room.{line.name}")
        labels.add(along(line.paths[0], 11)[::-1], words, colour, line.name, gap=14)
    return labels.marks


def fraction(width: float) -> str:
    return "1" if width == 1 else f"1/{round(1 / width)}"
