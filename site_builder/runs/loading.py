"""From a source to its points, and to their run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from site_builder.data.generators import generated
from site_builder.data.points import Points
from site_builder.errors import UserError, listing
from site_builder.files import shown
from site_builder.learners.replay import Replay, idle_in_replay
from site_builder.learners.run import Run, run_of
from site_builder.learners.task import Task
from site_builder.options import GENERATORS, RunOptions, idle_in_rule, idle_options
from site_builder.runs.sources import Snapshot, Source
from site_builder.tables.messages import about
from site_builder.tables.pictures import read_pictures
from site_builder.tables.reading import Table, read_table
from site_builder.tables.weights import read_weights
from site_builder.words.numbers import counted

SEEDED = "shuffled", "cycle", "mistakes"
MOST_NAMED = 24


def load(source: Source) -> Task:
    options, file = source.options, source.file
    points, left_out, notes = read_file(file, options) if file else Table(generated(options), 0)
    task = Task(options, points, source.title, left_out, notes)
    return with_test(task, partial(read_file, source.test)) if source.test else task


def read_file(file: Snapshot, options: RunOptions, like: Points | None = None) -> Table:
    with about(shown(file.path)):
        return (read_pictures if file.is_folder else read_table)(file.data, options, like)


def with_test(task: Task, read: Callable[[RunOptions, Points | None], Table]) -> Task:
    """The fresh points are read as the task's own were. A generator's have no names to go by."""
    data, options = task.data, RunOptions(task.options.points, shape=task.options.shape)
    is_table = options.points not in GENERATORS
    if is_table:
        options = options._replace(
            columns=data.columns, label=data.label_column, classes=data.classes
        )
    with about("test"):
        task.test, left_out, notes = read(options, data if is_table else None)
        if (found := len(task.test.columns)) != len(data.columns):
            raise UserError(f"it has {found:,} columns, and the points have {len(data.columns):,}.")
    notes += (f"left out {counted(left_out, 'row')} with a missing value.",) * bool(left_out)
    task.notes += tuple(f"its test table: {note}" for note in notes if note not in task.notes)
    return task


def load_run(source: Source) -> Run:
    """A learner of ours learns nothing until its states are asked for."""
    task = load(source)
    return replay_of_file(task, source.history) if source.history else run_of(task)


def replay_of_file(task: Task, file: Snapshot) -> Run:
    with about(shown(file.path)):
        rows, _, _, notes = read_weights(file.data)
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
