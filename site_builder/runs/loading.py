"""From a source to the task of learning its points."""

from pathlib import Path

from site_builder.errors import UserError
from site_builder.files import decoded, shown
from site_builder.learning.generators import generate
from site_builder.learning.points import Points
from site_builder.options import GENERATORS, RunOptions, idle_options
from site_builder.runs.sources import Source
from site_builder.runs.task import Task
from site_builder.tables.reading import read_table
from site_builder.words.numbers import counted


def load(source: Source) -> Task:
    options, file, title = source
    if file is None:
        return Task(options, generated(options), title)
    text = decoded(file.data, file.path)
    try:
        points, left_out = read_table(text, options)
    except UserError as error:
        raise UserError(f"{shown(file.path)}: {error}") from None
    return Task(options, points, title, left_out)


def generated(options: RunOptions) -> Points:
    generator = GENERATORS[options.points]
    room = generator.room if options.room is None else options.room
    if generator.room and room and room > generator.most_room:
        raise UserError(
            f'room: {room:g} is too wide for "{options.points}". '
            f"Give at most {generator.most_room:g}."
        )
    return generate(options.points, options.count, room or 0, options.seed)


def notes_on(task: Task) -> list[str]:
    name = Path(task.options.points).name
    notes = [f'"{option}" has no effect on {name}.' for option in idle_options(task.options)]
    if task.left_out:
        notes.append(f"{name}: left out {counted(task.left_out, 'row')} with a missing value.")
    return notes
