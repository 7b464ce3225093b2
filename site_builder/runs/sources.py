"""Where points come from: a generator or a CSV file."""

from pathlib import Path

import numpy as np

from site_builder.errors import UserError
from site_builder.files import read_text, shown
from site_builder.learning.generators import generate
from site_builder.learning.points import Points
from site_builder.learning.randomness import HOLD_OUT, permutations
from site_builder.options import GENERATORS, RunOptions, idle_options
from site_builder.runs.run import Run, run_on
from site_builder.tables.reading import Table, read_table
from site_builder.words.numbers import counted

FRESH_POINTS = 1000


def load(options: RunOptions) -> Table:
    if generator := GENERATORS.get(options.points):
        room = generator.room if options.room is None else options.room
        if generator.room and room and room > generator.most_room:
            raise UserError(
                f'room: {room:g} is too wide for "{options.points}". '
                f"Give at most {generator.most_room:g}."
            )
        return Table(generate(options.points, options.count, room or 0, options.seed), 0)
    path = Path(options.points)
    text = read_text(path)
    try:
        return read_table(text, options)
    except UserError as error:
        raise UserError(f"{shown(path)}: {error}") from None


def notes_on(options: RunOptions, left_out: int) -> list[str]:
    name = Path(options.points).name
    notes = [f'"{option}" has no effect on {name}.' for option in idle_options(options)]
    if left_out:
        notes.append(f"{name}: left out {counted(left_out, 'row')} with a missing value.")
    return notes


def accuracies(run: Run) -> tuple[float, float | None]:
    """On the training points, and on fresh ones where there can be any."""
    options = run.options
    if generator := GENERATORS.get(options.points):
        if not generator.takes_count:
            return run.accuracy, None
        more = load(options._replace(count=options.count + FRESH_POINTS)).points
        return run.accuracy, run.accuracy_on(more.take(np.arange(options.count, len(more.labels))))
    training, fresh = hold_out(run.points, options.seed)
    if not len(fresh.labels):
        return run.accuracy, None
    second = run_on(options, training)
    return second.accuracy, second.accuracy_on(fresh)


def hold_out(points: Points, seed: int) -> tuple[Points, Points]:
    """A seeded three quarters of each class, and the rest, both in the file's order."""
    order = permutations(seed, HOLD_OUT, len(points.labels))[0]
    held = np.zeros(len(order), bool)
    for label in (-1, 1):
        members = order[points.labels[order] == label]
        held[members[: (len(members) + 1) // 4]] = True
    return points.take(np.flatnonzero(~held)), points.take(np.flatnonzero(held))
