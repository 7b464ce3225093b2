"""From a source to the task of learning its points."""

from pathlib import Path

from site_builder.data.generators import generated
from site_builder.errors import listing
from site_builder.files import shown
from site_builder.learners.task import Task
from site_builder.options import idle_options
from site_builder.runs.sources import Source
from site_builder.tables.messages import about
from site_builder.tables.pictures import read_pictures
from site_builder.tables.reading import read_table
from site_builder.words.numbers import counted

SEEDED = "shuffled", "mistakes"
MOST_NAMED = 24


def load(source: Source) -> Task:
    options, file, title = source
    if file is None:
        return Task(options, generated(options), title)
    read = read_pictures if file.is_folder else read_table
    with about(shown(file.path)):
        points, left_out, notes = read(file.data, options)
    return Task(options, points, title, left_out, notes)


def notes_on(task: Task) -> list[str]:
    name = shown(Path(Path(task.options.points).name))
    notes = [f'"{option}" has no effect on {name}.' for option in idle_options(task.options)]
    if task.left_out:
        notes.append(f"{name}: left out {counted(task.left_out, 'row')} with a missing value.")
    return notes + [f"{name}: {note}" for note in task.notes]


def account_of(task: Task) -> str:
    """Which columns, label and order a run uses, since each may have been chosen for it."""
    data, options = task.data, task.options
    order = f"order: {options.order}" + (f", seed {options.seed}" * (options.order in SEEDED))
    columns = listing(data.columns)
    if len(data.columns) > MOST_NAMED:
        columns = f'{len(data.columns):,}, from "{data.columns[0]}" to "{data.columns[-1]}"'
    classes = listing(data.classes)
    if len(data.classes) == 2:
        classes = '"{}" is −1, "{}" is +1'.format(*data.classes)
    return f'Columns: {columns}; label: "{data.label_column}" ({classes}); {order}.'
