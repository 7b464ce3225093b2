"""Room against effort, and beside it the number of points against effort."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from site_builder.data.generators import generate, generated
from site_builder.data.points import Floats, Points, dot
from site_builder.data.randomness import FIRST, LAYOUT, SECOND, permutations, uniform
from site_builder.geometry.exact import exact_vectors
from site_builder.geometry.hulls import widest_line
from site_builder.learners.perceptron import Perceptron
from site_builder.learners.task import Task
from site_builder.options import GENERATORS, RunOptions
from site_builder.plot.axes import Axis, Chart
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.labels import Labels, along
from site_builder.plot.layout import Layout
from site_builder.plot.marks import Area, Box, Dots, Lines, Mark
from site_builder.plot.text import panel_heading
from site_builder.runs.studies import reshuffled, sample
from site_builder.theme import text_colour
from site_builder.words.numbers import number
from site_builder.words.sentences import say

ROOMS = [1, 1 / 2, 1 / 4, 1 / 8, 1 / 16, 1 / 32]
CROWD_ROOM = 1 / 8
CROWDS = [1, 2, 4, 8, 16]
TRIALS, DRAWS = 36, 9
MOST_POINTS = 160
PENS = {"bound": "goal", "typical": "line", "four": "ink"}


class Effort(NamedTuple):
    """Over many seeds: the highest bound, and the 10th, 50th and 90th percentile of the work."""

    bound: float
    few: float
    typical: float
    many: float


@lru_cache(maxsize=1)
def studies(task: Task) -> tuple[dict[float, Effort], dict[float, Effort]]:
    """By the room, and by the number of points."""
    sets, seed = point_sets(task), task.options.seed
    by_room = {room: effort([slide(room) for slide in sets], seed) for room in ROOMS}
    crowds = [[crowded(slide(CROWD_ROOM), times, seed) for slide in sets] for times in CROWDS]
    return by_room, {len(crowd[0].labels): effort(crowd, seed) for crowd in crowds}


def worst_case() -> list[int]:
    options = RunOptions("four", order="file")
    return [Perceptron(Task(options, generate("four", 4, room, 0))).corrections for room in ROOMS]


def effort(sets: list[Points], seed: int) -> Effort:
    runs = [Perceptron(Task(RunOptions("", seed=seed), points)) for points in sets]
    counts = [each.corrections for run in runs for each in reshuffled(run, TRIALS // len(runs))]
    bound = max(run.bound or 0 for run in runs)
    return Effort(bound, *np.percentile(counts, [10, 50, 90]).tolist())


def point_sets(task: Task) -> list[Callable[[float], Points]]:
    """Where the points are random, several draws of them that have both classes."""
    options, generator = task.options, GENERATORS.get(task.options.points)
    if not (generator and generator.takes_count):
        return [slider(task)]
    few = options._replace(count=min(options.count, MOST_POINTS))
    draws = map(Task(few, generated(few)).reseeded, (n % 2**32 for n in count(options.seed)))
    return [*islice((slider(each) for each in draws if all(each.counts)), DRAWS)]


def slider(task: Task) -> Callable[[float], Points]:
    """Gives what the learner sees, on a plane from −2 to 2, with its classes any room apart."""
    rows = sample(task.data, MOST_POINTS, task.options.seed)
    labels = task.data.labels[rows]
    values = task.exact.floats[rows, :-1] * labels[:, None]
    if (reach := np.abs(values).max()) > 2 or reach < 1:
        values = values - values.mean(axis=0)
        values = values * 2 / (np.abs(values).max() or 1)
    widest = widest_line(exact_vectors(values).times(labels[:, None]))
    if widest is None:  # Part the classes first. Only along the widest line's normal is a gap true.
        values[:, 0] += labels * (overlap(values[:, 0], labels) + CROWD_ROOM) / 2
        widest = widest_line(exact_vectors(values).times(labels[:, None]))
    assert widest
    normal = widest.weights[:-1]
    gap = -overlap(dot(values, normal), labels)
    return lambda room: Points(values + np.outer(labels, normal) * (room - gap) / 2, labels)


def overlap(heights: Floats, labels: Floats) -> float:
    return float(heights[labels < 0].max() - heights[labels > 0].min())


def crowded(points: Points, times: int, seed: int) -> Points:
    """Adds points between others of their class, which moves neither R nor γ."""
    parts = [points.values]
    for copy in range(times - 1):
        partner = np.arange(len(points.labels))
        for label, stream in ((-1, FIRST), (1, SECOND)):
            members = np.flatnonzero(points.labels == label)
            partner[members] = members[permutations(seed ^ copy, stream, len(members))[0]]
        share = np.abs(uniform(seed ^ copy, LAYOUT, len(partner)))[:, None]
        parts.append(points.values * share + points.values[partner] * (1 - share))
    return Points(np.vstack(parts), np.tile(points.labels, times))


@kind(
    say("figures.room.about"),
    shows=["run"],
    needs=["two classes", "perceptron"],
    only={
        "rule": ["plain"],
        "bias": [True],
        "ties": ["wrong"],
        "start": ["zero"],
        "order": ["shuffled", "file"],
    },
    page=(896, 350),
    phone=(336, 520),
)
def room(layout: Layout, run: Perceptron) -> Drawing:
    left, right = layout.panels(55, 45)
    (by_room, by_count), worst = studies(run.task), worst_case()
    top = math.ceil(math.log10(max(worst[-1], by_room[ROOMS[-1]].bound)))
    powers = [(10**n, number(10**n)) for n in range(top + 1)]
    y = Axis(1, 10**top, powers, say("figures.room.corrections"), log=True)
    gaps = [(room, fraction(room)) for room in ROOMS[::-1]]
    rooms = Axis(ROOMS[-1] / 1.3, 1.15, gaps, say("figures.room.gap"), log=True)
    counts = list(by_count)
    labels = [(count, number(count)) for count in counts]
    crowds = Axis(counts[0] / 1.2, counts[-1] * 1.2, labels, say("figures.room.points"), log=True)
    marks = panel(left, rooms, y, by_room, say("figures.room.halving"), four=worst)
    heading = say("figures.room.crowding", gap=fraction(CROWD_ROOM))
    marks += panel(right, crowds, y._replace(label=""), by_count, heading)
    blanks = {"few": counts[0], "many": counts[-1], "bound": by_count[counts[0]].bound}
    for end, place in (("wide", 0), ("narrow", -1)):
        blanks[f"{end}_bound"] = by_room[ROOMS[place]].bound
        blanks[f"{end}_median"] = by_room[ROOMS[place]].typical
        blanks[f"{end}_four"] = worst[place]
    return Drawing(say("figures.room.alt", runs=TRIALS, gap=fraction(ROOMS[-1]), **blanks), marks)


def panel(
    box: Box, x: Axis, y: Axis, efforts: dict[float, Effort], heading: str, **more: list[int]
) -> list[Mark]:
    """`more` are further lines, by name."""
    chart, places = Chart(box.inset(top=44), x, y), [*efforts]
    bound, few, typical, many = zip(*efforts.values(), strict=True)
    band = np.vstack([chart.place(places, few), chart.place(places, many)[::-1]])
    marks: list[Mark] = [Area([band], "line", 0.2, name="typical")]
    heights = {"bound": bound, "typical": typical, **more}
    lines = {name: chart.place(places, each) for name, each in heights.items()}
    for name, spots in lines.items():
        marks += [Lines([spots], PENS[name], 3, name=name), Dots(spots, PENS[name], 5.5, name=name)]
    labels = Labels(chart.box, marks)
    for name, spots in lines.items():
        words = say(f"figures.room.{name}")
        labels.add(along(spots, 11)[::-1], words, text_colour(PENS[name]), name, gap=14)
    return [*chart.frame(), panel_heading(box, heading), *marks, *labels.marks]


def fraction(width: float) -> str:
    return "1" if width == 1 else f"1/{round(1 / width)}"
