"""From a source to its points, and to their run."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from site_builder.data.generators import generated
from site_builder.data.points import Points
from site_builder.errors import UserError, about, listing
from site_builder.files import shown
from site_builder.learners.replay import Replay
from site_builder.learners.run import Run, run_of
from site_builder.learners.task import Task
from site_builder.options import CSV_OPTIONS, GENERATORS, RULE_OPTIONS, RULES, RunOptions
from site_builder.runs.sources import Snapshot, Source
from site_builder.tables.pictures import read_pictures
from site_builder.tables.reading import Table, read_table
from site_builder.tables.weights import read_weights
from site_builder.terminal import note
from site_builder.words.numbers import counted

SEEDED = "shuffled", "cycle", "mistakes"
MOST_NAMED = 24
# These say what the points are, and how they are seen. The others are for a learner of ours.
OF_POINTS = {"points", "count", "room", "seed", "history", "test", *CSV_OPTIONS}
SEEN_AS = {"features", "standardize", "bias", "axes"}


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
    task.notes += tuple(f"its test table: {each}" for each in notes if each not in task.notes)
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
    idle = idle_options(task.options, name)
    notes = [f'"{option}" has no effect on {what}.' for option, what in idle.items()]
    if task.left_out:
        notes.append(f"{name}: left out {counted(task.left_out, 'row')} with a missing value.")
    return notes + [f"{name}: {each}" for each in task.notes]


def idle_options(options: RunOptions, points: str) -> dict[str, str]:
    """Those that are set in vain, each with what it has no effect on."""
    generator, usual = GENERATORS.get(options.points), RunOptions(options.points)
    for_points = [*CSV_OPTIONS] if generator else []
    for_points += [] if generator and generator.takes_count else ["count"]
    for_points += [] if generator and generator.room else ["room"]
    for_points += ["axes"] if options.shape else []
    own = {*RULES[options.rule].options} - ({"sigma"} if options.kernel != "gaussian" else set())
    idle = dict.fromkeys(for_points, points)
    idle |= {name: "this rule" for name in RULE_OPTIONS if name not in own}
    if options.history:
        idle |= {name: "a history" for name in options._fields if name not in OF_POINTS | SEEN_AS}
    return {n: what for n, what in idle.items() if getattr(options, n) != getattr(usual, n)}


def note_choices(task: Task) -> None:
    """Which columns, label and order a run uses, since each may have been chosen for it."""
    data, options = task.data, task.options
    if options.points in GENERATORS:
        return
    order = f"; order: {options.order}" + (f", seed {options.seed}" * (options.order in SEEDED))
    order = "" if options.history else order
    columns = listing(data.columns)
    if len(data.columns) > MOST_NAMED:
        columns = f'{len(data.columns):,}, from "{data.columns[0]}" to "{data.columns[-1]}"'
    classes = listing(data.classes)
    if len(data.classes) == 2:
        classes = '"{}" is −1, "{}" is +1'.format(*data.classes)
    note(f'Columns: {columns}; label: "{data.label_column}" ({classes}){order}.')
