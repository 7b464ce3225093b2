"""What a run learned: its weights as pictures, or as bars where a row is no picture."""

from typing import cast

import numpy as np

from site_builder.data.points import Floats
from site_builder.learners.history import Weights
from site_builder.learners.run import Run
from site_builder.plot import pictures
from site_builder.plot.drawing import Drawing
from site_builder.plot.kinds import kind
from site_builder.plot.layout import Layout
from site_builder.plot.marks import TEXT, Area, Box, Lines, Mark, Picture, Text
from site_builder.plot.pictures import ROW, WeightPictures
from site_builder.plot.text import Column, fit
from site_builder.plot.typeface import text_width
from site_builder.runs.report import outcome, story
from site_builder.words.numbers import number
from site_builder.words.sentences import say


@kind(say("pictures.about"), shows=["run"], needs=["run", "weights"])
def weights(layout: Layout, run: Run) -> Drawing:
    note = Column(layout.box)
    note.text(outcome(run))
    if run.answers_apart:
        note.text(say(f"pictures.answer.{run.options.rule}"))
    room, vectors = note.rest.inset(top=6), cast(Weights, run.answer).sets
    if run.options.shape:
        shown = WeightPictures(room, run, pictures.names_of(run), pictures.strong(vectors))
        marks = [*shown.marks(vectors), *shown.backdrop, *means(room, shown, run)]
        return Drawing(pictures.told(run), note.marks + marks)
    inputs = [*run.column_names, *run.added]
    top = np.abs(vectors[:, :-1]).max(axis=0).argmax()
    largest = max(vectors[:, top], key=abs)
    alt = say("pictures.alt.bars", story=story(run), weight=largest, input=inputs[top])
    return Drawing(alt, note.marks + bars(room, run, inputs, vectors))


def means(room: Box, shown: WeightPictures, run: Run) -> list[Mark]:
    """What each of two classes looks like, on either side of the weights if there is room."""
    tile, marks = shown.tiles[0], list[Mark]()
    width = min(shown.box.left - room.left - 44, 0.6 * tile.width)
    if run.data.many or width < 130:
        return []
    for side, left in enumerate((shown.box.left - 44 - width, shown.box.right + 44)):
        [box] = shown.pictures.tiles(tile._replace(left=left, right=left + width), 1, above=0)
        cells = shown.pictures.cells(np.flatnonzero(run.data.class_of == side))
        name = say("pictures.mean", name=run.class_names[side])
        marks += [Picture(box, cells, shown.tones[side].fill), pictures.name_over(box, name, width)]
        marks.append(pictures.framed([box]))
    return marks


def bars(room: Box, run: Run, inputs: list[str], vectors: Floats) -> list[Mark]:
    """A row to an input. With many classes, a column to each."""
    marks: list[Mark] = []
    tones = pictures.TONES[run.data.form]
    rows = [*range(len(inputs))]
    if len(rows) > (most := int(room.height / ROW) - 1 - run.options.bias):
        by_size = np.argsort(-np.abs(vectors[:, :-1]).max(axis=0), kind="stable")
        rows = by_size[: max(1, most - 1)].tolist()
        text = say("pictures.largest", count=len(rows), weights=len(inputs))
        marks.append(Text((room.left, room.bottom - 12), fit(text, TEXT, room.width), "muted"))
        room = room.inset(bottom=ROW)
    rows += [-1] * run.options.bias
    names = [fit([*inputs, say("pictures.bias")][row], TEXT, 0.36 * room.width) for row in rows]
    pitch = min(110, (room.height - ROW) / len(rows))
    spare = (room.height - ROW - pitch * len(rows)) / 2
    field = room.inset(max(text_width(name, TEXT) for name in names) + 14, spare + ROW, 0, spare)
    levels = field.top + (np.arange(len(rows)) + 0.5) * pitch
    marks += [Text((field.left - 14, y), n, align=1) for y, n in zip(levels, names, strict=True)]
    marks.append(Lines([[(field.left, y), (field.right, y)] for y in levels], "grid", 1))
    largest, width = np.abs(vectors[:, rows]).max() or 1, field.width / len(vectors)
    texts = [[*map(number, vector)] for vector in vectors[:, rows]]
    # A number stands across the middle from its bar, where there is always room.
    numbered = max(text_width(text, TEXT) for each in texts for text in each) < width / 2 - 12
    for place, values in enumerate(vectors[:, rows]):
        middle, half = field.left + (place + 0.5) * width, min(0.3 * pitch, 24)
        for y, value, text in zip(levels, values, texts[place], strict=True):
            end, gains = middle + 0.46 * width * value / largest, int(value >= 0)
            marks.append(Area([Box(middle, y - half, end, y + half).corners], tones[gains].fill))
            if numbered:
                marks.append(
                    Text((middle + 8 - 16 * gains, y), text, "muted", align=gains, halo=True)
                )
        marks.append(Lines([[(middle, field.top), (middle, field.bottom)]], "faint", 1.5))
        marks += headings(run, place, (middle, field.top - ROW / 2), width)
    return marks


def headings(run: Run, place: int, at: tuple[float, float], width: float) -> list[Mark]:
    if run.data.many:
        name = fit(run.class_names[place], TEXT, width - 4, bold=True)
        return [Text(at, name, align=0.5, bold=True)]
    marks: list[Mark] = []
    for side, (_, colour, _) in enumerate(pictures.TONES["two"]):
        text = fit(say("pictures.side", name=run.class_names[side]), TEXT, width / 2 - 12, True)
        marks.append(Text((at[0] + 20 * side - 10, at[1]), text, colour, align=1 - side, bold=True))
    return marks
