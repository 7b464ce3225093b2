"""From a source to its points, and to their run."""

from pathlib import Path

from site_builder.data.generators import generated
from site_builder.errors import listing
from site_builder.files import shown
from site_builder.learners.replay import Replay, idle_in_replay
from site_builder.learners.run import Run, run_of
from site_builder.learners.task import Task
from site_builder.options import idle_in_rule, idle_options
from site_builder.runs.sources import Snapshot, Source
from site_builder.tables.messages import about
from site_builder.tables.pictures import read_pictures
from site_builder.tables.reading import read_table
from site_builder.tables.weights import read_weights
from site_builder.words.numbers import counted

SEEDED = "shuffled", "mistakes"
MOST_NAMED = 24


def load(source: Source) -> Task:
    options, file, title, _ = source
    if file is None:
        return Task(options, generated(options), title)
    read = read_pictures if file.is_folder else read_table
    with about(shown(file.path)):
        points, left_out, notes = read(file.data, options)
    return Task(options, points, title, left_out, notes)


def load_run(source: Source) -> Run:
    """A learner of ours learns nothing until its states are asked for."""
    task = load(source)
    return replay_of_file(task, source.history) if source.history else run_of(task)


def replay_of_file(task: Task, file: Snapshot) -> Run:
    with about(shown(file.path)):
        rows, notes = read_weights(file.data)
        task.notes += notes
        return Replay(task, iter(rows))


def notes_on(task: Task) -> list[str]:
    name = shown(Path(Path(task.options.points).name))
    notes = [f'"{option}" has no effect on {name}.' for option in idle_options(task.options)]
    notes += [f'"{option}" has no effect on this rule.' for option in idle_in_rule(task.options)]
    if task.options.history:
        notes += [f'"{name}" has no effect on a history.' for name in idle_in_replay(task.options)]
    if task.left_out:
        notes.append(f"{name}: left out {counted(task.left_out, 'row')} with a missing value.")
    return notes + [f"{name}: {note}" for note in task.notes]


def account_of(task: Task) -> str:
    """Which columns, label and order a run uses, since each may have been chosen for it."""
    data, options = task.data, task.options
    order = f"; order: {options.order}" + (f", seed {options.seed}" * (options.order in SEEDED))
    order = "" if options.history else order
    columns = listing(data.columns)
    if len(data.columns) > MOST_NAMED:
        columns = f'{len(data.columns):,}, from "{data.columns[0]}" to "{data.columns[-1]}"'
    classes = listing(data.classes)
    if len(data.classes) == 2:
        classes = '"{}" is −1, "{}" is +1'.format(*data.classes)
    return f'Columns: {columns}; label: "{data.label_column}" ({classes}){order}.'
